"""What many rules have in common: base classes, and phrases for their prose."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, ClassVar

from encoders.core.encoder import Encoder
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells
from encoders.model.draft import Draft
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Example, Rule
from encoders.model.shapes import Line, Shape

_ROW = ["r1c1", "r1c2", "r1c3", "r1c4"]


def in_a_row(length: int, layout: Layout | None = None, **fields: object) -> Example:
    """An example on the first cells of the first row."""
    return Example(layout, cells=_ROW[:length], **fields)


def round_a_corner(layout: Layout | None = None, **fields: object) -> Example:
    """An example on three cells, of which the first and last share no house."""
    return Example(layout, cells=["r1c2", "r2c2", "r2c3"], **fields)


class CellsRule(Rule):
    """A rule on a set of cells."""

    fewest_cells: ClassVar[int] = 1

    cells: Annotated[Cells, "its cells"]

    def validate(self, layout: Layout) -> None:
        require_at_least(len(self.cells), self.fewest_cells, "the number of cells")
        if twice := [cell for cell, times in Counter(self.cells).items() if times > 1]:
            raise InputError(f"{twice[0]} is listed twice")


class LineRule(Rule):
    """A rule on cells in order. A line may cross itself, and one that ends on its first cell is closed."""

    fewest_cells: ClassVar[int] = 1
    colour: ClassVar[str] = "silver"

    cells: Annotated[Cells, "the cells along the line"]

    def validate(self, layout: Layout) -> None:
        require_at_least(len(self.cells), self.fewest_cells, "the number of cells")

    @property
    def is_closed(self) -> bool:
        return len(self.cells) > 2 and self.cells[0] == self.cells[-1]

    @property
    def one_lap(self) -> Cells:
        """The cells in order, without a closed line's return to the first."""
        return self.cells[:-1] if self.is_closed else self.cells

    @property
    def cells_met(self) -> Cells:
        """Each cell of the line once, however often the line passes it."""
        return tuple(dict.fromkeys(self.cells))

    def shapes(self, layout: Layout) -> Iterable[Shape]:
        return [Line(self.cells, self.colour)]


def proposed_lines(
    draft: Draft, kind: Callable[[Cells], LineRule], can_grow: Callable[[list[int]], bool]
) -> Iterator[Puzzle]:
    """The draft with one more line, on cells that no line has yet; the longest first."""
    taken = {cell for rule in draft.puzzle.rules if isinstance(rule, LineRule) for cell in rule.cells}
    return map(draft.adding, draft.ruling_out_rival(map(kind, draft.walks(taken, can_grow))))


def require_at_least(number: int, least: int, what: str) -> None:
    if number < least:
        raise InputError(f"{what} must be at least {least}, not {number}")


def require_one_grid(layout: Layout) -> None:
    if layout.grids:
        raise InputError("it is a rule for a single grid, and this puzzle has the key grids")


def require_different(encoder: Encoder, board: Board, cells: Cells) -> None:
    """No digit repeats in the cells. Within one row, column or box, that needs no clauses of its own."""
    if not board.layout.in_one_house(cells):
        encoder.all_different(board.unknowns(cells))


def require_less(encoder: Encoder, board: Board, lower: Cell, higher: Cell, gap: int = 1) -> None:
    """The digit in `higher` exceeds the digit in `lower` by at least the gap."""
    encoder.linear([(1, board[higher]), (-1, board[lower])], low=gap)


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """Such as "1, 2 and 3"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return words[0] if words else "none"
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def bracketed(groups: Iterable[Iterable[object]]) -> str:
    """Groups of digits or of cells, such as "(1 2), (3 4) and (5 6)"."""
    return listed(f"({' '.join(map(str, group))})" for group in groups)


def line_of(colour: str, label: str = "") -> str:
    """A line of the usual width, in words. A plain one has no label, and no figure at its ends.

    It is called thick because other rules draw thin lines in the same colours, as a diagonal does in blue.
    """
    if label:
        return f'a {colour} line marked "{label}"'
    return f"a thick plain {colour} line"

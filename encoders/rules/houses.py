"""Groups of cells in which no digit repeats."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator

from encoders.core.encoder import Encoder
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells
from encoders.model.facts import NoRepeats
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Example, Rule
from encoders.model.solution import Solution


class Houses(Rule):
    """The one idea behind every rule that only says which groups have no repeats."""

    @abstractmethod
    def groups(self, layout: Layout) -> Iterable[Cells]: ...

    def encode(self, encoder: Encoder, board: Board) -> None:
        for group in self.groups(board.layout):
            encoder.all_different(board.unknowns(group))

    def holds(self, solution: Solution) -> bool:
        return all(len(set(solution.digits(group))) == len(group) for group in self.groups(solution.layout))

    def facts(self, layout: Layout) -> Iterator[NoRepeats]:
        return map(NoRepeats, self.groups(layout))


class Rows(Houses):
    """No digit repeats in a row. Every puzzle has this rule, unless it says `houses = false`."""

    kind = "rows"
    examples = (Example(Layout(2, 3, houses=False)), Example(Layout(2, digits=range(3), houses=False)))

    def groups(self, layout: Layout) -> Iterable[Cells]:
        return layout.rows


class Columns(Houses):
    """No digit repeats in a column. Every puzzle has this rule, unless it says `houses = false`."""

    kind = "columns"
    examples = (Example(Layout(3, 2, houses=False)),)

    def groups(self, layout: Layout) -> Iterable[Cells]:
        return layout.columns


class Boxes(Houses):
    """No digit repeats in a box. Every puzzle has this rule, unless it says `houses = false`."""

    kind = "boxes"
    examples = (
        Example(
            Layout(
                2,
                3,
                boxes=[[Cell(1, 1), Cell(1, 2), Cell(2, 1)], [Cell(1, 3), Cell(2, 2), Cell(2, 3)]],
                houses=False,
            )
        ),
    )

    def validate(self, layout: Layout) -> None:
        if not layout.boxes:
            raise InputError("the grid has no boxes")

    def groups(self, layout: Layout) -> Iterable[Cells]:
        return layout.boxes


def rules_in_force(puzzle: Puzzle) -> tuple[Rule, ...]:
    """A puzzle's own rules, after those that come with its layout."""
    if not puzzle.layout.houses:
        return tuple(puzzle.rules)
    return (Rows(), Columns(), *([Boxes()] if puzzle.layout.boxes else []), *puzzle.rules)

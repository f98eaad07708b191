"""Rows and columns read as numbers, from all four sides."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import Annotated

from encoders.core.encoder import Encoder
from encoders.core.terms import FALSE, TRUE, Int, Lit
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.layout import Layout
from encoders.model.rule import Example, Rule
from encoders.model.shapes import Badge, Shape
from encoders.model.solution import Solution
from encoders.rules.bases import require_one_grid
from encoders.rules.digits.outside import Outside, Side, line_from

_SIDES: tuple[Side, ...] = ("left", "right", "top", "bottom")


def _require_latin(layout: Layout) -> None:
    require_one_grid(layout)
    if not (layout.houses and layout.height == layout.width == len(layout.digits)):
        raise InputError("it needs a square grid whose rows and columns hold every digit")


def _all_readings(solution: Solution) -> list[tuple[int, ...]]:
    lines = [*solution.grid, *zip(*solution.grid, strict=True)]
    return [*lines, *(line[::-1] for line in lines)]


def _reading(board: Board, side: Side, first: int) -> list[Int]:
    """Unknowns for the other digits of the one line that begins with `first` on this side.

    Which line that is depends on the solution, so each line is copied to them if it begins with `first`.
    """

    def define() -> list[Int]:
        layout, encoder = board.layout, board.unguarded
        others, places = set(layout.digits) - {first}, range(2, len(layout.digits) + 1)
        rest = [encoder.new_int(others, "line_from_{}_with_{}_place{}", side, first, at) for at in places]
        encoder.all_different(rest)
        for number in range(1, layout.height + 1):
            head, *cells = line_from(layout, side, number)
            if first not in board.digits(head):
                continue
            begins_here = board.has(head, first)
            for cell, unknown in zip(cells, rest, strict=True):
                encoder.clauses(
                    [-begins_here, -has_digit, encoder.equals(unknown, digit)]
                    for digit, has_digit in board.digits(cell).items()
                )
        return rest

    return board.shared((_reading, side, first), define)


def _compared(board: Board, first: int, side: Side, other: Side) -> tuple[Lit, Lit]:
    """Of two lines that begin with one digit: whether the first is the smaller, and whether they tie."""
    encoder = board.unguarded
    smaller, tied = FALSE, TRUE
    for a, b in zip(_reading(board, side, first), _reading(board, other, first), strict=True):
        below, equal = encoder.new_bool("{}_below_{}", a, b), encoder.new_bool("{}_equals_{}", a, b)
        for digit, a_is_digit in encoder.literals(a).items():
            b_is_higher, b_is_same = encoder.at_least(b, digit + 1), encoder.equals(b, digit)
            encoder.clauses([[-a_is_digit, b_is_higher, -below], [-a_is_digit, -b_is_higher, below]])
            encoder.clauses([[-a_is_digit, b_is_same, -equal], [-a_is_digit, -b_is_same, equal]])
        # As in a dictionary, the first place where the lines differ decides.
        smaller = encoder.any_of([smaller, encoder.all_of([tied, below])])
        tied = encoder.all_of([tied, equal])
    return smaller, tied


class FullRank(Outside):
    """Read every row and column from both ends as a number: the clue is its rank, from the smallest."""

    kind = "full-rank"
    examples = (
        Example(side="left", line=2, clue=6),
        Example(side="top", line=1, clue=3, may_tie=True),
        Example(side="top", line=1, clue=1),
    )

    may_tie: Annotated[bool, "whether another line may read the same; both then have the lower rank"] = False

    def validate(self, layout: Layout) -> None:
        super().validate(layout)
        _require_latin(layout)
        if not 1 <= self.clue <= 4 * layout.height:
            raise InputError(f"the rank {self.clue} is not between 1 and {4 * layout.height}")

    def encode(self, encoder: Encoder, board: Board) -> None:
        # Each digit begins one line on each side, so a rank gives the first digit and a place among four.
        index, place = divmod(self.clue - 1, 4)
        first = board.layout.digits[index]
        encoder.clause([board.has(self.cells(board.layout)[0], first)])
        comparisons = [_compared(board, first, side, self.side) for side in _SIDES if side != self.side]
        encoder.count((smaller for smaller, _ in comparisons), place, place)
        if not self.may_tie:
            encoder.clauses([-tied] for _, tied in comparisons)

    def holds(self, solution: Solution) -> bool:
        own, readings = tuple(self.seen(solution)), sorted(_all_readings(solution))
        return readings.index(own) + 1 == self.clue and (self.may_tie or readings.count(own) == 1)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        text = f"#{self.clue}=" if self.may_tie else f"#{self.clue}"
        yield Badge((self.place(layout),), text, size=0.42, meaning=f"# outside: {self.kind}")

    def prose(self, layout: Layout) -> str:
        if self.may_tie:
            ties = (
                'A rank with "=" after it may be shared: numbers that tie all have the lowest of their ranks.'
            )
        else:
            ties = 'A rank without "=" after it is not shared: no other of those numbers is the same.'
        text = (
            f"Read every row and column from both ends, to get {4 * layout.height} numbers. "
            f'A clue "#N" outside the grid says that the number read from it has rank N, '
            f"from the smallest.\n{ties}"
        )
        if layout.digits[-1] > 9:
            text += "\nThose numbers are compared cell by cell: a 10 is one digit, and is higher than a 9."
        return text


class NoRankTies(Rule):
    """No two rows or columns read the same, from either end."""

    kind = "no-rank-ties"
    examples = (Example(),)

    def validate(self, layout: Layout) -> None:
        _require_latin(layout)

    def encode(self, encoder: Encoder, board: Board) -> None:
        encoder.expect(4 * len(board.layout.cells) * len(board.layout.digits) ** 2)
        for first, sides in product(board.layout.digits, combinations(_SIDES, 2)):
            _, tied = _compared(board, first, *sides)
            encoder.clause([-tied])

    def holds(self, solution: Solution) -> bool:
        readings = _all_readings(solution)
        return len(set(readings)) == len(readings)

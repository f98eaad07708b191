"""Rules that apply all over the grid."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, pairwise
from typing import Annotated, ClassVar

from encoders.core.encoder import Encoder
from encoders.core.graphs.connectivity import require_connected
from encoders.errors import InputError, quoted
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells, is_one_piece
from encoders.model.frozen import FrozenMap
from encoders.model.layout import Layout
from encoders.model.rule import Example, Rule
from encoders.model.solution import Solution
from encoders.rules.bases import bracketed, listed, require_different
from encoders.rules.digits.connected_areas import Areas
from encoders.rules.digits.houses import Houses


class _AntiMove(Houses):
    """Cells that are a chess move apart differ. `leaps` has half of the moves, so each pair comes once."""

    leaps: ClassVar[Sequence[tuple[int, int]]]
    distances: ClassVar[Sequence[tuple[int, int]]]
    """For the plain check: how many rows and columns a move can span."""

    def groups(self, layout: Layout) -> Iterable[Cells]:
        return [(cell, near) for cell in layout.cells for near in layout.neighbours(cell, self.leaps)]

    def encode(self, encoder: Encoder, board: Board) -> None:
        for group in self.groups(board.layout):
            require_different(encoder, board, group)

    def holds(self, solution: Solution) -> bool:
        cells_with = defaultdict(list)
        for cell, digit in solution.by_cell().items():
            cells_with[digit].append(cell)
        pairs = (pair for cells in cells_with.values() for pair in combinations(cells, 2))
        return not any((abs(a.row - b.row), abs(a.column - b.column)) in self.distances for a, b in pairs)


class AntiKnight(_AntiMove):
    """Cells a knight's move apart hold different digits."""

    kind = "anti-knight"
    leaps = ((1, -2), (1, 2), (2, -1), (2, 1))
    distances = ((1, 2), (2, 1))
    examples = (Example(), Example(Layout(2, 3)), Example(Layout(3, 2)))


class AntiKing(_AntiMove):
    """Cells a king's move apart hold different digits."""

    kind = "anti-king"
    leaps = ((0, 1), (1, -1), (1, 0), (1, 1))
    distances = ((0, 1), (1, 0), (1, 1))
    examples = (Example(Layout(6)), Example(Layout(2, digits=range(4))))


class AntiTaxicab(Rule):
    """Two cells that hold the digit d are never exactly d orthogonal steps apart."""

    kind = "anti-taxicab"
    examples = (Example(Layout(9)), Example(Layout(2, 3)))

    def encode(self, encoder: Encoder, board: Board) -> None:
        layout = board.layout
        encoder.expect(len(layout.cells) * sum(range(min(layout.height, layout.width, len(layout.digits)))))
        rings = {cell: _rings_around(cell, layout) for cell in layout.cells}
        for digit in layout.digits:
            encoder.clauses(
                [-board.has(cell, digit), -board.has(far, digit)]
                for cell in layout.cells
                for far in sorted(rings[cell][digit], key=lambda far: (far.column, far.row))
                if cell < far
            )

    def holds(self, solution: Solution) -> bool:
        for cell, digit in solution.by_cell().items():
            steps_to, queue = {cell: 0}, [cell]
            for here in queue:
                for near in solution.layout.neighbours(here):
                    if near not in steps_to and steps_to[here] < digit:
                        steps_to[near] = steps_to[here] + 1
                        queue.append(near)
            if any(solution[far] == steps_to[far] == digit for far in queue[1:]):
                return False
        return True

    def prose(self, layout: Layout) -> str:
        detours = " Count the shortest way that stays on the grids." if layout.holes else ""
        return super().prose(layout) + detours


def _rings_around(cell: Cell, layout: Layout) -> list[set[Cell]]:
    """The cells whose shortest way from this one has 0 steps, 1 step and so on. No way crosses a hole."""
    rings, reached = [{cell}], {cell}
    for _ in range(layout.digits[-1]):
        rings.append({near for last in rings[-1] for near in layout.orthogonal_neighbours[last]} - reached)
        reached |= rings[-1]
    return rings


class GlobalGroups(Rule):
    """Every 2x2 square holds a digit from each of these groups."""

    kind = "global-groups"
    examples = (Example(groups=[[1], [2, 3]]), Example(Layout(2, digits=range(4)), groups=[[0], [2, 3]]))

    groups: Annotated[tuple[tuple[int, ...], ...], "the groups of digits"]

    def encode(self, encoder: Encoder, board: Board) -> None:
        _require_groups_in_squares(encoder, board, self.groups)

    def holds(self, solution: Solution) -> bool:
        return all(
            not digits.isdisjoint(group) for digits in _square_digits(solution) for group in self.groups
        )

    def prose(self, layout: Layout) -> str:
        return f"Every 2x2 square holds a digit from each of the groups {bracketed(self.groups)}."


class GlobalEntropy(Rule):
    """Every 2x2 square holds a low, a middle and a high digit: 1-3, 4-6 and 7-9 in a 9x9."""

    kind = "global-entropy"
    examples = (Example(Layout(9)), Example(Layout(2, digits=range(1, 6))))

    def encode(self, encoder: Encoder, board: Board) -> None:
        _require_groups_in_squares(encoder, board, board.layout.thirds)

    def holds(self, solution: Solution) -> bool:
        low, middle, high = solution.layout.thirds
        return all(
            min(digits) in low and max(digits) in high and not digits.isdisjoint(middle)
            for digits in _square_digits(solution)
        )

    def prose(self, layout: Layout) -> str:
        return GlobalGroups(tuple(map(tuple, layout.thirds))).prose(layout)


class GlobalModular(Rule):
    """Every 2x2 square holds all three remainders of division by 3."""

    kind = "global-modular"
    called = FrozenMap({"global mod": {}})
    examples = (Example(Layout(9)), Example(Layout(2, digits=range(5))))

    def encode(self, encoder: Encoder, board: Board) -> None:
        _require_groups_in_squares(encoder, board, [board.layout.digits[first::3] for first in range(3)])

    def holds(self, solution: Solution) -> bool:
        return all(len({digit % 3 for digit in digits}) == 3 for digits in _square_digits(solution))


def _require_groups_in_squares(encoder: Encoder, board: Board, groups: Sequence[Collection[int]]) -> None:
    encoder.clauses(
        [board.has_any(cell, group) for cell in square]
        for square in board.layout.squares()
        for group in groups
    )


def _square_digits(solution: Solution) -> Iterator[set[int]]:
    for upper, lower in pairwise(solution.grid):
        for top, bottom in zip(pairwise(upper), pairwise(lower), strict=True):
            digits = [digit for digit in (*top, *bottom) if digit is not None]
            if len(digits) == 4:
                yield set(digits)


class DutchFlatmates(Rule):
    """Every 5 has a 1 directly above it or a 9 directly below. At other sizes: middle, lowest and highest."""

    kind = "dutch-flatmates"
    called = FrozenMap({"dutch flat mate": {}})
    examples = (Example(Layout(9)), Example(Layout(3, 2)))

    def _digits(self, layout: Layout) -> tuple[int, int, int]:
        return layout.digits[0], layout.digits[(len(layout.digits) - 1) // 2], layout.digits[-1]

    def encode(self, encoder: Encoder, board: Board) -> None:
        low, middle, high = self._digits(board.layout)
        for cell in board.layout.cells:
            mates = [(cell.shifted(-1, 0), low), (cell.shifted(1, 0), high)]
            has_mate = [board.has(near, digit) for near, digit in mates if near in board.layout]
            encoder.implies(board.has(cell, middle), has_mate)

    def holds(self, solution: Solution) -> bool:
        low, middle, high = self._digits(solution.layout)
        for column in zip(*solution.grid, strict=True):
            padded = [None, *column, None]
            for row, digit in enumerate(column, 1):
                if digit == middle and padded[row - 1] != low and padded[row + 1] != high:
                    return False
        return True

    def prose(self, layout: Layout) -> str:
        low, middle, high = self._digits(layout)
        return f"Every {middle} has a {low} directly above it, or a {high} directly below it, or both."


class ConnectedValues(Rule):
    """The cells that hold any of these digits form one orthogonally connected area, which is not empty."""

    kind = "connected-values"
    examples = (
        Example(digits=[1, 2, 3]),
        Example(Layout(3, digits=range(2), houses=False), digits=[1]),
        Example(Layout(2, 3), digits=[1, 3], area=4),
        Example(Layout(1, digits=range(3), extra={"x": (2, 2)}), digits=[0], within="x"),
    )

    digits: Annotated[tuple[int, ...], "the digits that belong to the area"]
    area: Annotated[int | None, "how many cells it has"] = None
    within: Annotated[str, "a group of extra cells to look at instead of the grid"] = ""

    def validate(self, layout: Layout) -> None:
        if self.within and self.within not in layout.extra:
            raise InputError(f"there are no extra cells named {quoted(self.within)}")

    def encode(self, encoder: Encoder, board: Board) -> None:
        members = {cell: board.has_any(cell, self.digits) for cell in board.layout.cells_of(self.within)}
        require_connected(encoder, members, board.layout.edges(self.within))
        areas = Areas.of(board, self.within)
        if self.area is None:
            areas.add_area(encoder, frozenset(self.digits), members)
        else:
            encoder.count(members.values(), self.area, self.area)
            areas.add_sized_area(encoder, members, self.area)

    def holds(self, solution: Solution) -> bool:
        area = {cell for cell in solution.layout.cells_of(self.within) if solution[cell] in self.digits}
        return is_one_piece(area) and self.area in (None, len(area))

    def prose(self, layout: Layout) -> str:
        cells = f"extra cells {self.within}" if self.within else "cells of the grid"
        size = "at least one cell" if self.area is None else f"exactly {self.area} cells"
        return (
            f"The {cells} that hold {listed(self.digits, 'or')} form one orthogonally connected area "
            f"of {size}."
        )

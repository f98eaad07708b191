"""Finding grids with paths, and their arrows, for setting puzzles. No verdict depends on this."""

from itertools import pairwise
from random import Random

from encoders.core.encoder import Encoder
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells
from encoders.model.layout import KING, Layout
from encoders.model.rule import Rule
from encoders.model.solution import Solution
from encoders.rules.box_path.encoding import Exits, Segment, require_path


class AnyKingsPath(Rule):
    """One box's path before any arrow is drawn: any of its steps may be diagonal."""

    box: Cells

    def encode(self, encoder: Encoder, board: Board) -> None:
        neighbours = {}
        for cell in self.box:
            neighbours[cell] = [near for near in board.layout.neighbours(cell, KING) if near in self.box]
        require_path(encoder, board, Exits(neighbours, neighbours))

    def holds(self, solution: Solution) -> bool:
        steps = pairwise(sorted(self.box, key=solution.__getitem__))
        return all(max(abs(a.row - b.row), abs(a.column - b.column)) == 1 for a, b in steps)


class KingsPath(AnyKingsPath):
    """The search is steered to paths with few diagonal steps, whichever they are."""

    def encode(self, encoder: Encoder, board: Board) -> None:
        super().encode(encoder, board)
        diagonals = diagonals_in(board.layout, self.box)
        steps_diagonally = []
        for digit in board.layout.digits:
            is_taken = (
                encoder.all_of([board.has(cell, digit), board.has(near, digit + 1)])
                for cell, near in diagonals
            )
            steps_diagonally.append(encoder.any_of(is_taken))
        encoder.count(steps_diagonally, high=len(self.box) // 3)


def comb_grid(size: int, random: Random) -> Solution:
    """A grid whose boxes all hold paths without a diagonal step, made without search.

    Each box counts round the same comb-shaped loop, from a place of its own. That gives a sudoku if the
    boxes have two rows, or four rows and an even number of columns.
    """
    layout = Layout(size)
    tall, wide = layout.boxes[0][-1].row, layout.boxes[0][-1].column
    teeth = [(r, wide - c if r % 2 else c) for r in range(tall) for c in range(1, wide)]
    loop = teeth + [(r, 0) for r in reversed(range(tall))]
    offset = random.randrange(size)

    def digit(row: int, column: int) -> int:
        r, c = row % tall, column % wide
        return (offset + loop.index((r, c)) + (row - r) + (column - c)) % size + 1

    return Solution(layout, tuple(tuple(digit(r, c) for c in range(size)) for r in range(size)))


def diagonals_in(layout: Layout, box: Cells) -> list[Segment]:
    """The diagonal steps within a box, in both directions."""
    steps = [(cell, near) for cell in box for near in layout.neighbours(cell, KING) if near in box]
    return [step for step in steps if _is_diagonal(*step)]


def exempt_boxes_and_arrows(solution: Solution) -> tuple[tuple[int, ...], tuple[Cells, ...]]:
    """The boxes that hold no path, by number, and an arrow on each run of diagonal steps in the others."""
    exempt = []
    arrows: list[Cells] = []
    for number, box in enumerate(solution.layout.boxes, 1):
        if not KingsPath(box).holds(solution):
            exempt.append(number)
            continue
        for tail, head in pairwise(sorted(box, key=solution.__getitem__)):
            if not _is_diagonal(tail, head):
                continue
            if arrows and arrows[-1][-1] == tail:
                arrows[-1] += (head,)
            else:
                arrows.append((tail, head))
    return tuple(exempt), tuple(arrows)


def _is_diagonal(cell: Cell, neighbour: Cell) -> bool:
    return cell.row != neighbour.row and cell.column != neighbour.column

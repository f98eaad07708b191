"""What one arrow demands of a box's path, and what the lack of one does."""

from itertools import pairwise

from encoders.core.encoder import Encoder
from encoders.model.board import Board
from encoders.model.cell import Cells
from encoders.model.rule import Rule
from encoders.model.solution import Solution
from encoders.rules.bases import require_less
from encoders.rules.box_path.encoding import box_of, forbid_taken, require_taken


class Arrow(Rule):
    """What one arrow demands."""

    cells: Cells
    required: bool

    def encode(self, encoder: Encoder, board: Board) -> None:
        box = box_of(board.layout, self.cells[0])
        for tail, head in pairwise(self.cells):
            require_less(encoder, board, tail, head)
            if self.required:
                require_taken(encoder, board, box, (tail, head))

    def holds(self, solution: Solution) -> bool:
        in_box = solution.digits(box_of(solution.layout, self.cells[0]))
        for low, high in pairwise(solution.digits(self.cells)):
            if low >= high:
                return False
            if self.required and any(low < digit < high for digit in in_box):
                return False
        return True


class NoStep(Rule):
    """The path does not step from the first cell to the second."""

    cells: Cells

    def encode(self, encoder: Encoder, board: Board) -> None:
        tail, head = self.cells
        forbid_taken(encoder, board, box_of(board.layout, tail), (tail, head))

    def holds(self, solution: Solution) -> bool:
        tail, head = self.cells
        path = sorted(box_of(solution.layout, tail), key=solution.__getitem__)
        return (tail, head) not in pairwise(path)

"""What a setter draws for Box Path, taken apart into demands that can be lifted. See `ProposesMends`."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Annotated, Literal, Self

from encoders.core.encoder import Encoder
from encoders.model.board import Board
from encoders.model.cell import Cells, names
from encoders.model.clues import Clue, ClueSet
from encoders.model.layout import Layout
from encoders.model.rule import Rule
from encoders.model.solution import Solution
from encoders.rules.bases import require_less
from encoders.rules.box_path.encoding import Segment, box_of, forbid_taken, require_taken
from encoders.rules.box_path.planning import AnyKingsPath, diagonals_in


class BoxesAndArrows(Rule):
    """The red boxes and the arrows."""

    exempt: Annotated[tuple[int, ...], "the boxes without a path, numbered from 1 in reading order"] = ()
    arrows: Annotated[tuple[Cells, ...], "diagonal steps within a box, bulb first"] = ()
    arrows_are: Annotated[
        Literal["required", "allowed"],
        '"required": the path takes every arrow; "allowed": it may, and digits rise along each',
    ] = "required"

    def segments(self) -> list[Segment]:
        return [segment for arrow in self.arrows for segment in pairwise(arrow)]

    def path_boxes(self, layout: Layout) -> dict[int, Cells]:
        return {number: box for number, box in enumerate(layout.boxes, 1) if number not in self.exempt}

    def undrawn_diagonals(self, layout: Layout) -> list[Segment]:
        """Where one more arrow could go."""
        drawn = self.segments()
        diagonals = [step for box in self.path_boxes(layout).values() for step in diagonals_in(layout, box)]
        return [step for step in diagonals if step not in drawn]

    def only_in(self, numbers: Collection[Hashable], layout: Layout) -> Self:
        """The rule with all other boxes exempt, and without their arrows."""
        exempt = [number for number in range(1, len(layout.boxes) + 1) if number not in numbers]
        arrows = [arrow for arrow in self.arrows if layout.box_numbers[arrow[0]] in numbers]
        return replace(self, exempt=tuple(exempt), arrows=tuple(arrows))


class OneArrow(Rule):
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


class ByArrows(ClueSet):
    """Each drawn segment demands its step, and each diagonal without an arrow forbids one."""

    rule: BoxesAndArrows

    def __init__(self, rule: BoxesAndArrows, layout: Layout) -> None:
        super().__init__(rule, layout)
        self.base = [AnyKingsPath(box) for box in rule.path_boxes(layout).values()]
        self._drawn = []
        for step in dict.fromkeys(rule.segments()):
            noun = "arrow" if step in rule.arrows else "arrow's step"
            demand = OneArrow(step, rule.arrows_are == "required")
            self._drawn.append(Clue(f"erase the {noun} {names(step, ' > ')}", step, demand))
        self._undrawn = [
            Clue(f"add the arrow {names(step, ' > ')}", step, NoStep(step))
            for step in rule.undrawn_diagonals(layout)
        ]
        self.clues = [*self._drawn, *self._undrawn]

    def keeping(self, clues: Sequence[Clue]) -> BoxesAndArrows:
        erased = {clue.cells for clue in self._drawn if clue not in clues}
        left = [piece for arrow in self.rule.arrows for piece in _pieces(arrow, erased)]
        added = [clue.cells for clue in self._undrawn if clue not in clues]
        return replace(self.rule, arrows=(*left, *added))


class ByExemptions(ClueSet):
    """Each box demands its path and its arrows."""

    rule: BoxesAndArrows

    def __init__(self, rule: BoxesAndArrows, layout: Layout) -> None:
        super().__init__(rule, layout)
        self.clues = []
        for number, box in rule.path_boxes(layout).items():
            alone = rule.only_in([number], layout)
            edit = f"exempt box {number}"
            if alone.arrows:
                edit += " and erase its arrows"
            self.clues.append(Clue(edit, box, alone, number))

    def keeping(self, clues: Sequence[Clue]) -> BoxesAndArrows:
        return self.rule.only_in([clue.key for clue in clues], self.layout)


def _pieces(arrow: Cells, erased: Collection[Cells]) -> Iterator[Cells]:
    """The arrows that are left of one when these segments are erased."""
    pieces = [[arrow[0]]]
    for tail, head in pairwise(arrow):
        if (tail, head) in erased:
            pieces.append([])
        pieces[-1].append(head)
    return (tuple(piece) for piece in pieces if len(piece) > 1)

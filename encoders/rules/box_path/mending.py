"""Box Path taken apart into the demands that a setter can lift. See `ProposesMends`."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from encoders.model.cell import Cells, names
from encoders.model.clues import Clue, ClueSet
from encoders.model.layout import Layout
from encoders.rules.box_path.marks import Marks
from encoders.rules.box_path.planning import AnyKingsPath
from encoders.rules.box_path.steps import Arrow, NoStep


class ByArrows(ClueSet):
    """Each drawn segment demands its step, and each diagonal without an arrow forbids one."""

    rule: Marks

    def __init__(self, rule: Marks, layout: Layout) -> None:
        super().__init__(rule, layout)
        self.base = [AnyKingsPath(box) for box in rule.path_boxes(layout).values()]
        self._drawn = []
        for step in dict.fromkeys(rule.segments()):
            noun = "arrow" if step in rule.arrows else "arrow's step"
            demand = Arrow(step, rule.arrows_are == "required")
            self._drawn.append(Clue(f"erase the {noun} {names(step, ' > ')}", step, demand))
        self._undrawn = [
            Clue(f"add the arrow {names(step, ' > ')}", step, NoStep(step))
            for step in rule.undrawn_diagonals(layout)
        ]
        self.clues = [*self._drawn, *self._undrawn]

    def keeping(self, clues: Sequence[Clue]) -> Marks:
        erased = {clue.cells for clue in self._drawn if clue not in clues}
        left = [piece for arrow in self.rule.arrows for piece in _pieces(arrow, erased)]
        added = [clue.cells for clue in self._undrawn if clue not in clues]
        return replace(self.rule, arrows=(*left, *added))


class ByExemptions(ClueSet):
    """Each box demands its path and its arrows."""

    rule: Marks

    def __init__(self, rule: Marks, layout: Layout) -> None:
        super().__init__(rule, layout)
        self.clues = []
        for number, box in rule.path_boxes(layout).items():
            alone = rule.only_in([number], layout)
            edit = f"exempt box {number}"
            if alone.arrows:
                edit += " and erase its arrows"
            self.clues.append(Clue(edit, box, alone, number))

    def keeping(self, clues: Sequence[Clue]) -> Marks:
        return self.rule.only_in([clue.key for clue in clues], self.layout)


def _pieces(arrow: Cells, erased: Collection[Cells]) -> Iterator[Cells]:
    """The arrows that are left of one when these segments are erased."""
    pieces = [[arrow[0]]]
    for tail, head in pairwise(arrow):
        if (tail, head) in erased:
            pieces.append([])
        pieces[-1].append(head)
    return (tuple(piece) for piece in pieces if len(piece) > 1)

"""Box Path, by donut and chicken. docs/rules.md says why the encoding is right."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random

from encoders.core.encoder import Encoder
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells, names
from encoders.model.clues import Clue, ClueSet, HasOwnClues, ProposesMends
from encoders.model.draft import Draft, ProposesClues
from encoders.model.facts import Allowed
from encoders.model.layout import Layout, rectangles
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Example, Rule
from encoders.model.shapes import Line, Shade, Shape
from encoders.model.solution import Illustrated, Solution
from encoders.rules.bases import listed
from encoders.rules.box_path.clues import BoxesAndArrows, ByArrows, ByExemptions, OneArrow
from encoders.rules.box_path.encoding import (
    Exits,
    Segment,
    exits_of,
    places_on_paths,
    require_path,
    require_rising,
)
from encoders.rules.box_path.planning import KingsPath, exempt_boxes_and_arrows

_LARGEST_LISTED = 12
_ONE_BOX = Layout(2, digits=range(1, 5), boxes=rectangles(2, 2, (2, 2)))
_SPARE_DIGIT = Layout(2, digits=range(5), boxes=_ONE_BOX.boxes)


class BoxPath(BoxesAndArrows, HasOwnClues, ProposesClues, ProposesMends, Illustrated):
    """In every box that is not exempt, the digits form one path from the lowest to the highest.

    Each digit is an orthogonal neighbour of the next. A step may be diagonal only along an arrow,
    away from its bulb. (donut and chicken, "Box Path Sudoku", 2020.)
    """

    kind = "box-path"
    on_grid_only = True
    examples = (
        Example(exempt=[1, 4], arrows=[["r1c3", "r2c4"], ["r4c1", "r3c2"]]),
        Example(_ONE_BOX),
        Example(_ONE_BOX, arrows=[["r1c1", "r2c2"]]),
        Example(_ONE_BOX, arrows=[["r1c1", "r2c2"]], arrows_are="allowed"),
        Example(_SPARE_DIGIT, arrows=[["r1c2", "r2c1"]]),
        Example(_SPARE_DIGIT, arrows=[["r1c2", "r2c1"]], arrows_are="allowed"),
    )

    def validate(self, layout: Layout) -> None:
        if not layout.boxes:
            raise InputError("the grid has no boxes")
        for number in self.exempt:
            if not 1 <= number <= len(layout.boxes):
                raise InputError(f"exempt: there is no box {number}, only 1 to {len(layout.boxes)}")
        for arrow in self.arrows:
            if len(arrow) < 2:
                raise InputError(f"the arrow [{names(arrow)}] needs at least two cells")
        for tail, head in self.segments():
            box = layout.box_numbers.get(tail)
            if not abs(tail.row - head.row) == abs(tail.column - head.column) == 1:
                raise InputError(f"the arrow's step from {tail} to {head} is not diagonal")
            if box is None or box != layout.box_numbers.get(head):
                raise InputError(f"the arrow's step from {tail} to {head} does not stay in one box")
            if box in self.exempt:
                raise InputError(f"the arrow's step from {tail} to {head} lies in box {box}, which is exempt")

    def _segments_in(self, box: Cells) -> list[Segment]:
        return [(tail, head) for tail, head in self.segments() if tail in box]

    def _exits(self, layout: Layout, box: Cells) -> Exits:
        return exits_of(layout, box, self._segments_in(box), self.arrows_are == "required")

    def encode(self, encoder: Encoder, board: Board) -> None:
        for box in self.path_boxes(board.layout).values():
            require_path(encoder, board, self._exits(board.layout, box))
        for segment in self.segments():
            require_rising(encoder, board, segment)

    def facts(self, layout: Layout) -> Iterator[Allowed]:
        """A small box has so few paths that listing them leaves most cells two or three digits."""
        for box in self.path_boxes(layout).values():
            if len(box) == len(layout.digits) <= _LARGEST_LISTED:
                for cell, places in places_on_paths(self._exits(layout, box), self._segments_in(box)).items():
                    yield Allowed(cell, [layout.digits[place] for place in places])

    def holds(self, solution: Solution) -> bool:
        drawn = {step for arrow in self.arrows for step in pairwise(arrow)}
        taken: set[tuple[Cell, Cell]] = set()
        for box in self.path_boxes(solution.layout).values():
            taken.update(pairwise(sorted(box, key=solution.__getitem__)))
        return (
            all(solution[a] < solution[b] for a, b in taken | drawn)
            and all(abs(a.row - b.row) + abs(a.column - b.column) == 1 for a, b in taken - drawn)
            and (self.arrows_are == "allowed" or drawn <= taken)
        )

    @classmethod
    def prerequisites(cls, layout: Layout, random: Random) -> Iterator[Rule]:
        cls().validate(layout)
        for box in random.sample(layout.boxes, len(layout.boxes) - len(layout.boxes) // 3):
            yield KingsPath(box)

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Puzzle]:
        """The solution settles every arrow, since all diagonal steps are shown. So there is one proposal."""
        if draft.rules(cls):
            return
        yield draft.adding(cls(*exempt_boxes_and_arrows(draft.solution)))

    @classmethod
    def additions(cls, draft: Draft) -> Iterator[Puzzle]:
        for rule in draft.rules(cls):
            for stricter in draft.ruling_out_rival(rule._stricter(draft.solution)):
                yield draft.adding(stricter, instead_of=[rule])

    def _stricter(self, solution: Solution) -> Iterator["BoxPath"]:
        """With one more arrow, or with a path and the solution's arrows in a box that was exempt."""
        layout = solution.layout
        yield from self._with_an_arrow(layout)
        _, arrows = exempt_boxes_and_arrows(solution)
        for number in self.exempt:
            own = [arrow for arrow in arrows if layout.box_numbers[arrow[0]] == number]
            exempt = tuple(other for other in self.exempt if other != number)
            yield replace(self, exempt=exempt, arrows=(*self.arrows, *own))

    def _with_an_arrow(self, layout: Layout) -> Iterator["BoxPath"]:
        for step in self.undrawn_diagonals(layout):
            yield replace(self, arrows=(*self.arrows, step))

    @classmethod
    def departures(cls, puzzle: Puzzle) -> Iterator[Puzzle]:
        for rule in puzzle.rules:
            if isinstance(rule, cls):
                for changed in rule._with_an_arrow(puzzle.layout):
                    yield replace(puzzle, rules=[changed if each is rule else each for each in puzzle.rules])

    def loosenings(self, layout: Layout) -> list[ClueSet]:
        return [ByArrows(self, layout), ByExemptions(self, layout)]

    def clue_set(self, layout: Layout) -> ClueSet:
        return _Arrows(self, layout)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        for number in self.exempt:
            yield Shade(layout.boxes[number - 1], "red", "exempt box")
        for arrow in self.arrows:
            yield Line(arrow, "silver", 0.2, start="bulb", meaning="an arrow leaves this cell")

    def solution_shapes(self, solution: Solution) -> Iterator[Shape]:
        for box in self.path_boxes(solution.layout).values():
            yield Line(tuple(sorted(box, key=solution.__getitem__)), "orange", 0.06, end="arrow", offset=0.25)

    def explain(self, solution: Solution) -> Iterator[str]:
        yield "Paths, from the lowest digit to the highest:"
        for number, box in self.path_boxes(solution.layout).items():
            yield f"  box {number}: {names(sorted(box, key=solution.__getitem__), ' > ')}"

    def prose(self, layout: Layout) -> str:
        boxes = "every box that is not red" if self.exempt else "every box"
        lines = [
            f"In {boxes}, the digits form one path from the lowest to the highest: "
            "each digit is an orthogonal neighbour of the next."
        ]
        if self.arrows:
            lines.append("A grey thermometer is an arrow, which points away from its bulb.")
            lines.append("The path may step diagonally only along an arrow, in the arrow's direction.")
            if self.arrows_are == "required":
                lines.append("The path must take every step of every arrow.")
            else:
                lines.append("The path need not take every arrow, but digits rise along each from its bulb.")
        if self.exempt:
            red = listed(f"box {number} (at {layout.boxes[number - 1][0]})" for number in self.exempt)
            lines.append(f"A red box needs no path: {red}.")
        return "\n".join(lines)


class _Arrows(ClueSet):
    """Each arrow is a clue. The paths themselves are always required."""

    rule: BoxPath

    def __init__(self, rule: BoxPath, layout: Layout) -> None:
        super().__init__(rule, layout)
        self._paths = _Paths(rule.exempt, rule.arrows, "allowed")
        self.base = [self._paths]
        self.base_is_drawn = True
        self.clues = [
            Clue(f"the arrow {names(arrow, ' > ')}", arrow, OneArrow(arrow, rule.arrows_are == "required"))
            for arrow in rule.arrows
        ]

    def keeping(self, clues: Sequence[Clue]) -> BoxPath:
        return replace(self.rule, arrows=tuple(clue.cells for clue in clues))

    def base_parts(self) -> list[Clue]:
        return [
            Clue(f"the path in box {number}", box, self._paths.only_in([number], self.layout))
            for number, box in self.rule.path_boxes(self.layout).items()
        ]


class _Paths(BoxPath):
    """Box Path with every arrow switched off: its diagonals are open to the path, and demand nothing."""

    def encode(self, encoder: Encoder, board: Board) -> None:
        for box in self.path_boxes(board.layout).values():
            require_path(encoder, board, self._exits(board.layout, box))

    def holds(self, solution: Solution) -> bool:
        rising = (step for step in self.segments() if solution[step[0]] < solution[step[1]])
        return BoxPath(self.exempt, tuple(rising), "allowed").holds(solution)

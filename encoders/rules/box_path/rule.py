"""Box Path, by donut and chicken. docs/flagship-rules.md says why the encoding is right."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, pairwise
from random import Random
from typing import Annotated, Literal

from encoders.core.encoder import Encoder
from encoders.core.terms import TRUE, Lit
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells, names
from encoders.model.clues import Clue, ClueSet, HasOwnClues
from encoders.model.draft import Draft, ProposesClues
from encoders.model.facts import Allowed
from encoders.model.illustration import Illustrated
from encoders.model.layout import KING, Layout, rectangles
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Example, Rule
from encoders.model.shapes import Line, Shade, Shape
from encoders.model.solution import Solution
from encoders.rules.bases import require_less
from encoders.rules.wording import listed

_Exits = dict[Cell, list[Cell]]

_LARGEST_LISTED = 12
_ONE_BOX = Layout(2, digits=range(1, 5), boxes=rectangles(2, 2, (2, 2)))
_SPARE_DIGIT = Layout(2, digits=range(5), boxes=_ONE_BOX.boxes)


class BoxPath(Rule, HasOwnClues, ProposesClues, Illustrated):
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

    exempt: Annotated[tuple[int, ...], "the red boxes, numbered from 1 in reading order"] = ()
    arrows: Annotated[tuple[Cells, ...], "diagonal steps within a box, bulb first"] = ()
    arrows_are: Annotated[
        Literal["required", "allowed"],
        '"required": the path takes every arrow; "allowed": it may, and digits rise along each',
    ] = "required"

    def validate(self, layout: Layout) -> None:
        if not layout.boxes:
            raise InputError("the grid has no boxes")
        for number in self.exempt:
            if not 1 <= number <= len(layout.boxes):
                raise InputError(f"exempt: there is no box {number}, only 1 to {len(layout.boxes)}")
        for arrow in self.arrows:
            if len(arrow) < 2:
                raise InputError(f"the arrow [{names(arrow)}] needs at least two cells")
        for tail, head in self._segments():
            box = layout.box_numbers.get(tail)
            if not abs(tail.row - head.row) == abs(tail.column - head.column) == 1:
                raise InputError(f"the arrow's step from {tail} to {head} is not diagonal")
            if box is None or box != layout.box_numbers.get(head):
                raise InputError(f"the arrow's step from {tail} to {head} does not stay in one box")
            if box in self.exempt:
                raise InputError(f"the arrow's step from {tail} to {head} lies in box {box}, which is exempt")

    def _segments(self) -> list[tuple[Cell, Cell]]:
        return [segment for arrow in self.arrows for segment in pairwise(arrow)]

    def _path_boxes(self, layout: Layout) -> dict[int, Cells]:
        return {number: box for number, box in enumerate(layout.boxes, 1) if number not in self.exempt}

    def encode(self, encoder: Encoder, board: Board) -> None:
        for box in self._path_boxes(board.layout).values():
            _require_path(encoder, board, *self._exits(board.layout, box))
        encoder.clauses(
            [-lit, *[rises for higher, rises in board.digits(head).items() if higher > digit]]
            for tail, head in self._segments()
            for digit, lit in board.digits(tail).items()
        )

    def _exits(self, layout: Layout, box: Cells) -> tuple[_Exits, _Exits]:
        """For each cell, where the path can go next, and where it can have come from."""
        segments = [(tail, head) for tail, head in self._segments() if tail in box]
        onward = {cell: [near for near in layout.orthogonal_neighbours[cell] if near in box] for cell in box}
        back = {cell: list(nears) for cell, nears in onward.items()}
        for tail, head in segments:
            onward[tail].append(head)
            back[head].append(tail)
        if self.arrows_are == "required":
            for tail, head in segments:
                onward[tail] = [cell for cell in onward[tail] if cell == head]
                back[head] = [cell for cell in back[head] if cell == tail]
        return onward, back

    def facts(self, layout: Layout) -> Iterator[Allowed]:
        """A small box has so few paths that listing them leaves most cells two or three digits."""
        for box in self._path_boxes(layout).values():
            if len(box) == len(layout.digits) <= _LARGEST_LISTED:
                onward, back = self._exits(layout, box)
                exits = tuple(
                    tuple(box.index(near) for near in onward[cell] if cell in back[near]) for cell in box
                )
                rising = tuple(
                    (box.index(tail), box.index(head)) for tail, head in self._segments() if tail in box
                )
                for cell, places in zip(box, _places_on_paths(exits, rising), strict=True):
                    yield Allowed(cell, [layout.digits[place] for place in places])

    def holds(self, solution: Solution) -> bool:
        drawn = {step for arrow in self.arrows for step in pairwise(arrow)}
        taken: set[tuple[Cell, Cell]] = set()
        for box in self._path_boxes(solution.layout).values():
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
        exempt, arrows = [], list[Cells]()
        for number, box in enumerate(draft.puzzle.layout.boxes, 1):
            if not KingsPath(box).holds(draft.solution):
                exempt.append(number)
                continue
            for tail, head in pairwise(sorted(box, key=draft.solution.__getitem__)):
                if tail.row != head.row and tail.column != head.column:
                    continues = arrows and arrows[-1][-1] == tail
                    arrows.append((*arrows.pop(), head) if continues else (tail, head))
        yield draft.adding(cls(tuple(exempt), tuple(arrows)))

    def clue_set(self, layout: Layout) -> ClueSet:
        return _Arrows(self, layout)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        for number in self.exempt:
            yield Shade(layout.boxes[number - 1], "red", "exempt box")
        for arrow in self.arrows:
            yield Line(arrow, "silver", 0.2, start="bulb", meaning="an arrow leaves this cell")

    def solution_shapes(self, solution: Solution) -> Iterator[Shape]:
        for box in self._path_boxes(solution.layout).values():
            yield Line(tuple(sorted(box, key=solution.__getitem__)), "orange", 0.06, end="arrow", offset=0.25)

    def explain(self, solution: Solution) -> Iterator[str]:
        yield "Paths, from the lowest digit to the highest:"
        for number, box in self._path_boxes(solution.layout).items():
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
        self.base = [_Paths(rule.exempt, rule.arrows, "allowed")]
        self.clues = [
            Clue(f"the arrow {names(arrow, ' > ')}", arrow, _Arrow(arrow, rule.arrows_are == "required"))
            for arrow in rule.arrows
        ]

    def keeping(self, clues: Sequence[Clue]) -> BoxPath:
        return replace(self.rule, arrows=tuple(clue.cells for clue in clues))

    def in_full(self, clue: Clue) -> str:
        return clue.name


class _Paths(BoxPath):
    """Box Path with every arrow switched off: its diagonals are open to the path, and demand nothing."""

    def encode(self, encoder: Encoder, board: Board) -> None:
        for box in self._path_boxes(board.layout).values():
            _require_path(encoder, board, *self._exits(board.layout, box))

    def holds(self, solution: Solution) -> bool:
        rising = (step for step in self._segments() if solution[step[0]] < solution[step[1]])
        return BoxPath(self.exempt, tuple(rising), "allowed").holds(solution)


class _Arrow(Rule):
    """What one arrow demands."""

    cells: Cells
    required: bool

    def encode(self, encoder: Encoder, board: Board) -> None:
        box = board.layout.boxes[board.layout.box_numbers[self.cells[0]] - 1]
        for tail, head in pairwise(self.cells):
            require_less(encoder, board, tail, head)
            for digit, following, are_successive in (
                _successions(encoder, board, box) if self.required else ()
            ):
                encoder.clause([-are_successive, -board.has(tail, digit), board.has(head, following)])
                encoder.clause([-are_successive, board.has(tail, digit), -board.has(head, following)])

    def holds(self, solution: Solution) -> bool:
        in_box = solution.digits(solution.layout.boxes[solution.layout.box_numbers[self.cells[0]] - 1])
        return all(
            low < high and not (self.required and any(low < digit < high for digit in in_box))
            for low, high in pairwise(solution.digits(self.cells))
        )


class KingsPath(Rule):
    """One box's path before any arrow is drawn: a few of its steps, whichever they are, may be diagonal."""

    box: Cells

    def encode(self, encoder: Encoder, board: Board) -> None:
        exits = {
            cell: [near for near in board.layout.neighbours(cell, KING) if near in self.box]
            for cell in self.box
        }
        _require_path(encoder, board, exits, exits)
        diagonal_steps = (
            encoder.any_of(
                encoder.all_of([board.has(cell, digit), board.has(near, digit + 1)])
                for cell in self.box
                for near in exits[cell]
                if cell.row != near.row and cell.column != near.column
            )
            for digit in board.layout.digits
        )
        encoder.count(diagonal_steps, high=len(self.box) // 3)

    def holds(self, solution: Solution) -> bool:
        steps = pairwise(sorted(self.box, key=solution.__getitem__))
        return all(max(abs(a.row - b.row), abs(a.column - b.column)) == 1 for a, b in steps)


def _require_path(encoder: Encoder, board: Board, onward: _Exits, back: _Exits) -> None:
    """Successive digits of a box stand in cells that lead to each other."""
    box = tuple(onward)
    encoder.all_different(board.unknowns(box))
    for digit, following, are_successive in _successions(encoder, board, box):
        encoder.when(are_successive).clauses(
            [-board.has(cell, here), *[board.has(near, there) for near in nears]]
            for here, there, exits in ((digit, following, onward), (following, digit, back))
            for cell, nears in exits.items()
            if here in board.digits(cell)
        )


@lru_cache(maxsize=1024)
def _places_on_paths(
    exits: tuple[tuple[int, ...], ...], rising: tuple[tuple[int, int], ...]
) -> list[set[int]]:
    """Where each cell can stand on a path through all cells that meets each pair in its order."""
    earlier = [{tail for tail, head in rising if head == cell} for cell in range(len(exits))]
    paths: list[tuple[int, ...]] = [(cell,) for cell in range(len(exits)) if not earlier[cell]]
    for _ in exits[1:]:
        paths = [
            (*path, near)
            for path in paths
            for near in exits[path[-1]]
            if near not in path and (not earlier[near] or earlier[near].issubset(path))
        ]
    return [{path.index(cell) for path in paths} for cell in range(len(exits))]


def _successions(encoder: Encoder, board: Board, box: Cells) -> Iterator[tuple[int, int, Lit]]:
    """Two digits, and whether the second is the next after the first among those that the box holds."""
    digits = board.layout.digits
    spare = len(digits) - len(box)
    if not spare:
        yield from ((digit, following, TRUE) for digit, following in pairwise(digits))
        return
    present = {digit: encoder.any_of(board.has(cell, digit) for cell in box) for digit in digits}
    for digit, following in combinations(digits, 2):
        skipped = [-present[between] for between in range(digit + 1, following)]
        if len(skipped) <= spare:
            yield digit, following, encoder.all_of([present[digit], present[following], *skipped])

"""The encoding of Box Path. docs/rules.md says why it is right."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

from encoders.core.encoder import Encoder
from encoders.core.terms import TRUE, Lit
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells
from encoders.model.layout import Layout

Segment = tuple[Cell, Cell]
"""One step of an arrow, from its tail to its head."""


class Exits(NamedTuple):
    """For each cell of a box, where the path can go next, and where it can have come from."""

    onward: dict[Cell, list[Cell]]
    back: dict[Cell, list[Cell]]


def exits_of(layout: Layout, box: Cells, segments: Sequence[Segment], are_required: bool) -> Exits:
    """The orthogonal steps in a box and the segments in it. A required segment leaves its ends no choice."""
    onward = {cell: [near for near in layout.orthogonal_neighbours[cell] if near in box] for cell in box}
    back = {cell: list(neighbours) for cell, neighbours in onward.items()}
    for tail, head in segments:
        onward[tail].append(head)
        back[head].append(tail)
    if are_required:
        for tail, head in segments:
            onward[tail] = [cell for cell in onward[tail] if cell == head]
            back[head] = [cell for cell in back[head] if cell == tail]
    return Exits(onward, back)


def require_path(encoder: Encoder, board: Board, exits: Exits) -> None:
    """Successive digits of a box stand in cells that lead to each other.

    In the usual top left box with no arrows, a 4 in r1c1 needs a 5 in r1c2 or r2c1, and a 3 there too.
    """
    box = tuple(exits.onward)
    encoder.comment("in the box of {}, each digit is one step from the one before and the one after", box[0])
    encoder.all_different(board.unknowns(box))
    for digit, following, are_successive in _successions(encoder, board, box):
        if_successive = encoder.when(are_successive)
        _require_step(if_successive, board, digit, following, exits.onward)
        _require_step(if_successive, board, following, digit, exits.back)


def _require_step(
    encoder: Encoder, board: Board, here: int, there: int, leads_to: dict[Cell, list[Cell]]
) -> None:
    """A cell with the digit `here` leads to a cell with the digit `there`."""
    clauses = []
    for cell, others in leads_to.items():
        if here in board.digits(cell):
            is_reached = [board.has(other, there) for other in others]
            clauses.append([-board.has(cell, here), *is_reached])
    encoder.clauses(clauses)


def require_rising(encoder: Encoder, board: Board, segment: Segment) -> None:
    """Whichever digit the tail holds, the head holds a higher one."""
    tail, head = segment
    encoder.comment("the arrow from {} to {} rises", tail, head)
    clauses = []
    for digit, has_digit in board.digits(tail).items():
        is_higher = [lit for other, lit in board.digits(head).items() if other > digit]
        clauses.append([-has_digit, *is_higher])
    encoder.clauses(clauses)


def require_taken(encoder: Encoder, board: Board, box: Cells, segment: Segment) -> None:
    """The segment is a step of the path: of the box's digits, its head holds the next after its tail's."""
    tail, head = segment
    encoder.comment("the path takes the arrow from {} to {}", tail, head)
    for digit, following, are_successive in _successions(encoder, board, box):
        encoder.clause([-are_successive, -board.has(tail, digit), board.has(head, following)])
        encoder.clause([-are_successive, board.has(tail, digit), -board.has(head, following)])


def forbid_taken(encoder: Encoder, board: Board, box: Cells, segment: Segment) -> None:
    """The segment is no step of the path."""
    tail, head = segment
    for digit, following, are_successive in _successions(encoder, board, box):
        encoder.clause([-are_successive, -board.has(tail, digit), -board.has(head, following)])


def box_of(layout: Layout, cell: Cell) -> Cells:
    return layout.boxes[layout.box_numbers[cell] - 1]


def _successions(encoder: Encoder, board: Board, box: Cells) -> Iterator[tuple[int, int, Lit]]:
    """Two digits, and whether the second is the next after the first among those that the box holds.

    Usually a box holds every digit, and 5 follows 4. With a digit to spare, 6 follows 4 if 5 is absent.
    """
    digits = board.layout.digits
    spare = len(digits) - len(box)
    if spare == 0:
        for digit, following in pairwise(digits):
            yield digit, following, TRUE
        return
    present = {digit: encoder.any_of(board.has(cell, digit) for cell in box) for digit in digits}
    for digit, following in combinations(digits, 2):
        skipped = [-present[between] for between in range(digit + 1, following)]
        if len(skipped) <= spare:
            yield digit, following, encoder.all_of([present[digit], present[following], *skipped])


def places_on_paths(exits: Exits, segments: Sequence[Segment]) -> dict[Cell, set[int]]:
    """Where each cell of a box can come on its path, counted from 0. All paths are listed to find out."""
    # With cells as numbers, boxes of one shape and with like arrows share a cached answer.
    box = list(exits.onward)
    steps = []
    for cell in box:
        steps.append(tuple(box.index(near) for near in exits.onward[cell] if cell in exits.back[near]))
    rising = tuple((box.index(tail), box.index(head)) for tail, head in segments)
    return dict(zip(box, _places_on_paths(tuple(steps), rising), strict=True))


@lru_cache(maxsize=1024)
def _places_on_paths(
    steps: tuple[tuple[int, ...], ...], rising: tuple[tuple[int, int], ...]
) -> list[set[int]]:
    """A path takes only these steps, visits every cell once, and meets each rising pair in its order."""
    cells = range(len(steps))
    earlier = [{tail for tail, head in rising if head == cell} for cell in cells]
    paths: list[tuple[int, ...]] = [(cell,) for cell in cells if not earlier[cell]]
    for _ in range(len(cells) - 1):
        longer = []
        for path in paths:
            for near in steps[path[-1]]:
                if near not in path and (not earlier[near] or earlier[near].issubset(path)):
                    longer.append((*path, near))
        paths = longer
    return [{path.index(cell) for path in paths} for cell in cells]

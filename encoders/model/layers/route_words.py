"""What expressions can ask of loops and paths: first in a solution, then in a formula."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby, pairwise
from typing import NoReturn

from encoders.errors import InputError
from encoders.model.cell import Cell, Cells
from encoders.model.layers.route_literals import RouteLiterals
from encoders.model.layers.words import (
    CALL,
    AllOf,
    Condition,
    InOrder,
    Listed,
    NoneOf,
    Position,
    Word,
    each_piece,
)
from encoders.model.layout import KING, Layout


class SolvedRoutes:
    """Loops and paths in a solution."""

    def __init__(self, layout: Layout, routes: Sequence[Cells], is_closed: bool, has_starts: bool) -> None:
        self._layout = layout
        self._is_closed = is_closed
        self.routes = routes
        self.starts = {route[0] for route in routes if has_starts}
        self.positions = {cell: position for route in routes for position, cell in enumerate(route, 1)}
        self._next: dict[Cell, Cell] = {}
        for route in routes:
            self._next.update(pairwise(route))
            if is_closed:
                self._next[route[-1]] = route[0]
        self._previous = {after: before for before, after in self._next.items()}

    def goes(self, one: Cell, other: Cell) -> bool:
        return self._next.get(one) == other

    def joins(self, one: Cell, other: Cell) -> bool:
        return self.goes(one, other) or self.goes(other, one)

    def turns(self, cell: Cell) -> bool:
        if cell not in self._previous or cell not in self._next:
            return False
        straight = [(cell.shifted(-down, -right), cell.shifted(down, right)) for down, right in KING]
        return (self._previous[cell], self._next[cell]) not in straight

    def ends(self, cell: Cell) -> bool:
        return cell in self.positions and cell not in self._next

    def steps(self) -> list[tuple[Cell, Cell]]:
        return sorted(self._next.items())

    def triples(self) -> list[Cells]:
        return [(a, b, self._next[b]) for a, b in self.steps() if b in self._next]

    def segment(self, cell: Cell) -> list[Cell]:
        return next((segment for segment in self.segments if cell in segment), [])

    @cached_property
    def segments(self) -> list[list[Cell]]:
        box_of = self._layout.box_numbers.get
        segments: list[list[Cell]] = []
        for route in self.routes:
            stretches = [list(stretch) for _, stretch in groupby(route, box_of)]
            if self._is_closed and box_of(route[0]) == box_of(route[-1]) and len(stretches) > 1:
                stretches[0] += stretches.pop()
            segments += map(sorted, stretches)
        return sorted(segments)


def _turns(route: RouteLiterals, cell: Cell) -> Condition:
    exceptions: list[Condition] = [] if route.is_closed else [route.starts[cell], route.ends[cell]]
    for down, right in ((0, 1), (1, -1), (1, 0), (1, 1)):
        sides = cell.shifted(down, right), cell.shifted(-down, -right)
        exceptions.append(AllOf([route.joins(cell, side) for side in sides]))
    return AllOf([route.on[cell], NoneOf(exceptions)])


def _steps(route: RouteLiterals) -> Listed:
    return Listed({(a, b): route.goes(a, b) for a in route.on for b in route.successors(a)})


def _triples(route: RouteLiterals) -> Listed:
    triples: dict[Cells, Condition] = {}
    for (a, b), goes in _steps(route).conditions.items():
        triples |= {(a, b, c): AllOf([goes, route.goes(b, c)]) for c in route.successors(b) if c != a}
    return Listed(triples)


def route_words(is_single: bool, has_positions: bool) -> dict[str, Word]:
    position = Word(
        lambda solved, cell: solved.positions.get(cell, 0),
        Position if is_single else lambda lits, cell: lits.positions[cell],
        cells=1,
    )
    order = Word(lambda solved: list(solved.positions), InOrder)
    if not is_single:
        order = _refused(0, "several paths have no one order; use their steps, or the position of a cell")
    if not has_positions:
        why = 'a loop has positions only if it has a start; give it one, as in start = "r1c1"'
        position, order = _refused(1, why), _refused(0, why)
    return {**_WORDS, "position": position, "order": order}


def _refused(cells: int, why: str) -> Word:
    def refuse(*_: object) -> NoReturn:
        raise InputError(why)

    return Word(refuse, refuse, cells=cells)


_WORDS = {
    CALL: Word(
        lambda solved, cell: cell in solved.positions, lambda lits, cell: lits.on[cell], cells=1, is_test=True
    ),
    "turns": Word(SolvedRoutes.turns, _turns, cells=1, is_test=True),
    "starts": Word(
        lambda solved, cell: cell in solved.starts,
        lambda lits, cell: lits.starts[cell],
        cells=1,
        is_test=True,
    ),
    "ends": Word(SolvedRoutes.ends, lambda lits, cell: lits.ends[cell], cells=1, is_test=True),
    "joins": Word(SolvedRoutes.joins, RouteLiterals.joins, cells=2, is_test=True),
    "goes": Word(SolvedRoutes.goes, RouteLiterals.goes, cells=2, is_test=True),
    "cells": Word(lambda solved: sorted(solved.positions), lambda lits: Listed(lits.on)),
    "steps": Word(SolvedRoutes.steps, _steps),
    "triples": Word(SolvedRoutes.triples, _triples),
    "all": Word(
        lambda solved: sorted(map(sorted, solved.routes)), lambda lits: each_piece(lits.pieces, lits.on)
    ),
    "segment": Word(
        SolvedRoutes.segment, lambda lits, cell: Listed(lits.segments.mates(cell)), cells=1, needs_boxes=True
    ),
    "segments": Word(
        lambda solved: solved.segments, lambda lits: each_piece(lits.segments, lits.on), needs_boxes=True
    ),
}

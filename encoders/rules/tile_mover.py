"""Tile Mover, by Sktx. docs/flagship-rules.md says why the encoding is right."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from graphlib import TopologicalSorter
from itertools import combinations, pairwise
from typing import Annotated, Any

from encoders.core.encoder import Encoder
from encoders.core.terms import FALSE, TRUE, Int, Lit, Model
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells, names
from encoders.model.draft import Draft
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Example, Rule
from encoders.model.shapes import Line, Note, Outline, Shade, Shape
from encoders.model.solution import Solution
from encoders.rules.tile_plans import Planner, floor_of

_ROUTE_COLOURS = ("orange", "teal", "violet", "green", "brown", "pink", "blue")
_ROUTE_OFFSETS = (0.3, 0.37, 0.24, -0.2, 0.43)


@dataclass(frozen=True)
class Move:
    """A tile's number, and its route from the start to the cell where it stops."""

    tile: int
    route: Cells


class TileMover(Rule):
    """Every tile moves once, by as many orthogonal steps as its number, and stops on that digit.

    A route enters no cell twice, no wall, and no cell on which another tile stands at that moment.
    Tiles move one at a time, in an order that the solver chooses. (Sktx, "Tile Mover Sudoku", 2021.)
    """

    kind = "tile-mover"
    layer = "moves"
    layer_type = tuple[Move, ...]
    aspects = ("order", "routes")
    code_parts = ("tile-order",)
    on_grid_only = True
    examples = (
        Example(
            tiles={"r1c2": 2, "r1c4": 4, "r2c3": 1, "r3c3": 2, "r3c4": 4}, walls=["r1c3", "r2c2", "r4c1"]
        ),
        Example(Layout(2, 3), tiles={"r1c1": 3, "r1c2": 1, "r2c3": 2}),
        Example(Layout(2, 3), tiles={"r1c1": 2, "r2c3": 1}, walls=["r2c1"]),
        Example(Layout(2, digits=range(4)), tiles={"r1c1": 3}),
    )

    tiles: Annotated[Mapping[Cell, int], "where each tile starts, and its number"]
    walls: Annotated[Cells, "cells that no tile enters; they hold digits like any other"] = ()

    def validate(self, layout: Layout) -> None:
        for start, number in self.tiles.items():
            if number < 1:
                raise InputError(
                    f"the tile at {start} has the number {number}, but must move at least 1 step"
                )
            layout.require_digit(number, start)
            if start in self.walls:
                raise InputError(f"the tile at {start} stands on a wall")

    def encode(self, encoder: Encoder, board: Board) -> None:
        moves = _Moves(self, encoder, board)
        board.add_layer("moves", encoder, moves.read)
        board.aspects |= {"order": moves.precedes, "routes": moves.is_on, "tile-order": moves.turn_has}

    def holds(self, solution: Solution) -> bool:
        moves: tuple[Move, ...] = solution.layers.get("moves", ())
        if sorted((move.route[:1], move.tile) for move in moves) != [
            ((c,), n) for c, n in self.tiles.items()
        ]:
            return False
        occupied = {*self.tiles, *self.walls}
        for move in moves:
            start, *entered = move.route
            if not (
                len(entered) == len(set(entered)) == move.tile
                and all(cell in solution.layout and cell not in occupied for cell in entered)
                and all(abs(a.row - b.row) + abs(a.column - b.column) == 1 for a, b in pairwise(move.route))
                and solution[entered[-1]] == move.tile
            ):
                return False
            occupied.remove(start)
            occupied.add(entered[-1])
        return True

    def possible_layers(self, solution: Solution) -> Iterator[tuple[Move, ...]]:
        nears = solution.layout.orthogonal_neighbours

        def plays(waiting: Mapping[Cell, int], stopped: Cells) -> Iterator[tuple[Move, ...]]:
            if not waiting:
                yield ()
            for start, number in waiting.items():
                others = {cell: n for cell, n in waiting.items() if cell != start}
                routes: list[Cells] = [(start,)]
                for _ in range(number):
                    barred = (*self.walls, *others, *stopped)
                    routes = [
                        (*r, cell) for r in routes for cell in nears[r[-1]] if cell not in (*r, *barred)
                    ]
                for route in (route for route in routes if solution[route[-1]] == number):
                    yield from ((Move(number, route), *rest) for rest in plays(others, (*stopped, route[-1])))

        return plays(self.tiles, ())

    def aspect(self, name: str, solution: Solution) -> Mapping[Any, Hashable]:
        moves: tuple[Move, ...] = solution.layers["moves"]
        if name == "order":
            return dict.fromkeys(pairwise(move.route[0] for move in moves), True)
        if name == "routes":
            return {(move.route[0], step): cell for move in moves for step, cell in enumerate(move.route)}
        return {turn: move.tile for turn, move in enumerate(moves)}

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Puzzle]:
        planner = Planner(draft.solution, draft.random)
        if not draft.rules(cls):
            plan = planner.telling_plan()
            yield draft.adding(cls(planner.tiles(plan), tuple(planner.cells(~floor_of(plan)))))
            return
        [rule] = draft.rules(cls)
        own, rivals = (
            {cell for move in solution.layers.get("moves", ()) for cell in move.route}
            for solution in (draft.solution, draft.rival)
        )
        for cell in sorted(rivals - own - set(rule.walls)):
            yield draft.adding(replace(rule, walls=tuple(sorted([*rule.walls, cell]))), instead_of=rule)
        for start, number in planner.tiles_against(draft.rival, rule.walls, taken=rule.tiles):
            yield draft.adding(replace(rule, tiles={**rule.tiles, start: number}), instead_of=rule)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Shade(self.walls, "grey", "wall")
        for start, number in self.tiles.items():
            yield Outline((start,), str(number), "a tile starts here, with this number")

    def solution_shapes(self, solution: Solution) -> Iterator[Shape]:
        for index, move in enumerate(solution.layers["moves"]):
            colour, offset = (
                _ROUTE_COLOURS[index % len(_ROUTE_COLOURS)],
                _ROUTE_OFFSETS[index % len(_ROUTE_OFFSETS)],
            )
            yield Line(move.route, colour, 0.04, "bulb", "arrow", label=str(index + 1), offset=offset)
        yield Note("routes are numbered in the order played")

    def steps(self, solution: Solution) -> Iterator[tuple[str, Sequence[Shape]]]:
        standing, moves = dict(self.tiles), solution.layers["moves"]
        for turn, move in enumerate(moves, 1):
            standing[move.route[-1]] = standing.pop(move.route[0])
            route: list[Shape] = [Shade(move.route[-1:], "yellow"), Line(move.route, "orange", 0.12, "bulb")]
            caption = (
                f"Move {turn} of {len(moves)}: tile {move.tile} from {move.route[0]} to {move.route[-1]}"
            )
            yield caption, [*replace(self, tiles=standing).shapes(solution.layout), *route]

    def explain(self, solution: Solution) -> Iterator[str]:
        yield "Moves, in the order played:"
        for turn, move in enumerate(solution.layers["moves"], 1):
            yield f"{turn:4}. tile {move.tile}: {names(move.route, ' > ')}"


class _Moves:
    """The literals for every tile's route and for the order of the moves. A tile is named by its start."""

    def __init__(self, rule: TileMover, encoder: Encoder, board: Board) -> None:
        self._tiles = rule.tiles
        self._encoder = encoder
        self._board = board
        walls = set(rule.walls)
        nears = board.layout.orthogonal_neighbours
        self._exits = {
            cell: [near for near in nears[cell] if near not in walls] for cell in board.layout.cells
        }
        self._steps = {start: self._new_route(start) for start in rule.tiles}
        self._before = self._keep_apart()

    def _reachable(self, start: Cell) -> list[set[Cell]]:
        """Where the tile can be after each step, on a walk that ends where its number can stand."""
        number = self._tiles[start]
        reach = [{start}]
        for _ in range(number):
            reach.append({near for cell in reach[-1] for near in self._exits[cell]} - {start})
        reach[-1] = {cell for cell in reach[-1] if number in self._board.digits(cell)}
        for step in range(number - 1, 0, -1):
            reach[step] &= {near for cell in reach[step + 1] for near in self._exits[cell]}
        return reach

    def _new_route(self, start: Cell) -> list[dict[Cell, Lit]]:
        """For each step, a literal for each cell: the tile is here after that many steps."""
        encoder = self._encoder
        steps = [{start: TRUE}]
        for cells in self._reachable(start)[1:]:
            steps.append(encoder.new_bools(sorted(cells)))
            encoder.count(steps[-1].values(), 1, 1)
        encoder.clauses(
            [-lit, *[there[near] for near in self._exits[cell] if near in there]]
            for earlier, later in pairwise(steps[1:])
            for here, there in ((earlier, later), (later, earlier))
            for cell, lit in here.items()
        )
        encoder.clauses(
            [-stops, self._board.has(cell, self._tiles[start])] for cell, stops in steps[-1].items()
        )
        return steps

    def _entered(self, start: Cell) -> dict[Cell, Lit]:
        """Whether the tile's route enters each cell, which it does at most once."""
        visits = defaultdict(list)
        for step in self._steps[start][1:]:
            for cell, lit in step.items():
                visits[cell].append(lit)
        for lits in visits.values():
            if len(lits) > 1:
                self._encoder.count(lits, high=1)
        return {
            cell: lits[0] if len(lits) == 1 else self._encoder.any_of(lits) for cell, lits in visits.items()
        }

    def _keep_apart(self) -> dict[tuple[Cell, Cell], Lit]:
        """A tile enters another's start only after, and its stop only before, the other has moved."""
        stoppers = defaultdict(list)
        for start, steps in self._steps.items():
            for cell, stops in steps[-1].items():
                stoppers[cell].append((start, stops))
        reasons: dict[tuple[Cell, Cell], list[list[Lit]]] = defaultdict(list)
        for mover in self._tiles:
            for cell, enters in self._entered(mover).items():
                if cell in self._tiles:
                    reasons[cell, mover].append([-enters])
                for other, stops in stoppers[cell]:
                    if other != mover:
                        reasons[mover, other].append([-enters, -stops])
        # Tiles that cannot meet need no order, unless the order is part of the answer.
        order_matters = "order" in self._board.over or "tile-order" in self._board.over
        pairs = combinations(self._tiles, 2) if order_matters else reasons
        before = self._encoder.ordering(pairs)
        self._encoder.clauses([before[pair], *unless] for pair, cases in reasons.items() for unless in cases)
        return before

    def precedes(self, pair: tuple[Cell, Cell], _: bool) -> Lit:
        return self._before[pair]

    def is_on(self, tile_and_step: tuple[Cell, int], cell: Cell) -> Lit:
        start, step = tile_and_step
        return self._steps[start][step].get(cell, FALSE)

    def turn_has(self, turn: int, number: int) -> Lit:
        """Whether the tile that moves after `turn` others carries the number."""
        alike = (start for start in self._tiles if self._tiles[start] == number)
        return self._encoder.any_of(self._encoder.equals(self._turns[start], turn) for start in alike)

    @cached_property
    def _turns(self) -> dict[Cell, Int]:
        turns = {start: self._encoder.new_int(range(len(self._tiles))) for start in self._tiles}
        for start, turn in turns.items():
            earlier = [(1, self._before[other, start]) for other in self._tiles if other != start]
            self._encoder.linear([*earlier, (-1, turn)], 0, 0)
        return turns

    def read(self, model: Model) -> tuple[Move, ...]:
        order = TopologicalSorter[Cell](dict.fromkeys(self._tiles, ()))
        for (first, second), lit in self._before.items():
            if model.is_true(lit):
                order.add(second, first)
        routes = {
            start: tuple(cell for step in steps for cell, lit in step.items() if model.is_true(lit))
            for start, steps in self._steps.items()
        }
        return tuple(Move(self._tiles[start], routes[start]) for start in order.static_order())

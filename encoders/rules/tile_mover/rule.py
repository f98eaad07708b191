"""Tile Mover, by Sktx. docs/flagship-rules.md says why the encoding is right."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Annotated, Any

from encoders.core.encoder import Encoder
from encoders.core.terms import TRUE, Lit
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells, names
from encoders.model.clue import Clue
from encoders.model.draft import Draft
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Example, Rule
from encoders.model.shapes import Line, Note, Outline, Shade, Shape
from encoders.model.solution import Solution
from encoders.rules.tile_mover.encoding import MoveLiterals
from encoders.rules.tile_mover.planning import Planner, floor_of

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
        self.encode_switched(encoder, board, {})

    def clues(self, layout: Layout) -> list[Clue]:
        tiles = [Clue(f"the tile {number} at {start}", (start,)) for start, number in self.tiles.items()]
        return tiles + [Clue(f"the wall at {wall}", (wall,)) for wall in dict.fromkeys(self.walls)]

    def keeping(self, clues: Sequence[Clue]) -> "TileMover":
        kept = {cell for clue in clues for cell in clue.cells}
        tiles = {start: number for start, number in self.tiles.items() if start in kept}
        return TileMover(tiles, tuple(wall for wall in self.walls if wall in kept))

    def with_only(self, clues: Sequence[Clue]) -> list[Rule]:
        return [self.keeping(clues)]

    def encode_switched(self, encoder: Encoder, board: Board, switches: Mapping[Clue, Lit]) -> None:
        moves = MoveLiterals(
            self.tiles, self.walls, {clue.cells[0]: lit for clue, lit in switches.items()}, encoder, board
        )
        board.add_layer(
            "moves", encoder, lambda model: tuple(Move(self.tiles[r[0]], r) for r in moves.read(model))
        )
        board.aspects |= {"order": moves.precedes, "routes": moves.is_on, "tile-order": moves.turn_has}
        if encoder.guard == TRUE:
            board.stops |= moves.stops()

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
                and all(cell in solution.layout.cells and cell not in occupied for cell in entered)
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
            plan = planner.informative_plan()
            yield draft.adding(cls(planner.tiles(plan), tuple(planner.cells(~floor_of(plan)))))
            return
        [rule] = draft.rules(cls)
        own, rivals = (
            {cell for move in solution.layers.get("moves", ()) for cell in move.route}
            for solution in (draft.solution, draft.rival)
        )
        for cell in sorted(rivals - own - set(rule.walls)):
            yield draft.adding(replace(rule, walls=tuple(sorted([*rule.walls, cell]))), instead_of=[rule])
        for start, number in planner.tiles_against(draft.rival, rule.walls, taken=rule.tiles):
            yield draft.adding(replace(rule, tiles={**rule.tiles, start: number}), instead_of=[rule])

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

    def prose(self, layout: Layout) -> str:
        lines = [
            "A one-cell cage is a tile. Its number says nothing about the digit in that cell.",
            "Every tile moves once, by exactly as many orthogonal steps as its number, "
            "and stops on a cell that holds that digit.",
            "Tiles move one at a time, in an order that you must find, and stay where they stop.",
            "A route may turn, but visits no cell twice, not even its start, "
            "and enters no cell on which another tile stands at that moment.",
        ]
        if self.walls:
            lines.append("A dark grey cell is a wall: no tile enters it, but it holds a digit as usual.")
        return "\n".join(lines)

    def clue_in_full(self, clue: Clue, layout: Layout) -> str:
        return clue.name

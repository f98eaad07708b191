"""The layer of Tile Mover: which tile moves when, and by which route."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Self

from encoders.core.encoder import Encoder
from encoders.core.terms import Lit, Model
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells, names
from encoders.model.layers.layer import Choices, Layer
from encoders.model.layers.words import Word
from encoders.model.shapes import Line, Outline, Panel, Panels, Shade, Shape
from encoders.model.solution import Frame, Solution
from encoders.rules.tile_mover.encoding import MoveLiterals

MOVES = "moves"


@dataclass(frozen=True)
class Move:
    """A tile's number, and its route from the start to the cell where it stops."""

    tile: int
    route: Cells


Play = tuple[Move, ...]
"""Moves in the order played."""


def _route_from(play: Play, start: Cell) -> Cells | None:
    return next((move.route for move in play if move.route[0] == start), None)


def _stop_from(play: Play, start: Cell) -> Cell | None:
    route = _route_from(play, start)
    return route[-1] if route else None


def _moves_before(play: Play, first: Cell, second: Cell) -> bool:
    starts = [move.route[0] for move in play]
    return first in starts and second in starts[starts.index(first) + 1 :]


_WORDS = {
    "starts": Word(lambda play: sorted(move.route[0] for move in play), MoveLiterals.starts),
    "stops": Word(lambda play: sorted(move.route[-1] for move in play), MoveLiterals.stopped_on),
    "stop": Word(_stop_from, MoveLiterals.stop, cells=1),
    "route": Word(_route_from, MoveLiterals.route, cells=1),
    "before": Word(_moves_before, MoveLiterals.is_earlier, cells=2, is_test=True),
}


@dataclass
class Moves(Layer[MoveLiterals, Play]):
    """A play of all the tiles. If the layer `is_optional`, they may also be absent, and nothing moves."""

    tiles: Mapping[Cell, int]
    walls: Cells
    is_optional: bool = False

    name = MOVES
    value_type = Play
    should_be_forced = False
    aspects = ("order", "routes")
    code_parts = ("tile-order",)

    def optional(self) -> Self:
        return replace(self, is_optional=True)

    def declare(self, encoder: Encoder, board: Board) -> MoveLiterals:
        """Unless the layer is optional its rule always holds, so the unknowns may rule out what that does."""
        optional = dict.fromkeys([*self.tiles, *self.walls]) if self.is_optional else {}
        present = encoder.new_bools(optional, "tile_or_wall_at_{}")
        return MoveLiterals(self.tiles, self.walls, present, encoder, board)

    def read(self, unknowns: MoveLiterals, model: Model) -> Play:
        return tuple(Move(self.tiles[route[0]], route) for route in unknowns.read(model))

    def literals(self, unknowns: MoveLiterals, value: Play) -> list[Lit]:
        return [lit for aspect in self.aspects for lit in self.aspect_literals(aspect, unknowns, value)]

    def aspect_literals(self, aspect: str, unknowns: MoveLiterals, value: Play) -> list[Lit]:
        starts = [move.route[0] for move in value]
        lits = []
        for start in self.tiles:
            is_present = unknowns.is_on(start, 0, start)
            lits.append(is_present if start in starts else -is_present)
        if aspect == "order":
            lits += [unknowns.precedes(first, second) for first, second in pairwise(starts)]
        elif aspect == "routes":
            for move in value:
                lits += [unknowns.is_on(move.route[0], step, cell) for step, cell in enumerate(move.route)]
        else:
            lits += [unknowns.turn_has(turn, move.tile) for turn, move in enumerate(value)]
        return lits

    def code(self, part: str, value: Play) -> list[int]:
        return [move.tile for move in value]

    def words(self) -> Mapping[str, Word]:
        return _WORDS

    def choices(self, unknowns: MoveLiterals) -> Choices:
        return unknowns.stops()

    def in_words(self, subject: Any, options: str, is_so: bool) -> str:
        return f"the tile from {subject} {'stops' if is_so else 'does not stop'} at {options}"

    def describe_choices(self, options: Mapping[Any, Sequence[Any]]) -> Iterator[str]:
        for start, stops in options.items():
            if stops:
                yield f"The tile at {start} can end at {names(stops, ', ')}"

    def is_legal(self, solution: Solution) -> bool:
        """The plain check: replay the solution's moves."""
        play: Play = solution.layers.get(self.name, ())
        moved = sorted((move.route[:1], move.tile) for move in play)
        if moved != [((start,), number) for start, number in self.tiles.items()]:
            return False
        occupied = {*self.tiles, *self.walls}
        for move in play:
            start, *entered = move.route
            if len(entered) != move.tile or len(set(entered)) != move.tile:
                return False
            if any(cell not in solution.layout.cells or cell in occupied for cell in entered):
                return False
            if any(abs(a.row - b.row) + abs(a.column - b.column) != 1 for a, b in pairwise(move.route)):
                return False
            if solution[entered[-1]] != move.tile:
                return False
            occupied.remove(start)
            occupied.add(entered[-1])
        return True

    def validate(self, solution: Solution) -> None:
        super().validate(solution)
        # Where the rule may be off, no plain check need look at the moves.
        if self.is_optional and solution.layers[self.name] and not self.is_legal(solution):
            raise InputError("these moves break the rule tile-mover")

    def from_json(self, table: Mapping[str, object]) -> Play:
        if self.is_optional and self.name not in table:
            return ()
        return super().from_json(table)

    def possible_values(self, solution: Solution) -> Iterator[Play]:
        if self.is_optional and self.tiles:
            yield ()
        yield from self._plays(solution, self.tiles, stopped=())

    def _plays(self, solution: Solution, waiting: Mapping[Cell, int], stopped: Cells) -> Iterator[Play]:
        if not waiting:
            yield ()
        neighbours = solution.layout.orthogonal_neighbours
        for start, number in waiting.items():
            others = {cell: other for cell, other in waiting.items() if cell != start}
            barred = {*self.walls, *others, *stopped}
            routes: list[Cells] = [(start,)]
            for _ in range(number):
                routes = [
                    (*route, cell)
                    for route in routes
                    for cell in neighbours[route[-1]]
                    if cell not in route and cell not in barred
                ]
            for route in routes:
                if solution[route[-1]] == number:
                    for rest in self._plays(solution, others, (*stopped, route[-1])):
                        yield Move(number, route), *rest

    def solution_shapes(self, solution: Solution) -> Iterator[Shape]:
        play: Play = solution.layers[self.name]
        if play:
            title = "The moves, in order. Small squares are other tiles."
            yield Panels(title, tuple(self._panels(play)), self.walls)

    def _panels(self, play: Play) -> Iterator[Panel]:
        """Successive moves share a panel as long as their routes share no cell."""
        standing = set(self.tiles)
        routes: list[tuple[int, Cells]] = []
        taken: set[Cell] = set()
        for turn, move in enumerate(play, 1):
            if not taken.isdisjoint(move.route):
                yield Panel(tuple(routes), tuple(sorted(standing - taken)))
                routes, taken = [], set()
            routes.append((turn, move.route))
            taken.update(move.route)
            standing = (standing - {move.route[0]}) | {move.route[-1]}
        yield Panel(tuple(routes), tuple(sorted(standing - taken)))

    def frames(self, solution: Solution) -> Iterator[Frame]:
        play: Play = solution.layers[self.name]
        standing = dict(self.tiles)
        for turn, move in enumerate(play, 1):
            start, stop = move.route[0], move.route[-1]
            standing[stop] = standing.pop(start)
            route: list[Shape] = [Shade((stop,), "yellow"), Line(move.route, "orange", 0.12, "bulb")]
            caption = f"Move {turn} of {len(play)}: tile {move.tile} from {start} to {stop}"
            yield Frame(caption, [*tile_shapes(standing), *route], removed=tile_shapes(self.tiles))

    def explain(self, solution: Solution) -> Iterator[str]:
        play: Play = solution.layers[self.name]
        if play:
            yield "Moves, in the order played:"
        for turn, move in enumerate(play, 1):
            yield f"{turn:4}. tile {move.tile}: {names(move.route, ' > ')}"


def tile_shapes(tiles: Mapping[Cell, int]) -> list[Shape]:
    meaning = "a tile starts here, with this number"
    return [Outline((cell,), str(number), meaning) for cell, number in sorted(tiles.items())]

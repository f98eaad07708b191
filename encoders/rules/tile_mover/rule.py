"""Tile Mover, by Sktx. docs/rules.md says why the encoding is right."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Annotated, Any

from encoders.core.encoder import Encoder
from encoders.core.terms import Lit
from encoders.errors import InputError, at, quoted
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells
from encoders.model.clues import Clue, ClueSet, HasOwnClues
from encoders.model.draft import Draft, ProposesClues
from encoders.model.fields import coerce
from encoders.model.layout import Layout, labels_by_cell
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Example, Rule
from encoders.model.shapes import Shade, Shape
from encoders.model.solution import Solution
from encoders.rules.tile_mover.encoding import MoveLiterals
from encoders.rules.tile_mover.moves import MOVES, Moves, tile_shapes
from encoders.rules.tile_mover.planning import Planner, floor_of

_WALLS = ("#", "x", "X")
_FAILURES = ("it cannot reach its number", "the tiles cannot all move")


class TileMover(Rule, HasOwnClues, ProposesClues):
    """Every tile moves once, by as many orthogonal steps as its number, and stops on that digit.

    A route enters no cell twice, no wall, and no cell on which another tile stands at that moment.
    Tiles move one at a time, in an order that the solver chooses. (Sktx, "Tile Mover Sudoku", 2021.)
    """

    kind = "tile-mover"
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

    @classmethod
    def from_drawings(cls, keys: Mapping[str, Any], layout: Layout) -> Mapping[str, Any]:
        """A grid under either key may show both: a number is a tile, and # is a wall."""
        tiles, walls = keys.get("tiles"), keys.get("walls", ())
        grids = {}
        if isinstance(tiles, str):
            grids["tiles"], tiles = tiles, {}
        if isinstance(walls, str) and re.search("[.#]", walls):  # Any other string lists cells.
            grids["walls"], walls = walls, ()
        if not grids:
            return dict(keys)
        with at("tiles"):
            all_tiles = dict(coerce(tiles or {}, Mapping[Cell, int]))
        with at("walls"):
            all_walls = list(coerce(walls, Cells))
        for key, grid in grids.items():
            with at(key):
                for cell, label in labels_by_cell(grid, layout).items():
                    if label in _WALLS:
                        all_walls.append(cell)
                    elif not re.fullmatch("[0-9]{1,9}", label):
                        raise InputError(f"{cell} holds {quoted(label)}; write a tile's number, # or a dot")
                    elif all_tiles.setdefault(cell, int(label)) != int(label):
                        raise InputError(f"the tile at {cell} has two numbers")
        return {**keys, "tiles": all_tiles, "walls": tuple(dict.fromkeys(all_walls))}

    def validate(self, layout: Layout) -> None:
        for start, number in self.tiles.items():
            if number < 1:
                raise InputError(
                    f"the tile at {start} has the number {number}, but must move at least 1 step"
                )
            layout.require_digit(number, start)
            if start in self.walls:
                raise InputError(f"the tile at {start} stands on a wall")

    def layers(self, layout: Layout) -> list[Moves]:
        return [Moves(self.tiles, self.walls)]

    def encode(self, encoder: Encoder, board: Board) -> None:
        """The layer holds the routes. All that is left to say is that the tiles and walls are there."""
        moves: MoveLiterals = board.layer(MOVES)
        for cell in (*self.tiles, *self.walls):
            moves.tie_presence(cell, encoder.guard)

    def holds(self, solution: Solution) -> bool:
        return Moves(self.tiles, self.walls).is_legal(solution)

    def clue_set(self, layout: Layout) -> ClueSet:
        return _TilesAndWalls(self, layout)

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Puzzle]:
        """First a whole layout of tiles and walls. Then one more wall or tile that stops the rival."""
        if not draft.rules(cls):
            planner = Planner(draft.solution, draft.random)
            plan = planner.informative_plan()
            yield draft.adding(cls(planner.tiles(plan), tuple(planner.cells(~floor_of(plan)))))
            return
        [rule] = draft.rules(cls)
        yield from rule._with_a_wall(draft)
        yield from rule._with_a_tile(draft)

    @classmethod
    def additions(cls, draft: Draft) -> Iterator[Puzzle]:
        """Walls and tiles in turn, so that the first few hold both."""
        [rule] = draft.rules(cls)
        for pair in zip_longest(rule._with_a_wall(draft), rule._with_a_tile(draft)):
            yield from filter(None, pair)

    def _with_a_wall(self, draft: Draft) -> Iterator[Puzzle]:
        only_rival_uses = _cells_on_routes(draft.rival) - _cells_on_routes(draft.solution)
        for cell in sorted(only_rival_uses - set(self.walls)):
            yield draft.adding(replace(self, walls=tuple(sorted([*self.walls, cell]))), instead_of=[self])

    def _with_a_tile(self, draft: Draft) -> Iterator[Puzzle]:
        planner = Planner(draft.solution, draft.random)
        for start, number in planner.tiles_against(draft.rival, self.walls, taken=self.tiles):
            yield draft.adding(replace(self, tiles={**self.tiles, start: number}), instead_of=[self])

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Shade(self.walls, "grey", "wall")
        yield from tile_shapes(self.tiles)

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


def _cells_on_routes(solution: Solution) -> set[Cell]:
    return {cell for move in solution.layers.get(MOVES, ()) for cell in move.route}


class _TilesAndWalls(ClueSet):
    """A tile or a wall that is switched off is not on the grid at all."""

    rule: TileMover

    def __init__(self, rule: TileMover, layout: Layout) -> None:
        super().__init__(rule, layout)
        named = {start: f"the tile {number} at {start}" for start, number in rule.tiles.items()}
        named |= {wall: f"the wall at {wall}" for wall in rule.walls}
        self.clues = [Clue(name, (cell,), failures=_FAILURES) for cell, name in named.items()]

    def keeping(self, clues: Sequence[Clue]) -> TileMover:
        kept = {clue.cells[0] for clue in clues}
        tiles = {start: number for start, number in self.rule.tiles.items() if start in kept}
        return TileMover(tiles, tuple(wall for wall in self.rule.walls if wall in kept))

    def demanded_by(self, clues: Sequence[Clue]) -> list[Rule]:
        return [self.keeping(clues)]

    def encode(self, encoder: Encoder, board: Board, switches: Mapping[Clue, Lit]) -> None:
        moves: MoveLiterals = board.layer(MOVES)
        for clue in self.clues:
            moves.tie_presence(clue.cells[0], switches[clue])

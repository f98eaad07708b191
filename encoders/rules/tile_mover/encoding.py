"""The encoding of Tile Mover. docs/rules.md says why it is right."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from graphlib import TopologicalSorter
from itertools import combinations, pairwise

from encoders.core.encoder import Encoder
from encoders.core.terms import FALSE, TRUE, Int, Lit, Model
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells
from encoders.model.layers.words import Chosen, Listed


class MoveLiterals:
    """The literals for every tile's route and for the order of the moves. A tile is named by its start.

    A tile 2 at r1c1 has literals for "after 1 step it is on r1c2" and "... on r2c1", and for "after 2 steps
    it is on r1c3", "... on r2c2" and "... on r3c1". If a second tile starts at r1c2, the first of those
    literals implies "the tile at r1c2 moves before the tile at r1c1".
    """

    def __init__(
        self,
        tiles: Mapping[Cell, int],
        walls: Cells,
        present: Mapping[Cell, Lit],
        encoder: Encoder,
        board: Board,
    ) -> None:
        """A tile or a wall whose cell is in `present` is there only where that literal is true."""
        self._tiles = tiles
        self._encoder = encoder
        self._board = board
        self._present = present
        cells = len(board.layout.cells)
        encoder.expect(sum(number * min(number * number, cells) for number in tiles.values()))
        solid = {wall for wall in walls if wall not in present}
        self._exits = {}
        for cell, neighbours in board.layout.orthogonal_neighbours.items():
            self._exits[cell] = [near for near in neighbours if near not in solid]
        self._steps = {start: self._new_route(start) for start in tiles}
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
        is_there = self._present.get(start, TRUE)
        steps = [{start: is_there}]
        encoder.comment("the tile {} at {} is on exactly one cell after each step", self._tiles[start], start)
        for step, cells in enumerate(self._reachable(start)[1:], 1):
            steps.append(encoder.new_bools(sorted(cells), "tile_{}_step{}_at_{}", start, step))
            encoder.count([*steps[-1].values(), -is_there], 1, 1)
        for step, (earlier, later) in enumerate(pairwise(steps[1:]), 1):
            encoder.comment("its cells after steps {} and {} are neighbours", step, step + 1)
            self._require_next_to(earlier, later)
            self._require_next_to(later, earlier)
        encoder.comment("it stops on a cell that holds its number")
        encoder.clauses(
            [-stops, self._board.has(cell, self._tiles[start])] for cell, stops in steps[-1].items()
        )
        return steps

    def _require_next_to(self, step: Mapping[Cell, Lit], other_step: Mapping[Cell, Lit]) -> None:
        """Wherever the tile is at one step, it is on a neighbouring cell at the other."""
        clauses = []
        for cell, is_here in step.items():
            is_near = [other_step[near] for near in self._exits[cell] if near in other_step]
            clauses.append([-is_here, *is_near])
        self._encoder.clauses(clauses)

    def _entered(self, start: Cell) -> dict[Cell, Lit]:
        """Whether the tile's route enters each cell, which it does at most once."""
        self._encoder.comment("the tile from {} enters each cell at most once", start)
        visits = defaultdict(list)
        for step in self._steps[start][1:]:
            for cell, lit in step.items():
                visits[cell].append(lit)
        for lits in visits.values():
            if len(lits) > 1:
                self._encoder.count(lits, high=1)
        any_of = self._encoder.any_of
        return {cell: any_of(lits, "tile_{}_enters_{}", start, cell) for cell, lits in visits.items()}

    def _keep_apart(self) -> dict[tuple[Cell, Cell], Lit]:
        """A tile enters another's start only after, and its stop only before, the other has moved."""
        stoppers = defaultdict(list)
        for start, steps in self._steps.items():
            for cell, stops in steps[-1].items():
                stoppers[cell].append((start, stops))
        self._encoder.expect(sum(len(each) ** 2 for each in stoppers.values()))
        # For each pair (t, u), clauses that lack only their first literal, "t moves before u".
        reasons: dict[tuple[Cell, Cell], list[list[Lit]]] = defaultdict(list)
        for mover in self._tiles:
            for cell, enters in self._entered(mover).items():
                self._encoder.spend(len(stoppers[cell]))
                if cell in self._tiles:
                    reasons[cell, mover].append([-enters, -self._present.get(cell, TRUE)])
                elif cell in self._present:
                    self._encoder.clause([-enters, -self._present[cell]])
                for other, stops in stoppers[cell]:
                    if other != mover:
                        reasons[mover, other].append([-enters, -stops])
        # Tiles that cannot meet need no order, unless the order is part of the answer.
        order_matters = self._board.compares("order") or self._board.compares("tile-order")
        pairs = combinations(self._tiles, 2) if order_matters else reasons
        self._encoder.comment("the tiles move one at a time")
        before = self._encoder.ordering(pairs)
        for pair, cases in reasons.items():
            self._encoder.comment(
                "{0} moves before {1} if {1} enters {0}'s start, or if {0} enters {1}'s stop", *pair
            )
            self._encoder.clauses([before[pair], *unless] for unless in cases)
        return before

    def stops(self) -> dict[Cell, dict[Cell, Lit]]:
        return {start: steps[-1] for start, steps in self._steps.items()}

    def tie_presence(self, cell: Cell, condition: Lit) -> None:
        """The tile or wall in this cell is there exactly where the condition is true."""
        is_there = self._present.get(cell, TRUE)
        self._encoder.clauses([[-condition, is_there], [condition, -is_there]])

    def precedes(self, first: Cell, second: Cell) -> Lit:
        return self._before[first, second]

    def is_earlier(self, first: Cell, second: Cell) -> Lit:
        """Like `precedes`, but for any two cells. It is false unless each is the start of a tile."""
        if first == second or first not in self._tiles or second not in self._tiles:
            return FALSE
        if (first, second) not in self._before:
            self._order_all_tiles()
        are_there = [self._present.get(start, TRUE) for start in (first, second)]
        return self._encoder.all_of([*are_there, self._before[first, second]])

    def _order_all_tiles(self) -> None:
        """This rules nothing out, since any order of the tiles that can meet extends to all of them."""
        before = self._encoder.ordering(combinations(self._tiles, 2))
        self._encoder.clauses([-lit, before[pair]] for pair, lit in self._before.items())
        self._before = before

    def starts(self) -> Listed:
        return Listed({start: self._present.get(start, TRUE) for start in sorted(self._tiles)})

    def stop(self, start: Cell) -> Chosen:
        return Chosen(self.stops().get(start, {}))

    def route(self, start: Cell) -> Chosen | None:
        if start not in self._tiles:
            return None
        steps = self._steps[start]
        return Chosen({tuple(map(Chosen, steps)): steps[0][start]})

    def stopped_on(self) -> Listed:
        stops = self.stops().values()
        cells = self._board.layout.cells
        return Listed({cell: self._encoder.any_of(stop.get(cell, FALSE) for stop in stops) for cell in cells})

    def is_on(self, start: Cell, step: int, cell: Cell) -> Lit:
        """Whether the tile from `start` stands on the cell after so many steps."""
        return self._steps[start][step].get(cell, FALSE)

    def turn_has(self, turn: int, number: int) -> Lit:
        """Whether the tile that moves after `turn` others carries the number."""
        alike = (start for start in self._tiles if self._tiles[start] == number)
        return self._encoder.any_of(self._encoder.equals(self._turns[start], turn) for start in alike)

    @cached_property
    def _turns(self) -> dict[Cell, Int]:
        """For each tile, how many others move before it."""
        values = range(len(self._tiles))
        turns = {start: self._encoder.new_int(values, "turn_of_tile_{}", start) for start in self._tiles}
        for start, turn in turns.items():
            earlier = [(1, self._before[other, start]) for other in self._tiles if other != start]
            self._encoder.linear([*earlier, (-1, turn)], 0, 0)
        return turns

    def read(self, model: Model) -> list[Cells]:
        """The routes, in the order played."""
        order = TopologicalSorter[Cell](dict.fromkeys(self._tiles, ()))
        for (first, second), lit in self._before.items():
            if model.is_true(lit):
                order.add(second, first)
        routes = []
        for start in order.static_order():
            route: list[Cell] = []
            for step in self._steps[start]:
                route += [cell for cell, lit in step.items() if model.is_true(lit)]
            if route:  # A tile that is switched off has none.
                routes.append(tuple(route))
        return routes

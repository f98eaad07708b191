"""Loops and paths in a formula."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from encoders.core.encoder import Encoder
from encoders.core.graphs.pieces import Pieces
from encoders.core.terms import FALSE, Int, Lit, Model
from encoders.model.cell import Cell, Cells
from encoders.model.layout import Layout

Step = tuple[Cell, Cell]
"""Two cells in reading order, which a route may join in either direction."""


class RouteLiterals:
    """One loop, or paths that share no cell. Each literal is true if and only if what it names is so.

    A cell on a route is entered once unless a path starts there, and left once unless a path ends there.
    That alone would allow stray cycles, so each move must also go forward in an ordering of the cells.
    Only the move that closes a loop is exempt.
    """

    def __init__(
        self, encoder: Encoder, layout: Layout, steps: Sequence[Step], is_closed: bool, has_starts: bool
    ) -> None:
        self._encoder = encoder
        self._layout = layout
        self.is_closed = is_closed
        encoder.expect(20 * len(steps))
        nowhere = dict.fromkeys(layout.cells, FALSE)
        self.on: dict[Cell, Lit] = encoder.new_bools(layout.cells, "{rule}_on_{}")
        self.starts = encoder.new_bools(layout.cells, "{rule}_starts_{}") if has_starts else nowhere
        self.ends = nowhere if is_closed else encoder.new_bools(layout.cells, "{rule}_ends_{}")
        self.steps: dict[Step, Lit] = {}
        """Each step that a route could take, and whether one does."""
        self._goes: dict[Cell, dict[Cell, Lit]] = {cell: {} for cell in layout.cells}
        for one, other in sorted(steps):
            forward = self._goes[one][other] = encoder.new_bool("{rule}_from_{}_to_{}", one, other)
            backward = self._goes[other][one] = encoder.new_bool("{rule}_from_{}_to_{}", other, one)
            encoder.clause([-forward, -backward])  # There and back is no loop.
            self.steps[one, other] = encoder.any_of([forward, backward])
        self._up_to: dict[Cell, dict[Cell, Lit]] = {}
        # The cell at which each route is read from a model, and at which a loop is cut open.
        self._heads = self.starts if has_starts else self._first_cell()
        for cell in layout.cells:
            self._require_degree(cell)
        self._forbid_stray_cycles()

    def goes(self, one: Cell, other: Cell) -> Lit:
        """Whether a route steps from one cell to the other."""
        return self._goes[one].get(other, FALSE)

    def joins(self, one: Cell, other: Cell) -> Lit:
        """Whether a route steps between two cells, either way."""
        return self.steps.get((min(one, other), max(one, other)), FALSE)

    def successors(self, cell: Cell) -> Cells:
        """The cells to which a route could step from this one, in reading order."""
        return tuple(self._goes[cell])

    def require_number(self, present: Lit, is_single: bool) -> None:
        """There is a route exactly if `present` is true. If it `is_single`, there is no second one."""
        self._encoder.implies(present, self._heads.values())
        self._encoder.clauses([present, -lit] for lit in self.on.values())
        if not self.is_closed:
            self._encoder.implies(present, self.ends.values())
        if is_single:
            self._encoder.count(self._heads.values(), high=1)
            if not self.is_closed:
                self._encoder.count(self.ends.values(), high=1)

    def _first_cell(self) -> dict[Cell, Lit]:
        is_first = {}
        any_so_far = FALSE
        for cell, is_on in self.on.items():
            is_first[cell] = self._encoder.all_of([is_on, -any_so_far])
            any_so_far = self._encoder.any_of([is_on, any_so_far])
        return is_first

    def _require_degree(self, cell: Cell) -> None:
        encoder, is_on, nears = self._encoder, self.on[cell], self.successors(cell)
        ways_in = [self.goes(near, cell) for near in nears]
        ways_out = [self.goes(cell, near) for near in nears]
        sides = [self.joins(cell, near) for near in nears]
        if self.is_closed:
            encoder.implies(self.starts[cell], [is_on])
        else:
            ways_in.append(self.starts[cell])
            ways_out.append(self.ends[cell])
            sides.append(encoder.any_of([self.starts[cell], self.ends[cell]]))
            encoder.clause([-self.starts[cell], -self.ends[cell]])
        encoder.count([-is_on, *ways_in], 1, 1)
        encoder.count([-is_on, *ways_out], 1, 1)
        # It follows that a route uses two sides of its cells. Said outright, this needs no direction.
        encoder.count(sides, high=2)
        for index, side in enumerate(sides):
            encoder.implies(side, [is_on])
            encoder.implies(is_on, sides[:index] + sides[index + 1 :])

    def _forbid_stray_cycles(self) -> None:
        before = self._encoder.ordering(self.steps)
        for (one, other), is_forward in before.items():
            closes = self._heads[other] if self.is_closed else FALSE
            self._encoder.clause([-self.goes(one, other), is_forward, closes])

    @cached_property
    def positions(self) -> dict[Cell, Int]:
        """0 off the routes, and otherwise counted from 1 along the cell's own route."""
        encoder, cells = self._encoder, self._layout.cells
        encoder.expect(4 * len(self.steps) * len(cells))
        positions = {cell: encoder.new_int(range(len(cells) + 1), "position_of_{}", cell) for cell in cells}
        for cell, position in positions.items():
            for lit, value in ((-self.on[cell], 0), (self._heads[cell], 1)):
                has_value = encoder.equals(position, value)
                encoder.clauses([[-lit, has_value], [lit, -has_value]])
            for near in self.successors(cell):
                onward = encoder.when(self.goes(cell, near), -self._heads[near])
                onward.linear([(1, positions[near]), (-1, position)], 1, 1)
            # This follows, but lets a solver rule out positions before it has chosen any step.
            nears = [positions[near] for near in self.successors(cell)]
            for value in range(2, len(cells) + 1):
                encoder.implies(
                    encoder.equals(position, value), [encoder.equals(near, value - 1) for near in nears]
                )
        return positions

    def up_to(self, last: Cell) -> dict[Cell, Lit]:
        """For each cell, whether it and `last` are on the lone route, and it is no later than `last`."""
        if last not in self._up_to:
            self._up_to[last] = self._define_up_to(last)
        return self._up_to[last]

    def _define_up_to(self, last: Cell) -> dict[Cell, Lit]:
        encoder = self._encoder
        others = [cell for cell in self.on if cell != last]
        early = {cell: encoder.new_bool("{}_comes_before_{}", cell, last) for cell in others}
        for cell, is_early in early.items():
            encoder.clauses([[-is_early, self.on[cell]], [-is_early, self.on[last]]])
            encoder.clauses([[-is_early, -self.ends[cell]], [-self._heads[cell], -self.on[last], is_early]])
        early[last] = self.on[last]
        for cell, nears in self._goes.items():
            for near, goes in nears.items():
                # A step leads to an early cell exactly if it comes from one other than the last.
                from_early = FALSE if cell == last else early[cell]
                unless = [-goes, self._heads[near]]
                encoder.clauses([[*unless, -from_early, early[near]], [*unless, from_early, -early[near]]])
        return early

    @cached_property
    def segments(self) -> Pieces[Cell]:
        """The routes, cut wherever a step leaves a box."""
        box = self._layout.box_numbers
        return self._joined_by(step for step in self.steps if box.get(step[0]) == box.get(step[1]))

    @cached_property
    def pieces(self) -> Pieces[Cell]:
        """The whole routes."""
        return self._joined_by(self.steps)

    def _joined_by(self, steps: Iterable[Step]) -> Pieces[Cell]:
        return Pieces(self._encoder, self.on, {step: self.steps[step] for step in steps})

    def read(self, model: Model) -> tuple[Cells, ...]:
        following = {}
        for cell, nears in self._goes.items():
            for near, lit in nears.items():
                if model.is_true(lit):
                    following[cell] = near
        routes = []
        for head, is_head in self._heads.items():
            if model.is_true(is_head):
                route = [head]
                while (cell := following.pop(route[-1], head)) != head:
                    route.append(cell)
                routes.append(tuple(route))
        return tuple(sorted(routes, key=min))

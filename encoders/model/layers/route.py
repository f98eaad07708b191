"""Loops and paths that the solver must deduce."""

from collections import deque
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from textwrap import wrap
from typing import Any, Self

from encoders.core.encoder import Encoder
from encoders.core.terms import TRUE, Lit, Model
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells, names
from encoders.model.layers.layer import Choices, Edge, Layer
from encoders.model.layers.route_literals import RouteLiterals, Step
from encoders.model.layers.route_words import SolvedRoutes, route_words
from encoders.model.layers.words import Word
from encoders.model.layout import KING, ORTHOGONAL, Layout
from encoders.model.shapes import Colouring, Note, Shade, Shape, Track
from encoders.model.solution import Solution
from encoders.model.walks import walks

Routes = tuple[Cells, ...]
"""Each route in the order of travel, sorted by their least cells. A loop does not repeat its first cell."""

_LINE_LENGTH = 100


@dataclass(frozen=True)
class Route(Layer[RouteLiterals, Routes]):
    """One loop, one path, or several paths. No route branches, and none meets or crosses itself or another.

    A loop begins at its start if it `has_start`, and otherwise at its least cell. A jump crosses nothing.
    If the layer `is_optional` there may be no route at all. Otherwise its rule always holds, so the steps
    that the rule has `barred` need no unknowns.
    """

    name: str
    is_closed: bool = False
    is_single: bool = True
    has_start: bool = False
    has_diagonals: bool = False
    jumps: frozenset[Step] = frozenset()
    barred: frozenset[Step] = frozenset()
    is_optional: bool = False

    value_type = Routes
    is_named_by_setter = True

    @property
    def has_positions(self) -> bool:
        return self.has_start or not self.is_closed

    def optional(self) -> Self:
        return replace(self, barred=frozenset(), is_optional=True)

    def steps_of(self, route: Cells) -> list[tuple[Cell, Cell]]:
        """Each cell of a route with the next, in the order of travel. A loop returns to its first cell."""
        return list(pairwise(route + route[:1] if self.is_closed else route))

    def words(self) -> Mapping[str, Word]:
        return route_words(self.is_single, self.has_positions)

    # In a formula

    def declare(self, encoder: Encoder, board: Board) -> RouteLiterals:
        layout = board.layout
        steps = {*layout.edges(), *self.jumps}
        crossings = []
        if self.has_diagonals:
            crossings = [((a, d), (b, c)) for a, b, c, d in layout.squares()]
            steps.update(diagonal_steps(layout))
        route = RouteLiterals(
            encoder, layout, sorted(steps - self.barred), self.is_closed, self.has_positions
        )
        route.require_number(encoder.new_bool("{rule}_exists") if self.is_optional else TRUE, self.is_single)
        for falling, rising in crossings:
            if falling not in self.jumps and rising not in self.jumps:
                encoder.clause([-route.joins(*falling), -route.joins(*rising)])
        return route

    def read(self, unknowns: RouteLiterals, model: Model) -> Routes:
        return unknowns.read(model)

    def literals(self, unknowns: RouteLiterals, value: Routes) -> list[Lit]:
        lits = self.aspect_literals(self.name, unknowns, value)
        for route in value:
            lits += [unknowns.goes(*step) for step in self.steps_of(route)]
            if self.has_positions:
                lits.append(unknowns.starts[route[0]])
        return lits

    def aspect_literals(self, aspect: str, unknowns: RouteLiterals, value: Routes) -> list[Lit]:
        """Routes that join the same cells are the same, whichever way they run."""
        taken = {(min(step), max(step)) for route in value for step in self.steps_of(route)}
        lits = [unknowns.joins(*step) for step in sorted(taken)]
        return lits + [-lit for step, lit in unknowns.steps.items() if step not in taken]

    def choices(self, unknowns: RouteLiterals) -> Choices:
        subjects: dict[Cell | Edge, Lit] = dict(unknowns.on.items())
        subjects.update({Edge.between(*step): lit for step, lit in unknowns.steps.items()})
        return {subject: {"on": lit, "off": -lit} for subject, lit in subjects.items()}

    def in_words(self, subject: Any, options: str, is_so: bool) -> str:
        is_on = is_so == (options == "on")
        if isinstance(subject, Cell):
            return f"{subject} is {'on' if is_on else 'off'} the {self.name}"
        return f"the {self.name} {'joins' if is_on else 'does not join'} {names(subject.cells, ' to ')}"

    def describe_choices(self, options: Mapping[Any, Sequence[Hashable]]) -> Iterator[str]:
        for option, words in (("on", "Always on"), ("off", "Never on")):
            cells = [each for each in _forced(options, option) if isinstance(each, Cell)]
            yield f"{words} {self.name}: {names(cells) or 'no cell'}"
        steps = _forced_steps(options)
        starts = sorted({(cell,) for step in steps for cell in step})  # So that chains come in reading order.
        chains = [names(chain, "-") for chain in walks([*starts, *steps])]
        yield f"Always joined by {self.name}: {', '.join(chains) or 'no cells'}"

    def choice_shapes(self, options: Mapping[Any, Sequence[Hashable]]) -> Iterator[Shape]:
        if steps := _forced_steps(options):
            yield self._track(f"forced steps of {self.name}", steps)
        joined = {cell for step in steps for cell in step}
        if on := tuple(
            each for each in _forced(options, "on") if isinstance(each, Cell) and each not in joined
        ):
            yield Colouring(f"always on {self.name}", on, is_sparse=True)
        if off := tuple(each for each in _forced(options, "off") if isinstance(each, Cell)):
            yield Shade(off, "grey")
            yield Note(f"grey: never on {self.name}")

    # In a solution

    def solved(self, solution: Solution) -> SolvedRoutes:
        return SolvedRoutes(solution.layout, solution.layers[self.name], self.is_closed, self.has_positions)

    def solution_shapes(self, solution: Solution) -> Iterator[Shape]:
        for name, route in self._named(solution):
            yield self._track(name, self.steps_of(route), route[0] if self.has_positions else None)

    def explain(self, solution: Solution) -> Iterator[str]:
        for name, route in self._named(solution):
            cells = route + route[:1] if self.is_closed else route
            yield from wrap(f"{name}: {names(cells, ' > ')}", _LINE_LENGTH, subsequent_indent="  ")

    def _named(self, solution: Solution) -> Iterator[tuple[str, Cells]]:
        for number, route in enumerate(solution.layers[self.name], 1):
            yield self.name if self.is_single else f"{self.name} {number}", route

    def _track(self, name: str, steps: Sequence[tuple[Cell, Cell]], start: Cell | None = None) -> Track:
        jumps = tuple(step for step in steps if (min(step), max(step)) in self.jumps)
        return Track(name, tuple(step for step in steps if step not in jumps), jumps, start)

    def from_json(self, table: Mapping[str, object]) -> Routes:
        """The file may list paths in any order, and begin a loop without a start at any of its cells."""
        if self.is_optional and self.name not in table:
            return ()
        routes = []
        for route in super().from_json(table):
            if not route:
                raise InputError("a route has no cells")
            first = 0 if self.has_positions else route.index(min(route))
            routes.append(route[first:] + route[:first])
        return tuple(sorted(routes, key=min))

    def validate(self, solution: Solution) -> None:
        routes: Routes = solution.layers[self.name]
        if (routes or not self.is_optional) and (fault := self.fault(routes, solution.layout)):
            raise InputError(fault)

    def fault(self, routes: Routes, layout: Layout) -> str | None:
        """The plain check of the routes' form: what is wrong with it, if anything."""
        noun, fewest = ("loop", 3) if self.is_closed else ("path", 2)
        if not routes or (self.is_single and len(routes) > 1):
            return f"expected one {noun}{'' if self.is_single else ' or more'}, found {len(routes)}"
        visited = set()
        for route in routes:
            if len(route) < fewest:
                return f"a {noun} has {fewest} cells or more"
            for cell in route:
                if cell.group or cell not in layout:
                    return f"{cell} is off the {layout} grid"
                if cell in visited:
                    return f"{cell} is visited twice"
                visited.add(cell)
        return self._faulty_step([step for route in routes for step in self.steps_of(route)])

    def _faulty_step(self, steps: Sequence[tuple[Cell, Cell]]) -> str | None:
        midpoints = set()
        for one, other in steps:
            if (one, other) in self.jumps or (other, one) in self.jumps:
                continue
            if (other.row - one.row, other.column - one.column) not in self._moves:
                return f"there is no step from {one} to {other}"
            midpoint = (one.row + other.row, one.column + other.column)
            if midpoint in midpoints:
                return f"the step from {one} to {other} crosses another"
            midpoints.add(midpoint)
        return None

    @property
    def _moves(self) -> Sequence[tuple[int, int]]:
        return KING if self.has_diagonals else ORTHOGONAL

    def possible_values(self, solution: Solution) -> Iterator[Routes]:
        if self.is_optional:
            yield ()
        yield from self._beside((), solution.layout)

    def _beside(self, earlier: Routes, layout: Layout) -> Iterator[Routes]:
        """Every way to add routes whose cells all come after the least cell of the last one."""
        free = set(layout.cells).difference(*earlier)
        if earlier:
            free = {cell for cell in free if cell > min(earlier[-1])}
        for route in self._walks(free, layout):
            routes = (*earlier, route)
            if self.fault(routes, layout):
                continue
            yield routes
            if not self.is_single:
                yield from self._beside(routes, layout)

    def _walks(self, free: set[Cell], layout: Layout) -> Iterator[Cells]:
        """Walks that visit no cell twice. The shortest come first, so that a large grid soon yields loops."""
        waiting: deque[Cells] = deque((cell,) for cell in sorted(free))
        while waiting:
            walk = waiting.popleft()
            yield walk
            onward = set(layout.neighbours(walk[-1], self._moves))
            onward.update(cell for jump in self.jumps if walk[-1] in jump for cell in jump)
            for cell in sorted(onward & free):
                if cell not in walk and (self.has_positions or cell > walk[0]):
                    waiting.append((*walk, cell))


def diagonal_steps(layout: Layout) -> list[Step]:
    """Each pair of diagonal neighbours once, also where the step passes the corner of a hole."""
    return [(cell, near) for cell in layout.cells for near in layout.neighbours(cell, ((1, -1), (1, 1)))]


def _forced(options: Mapping[Any, Sequence[Hashable]], option: str) -> list[Cell | Edge]:
    return [subject for subject, possible in options.items() if tuple(possible) == (option,)]


def _forced_steps(options: Mapping[Any, Sequence[Hashable]]) -> list[Step]:
    return [each.cells for each in _forced(options, "on") if isinstance(each, Edge)]

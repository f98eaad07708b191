"""Laying out Tile Mover moves on a filled grid, for setting puzzles. No verdict depends on this."""

import math
from collections.abc import Container, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from encoders.model.cell import Cell
from encoders.model.layout import Layout
from encoders.model.solution import Solution

_STEPS_FOR_EACH_CELL = 400
_FIRST_TEMPERATURE = 0.15


class Route(NamedTuple):
    """One tile's route: its first cell, its last, all its cells, and its number of steps.

    A set of cells is an integer with one bit for each cell. Shifting it moves all those cells one step.
    """

    start: int
    stop: int
    cells: int
    length: int


class Planner:
    """Makes plans. A plan is a list of routes that can be played in that order on the solution's digits.

    Where a method takes a `floor`, that is the set of cells on which tiles may walk: all but the walls.
    """

    def __init__(self, solution: Solution, random: Random) -> None:
        self._random = random
        self._stride = solution.layout.width + 1  # A spare column keeps steps from wrapping round.
        self._cells = {self.bits([cell]): cell for cell in solution.layout.cells}
        self._starts = list(self._cells)
        self._digits = {bit: solution[cell] for bit, cell in self._cells.items()}
        self._highest = solution.layout.digits[-1]
        self.grid = sum(self._cells)

    def bits(self, cells: Iterable[Cell]) -> int:
        bits = 0
        for cell in cells:
            bits |= 1 << (cell.row * self._stride + cell.column)
        return bits

    def cells(self, bits: int) -> list[Cell]:
        return [cell for bit, cell in self._cells.items() if bit & bits]

    def tiles(self, plan: Sequence[Route]) -> dict[Cell, int]:
        return {self._cells[route.start]: route.length for route in plan}

    def stops(self, start: int, steps: int, floor: int) -> int:
        """Where a tile might stop, walking on `floor` and never turning straight back."""
        floor &= ~start
        # Each of the four sets holds the cells that a step in that direction has just reached.
        left = right = up = down = start
        for _ in range(steps):
            across, along = left | right, up | down
            left = ((left | along) >> 1) & floor
            right = ((right | along) << 1) & floor
            up = ((up | across) >> self._stride) & floor
            down = ((down | across) << self._stride) & floor
        return left | right | up | down

    def tiles_against(
        self, rival: Solution, walls: Iterable[Cell], taken: Container[Cell]
    ) -> list[tuple[Cell, int]]:
        """Tiles that could stop on their number here but not in the rival, those with fewest stops first."""
        floor = self.grid & ~self.bits(walls)
        found = []
        for number in range(1, self._highest + 1):
            own = sum(bit for bit, digit in self._digits.items() if digit == number)
            rivals = self.bits(cell for cell in self._cells.values() if rival[cell] == number)
            for start, cell in self._cells.items():
                if cell in taken or not start & floor:
                    continue
                stops = self.stops(start, number, floor)
                if stops & own and not stops & rivals:
                    found.append((stops.bit_count(), self._random.random(), cell, number))
        return [(cell, number) for *_, cell, number in sorted(found)]

    def with_another(self, plan: Sequence[Route], floor: int) -> list[Route] | None:
        """The plan with one more route on `floor`, played at a random turn, if a random walk finds one."""
        turn = self._random.randint(0, len(plan))
        # The new tile must not stand in the way of an earlier route, nor stop in the way of a later one.
        no_start = no_stop = blocked = 0
        for route in plan[:turn]:
            no_start |= route.cells
            blocked |= route.stop
        for route in plan[turn:]:
            no_stop |= route.cells
            blocked |= route.start
        start = self._random.choice(self._starts)
        if start & (no_start | blocked | ~floor):
            return None
        fitting = [route for route in self._walk(start, floor & ~blocked) if not route.stop & no_stop]
        return [*plan[:turn], fitting[-1], *plan[turn:]] if fitting else None

    def _extended(self, plan: Sequence[Route], floor: int, tries: int) -> list[Route] | None:
        """The first success of `with_another` in so many tries."""
        for _ in range(tries):
            if longer := self.with_another(plan, floor):
                return longer
        return None

    def _walk(self, start: int, floor: int) -> Iterator[Route]:
        """The beginnings of one random walk that end on the digit which is their length."""
        here = walked = start
        for length in range(1, self._highest + 1):
            neighbours = (here << 1, here >> 1, here << self._stride, here >> self._stride)
            free = [cell for cell in neighbours if cell & floor & ~walked]
            if not free:
                return
            here = self._random.choice(free)
            walked |= here
            if self._digits[here] == length:
                yield Route(start, here, walked, length)

    def dense_plan(self, wanted: int) -> list[Route]:
        """A plan of so many routes, if one is found. When nothing more fits, a long route makes room."""
        plan: list[Route] = []
        for _ in range(_STEPS_FOR_EACH_CELL * 20):
            if len(plan) == wanted:
                break
            if longer := self._extended(plan, self.grid, tries=len(self._cells)):
                plan = longer
            elif plan and self._random.random() < 0.15:
                plan.remove(max(self._random.choices(plan, k=3), key=lambda route: route.length))
        return plan

    def informative_plan(self) -> list[Route]:
        """By annealing, a plan whose tiles say much about the digits once all unused cells are walls."""
        plan: list[Route] = []
        worth = 0.0
        steps = _STEPS_FOR_EACH_CELL * min(len(self._cells), 150)
        for step in range(steps):
            changed = list(plan)
            if plan and self._random.random() < 0.5:
                del changed[self._random.randrange(len(plan))]
            floor = self.grid if self._random.random() < 0.7 else floor_of(plan)
            changed = self._extended(changed, floor, tries=4) or changed
            if changed != plan:
                gain = self._worth(changed) - worth
                temperature = _FIRST_TEMPERATURE * (1 - step / steps)
                # A loss is accepted with the probability exp(gain / temperature).
                if gain > temperature * math.log(1 - self._random.random()):
                    plan, worth = changed, worth + gain
        return plan

    def _worth(self, plan: Sequence[Route]) -> float:
        """A tile with few places to stop is worth much, but less with each other tile of its number."""
        floor = floor_of(plan)
        worth_by_number = [0.0] * (self._highest + 1)
        for route in plan:
            places = self.stops(route.start, route.length, floor).bit_count()
            worth_by_number[route.length] += 2 / math.sqrt(places)
        return sum(amount**0.7 for amount in worth_by_number)


def floor_of(plan: Sequence[Route]) -> int:
    """The cells that the plan's routes use."""
    floor = 0
    for route in plan:
        floor |= route.cells
    return floor


def tiles_stopping_on(stops: Iterable[Cell], solution: Solution, random: Random) -> dict[Cell, int]:
    """Tiles whose moves can end on these cells. They are found by playing backwards, from the last move.

    Long moves are taken back first, while there is room. A tile that stays shut in is left out.
    """
    waiting = sorted(stops, key=lambda stop: (-solution[stop], random.random()))
    tiles: dict[Cell, int] = {}
    while waiting:
        occupied = {*waiting, *tiles}
        for stop in waiting:
            if start := _end_of_a_route([stop], solution[stop], occupied, solution.layout, random):
                tiles[start] = solution[stop]
                waiting.remove(stop)
                break
        else:
            del waiting[0]
    return tiles


def _end_of_a_route(
    route: list[Cell], steps: int, occupied: Container[Cell], layout: Layout, random: Random
) -> Cell | None:
    """Where the route can be after so many more steps at random, unless every way is blocked."""
    if steps == 0:
        return route[-1]
    neighbours = layout.orthogonal_neighbours[route[-1]]
    free = [cell for cell in neighbours if cell not in occupied and cell not in route]
    for cell in random.sample(free, len(free)):
        if end := _end_of_a_route([*route, cell], steps - 1, occupied, layout, random):
            return end
    return None

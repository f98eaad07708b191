"""The rules `loop`, `path` and `paths`."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from encoders.core.encoder import Encoder
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cell
from encoders.model.fields import cells_in
from encoders.model.layers.route import Route, RouteLiterals, Routes
from encoders.model.layout import Layout
from encoders.model.rule import Example
from encoders.model.shapes import Shape, Tag
from encoders.model.solution import Solution
from encoders.rules.routes.base import NAME, Candidates, RouteRule, confine, is_among, tags
from encoders.rules.routes.encoding import require_pairs
from encoders.rules.wording import bracketed, listed


def _blank(height: int, width: int) -> Layout:
    """A layout with one grid of digits, so that an audit can try every route on it."""
    return Layout(height, width, digits=range(1, 2), houses=False)


class Loop(RouteRule):
    """Deduce one closed loop through the centres of three cells or more.

    It never branches, visits a cell twice or crosses itself. Custom rules tie it to the digits.
    """

    kind = "loop"
    examples = (
        Example(_blank(3, 4), through=["r1c1", "r3c3"], avoid=["r3c4"], walls=["r2c2 r2c3"]),
        Example(_blank(2, 3), moves="king", start=["r1c1", "r2c2"], posts=["r1c2 r2c3"]),
        Example(_blank(3, 3), moves="king", touch="diagonally", walls=["r2c1 r2c2"], jumps=["r1c1 r3c3"]),
        Example(_blank(4, 4), touch="never", jumps=["r1c1 r4c4"]),
    )

    name_: Annotated[str, NAME] = "loop"

    def _plain_layer(self) -> Route:
        return Route(self.name_, is_closed=True, has_start=bool(self.start))

    def _what_to_draw(self) -> str:
        return f"{self._subject}, a single closed line of three cells or more,"


class _OpenRoute(RouteRule):
    end: Annotated[Candidates, "where it ends: a cell, or several to choose from"] = ()

    def validate(self, layout: Layout) -> None:
        super().validate(layout)
        if self.start and self.end and len(set(cells_in((self.start, self.end)))) == 1:
            raise InputError('a path cannot end where it starts; for that, use the kind "loop"')

    def encode(self, encoder: Encoder, board: Board) -> None:
        super().encode(encoder, board)
        confine(encoder, board.layer(self.name_).ends, self.end)

    def holds(self, solution: Solution) -> bool:
        routes: Routes = solution.layers[self.name_]
        return super().holds(solution) and all(is_among(route[-1], self.end) for route in routes)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield from super().shapes(layout)
        yield from tags(self.end, "E", "red", f"end of {self._subject}")

    def _more_prose(self) -> list[str]:
        return [f"{self._each} ends at {listed(cells_in(self.end), 'or')} (marked E)."] if self.end else []


class Path(_OpenRoute):
    """Deduce one path through the centres of two cells or more.

    It never branches, visits a cell twice or crosses itself. Custom rules tie it to the digits.
    """

    kind = "path"
    examples = (
        Example(_blank(3, 3), start="r1c1", end="r3c3", walls=["r1c2 r1c3", "r2c2 r3c2"]),
        Example(_blank(2, 3), moves="king", end=["r1c1", "r2c2"], walls=["r1c2 r2c3"], through=["r1c3"]),
        Example(_blank(2, 3), moves="king", walls=["r1c1 r2c1"], jumps=["r1c1 r2c2", "r1c3 r2c2"]),
        Example(_blank(3, 3), touch="never", start=["r1c1", "r1c2"], avoid=["r3c3"]),
    )

    name_: Annotated[str, NAME] = "path"

    def _plain_layer(self) -> Route:
        return Route(self.name_)

    def _what_to_draw(self) -> str:
        return f"{self._subject}, a single open line of two cells or more,"


class Paths(_OpenRoute):
    """Deduce several paths, each of two cells or more, that share no cell and do not cross.

    Give either their `ends` or their `count`. Custom rules tie them to the digits.
    """

    kind = "paths"
    examples = (
        Example(_blank(2, 4), ends=["r1c1 r2c2", "r1c3 r2c4"]),
        Example(_blank(2, 3), count=2, moves="king", start=["r1c1", "r1c2", "r2c3"], through=["r2c1"]),
        Example(_blank(2, 3), ends=["r1c1 r2c3", "r2c1 r1c2"], moves="king", jumps=["r2c1 r1c3"]),
        Example(_blank(1, 6), count=2, touch="diagonally", end=["r1c1", "r1c3", "r1c6"]),
    )

    name_: Annotated[str, NAME] = "paths"
    ends: Annotated[tuple[tuple[Cell, Cell], ...], "for each path its two ends; it may run either way"] = ()
    count: Annotated[int | None, "how many paths there are, if their ends are not given"] = None

    def _plain_layer(self) -> Route:
        return Route(self.name_, is_single=False)

    @property
    def _each(self) -> str:
        return f"each of {self._subject}"

    @property
    def _some(self) -> str:
        return f"one of {self._subject}"

    def validate(self, layout: Layout) -> None:
        super().validate(layout)
        if bool(self.ends) == (self.count is not None):
            raise InputError("give either ends, a pair of cells for each path, or a count of the paths")
        if self.count is not None and self.count < 1:
            raise InputError(f"count: there must be at least 1 path, not {self.count}")
        for cell, times in Counter(cells_in(self.ends)).items():
            if times > 1:
                raise InputError(f"ends: {cell} is listed twice, but no path returns to a cell or shares one")

    def encode(self, encoder: Encoder, board: Board) -> None:
        super().encode(encoder, board)
        route: RouteLiterals = board.layer(self.name_)
        if self.count is None:
            require_pairs(encoder, route, self.ends)
        else:
            encoder.count(route.starts.values(), self.count, self.count)
            encoder.count(route.ends.values(), self.count, self.count)

    def holds(self, solution: Solution) -> bool:
        if not super().holds(solution):
            return False
        routes: Routes = solution.layers[self.name_]
        if self.count is not None:
            return len(routes) == self.count
        return {frozenset([route[0], route[-1]]) for route in routes} == set(map(frozenset, self.ends))

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield from super().shapes(layout)
        for one, other in self.ends:
            yield from (Tag(cell, "P", "blue", f"a path links {one} and {other}") for cell in (one, other))

    def _what_to_draw(self) -> str:
        return f"{self._subject} ({self.count or len(self.ends)} in all), open lines of two cells or more,"

    def _more_prose(self) -> list[str]:
        lines = [f"No two of {self._subject} share a cell or cross.", *super()._more_prose()]
        if self.ends:
            lines.append(
                f"{self._each} runs, either way, between one pair (marked P) of {bracketed(self.ends)}."
            )
        return lines

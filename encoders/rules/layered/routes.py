"""The rules `loop`, `path` and `paths`."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Annotated, Any, ClassVar, Literal

from encoders.core.encoder import Encoder
from encoders.core.terms import FALSE, Lit
from encoders.errors import InputError, at, quoted
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells, names
from encoders.model.clues import Clue, ClueSet, HasOwnClues
from encoders.model.fields import cells_in
from encoders.model.layers.route import Route, Routes, diagonal_steps
from encoders.model.layers.route_literals import RouteLiterals, Step
from encoders.model.layout import Layout
from encoders.model.rule import Example, Rule
from encoders.model.shapes import Barrier, Note, Shape, Tag
from encoders.model.solution import Solution
from encoders.rules.bases import bracketed, listed
from encoders.rules.layered.common import blank, require_layer_name

NAME = "its name, as in expressions"
Candidates = Cell | Cells
"""One cell, or several to choose from. None means any."""


class RouteRule(Rule, HasOwnClues):
    """The layer gives a route its form. This rule says where it may run."""

    on_grid_only = True

    name_: Annotated[str, NAME] = ""
    moves: Annotated[Literal["orthogonal", "king"], '"king" also allows diagonal steps'] = "orthogonal"
    touch: Annotated[
        Literal["allowed", "diagonally", "never"], "whether it may pass next to itself, or only at corners"
    ] = "allowed"
    through: Annotated[Cells, "cells that it visits"] = ()
    avoid: Annotated[Cells, "cells that it does not visit"] = ()
    walls: Annotated[
        tuple[tuple[Cell, Cell], ...],
        "pairs of neighbours that it cannot step between; also bars the corners",
    ] = ()
    posts: Annotated[
        tuple[Cells, ...],
        "corners that no diagonal step passes, each as the four cells around it or two opposite",
    ] = ()
    jumps: Annotated[
        tuple[tuple[Cell, Cell], ...], "pairs of cells that it may also step between, either way"
    ] = ()
    start: Annotated[Candidates, "where it starts: a cell, or several to choose from"] = ()

    @abstractmethod
    def _plain_layer(self) -> Route:
        """Its layer, before the moves are filled in."""

    @property
    def _subject(self) -> str:
        """What prose and legends call it."""
        return f"the {self.kind}" if self.name_ == self.kind else f'the {self.kind} "{self.name_}"'

    @property
    def _each(self) -> str:
        """The same for a sentence about one route."""
        return self._subject

    @property
    def _some(self) -> str:
        return self._subject

    def validate(self, layout: Layout) -> None:
        require_layer_name(self.name_, layout)
        for one, other in self.walls:
            if max(abs(one.row - other.row), abs(one.column - other.column)) != 1:
                raise InputError(f"walls: a wall stands between two neighbours, and not {one} and {other}")
        for one, other in self.jumps:
            if one == other:
                raise InputError(f"jumps: a jump from {one} must lead to another cell")
        for post in self.posts:
            with at("posts"):
                _require_corner(post)

    def layers(self, layout: Layout) -> list[Route]:
        return [replace(self._layer(), barred=frozenset(self._barred(layout)))]

    def _layer(self) -> Route:
        jumps = frozenset((min(jump), max(jump)) for jump in self.jumps)
        return replace(self._plain_layer(), has_diagonals=self.moves == "king", jumps=jumps)

    def _barred(self, layout: Layout) -> set[Step]:
        steps = {step for wall in self.walls for step in _barred_by_wall(wall, layout)}
        steps.update(step for post in self.posts for step in _diagonals(_around(post)[0]))
        return steps - self._layer().jumps

    def encode(self, encoder: Encoder, board: Board) -> None:
        route: RouteLiterals = board.layer(self.name_)
        on = route.on
        encoder.clause(on.values())
        if self.touch != "allowed":
            encoder.clauses([-on[a], -on[b], route.joins(a, b)] for a, b in board.layout.edges())
        if self.touch == "never":
            for a, b in diagonal_steps(board.layout):
                bends = [on.get(Cell(a.row, b.column), FALSE), on.get(Cell(b.row, a.column), FALSE)]
                encoder.clause([-on[a], -on[b], route.joins(a, b), *bends])
        confine(encoder, route.starts, self.start)
        self._encode_clues(encoder, board)

    def _encode_clues(self, encoder: Encoder, board: Board) -> None:
        route: RouteLiterals = board.layer(self.name_)
        encoder.clauses([route.on[cell]] for cell in self.through)
        encoder.clauses([-route.on[cell]] for cell in self.avoid)
        encoder.clauses([-route.joins(*step)] for step in sorted(self._barred(board.layout)))

    def holds(self, solution: Solution) -> bool:
        layer = self._layer()
        routes: Routes = solution.layers[self.name_]
        if layer.fault(routes, solution.layout):
            return False
        visited = {cell for route in routes for cell in route}
        if not visited.issuperset(self.through) or not visited.isdisjoint(self.avoid):
            return False
        if not all(is_among(route[0], self.start) for route in routes):
            return False
        joined = {frozenset(step) for route in routes for step in layer.steps_of(route)}
        walked = joined - {frozenset(jump) for jump in self.jumps}
        if _meets_obstacle(map(tuple, walked), self.walls, self.posts):
            return False
        return self.touch == "allowed" or not _touches(visited, joined, self.touch == "never")

    def clue_set(self, layout: Layout) -> ClueSet:
        return _RouteClues(self, layout)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        moves = ", with diagonal steps" if self.moves == "king" else ""
        yield Note(f"deduce {self._subject}{moves}")
        yield from (Barrier(tuple(sorted(wall)), self._subject) for wall in self.walls)
        yield from (Barrier(_around(post), self._subject) for post in self.posts)
        yield from tags(self.start, "S", "green", f"start of {self._subject}")
        yield from (Tag(cell, "•", "yellow", f"on {self._some}") for cell in self.through)
        yield from (Tag(cell, "×", "silver", f"off {self._subject}") for cell in self.avoid)  # noqa: RUF001
        for one, other in self.jumps:
            yield from (Tag(cell, "J", "purple", f"jump between {one} and {other}") for cell in (one, other))

    def prose(self, layout: Layout) -> str:
        each = self._each
        steps = "orthogonal or diagonal" if self.moves == "king" else "orthogonal"
        lines = [
            f"Draw {self._what_to_draw()} through the centres of cells, by {steps} steps.",
            f"{each} never branches, visits a cell twice or crosses itself.",
        ]
        if self.touch != "allowed":
            lines.append(f"Two orthogonal neighbours that are both on {self._some} are joined by a step.")
        if self.touch == "never":
            lines.append(
                f"Two diagonal neighbours that are both on {self._some} are joined by a step, "
                "or have an orthogonal neighbour in common that is on it too."
            )
        if self.start:
            lines.append(f"{each} starts at {listed(cells_in(self.start), 'or')} (marked S).")
        if self.through:
            lines.append(
                f"These cells (marked with a yellow dot) are on {self._some}: {names(self.through, ', ')}."
            )
        if self.avoid:
            lines.append(f"{each} stays off these cells (marked with a cross): {names(self.avoid, ', ')}.")
        if self.walls:
            lines.append(f"{each} cannot step through a wall (a brown bar) between {bracketed(self.walls)}.")
        if self.walls and self.moves == "king":
            lines.append(f"{each} cannot step diagonally through either end of a wall along a cell's side.")
        if self.posts:
            corners = bracketed(map(_around, self.posts))
            lines.append(f"{each} cannot step diagonally through a post (a brown dot) amid {corners}.")
        if self.jumps:
            lines.append(
                f"{each} may also jump, either way and over any wall or route, between the cells "
                f"(marked J) of {bracketed(self.jumps)}."
            )
        return "\n".join(line[0].upper() + line[1:] for line in [*lines, *self._more_prose()])

    @abstractmethod
    def _what_to_draw(self) -> str: ...

    def _more_prose(self) -> list[str]:
        return []


def confine(encoder: Encoder, lits: Mapping[Cell, Lit], candidates: Candidates) -> None:
    """Only the candidates' literals may be true, if there are candidates."""
    if allowed := set(cells_in(candidates)):
        encoder.clauses([-lit] for cell, lit in lits.items() if cell not in allowed)


def is_among(cell: Cell, candidates: Candidates) -> bool:
    return not candidates or cell in cells_in(candidates)


def tags(candidates: Candidates, text: str, colour: str, meaning: str) -> list[Tag]:
    cells = dict.fromkeys(cells_in(candidates))
    return [Tag(cell, text, colour, f"possible {meaning}" if len(cells) > 1 else meaning) for cell in cells]


def _around(post: Cells) -> Cells:
    """The four cells around a post."""
    rows, columns = sorted({cell.row for cell in post}), sorted({cell.column for cell in post})
    return tuple(Cell(row, column) for row in rows for column in columns)


def _require_corner(post: Cells) -> None:
    around = _around(post)
    is_square = len(around) == 4 and around[3] == around[0].shifted(1, 1)
    if not is_square or len(post) not in (2, 4) or len(set(post)) < len(post):
        raise InputError(
            f"{quoted(names(post))} is no corner; list the four cells around it, or two diagonal neighbours"
        )


class _RouteClues(ClueSet):
    """Each wall, post and cell to visit or avoid is a clue. The route itself stays, since rules read it."""

    rule: RouteRule

    _NAMES: ClassVar[Mapping[str, str]] = {
        "through": "the visit of {subject} to {cells}",
        "avoid": "the ban of {subject} from {cells}",
        "walls": "the wall of {subject} at {cells}",
        "posts": "the post of {subject} at {cells}",
    }

    def __init__(self, rule: RouteRule, layout: Layout) -> None:
        super().__init__(rule, layout)
        self.base = [self.keeping([])]
        failures = (f"{rule._subject} cannot obey it", f"{rule._subject} cannot obey them all")
        clues = []
        for key, wording in self._NAMES.items():
            for item in getattr(rule, key):
                cells = tuple(cells_in(item))
                name = wording.format(subject=rule._subject, cells=names(cells))
                clues.append(Clue(name, cells, key=(key, item), failures=failures))
        self.clues = clues

    def keeping(self, clues: Sequence[Clue]) -> RouteRule:
        kept: dict[str, Any] = {key: [] for key in self._NAMES}
        for clue in clues:
            assert isinstance(clue.key, tuple)
            key, item = clue.key
            kept[key].append(item)
        return replace(self.rule, **kept)

    def demanded_by(self, clues: Sequence[Clue]) -> list[Rule]:
        return [self.keeping(clues)]

    def encode(self, encoder: Encoder, board: Board, switches: Mapping[Clue, Lit]) -> None:
        self.keeping([]).encode(encoder, board)
        for clue in self.clues:
            self.keeping([clue])._encode_clues(encoder.when(switches[clue]), board)


class Loop(RouteRule):
    """Deduce one closed loop through the centres of three cells or more.

    It never branches, visits a cell twice or crosses itself. Custom rules tie it to the digits.
    """

    kind = "loop"
    examples = (
        Example(blank(3, 4), through=["r1c1", "r3c3"], avoid=["r3c4"], walls=["r2c2 r2c3"]),
        Example(blank(2, 3), moves="king", start=["r1c1", "r2c2"], posts=["r1c2 r2c3"]),
        Example(blank(3, 3), moves="king", touch="diagonally", walls=["r2c1 r2c2"], jumps=["r1c1 r3c3"]),
        Example(blank(4, 4), touch="never", jumps=["r1c1 r4c4"]),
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
        Example(blank(3, 3), start="r1c1", end="r3c3", walls=["r1c2 r1c3", "r2c2 r3c2"]),
        Example(blank(2, 3), moves="king", end=["r1c1", "r2c2"], walls=["r1c2 r2c3"], through=["r1c3"]),
        Example(blank(2, 3), moves="king", walls=["r1c1 r2c1"], jumps=["r1c1 r2c2", "r1c3 r2c2"]),
        Example(blank(3, 3), touch="never", start=["r1c1", "r1c2"], avoid=["r3c3"]),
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
        Example(blank(2, 4), ends=["r1c1 r2c2", "r1c3 r2c4"]),
        Example(blank(2, 3), count=2, moves="king", start=["r1c1", "r1c2", "r2c3"], through=["r2c1"]),
        Example(blank(2, 3), ends=["r1c1 r2c3", "r2c1 r1c2"], moves="king", jumps=["r2c1 r1c3"]),
        Example(blank(1, 6), count=2, touch="diagonally", end=["r1c1", "r1c3", "r1c6"]),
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
            _require_pairs(encoder, route, self.ends)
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


# In a formula


def _barred_by_wall(wall: tuple[Cell, Cell], layout: Layout) -> Iterator[Step]:
    """The step through it and, if it lies along a cell's side, the diagonal steps through its two ends."""
    first, second = sorted(wall)
    yield first, second
    if first.row == second.row:
        corners = [first.shifted(-1, 0), first]
    elif first.column == second.column:
        corners = [first.shifted(0, -1), first]
    else:
        corners = []
    for top_left in corners:
        yield from ((a, b) for a, b in _diagonals(top_left) if a in layout and b in layout)


def _diagonals(top_left: Cell) -> list[Step]:
    return [(top_left, top_left.shifted(1, 1)), (top_left.shifted(0, 1), top_left.shifted(1, 0))]


def _require_pairs(encoder: Encoder, route: RouteLiterals, pairs: Sequence[tuple[Cell, Cell]]) -> None:
    """One path runs between the cells of each pair, either way, and there is no other path.

    Each cell on a path has one label, which spreads along the path. Only a pair's two ends share theirs.
    """
    labels = {cell: encoder.new_bools(range(len(pairs)), "{}_on_path{}", cell) for cell in route.on}
    for cell, label in labels.items():
        encoder.count([-route.on[cell], *label.values()], 1, 1)
    for (one, other), is_taken in route.steps.items():
        for index, lit in labels[one].items():
            likewise = labels[other][index]
            encoder.clauses([[-is_taken, -lit, likewise], [-is_taken, lit, -likewise]])
    for index, (one, other) in enumerate(pairs):
        for cell, partner in ((one, other), (other, one)):
            encoder.clause([labels[cell][index]])
            encoder.clause([route.starts[cell], route.ends[cell]])
            encoder.implies(route.starts[cell], [route.ends[partner]])
    for cell in sorted(set(route.on).difference(*pairs)):
        encoder.clauses([[-route.starts[cell]], [-route.ends[cell]]])


# The plain checks


def _middle(cells: Collection[Cell]) -> tuple[float, float]:
    return sum(cell.row for cell in cells) / len(cells), sum(cell.column for cell in cells) / len(cells)


def _meets_obstacle(steps: Iterable[Cells], walls: Iterable[Cells], posts: Iterable[Cells]) -> bool:
    """Whether one of these steps between neighbours passes through a wall, a wall's end or a post."""
    blocked = {_middle(set(post)) for post in posts}
    walled = set()
    for one, other in walls:
        walled.add(frozenset([one, other]))
        row, column = _middle([one, other])
        if one.row == other.row:
            blocked.update([(row - 0.5, column), (row + 0.5, column)])
        if one.column == other.column:
            blocked.update([(row, column - 0.5), (row, column + 0.5)])
    return any(frozenset(step) in walled or _middle(step) in blocked for step in steps)


def _touches(cells: Collection[Cell], joined: Collection[frozenset[Cell]], corners_count: bool) -> bool:
    """Whether two of the cells are neighbours but not joined. A bend's two arms are no touch."""
    for one, other in combinations(cells, 2):
        if frozenset([one, other]) in joined:
            continue
        if one.distance(other) == 1:
            return True
        is_diagonal = abs(one.row - other.row) == abs(one.column - other.column) == 1
        has_bend = Cell(one.row, other.column) in cells or Cell(other.row, one.column) in cells
        if corners_count and is_diagonal and not has_bend:
            return True
    return False

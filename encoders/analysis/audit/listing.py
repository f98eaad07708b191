"""A clue's encoding against its plain check, on every filling of the clue's own cells.

Its *own cells* are all that its clauses, rows or facts mention, or that its plain check reads, whichever
cells it names. No other cell can then matter, so agreement on their fillings is agreement on every grid.

Presolve is the exception: with it, a sum may lean on the rest of a house. Each filling is tried then too,
but not with each way to fill that rest.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NoReturn

from encoders.analysis.audit.brute_force import Filling, fillings
from encoders.analysis.audit.claims import IN_CLAIMS, facts_hold, facts_of, rows_hold, rows_of_sums
from encoders.analysis.audit.results import Disagreement
from encoders.backends.sat.inspection import occurrences
from encoders.core.encoder import Encoder
from encoders.core.terms import FALSE, TRUE, Lit
from encoders.engine.presolve import Level, presolve
from encoders.engine.query import Query
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells
from encoders.model.layout import Layout
from encoders.model.rule import Rule
from encoders.model.solution import Solution
from encoders.rules.in_force import base_rules, rules_in_force

_MOST_FILLINGS = 61_000
"""On a 9x9, any five cells have fewer, and so do six cells of one house."""


class _Strayed(BaseException):
    """A rule asked for another cell, or for more. It is no `Exception`, which the rule might catch."""

    def __init__(self, cell: Cell | None = None) -> None:
        self.cell = cell


class _FewCells(Solution):
    """A solution of which only some cells can be read."""

    _digits: Mapping[Cell, int]

    def __init__(self, layout: Layout, cells: Cells, filling: Filling) -> None:
        vars(self).update(layout=layout, _digits=dict(zip(cells, filling, strict=True)))

    def __getitem__(self, cell: Cell) -> int:
        if cell not in self._digits:
            raise _Strayed(cell)
        return self._digits[cell]

    def __getattr__(self, name: str) -> NoReturn:
        """Python calls this for `grid` and `layers`, which are not set."""
        raise _Strayed


class _WithoutLayers(Board):
    def layer(self, name: str) -> Any:
        raise _Strayed


class _Encoding:
    """The cells and the clue's clauses, without the houses and the other clues."""

    def __init__(self, query: Query, rules: Sequence[Rule], level: Level, is_guarded: bool = False) -> None:
        puzzle, layout = query.puzzle, query.puzzle.layout
        # With the groups of other clues, a sum could rightly refuse fillings that this clue alone allows.
        own = [rule for rule in rules if rule in puzzle.bound_rules]
        beside = rules_in_force(puzzle) if level == "givens" else [*base_rules(puzzle), *own]
        known = presolve(layout, beside, level, query.deadline)
        self.formula = query.settings.configuration().new_formula(query.deadline)
        self.encoder = Encoder(self.formula)
        self.board = _WithoutLayers(self.encoder, layout, known.domains, known.groups, layers=puzzle.layers)
        self.guard = self.encoder.new_bool() if is_guarded else TRUE
        before = occurrences(self.formula)
        for rule in rules:
            rule.encode(self.encoder.when(self.guard), self.board)
        self.rows = rows_of_sums(self.encoder)
        used = set(occurrences(self.formula) - before)
        used.update(abs(lit) for row in self.rows for lit in (row.guard, *row.weights))
        used.discard(TRUE)
        self.cells = {
            cell for cell in layout.all_cells if used.intersection(self.board.digits(cell).values())
        }

    def literals(self, cells: Cells, filling: Filling) -> list[Lit]:
        return list(map(self.board.has, cells, filling))


@dataclass(frozen=True)
class Listing:
    """The `size` fillings of a clue's own cells, as its plain check has judged them."""

    query: Query
    cells: Cells
    size: int
    accepted: Sequence[Filling]
    against_facts: Sequence[Filling]
    encodings: Mapping[str, _Encoding]

    def disagreements(self) -> Iterator[tuple[Disagreement, str, dict[Cell, int]]]:
        """Each with words for how the clue was encoded, and the digits."""
        for filling in self.against_facts:
            yield "too tight", IN_CLAIMS, dict(zip(self.cells, filling, strict=True))
        for how, encoding in self.encodings.items():
            for kind, why, filling in self._compare(encoding):
                yield kind, how + why, dict(zip(self.cells, filling, strict=True))

    def _compare(self, encoding: _Encoding) -> Iterator[tuple[Disagreement, str, Filling]]:
        cells, encoder, board = self.cells, encoding.encoder, encoding.board
        unknowns = board.unknowns(cells)
        with self.query.settings.configuration().new_solver(encoding.formula) as solver:
            blocking = []
            for filling in self.accepted:
                lits = encoding.literals(cells, filling)
                if FALSE in lits:
                    continue  # Presolve has ruled it out.
                blocking.append([-lit for lit in lits])
                if not (model := solver.solve([encoding.guard, *lits])):
                    yield "too tight", "", filling
                elif not rows_hold(encoding.rows, model):
                    yield "too tight", IN_CLAIMS, filling
            if board.groups:
                return  # It may lean on the houses, and seem too loose without them.
            encoder.clauses(blocking)
            for pair in filter(board.layout.in_one_house, combinations(cells, 2)):
                encoder.all_different(board.unknowns(pair))
            while model := solver.solve([encoding.guard]):
                filling = tuple(map(model.value, unknowns))
                yield "too loose", "", filling
                encoder.clause([-lit for lit in encoding.literals(cells, filling)])


def listing_of(query: Query, rules: Sequence[Rule]) -> Listing | None:
    """None if their own cells have too many fillings, or if they read a layer."""
    try:
        encodings = {
            "": _Encoding(query, rules, False),
            ", under a guard": _Encoding(query, rules, False, is_guarded=True),
            ", beside the givens": _Encoding(query, rules, "givens"),
        }
        cells = set().union(*(encoding.cells for encoding in encodings.values()))
        if query.settings.presolve:
            encodings[", with presolve"] = _Encoding(query, rules, True)
    except _Strayed:
        return None
    while True:
        try:
            return _judged(query, rules, tuple(sorted(cells)), encodings)
        except _Strayed as strayed:
            if strayed.cell is None or strayed.cell not in query.puzzle.layout.all_cells:
                return None
            cells.add(strayed.cell)


def _judged(
    query: Query, rules: Sequence[Rule], cells: Cells, encodings: Mapping[str, _Encoding]
) -> Listing | None:
    layout = query.puzzle.layout
    if (listed := fillings(layout, cells, _MOST_FILLINGS)) is None:
        return None
    facts = facts_of(query.puzzle, rules)
    accepted, against_facts = [], []
    for filling in listed:
        query.deadline.check()
        solution = _FewCells(layout, cells, filling)
        if all(rule.holds(solution) for rule in rules):
            accepted.append(filling)
            if not facts_hold(facts, solution):
                against_facts.append(filling)
    return Listing(query, cells, len(listed), accepted, against_facts, encodings)

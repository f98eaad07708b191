"""For a puzzle with no solution: which edits would mend it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from encoders.analysis.workbench.findings import Offer, cells_of
from encoders.core.terms import Lit
from encoders.engine.oracle import VERDICT_BY_COUNT, Oracle
from encoders.engine.query import Query
from encoders.errors import InputError
from encoders.model.cell import Cell
from encoders.model.clues import Clue, ClueSet, ProposesMends, PuzzleClues
from encoders.rules.expressions.names import names_of

_MENDS_OF_EACH_WAY = 3
_MOST_EDITS_COUNTED = 2
"""Proving that so few edits are not enough gets dearer with each one."""


def removals(
    query: Query,
    clues: PuzzleClues,
    guilty: Collection[Clue],
    expected: Mapping[Cell, int],
    broken: Collection[Clue],
) -> Iterator[Offer]:
    """Deleting each guilty clue. With an expected grid, it must bring that back, or be `broken` by it."""
    lent = clues.lent()
    for clue in clues.all:
        if clue not in guilty or clue in lent:
            continue
        try:
            puzzle = clues.without(clue)
            names_of(puzzle)  # Even a definition that no rule uses must still make sense.
            after = query.about(puzzle)
            if expected and clue not in broken and after.solve(expected) is None:
                continue
            verdict = VERDICT_BY_COUNT[len(after.first_solutions(2))]
        except InputError:
            continue  # Another rule needs the layer or the id that this clue brings.
        yield Offer((f"remove {clue.name}",), clue.cells, verdict, puzzle)


def mends(query: Query, clues: PuzzleClues, expected: Mapping[Cell, int]) -> Iterator[Offer]:
    """Edits to one rule after which the puzzle has a solution, and one with the expected digits."""
    puzzle = query.puzzle
    for place, rule in enumerate(puzzle.rules):
        if not isinstance(rule, ProposesMends):
            continue
        for way in rule.loosenings(puzzle.layout):
            sets = [*clues.sets[:place], way, *clues.sets[place + 1 :]]
            with query.oracle(pinned=expected, clue_sets=sets) as oracle:
                corrections = list(islice(_corrections(oracle, way.clues), _MENDS_OF_EACH_WAY))
            for lifted in sorted(corrections, key=len):
                if offer := _tried(query, place, way, lifted, expected):
                    yield offer


def _tried(
    query: Query, place: int, way: ClueSet, lifted: Sequence[Clue], expected: Mapping[Cell, int]
) -> Offer | None:
    """Make the edits for real, and solve. A switch cannot show what they mean to rules that read this one."""
    rules = list(query.puzzle.rules)
    edited = way.keeping([demand for demand in way.clues if demand not in lifted])
    rules[place : place + 1] = [edited] if edited else []
    try:
        puzzle = replace(query.puzzle, rules=rules)
        with query.about(puzzle).oracle() as oracle:
            solution = oracle.solve(oracle.compiled.digit_literals(expected))
            if solution is None:
                return None
            rival = oracle.rival(solution)
    except InputError:
        return None  # Another rule reads a clue that the edits erase.
    edits = tuple(demand.name for demand in lifted)
    return Offer(edits, cells_of(lifted), "multiple" if rival else "unique", puzzle)


def _corrections(oracle: Oracle, demands: Sequence[Clue]) -> Iterator[tuple[Clue, ...]]:
    """Minimal sets of demands without which all other clues can hold. Any very small ones come first."""
    encoder = oracle.compiled.encoder
    others = [clue for clue in oracle.compiled.switches if clue not in demands]
    encoder.clauses([switch] for switch in oracle.on(others))
    switches = oracle.on(demands)
    for most in (*range(1, _MOST_EDITS_COUNTED + 1), len(switches)):
        are_few = encoder.new_bool()
        encoder.when(are_few).count([-switch for switch in switches], high=most)
        while model := oracle.model([are_few]):
            lifted = _still_off(oracle, switches, [switch for switch in switches if model.is_true(switch)])
            yield oracle.clues_among(lifted)
            encoder.clause(lifted)


def _still_off(oracle: Oracle, switches: Sequence[Lit], on: Sequence[Lit]) -> list[Lit]:
    """Turn on more switches for as long as there is a solution, and give those that are left."""
    for switch in switches:
        if switch not in on and (model := oracle.model([*on, switch])):
            on = [each for each in switches if model.is_true(each)]
    return [switch for switch in switches if switch not in on]

"""An encoding against its plain check, in both directions, on the examples of a kind of rule."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import Unpack

from encoders.analysis.audit import brute_force
from encoders.analysis.audit.encoding_trials import TRIALS, telling_grids
from encoders.analysis.audit.puzzles import audit_puzzle
from encoders.analysis.audit.results import AuditResult, AuditScope, Fault, in_words
from encoders.analysis.audit.sampling import SAMPLES, grid_literals, sample_grids
from encoders.backends.sat.encoding import all_names, parse_choices
from encoders.core.deadline import Deadline
from encoders.core.plugged_encodings import PARTS
from encoders.core.terms import TRUE, Lit
from encoders.engine.oracle import Oracle
from encoders.engine.query import Query
from encoders.engine.settings import Options, Settings
from encoders.errors import InputError
from encoders.formats.loading import Source
from encoders.model.clues import NoClues, WholeRule
from encoders.model.fields import canonical, cells_in
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.solution import Solution
from encoders.rules import registry
from encoders.rules.in_force import base_rules, is_solution

_IDLE_SAMPLES = 20
_MOST_CANDIDATES = 20_000
"""How many choices of digits and layers are put to the plain check, in one scope."""
_MOST_ACCEPTED = 3000


def audit(
    rule: type[Rule] | Source, *, samples: int = SAMPLES, seed: int = 0, **options: Unpack[Options]
) -> AuditResult:
    """Compare a kind of rule's encoding with its `holds`, on each of its examples.

    Each is tried with and without houses, presolve and a guard: on every grid if there are few, and
    otherwise on so many seeded samples and near misses. The smallest scopes come first.

    Given a puzzle or its file in place of a kind, compare each of that puzzle's own clues.
    Given an encoding, such as "order=unary", compare it with the constraint that it stands for.
    """
    if isinstance(rule, str) and (choice := encoding_named(rule)):
        part, name = choice
        options["encoding"] = f"{part}={name}"
        return replace(audit(TRIALS[part], samples=samples, seed=seed, **options), kind=f"{part}={name}")
    settings = Settings(**options)
    deadline = settings.start_clock()
    if isinstance(rule, str) and names_a_kind(rule):
        rule = registry.find(rule)
    if not isinstance(rule, type):
        return audit_puzzle(Query(settings.load(rule), settings, deadline), samples, seed)
    kind = rule
    if not kind.examples:
        raise InputError(f"{kind.kind} has no examples to audit it on")
    puzzles = []
    for example in kind.examples:
        puzzle = Puzzle(example.layout, [*example.companions, kind(**example.fields)])
        puzzles += [puzzle, *_without_houses(puzzle)]

    scopes = []
    for puzzle in sorted(dict.fromkeys(puzzles), key=_size):
        comparison = _KindTrial(puzzle, settings, deadline)
        scopes.append(comparison.sort_grids(samples, Random(seed)))
        if fault := comparison.first_fault():
            return AuditResult(kind.kind, tuple(scopes), fault)
    return AuditResult(kind.kind, tuple(scopes), None)


def encoding_named(text: str) -> tuple[str, str] | None:
    """The part and the name, if the text is meant as one encoding. A kind of rule or a file comes first."""
    part, is_given, _ = text.partition("=")
    is_bare_name = text in all_names() and text not in registry.kinds() and not Path(text).exists()
    if not (is_bare_name or (is_given and part in PARTS)):
        return None
    choices = parse_choices(text)
    if len(choices) > 1:
        raise InputError("audit takes one choice at a time, such as order=unary")
    return choices.popitem()


def names_a_kind(text: str) -> bool:
    """Whether it is meant as a kind of rule, and not as a puzzle or its file. A known kind comes first."""
    if canonical(text) in registry.kinds():
        return True
    return re.fullmatch(r"[\w -]{1,60}", text) is not None and not Path(text).exists()


def _size(puzzle: Puzzle) -> tuple[int, int]:
    return len(puzzle.layout.all_cells), len(puzzle.layout.digits)


def _without_houses(puzzle: Puzzle) -> list[Puzzle]:
    """Houses can mask a fault. If the least grid that holds the rules can be listed, that is taken."""
    layout = puzzle.layout
    if named := [cell for cell in cells_in(tuple(puzzle.rules)) if not cell.group]:
        with suppress(InputError):
            height, width = max(cell.row for cell in named), max(cell.column for cell in named)
            cropped = replace(layout, height=height, width=width, houses=False, boxes=())
            if brute_force.all_grids(cropped):
                return [replace(puzzle, layout=cropped)]
    with suppress(InputError):
        return [replace(puzzle, layout=replace(layout, houses=False))]
    return []


class _KindTrial:
    """The puzzle's last rule is the one on trial."""

    def __init__(self, puzzle: Puzzle, settings: Settings, deadline: Deadline) -> None:
        self._puzzle = puzzle
        self._settings = settings
        self._deadline = deadline
        self._accepted: list[Solution] = []
        self._rejected: list[Solution] = []
        self._is_exhaustive = True

    def sort_grids(self, samples: int, random: Random) -> AuditScope:
        """Let the plain checks accept or reject each grid of the scope."""
        layout = self._puzzle.layout
        grids: Sequence[Solution] | None = brute_force.all_grids(layout)
        if grids is None:
            grids = telling_grids(self._puzzle) or sample_grids(self._puzzle, samples, random, self._deadline)
            self._is_exhaustive = False
        for grid in grids:
            self._deadline.check()
            self._sort_completions(grid, share=1 / len(grids), random=random)
        compared = len(self._accepted) + len(self._rejected)
        return AuditScope(in_words(layout), self._is_exhaustive, compared, len(self._accepted))

    def _sort_completions(self, grid: Solution, share: float, random: Random) -> None:
        most_tried = max(64, int(share * _MOST_CANDIDATES))
        most_kept = max(2, int(share * _MOST_ACCEPTED))
        candidates = list(islice(brute_force.completions(self._puzzle, grid), most_tried + 1))
        if not candidates:
            self._rejected.append(grid)
        if len(candidates) > most_tried:
            self._is_exhaustive = False
        accepted, rejected = [], []
        for candidate in candidates:
            if is_solution(self._puzzle, candidate):
                accepted.append(candidate)
            else:
                rejected.append(candidate)
        if len(accepted) > most_kept:
            accepted = random.sample(accepted, most_kept)
            self._is_exhaustive = False
        self._accepted += accepted
        self._rejected += random.sample(rejected, min(most_kept, len(rejected)))

    def first_fault(self) -> Fault | None:
        return self._compare(presolve=False) or self._compare(presolve=True) or self._compare_under_guard()

    def _query(self, presolve: bool) -> Query:
        return Query(self._puzzle, replace(self._settings, presolve=presolve), self._deadline)

    def _compare(self, presolve: bool) -> Fault | None:
        with self._query(presolve).oracle(self._puzzle.aspects()) as oracle:
            when = f"with presolve {'on' if presolve else 'off'}"
            return self._too_tight(oracle, TRUE, when) or self._too_loose(oracle, TRUE, when)

    def _compare_under_guard(self) -> Fault | None:
        layout = self._puzzle.layout
        *companions, rule = self._puzzle.bound_rules
        clue_sets = [*(NoClues(each, layout) for each in companions), WholeRule(rule, layout)]
        with self._query(presolve=True).oracle(self._puzzle.aspects(), clue_sets=clue_sets) as oracle:
            [guard] = oracle.compiled.switches.values()
            # A rule that is off must leave free the digits, and every layer that it does not bring itself.
            own = [layer.name for layer in rule.layers(layout)]
            for grid in self._breaking_only_the_rule([*base_rules(self._puzzle), *companions]):
                if not oracle.admits([-guard, *grid_literals(oracle, grid, except_layers=own)]):
                    return Fault("too tight", "under a guard that is off", self._puzzle, grid)
            when = "under a guard"
            return self._too_tight(oracle, guard, when) or self._too_loose(oracle, guard, when)

    def _breaking_only_the_rule(self, others: Sequence[Rule]) -> Iterable[Solution]:
        grids = [grid for grid in self._rejected if all(other.holds(grid) for other in others)]
        return grids[:: 1 + len(grids) // _IDLE_SAMPLES]

    def _too_tight(self, oracle: Oracle, guard: Lit, when: str) -> Fault | None:
        for solution in self._accepted:
            if not oracle.admits([guard, *grid_literals(oracle, solution)]):
                return Fault("too tight", when, self._puzzle, solution)
        return None

    def _too_loose(self, oracle: Oracle, guard: Lit, when: str) -> Fault | None:
        for solution in self._accepted:
            oracle.compiled.block(solution)
        # If the accepted solutions were all there are, one search settles it.
        if not (model := oracle.model([guard])):
            return None
        for grid in self._rejected:
            if oracle.admits([guard, *grid_literals(oracle, grid)]):
                return Fault("too loose", when, self._puzzle, grid)
        other = oracle.compiled.read_unconfirmed(model)
        if self._is_exhaustive or not is_solution(self._puzzle, other):
            return Fault("too loose", when, self._puzzle, other)
        return None

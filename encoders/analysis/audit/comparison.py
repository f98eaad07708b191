"""An encoding against its plain check, in both directions: for a kind of rule, or for a puzzle's clues."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any, Literal, Unpack

from encoders.analysis.audit import brute_force
from encoders.analysis.audit.encoding_trials import TRIALS, telling_grids
from encoders.analysis.audit.sampling import near, sample_grids
from encoders.analysis.random_grid import with_random_digits
from encoders.analysis.results import DONE, NO
from encoders.backends.sat.encoding import all_names, parse_choices
from encoders.core.deadline import Deadline
from encoders.core.plugged_encodings import PARTS
from encoders.core.terms import TRUE, Lit
from encoders.engine.oracle import Oracle
from encoders.engine.query import Query
from encoders.engine.settings import Options, Settings
from encoders.errors import InputError
from encoders.formats.loading import Source
from encoders.formats.native.puzzle_writer import write_toml
from encoders.model.cell import Cells
from encoders.model.clues import NoClues, WholeRule, clue_set_of
from encoders.model.fields import canonical, cells_in
from encoders.model.frozen import FrozenMap
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.solution import Solution
from encoders.rules import registry
from encoders.rules.in_force import base_rules, is_solution

SAMPLES = 200
_IDLE_SAMPLES = 20
_MOST_CANDIDATES = 20_000
"""How many choices of digits and layers are put to the plain check, in one scope."""
_MOST_ACCEPTED = 3000
_DRAWN_BY_SOLVER = 3
_WISHES = 12
_TRIES_FOR_EACH_SAMPLE = 4


@dataclass(frozen=True)
class AuditScope:
    """One example on one layout: how many grids were compared, and how many of them the rule accepts.

    Where rules bring layers, a grid counts once for each value of those.
    """

    layout: str
    exhaustive: bool
    grids: int
    accepted: int
    clue: str = ""
    """In the audit of a puzzle: the clue that was on trial."""


@dataclass(frozen=True)
class Fault:
    """A grid on which they disagree. An encoding that is too tight can give a false "unique"."""

    kind: Literal["too tight", "too loose"]
    when: str
    puzzle: Puzzle = field(repr=False)
    solution: Solution


@dataclass(frozen=True)
class AuditResult:
    kind: str
    """The kind of rule, or "puzzle"."""
    scopes: tuple[AuditScope, ...]
    counter_example: Fault | None

    @property
    def verdict(self) -> str:
        """Besides "passed" and the faults there is "untested": no example both accepts and rejects."""
        if self.counter_example:
            return self.counter_example.kind
        return "passed" if any(0 < scope.accepted < scope.grids for scope in self.scopes) else "untested"

    @property
    def status(self) -> int:
        return DONE if self.verdict == "passed" else NO

    def to_json(self) -> dict[str, Any]:
        fault = self.counter_example and {
            "when": self.counter_example.when,
            "input": write_toml(self.counter_example.puzzle),
            "solution": self.counter_example.solution.to_json(),
        }
        return {"verdict": self.verdict, "scopes": list(map(vars, self.scopes)), "counter_example": fault}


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
        return _audit_puzzle(Query(settings.load(rule), settings, deadline), samples, Random(seed))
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


def _in_words(layout: Layout) -> str:
    return f"{layout}, digits {layout.digit_span}, {'with' if layout.houses else 'no'} houses"


def _literals(oracle: Oracle, grid: Solution, except_layers: Sequence[str] = ()) -> list[Lit]:
    return [*oracle.compiled.digit_literals(grid.by_cell()), *_layer_literals(oracle, grid, except_layers)]


def _layer_literals(oracle: Oracle, grid: Solution, except_layers: Sequence[str] = ()) -> list[Lit]:
    """For the layers that the grid has. It lacks a layer that has no value beside its digits."""
    lits: list[Lit] = []
    for layer in oracle.compiled.puzzle.layers:
        if layer.name in grid.layers and layer.name not in except_layers:
            lits += layer.literals(oracle.board.layer(layer.name), grid.layers[layer.name])
    return lits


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
        return AuditScope(_in_words(layout), self._is_exhaustive, compared, len(self._accepted))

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
                if not oracle.admits([-guard, *_literals(oracle, grid, except_layers=own)]):
                    return Fault("too tight", "under a guard that is off", self._puzzle, grid)
            when = "under a guard"
            return self._too_tight(oracle, guard, when) or self._too_loose(oracle, guard, when)

    def _breaking_only_the_rule(self, others: Sequence[Rule]) -> Iterable[Solution]:
        grids = [grid for grid in self._rejected if all(other.holds(grid) for other in others)]
        return grids[:: 1 + len(grids) // _IDLE_SAMPLES]

    def _too_tight(self, oracle: Oracle, guard: Lit, when: str) -> Fault | None:
        for solution in self._accepted:
            if not oracle.admits([guard, *_literals(oracle, solution)]):
                return Fault("too tight", when, self._puzzle, solution)
        return None

    def _too_loose(self, oracle: Oracle, guard: Lit, when: str) -> Fault | None:
        for solution in self._accepted:
            oracle.compiled.block(solution)
        # If the accepted solutions were all there are, one search settles it.
        if not (model := oracle.model([guard])):
            return None
        for grid in self._rejected:
            if oracle.admits([guard, *_literals(oracle, grid)]):
                return Fault("too loose", when, self._puzzle, grid)
        other = oracle.compiled.read_unconfirmed(model)
        if self._is_exhaustive or not is_solution(self._puzzle, other):
            return Fault("too loose", when, self._puzzle, other)
        return None


def _audit_puzzle(query: Query, samples: int, random: Random) -> AuditResult:
    """Each clue alone, beside the rules that bring layers; then all together, as `check` encodes them."""
    puzzle, layout = query.puzzle, query.puzzle.layout
    with_layers = [rule for rule in puzzle.bound_rules if rule.layers(layout)]
    others = [rule for rule in puzzle.bound_rules if not rule.layers(layout)]
    trials: list[tuple[str, Sequence[Rule] | None]] = []
    for rule in others:
        clue_set = clue_set_of(rule, layout)
        trials += [(clue.name, clue_set.demanded_by([clue])) for clue in clue_set.clues]
    scopes = []
    for name, rules in [*trials, ("the whole puzzle", None)]:
        trial = _ClueTrial(query, with_layers, others if rules is None else rules, random)
        scopes.append(replace(trial.sort_grids(samples), clue=name))
        if fault := trial.first_fault(name, is_whole=rules is None):
            return AuditResult("puzzle", tuple(scopes), fault)
    return AuditResult("puzzle", tuple(scopes), None)


class _ClueTrial:
    """Some rules on trial. The `companions` are always in force, because they bring the layers."""

    def __init__(self, query: Query, companions: Sequence[Rule], rules: Sequence[Rule], random: Random):
        self._query = query
        self._puzzle = query.puzzle
        self._layout = layout = query.puzzle.layout
        self._random = random
        self._rules = rules
        self._background = [*base_rules(query.puzzle), *companions]
        self._companions = [NoClues(rule, layout) for rule in companions]
        self._switched = [*self._companions, *(WholeRule(rule, layout) for rule in rules)]
        self._verdicts: dict[Solution, bool] = {}
        """For each grid with its layers, whether the plain checks accept it."""

    def sort_grids(self, samples: int) -> AuditScope:
        """Let the plain checks judge every grid if there are few, and otherwise samples."""
        layout = self._layout
        every = None if self._companions else brute_force.all_grids(layout)
        for grid in every or ():
            self._judge(grid)
        if every is None:
            with self._query.oracle(self._puzzle.aspects(), clue_sets=self._switched) as oracle:
                self._sample(oracle, samples)
        return AuditScope(_in_words(layout), every is not None, len(self._verdicts), len(self._accepted()))

    def _judge(self, grid: Solution) -> None:
        self._query.deadline.check()
        if grid not in self._verdicts:
            self._verdicts[grid] = all(rule.holds(grid) for rule in (*self._background, *self._rules))

    def _accepted(self) -> list[Solution]:
        return [grid for grid, is_accepted in self._verdicts.items() if is_accepted]

    def _sample(self, oracle: Oracle, wanted: int) -> None:
        """Grids drawn with the rules on and off, then small changes that their encoding has no say in."""
        random = self._random
        on = list(oracle.compiled.switches.values())
        off = [-lit for lit in on]
        for switches in [on, off] * _DRAWN_BY_SOLVER:
            if grid := self._drawn(oracle, switches):
                self._judge(grid)
        named = tuple(cell for rule in self._rules for cell in rule.cells_concerned(self._layout))
        for _ in range(_TRIES_FOR_EACH_SAMPLE * wanted):
            if not 0 < len(self._verdicts) < wanted:
                return
            accepted = self._accepted()
            grid = random.choice(accepted if accepted and random.random() < 0.7 else list(self._verdicts))
            if self._puzzle.layers and random.random() < 0.5:
                changed = self._with_other_layers(oracle, grid, off)
            else:
                changed = self._with_other_digits(grid, named or self._layout.all_cells)
            if changed:
                self._judge(changed)

    def _drawn(self, oracle: Oracle, switches: list[Lit]) -> Solution | None:
        """A model, if there is one, in which as many random wishes come true as can."""
        if not (model := oracle.model(switches)):
            return None
        cells = (self._random.choice(self._layout.cells) for _ in range(_WISHES))
        model = with_random_digits(oracle, model, cells, self._random, switches)
        return oracle.compiled.read_unconfirmed(model)

    def _with_other_digits(self, grid: Solution, named: Cells) -> Solution | None:
        changed = near(grid, named, self._random)
        changed = replace(changed, layers=FrozenMap({**grid.layers, **changed.layers}))
        try:
            for layer in self._puzzle.layers:
                layer.validate(changed)
        except InputError:
            return None  # The layers do not suit these digits.
        return changed if all(rule.holds(changed) for rule in base_rules(self._puzzle)) else None

    def _with_other_layers(self, oracle: Oracle, grid: Solution, off: list[Lit]) -> Solution | None:
        """Turn one literal of the layers round, and give up as few of the others as that takes."""
        kept = [lit for lit in _layer_literals(oracle, grid) if lit != TRUE]
        if not kept:
            return None
        turned = -kept.pop(self._random.randrange(len(kept)))
        fixed = [*off, turned, *oracle.compiled.digit_literals(grid.by_cell())]
        while not (model := oracle.model([*fixed, *kept])):
            if not (in_the_way := oracle.core(kept)):
                return None
            given_up = self._random.choice(in_the_way)
            kept = [lit for lit in kept if lit != given_up]
        return oracle.compiled.read_unconfirmed(model)

    def first_fault(self, name: str, is_whole: bool) -> Fault | None:
        """The rules are encoded once with switches, as the workbench does, and once without."""
        unswitched = [*self._companions, *(NoClues(rule, self._layout) for rule in self._rules)]
        ways = {f"in {name}": None if is_whole else unswitched, f"in {name}, under a guard": self._switched}
        for when, clue_sets in ways.items():
            with self._query.oracle(self._puzzle.aspects(), clue_sets=clue_sets) as oracle:
                on = list(oracle.compiled.switches.values())
                for grid, is_accepted in self._verdicts.items():
                    if oracle.admits([*on, *_literals(oracle, grid)]) != is_accepted:
                        return Fault("too tight" if is_accepted else "too loose", when, self._puzzle, grid)
        return None

"""The audit of a puzzle: each of its clues' encodings against its plain check, in both directions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random

from encoders.analysis.audit import brute_force
from encoders.analysis.audit.claims import IN_CLAIMS, facts_hold, facts_of, rows_hold, rows_of_sums
from encoders.analysis.audit.listing import Listing, listing_of
from encoders.analysis.audit.places import grids_by_place
from encoders.analysis.audit.results import WHOLE_PUZZLE, AuditResult, AuditScope, Fault, in_words
from encoders.analysis.audit.sampling import SAMPLES, grid_literals, layer_literals, near
from encoders.analysis.plugins import is_from_a_plugin
from encoders.analysis.random_grid import with_random_digits
from encoders.core.terms import TRUE, Lit
from encoders.engine.oracle import Oracle
from encoders.engine.query import Query
from encoders.errors import InputError
from encoders.model.cell import Cells
from encoders.model.clues import NoClues, WholeRule, clue_set_of
from encoders.model.frozen import FrozenMap
from encoders.model.layout import Layout
from encoders.model.rule import Rule, with_nested
from encoders.model.solution import Solution
from encoders.rules.in_force import base_rules

_DRAWN_BY_SOLVER = 3
_WISHES = 12
_TRIES_FOR_EACH_SAMPLE = 4

_Named = tuple[str, Sequence[Rule]]
"""A clue's name, and what it demands."""


def audit_puzzle(query: Query, samples: int, seed: int) -> AuditResult:
    """Each clue alone, and then all together, as `check` encodes them."""
    rules = query.puzzle.bound_rules
    return _audit(query, [*_clues(rules, query.puzzle.layout), (WHOLE_PUZZLE, rules)], samples, seed)


def audit_plugins(query: Query) -> AuditResult:
    """The clues that are, or contain, a rule from a plug-in; and then the whole puzzle, as `audit_puzzle`."""
    rules = query.puzzle.bound_rules
    clues = _clues(filter(_has_a_plugin, rules), query.puzzle.layout)
    return _audit(query, [*clues, (WHOLE_PUZZLE, rules)], SAMPLES, seed=0)


def _has_a_plugin(rule: Rule) -> bool:
    return any(map(is_from_a_plugin, with_nested([rule])))


def _clues(rules: Iterable[Rule], layout: Layout) -> Iterator[_Named]:
    for rule in rules:
        clue_set = clue_set_of(rule, layout)
        clues = () if rule.layers(layout) else clue_set.clues
        parts = [(clue.name, list(clue_set.demanded_by([clue]))) for clue in clues]
        yield from parts
        # A proof encodes the rule in one piece, and a plug-in may do that differently from clue by clue.
        if not parts or (_has_a_plugin(rule) and parts[0][1] != [rule]):
            yield rule.name(layout), [rule]


def _audit(query: Query, clues: Iterable[_Named], samples: int, seed: int) -> AuditResult:
    random = Random(seed)
    scopes = []
    for name, rules in clues:
        scope, fault = _ClueTrial(query, name, rules, random).run(samples)
        scopes.append(scope)
        if fault:
            return AuditResult("puzzle", tuple(scopes), fault)
    return AuditResult("puzzle", tuple(scopes), None)


class _ClueTrial:
    """Some rules on trial. The puzzle's rules that bring layers are always in force, as companions."""

    def __init__(self, query: Query, name: str, rules: Sequence[Rule], random: Random):
        self._query = query
        self._name = name
        self._puzzle = query.puzzle
        self._layout = layout = query.puzzle.layout
        self._random = random
        self._on_trial = rules
        self._rules = [rule for rule in rules if not rule.layers(layout)]
        self._is_one_clue = name != WHOLE_PUZZLE and len(self._rules) == len(rules)
        companions = [rule for rule in query.puzzle.bound_rules if rule.layers(layout)]
        self._background = [*base_rules(query.puzzle), *companions]
        self._companions = [NoClues(rule, layout) for rule in companions]
        self._switched = [*self._companions, *(WholeRule(rule, layout) for rule in self._rules)]
        self._verdicts: dict[Solution, bool] = {}
        """For each grid with its layers, whether the plain checks accept it."""

    def run(self, samples: int) -> tuple[AuditScope, Fault | None]:
        """Compare on every grid if there are few, or else on every filling, or else on samples."""
        words = in_words(self._layout)
        every = None if self._companions else brute_force.all_grids(self._layout)
        can_read_clauses = self._is_one_clue and self._query.settings.configuration().backend == "sat"
        if every is not None:
            for grid in every:
                self._judge(grid)
        elif can_read_clauses and (listing := listing_of(self._query, self._rules)):
            scope = AuditScope(words, True, listing.size, len(listing.accepted), self._name)
            return scope, self._fault_in(listing)
        else:
            with self._query.oracle(self._puzzle.aspects(), clue_sets=self._switched) as oracle:
                self._sample(oracle, samples)
            if can_read_clauses:
                for grid in grids_by_place(self._query, self._switched, samples, self._random):
                    self._judge(grid)
        scope = AuditScope(words, every is not None, len(self._verdicts), len(self._accepted()), self._name)
        return scope, self._fault_in_grids()

    def _fault_in(self, listing: Listing) -> Fault | None:
        """A filling on which they disagree is a fault only if some whole grid has it."""
        for kind, how, digits in listing.disagreements():
            with self._query.oracle(pinned=digits, clue_sets=self._companions) as oracle:
                if model := oracle.model():
                    grid = oracle.compiled.read_unconfirmed(model)
                    return Fault(kind, f"in {self._name}{how}", self._puzzle, grid)
        return None

    def _fault_in_grids(self) -> Fault | None:
        """The rules are encoded once with switches, as the workbench does, and once without."""
        unswitched = [*self._companions, *(NoClues(rule, self._layout) for rule in self._rules)]
        ways = {"": None if self._name == WHOLE_PUZZLE else unswitched, ", under a guard": self._switched}
        facts = facts_of(self._puzzle, self._on_trial)
        for how, clue_sets in ways.items():
            when = f"in {self._name}{how}"
            with self._query.oracle(self._puzzle.aspects(), clue_sets=clue_sets) as oracle:
                on = list(oracle.compiled.switches.values())
                rows = rows_of_sums(oracle.compiled.encoder)
                for grid, is_accepted in self._verdicts.items():
                    model = oracle.model([*on, *grid_literals(oracle, grid)])
                    if (model is not None) != is_accepted:
                        return Fault("too tight" if is_accepted else "too loose", when, self._puzzle, grid)
                    if model and not (facts_hold(facts, grid) and rows_hold(rows, model)):
                        return Fault("too tight", when + IN_CLAIMS, self._puzzle, grid)
        return None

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
        kept = [lit for lit in layer_literals(oracle, grid) if lit != TRUE]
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

"""The clues of one puzzle: each one's encoding against its plain check, in both directions."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from encoders.analysis.audit import brute_force
from encoders.analysis.audit.results import AuditResult, Fault, Scope
from encoders.analysis.audit.sampling import near
from encoders.core.terms import TRUE, Lit
from encoders.engine.oracle import Oracle
from encoders.engine.query import Query
from encoders.errors import InputError
from encoders.model.cell import Cells
from encoders.model.clues import NoClues, WholeRule, clue_set_of
from encoders.model.frozen import FrozenMap
from encoders.model.rule import Rule
from encoders.model.solution import Solution
from encoders.rules.in_force import base_rules

_DRAWN_BY_SOLVER = 3
_WISHES = 12
_TRIES_FOR_EACH_SAMPLE = 4


def audit_puzzle(query: Query, samples: int, random: Random) -> AuditResult:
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
        trial = _Trial(query, with_layers, others if rules is None else rules, random)
        scopes.append(replace(trial.sort_grids(samples), clue=name))
        if fault := trial.first_fault(name, is_whole=rules is None):
            return AuditResult("puzzle", tuple(scopes), fault)
    return AuditResult("puzzle", tuple(scopes), None)


class _Trial:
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

    def sort_grids(self, samples: int) -> Scope:
        """Let the plain checks judge every grid if there are few, and otherwise samples."""
        layout = self._layout
        every = None if self._companions else brute_force.all_grids(layout)
        for grid in every or ():
            self._judge(grid)
        if every is None:
            with self._query.oracle(self._puzzle.aspects(), clue_sets=self._switched) as oracle:
                self._sample(oracle, samples)
        name = f"{layout}, digits {layout.digit_span}, {'with' if layout.houses else 'no'} houses"
        return Scope(name, every is not None, len(self._verdicts), len(self._accepted()))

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
        kept = list(switches)
        for _ in range(_WISHES):
            cell, digit = self._random.choice(self._layout.cells), self._random.choice(self._layout.digits)
            wish = oracle.board.has(cell, digit)
            if found := oracle.model([*kept, wish]):
                model = found
                kept.append(wish)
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
        kept = self._layer_literals(oracle, grid)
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

    def _layer_literals(self, oracle: Oracle, grid: Solution) -> list[Lit]:
        lits: list[Lit] = []
        for layer in self._puzzle.layers:
            lits += layer.literals(oracle.board.layer(layer.name), grid.layers[layer.name])
        return [lit for lit in lits if lit != TRUE]

    def first_fault(self, name: str, is_whole: bool) -> Fault | None:
        """The rules are encoded once with switches, as the workbench does, and once without."""
        unswitched = [*self._companions, *(NoClues(rule, self._layout) for rule in self._rules)]
        ways = {f"in {name}": None if is_whole else unswitched, f"in {name}, under a guard": self._switched}
        for when, clue_sets in ways.items():
            with self._query.oracle(self._puzzle.aspects(), clue_sets=clue_sets) as oracle:
                on = list(oracle.compiled.switches.values())
                for grid, is_accepted in self._verdicts.items():
                    digits = oracle.compiled.digit_literals(grid.by_cell())
                    if oracle.admits([*on, *digits, *self._layer_literals(oracle, grid)]) != is_accepted:
                        return Fault("too tight" if is_accepted else "too loose", when, self._puzzle, grid)
        return None

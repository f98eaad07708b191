"""A rule's encoding against its plain check, in both directions."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Literal, Unpack

from encoders.analysis import brute_force
from encoders.analysis.results import DONE, NO
from encoders.analysis.sampling import sample_grids
from encoders.backends.solver import Solver
from encoders.core.deadline import Deadline
from encoders.core.terms import TRUE, Lit, Model
from encoders.engine.compiled import Compiled
from encoders.engine.settings import Options, Settings
from encoders.errors import InputError
from encoders.formats.puzzle_writer import write_toml
from encoders.model.fields import cells_in
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.solution import Solution
from encoders.rules import registry
from encoders.rules.in_force import base_rules, rules_in_force

SAMPLES = 200

_BOARD_ASPECTS = ("extra", "regions")
_IDLE_SAMPLES = 20


@dataclass(frozen=True)
class Scope:
    """One example on one layout: how many grids were compared, and how many of them the rule accepts."""

    layout: str
    exhaustive: bool
    grids: int
    accepted: int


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
    scopes: tuple[Scope, ...]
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
    rule: str | type[Rule], *, samples: int = SAMPLES, seed: int = 0, **options: Unpack[Options]
) -> AuditResult:
    """Compare a kind of rule's encoding with its `holds`, on each of its examples.

    Each is tried with and without houses, presolve and a guard: on every grid if there are few, and
    otherwise on so many seeded samples and near misses. The smallest scopes come first.
    """
    settings = Settings(**options)
    deadline = settings.start_clock()
    kind = registry.find(rule) if isinstance(rule, str) else rule
    if not kind.examples:
        raise InputError(f"{kind.kind} has no examples to audit it on")
    puzzles = (
        puzzle for example in kind.examples for puzzle in _scopes(example.layout, kind(**example.fields))
    )
    scopes = []
    for puzzle in sorted(
        dict.fromkeys(puzzles), key=lambda each: (len(each.layout.all_cells), len(each.layout.digits))
    ):
        grids = brute_force.all_grids(puzzle.layout)
        comparison = _Comparison(puzzle, settings, deadline, exhaustive=grids is not None)
        scope, fault = comparison.run(
            sample_grids(puzzle, samples, Random(seed), deadline) if grids is None else grids
        )
        scopes.append(scope)
        if fault:
            return AuditResult(kind.kind, tuple(scopes), fault)
    return AuditResult(kind.kind, tuple(scopes), None)


def _scopes(layout: Layout, rule: Rule) -> list[Puzzle]:
    """The example, and the same without houses, which can mask a fault: on the least grid that holds it."""
    puzzles = [Puzzle(layout, [rule])]
    if named := [cell for cell in cells_in(rule) if not cell.group]:
        with suppress(InputError):
            height, width = max(cell.row for cell in named), max(cell.column for cell in named)
            cropped = replace(layout, height=height, width=width, houses=False, boxes=())
            if brute_force.all_grids(cropped):
                return [*puzzles, Puzzle(cropped, [rule])]
    with suppress(InputError):
        puzzles.append(Puzzle(replace(layout, houses=False), [rule]))
    return puzzles


@dataclass
class _Comparison:
    puzzle: Puzzle
    settings: Settings
    deadline: Deadline
    exhaustive: bool

    def run(self, grids: Sequence[Solution]) -> tuple[Scope, Fault | None]:
        layout = self.puzzle.layout
        accepted, rejected = list[Solution](), list[Solution]()
        for grid in grids:
            (accepted if brute_force.obeys(self.puzzle, grid) else rejected).append(grid)
        name = f"{layout}, digits {layout.digit_span}, {'with' if layout.houses else 'no'} houses"
        scope = Scope(name, self.exhaustive, len(grids), len(accepted))
        for presolve, guarded in ((False, False), (True, False), (True, True)):
            if fault := self._compare(accepted, rejected, presolve, guarded):
                return scope, fault
        return scope, None

    def _compare(
        self, accepted: list[Solution], rejected: list[Solution], presolve: bool, guarded: bool
    ) -> Fault | None:
        configuration = self.settings.configuration()
        base = replace(self.puzzle, rules=()) if guarded else self.puzzle
        compiled = Compiled(base, configuration.new_formula(self.deadline), presolve, _BOARD_ASPECTS)
        guard = compiled.encoder.new_bool() if guarded else TRUE
        if guarded:
            rules_in_force(self.puzzle)[-1].encode(compiled.encoder.when(guard), compiled.board)
        when = "under a guard" if guarded else f"with presolve {'on' if presolve else 'off'}"
        with configuration.new_solver(compiled.formula) as solver:
            for grid in accepted:
                if not (model := solver.solve([guard, *compiled.answer(grid)])):
                    return Fault("too tight", when, self.puzzle, grid)
                if self.puzzle.rules[0].layer and (wrong := self._unless_right(compiled, model)):
                    return Fault("too loose", when, self.puzzle, wrong)
            for grid in self._idle_cases(rejected) if guarded else ():
                if not solver.solve([-guard, *compiled.answer(grid)]):
                    return Fault("too tight", "under a guard that is off", self.puzzle, grid)
            if wrong := self._admitted(compiled, solver, guard, accepted, rejected):
                return Fault("too loose", when, self.puzzle, wrong)
        return None

    def _idle_cases(self, rejected: list[Solution]) -> Iterable[Solution]:
        houses = base_rules(self.puzzle)
        spread = rejected[:: 1 + len(rejected) // _IDLE_SAMPLES]
        return (grid for grid in spread if all(house.holds(grid) for house in houses))

    def _admitted(
        self,
        compiled: Compiled,
        solver: Solver,
        guard: Lit,
        accepted: list[Solution],
        rejected: list[Solution],
    ) -> Solution | None:
        """A model that the plain check rejects."""
        for grid in accepted:
            compiled.block(grid)
        # If the accepted grids were all there are, one search settles it.
        if not (model := solver.solve([guard])):
            return None
        other = compiled.board.read(model) if self.exhaustive else self._unless_right(compiled, model)
        return next((grid for grid in rejected if solver.solve([guard, *compiled.answer(grid)])), other)

    def _unless_right(self, compiled: Compiled, model: Model) -> Solution | None:
        solution = compiled.board.read(model)
        return None if all(rule.holds(solution) for rule in rules_in_force(self.puzzle)) else solution

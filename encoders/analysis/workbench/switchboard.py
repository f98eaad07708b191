"""A puzzle with a switch for each clue, in one formula and one incremental solver."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from encoders.analysis.account import Account
from encoders.analysis.search import Search
from encoders.backends.solver import Solver
from encoders.core.deadline import Deadline
from encoders.core.terms import Lit, Model
from encoders.engine.compiled import Compiled
from encoders.engine.settings import Settings
from encoders.errors import EncodingError
from encoders.model.clue import Clue
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution
from encoders.rules.in_force import rules_in_force


class Switchboard:
    """A clue that is switched off demands and blocks nothing, but keeps what it permits."""

    def __init__(self, puzzle: Puzzle, settings: Settings, deadline: Deadline) -> None:
        self.puzzle = puzzle
        self._settings = settings
        self._deadline = deadline
        self.account = Account(puzzle, settings.configuration(), deadline)
        everything = puzzle.all_rules()
        self._rules = [(rule, rule.among(everything)) for rule in puzzle.rules]
        self._clues_of = [bound.clues(puzzle.layout) for _, bound in self._rules]
        self.clues = [clue for clues in self._clues_of for clue in clues]

    @contextmanager
    def opened(self, switchable: bool = True) -> Iterator["Switchboard"]:
        """Encode the puzzle. If no clue will be switched off, presolve may use them all."""
        configuration, puzzle = self._settings.configuration(), self.puzzle
        formula = configuration.new_formula(self._deadline)
        self.compiled = Compiled(
            replace(puzzle, rules=(), code=()) if switchable else puzzle, formula, self._settings.presolve
        )
        self.switches = self.compiled.encoder.new_bools(self.clues) if switchable else {}
        for (_, rule), clues in zip(self._rules, self._clues_of, strict=True) if switchable else ():
            rule.encode_switched(
                self.compiled.encoder, self.compiled.board, {c: self.switches[c] for c in clues}
            )
        self.solver: Solver
        with configuration.new_solver(formula) as self.solver:
            self.account.hand_to(self.solver)
            yield self

    def on(self, clues: Collection[Clue]) -> list[Lit]:
        return [self.switches[clue] for clue in clues]

    def read(self, model: Model) -> Solution:
        """The solution in a model, confirmed by the plain checks of the clues that it has on."""
        solution = self.compiled.read(model)
        for (_, rule), clues in zip(self._rules, self._clues_of, strict=True) if self.switches else ():
            on = [clue for clue in clues if model.is_true(self.switches[clue])]
            if not all(part.holds(solution) for part in rule.with_only(on)):
                raise EncodingError(
                    f"a bug: the switched encoding of {rule.kind} let through a grid that breaks it"
                )
        return solution

    def other_than(self, solution: Solution) -> Lit:
        """A literal that, when assumed, blocks this solution."""
        lit = self.compiled.encoder.new_bool()
        self.compiled.encoder.implies(lit, [-each for each in self.compiled.answer(solution)])
        return lit

    def verdict(self) -> tuple[str, Solution | None]:
        """With all clues on: the verdict, and the solution if it is the only one."""
        if not (model := self.solver.solve(self.on(self.clues))):
            return "none", None
        solution = self.read(model)
        if rival := self.solver.solve([self.other_than(solution), *self.on(self.clues)]):
            self.read(rival)
            return "multiple", None
        return "unique", solution

    def shrink(self, lits: list[Lit], always: Sequence[Lit] = ()) -> None:
        """Cut down, in place, literals that the last search found to clash, until each one is needed.

        If time runs out, those left still clash.
        """
        lits[:] = [lit for lit in lits if lit in self.solver.core]
        for lit in reversed(lits.copy()):
            if lit in lits and not self.solver.solve([*always, *(other for other in lits if other != lit)]):
                lits[:] = [other for other in lits if other in self.solver.core]

    def can_hold_alone(self, kept: Collection[Clue]) -> bool:
        """Whether there is a solution when all other clues are deleted."""
        lighter = self.keeping(kept)
        if not (model := self.solver.solve(self.on(kept))):
            return False
        solution = self.read(model)
        if all(rule.holds(solution) for rule in rules_in_force(lighter)):
            return True
        with Search(lighter, self._settings, self._deadline) as search:
            return next(iter(search), None) is not None

    def clues_of(self, lits: Collection[Lit]) -> tuple[Clue, ...]:
        return tuple(clue for clue in self.clues if self.switches[clue] in lits)

    def keeping(self, kept: Collection[Clue]) -> Puzzle:
        """The puzzle with all other clues taken away for real, with what they permitted."""
        rules = (
            rule if len(own := [clue for clue in clues if clue in kept]) == len(clues) else rule.keeping(own)
            for (rule, _), clues in zip(self._rules, self._clues_of, strict=True)
        )
        return replace(self.puzzle, rules=list(filter(None, rules)))

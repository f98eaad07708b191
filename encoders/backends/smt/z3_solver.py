"""Solving with Z3."""

from collections.abc import Sequence
from typing import Any

import z3

from encoders.backends.sat.sat_solver import QUICK, Engine
from encoders.backends.smt.formulas import as_script
from encoders.backends.solver import Solver
from encoders.core.formula import Formula
from encoders.core.terms import Lit, Model
from encoders.errors import OutOfTimeError

_SLICE_COMMANDS = 20_000
_BRIEF_CONFLICTS = 3000
_NO_LIMIT = 2**32 - 1
_MILLISECONDS_BEFORE_RESTART = 200


class Z3Solver(Solver):
    """Z3, which before each search reads the commands that the formula has gained since the last."""

    name = "z3"

    def __init__(self, formula: Formula) -> None:
        super().__init__(formula.deadline)
        self._script = as_script(formula)
        self._context = z3.Context()
        self._engine = z3.SolverFor(self._script.z3_logic, ctx=self._context)
        self._engine.set(ctrl_c=False)
        if self._script.z3_logic == "QF_LIA":
            # Z3 sets integers aside only when it starts afresh, so a later search that drags on does that.
            self._engine.set(solver2_timeout=_MILLISECONDS_BEFORE_RESTART)
        self._switches: dict[Lit, Any] = {}
        self._propagator: Engine | None = None

    def refuted(self, lits: Sequence[Lit], assumptions: Sequence[Lit]) -> set[Lit]:
        """Z3 offers no unit propagation, so a SAT solver does it on such clauses as the formula has kept."""
        engine = self._propagator = self._propagator or Engine(self._script, QUICK, self._check_in)
        return self._in_thread(lambda: engine.refuted(lits, assumptions))

    def search_briefly(self, assumptions: Sequence[Lit]) -> tuple[bool, Model | None]:
        return self._in_thread(lambda: self._check(assumptions, _BRIEF_CONFLICTS))

    def _search(self, assumptions: Sequence[Lit]) -> Model | None:
        is_decided, model = self._check(assumptions, _NO_LIMIT)
        if not is_decided:
            raise OutOfTimeError(f"Z3 gave up: {self._engine.reason_unknown()}")
        return model

    def _check(self, assumptions: Sequence[Lit], conflicts: int) -> tuple[bool, Model | None]:
        commands = self._script.take_commands()
        for start in range(0, len(commands), _SLICE_COMMANDS):
            self._check_in()
            self._engine.from_string("\n".join(commands[start : start + _SLICE_COMMANDS]))
        self._check_in()
        self._engine.set(max_conflicts=conflicts)
        answer = self._engine.check(*map(self._switch, assumptions))
        if answer == z3.unsat:
            needed = {switch.get_id() for switch in self._engine.unsat_core()} if assumptions else set()
            self.core = {lit for lit in assumptions if self._switches[lit].get_id() in needed}
            return True, None
        if answer == z3.sat:
            return True, self._script.read_model(self._engine.model().sexpr())
        return False, None

    def _switch(self, lit: Lit) -> Any:
        """A plain Boolean that implies the literal, since only those can be assumed."""
        if lit not in self._switches:
            name = f"assume!{len(self._switches)}"
            self._engine.from_string(
                f"(declare-const {name} Bool) (assert (=> {name} {self._script.term(lit)}))"
            )
            self._switches[lit] = z3.Bool(name, self._context)
        return self._switches[lit]

    def _interrupt(self) -> None:
        self._context.interrupt()

    def _release(self) -> None:
        del self._switches, self._propagator, self._engine, self._context


def as_z3(commands: Sequence[str]) -> list[z3.BoolRef]:
    """The assertions of a script, as terms of Z3's main context."""
    return list(z3.parse_smt2_string("\n".join(commands)))

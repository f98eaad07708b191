"""What a certificate claims, the formula that says otherwise, and a proof against that formula."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from encoders.analysis.plugins import is_from_a_plugin
from encoders.backends.configuration import Configuration
from encoders.backends.sat import dimacs, lrat_checker
from encoders.backends.sat.cnf import Cnf, as_cnf
from encoders.backends.solver import Solver
from encoders.core import lemmas
from encoders.core.deadline import Deadline
from encoders.core.lemmas import Lemma
from encoders.engine.compiled import Compiled, with_layers_first
from encoders.engine.oracle import LongSearchError, Oracle
from encoders.engine.query import Query
from encoders.engine.settings import Settings
from encoders.errors import EncodingError
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution

FORMAT = 2


@dataclass(frozen=True)
class ProofScope:
    """What a certificate covers besides the digits, and what it rests on besides the rules' own clauses."""

    over: tuple[str, ...] = ()
    """The aspects of layers that are proved to be forced too."""
    not_covered: tuple[str, ...] = ()
    """Those of which it says nothing."""
    lemmas: int = 0
    sampled: tuple[str, ...] = ()
    """The clues of plug-ins whose encoding was compared with their plain check only on samples."""

    def caveats(self) -> str:
        """What a verdict must add, so that it says just what is proved."""
        lists = {
            "also forced": self.over,
            "not shown to be forced": self.not_covered,
            "encoding only sampled": self.sampled,
        }
        return "".join(f"; {heading}: {', '.join(items)}" for heading, items in lists.items() if items)

    def to_json(self) -> dict[str, Any]:
        return {key: list(value) if isinstance(value, tuple) else value for key, value in vars(self).items()}


class Evidence(NamedTuple):
    formula: str
    proof: str
    lemmas: Sequence[Lemma]


class Claim(NamedTuple):
    """That every solution of the puzzle agrees with this one in its digits, and in the aspects `over`."""

    puzzle: Puzzle
    solution: Solution
    over: tuple[str, ...]
    presolve: Literal["givens", "groups"]
    """What its formula takes for granted. Presolve is unproved, so it does little."""

    def scope(self, lemmas: int, sampled: tuple[str, ...]) -> ProofScope:
        others = tuple(aspect for aspect in self.puzzle.aspects() if aspect not in self.over)
        return ProofScope(self.over, others, lemmas, sampled)

    def contradicts_the_file(self) -> bool:
        """Whether the puzzle states another solution, which a reader would take for the certified one."""
        return any(self.solution[cell] != digit for cell, digit in self.puzzle.solution.items())

    def audit_plugins(self, configuration: Configuration, deadline: Deadline) -> tuple[str, ...]:
        """Compare the plug-ins' clues with their plain checks, and name those that could only be sampled.

        Raises `EncodingError` if one is encoded wrongly, since a proof about its clauses would mean nothing.
        """
        from encoders.analysis.audit.puzzles import audit_plugins

        result = audit_plugins(Query(self.puzzle, Settings(encoding=configuration.encoding), deadline))
        if fault := result.counter_example:
            raise EncodingError(f"a plug-in's encoding is {fault.kind} {fault.when}; see gridproof audit")
        return result.sampled

    def clauses(
        self, configuration: Configuration, used: Sequence[Lemma], deadline: Deadline
    ) -> list[list[int]]:
        """The formula that says "there is another solution", with these lemmas derived afresh.

        Raises `EncodingError` if the rules' clauses do not allow the solution.
        """
        compiled = self._compile(configuration, deadline)
        with configuration.new_solver(compiled.formula) as solver:
            self._block(compiled, solver)
        if used:
            rows, marks = compiled.encoder.rows.written_out(), compiled.encoder.rows.marks()
            for lemma in used:
                lemmas.require(compiled.encoder, lemmas.derive(lemma, rows, marks))
        return as_cnf(compiled.formula).clauses

    def prove(self, configuration: Configuration, with_lemmas: bool, deadline: Deadline) -> Evidence | None:
        """The formula and a checked proof against it, or None if there is another solution."""
        from encoders.backends.sat import lrat

        compiled = self._compile(configuration, deadline)
        with configuration.new_solver(compiled.formula) as solver:
            self._block(compiled, solver)
            oracle = Oracle(compiled, solver, with_lemmas)

            def add_lemmas() -> bool:
                if with_lemmas:
                    compiled.formula.begin_section("lemmas", "lemmas: see lemmas.json")
                    with suppress(LongSearchError):
                        oracle.model(briefly=True)
                return bool(oracle.lemmas)

            proof = lrat.refute(compiled.formula, add_lemmas)
        if not isinstance(proof, str):
            compiled.read(proof)  # The plain checks confirm the other solution.
            return None
        cnf = as_cnf(compiled.formula)
        try:
            lrat_checker.check(cnf.clauses, proof)
        except ValueError as error:
            raise EncodingError(f"a bug: {lrat.SOLVER} wrote an invalid proof ({error})") from None
        return Evidence(_as_text(compiled, cnf), proof, oracle.lemmas)

    def _compile(self, configuration: Configuration, deadline: Deadline) -> Compiled:
        formula = configuration.new_formula(deadline)
        formula.keeps_sections = True
        return Compiled(with_layers_first(self.puzzle), formula, self.presolve, self.over)

    def _block(self, compiled: Compiled, solver: Solver) -> None:
        """If the clauses ruled the solution out, they might have no model at all, and prove nothing."""
        if solver.solve(compiled.answer(self.solution)) is None:
            raise EncodingError("the puzzle's clauses rule out the solution")
        compiled.block(self.solution)


def has_plugins(puzzle: Puzzle) -> bool:
    return any(map(is_from_a_plugin, puzzle.all_rules()))


def usual_presolve(puzzle: Puzzle) -> Literal["givens", "groups"]:
    """With groups, a clue's clauses may lean on the rest of its house, which its audit does not cover."""
    return "givens" if has_plugins(puzzle) else "groups"


def _as_text(compiled: Compiled, cnf: Cnf) -> str:
    comments = [
        "Gridproof: the clauses of puzzle.toml, and a clause that blocks solution.json",
        *dimacs.cell_comments(compiled.board.unknowns(compiled.puzzle.layout.cells)),
        *dimacs.section_comments(cnf.sections()),
    ]
    return dimacs.write(comments, cnf.variables, cnf.clauses)

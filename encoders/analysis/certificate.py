"""Certificates of uniqueness, which a stranger can check without trusting our solver."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

from encoders import limits
from encoders.analysis import environment
from encoders.analysis.export import formula_files
from encoders.analysis.results import DONE, NO, UNDECIDED, Verdict
from encoders.backends.configuration import Configuration
from encoders.backends.sat import proofs
from encoders.core.deadline import Deadline
from encoders.engine.compiled import Compiled
from encoders.engine.query import Query
from encoders.engine.settings import Settings
from encoders.errors import EncodingError, InputError, OutOfTimeError, at, quoted
from encoders.formats.loading import Source, guess_refused, load, read_file, reading
from encoders.formats.native import puzzle_file, solution_file
from encoders.formats.native.puzzle_writer import write_toml
from encoders.formats.saving import CERTIFICATE_FILES, require_unused, save_folder
from encoders.model.frozen import FrozenMap
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.solution import Solution
from encoders.model.verdict_scope import HasReading, Reading
from encoders.rules import registry
from encoders.rules.in_force import rules_in_force

FORMAT = 1

_Judgement = Literal["verified", "reproved", "rejected", "unknown"]


@dataclass(frozen=True)
class ProveResult(HasReading):
    """What `prove` found.

    `files` holds the certificate's texts by file name, and is empty unless the verdict is "unique".
    """

    verdict: Verdict
    solution: Solution | None = None
    files: Mapping[str, str] = field(default_factory=FrozenMap, repr=False)
    reading: Reading = field(default_factory=Reading, repr=False)

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(self.reading.warnings)

    @property
    def status(self) -> int:
        return {"unique": DONE, "none": NO, "multiple": NO, "unknown": UNDECIDED}[self.verdict]

    def to_json(self) -> dict[str, Any]:
        solutions = [self.solution.to_json()] if self.solution else []
        return {"verdict": self.verdict, "solutions": solutions} | self.reading.to_json()


@dataclass(frozen=True)
class Check:
    """One of `verify`'s checks: its name, whether it passed, and a sentence that says what was found."""

    check: Literal["files", "solution", "proof", "formula", "fresh-proof"]
    passed: bool
    detail: str


@dataclass(frozen=True)
class VerifyResult(HasReading):
    """What `verify` found, and the checks that it made, in order.

    With "reproved" the claim is true, but it was proved afresh and the stored proof was not relied on.
    """

    verdict: _Judgement
    checks: tuple[Check, ...]
    reading: Reading = field(default_factory=Reading, repr=False)

    @property
    def status(self) -> int:
        return {"verified": DONE, "reproved": DONE, "rejected": NO, "unknown": UNDECIDED}[self.verdict]

    def to_json(self) -> dict[str, Any]:
        checks = [asdict(check) for check in self.checks]
        return {"verdict": self.verdict, "checks": checks} | self.reading.to_json()


class _Claim(NamedTuple):
    """That the puzzle has this solution and no other."""

    puzzle: Puzzle
    solution: Solution

    def contradicts_the_file(self) -> bool:
        """Whether the puzzle states another solution, which a reader would take for the certified one."""
        return any(self.solution[cell] != digit for cell, digit in self.puzzle.solution.items())

    def formula(self, configuration: Configuration, deadline: Deadline) -> "_Formula":
        """The formula that says "there is another solution". Presolve is unproved, so it does little."""
        clauses = configuration.new_formula(deadline)
        clauses.omit_repeats()
        compiled = Compiled(self.puzzle, clauses, level="givens")
        with configuration.new_solver(compiled.formula) as solver:
            admits_solution = solver.solve(compiled.answer(self.solution)) is not None
        compiled.block(self.solution)
        heading = ["Gridproof: the clauses of puzzle.toml, and last a clause that blocks solution.json"]
        return _Formula(compiled, formula_files.write(compiled, heading), admits_solution)

    def prove(self, configuration: Configuration, deadline: Deadline) -> dict[str, str] | None:
        """The formula and a checked proof of it, or None if there is another solution."""
        from encoders.backends.sat.sat_solver import refute

        formula = self.formula(configuration, deadline)
        if not formula.admits_solution:
            raise EncodingError("a bug: the plain checks pass a solution that the clauses rule out")
        outcome = refute(formula.compiled.formula, configuration.solver)
        if not isinstance(outcome, str):
            formula.compiled.read(outcome)  # The plain checks confirm the other solution.
            return None
        if flaw := proofs.flaw(formula.dimacs, outcome):
            raise EncodingError(f"{configuration.solver} wrote an invalid proof ({flaw}); try another solver")
        return {"formula.cnf": formula.dimacs, "proof.drat": outcome}


class _Formula(NamedTuple):
    """The puzzle's clauses, and one that blocks the claimed solution."""

    compiled: Compiled
    dimacs: str
    admits_solution: bool
    """Whether the solution fits the other clauses. If not, they may have no model at all."""


def prove(
    puzzle: Source,
    folder: str | os.PathLike[str] | None = None,
    *,
    solver: str | None = None,
    encoding: str | None = None,
    timeout: float | None = None,
    read_as: str | None = None,
    guess: bool = False,
    fetch: bool = False,
) -> ProveResult:
    """Prove a puzzle unique, check the proof, and only then save the certificate in a new `folder`.

    The certificate keeps what its puzzle file marks as guessed. `guess` is refused: read that file first.
    """
    if guess:
        raise guess_refused("prove")
    deadline = Settings(timeout=timeout).start_clock()
    configuration = Configuration.for_proof(solver, encoding)
    if folder is not None:
        require_unused(Path(folder))
    given = load(puzzle, read_as=read_as, strict=True, fetch=fetch)
    for rule in given.all_rules():
        _require_known(rule)
    try:
        result = _prove_file(write_toml(given), configuration, deadline)
    except OutOfTimeError:
        result = ProveResult("unknown")
    if folder is not None and result.files:
        save_folder(Path(folder), result.files)
    return replace(result, reading=given.reading)


def _require_known(rule: Rule) -> None:
    if registry.can_name(rule):
        return
    own = type(rule.on_digits)
    raise InputError(
        f"a certificate holds its puzzle as a file, and no file can name the rule {own.__name__}; "
        "give the class a kind of its own, put it in a plug-in, and load that for prove and for verify"
    )


def _prove_file(text: str, configuration: Configuration, deadline: Deadline) -> ProveResult:
    """The claim is about puzzle.toml, so what is proved is what its text says."""
    with at("the puzzle cannot be stored in a certificate"):
        puzzle = puzzle_file.read_toml(text)
    solution = Query(puzzle, Settings(), deadline).solve()
    if solution is None:
        return ProveResult("none")
    claim = _Claim(puzzle, solution)
    evidence = claim.prove(configuration, deadline)
    if evidence is None:
        return ProveResult("multiple")
    if claim.contradicts_the_file():
        raise InputError(
            "the puzzle is unique, but the solution that it states is another; see gridproof why"
        )
    manifest = {
        "format": FORMAT,
        "solver": configuration.solver,
        "encoding": configuration.encoding,
        "versions": environment.versions(),
    }
    files = evidence | {
        "puzzle.toml": text,
        "solution.json": json.dumps(solution.to_json()) + "\n",
        "manifest.json": json.dumps(manifest, indent=2) + "\n",
    }
    return ProveResult("unique", solution, FrozenMap(files))


def verify(
    folder: str | os.PathLike[str], *, strict: bool = False, timeout: float | None = None
) -> VerifyResult:
    """Check a certificate. If only its formula is not today's, prove the claim afresh, unless `strict`."""
    deadline = Settings(timeout=timeout).start_clock()
    if not Path(folder).is_dir():
        raise InputError(f"there is no folder {quoted(str(folder), 200)}")
    try:
        files = {name: _read_evidence(Path(folder, name)) for name in CERTIFICATE_FILES}
        claim, encoding = _read_claim(files)
    except InputError as error:
        return VerifyResult("rejected", (Check("files", False, str(error)),))

    checks = [_check_solution(claim), _check_proof(files)]
    is_refuted = not all(each.passed for each in checks)
    verdict: _Judgement = "rejected"
    try:
        checks.append(_check_formula(claim, files, encoding, deadline))
        if all(each.passed for each in checks):
            verdict = "verified"
        elif not is_refuted and not strict:
            checks.append(_prove_afresh(claim, deadline))
            verdict = "reproved" if checks[-1].passed else "rejected"
    except OutOfTimeError:
        verdict = "rejected" if is_refuted else "unknown"
    return VerifyResult(verdict, tuple(checks), claim.puzzle.reading)


def _read_evidence(path: Path) -> str:
    """The text of one of a certificate's files. A binary proof is turned into text."""
    most = limits.EVIDENCE_CHARACTERS
    if path.name != "proof.drat":
        return read_file(path, most)
    with reading(path), path.open("rb") as file:
        content = file.read(most + 1)
        limits.enforce(len(content), most, f"characters in {path}")
        with at(path.name):
            return proofs.as_text(content)


def _read_claim(files: Mapping[str, str]) -> tuple[_Claim, str]:
    """What the files claim, and the name of the encoding that made their formula."""
    with at("manifest.json"):
        manifest = puzzle_file.parse_json(files["manifest.json"])
        if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
            raise InputError(f"this release reads certificates of format {FORMAT}")
    with at("puzzle.toml"):
        puzzle = puzzle_file.read_toml(files["puzzle.toml"])
    with at("solution.json"):
        solution = solution_file.from_table(puzzle_file.parse_json(files["solution.json"]), puzzle)
    return _Claim(puzzle, solution), str(manifest.get("encoding"))


def _check_solution(claim: _Claim) -> Check:
    for rule in rules_in_force(claim.puzzle):
        if not rule.holds(claim.solution):
            return Check("solution", False, f"the solution breaks the rule {rule.kind}")
    if claim.contradicts_the_file():
        return Check("solution", False, "puzzle.toml states another solution than solution.json")
    return Check("solution", True, "the solution obeys every rule, by the plain checks")


def _check_proof(files: Mapping[str, str]) -> Check:
    if flaw := proofs.flaw(files["formula.cnf"], files["proof.drat"]):
        return Check("proof", False, f"the proof does not refute the formula: {flaw[:200]}")
    return Check("proof", True, "the proof refutes the formula")


def _check_formula(claim: _Claim, files: Mapping[str, str], encoding: str, deadline: Deadline) -> Check:
    with suppress(ValueError):  # An encoding that is no longer offered cannot match, nor can broken DIMACS.
        formula = claim.formula(Configuration.for_proof(None, encoding), deadline)
        if not formula.admits_solution:
            return Check("formula", False, "the puzzle's clauses rule out the solution")
        if proofs.same_clauses(formula.dimacs, files["formula.cnf"]):
            return Check("formula", True, "the formula is what the puzzle and the solution compile to")
    return Check("formula", False, "the formula is not what the puzzle and the solution compile to today")


def _prove_afresh(claim: _Claim, deadline: Deadline) -> Check:
    """Make and check a new proof, as is needed for a certificate from an older encoding."""
    try:
        evidence = claim.prove(Configuration.for_proof(None, None), deadline)
    except EncodingError as error:
        return Check("fresh-proof", False, str(error))
    if evidence is None:
        return Check("fresh-proof", False, "the claim is false: the puzzle has another solution")
    return Check("fresh-proof", True, "the stored proof was not relied on; a new one was made and checked")

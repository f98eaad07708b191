"""Certificates of uniqueness, which a stranger can check without trusting our solver."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from encoders import limits
from encoders.analysis import environment, export
from encoders.analysis.compiled import Compiled
from encoders.analysis.options import Settings
from encoders.analysis.results import DONE, NO, UNDECIDED
from encoders.analysis.search import Search
from encoders.backends import proofs
from encoders.backends.choice import Choice
from encoders.backends.cnf import Cnf
from encoders.core.deadline import Deadline
from encoders.errors import EncodingError, InputError, OutOfTimeError, at, quoted
from encoders.formats import puzzle_file, solution_file
from encoders.formats.puzzle_writer import write_toml
from encoders.formats.reading import Source, load, read_file
from encoders.formats.saving import CERTIFICATE_FILES, require_unused, save_folder
from encoders.model.frozen import FrozenMap
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution
from encoders.rules.in_force import rules_in_force

FORMAT = 1


@dataclass(frozen=True)
class ProveResult:
    """`files` holds the certificate's texts by name, and is empty unless the verdict is "unique"."""

    verdict: Literal["unique", "none", "multiple", "unknown"]
    solution: Solution | None = None
    files: Mapping[str, str] = field(default_factory=FrozenMap, repr=False)

    @property
    def status(self) -> int:
        return {"unique": DONE, "unknown": UNDECIDED}.get(self.verdict, NO)

    def to_json(self) -> dict[str, Any]:
        return {"verdict": self.verdict, "solutions": [self.solution.to_json()] if self.solution else []}


@dataclass(frozen=True)
class Check:
    """One of `verify`'s checks."""

    check: Literal["files", "solution", "proof", "formula", "fresh-proof"]
    passed: bool
    detail: str


@dataclass(frozen=True)
class VerifyResult:
    """With "reproved" the claim is true, but it was proved afresh and the stored proof was not relied on."""

    verdict: Literal["verified", "reproved", "rejected", "unknown"]
    checks: tuple[Check, ...]

    @property
    def status(self) -> int:
        return {"rejected": NO, "unknown": UNDECIDED}.get(self.verdict, DONE)

    def to_json(self) -> dict[str, Any]:
        return {"verdict": self.verdict, "checks": list(map(asdict, self.checks))}


class _Claim(NamedTuple):
    """That the puzzle has this solution and no other."""

    puzzle: Puzzle
    solution: Solution

    def contradicts_the_file(self) -> bool:
        """Whether the puzzle states another solution, which a reader would take for the certified one."""
        return any(self.solution[cell] != digit for cell, digit in self.puzzle.solution.items())

    def formula(self, choice: Choice, deadline: Deadline) -> tuple[Cnf, str]:
        cnf = Cnf(deadline, choice.encoding)
        compiled = Compiled(self.puzzle, cnf, level="givens")
        compiled.block(self.solution)
        heading = ["Gridproof: the clauses of puzzle.toml, and last a clause that blocks solution.json"]
        return cnf, export.write(compiled, choice, heading).text

    def prove(self, choice: Choice, deadline: Deadline) -> dict[str, str] | None:
        """The formula and a checked proof of it, or None if there is another solution."""
        cnf, formula = self.formula(choice, deadline)
        proof = proofs.refute(cnf, choice.solver)
        if not isinstance(proof, str):
            return None
        if flaw := proofs.flaw(formula, proof):
            raise EncodingError(f"{choice.solver} wrote an invalid proof ({flaw}); try another solver")
        return {"formula.cnf": formula, "proof.drat": proof}


def prove(
    puzzle: Source,
    folder: str | os.PathLike[str] | None = None,
    *,
    solver: str | None = None,
    encoding: str | None = None,
    timeout: float | None = None,
    read_as: str | None = None,
    fetch: bool = False,
) -> ProveResult:
    """Prove a puzzle unique, check the proof, and only then save the certificate in a new `folder`."""
    deadline = Settings(timeout=timeout).start_clock()
    choice = Choice.for_proof(solver, encoding)
    if folder is not None:
        require_unused(Path(folder))
    text = write_toml(load(puzzle, read_as=read_as, strict=True, fetch=fetch))
    puzzle = puzzle_file.read_toml(text)  # The claim is about the file, so prove what the file says.
    try:
        with Search(puzzle, Settings(), deadline) as search:
            solution = next(iter(search), None)
        if solution is None:
            return ProveResult("none")
        claim = _Claim(puzzle, solution)
        if not (evidence := claim.prove(choice, deadline)):
            return ProveResult("multiple")
    except OutOfTimeError:
        return ProveResult("unknown")
    if claim.contradicts_the_file():
        raise InputError(
            "the puzzle is unique, but the solution that it states is another; see gridproof why"
        )
    manifest = {"format": FORMAT, "solver": choice.solver, "encoding": choice.encoding}
    files = evidence | {
        "puzzle.toml": text,
        "solution.json": json.dumps(solution.to_json()) + "\n",
        "manifest.json": json.dumps(manifest | {"versions": environment.versions()}, indent=2) + "\n",
    }
    if folder is not None:
        save_folder(Path(folder), files)
    return ProveResult("unique", solution, FrozenMap(files))


def verify(
    folder: str | os.PathLike[str], *, strict: bool = False, timeout: float | None = None
) -> VerifyResult:
    """Check a certificate. If only its formula is not today's, prove the claim afresh, unless `strict`."""
    deadline = Settings(timeout=timeout).start_clock()
    if not Path(folder).is_dir():
        raise InputError(f"there is no folder {quoted(str(folder), 200)}")
    try:
        files = {
            name: read_file(Path(folder, name), limits.EVIDENCE_CHARACTERS) for name in CERTIFICATE_FILES
        }
        claim, encoding = _read_claim(files)
    except InputError as error:
        return VerifyResult("rejected", (Check("files", False, str(error)),))
    checks = [_check_solution(claim), _check_proof(files)]
    is_sound = all(each.passed for each in checks)
    try:
        checks.append(_check_formula(claim, files, encoding, deadline))
        if is_sound and not checks[-1].passed and not strict:
            checks.append(_prove_afresh(claim, deadline))
            return VerifyResult("reproved" if checks[-1].passed else "rejected", tuple(checks))
    except OutOfTimeError:
        return VerifyResult("unknown" if is_sound else "rejected", tuple(checks))
    return VerifyResult("verified" if is_sound and checks[-1].passed else "rejected", tuple(checks))


def _read_claim(files: Mapping[str, str]) -> tuple[_Claim, str]:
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
        _, formula = claim.formula(Choice.for_proof(None, encoding), deadline)
        if proofs.same_clauses(formula, files["formula.cnf"]):
            return Check("formula", True, "the formula is what the puzzle and the solution compile to")
    return Check("formula", False, "the formula is not what the puzzle and the solution compile to today")


def _prove_afresh(claim: _Claim, deadline: Deadline) -> Check:
    if claim.prove(Choice.for_proof(None, None), deadline):
        return Check(
            "fresh-proof", True, "the stored proof was not relied on; a new one was made and checked"
        )
    return Check("fresh-proof", False, "the claim is false: the puzzle has another solution")

"""Checking a certificate, of any format."""

import lzma
import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from encoders import limits
from encoders.analysis.certificates import lemma_file
from encoders.analysis.certificates.claim import FORMAT, Claim, ProofScope, has_plugins, usual_presolve
from encoders.analysis.results import DONE, NO, UNDECIDED
from encoders.analysis.solving.uniqueness import aspects_asked
from encoders.backends.configuration import Configuration
from encoders.backends.sat import lrat_checker
from encoders.core.deadline import Deadline
from encoders.core.lemmas import Lemma
from encoders.engine.compiled import collector_paused
from encoders.engine.settings import Settings
from encoders.errors import EncodingError, InputError, OutOfTimeError, at, quoted
from encoders.formats.loading import reading
from encoders.formats.native import puzzle_file, solution_file
from encoders.model.verdict_scope import HasReading, Reading
from encoders.rules.in_force import rules_in_force

_Judgement = Literal["verified", "reproved", "rejected", "unknown"]
_MOST_GROWTH = 50
"""A certificate packs to a third or a fifth of its size. A zip file that grows far more is none."""

_Folder = Path | zipfile.Path


@dataclass(frozen=True)
class Check:
    """One of `verify`'s checks: its name, whether it passed, and a sentence that says what was found."""

    check: Literal["files", "solution", "proof", "plug-ins", "formula", "fresh-proof"]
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
    scope: ProofScope = field(default_factory=ProofScope)

    @property
    def status(self) -> int:
        return {"verified": DONE, "reproved": DONE, "rejected": NO, "unknown": UNDECIDED}[self.verdict]

    def to_json(self) -> dict[str, Any]:
        checks = [asdict(check) for check in self.checks]
        return {"verdict": self.verdict, "checks": checks} | self.scope.to_json() | self.reading.to_json()


class _Certificate(NamedTuple):
    format: int
    configuration: Configuration | None
    """None if its encoding is no longer offered."""
    claim: Claim
    lemmas: list[Lemma]
    formula: str
    proof: str


@collector_paused()
def verify(
    folder: str | os.PathLike[str], *, strict: bool = False, timeout: float | None = None
) -> VerifyResult:
    """Check a certificate, which is a folder or its zip file.

    If only its formula is not today's, prove the claim afresh, unless `strict`.
    """
    deadline = Settings(timeout=timeout).start_clock()
    if not (Path(folder).is_dir() or zipfile.is_zipfile(folder)):
        raise InputError(f"there is no folder or zip file {quoted(str(folder), 200)}")
    try:
        with _opened(Path(folder)) as files:
            stored = _read(files)
    except InputError as error:
        return VerifyResult("rejected", (Check("files", False, str(error)),))

    claim, sampled = stored.claim, tuple[str, ...]()
    checks = [_check_solution(claim)]
    verdict: _Judgement = "rejected"
    lemmas = len(stored.lemmas)
    try:
        clauses, proof_check = _check_proof(stored, deadline)
        checks.append(proof_check)
        if has_plugins(claim.puzzle):
            sampled, plugin_check = _check_plugins(stored, deadline)
            checks.append(plugin_check)
        is_refuted = not all(each.passed for each in checks)
        checks.append(_check_formula(stored, clauses, deadline))
        if all(each.passed for each in checks):
            verdict = "verified"
        elif not is_refuted and not strict:
            verdict = "unknown"  # Until the fresh proof is there.
            lemmas, fresh_check = _prove_afresh(claim, deadline)
            checks.append(fresh_check)
            verdict = "reproved" if fresh_check.passed else "rejected"
    except OutOfTimeError:
        if all(each.passed for each in checks):
            verdict = "unknown"
    is_proved = verdict in ("verified", "reproved")
    scope = claim.scope(lemmas, sampled) if is_proved else ProofScope()
    return VerifyResult(verdict, tuple(checks), claim.puzzle.reading, scope)


@contextmanager
def _opened(path: Path) -> Iterator[_Folder]:
    """In a zip file, the certificate may lie within folders."""
    if path.is_dir():
        yield path
        return
    try:
        with zipfile.ZipFile(path) as archive:
            manifests = [name for name in archive.namelist() if name.split("/")[-1] == "manifest.json"]
            if len(manifests) != 1:
                raise InputError(f"{path} must hold one certificate, but has {len(manifests)} manifests")
            unpacked = sum(each.file_size for each in archive.infolist())
            limits.enforce(unpacked, _MOST_GROWTH * path.stat().st_size, f"bytes that {path} may unpack to")
            yield zipfile.Path(archive, manifests[0].removesuffix("manifest.json"))
    except (zipfile.BadZipFile, lzma.LZMAError, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"cannot unpack {path}: {error}") from None


def _content(folder: _Folder, name: str) -> bytes:
    if not (folder / name).is_file():
        raise InputError(f"{name} is missing")
    with reading(Path(name)), (folder / name).open("rb") as file:
        content = file.read(limits.EVIDENCE_CHARACTERS + 1)
    limits.enforce(len(content), limits.EVIDENCE_CHARACTERS, f"characters in {name}")
    return content


def _read(folder: _Folder) -> _Certificate:
    def text(name: str) -> str:
        with reading(Path(name)):
            return _content(folder, name).decode("utf-8-sig")

    manifest_text, puzzle_text, solution_text = map(text, ["manifest.json", "puzzle.toml", "solution.json"])
    with at("puzzle.toml"):
        puzzle = puzzle_file.read_toml(puzzle_text)
    with at("manifest.json"):
        manifest = puzzle_file.parse_json(manifest_text)
        if not isinstance(manifest, dict) or manifest.get("format") not in range(1, FORMAT + 1):
            raise InputError(f"this release reads certificates up to format {FORMAT}")
        over = aspects_asked(puzzle, str(manifest.get("over", "")))
    with at("solution.json"):
        solution = solution_file.from_table(puzzle_file.parse_json(solution_text), puzzle)
        for layer in puzzle.layers:
            if layer.name not in solution.layers and set(over).intersection(layer.aspects):
                raise InputError(f"it lacks the {layer.name}, of which the manifest claims something")
    used = []
    if (folder / "lemmas.json").is_file():
        lemma_text = text("lemmas.json")
        with at("lemmas.json"):
            used = lemma_file.read(lemma_text)
    if manifest["format"] == 1:
        from encoders.backends.sat import drat

        content = _content(folder, "proof.drat")
        with at("proof.drat"), reading(Path("proof.drat")):
            proof = drat.as_text(content)
    else:
        proof = text("proof.lrat")
    presolve = usual_presolve(puzzle) if manifest.get("presolve") == "groups" else "givens"
    claim, configuration = Claim(puzzle, solution, over, presolve), None
    with suppress(InputError):
        configuration = Configuration.for_proof(str(manifest.get("encoding")))
    return _Certificate(manifest["format"], configuration, claim, used, text("formula.cnf"), proof)


def _check_solution(claim: Claim) -> Check:
    for rule in rules_in_force(claim.puzzle):
        if not rule.holds(claim.solution):
            return Check("solution", False, f"the solution breaks the rule {rule.kind}")
    if claim.contradicts_the_file():
        return Check("solution", False, "puzzle.toml states another solution than solution.json")
    return Check("solution", True, "the solution obeys every rule, by the plain checks")


def _check_proof(stored: _Certificate, deadline: Deadline) -> tuple[list[list[int]], Check]:
    """It gives the clauses that the proof was checked against, so that those very ones are compared."""
    clauses = []
    try:
        clauses = lrat_checker.read_formula(stored.formula)
        if stored.format == 1:
            from encoders.backends.sat import drat

            drat.check(clauses, stored.proof, deadline)
        else:
            lrat_checker.check(clauses, stored.proof)
    except ValueError as error:
        return clauses, Check("proof", False, f"the proof does not refute the formula: {str(error)[:200]}")
    return clauses, Check("proof", True, "the proof refutes the formula")


def _check_plugins(stored: _Certificate, deadline: Deadline) -> tuple[tuple[str, ...], Check]:
    try:
        sampled = stored.claim.audit_plugins(stored.configuration or Configuration.for_proof(None), deadline)
    except EncodingError as error:
        return (), Check("plug-ins", False, str(error))
    return sampled, Check("plug-ins", True, "each plug-in's clue, taken alone, agrees with its plain check")


def _check_formula(stored: _Certificate, clauses: list[list[int]], deadline: Deadline) -> Check:
    detail = "the formula is not what the puzzle and the solution compile to today"
    if stored.configuration is None:
        return Check("formula", False, detail)
    try:
        todays = stored.claim.clauses(stored.configuration, stored.lemmas, deadline)
    except EncodingError as error:
        return Check("formula", False, str(error))
    except ValueError:  # A lemma does not suit today's rows.
        return Check("formula", False, detail)
    if clauses != todays:
        return Check("formula", False, detail)
    detail = "the formula is what the puzzle and the solution compile to"
    if stored.lemmas:
        detail += f"; lemmas derived again in integers: {len(stored.lemmas)}"
    return Check("formula", True, detail)


def _prove_afresh(claim: Claim, deadline: Deadline) -> tuple[int, Check]:
    """Make and check a new proof, as a certificate from an older encoding needs. It counts its lemmas."""
    try:
        claim = claim._replace(presolve=usual_presolve(claim.puzzle))
        evidence = claim.prove(Configuration.for_proof(None), with_lemmas=True, deadline=deadline)
    except EncodingError as error:
        return 0, Check("fresh-proof", False, str(error))
    if evidence is None:
        return 0, Check("fresh-proof", False, "the claim is false: the puzzle has another solution")
    detail = "the stored proof was not relied on; a new one was made and checked"
    return len(evidence.lemmas), Check("fresh-proof", True, detail)

"""Making a certificate."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from encoders.analysis import environment
from encoders.analysis.certificates import lemma_file
from encoders.analysis.certificates.claim import FORMAT, Claim, ProofScope, has_plugins, usual_presolve
from encoders.analysis.results import DONE, NO, UNDECIDED, Verdict
from encoders.analysis.solving.uniqueness import aspects_asked
from encoders.backends.configuration import Configuration
from encoders.engine.compiled import collector_paused
from encoders.engine.query import Query
from encoders.engine.settings import Settings
from encoders.errors import InputError, OutOfTimeError, at
from encoders.formats.loading import Source, guess_refused, load
from encoders.formats.native import puzzle_file
from encoders.formats.native.puzzle_writer import write_toml
from encoders.formats.saving import require_unused, save_folder
from encoders.model.frozen import FrozenMap
from encoders.model.rule import Rule
from encoders.model.solution import Solution
from encoders.model.verdict_scope import HasReading, Reading
from encoders.rules import registry


@dataclass(frozen=True)
class ProveResult(HasReading):
    """What `prove` found.

    `files` holds the certificate's texts by file name, and is empty unless the verdict is "unique".
    """

    verdict: Verdict
    solution: Solution | None = None
    files: Mapping[str, str] = field(default_factory=FrozenMap, repr=False)
    reading: Reading = field(default_factory=Reading, repr=False)
    scope: ProofScope = field(default_factory=ProofScope)

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(self.reading.warnings)

    @property
    def status(self) -> int:
        return {"unique": DONE, "none": NO, "multiple": NO, "unknown": UNDECIDED}[self.verdict]

    def to_json(self) -> dict[str, Any]:
        solutions = [self.solution.to_json()] if self.solution else []
        return (
            {"verdict": self.verdict, "solutions": solutions} | self.scope.to_json() | self.reading.to_json()
        )


def prove(
    puzzle: Source,
    folder: str | os.PathLike[str] | None = None,
    *,
    over: str | Sequence[str] = (),
    solver: str | None = None,
    encoding: str | None = None,
    presolve: bool = True,
    timeout: float | None = None,
    read_as: str | None = None,
    guess: bool = False,
    fetch: bool = False,
) -> ProveResult:
    """Prove a puzzle unique, check the proof, and only then save the certificate in a new `folder`.

    It proves the digits, and the aspects of layers named in `over`. Without `presolve` it uses no lemmas.
    `solver` finds the solution; the proof is always CaDiCaL's.

    The certificate keeps what its puzzle file marks as guessed. `guess` is refused: read that file first.
    """
    if guess:
        raise guess_refused("prove")
    settings = Settings(solver=solver, presolve=presolve, timeout=timeout)
    deadline = settings.start_clock()
    configuration = Configuration.for_proof(encoding)
    if folder is not None:
        require_unused(Path(folder))
    given = load(puzzle, read_as=read_as, strict=True, fetch=fetch)
    for rule in given.all_rules():
        _require_known(rule)
    text = write_toml(given)
    with at("the puzzle cannot be stored in a certificate"):  # The claim is about what puzzle.toml says.
        query = Query(puzzle_file.read_toml(text), settings, deadline)
    try:
        result = _prove_file(text, query, aspects_asked(query.puzzle, over), configuration)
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


@collector_paused()
def _prove_file(text: str, query: Query, over: tuple[str, ...], configuration: Configuration) -> ProveResult:
    with query.oracle(over) as oracle:
        solution = oracle.solve()
    if solution is None:
        return ProveResult("none")
    claim = Claim(query.puzzle, solution, over, usual_presolve(query.puzzle))
    sampled = claim.audit_plugins(configuration, query.deadline) if has_plugins(query.puzzle) else ()
    evidence = claim.prove(configuration, query.settings.presolve, query.deadline)
    if evidence is None:
        return ProveResult("multiple")
    if claim.contradicts_the_file():
        raise InputError(
            "the puzzle is unique, but the solution that it states is another; see gridproof why"
        )
    manifest = {
        "format": FORMAT,
        "over": ",".join(over),
        "presolve": claim.presolve,
        "encoding": configuration.encoding,
        "versions": environment.versions(),
    }
    files = {
        "manifest.json": json.dumps(manifest, indent=2) + "\n",
        "puzzle.toml": text,
        "solution.json": json.dumps(solution.to_json()) + "\n",
        "formula.cnf": evidence.formula,
        "proof.lrat": evidence.proof,
    }
    if evidence.lemmas:
        files["lemmas.json"] = lemma_file.write(evidence.lemmas)
    scope = claim.scope(len(evidence.lemmas), sampled)
    return ProveResult("unique", solution, FrozenMap(files), scope=scope)

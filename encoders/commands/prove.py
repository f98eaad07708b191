"""prove and verify."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import encoders
from encoders.commands import asking
from encoders.commands.options import (
    Batch,
    EncodingOption,
    FetchOption,
    OverOption,
    PuzzleArgument,
    ReadAsOption,
    SolverOption,
    TimeoutOption,
)
from encoders.errors import printable
from encoders.formats.saving import require_unused, save_folder

_MEANINGS = {
    "verified": "the puzzle has this grid of digits and no other",
    "reproved": "the puzzle has this grid of digits and no other, but the stored proof did not show it",
    "rejected": "this certificate proves nothing",
    "unknown": "time ran out, so nothing is proved",
}


def prove(
    puzzle: PuzzleArgument,
    output: Annotated[
        Path, Option("--output", "-o", metavar="DIR", help="A new folder for the certificate.")
    ],
    how: Batch,
    read_as: ReadAsOption = None,
    fetch: FetchOption = False,
    over: OverOption = None,
    solver: SolverOption = None,
    encoding: EncodingOption = None,
    presolve: Annotated[bool, Option(help="Use lemmas where they shorten the proof.")] = True,
    timeout: TimeoutOption = None,
) -> None:
    """Write a certificate that a puzzle is unique, which anyone can check.

    It is always strict, and takes no --guess. Run `gridproof convert LINK --guess -o puzzle.toml`,
    check that the file states the puzzle's rules, and give it that file.

    Example: gridproof prove examples/box-path-9x9.toml -o certificate
    """
    contents = asking.read(puzzle)
    require_unused(output)
    paths = asking.OutputPaths(output, contents)

    def save(name: str, result: "encoders.ProveResult") -> dict[str, str | None]:
        folder = paths.next(name)
        if not result.files:
            return {"certificate": None}
        save_folder(folder, result.files)
        return {"certificate": str(folder)}

    def line(_: str, result: "encoders.ProveResult") -> str:
        saved = f"the proof is checked, and the certificate is in {paths.last}"
        outcome = saved if result.files else "no certificate was written"
        if result.reading.lists():
            return f"{_in_scope(result.verdict, result)}; {outcome}"
        return _in_scope(f"{result.verdict}: {outcome}", result)

    def blank() -> dict[str, Any]:
        return encoders.ProveResult("unknown").to_json() | {"certificate": None}

    view = asking.View(line, save=save, blank=blank)
    options = {"solver": solver, "encoding": encoding, "timeout": timeout, "read_as": read_as, "fetch": fetch}
    asking.answer(encoders.prove, contents, how, view, options | {"over": over or (), "presolve": presolve})


def verify(
    folders: Annotated[
        list[str], Argument(metavar="DIR...", help="Certificates: folders, or their zip files.")
    ],
    how: Batch,
    strict: Annotated[bool, Option("--strict", help="Reject a formula that is not today's.")] = False,
    timeout: TimeoutOption = None,
) -> None:
    """Check a certificate: its solution, its proof and its formula.

    Example: gridproof verify certificate
    """
    contents = asking.literal_contents(folders)
    view = asking.View(_verify_line, _verify_in_full, blank=encoders.VerifyResult("unknown", ()).to_json)
    asking.answer(encoders.verify, contents, how, view, {"strict": strict, "timeout": timeout})


def _verify_line(_: str, result: "encoders.VerifyResult") -> str:
    return _in_scope(result.verdict, result)


def _verify_in_full(_: str, result: "encoders.VerifyResult") -> Iterator[str]:
    for check in result.checks:
        yield f"{'ok  ' if check.passed else 'FAIL'}  {printable(check.detail)}"
    yield _in_scope(f"{result.verdict}: {_MEANINGS[result.verdict]}", result)


def _in_scope(words: str, result: "encoders.ProveResult | encoders.VerifyResult") -> str:
    if result.verdict in ("rejected", "unknown"):  # These claim nothing about the puzzle.
        return words
    return printable(result.reading.scoped(words) + result.scope.caveats())

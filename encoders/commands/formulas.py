"""encode and decode."""

import re
import sys
from collections.abc import Iterator
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from encoders.analysis import export
from encoders.analysis.export import Export
from encoders.analysis.options import Settings
from encoders.analysis.results import SolveResult
from encoders.commands import asking, console, views
from encoders.commands.options import Batch, JsonOption, PuzzleArgument, Solving
from encoders.errors import InputError
from encoders.formats.reading import reading


def encode(
    puzzle: PuzzleArgument,
    solving: Solving,
    how: Batch,
    output: Annotated[
        Path | None, Option("--output", "-o", help="The file to write; for a collection, a folder.")
    ] = None,
    uniqueness: Annotated[
        bool, Option("--uniqueness", help="Block one solution, so that unsatisfiable means unique.")
    ] = False,
) -> None:
    """Write a puzzle as DIMACS (sat) or SMT-LIB (z3), for any solver.

    Example: gridproof encode examples/tile-mover-4x4.toml --backend z3 -o puzzle.smt2
    """
    Settings(**asdict(solving)).choice(for_export=True)
    contents = asking.read(puzzle, how)
    if how.json and output:
        raise InputError("--json puts the formulas on standard output, so it cannot go with -o")
    if contents.is_collection and not (output or how.json):
        raise InputError("a collection gives many formulas: name a folder for them with -o")
    numbers = count(1)

    def write_one(_: str, formula: Export) -> list[str]:
        if output is None or str(output) == "-":
            return [formula.text.removesuffix("\n")]
        console.save(output, formula.text, puzzle)
        return []

    def write_into_folder(name: str, formula: Export) -> str:
        assert output
        output.mkdir(parents=True, exist_ok=True)
        stem = re.sub(r"\W+", "-", name).strip("-")[:50]
        path = output / f"{next(numbers):04}-{stem}{formula.suffix}"
        console.save(path, formula.text, puzzle)
        return str(path)

    view = asking.View(write_one, write_into_folder)
    asking.answer(export.encode, puzzle, contents, solving, how, view, uniqueness=uniqueness)


def decode(
    puzzle: PuzzleArgument,
    model: Annotated[str, Argument(metavar="MODEL", help="The solver's output: a file, or - for a pipe.")],
    solving: Solving,
    json: JsonOption = False,
) -> None:
    """Turn an outside solver's answer to `encode`'s formula into a checked grid.

    Example: gridproof encode puzzle.toml | cadical | gridproof decode puzzle.toml -
    """
    how = Batch(json=json)
    if puzzle == model == "-":
        raise InputError("only one of PUZZLE and MODEL can come from standard input")
    contents = asking.read(puzzle, how)
    if contents.is_collection:
        raise InputError("a model belongs to one puzzle, not to a collection")
    with reading("standard input"):
        answer = sys.stdin.read() + "\n" if model == "-" else Path(model)
    view = asking.View(_decoded_in_full, lambda *_: "")
    asking.answer(export.decode, puzzle, contents, solving, how, view, model=answer)


def _decoded_in_full(_: str, result: SolveResult) -> Iterator[str]:
    yield from views.heading(result.puzzle)
    yield from views.grid(result.puzzle, result.solution)
    yield from ["", "solved: the model's grid obeys every rule"]

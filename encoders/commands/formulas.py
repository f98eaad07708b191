"""encode and decode."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import encoders
from encoders import limits
from encoders.commands import asking, scope, views
from encoders.commands.options import Batch, Input, JsonOption, OutputOption, Solving
from encoders.commands.wrapping import hide_options
from encoders.engine.settings import Settings
from encoders.errors import InputError, printable
from encoders.formats.reading import read_file

if TYPE_CHECKING:
    from encoders import SolveResult


@hide_options("solver")
def encode(
    given: Input,
    solving: Solving,
    how: Batch,
    output: OutputOption = None,
    uniqueness: Annotated[
        bool, Option("--uniqueness", help="Block one solution, so that unsatisfiable means unique.")
    ] = False,
) -> None:
    """Write a puzzle as DIMACS (sat) or SMT-LIB (z3), for any solver.

    Example: gridproof encode examples/tile-mover-4x4.toml --backend z3 -o puzzle.smt2
    """
    Settings(**asdict(solving)).configuration(for_export=True)  # Refuses what no file can hold.
    contents = asking.read(given)
    view = asking.as_documents(output, contents, how)
    options = asking.keywords(solving, given, uniqueness=uniqueness)
    asking.answer(encoders.encode, contents, how, view, options)


def decode(
    given: Input,
    model: Annotated[str, Argument(metavar="MODEL", help="The solver's output: a file, or - for a pipe.")],
    solving: Solving,
    json: JsonOption = False,
) -> None:
    """Turn an outside solver's answer to `encode`'s formula into a checked grid.

    Example: gridproof encode examples/classic.txt | cadical | gridproof decode examples/classic.txt -
    """
    how = Batch(json=json)
    if given.puzzle == model == "-":
        raise InputError("only one of PUZZLE and MODEL can come from standard input")
    contents = asking.read(given)
    if contents.is_collection:
        raise InputError("a model belongs to one puzzle, not to a collection")
    answer = read_file(None if model == "-" else Path(model), limits.EVIDENCE_CHARACTERS) + "\n"
    view = asking.View(
        lambda _, result: result.verdict, _decoded_in_full, undecided={"solutions": [], **asking.SEARCH_KEYS}
    )
    asking.answer(encoders.decode, contents, how, view, asking.keywords(solving, given, model=answer))


def _decoded_in_full(_: str, result: "SolveResult") -> Iterator[str]:
    yield from views.heading(result.puzzle)
    yield from views.grid(result.puzzle, result.solution)
    yield from [
        "",
        *scope.details(result),
        printable(result.scoped("solved: the model's grid obeys every rule")),
    ]

"""encode and decode."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from json import dumps
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import encoders
from encoders import limits
from encoders.commands import asking, views
from encoders.commands.options import (
    BackendOption,
    Batch,
    EncodingOption,
    ForceOption,
    Input,
    JsonOption,
    OutputOption,
    PresolveOption,
    Solving,
    TimeoutOption,
)
from encoders.engine.settings import Settings
from encoders.errors import InputError, printable
from encoders.formats.collections.collection import Contents
from encoders.formats.loading import read_file


def encode(
    given: Input,
    how: Batch,
    backend: BackendOption = "sat",
    encoding: EncodingOption = None,
    presolve: PresolveOption = True,
    timeout: TimeoutOption = None,
    output: OutputOption = None,
    force: ForceOption = False,
    uniqueness: Annotated[
        bool, Option("--uniqueness", help="Block one solution, so that unsatisfiable means unique.")
    ] = False,
    named: Annotated[
        bool, Option("--named", help="In SMT-LIB, name each clue, so that a solver's core names clues.")
    ] = False,
    benchmark: Annotated[
        bool, Option("--benchmark", help="In SMT-LIB, state the source and category, and ask for no values.")
    ] = False,
    licence: Annotated[str | None, Option(metavar="TEXT", help="State this licence in the formula.")] = None,
    map_file: Annotated[
        Path | None,
        Option("--map", metavar="FILE", help="Write the variables and the rules' clauses as JSON."),
    ] = None,
    stats: Annotated[
        bool, Option("--stats", help="Print the variables and clauses of each rule, not the formula.")
    ] = False,
) -> None:
    """Write a puzzle as DIMACS (sat) or SMT-LIB (z3), for any solver.

    Example: gridproof encode examples/tile-mover-4x4.toml --backend z3 -o puzzle.smt2
    """
    solving = Solving(backend=backend, encoding=encoding, presolve=presolve, timeout=timeout)
    Settings(**asdict(solving)).configuration(for_export=True)  # Refuses what no file can hold.
    contents = asking.read(given.puzzle)
    if stats and not output:
        view = asking.View(_size_line, _size_table)
    else:
        view = asking.as_documents(output, contents, how, force)
        if stats:
            view = replace(view, full=_size_table)
    if map_file:
        view = _saving_the_map(view, map_file, output, contents, force)
    options = asking.keywords(
        solving, given, uniqueness=uniqueness, named=named, benchmark=benchmark, licence=licence
    )
    asking.answer(encoders.encode, contents, how, view, options)


def _size_line(_: str, export: "encoders.Export") -> str:
    variables = sum(size.variables for size in export.stats)
    return f"{variables} variables, {sum(size.clauses for size in export.stats)} clauses"


def _size_table(_: str, export: "encoders.Export") -> list[str]:
    from encoders.render.terminal import tables

    rows = [(size.rule, size.variables, size.clauses) for size in export.stats]
    rows.append(("total", sum(row[1] for row in rows), sum(row[2] for row in rows)))
    header = ["rule", "variables", "clauses" if export.suffix == ".cnf" else "assertions"]
    return tables.write("text", header, [list(map(str, row)) for row in rows]).splitlines()


def _saving_the_map(
    view: asking.View, path: Path, output: Path | None, contents: Contents, force: bool
) -> asking.View:
    if contents.is_collection:
        raise InputError("a map belongs to one puzzle, not to a collection")
    if not asking.file_named(path) or (output and path.resolve() == output.resolve()):
        raise InputError("--map needs a file of its own")
    maps = asking.OutputPaths(path, contents, force)

    def save(name: str, export: "encoders.Export") -> Mapping[str, Any]:
        saved = maps.save(name, ".json", [dumps(dict(export.map)) + "\n"])
        return {**view.save(name, export), "map": saved}

    return replace(view, save=save)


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
    contents = asking.read(given.puzzle)
    if contents.is_collection:
        raise InputError("a model belongs to one puzzle, not to a collection")
    answer = read_file(None if model == "-" else Path(model), limits.EVIDENCE_CHARACTERS) + "\n"
    view = asking.View(
        lambda _, result: result.verdict, _decoded_in_full, blank=encoders.SolveResult.blank_json
    )
    asking.answer(encoders.decode, contents, how, view, asking.keywords(solving, given, model=answer))


def _decoded_in_full(_: str, result: "encoders.SolveResult") -> list[str]:
    return views.solved(result, printable(result.scoped("solved: the model's grid obeys every rule")))

"""rules and audit."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Annotated

from typer import Argument, Option

import encoders
from encoders.commands import asking, console, views
from encoders.commands.options import (
    BackendOption,
    Batch,
    EncodingOption,
    JsonOption,
    SolverOption,
    Solving,
    TimeoutOption,
)
from encoders.core.plugged_encodings import plugged
from encoders.errors import InputError, printable
from encoders.formats.native.puzzle_writer import write_toml
from encoders.rules import registry

_AUDIT_MEANINGS = {
    "passed": "the encoding and the plain check agree",
    "too tight": "the plain check accepts this grid, but the encoding does not",
    "too loose": "the encoding admits this grid, but the plain check does not",
    "untested": "no example both accepts and rejects grids, so agreement shows little",
}


def _kinds() -> list[str]:
    return list(registry.kinds())


def rules(
    kind: Annotated[
        str | None,
        Argument(metavar="[KIND]", help="A kind, or an everyday name such as kropki.", autocompletion=_kinds),
    ] = None,
    example: Annotated[bool, Option("--example", help="Print a puzzle file to start from.")] = False,
    json: JsonOption = False,
) -> None:
    """List the kinds of rule, or describe one.

    Example: gridproof rules tile-mover --example > my-puzzle.toml
    """
    if example and not kind:
        raise InputError("--example needs a kind, as in: gridproof rules tile-mover --example")
    infos = encoders.describe_rules(kind)
    if json:
        for info in infos:
            console.show_json(asdict(info))
    elif example and len(infos) > 1:
        raise InputError(f"--example needs one kind; choose from {', '.join(info.kind for info in infos)}")
    elif example:
        console.show(infos[0].example.splitlines())
    elif kind and len(infos) == 1:
        console.show(_in_full(infos[0]))
    else:
        width = max(len(info.kind) for info in infos)
        for info in infos:
            first_line, _, _ = info.description.partition("\n")
            console.show([f"{info.kind:{width}}  {first_line}"])


def _in_full(info: "encoders.RuleInfo") -> Iterator[str]:
    yield from [info.kind, "", info.description]
    for key in info.keys:
        if key.required:
            need = "required"
        elif key.default:
            need = f"default {key.default}"
        else:
            need = "optional"
        yield from ["", f"  {key.name}: {key.type} ({need})", f"      {key.help}"]
    yield from ["", f"For a puzzle file to start from: gridproof rules {info.kind} --example"]


def audit(
    how: Batch,
    kinds: Annotated[
        list[str] | None,
        Argument(
            metavar="[KIND|FILE]...",
            help="Kinds, puzzle files, or encodings such as order=unary. Default: what the plug-ins add, "
            "or else all kinds.",
            autocompletion=_kinds,
        ),
    ] = None,
    samples: Annotated[int, Option(min=1, metavar="N", help="Grids for a scope too large to list.")] = 200,
    seed: Annotated[int, Option(metavar="S", help="Which samples.")] = 0,
    backend: BackendOption = "sat",
    solver: SolverOption = None,
    encoding: EncodingOption = None,
    timeout: TimeoutOption = None,
) -> None:
    """Compare a rule's encoding with its plain check, in both directions.

    For a puzzle file, compare each of its own clues, on all fillings of its cells if they are few.

    Example: gridproof audit thermo
    """
    from encoders.analysis.audit.comparison import encoding_named, names_a_kind

    asked = kinds or [*registry.plugin_kinds(), *map(str, plugged.values())] or list(registry.kinds())
    names = []
    for each in asked:
        is_kind = names_a_kind(each) and not encoding_named(each)
        names.append(registry.find(each).kind if is_kind else each)
    contents = asking.literal_contents(names)
    solving = Solving(backend=backend, solver=solver, encoding=encoding, timeout=timeout)
    view = asking.View(_audit_line, _audit_in_full)
    asking.answer(encoders.audit, contents, how, view, asking.keywords(solving, samples=samples, seed=seed))


def _audit_line(name: str, result: "encoders.AuditResult") -> str:
    if result.counter_example:
        return f"{result.verdict} (see: gridproof audit {name})"
    exhaustive = len([scope for scope in result.scopes if scope.exhaustive])
    sampled = len(result.scopes) - exhaustive
    return f"{result.verdict} ({exhaustive} scopes exhaustively, {sampled} by samples)"


def _audit_in_full(_: str, result: "encoders.AuditResult") -> Iterator[str]:
    for scope in result.scopes:
        every = f"all {scope.grids} {'fillings' if scope.clue else 'grids'}"
        tried = every if scope.exhaustive else f"{scope.grids} samples and near misses"
        yield printable(f"{scope.clue or scope.layout}: {tried}, of which {scope.accepted} obey the rule")
    if result.sampled:
        yield printable(f"only sampled: {'; '.join(result.sampled)}")
    if result.counter_example:
        yield from ["", *write_toml(result.counter_example.puzzle).splitlines(), ""]
        yield from views.grid(result.counter_example.puzzle, result.counter_example.solution)
    when = f" {result.counter_example.when}" if result.counter_example else ""
    yield printable(f"{result.verdict}{when}: {_AUDIT_MEANINGS[result.verdict]}")

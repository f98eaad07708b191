"""rules."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Annotated

from typer import Argument, Option

import encoders
from encoders.commands import console
from encoders.commands.options import JsonOption
from encoders.errors import InputError


def rules(
    kind: Annotated[str | None, Argument(metavar="[KIND]", help="The rule to describe.")] = None,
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
    elif example:
        console.show(infos[0].example.splitlines())
    elif kind:
        console.show(_in_full(infos[0]))
    else:
        width = max(len(info.kind) for info in infos)
        console.show(f"{info.kind:{width}}  {info.description.partition(chr(10))[0]}" for info in infos)


def _in_full(info: "encoders.RuleInfo") -> Iterator[str]:
    yield from [info.kind, "", info.description]
    for key in info.keys:
        need = "required" if key.required else f"default {key.default}" if key.default else "optional"
        yield from ["", f"  {key.name}: {key.type} ({need})", f"      {key.help}"]
    yield from ["", f"For a puzzle file to start from: gridproof rules {info.kind} --example"]

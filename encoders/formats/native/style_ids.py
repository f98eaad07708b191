"""A style's name is the id of its entry, in a file that reads that name and gives it to nothing else."""

import ast
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from encoders.errors import InputError
from encoders.formats.native.rule_entries import all_entries
from encoders.language import vocabulary
from encoders.language.expression import Expression
from encoders.language.parsing import parse, parse_definition
from encoders.model.rule import ORIGIN_KEYS
from encoders.model.styles import id_for
from encoders.rules.expressions.shared_clues import id_in

ONLY_DESCRIBING = ("id", "kind", "name", "text", "form", "colour", "shape", "label", "off_grid", *ORIGIN_KEYS)
"""The keys whose texts read nothing."""


def named_by_style(entries: Sequence[Any], definitions: object, own: Collection[str]) -> Sequence[Any]:
    """`own` has the file's `own_names`. A style that several entries share is the id of none."""
    ids = [
        id_for(str(entry["style"])) if isinstance(entry, Mapping) and "style" in entry else ""
        for entry in entries
    ]
    if not any(ids):
        return entries
    taken = {*own, *vocabulary.FUNCTIONS, *vocabulary.LISTS, "cells", ""}
    wanted = set(_names_read(entries, definitions)) - taken
    return [
        {"id": rule_id, **entry} if rule_id in wanted and ids.count(rule_id) == 1 else entry
        for rule_id, entry in zip(ids, entries, strict=True)
    ]


def own_names(entries: object, definitions: object) -> set[str]:
    """Those that the file gives to its definitions, rules and layers."""
    headings = definitions if isinstance(definitions, Mapping) else ()
    names = {heading.partition("(")[0].strip() for heading in headings}
    return names | {
        str(entry[key]) for entry in all_entries(entries) for key in ("id", "name") if key in entry
    }


def _names_read(entries: object, definitions: object) -> Iterator[str]:
    """By an expression, or in place of clues or cells."""
    lists = [entry["clues"] for entry in all_entries(entries) if isinstance(entry.get("clues"), list)]
    keys_of_clues = {key for clues in lists for clue in clues if isinstance(clue, Mapping) for key in clue}
    for entry in all_entries(entries):
        for key, value in entry.items():
            if key == "require":
                with suppress(InputError):
                    yield from _free_names(parse(str(value)), keys_of_clues)
            elif isinstance(value, str) and key not in ONLY_DESCRIBING:
                yield id_in(value)
    for heading, text in definitions.items() if isinstance(definitions, Mapping) else ():
        with suppress(InputError):
            definition = parse_definition(heading, str(text))
            yield from _free_names(definition.body, definition.parameters or ())


def _free_names(expression: Expression, given: Collection[str]) -> set[str]:
    names = [node for node in ast.walk(expression.tree) if isinstance(node, ast.Name)]
    of_loops = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return {name.id for name in names} - of_loops - set(given)

"""Writing the puzzle file, laid out for a person to edit."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from encoders.formats import text_grid
from encoders.formats.puzzle_file import FORMAT, TEXTS
from encoders.model.fields import fields_of, plain
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.rules.givens import Givens


def to_table(puzzle: Puzzle) -> dict[str, Any]:
    """The puzzle in the shape of the file, without whatever has its default."""
    table: dict[str, Any] = {"format": FORMAT}
    table |= {key: getattr(puzzle, key) for key in TEXTS if getattr(puzzle, key)}
    table |= _layout_table(puzzle.layout)
    if puzzle.code:
        table["code"] = list(puzzle.code)
    rules = list(puzzle.rules)
    if rules and isinstance(rules[0], Givens) and rules[0].digits:
        table["givens"] = text_grid.write_givens(dict(rules[0].digits), puzzle.layout)
        del rules[0]
    return table | {"rules": [rule_table(rule) for rule in rules]}


def rule_table(rule: Rule) -> dict[str, Any]:
    changed = (field.name for field in fields_of(type(rule)) if getattr(rule, field.name) != field.default)
    return {"kind": rule.kind, **{name: plain(getattr(rule, name)) for name in changed}}


def _layout_table(layout: Layout) -> dict[str, Any]:
    usual = Layout(layout.height, layout.width, houses=layout.houses)
    table: dict[str, Any] = {
        "size": layout.height if layout.height == layout.width else [layout.height, layout.width]
    }
    if layout.digits != usual.digits:
        table["digits"] = layout.digit_span
    if not layout.houses:
        table["houses"] = False
    if layout.boxes != usual.boxes and layout.boxes:
        table["regions"] = text_grid.write_givens(dict(layout.box_numbers), layout)
    elif layout.boxes != usual.boxes:
        table["boxes"] = False
    return table


def write_toml(puzzle: Puzzle) -> str:
    table = to_table(puzzle)
    rules = table.pop("rules")
    lines = list(assignments(table))
    for rule in rules:
        lines += ["", "[[rules]]", *assignments(rule)]
    return "\n".join(lines) + "\n"


def assignments(table: Mapping[str, Any]) -> Iterator[str]:
    return (f"{key} = {toml_value(value)}" for key, value in table.items())


def toml_value(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, Mapping):
        return f"{{ {', '.join(assignments(value))} }}" if value else "{}"
    if isinstance(value, str) and re.fullmatch(r"[\w .\n]*\n", value):
        return f'"""\n{value}"""'
    # TOML takes JSON's numbers, Booleans and strings, except for a bare DEL.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")

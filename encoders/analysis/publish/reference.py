"""The rule reference, derived from the rules' classes."""

import inspect
from dataclasses import dataclass

from encoders.formats.native.puzzle_writer import assignments, rule_table, table_lines, to_table, toml_value
from encoders.model.fields import describe, fields_of, plain
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.rules import registry
from encoders.rules.everyday_names import kinds_called
from encoders.rules.expressions import on_values


@dataclass(frozen=True)
class KeyInfo:
    name: str
    type: str
    help: str
    default: str | None
    """As TOML, or None if the key has none."""
    required: bool


@dataclass(frozen=True)
class RuleInfo:
    kind: str
    description: str
    keys: tuple[KeyInfo, ...]
    example: str
    """A commented puzzle file to start from."""


def describe_rules(kind: str | None = None) -> tuple[RuleInfo, ...]:
    """The reference for every kind, for one, or for those with an everyday name such as "kropki"."""
    known = registry.kinds()
    if not kind:
        return tuple(map(_info, known.values()))
    return tuple(_info(registry.find(each)) for each in kinds_called(kind, known) or [kind])


def _info(rule: type[Rule]) -> RuleInfo:
    keys = []
    for field in fields_of(rule):
        default = None if field.required or field.default is None else toml_value(plain(field.default))
        keys.append(KeyInfo(field.key, describe(field.hint), field.help, default, field.required))
    if on_values.takes_values(rule):
        keys.append(
            KeyInfo("on", describe(on_values.ON.hint), on_values.ON.help, toml_value("digits"), False)
        )
    description = inspect.getdoc(rule) or ""
    return RuleInfo(rule.kind, description, tuple(keys), _example_file(rule, description))


def _example_file(rule: type[Rule], description: str) -> str:
    if not rule.examples:
        return ""
    example = rule.examples[0]
    instance = rule(**example.fields)
    table = to_table(Puzzle(example.layout, title=f"A {rule.kind} puzzle"))
    del table["rules"]
    blank_rows = (" ".join("." * example.layout.width) + "\n") * example.layout.height
    lines = [
        *(f"# {line}".rstrip() for line in description.splitlines()),
        "#",
        "# Cells are named by row and column: r1c2. Try this file with `gridproof check FILE`.",
        "",
        *assignments(table),
        '# code = ["r1", "c1"]  # the rows and columns of a solution code, if you want one',
        *assignments({"givens": blank_rows}),
        "",
        "[[rules]]",
        *assignments({"kind": rule.kind}),
    ]
    for field in fields_of(rule):
        lines.append(f"# {field.help}")
        value = getattr(instance, field.name)
        if field.name == "rules":
            lines += table_lines({"rules": rule_table(instance)["rules"]}, "rules.rules")
        elif value is None:
            lines.append(f"# {field.key} =")
        else:
            lines.append(f"{field.key} = {toml_value(plain(value))}")
    return "\n".join(lines) + "\n"

"""Between a style of drawing and the entries of a puzzle file that give it a meaning.

A style is written as an ordinary rule if its marks can be told from that rule again, since the page can
edit such a rule clue by clue. Otherwise it is written as a style block, which keeps the marks as drawn.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import get_args

from encoders.errors import InputError
from encoders.formats.drawings.forms import forms_of
from encoders.formats.drawings.meanings import LABEL_KEYS, rules_for
from encoders.formats.native.puzzle_writer import rule_table, to_table
from encoders.formats.native.style_blocks import block_of, style_of
from encoders.model.cell import Cells
from encoders.model.fields import Field, plain
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import ORIGIN_KEYS, Origin, Rule
from encoders.model.shapes import PALETTE
from encoders.model.styles import Form, Mark, Meaning, Style
from encoders.rules import registry
from encoders.rules.expressions.clue_table import PLACES, ClueTable
from encoders.rules.expressions.custom import Custom
from encoders.rules.expressions.drawing import label_of
from encoders.web.document import Table
from encoders.web.tools import settings_of


def settings_for(style: Style, kind: str) -> list[Field]:
    """The kind's settings, without the keys that the marks give."""
    rule_class = registry.find(kind)
    drawn = {"cells", "pill", *(key for mark in style.marks for key in mark.place)}
    if rule_class.drawn_as.all_marks:
        drawn.add("groups")
    if style.form != "letter" and any(mark.label for mark in style.marks):
        drawn.update(LABEL_KEYS)
    if style.form in ("diagonal", "line"):
        drawn.add("direction")
    return [each for each in settings_of(rule_class) if each.key not in drawn]


def meaning_in(entry: Table, style: Style) -> Meaning:
    entry = registry.implied(entry["kind"], entry)
    keys = [field.key for field in settings_for(style, entry["kind"])]
    return Meaning(registry.find(entry["kind"]).kind, {key: entry[key] for key in keys if key in entry})


def has_meaning(entry: Table, style: Style, meaning: Meaning, layout: Layout) -> bool:
    """A setting may be spelt out or left to its default, so the rules are compared."""
    own = meaning_in(entry, style)
    return own.kind == meaning.kind and rules_for(style, own, layout) == rules_for(style, meaning, layout)


def entry_for(style: Style, meaning: Meaning, origin: Origin, puzzle: Puzzle) -> Table:
    """Raises `InputError` if the meaning does not fit the style."""
    layout = puzzle.layout
    rules = [rule.with_origin(origin) for rule in rules_for(style, meaning, layout)]
    others = [rule for rule in puzzle.rules if rule.origin.style != style.name]
    # Other rules may read the old ones by their id, which the caller gives to the new entry.
    read = [rule.with_origin(Origin()) for rule in puzzle.rules if rule.origin.style == style.name]
    read = [rule for rule in read if rule.rule_id not in ("", rules[0].rule_id)]
    table = to_table(replace(puzzle, rules=[*others, *read, *rules]))
    entries = [dict(entry) for entry in table["rules"] if entry.get("style") == style.name]
    told = _told_from(entries, rules, layout)
    if len(entries) == 1 and (style.lookalikes or (told and _outline(told) == _outline(style))):
        return entries[0]
    block = block_of(style, layout)
    clues = block.pop("clues")
    about = {key: plain(value) for key in ORIGIN_KEYS if (value := getattr(origin, key))}
    return {**block, "kind": meaning.kind, **about, **plain(meaning.settings), "clues": clues}


def style_in(entries: Sequence[Table], puzzle: Puzzle) -> Style | None:
    """What is drawn for the entries of one style. None if they do not tell."""
    blocks = [entry for entry in entries if "form" in entry or registry.find(entry["kind"]) is Custom]
    parts = [style_of(block, puzzle.layout) for block in blocks]
    if ordinary := [entry for entry in entries if entry not in blocks]:
        rules = [rule for rule in puzzle.rules if rule.origin.style == entries[0]["style"]]
        kinds = {registry.find(entry["kind"]).kind for entry in ordinary}
        told = _told_from(ordinary, [rule for rule in rules if rule.kind in kinds], puzzle.layout)
        if told is None:
            return None
        parts.append(told)
    return replace(parts[0], marks=tuple(dict.fromkeys(mark for part in parts for mark in part.marks)))


def _told_from(entries: Sequence[Table], rules: Sequence[Rule], layout: Layout) -> Style | None:
    """A style's name has its form and its colour. What is found counts only if it gives the same rules."""
    if not entries or not rules:
        return None
    name = entries[0]["style"]
    fitting = [form for form in get_args(Form) if form in forms_of(registry.find(entries[0]["kind"]))]
    if not fitting:
        return None
    form = max(fitting, key=lambda each: len(each) if each in name else 0)
    colour = next((word for word in name.split() if word in PALETTE), "")
    with suppress(InputError):
        marks = dict.fromkeys(mark for rule in rules for mark in _marks_of(rule, form, layout))
        style = Style(name, form, colour, PALETTE.get(colour, ""), tuple(marks))
        if marks and {rule.with_id("") for rule in rules} == {
            rule for entry in entries for rule in rules_for(style, meaning_in(entry, style), layout)
        }:
            return style
    return None


def _marks_of(rule: Rule, form: Form, layout: Layout) -> Iterator[Mark]:
    keys = rule_table(rule)
    place = ClueTable.from_plain({key: keys[key] for key in ("cells", *PLACES) if key in keys})
    cells: Cells = place.cells_on(layout)
    number = next((keys[key] for key in LABEL_KEYS if key in keys and key not in rule.origin.settings), None)
    label = label_of(tuple(number) if isinstance(number, list) else number)
    if rule.clue_field == "cells" or rule.drawn_as.takes_lookalikes:
        yield from (Mark((cell,)) for cell in cells)
    elif form == "arrow":
        yield Mark(cells[1:], label, head=cells[:1])
    elif cells:
        yield Mark(cells, label, place=place.place)


def _outline(style: Style) -> object:
    """All that a meaning can depend on."""
    return style.form, [(mark.head + mark.cells, mark.label, mark.forks) for mark in style.marks]

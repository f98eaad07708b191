"""The legend of a puzzle file: what each style of drawing means, what is guessed, and changes to those."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from encoders.errors import InputError, quoted
from encoders.formats.drawings.forms import kinds_fitting
from encoders.formats.drawings.legend import usual_kinds
from encoders.formats.drawings.read_as import DECORATION
from encoders.formats.links.applying_guesses import NEGATIVE_KINDS
from encoders.formats.native.puzzle_file import read_toml
from encoders.formats.native.rule_entries import origin_of
from encoders.formats.native.style_blocks import block_of, style_of
from encoders.model.cell import Cell, Cells
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Origin
from encoders.model.shapes import Table as Caption
from encoders.model.styles import Meaning, Style, all_cells
from encoders.model.verdict_scope import Reading, sentences
from encoders.render.pictures.figures import CELL
from encoders.render.pictures.styles import not_applied
from encoders.render.pictures.svg import ORIGIN_WITH_MARGINS
from encoders.rules import registry
from encoders.rules.digits.givens import Givens
from encoders.rules.expressions.custom import Custom
from encoders.rules.expressions.on_values import ON
from encoders.rules.lint import broken_guesses
from encoders.web import forms, views
from encoders.web.document import Table, TomlBlocks
from encoders.web.entries import kind_of, leave_unread
from encoders.web.style_entries import entry_for, has_meaning, settings_for, style_in

_UNDECIDED = ""


def legend_of(text: str) -> dict[str, Any]:
    puzzle, document = read_toml(text), TomlBlocks(text)
    entries = _entries_by_style(document)
    drawn = {name: style_in(own, puzzle) for name, own in entries.items()}
    rows = [_row(drawn[name], own, puzzle) for name, own in entries.items()]
    for name, number in _decorations(document).items():
        block = document.switched_off[number]
        drawn[name] = style = style_of(block, puzzle.layout)
        rows.append(_row(style, [block], puzzle) | {"kind": DECORATION})
    stated = dict.fromkeys(
        rule.kind for rule in puzzle.rules if not (rule.origin.style or rule.origin.guessed)
    )
    return {
        "title": puzzle.title,
        "picture": _picture(puzzle, [style for style in drawn.values() if style]),
        "grid": {"origin": ORIGIN_WITH_MARGINS, "cell": CELL},
        "sentences": [
            {"text": each, "is_read": each not in puzzle.unread} for each in sentences(puzzle.rules_text)
        ],
        "conflicts": list(_conflicts(puzzle)),
        "styles": sorted(rows, key=lambda row: row["name"]),
        "guesses": [
            {"entry": number, "words": _in_words(entry), "reason": _reason(entry)}
            for number, entry in enumerate(document.entries)
            if entry.get("guessed") and not entry.get("style")
        ],
        "no_rule_guessed": puzzle.reading.no_rule_guessed,
        "stated": [kind for kind in stated if kind != Givens.kind],
    }


def _entries_by_style(document: TomlBlocks) -> dict[str, list[Table]]:
    entries = defaultdict(list)
    for entry in document.entries:
        if entry.get("style"):
            entries[entry["style"]].append(entry)
    return dict(entries)


def _decorations(document: TomlBlocks) -> dict[str, int]:
    """Decoration is a style block that is switched off. By style, its number among all that is off.

    Single clues of the style may be off too. They stand above the block.
    """
    in_use = _entries_by_style(document)
    return {
        entry["style"]: number
        for number, entry in enumerate(document.switched_off)
        if {"style", "form"} <= entry.keys() and entry["style"] not in in_use
    }


def _row(style: Style | None, entries: Sequence[Table], puzzle: Puzzle) -> dict[str, Any]:
    first = entries[0]
    kinds = dict.fromkeys(registry.find(entry["kind"]).kind for entry in entries)
    is_undecided = any(each.name == first["style"] for each in puzzle.styles)
    row = {
        "name": first["style"],
        "kind": _UNDECIDED if is_undecided else " and ".join(kinds),
        "guessed": any(entry.get("guessed") for entry in entries),
        "reason": _reason(first),
    }
    if style is None:
        return row | {"count": 0, "cells": [], "usual": [], "inputs": {}}
    return row | {
        "count": len(style.marks),
        "cells": [(cell.row, cell.column) for cell in all_cells(style.marks)],
        "usual": usual_kinds(style, puzzle.layout),
        "inputs": {
            kind: _inputs(style, kind, first if kind == row["kind"] else {}, puzzle)
            for kind in kinds_fitting(style.form)
        },
    }


def _inputs(style: Style, kind: str, values: Table, puzzle: Puzzle) -> list[Table]:
    """Only a puzzle with definitions can have values for a rule to read in place of digits."""
    fields = [field for field in settings_for(style, kind) if puzzle.definitions or field != ON]
    return forms.inputs_for(fields, values)


def _reason(entry: Table) -> str:
    origin = origin_of(entry)
    return next(iter((*origin.partly, *origin.sentences)), "")


def _in_words(entry: Table) -> str:
    settings = ", ".join(f"{key} {entry[key]}" for key in sorted(origin_of(entry).settings))
    return f"{entry['kind']} ({settings})" if 0 < len(settings) < 60 else entry["kind"]


def _picture(puzzle: Puzzle, styles: Sequence[Style]) -> str:
    """Each style looks as it was drawn, whatever it means, so that the picture agrees with the prose."""
    layout, names = puzzle.layout, {style.name for style in styles}
    own = [rule for rule in puzzle.rules if rule.origin.style not in names]
    shapes = [shape for rule in own for shape in puzzle.bind(rule).shapes(layout)]
    shapes += [shape for layer in puzzle.layers for shape in layer.shapes(layout)]
    marks = not_applied(Puzzle(layout, reading=Reading(styles=styles)))
    shapes += [shape for shape in marks if not isinstance(shape, Caption)]
    return views.picture(replace(puzzle, reading=Reading()), shapes)


def _conflicts(puzzle: Puzzle) -> Iterator[str]:
    """The stored solution may speak against a meaning that the setter chose, as against a guess."""
    rules = [
        rule.with_origin(rule.origin._replace(guessed=True)) if rule.origin.style else rule
        for rule in puzzle.rules
    ]
    for guess, warning in broken_guesses(replace(puzzle, rules=rules)).items():
        yield f"“{guess}” is probably wrong: {warning.partition(': ')[2]}."


def restyled(text: str, name: str, kind: str, typed: forms.Typed, lookalikes: Sequence[str]) -> str:
    """The file with another meaning for a style. It is the setter's choice, and so no longer a guess."""
    puzzle, document = read_toml(text), TomlBlocks(text)
    if (number := _decorations(document).get(name)) is not None:
        document.add_entry(document.take_switched_off(number))
        return restyled(str(document), name, kind, typed, lookalikes)
    old = _entries_by_style(document).get(name, [])
    style = style_in(old, puzzle) if old else None
    if style is None:
        raise InputError(f"the file does not tell how {quoted(name)} is drawn")
    style = _with_lookalikes(style, tuple(map(Cell.parse, lookalikes)))
    off_grid = [mark for entry in old for mark in entry.get("off_grid", ())]
    new = block_of(style, puzzle.layout) | ({"off_grid": off_grid} if off_grid else {})
    demands = [entry["require"] for entry in old if "require" in entry and kind_of(entry) is not Custom]
    if demands and (len(demands) > 1 or kind in (_UNDECIDED, DECORATION)):
        raise InputError(
            f'{quoted(name)} has a `require`, which would be lost; change that under "File" first'
        )
    stating: list[Table] = []
    if kind not in (_UNDECIDED, DECORATION):
        settings = forms.present(forms.values_in(typed, settings_for(style, kind)))
        meaning = Meaning(kind, settings)
        stating = [entry for entry in old if has_meaning(entry, style, meaning, puzzle.layout)]
        origin = origin_of(stating[0])._replace(guessed=False) if stating else Origin(name)
        entry = entry_for(style, meaning, origin._replace(settings=frozenset()), puzzle)
        new = new | {"kind": kind, **settings} if off_grid else entry
    if demands:
        new["require"] = demands[0]
    if "id" in old[0]:
        new["id"] = old[0]["id"]

    first, *others = [number for number, entry in enumerate(document.entries) if entry in old]
    for number in reversed(others):
        document.remove_entry(number)
    if kind == DECORATION:
        document.remove_entry(first)
        document.switch_off(new)
    else:
        document.change_entry(first, dict.fromkeys(old[0]) | new)
    if style.form in ("dot", "letter") and set(read_toml(str(document)).rules) != set(puzzle.rules):
        _withdraw_negative_guesses(document)
    leave_unread(document, [entry for entry in old if entry not in stating])
    return _checked(document)


def _with_lookalikes(style: Style, cells: Cells) -> Style:
    """A rule that takes them lists them among its own cells, but they are no marks of the style."""
    marks = tuple(mark for mark in style.marks if not set(mark.cells) <= set(cells))
    return replace(style, marks=marks or style.marks, lookalikes=cells)


def _withdraw_negative_guesses(document: TomlBlocks) -> None:
    """Once a mark means something else, "all are given" would forbid the very pair that it marks."""
    for number, entry in reversed(list(enumerate(document.entries))):
        if entry.get("guessed") and entry["kind"] in NEGATIVE_KINDS:
            document.remove_entry(number)
            leave_unread(document, [entry])
            if "require" in entry:
                document.add_entry({"require": entry["require"]})


def settled(text: str, guess: str | int | None, is_right: bool) -> str:
    """Confirm or remove a guess. It is a style's name, an entry's number, or None for "no further rule"."""
    read_toml(text)
    document = TomlBlocks(text)
    if guess is None:
        document.change_head({"guessed": None})
    for number, entry in reversed(list(enumerate(document.entries))):
        if guess in (number, entry.get("style", "")) and is_right:
            document.change_entry(number, {"guessed": None})
        elif guess == number:
            document.remove_entry(number)
            leave_unread(document, [entry])
    return _checked(document)


def _checked(document: TomlBlocks) -> str:
    read_toml(str(document))
    return str(document)

"""A style of drawing as a block of a puzzle file, which one edited line turns into a rule.

    [[rules]]
    style = "green line"
    form = "line"
    kind = "custom"
    clues = ["r1c1 r1c2 r1c3"]

Such a block is undecided, and is listed as not applied, until it gets a `require` or another `kind`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, get_args

from encoders.errors import InputError, at, quoted, unknown
from encoders.formats.drawings.custom_clues import as_custom, clue_of, has_lists
from encoders.formats.drawings.legend import UNDECIDED
from encoders.formats.native.rule_entries import RuleReader, origin_of
from encoders.formats.native.style_ids import ONLY_DESCRIBING, named_by_style, own_names
from encoders.language.parsing import is_name
from encoders.model.cell import Cells, names
from encoders.model.colours import word_for
from encoders.model.fields import Table, coerce, plain, typed
from encoders.model.frozen import FrozenMap
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import ORIGIN_KEYS, Rule, with_nested
from encoders.model.shapes import PALETTE
from encoders.model.styles import Form, Mark, Meaning, Style, all_cells
from encoders.model.verdict_scope import TEXT_ONLY, Ignored
from encoders.rules import registry
from encoders.rules.digits.composites import AllOf
from encoders.rules.expressions.clue_table import ClueTable
from encoders.rules.expressions.custom import Custom
from encoders.rules.expressions.drawing import in_palette, label_of

_STYLE_KEYS = ("style", "form", "colour", "clues", "lookalikes", "off_grid")
_LONGEST_TEXT = 100


def undecided_styles(puzzle: Puzzle) -> list[Style]:
    """Its styles, and one for each other sort of thing that was not applied, such as a script."""
    if not puzzle.ignored:
        return []
    from encoders.formats.drawings.elements import Element
    from encoders.formats.drawings.merging import merged

    parts = [part for style in puzzle.reading.styles for part in style.parts]
    in_styles = {part.report for part in parts if isinstance(part, Element)}
    others = defaultdict(list)
    for each in puzzle.ignored:
        if each not in in_styles and each.what not in (UNDECIDED, TEXT_ONLY):
            others[each.what].append(Mark(each.cells, each.text[:_LONGEST_TEXT]))
    return [
        *(style for style in puzzle.reading.styles if style.awaiting_values),
        *merged([style for style in puzzle.reading.styles if not style.awaiting_values]),
        *(Style(what, "shape", "", "", tuple(marks)) for what, marks in others.items()),
    ]


def block_of(style: Style, layout: Layout) -> dict[str, Any]:
    """A mark that leaves the grid can be no clue, so it is only described, under `off_grid`."""
    block: dict[str, Any] = {"style": style.name, "form": style.form}
    if style.code:
        block["colour"] = style.code
    block["kind"] = Custom.kind
    if meaning := style.awaiting_values:
        block |= {"kind": meaning.kind, "guessed": True, **plain(meaning.settings)}
    as_lists = has_lists(style)
    block["clues"] = [clue_of(mark, as_lists) for mark in style.marks if _can_be_a_clue(mark, layout)]
    if alike := sorted(set(style.lookalikes) - set(all_cells(style.marks))):
        block["lookalikes"] = names(alike)
    if off_grid := [_in_words(mark) for mark in style.marks if not _can_be_a_clue(mark, layout)]:
        block["off_grid"] = off_grid
    return block


def _can_be_a_clue(mark: Mark, layout: Layout) -> bool:
    if mark.place:
        return True
    return bool(mark.cells) and all(cell in layout for cell in (*mark.cells, *mark.head))


def _in_words(mark: Mark) -> str:
    place = f"at {names(mark.cells)}" if mark.cells else "with no place"
    return f"{mark.label} {place}".lstrip()


class BlockReader(RuleReader):
    """Reads a file's rules. What its blocks leave without a meaning is then in `styles` and `ignored`."""

    def __init__(
        self, entries: object, layout: Layout, puzzle_keys: Sequence[str], definitions: object
    ) -> None:
        self._words_read = set(_words_in([entries, definitions]))
        self._own_names = own_names(entries, definitions)
        if isinstance(entries, list):
            entries = named_by_style(entries, definitions, self._own_names)
        super().__init__(entries, layout, puzzle_keys)
        self._taken |= self._own_names
        self.styles: list[Style] = []
        self.ignored: list[Ignored] = []

    def read(self) -> list[Rule]:
        """A guess that reads values is undecided until the file says what the cells are worth."""
        rules = super().read()
        if "value" in self._own_names or any(rule.definitions() for rule in with_nested(rules)):
            return rules
        waiting = []
        for _, entry, own in self._read:
            if isinstance(entry, Mapping) and _may_wait_for_values(entry):
                settings = {key: entry[key] for key in origin_of(entry).settings - set(_STYLE_KEYS)}
                meaning = Meaning(entry["kind"], FrozenMap(sorted(settings.items())))
                self._leave_undecided(replace(style_of(entry, self._layout), awaiting_values=meaning))
                waiting += [id(rule) for rule in own if rule.origin.guessed]
        return [rule for rule in rules if id(rule) not in waiting]

    def _leave_undecided(self, style: Style) -> None:
        self.styles.append(style)
        self.ignored.append(Ignored(UNDECIDED, text=style.name))

    def _outermost_entry(self, entry: object) -> list[Rule]:
        if not isinstance(entry, Mapping) or not _is_block(entry):
            return self._entry(entry)
        off_grid = typed(entry, "off_grid", tuple[str, ...], ())
        self.ignored += [Ignored("off-grid mark")] * len(off_grid)
        if not self._is_undecided(entry):
            return self._entry(entry)
        self._leave_undecided(style_of(entry, self._layout))
        return []

    def _is_undecided(self, block: Table) -> bool:
        """It has no meaning of its own, and no other rule reads it."""
        if registry.find(block["kind"]) is not Custom or block.get("require"):
            return False
        rule_id = typed(block, "id", str, "")
        if rule_id and (rule_id in self._words_read or not is_name(rule_id)):
            return False
        for key in block:
            if key not in (*_STYLE_KEYS, *(ONLY_DESCRIBING if rule_id else ["kind"])):
                raise InputError(f"the style has the key {quoted(key)}, but no `require` and no other `kind`")
        return True

    def _rules_of_kind(self, entry: Table) -> list[Rule]:
        if not _is_block(entry):
            return super()._rules_of_kind(entry)
        if self._is_undecided(entry):
            raise InputError("a style inside another rule needs a `require`, or another `kind`")
        style = style_of(entry, self._layout)
        if not style.marks:
            raise InputError(f"the style {quoted(style.name)} has no clues")
        keys = {key: value for key, value in entry.items() if key not in _STYLE_KEYS}
        if registry.find(keys["kind"]) is Custom:
            alike = dict.fromkeys(Mark((cell,)) for cell in style.lookalikes)
            custom = as_custom(replace(style, marks=(*style.marks, *alike)))
            for place, clue in enumerate(entry["clues"]):  # A mark cannot tell [3] from 3.
                if isinstance(clue, Mapping) and isinstance(clue.get("clue"), list):
                    listed = ClueTable.from_plain({"clue": clue["clue"]}).clue
                    custom["clues"][place] = replace(custom["clues"][place], clue=listed)
            return super()._rules_of_kind(custom | keys)

        from encoders.formats.drawings.meanings import rules_for

        kind, rule_id = keys.pop("kind"), coerce(keys.pop("id", ""), str)
        keys.pop("require", None)
        settings = {key: value for key, value in keys.items() if key not in ORIGIN_KEYS}
        origin = origin_of({**keys, "style": style.name})
        rules = rules_for(style, Meaning(kind, settings), self._layout)
        if rule_id and len({rule.kind for rule in rules}) > 1:
            rules = [AllOf(tuple(rules))]  # Rules of two kinds cannot share an id.
        return [rule.with_id(rule_id).with_origin(origin) for rule in rules]


def _words_in(written: object) -> Iterator[str]:
    """The words of all texts that could name an id: in expressions, and in place of clues or cells."""
    waiting = [written]
    while waiting:
        value = waiting.pop()
        if isinstance(value, str):
            yield from re.findall(r"\w+", value)
        elif isinstance(value, Mapping):
            waiting += [each for key, each in value.items() if key not in ONLY_DESCRIBING]
        elif isinstance(value, list):
            waiting += value


def _may_wait_for_values(entry: Table) -> bool:
    """A block that has been edited does not, since a style would not keep the edits."""
    is_edited = not entry.keys().isdisjoint(["id", "require", "sentences", "partly"])
    return "form" in entry and entry.get("guessed") is True and entry.get("on") == "values" and not is_edited


def _is_block(entry: Table) -> bool:
    """Without a `form`, the `style` of a built-in rule only tells what drawing the rule was read from."""
    if "style" not in entry or not isinstance(entry.get("kind"), str):
        return False
    return registry.find(entry["kind"]) is Custom or "form" in entry


def style_of(block: Table, layout: Layout) -> Style:
    name = typed(block, "style", str, "")
    form = block.get("form", "shape")
    if form not in get_args(Form):
        raise unknown("form", form, get_args(Form))
    with at("colour"):
        written = coerce(block.get("colour", ""), str)
        nearest = PALETTE[in_palette(written)] if written else ""
    code = written if written.startswith("#") else nearest
    clues = block.get("clues", [])
    if not isinstance(clues, list):
        raise InputError(f'clues: expected a list such as ["r1c1 r1c2"], found {quoted(clues)}')
    marks = []
    for number, clue in enumerate(clues, 1):
        with at(f"clue {number}"):
            marks.append(_mark_of(clue, layout))
    return Style(name, form, word_for(code), code, tuple(marks), typed(block, "lookalikes", Cells, ()))


def _mark_of(clue: object, layout: Layout) -> Mark:
    keys = dict(clue) if isinstance(clue, Mapping) else {"cells": clue}
    label = coerce(keys.pop("label", ""), str)
    head = coerce(keys.pop("head", ()), Cells)
    forks = coerce(keys.pop("forks", False), bool)
    table = ClueTable.from_plain(keys)
    if table.others or table.index is not None:
        raise InputError("a style's clue has only its place, and the keys clue, label, head and forks")
    if label and table.clue is not None:
        raise InputError("it has a clue and a label; keep one")
    cells = table.cells_on(layout)
    if not cells:
        raise InputError("it has no cells")
    for cell in (*cells, *head):
        layout.require_on_grid(cell)
    return Mark(cells, label or label_of(table.clue), head, table.place, forks, table.direction)

"""From a style and its meaning to rules. A mark's place and label fill the keys that the kind declares."""

import re
from collections.abc import Sequence

from encoders.errors import InputError, at, quoted, unknown
from encoders.formats.drawings.crossings import apart_or_as_one
from encoders.formats.drawings.custom_clues import as_custom
from encoders.formats.drawings.forms import can_take, forms_of, kinds_fitting
from encoders.model.cell import Cells, names
from encoders.model.fields import fields_of, keys_of
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle, validate_rule
from encoders.model.rule import Rule
from encoders.model.styles import IN_CELLS, Keys, Mark, Meaning, Style, all_cells
from encoders.rules import registry
from encoders.rules.bases import LineRule
from encoders.rules.expressions.custom import Custom
from encoders.rules.expressions.named import NamedRule

LABEL_KEYS = ("clue", "total", "digits", "difference", "ratio", "says")
_ROMAN = {"V": 5, "X": 10, "XV": 15}


def rules_for(style: Style, meaning: Meaning, layout: Layout) -> list[Rule]:
    """Raises `InputError` if the kind does not fit the style or one of its marks."""
    kind, settings = registry.find(meaning.kind), registry.implied(meaning.kind, meaning.settings)
    if kind is Custom:
        return [_rule(kind, as_custom(style) | settings, layout)]
    _require_fit(kind, style, settings)
    with at(style.name):
        if keys := _keys_for_all_marks(kind, style, layout):
            return [_rule(kind, _merged(settings, keys), layout)]
        rules = []
        for mark in _marks_of(style, layout):
            with at(names(mark.cells[:2])):
                rules.append(_rule_for_mark(kind, style, mark, settings, layout))
        if kind.drawn_as.crossings_may_join and style.form == "line":
            rules = apart_or_as_one(rules, style, kind.kind, settings, layout)
        # Some marks may need another kind, as a pill does. A file lists successive rules of a kind as one.
        return sorted(rules, key=lambda rule: rule.kind != kind.kind)


def _require_fit(kind: type[Rule], style: Style, settings: Keys) -> None:
    if not can_take(kind, style):
        fitting = ", ".join(kinds_fitting(style.form))
        advice = f"these do: {fitting}" if fitting else "no kind does, but it can be decoration"
        raise InputError(f"{kind.kind} does not fit {quoted(style.name)}; {advice}")
    for key in settings:
        if key not in (*keys_of(kind), "on"):
            raise unknown(f"setting of {kind.kind}", key, keys_of(kind))


def _merged(settings: Keys, place: Keys) -> Keys:
    for key in place:
        if key in settings:
            raise InputError(f"{key} is no setting, since the drawing gives it")
    return {**settings, **place}


def _rule(kind: type[Rule], keys: Keys, layout: Layout) -> Rule:
    for field in fields_of(kind):
        if field.required and field.key not in keys:
            raise InputError(f"{kind.kind} needs a setting {field.key}=... ({field.help})")
    rule = registry.rule(kind.kind, **keys)
    validate_rule(rule, layout)
    if isinstance(rule, NamedRule) and not keys.get("layer"):
        Puzzle(layout, [rule])  # Its clues are checked only in a puzzle.
    return rule


def _keys_for_all_marks(kind: type[Rule], style: Style, layout: Layout) -> Keys | None:
    """None unless one rule of the kind holds all the marks."""
    if issubclass(kind, NamedRule):
        return {"clues": [clue for mark in style.marks for clue in _named_clues(kind, style, mark, layout)]}
    if keys_from := kind.drawn_as.all_marks:
        _require_no_labels(style.marks, kind)
        return keys_from(style)
    if kind.clue_field == "cells" or kind.drawn_as.takes_lookalikes:
        _require_no_labels(style.marks, kind)
        lookalikes = style.lookalikes if kind.drawn_as.takes_lookalikes else ()
        return {"cells": tuple(dict.fromkeys(all_cells(style.marks) + lookalikes))}
    return None


def _marks_of(style: Style, layout: Layout) -> Sequence[Mark]:
    """Scattered cells of one colour, as many as there are digits, are one clue."""
    if style.form != "cell" or all(len(mark.cells) > 1 for mark in style.marks):
        return style.marks
    cells = all_cells(style.marks)
    if len(cells) != len(layout.digits):
        raise InputError("it is not clear which of the cells belong together")
    return [Mark(tuple(sorted(cells)))]


def _rule_for_mark(kind: type[Rule], style: Style, mark: Mark, settings: Keys, layout: Layout) -> Rule:
    if mark.forks and style.form == "line" and kind.drawn_as.forked:
        meaning = kind.drawn_as.forked(mark.cells, settings, layout)
        return registry.rule(meaning.kind, **meaning.settings)
    _require_unforked(kind, style, mark, settings)
    if len(mark.head) > 1 and kind.drawn_as.with_pill:
        kind = registry.find(kind.drawn_as.with_pill)
    keys = dict(_merged(settings, _place(kind, mark, layout)))
    label_key = next((key for key in LABEL_KEYS if key in keys_of(kind)), None)
    if style.form == "letter":  # The letter names the style, and only a Roman numeral says more.
        if label_key == "total" and mark.label in _ROMAN:
            keys.setdefault("total", _ROMAN[mark.label])
    elif label_key and mark.label not in ("", "?"):
        keys[label_key] = _value(label_key, mark.label, layout)
    else:
        _require_no_labels([mark], kind)
    return _rule(kind, keys, layout)


def _place(kind: type[Rule], mark: Mark, layout: Layout) -> Keys:
    """The keys that say where a clue lies."""
    keys = set(keys_of(kind))
    if mark.place and mark.place.keys() <= keys:
        return dict(mark.place)
    if "pill" in keys:
        return {"pill": mark.head, "cells": mark.cells}
    if "lines" in keys:
        return {"lines": [_all_of(mark)]}
    if "cells" not in keys:
        return {"direction": _main_diagonal(mark.cells, layout)}
    return {"cells": _all_of(mark) if issubclass(kind, LineRule) else tuple(dict.fromkeys(_all_of(mark)))}


def _all_of(mark: Mark) -> Cells:
    if len(mark.head) > 1:
        raise InputError("only an arrow can start in a pill")
    return mark.head + mark.cells


def _main_diagonal(cells: Cells, layout: Layout) -> str:
    # With several grids, the kind `diagonal` would also bind those that the line does not cross.
    if not layout.grids and len(set(cells)) == layout.height == layout.width:
        if all(cell.row == cell.column for cell in cells):
            return "falling"
        if all(cell.row + cell.column == layout.width + 1 for cell in cells):
            return "rising"
    raise InputError("it is no main diagonal; for other cells without repeats, the kind is extra-region")


def _value(key: str, label: str, layout: Layout) -> object:
    if key == "says":
        return label
    if key == "digits" and re.fullmatch(r"[0-9 ,?]{1,40}", label):
        return [int(digit) for digit in re.findall("[0-9]" if max(layout.digits) < 10 else "[0-9]+", label)]
    if re.fullmatch("-?[0-9]{1,9}", label):
        return int(label)
    raise InputError(f"its label {quoted(label)} is not a number")


def _require_no_labels(marks: Sequence[Mark], kind: type[Rule]) -> None:
    for mark in marks:
        if mark.label not in ("", "?"):
            raise InputError(f"{kind.kind} has no use for the label {quoted(mark.label)}")


def _require_unforked(kind: type[Rule], style: Style, mark: Mark, settings: Keys) -> None:
    drawn_as = kind.drawn_as
    may_fork = drawn_as.on_any_walk if style.form == "line" else drawn_as.on_each_branch
    has_settings = all(settings.get(key) == value for key, value in drawn_as.forks_only_with.items())
    if mark.forks and not (may_fork and has_settings):
        raise InputError(f"it is a line of several branches, on which {kind.kind} has no one meaning")


def _named_clues(kind: type[NamedRule], style: Style, mark: Mark, layout: Layout) -> list[Keys]:
    look = kind.recipe.look
    with at(names(mark.cells[:2])):
        _require_unforked(kind, style, mark, {})
        label = mark.label.removeprefix(look.prefix if look else "")
        numbers = [_value("clue", word, layout) for word in label.split() if word != "?"]
        clue: dict[str, object] = {}
        if numbers:
            clue["clue"] = numbers if kind.recipe.listed or len(numbers) > 1 else numbers[0]
        if "side" in mark.place:
            return [{**mark.place, **clue}]
        if forms_of(kind) == IN_CELLS:
            return [{"cells": (cell,), **clue} for cell in all_cells([mark])]
        return [{"cells": _all_of(mark), **clue}]

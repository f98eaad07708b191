"""From a style and its meaning to rules.

Which forms a kind fits, and which key takes a mark's label, follow from its class and its fields. So
plug-ins and named rules need no entry here. The tables hold the exceptions.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from encoders.errors import InputError, at, quoted, unknown
from encoders.model.cell import Cells, names
from encoders.model.fields import fields_of
from encoders.model.layout import Layout
from encoders.model.puzzle import validate_rule
from encoders.model.rule import Rule
from encoders.model.styles import Form, Mark, Meaning, Style
from encoders.rules import registry
from encoders.rules.bases import LineRule
from encoders.rules.named.rule import NamedRule
from encoders.rules.pairs import Pair

_Keys = dict[str, Any]

_DIRECTED: set[Form] = {"thermometer", "arrow", "pointed line"}
_TWO_ENDED: set[Form] = {"line between circles", "line between diamonds"}
_LINES: set[Form] = {"line", "diagonal", *_DIRECTED, *_TWO_ENDED}
_EDGES: set[Form] = {"dot", "letter", "sign"}
_IN_CELLS: set[Form] = {"circle", "square", "diamond", "cell", "cage"}
_AREAS: set[Form] = {"cage", "cell", "corner circle", "dot", "letter", "outside arrow", *_LINES}

_FORMS: Mapping[str, set[Form]] = {
    "thermo": _DIRECTED,
    "arrow": _DIRECTED,
    "pill-arrow": {"arrow"},
    "average-arrow": _DIRECTED,
    "index-line": _DIRECTED,
    "value-indexing": _DIRECTED,
    "between": {"line", *_TWO_ENDED},
    "double-arrow": {"line", *_TWO_ENDED},
    "lockout": {"line", *_TWO_ENDED},
    "split-pea": _TWO_ENDED,
    "greater-than": {"sign"},
    "quadruple": {"corner circle"},
    "diagonal": {"diagonal", "line", "cell"},
    "counting-circles": _IN_CELLS,
    "renban": _AREAS,
    "nabner": _AREAS,
    "sum": _AREAS,
    "magic-square": {"cage", "cell"},
    "clone": {"cage", "cell"},
    "same-values": _AREAS,
    "equal-sums": _AREAS,
}
_FORMS_BY_FIGURE: Mapping[str, set[Form]] = {
    "line": _LINES,
    "arrow": _DIRECTED,
    "cage": _AREAS,
    "dot": {"dot", "corner circle", "circle"},
    "outside": {"outside number"},
}
"""For a named rule, by the figure that draws it. Any other figure marks single cells."""

_LABEL_KEYS = ("clue", "total", "digits", "difference", "ratio", "says")
_ROMAN = {"V": 5, "X": 10, "XV": 15}
_ON_ANY_WALK = ("whisper", "same-difference", "renban", "nabner")
"""The kinds that are about neighbours or about the set of cells, so that a line may fork."""
_ON_EACH_BRANCH = ("thermo", "arrow", "pill-arrow", "average-arrow", "whisper")


def fits(form: Form, kind: str) -> bool:
    """Whether marks of this form can be clues of this kind."""
    return form in _forms_of(registry.find(kind))


def kinds_fitting(form: Form) -> list[str]:
    return [kind for kind, rule_class in registry.kinds().items() if form in _forms_of(rule_class)]


def _forms_of(kind: type[Rule]) -> set[Form]:
    keys = _keys_of(kind)
    if kind.kind in _FORMS:
        return _FORMS[kind.kind]
    if issubclass(kind, NamedRule):
        return _FORMS_BY_FIGURE.get(kind.recipe.look.shape, _IN_CELLS) if kind.recipe.look else set()
    if {"side", "line"} <= keys:
        return {"outside number"}
    if {"start", "direction"} <= keys:
        return {"outside arrow"}
    if issubclass(kind, Pair):
        return _EDGES
    if issubclass(kind, LineRule) or "lines" in keys:
        return _LINES
    if "cells" not in keys or not keys.isdisjoint(("cell", "counter")):
        return set()
    return _IN_CELLS if kind.clue_field == "cells" else _AREAS


def _keys_of(kind: type[Rule]) -> set[str]:
    return {field.key for field in fields_of(kind)}


def rules_for(style: Style, meaning: Meaning, layout: Layout) -> list[Rule]:
    """Raises `InputError` if the kind does not fit the style or one of its marks."""
    kind = registry.find(meaning.kind)
    if style.form not in _forms_of(kind):
        fitting = ", ".join(kinds_fitting(style.form))
        advice = f"these do: {fitting}" if fitting else "no kind does, but it can be decoration"
        raise InputError(f"{kind.kind} does not fit {quoted(style.name)}; {advice}")
    for key in meaning.settings:
        if key not in {*_keys_of(kind), "on"}:
            raise unknown(f"setting of {kind.kind}", key, sorted(_keys_of(kind)))
    if kind.kind in _FOR_ALL_MARKS:
        with at(style.name):
            _require_no_labels(style.marks, kind)
            return [_rule(kind, {**meaning.settings, **_FOR_ALL_MARKS[kind.kind](style.marks)}, layout)]
    if issubclass(kind, NamedRule):
        clues = [clue for mark in style.marks for clue in _named_clues(kind, style, mark, layout)]
        with at(style.name):
            return [_rule(kind, {**meaning.settings, "clues": clues}, layout)]
    if kind.clue_field == "cells":
        with at(style.name):
            _require_no_labels(style.marks, kind)
            return [_rule(kind, {**meaning.settings, **_all_cells(style.marks)}, layout)]
    rules = []
    for mark in _marks_of(style, layout):
        with at(f"{style.name} at {names(mark.cells[:2])}"):
            rules.append(_rule_for_mark(kind, style, mark, meaning, layout))
    return rules


def _rule(kind: type[Rule], keys: _Keys, layout: Layout) -> Rule:
    for field in fields_of(kind):
        if field.required and field.key not in keys:
            raise InputError(f"{kind.kind} needs a setting {field.key}=... ({field.help})")
    rule = registry.rule(kind.kind, **keys)
    validate_rule(rule, layout)
    return rule


def _marks_of(style: Style, layout: Layout) -> Sequence[Mark]:
    """Scattered cells of one colour, as many as there are digits, are one clue."""
    cells = _all_cells(style.marks)["cells"]
    is_scattered = any(len(mark.cells) == 1 for mark in style.marks)
    if style.form == "cell" and is_scattered:
        if len(cells) != len(layout.digits):
            raise InputError(f"it is not clear which cells of {quoted(style.name)} belong together")
        return [Mark(tuple(sorted(cells)))]
    return style.marks


def _rule_for_mark(kind: type[Rule], style: Style, mark: Mark, meaning: Meaning, layout: Layout) -> Rule:
    _require_unforked(kind, style, mark, meaning.settings)
    if len(mark.head) > 1 and kind.kind == "arrow":
        kind = registry.find("pill-arrow")
    keys = {**meaning.settings, **_place(kind, mark, layout)}
    label_key = next((key for key in _LABEL_KEYS if key in _keys_of(kind)), None)
    if style.form == "letter":  # The letter names the style, and only a Roman numeral says more.
        if label_key == "total" and mark.label in _ROMAN:
            keys.setdefault("total", _ROMAN[mark.label])
    elif label_key and mark.label not in ("", "?"):
        keys[label_key] = _value(label_key, mark.label, layout)
    else:
        _require_no_labels([mark], kind)
    return _rule(kind, keys, layout)


def _place(kind: type[Rule], mark: Mark, layout: Layout) -> _Keys:
    """The keys that say where a clue lies."""
    keys = _keys_of(kind)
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
    if len(set(cells)) == layout.height == layout.width:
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


def _require_unforked(kind: type[Rule], style: Style, mark: Mark, settings: Mapping[str, object]) -> None:
    allowed = _ON_EACH_BRANCH if style.form in _DIRECTED else _ON_ANY_WALK
    only_alternates = settings.get("modulus") == 2
    if mark.forks and kind.kind not in allowed and not only_alternates:
        raise InputError(f"it forks, and {kind.kind} has no one meaning on a line that does")


def _named_clues(kind: type[NamedRule], style: Style, mark: Mark, layout: Layout) -> list[_Keys]:
    look = kind.recipe.look
    with at(f"{style.name} at {names(mark.cells[:2])}"):
        _require_unforked(kind, style, mark, {})
        label = mark.label.removeprefix(look.prefix if look else "")
        numbers = [_value("clue", word, layout) for word in label.split() if word != "?"]
        clue: _Keys = {}
        if numbers:
            clue["clue"] = numbers if kind.recipe.listed or len(numbers) > 1 else numbers[0]
        if style.form == "outside number":
            return [{**mark.place, **clue}]
        if _forms_of(kind) == _IN_CELLS:
            return [{"cells": (cell,), **clue} for cell in mark.cells]
        return [{"cells": _all_of(mark), **clue}]


def _all_cells(marks: Sequence[Mark]) -> _Keys:
    return {"cells": tuple(dict.fromkeys(cell for mark in marks for cell in mark.cells))}


def _groups(marks: Sequence[Mark]) -> _Keys:
    return {"groups": [tuple(dict.fromkeys(_all_of(mark))) for mark in marks]}


def _clones(marks: Sequence[Mark]) -> _Keys:
    groups = [tuple(sorted(mark.cells)) for mark in marks]
    shapes = {tuple(cell.shifted(-group[0].row, -group[0].column) for cell in group) for group in groups}
    if len(shapes) > 1:
        raise InputError("clones must all have one shape, neither turned nor mirrored")
    return {"groups": groups}


_FOR_ALL_MARKS: Mapping[str, Callable[[Sequence[Mark]], _Keys]] = {
    "counting-circles": _all_cells,
    "equal-sums": _groups,
    "same-values": _groups,
    "clone": _clones,
}
"""The kinds of which all the marks of a style make one rule, with the keys that they give it."""

"""Which forms of mark can be the clues of a kind of rule.

It follows from the kind's class and fields, so plug-ins and named rules need no entry in the table.
"""

from collections.abc import Mapping

from encoders.model.fields import keys_of
from encoders.model.rule import Rule
from encoders.model.styles import Form
from encoders.rules.bases import LineRule
from encoders.rules.digits.pairs import Pair
from encoders.rules.stated.named import NamedRule

DIRECTED: set[Form] = {"thermometer", "arrow", "pointed line"}
_TWO_ENDED: set[Form] = {"line between circles", "line between diamonds"}
_LINES: set[Form] = {"line", "diagonal", *DIRECTED, *_TWO_ENDED}
_EDGES: set[Form] = {"dot", "letter", "sign"}
IN_CELLS: set[Form] = {"circle", "square", "diamond", "cell", "cage"}
_AREAS: set[Form] = {"cage", "cell", "corner circle", "dot", "letter", "outside arrow", *_LINES}

_FORMS: Mapping[str, set[Form]] = {
    "thermo": DIRECTED,
    "arrow": {"arrow", "thermometer"},
    "pill-arrow": {"arrow"},
    "average-arrow": {"arrow", "thermometer"},
    "index-line": DIRECTED,
    "value-indexing": DIRECTED,
    "between": {"line", *_TWO_ENDED},
    "double-arrow": {"line", *_TWO_ENDED},
    "lockout": {"line", *_TWO_ENDED},
    "split-pea": _TWO_ENDED,
    "greater-than": {"sign"},
    "quadruple": {"corner circle"},
    "diagonal": {"diagonal", "line", "cell"},
    "counting-circles": IN_CELLS,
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
    "arrow": {"arrow"},
    "cage": _AREAS,
    "dot": {"dot", "corner circle", "circle"},
    "outside": {"outside number"},
}
"""For a named rule, by the figure that draws it. Any other figure marks single cells."""


def forms_of(kind: type[Rule]) -> set[Form]:
    keys = set(keys_of(kind))
    if kind.kind in _FORMS:
        return _FORMS[kind.kind]
    if issubclass(kind, NamedRule):
        return _FORMS_BY_FIGURE.get(kind.recipe.look.shape, IN_CELLS) if kind.recipe.look else set()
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
    return IN_CELLS if kind.clue_field == "cells" else _AREAS

"""Which forms of mark can be the clues of a kind of rule.

Unless the kind declares them, they follow from its class and fields, so most kinds declare none.
"""

from collections.abc import Mapping

from encoders.model.fields import keys_of
from encoders.model.rule import Rule
from encoders.model.styles import AREAS, DIRECTED, IN_CELLS, LINES, Form, Style, all_cells
from encoders.rules import registry
from encoders.rules.bases import LineRule
from encoders.rules.digits.pairs import Pair
from encoders.rules.expressions.named import NamedRule

_FORMS_BY_FIGURE: Mapping[str, set[Form]] = {
    "line": LINES,
    "arrow": {"arrow"},
    "cage": AREAS,
    "dot": {"dot", "corner circle", "circle"},
    "outside": {"outside number"},
}
"""For a named rule, by the figure that draws it. Any other figure marks single cells."""
_RAYS: set[Form] = {"outside number", "outside arrow", "arrow in a cell"}
"""The forms that point at a straight run of cells."""


def forms_of(kind: type[Rule]) -> set[Form]:
    keys = set(keys_of(kind))
    if kind.drawn_as.forms:
        return set(kind.drawn_as.forms)
    if issubclass(kind, NamedRule):
        return _FORMS_BY_FIGURE.get(kind.recipe.look.shape, IN_CELLS) if kind.recipe.look else set()
    if {"side", "line"} <= keys:
        return {"outside number"}
    if {"start", "direction"} <= keys:
        return {"outside arrow"}
    if issubclass(kind, Pair):
        return {"dot", "letter", "sign"}
    if issubclass(kind, LineRule) or "lines" in keys:
        return LINES
    if "cells" not in keys or not keys.isdisjoint(("cell", "counter")):
        return set()
    return IN_CELLS if kind.clue_field == "cells" else AREAS


def can_take(kind: type[Rule], style: Style) -> bool:
    """Whether the marks give all that the kind needs, even if it is not usually drawn so.

    A kind for directed lines needs a direction, and one for other lines an order, which any two cells have.
    """
    forms, keys = forms_of(kind), keys_of(kind)
    are_beside_lines = all("side" in mark.place for mark in style.marks)
    if style.form in forms or (are_beside_lines and "outside number" in forms):
        return True
    if not forms or "pill" in keys or not all(mark.cells for mark in style.marks):
        return False
    are_pairs = all(len(all_cells([mark])) == 2 for mark in style.marks)
    if forms <= DIRECTED or "lines" in keys:
        return style.form in DIRECTED | _RAYS or style.has_starts
    if forms <= LINES:
        return style.form in LINES | _RAYS or are_pairs
    if forms == IN_CELLS:
        return style.form not in _RAYS
    if issubclass(kind, Pair):
        return "dot" in forms and are_pairs
    return forms >= AREAS


def fits(form: Form, kind: str) -> bool:
    """Whether this kind is usually drawn with marks of this form."""
    return form in forms_of(registry.find(kind))


def kinds_fitting(form: Form) -> list[str]:
    return [kind for kind, rule_class in registry.kinds().items() if form in forms_of(rule_class)]

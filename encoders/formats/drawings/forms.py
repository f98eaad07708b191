"""Which forms of mark can be the clues of a kind of rule.

Unless the kind declares them, they follow from its class and fields, so most kinds declare none.
"""

from collections.abc import Mapping

from encoders.model.fields import keys_of
from encoders.model.rule import Rule
from encoders.model.styles import AREAS, IN_CELLS, LINES, Form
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


def fits(form: Form, kind: str) -> bool:
    """Whether marks of this form can be clues of this kind."""
    return form in forms_of(registry.find(kind))


def kinds_fitting(form: Form) -> list[str]:
    return [kind for kind, rule_class in registry.kinds().items() if form in forms_of(rule_class)]

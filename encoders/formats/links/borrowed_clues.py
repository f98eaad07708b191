"""Setters borrow an editor's clues for their look. Such a clue is not applied against the prose."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from encoders.formats.drawings.elements import StatedCage
from encoders.formats.links.sketch import Sketch, whole_number
from encoders.formats.prose.guessing import Guesses
from encoders.formats.prose.stated_clues import is_killer, redefined_kinds
from encoders.formats.prose.statements import Prose
from encoders.model.fields import cells_in
from encoders.model.puzzle import Contextual
from encoders.model.styles import Style
from encoders.rules.digits.cages import Killer
from encoders.rules.digits.houses import ExtraRegion
from encoders.rules.digits.sums import Sum


def cages_of(sketch: Sketch, styles: Sequence[Style]) -> list[StatedCage]:
    return [stated for stated in sketch.stated_cages if any(stated.cage in style.parts for style in styles)]


def without_cages(sketch: Sketch, cages: Collection[StatedCage]) -> Sketch:
    """The sketch in which these cages are only drawings."""
    brought = {each for stated in cages for each in stated.brought}
    sketch = sketch.without(brought)
    return replace(
        sketch,
        rules=[rule for rule in sketch.rules if rule not in brought],
        unapplied=[*sketch.unapplied, *(stated.cage for stated in cages)],
        stated_cages=[stated for stated in sketch.stated_cages if stated not in cages],
    )


def as_the_prose_allows(sketch: Sketch, styles: Sequence[Style], found: Guesses) -> Sketch:
    """The sketch with its stated clues applied only as far as the guess applies them."""
    withheld, loosened = [], []
    for style in styles:
        kinds = {each.meaning.kind for each in found.guesses if each.style == style.name}
        for stated in cages_of(sketch, [style]):
            cells, total = stated.cage.cells, whole_number(stated.cage.label)
            if Killer.kind in kinds or (ExtraRegion.kind in kinds and total is None):
                continue
            if Sum.kind in kinds and total is not None:
                loosened.append(stated)
            elif kinds or not is_killer(len(cells), total is not None, style, found.prose, sketch.layout):
                withheld.append(stated)
    sketch = _with_repeats(without_cages(sketch, withheld), loosened)
    return _without_redefined(sketch, found.prose)


def _with_repeats(sketch: Sketch, cages: Sequence[StatedCage]) -> Sketch:
    sums = {
        rule: Sum(rule.cells, rule.total)
        for stated in cages
        for rule in stated.brought
        if isinstance(rule, Killer) and rule.total is not None
    }
    return replace(
        sketch, rules=[sums.get(rule, rule) if type(rule) is Killer else rule for rule in sketch.rules]
    )


def _without_redefined(sketch: Sketch, prose: Prose) -> Sketch:
    kinds = redefined_kinds(prose)
    withheld = [rule for rule in sketch.rules if rule.kind in kinds]
    if not withheld:
        return sketch
    # With a mark missing, "all are given" would forbid the very pair that it marks.
    withheld += [rule for rule in sketch.rules if isinstance(rule, Contextual) and rule.kind not in kinds]
    kept = [rule for rule in sketch.rules if rule not in withheld]
    sketch = replace(sketch, rules=kept, unapplied=list(sketch.unapplied))
    for rule in withheld:
        sketch.ignore(f"redefined {rule.kind} clue", cells_in(rule), rule.in_full(sketch.layout))
    return sketch

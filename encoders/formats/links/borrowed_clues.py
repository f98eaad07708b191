"""Setters borrow an editor's clues for their look. Such a clue is not applied against the prose."""

from collections.abc import Sequence
from dataclasses import replace

from encoders.formats.links.sketch import Sketch, whole_number
from encoders.formats.prose.guessing import Guesses
from encoders.formats.prose.stated_clues import is_killer, redefined_kinds
from encoders.formats.prose.statements import Prose
from encoders.model.fields import cells_in
from encoders.model.puzzle import Contextual
from encoders.model.rule import Rule
from encoders.model.styles import Style
from encoders.rules.digits.cages import Killer
from encoders.rules.digits.houses import ExtraRegion
from encoders.rules.digits.sums import Sum


def as_the_prose_allows(sketch: Sketch, styles: Sequence[Style], found: Guesses) -> Sketch:
    """The sketch with its stated clues applied only as far as the guess applies them."""
    withheld = []
    loosened: dict[Rule, Rule] = {}
    for style in styles:
        kinds = {each.meaning.kind for each in found.guesses if each.style == style.name}
        for stated in sketch.cages_of([style]):
            cells, total = stated.cage.cells, whole_number(stated.cage.label)
            if Killer.kind in kinds or (ExtraRegion.kind in kinds and total is None):
                continue
            if Sum.kind in kinds and total is not None:
                loosened[Killer(cells, total)] = Sum(cells, total)
            elif kinds or not is_killer(len(cells), total is not None, style, found.prose, sketch.layout):
                withheld.append(stated)
    sketch = sketch.without_cages(withheld)
    sketch = replace(sketch, rules=[loosened.get(rule, rule) for rule in sketch.rules])
    return _without_redefined(sketch, found.prose)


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

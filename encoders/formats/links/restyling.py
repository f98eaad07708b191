"""Giving the styles of a link their meanings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from encoders.formats.drawings.meanings import rules_for
from encoders.formats.links.sketch import Sketch
from encoders.model.frozen import FrozenMap
from encoders.model.rule import Origin
from encoders.model.styles import Meaning, Style


def with_meanings(
    sketch: Sketch,
    styles: Sequence[Style],
    meanings: Mapping[Style, Sequence[Meaning]],
    origins: Mapping[tuple[str, str], Origin] = FrozenMap(),
) -> Sketch:
    """The sketch with rules in place of some of its styles. A style with no meanings is decoration.

    Only the elements of the other styles stay, so whatever repeats the grid goes too.
    `origins` has those of the guessed rules, by style and kind.
    """
    kept = {part for style in styles if style not in meanings for part in style.parts}
    restyled = {part for style in meanings for part in style.parts}
    replaced = {each for stated in sketch.stated_cages if stated.cage in restyled for each in stated.brought}
    rules = [rule for rule in sketch.rules if rule not in replaced]
    for style, its_meanings in meanings.items():
        for meaning in its_meanings:
            origin = origins.get((style.name, meaning.kind), Origin(style.name))
            rules += [rule.with_origin(origin) for rule in rules_for(style, meaning, sketch.layout)]
    return replace(sketch.without((set(sketch.elements) - kept) | replaced), rules=rules)

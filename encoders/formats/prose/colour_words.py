"""Which drawn styles a setter's colour words mean. Such a word is "blue", or with its look "light_blue"."""

import math
from collections.abc import Collection, Sequence

from encoders.formats.prose.tables import vocabulary
from encoders.model.styles import Style


def hue_of(word: str) -> str:
    return word.rpartition("_")[2]


def possibly_meant(word: str, styles: Sequence[Style]) -> list[Style]:
    exact = [style for style in styles if style.colour == hue_of(word)]
    return exact or [style for style in styles if style.colour in vocabulary().hues[word]]


def surely_meant(word: str, styles: Sequence[Style], spoken: Collection[str]) -> list[Style]:
    """`spoken` has all the colour words that the prose uses for such styles, since they compete."""
    hues = {hue_of(each) for each in (*spoken, word)}
    homes = {hue: _drawn_as(hue, styles, hues) for hue in hues}
    hue = hue_of(word)
    alike = [style for style in styles if style.colour == homes[hue]]
    sharing = sorted(each for each in hues if homes[each] == homes[hue])
    if len(sharing) > 1 and alike:
        alike = _share_of(hue, sharing, alike)
    return _with_look(word, alike, [each for each in spoken if hue_of(each) == hue and each != word])


def _drawn_as(hue: str, styles: Sequence[Style], spoken: Collection[str]) -> str | None:
    """The hue itself if it is drawn, or else its one neighbour that has a style to spare."""
    drawn = [style.colour for style in styles]
    if hue in drawn:
        return hue
    near = [each for each in vocabulary().hues[hue] if each in drawn]
    spare = [each for each in near if each not in spoken] or [each for each in near if drawn.count(each) > 1]
    return spare[0] if len(spare) == 1 else None


def _share_of(hue: str, sharing: Sequence[str], styles: Sequence[Style]) -> list[Style]:
    """Each style goes to the nearest of the words, provided that every word gets one."""
    nearest = [min(sharing, key=lambda each: _distance(each, style)) for style in styles]
    if set(nearest) != set(sharing):
        return []
    return [style for style, its_hue in zip(styles, nearest, strict=True) if its_hue == hue]


def _distance(hue: str, style: Style) -> float:
    typical = vocabulary().typical[hue]
    return math.dist(bytes.fromhex(typical[1:]), bytes.fromhex((style.code or typical)[1:]))


def _with_look(word: str, styles: Sequence[Style], rivals: Sequence[str]) -> list[Style]:
    """A style's name has a look, such as "thin", wherever that tells it from another."""
    if own := [style for style in styles if _has_look(style, word)]:
        return own
    if "_" in word and any("_" in rival for rival in rivals):
        return []
    others = [style for style in styles if not any(_has_look(style, rival) for rival in rivals)]
    return others or list(styles)


def _has_look(style: Style, word: str) -> bool:
    return word.rpartition("_")[0] in style.name.split()

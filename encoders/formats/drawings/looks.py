"""Recognised marks that look alike are grouped into styles, and each style gets a name of its own."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from encoders.formats.drawings.elements import Element, Figure, Stroke
from encoders.model.colours import code_for, lightness, look_alike, word_for
from encoders.model.layout import Layout
from encoders.model.styles import Form, Mark, Style


class Look(NamedTuple):
    """`noun` is the heart of a style's name. `size` is the width of a line or a figure, if it matters."""

    form: Form
    noun: str
    colour: str = ""
    size: float = 0
    is_dashed: bool = False
    rim: str = ""
    """The colour of a hollow figure's rim, unless that is black or grey."""


class Finding(NamedTuple):
    """Marks of one look, and the elements that draw them."""

    look: Look
    marks: Sequence[Mark]
    parts: Sequence[Element]
    has_starts: bool = False


OUTSIDE = Look("shape", "outside drawing")
"""Whatever lies wholly beside the grid and is no clue that we know. Most of it is decoration."""


def unrecognised(parts: Iterable[Element], colour: str, layout: Layout, noun: str = "shape") -> Finding:
    """One mark for elements that make no clue that we know. It keeps the cells that lie beside the grid."""
    elements = list(parts)
    cells = tuple(dict.fromkeys(cell for part in elements for cell in part.report.cells))
    texts = (part.report.text.strip() for part in elements if not isinstance(part, Stroke))
    mark = Mark(cells, " ".join(filter(None, texts)))
    is_on_a_corner = len(cells) == 4 and all(isinstance(part, Figure) for part in elements)
    is_outside = bool(cells) and sum(cell in layout for cell in cells) <= (1 if is_on_a_corner else 0)
    return Finding(OUTSIDE if is_outside else Look("shape", noun, colour), [mark], elements)


_USUALLY_BLACK = ("cage", "letter", "sign", "outside number", "outside arrow", "text", "corner circle")
"""The forms whose colour is said only to tell two styles apart."""
_STROKED = ("line", "thermometer", "line between circles", "line between diamonds", "diagonal", "border")
_MOST_ALIKE_SIZES = 1.6


def styles_of(findings: Iterable[Finding]) -> list[Style]:
    groups: dict[Look, list[Finding]] = defaultdict(list)
    first_alike: dict[Look, Look] = {}
    for finding in findings:
        look = finding.look
        if look not in first_alike:
            first_alike[look] = next((other for other in groups if _are_alike(look, other)), look)
        groups[first_alike[look]].append(finding)
    names = _names(list(groups))
    return [_style(names[look], look, group) for look, group in groups.items()]


def _style(name: str, look: Look, findings: Sequence[Finding]) -> Style:
    marks = tuple(dict.fromkeys(mark for finding in findings for mark in finding.marks))
    parts = frozenset(part for finding in findings for part in finding.parts)
    colour, has_starts = _colour(look), all(finding.has_starts for finding in findings)
    return Style(
        name, look.form, word_for(colour), code_for(colour), marks, has_starts=has_starts, parts=parts
    )


def _colour(look: Look) -> str:
    return look.rim or look.colour


def _are_alike(one: Look, other: Look) -> bool:
    if (one.form, one.noun, one.is_dashed) != (other.form, other.noun, other.is_dashed):
        return False
    smaller, larger = sorted((one.size, other.size))
    is_same_size = larger <= smaller * _MOST_ALIKE_SIZES
    return is_same_size and look_alike(one.colour, other.colour) and look_alike(one.rim, other.rim)


def _names(looks: Sequence[Look]) -> dict[Look, str]:
    """Each adjective is added only where it tells apart some looks that still share a name."""
    names = {look: look.noun if look.form in _USUALLY_BLACK else _in_colour(look) for look in looks}
    for namesakes in _namesakes(names):
        if len(set(map(_in_colour, namesakes))) > 1:
            names |= {look: _in_colour(look) for look in namesakes}
    for adjectives in (_dashed, _hollow, _by_lightness, _by_size):
        for namesakes in _namesakes(names):
            for look, adjective in adjectives(namesakes).items():
                names[look] = f"{adjective} {names[look]}"
    for namesakes in _namesakes(names):
        for number, look in enumerate(namesakes, 1):
            names[look] += f" {number}"
    return names


def _in_colour(look: Look) -> str:
    return f"{word_for(_colour(look))} {look.noun}".strip()


def _namesakes(names: dict[Look, str]) -> list[list[Look]]:
    by_name = defaultdict(list)
    for look, name in names.items():
        by_name[name].append(look)
    return [looks for looks in by_name.values() if len(looks) > 1]


def _dashed(looks: Sequence[Look]) -> dict[Look, str]:
    dashed = {look: "dashed" for look in looks if look.is_dashed}
    return dashed if len(dashed) < len(looks) else {}


def _hollow(looks: Sequence[Look]) -> dict[Look, str]:
    hollow = {look: "hollow" for look in looks if look.rim}
    return hollow if len(hollow) < len(looks) else {}


def _by_lightness(looks: Sequence[Look]) -> dict[Look, str]:
    return _extremes({look: lightness(_colour(look)) for look in looks}, 0.06, "dark", "light")


def _by_size(looks: Sequence[Look]) -> dict[Look, str]:
    words = ("thin", "thick") if looks[0].form in _STROKED else ("small", "large")
    return _extremes({look: look.size for look in looks}, 0.02, *words)


def _extremes(measures: dict[Look, float], step: float, low: str, high: str) -> dict[Look, str]:
    """The words for the looks at either end of a scale, if those ends are more than a step apart."""
    least, most = min(measures.values()), max(measures.values())
    if most - least <= step:
        return {}
    lowest = {look: low for look, measure in measures.items() if measure < least + step / 2}
    return lowest | {look: high for look, measure in measures.items() if measure > most - step / 2}

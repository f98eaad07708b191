"""The styles of drawing that have no meaning yet, each with the kinds of rule that it usually stands for."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from encoders.errors import InputError
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.styles import Form, Meaning, Style

_USUAL_KINDS: Mapping[Form, str] = {
    "line": "whisper renban region-sum-line palindrome",
    "thermometer": "thermo",
    "arrow": "arrow pill-arrow average-arrow",
    "pointed line": "thermo arrow",
    "line between circles": "between double-arrow",
    "line between diamonds": "lockout",
    "diagonal": "diagonal",
    "dot": "white-dot black-dot",
    "letter": "xv",
    "sign": "greater-than",
    "circle": "odd counting-circles",
    "square": "even",
    "corner circle": "quadruple",
    "cage": "killer sum product-cage",
    "cell": "extra-region maximum column-indexing",
    "outside number": "sandwich x-sum skyscraper numbered-room",
    "outside arrow": "little-killer",
}
_KIND_BY_COLOUR = {
    ("line", "purple"): "renban",
    ("line", "pink"): "renban",
    ("line", "blue"): "region-sum-line",
    ("line", "grey"): "palindrome",
    ("dot", "black"): "black-dot",
}
"""Where the colour makes another kind the likeliest."""

UNDECIDED = "undecided style"
"""What a verdict calls a block that is not applied."""


@dataclass(frozen=True)
class LegendEntry:
    """A style that is not applied. `name` is what `read_as` calls it, and `count` is its number of marks.

    `kinds` are usual meanings of such a drawing, the likeliest first. They owe nothing to the puzzle's prose.
    """

    name: str
    form: str
    colour: str
    count: int
    kinds: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"kinds": list(self.kinds)}


def legend(puzzle: Puzzle) -> tuple[LegendEntry, ...]:
    return tuple(
        LegendEntry(style.name, style.form, style.colour, len(style.marks), usual_kinds(style, puzzle.layout))
        for style in puzzle.styles
    )


def usual_kinds(style: Style, layout: Layout) -> tuple[str, ...]:
    kinds = _USUAL_KINDS.get(style.form, "").split()
    if likeliest := _KIND_BY_COLOUR.get((style.form, style.colour)):
        kinds.remove(likeliest)
        kinds.insert(0, likeliest)
    return tuple(kind for kind in kinds if _can_mean(style, kind, layout))


def _can_mean(style: Style, kind: str, layout: Layout) -> bool:
    from encoders.formats.drawings.meanings import rules_for

    try:
        rules_for(style, Meaning(kind), layout)
    except InputError:
        return False
    return True

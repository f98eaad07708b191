"""The styles of drawing that have no meaning yet, each with the kinds of rule that it usually stands for."""

from dataclasses import asdict, dataclass
from typing import Any

from encoders.errors import InputError
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.styles import Meaning, Style
from encoders.rules import registry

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
    usual = [kind for kind in registry.own_kinds().values() if style.form in kind.drawn_as.usual]
    usual.sort(key=lambda kind: (style.colour not in kind.drawn_as.colours, kind.drawn_as.usual[style.form]))
    return tuple(kind.kind for kind in usual if _can_mean(style, kind.kind, layout))


def _can_mean(style: Style, kind: str, layout: Layout) -> bool:
    from encoders.formats.drawings.meanings import rules_for

    try:
        rules_for(style, Meaning(kind), layout)
    except InputError:
        return False
    return True

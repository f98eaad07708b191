"""What a link only draws, grouped by its look. A style means nothing until `--as` or a guess says so."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from encoders.errors import encodable
from encoders.model.cell import Cells
from encoders.model.fields import plain
from encoders.model.frozen import FrozenMap
from encoders.model.layout import Layout

Form = Literal[
    "line",  # through the centres of cells; a closed one ends on its first cell
    "thermometer",  # a line with a bulb on its first cell
    "arrow",  # a line from a circle or a pill, its `head`, to an arrowhead
    "pointed line",  # a line to an arrowhead, without a circle
    "line between circles",
    "line between diamonds",
    "diagonal",  # from corner to corner of the grid
    "dot",  # on the edge between two cells
    "letter",  # on such an edge, as X or V is
    "sign",  # an inequality on such an edge, with the greater cell first
    "circle",
    "square",
    "diamond",
    "arrow in a cell",  # its cell, and then the cells that it points at, up to the edge of the grid
    "corner circle",  # where four cells meet
    "cage",
    "cell",  # a coloured area
    "outside number",  # beside a row or a column
    "outside arrow",  # beside a diagonal
    "text",
    "border",  # along the lines of the grid
    "shape",  # anything else
]
DIRECTED: set[Form] = {"thermometer", "arrow", "pointed line"}
UNDIRECTED: set[Form] = {"line", "line between circles", "line between diamonds"}
LINES: set[Form] = {"diagonal", *DIRECTED, *UNDIRECTED}
IN_CELLS: set[Form] = {"circle", "square", "diamond", "cell", "cage"}
AREAS: set[Form] = {"cage", "cell", "corner circle", "dot", "letter", "outside arrow", *LINES}
"""The forms that pick out a set of cells."""
_LONGEST_SETTING = 50
"""A verdict names its guesses in one line, and an expression may take many."""

Keys = Mapping[str, Any]
"""Some keys of a rule, as a puzzle file has them."""


@dataclass(frozen=True)
class Mark:
    """One drawn clue. `place` has the side and line, or the start and direction, of one outside the grid."""

    cells: Cells
    label: str = ""
    head: Cells = ()
    place: Mapping[str, object] = field(default_factory=FrozenMap)
    forks: bool = False
    """If so, a plain line's cells are a walk that turns back at dead ends, and any other's one branch."""
    direction: str = ""
    """Where an arrow in a cell points: "up", "up-right", "right", "down-right", "down" and so on."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "label", encodable(self.label))


def all_cells(marks: Iterable[Mark]) -> Cells:
    return tuple(dict.fromkeys(cell for mark in marks for cell in (*mark.head, *mark.cells)))


@dataclass(frozen=True)
class Style:
    """Marks that look alike. `name`, such as "green line", is unique in its puzzle.

    `colour` is a plain word, and `code` the colour as #RRGGBB. Both are empty if the marks have none.
    """

    name: str
    form: Form
    colour: str
    code: str
    marks: tuple[Mark, ...]
    lookalikes: Cells = ()
    """Where circles of the very same look are parts of other marks, as that of an arrow is."""
    has_starts: bool = field(default=False, compare=False)
    """Whether each plain line has a figure at just one end, where its cells then begin."""
    is_stated: bool = False
    """Whether the link's own rules cover it, as they do killer cages."""
    parts: frozenset[object] = field(default=frozenset(), compare=False, repr=False)
    """The elements of the link that draw it."""
    awaiting_values: "Meaning | None" = field(default=None, compare=False)
    """Its guessed meaning, if that reads values and nothing says yet what the cells are worth."""


def id_for(style_name: str) -> str:
    """The name by which rules read all the marks of a style, such as green_lines."""
    return re.sub(r"\W", "_", style_name) + ("" if re.search("[s0-9]$", style_name) else "s")


@dataclass(frozen=True)
class Meaning:
    """A kind of rule, with those of its keys that no mark gives, such as a whisper's gap."""

    kind: str
    settings: Mapping[str, object] = field(default_factory=FrozenMap)


@dataclass(frozen=True, kw_only=True)
class DrawnAs:
    """How a kind of rule is read from a style. By default each mark is one rule, and must not fork."""

    forms: Collection[Form] = ()
    """The forms that can be its clues. Without any, they follow from its fields."""
    usual: Mapping[Form, int] = field(default_factory=FrozenMap)
    """The forms for which a legend suggests it, each with its place from 1. It suggests no plug-in."""
    colours: Collection[str] = ()
    """In these colours, it is the first suggestion."""

    all_marks: Callable[[Style], Keys] | None = None
    """If all the marks of a style make one rule: the keys that they give."""
    takes_lookalikes: bool = False
    """Whether all the marks make one rule, together with the style's `lookalikes`."""
    with_pill: str = ""
    """The kind that states a mark which starts in a pill."""

    on_any_walk: bool = False
    """Whether it is about neighbours or about the set of cells, so that a plain line may fork."""
    on_each_branch: bool = False
    """Whether it applies by itself to each branch from a bulb, and to each stretch between two circles."""
    forks_only_with: Keys = field(default_factory=FrozenMap)
    """The settings without which neither of those two holds."""
    forked: Callable[[Cells, Keys, Layout], Meaning] | None = None
    """If another kind states a plain line that forks: that kind and its keys, from the walk and settings."""
    crossings_may_join: bool = False
    """Whether setters draw two lines that cross and one line with four arms alike."""


def group_for_each_mark(style: Style) -> Keys:
    return {"groups": [all_cells([mark]) for mark in style.marks]}


def _in_words(key: str, value: object) -> str:
    if isinstance(value, bool):
        return key if value else f"not {key}"
    words = f"{key} {value}"
    return words if len(words) <= _LONGEST_SETTING else f"{words[:_LONGEST_SETTING].rstrip()} ..."


@dataclass(frozen=True)
class Guess:
    """What was taken for what. `style` is empty for a rule that is not drawn, `sentence` for a convention."""

    style: str
    meaning: Meaning
    sentence: str

    def __str__(self) -> str:
        """Such as "green line = whisper (gap 4)"."""
        rule = self.meaning.kind
        if settings := plain(self.meaning.settings):
            rule += f" ({', '.join(_in_words(key, value) for key, value in settings.items())})"
        return f"{self.style} = {rule}" if self.style else rule

    def with_reason(self) -> str:
        if self.sentence:
            return f'{self}, from "{self.sentence}"'
        return f"{self}, its usual meaning" if self.style else str(self)

    def to_json(self) -> dict[str, Any]:
        return {
            "style": self.style,
            "kind": self.meaning.kind,
            "settings": plain(self.meaning.settings),
            "sentence": self.sentence,
        }

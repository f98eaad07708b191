"""What `kinds.toml` says of one kind of rule."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from encoders.model.shapes import End
from encoders.model.styles import DrawnAs
from encoders.rules.expressions.drawing import Figure


@dataclass(frozen=True)
class PlaceTest:
    """A test of the places of a clue's cells, and what to say if it fails."""

    test: str
    complaint: str


@dataclass(frozen=True)
class Look:
    """How a clue is drawn. `prefix` goes before a cage's number, and the keys after it are for a line."""

    shape: Figure
    colour: str | None = None
    prefix: str = ""
    width: float = 0.22
    start: End = ""
    end: End = ""


@dataclass(frozen=True)
class Switch:
    """A key that is true or false. If true, it adds words, and an expression for each clue or for once."""

    help: str
    text: str
    each: str = ""
    always: str = ""


@dataclass(frozen=True)
class Recipe:
    """In `text` and `exports`, "{name}" stands for the name that the puzzle gives to the layer."""

    description: str
    text: str
    """The rule for a solver. It follows the prose of the layer's rule."""
    examples: Sequence[Mapping[str, Any]]

    called: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    plain: str = ""
    """What must be true of a clue without a number. Such a clue is refused if this is empty."""
    numbered: str = ""
    """Likewise for a clue with a number."""
    listed: str = ""
    """Likewise for a clue with a list of numbers."""
    always: str = ""
    """What must be true once. It can read all the clues as `marked.clues`."""
    form: PlaceTest | None = None
    look: Look | None = None
    drawn_as: DrawnAs = field(default_factory=DrawnAs)
    switches: Mapping[str, Switch] = field(default_factory=dict)

    layer: Mapping[str, Any] = field(default_factory=dict)
    """The kind and keys of a rule that brings a layer. The expressions call it by the name given here."""
    layer_keys: Sequence[str] = ()
    """The keys of that rule which a puzzle may set."""
    can_borrow_layer: bool = False
    """Whether the key `layer` can name another rule's shading, loop or path, in place of its own."""

    definitions: Mapping[str, str] = field(default_factory=dict)
    """For its own expressions."""
    exports: Mapping[str, str] = field(default_factory=dict)
    """Definitions for the rest of the puzzle."""

    @property
    def takes_clues(self) -> bool:
        return bool(self.plain or self.numbered or self.listed)


def read_recipe(table: Mapping[str, Any]) -> Recipe:
    parts = dict(table)
    if "form" in table:
        parts["form"] = PlaceTest(**table["form"])
    if "look" in table:
        parts["look"] = Look(**table["look"])
    parts["drawn_as"] = DrawnAs(**table.get("drawn_as", {}))
    parts["switches"] = {key: Switch(**switch) for key, switch in table.get("switches", {}).items()}
    return Recipe(**parts)

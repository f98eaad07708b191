"""What a rule is."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Self, dataclass_transform

from encoders.core.encoder import Encoder
from encoders.errors import at
from encoders.model.board import Board
from encoders.model.facts import Fact
from encoders.model.fields import cells_in, coerce, fields_of, plain
from encoders.model.layout import Layout
from encoders.model.shapes import Note, Shape
from encoders.model.solution import Solution

if TYPE_CHECKING:
    from encoders.model.draft import Draft
    from encoders.model.puzzle import Puzzle


class Example:
    """A rule's fields on a layout, 4x4 by default, small enough to be checked by brute force."""

    def __init__(self, layout: Layout | None = None, /, **fields: object) -> None:
        self.layout = layout or Layout(4)
        self.fields = fields


@dataclass_transform(frozen_default=True)
class Rule(ABC):
    """A subclass is a frozen dataclass: its annotated fields are its keys in a puzzle file.

    The docstring states the rule to a setter. `encode` and `holds` state it twice more, and must share
    no logic: their agreement is the evidence that a verdict is true.
    """

    kind: ClassVar[str] = "unnamed"
    """Its name in a puzzle file. A class without one of its own is only a base or a helper."""
    examples: ClassVar[Sequence[Example]] = ()
    """The first is shown to setters. All are used to compare `encode` with `holds`."""
    on_grid_only: ClassVar[bool] = False
    """Whether it cannot name extra cells."""
    layer: ClassVar[str | None] = None
    """The name of the layer that the rule adds to a solution."""
    layer_type: ClassVar[Any] = None
    """Its type, by which it is read back from JSON."""
    aspects: ClassVar[tuple[str, ...]] = ()
    """What `--over` can ask about that layer."""
    code_parts: ClassVar[tuple[str, ...]] = ()
    """The aspects whose values are numbers that a solution code can hold."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)

    def __post_init__(self) -> None:
        for field in fields_of(type(self)):
            with at(field.name):
                vars(self)[field.name] = coerce(getattr(self, field.name), field.hint)

    @abstractmethod
    def encode(self, encoder: Encoder, board: Board) -> None:
        """Require the rule, once for every back end."""

    @abstractmethod
    def holds(self, solution: Solution) -> bool:
        """Check a solution, with its layers, in plain Python. Never search."""

    def validate(self, layout: Layout) -> None:  # noqa: B027
        """Raise `InputError` if the rule makes no sense here. Its cells are known to be on the grid."""

    def facts(self, layout: Layout) -> Iterable[Fact]:
        """What presolve may assume."""
        return ()

    def shapes(self, layout: Layout) -> Iterable[Shape]:
        """How it is drawn. By default its name and settings stand under the grid."""
        return [Note(self.summary())]

    def summary(self) -> str:
        """Its kind, and those of its settings that are not the default and name no cell."""
        values = {field.name: getattr(self, field.name) for field in fields_of(type(self))}
        changed = (field.name for field in fields_of(type(self)) if values[field.name] != field.default)
        settings = (f"{name} {plain(values[name])}" for name in changed if not any(cells_in(values[name])))
        return ", ".join([self.kind, *settings])

    def solution_shapes(self, solution: Solution) -> Iterable[Shape]:
        """What is drawn besides when the solution is shown."""
        return ()

    def steps(self, solution: Solution) -> Iterable[tuple[str, Sequence[Shape]]]:
        """For a page: the solution stage by stage, each with a caption, and shapes in place of the usual."""
        return ()

    @classmethod
    def description(cls) -> str:
        """The rule in prose, on one line."""
        return " ".join((cls.__doc__ or cls.kind).split())

    def parts(self) -> Sequence["Rule"]:
        """The rules nested in it."""
        return ()

    def among(self, rules: Sequence["Rule"]) -> Self:
        """The rule as it applies beside these others, which matters to a negative rule."""
        return self

    def explain(self, solution: Solution) -> Iterable[str]:
        """Lines that show a reader how the solution meets the rule, where the grid does not."""
        return ()

    def possible_layers(self, solution: Solution) -> Iterable[object]:
        """By brute force, a list that includes every layer with which the rule holds on these digits."""
        return ()

    @classmethod
    def loosest(cls, layout: Layout, random: Random) -> Iterable["Rule"]:
        """For `generate`: what a grid must obey before clues of this kind can be found on it."""
        return ()

    @classmethod
    def propose(cls, draft: "Draft") -> Iterable["Puzzle"]:
        """For `generate`: the draft with more clues, best first. They should break its rival."""
        raise NotImplementedError

    @classmethod
    def can_propose(cls) -> bool:
        return any("propose" in vars(base) for base in cls.__mro__ if base is not Rule)

    def aspect(self, name: str, solution: Solution) -> Mapping[Any, Hashable]:
        """One aspect of a solution, as the values of keys. See `Board.aspects`."""
        raise NotImplementedError(name)

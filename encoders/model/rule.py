"""What a rule is."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Self, dataclass_transform

from encoders.core.encoder import Encoder
from encoders.core.terms import Lit
from encoders.errors import at
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells, names
from encoders.model.clue import Clue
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
    clue_field: ClassVar[str] = ""
    """A field whose items are clues that each stand by themselves."""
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
        return f"{self.kind} ({told})" if 0 < len(told := ", ".join(settings)) < 60 else self.kind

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

    def prose(self, layout: Layout) -> str:
        """The rule for a solver, with its real settings, and its marks named as `shapes` draws them.

        Each line must make sense alone, since a line that several clues of one kind share is said once.
        """
        return self.description()

    def in_full(self, layout: Layout) -> str:
        """Its kind, all its cells and all its settings, for a reader without the picture."""
        place, settings = "", []
        for field in fields_of(type(self)):
            value = getattr(self, field.name)
            if field.name == "cells" and value:
                place = f" at {_in_words(value, layout)}"
            elif value not in (None, (), ""):
                settings.append(f"{field.name.replace('_', ' ')}: {_in_words(value, layout)}")
        if settings:
            return f"the {self.kind}{place} ({', '.join(settings)})"
        return f"the {self.kind}{place}"

    def clue_in_full(self, clue: Clue, layout: Layout) -> str:
        """One of its clues, of which the name may be only enough to find it by."""
        return (self.keeping([clue]) or self).in_full(layout)

    def clues(self, layout: Layout) -> Sequence[Clue]:
        """What a setter can take away: by default the whole rule, or else each item of its `clue_field`."""
        if not self.clue_field:
            cells = tuple(dict.fromkeys(cells_in(self)))
            return [Clue(self.name(layout), self.cells_concerned(layout) or cells, self)]
        items = getattr(self, self.clue_field)
        parts = {
            key: self._with_items([key])
            for key in (items if isinstance(items, Mapping) else range(len(items)))
        }
        return [Clue(part.name(layout), tuple(cells_in(part)), part, key) for key, part in parts.items()]

    def _with_items(self, keys: Sequence[Any]) -> Self:
        items = getattr(self, self.clue_field)
        kept = (
            {key: items[key] for key in keys} if isinstance(items, Mapping) else [items[key] for key in keys]
        )
        values = {field.name: getattr(self, field.name) for field in fields_of(type(self))}
        return type(self)(**values | {self.clue_field: kept})

    def name(self, layout: Layout) -> str:
        """As a clue, in the setter's words."""
        cells = list(cells_in(self))
        return (
            f"the {self.summary()} at {names(cells[:3])}{' ...' * (len(cells) > 3)}"
            if cells
            else f"the rule {self.summary()}"
        )

    def cells_concerned(self, layout: Layout) -> Cells:
        """The cells to mark for it, if they are not those that its fields name."""
        return ()

    def with_only(self, clues: Sequence[Clue]) -> Sequence["Rule"]:
        """What is demanded when its other clues are switched off. They still permit what they did."""
        return [clue.part for clue in clues if clue.part]

    def encode_switched(self, encoder: Encoder, board: Board, switches: Mapping[Clue, Lit]) -> None:
        """`encode`, with each clue in force only where its switch is true."""
        for base in self.with_only([]):
            base.encode(encoder, board)
        for clue, switch in switches.items():
            assert clue.part
            clue.part.encode(encoder.when(switch), board)

    def keeping(self, clues: Sequence[Clue]) -> "Rule | None":
        """The rule with its other clues removed for real, or None if nothing is left of it."""
        if self.clue_field and clues:
            return self._with_items([clue.key for clue in clues])
        return self if clues else None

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


def _in_words(value: object, layout: Layout, is_nested: bool = False) -> str:
    """A field's value. A list within a list or a table is bracketed."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Rule):
        return f"[{value.in_full(layout)}]"
    if isinstance(value, Mapping):
        return " ".join(f"{key}={_in_words(item, layout, True)}" for key, item in value.items())
    if isinstance(value, tuple) and not isinstance(value, Cell):
        items = " ".join(_in_words(item, layout, True) for item in value)
        return f"[{items}]" if is_nested else items
    return str(value)

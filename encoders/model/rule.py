"""What a rule is."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple, Self, dataclass_transform

from encoders import limits
from encoders.core.encoder import Encoder
from encoders.errors import at
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells, names
from encoders.model.facts import Fact
from encoders.model.fields import Field, cells_in, coerce, fields_of, plain
from encoders.model.layers.layer import Layer
from encoders.model.layout import Layout
from encoders.model.shapes import Note, Shape
from encoders.model.solution import Solution
from encoders.model.styles import DrawnAs

_LONGEST_SETTINGS = 60
CELLS_IN_A_NAME = 3
ORIGIN_KEYS = ("style", "guessed", "sentences", "partly")
COMMON_KEYS = ("id", "on", *ORIGIN_KEYS)
"""These mean the same in every rule of a puzzle file, so no kind has a field of such a name."""

Claim = tuple[str, Mapping[str, Any]]
"""An expression of the rule language, and the cells and numbers that its names stand for."""


class Example:
    """A rule's fields on a layout, 4x4 by default, small enough to be checked by brute force."""

    def __init__(self, layout: Layout | None = None, /, **fields: object) -> None:
        self.layout = layout or Layout(4)
        self.fields: dict[str, Any] = fields
        self.companions: Sequence[Rule] = ()

    def beside(self, *rules: "Rule") -> Self:
        """Add the other rules that the example needs, such as the one that brings a layer which it reads."""
        self.companions = rules
        return self


class Origin(NamedTuple):
    """Where a rule comes from. All but `settings` are keys of a puzzle file."""

    style: str = ""
    """The name of the style of drawing that it was read from."""
    guessed: bool = False
    sentences: tuple[str, ...] = ()
    """The sentences of the puzzle's prose that it states."""
    partly: tuple[str, ...] = ()
    """Those that it states only in part, which stay unread."""
    settings: frozenset[str] = frozenset()
    """The keys whose values were guessed with the kind, and not read off a mark."""


@dataclass(frozen=True, kw_only=True)
class _CommonKeys:
    """What a file can say of a rule of any kind."""

    _id: str = field(default="", repr=False)
    _lenders: frozenset[str] = field(default=frozenset(), repr=False, compare=False)
    _origin: Origin = field(default=Origin(), repr=False, compare=False)

    @property
    def rule_id(self) -> str:
        """The name by which other rules read its clues, if it has one."""
        return self._id

    @property
    def lenders(self) -> frozenset[str]:
        """The ids of the rules from which it has copied clues or cells, as by `clues = "ID"`."""
        return self._lenders

    @property
    def origin(self) -> Origin:
        return self._origin

    def with_origin(self, origin: Origin) -> Self:
        return self if origin == self._origin else replace(self, _origin=origin)

    def with_id(self, rule_id: str) -> Self:
        return self if rule_id == self._id else replace(self, _id=rule_id)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Rule(_CommonKeys, ABC):
    """A subclass is a frozen dataclass: its annotated fields are its keys in a puzzle file.

    The docstring states the rule to a setter. `encode` and `holds` state it twice more, and must share
    no logic: their agreement is the evidence that a verdict is true.

    A rule can do more by inheriting from `HasOwnClues`, `ProposesClues`, `ProposesMends`, `Contextual`
    or `Illustrated`.
    """

    kind: ClassVar[str] = "unnamed"
    """Its name in a puzzle file. A class without one of its own is only a base or a helper."""
    called: ClassVar[Mapping[str, Mapping[str, object]]] = {}
    """Its other names, for a puzzle file and for a guess. Each has the settings that it implies."""
    examples: ClassVar[Sequence[Example]] = ()
    """The first is shown to setters. All are used to compare `encode` with `holds`."""
    clue_field: ClassVar[str] = ""
    """A field whose items are clues that each stand by themselves."""
    on_grid_only: ClassVar[bool] = False
    """Whether it cannot name extra cells."""
    drawn_as: ClassVar[DrawnAs] = DrawnAs()
    """How it is read from a link's drawing, where that does not follow from its fields."""

    def __init_subclass__(cls) -> None:
        cls.called = vars(cls).get("called", {})
        if "drawn_as" not in vars(cls):
            cls.drawn_as = DrawnAs()  # A subclass is another rule, which may mean something else on a fork.
        dataclass(frozen=True)(cls)

    def __post_init__(self) -> None:
        for each in fields_of(type(self)):
            with at(each.key):
                vars(self)[each.name] = coerce(getattr(self, each.name), each.hint)

    @abstractmethod
    def encode(self, encoder: Encoder, board: Board) -> None:
        """Require the rule, once for every back end."""

    @abstractmethod
    def holds(self, solution: Solution) -> bool:
        """Check a solution, with its layers, in plain Python. Never search."""

    def validate(self, layout: Layout) -> None:
        """Raise `InputError` if the rule makes no sense here. Its cells are known to be on the grid."""

    def layers(self, layout: Layout) -> Sequence[Layer[Any, Any]]:
        """The layers that it adds to the puzzle. Any rule can then read them."""
        return ()

    def shapes(self, layout: Layout) -> Iterable[Shape]:
        """How it is drawn. By default its name and settings stand under the grid."""
        return [Note(_kind_and_settings(self))]

    def prose(self, layout: Layout) -> str:
        """The rule for a solver, with its real settings, and its marks named as `shapes` draws them.

        Each line must make sense alone, since a line that several clues of one kind share is said once.
        """
        return " ".join((type(self).__doc__ or self.kind).split())

    def name(self, layout: Layout) -> str:
        """What `why` and the other workbench commands call it, such as "the thermo at r1c1 r1c2"."""
        cells = list(cells_in(self))
        if not cells:
            return f"the rule {_kind_and_settings(self)}"
        name = f"the {_kind_and_settings(self)} at {names(cells[:CELLS_IN_A_NAME])}"
        return f"{name} ..." if len(cells) > CELLS_IN_A_NAME else name

    @classmethod
    def from_drawings(cls, keys: Mapping[str, Any], layout: Layout) -> Mapping[str, Any]:
        """A file's keys, with any that are drawn as a text grid turned into what the fields hold."""
        return keys

    def field_values(self) -> list[tuple[Field, Any]]:
        """Its keys in a puzzle file, each with its value."""
        return [(each, getattr(self, each.name)) for each in fields_of(type(self))]

    def with_field(self, name: str, value: Any) -> Self:
        return replace(self, **{name: value})

    def in_full(self, layout: Layout) -> str:
        """Its kind, all its cells and all its settings, for a reader without the picture."""
        place, settings = "", []
        for each, value in self.field_values():
            if each.name == "cells" and value:
                place = f" at {_in_words(value, layout)}"
            elif value not in (None, (), ""):
                settings.append(f"{each.key.replace('_', ' ')}: {_in_words(value, layout)}")
        if settings:
            return f"the {self.kind}{place} ({', '.join(settings)})"
        return f"the {self.kind}{place}"

    def cells_concerned(self, layout: Layout) -> Cells:
        """The cells to mark when it is blamed: by default those that its fields name."""
        return tuple(dict.fromkeys(cells_in(self)))

    def definitions(self) -> Mapping[str, str]:
        """What it defines for all the expressions of its puzzle, unless the puzzle defines the same name."""
        return {}

    def about_values(self, layout: Layout) -> Claim:
        """The rule as an expression about `value(c)` and `values(cells)`, if it takes `on = "values"`."""
        raise NotImplementedError

    def but_for_digits(self) -> str:
        """Words for whatever `about_values` still asks of the digits."""
        return ""

    @property
    def on_digits(self) -> "Rule":
        """The rule with the same marks that reads digits: itself, unless it reads values."""
        return self

    @property
    def full_kind(self) -> str:
        """Its kind, and whether it reads values."""
        return self.kind

    def facts(self, layout: Layout) -> Iterable[Fact]:
        """What presolve may assume."""
        return ()

    def parts(self) -> Sequence["Rule"]:
        """The rules nested in it."""
        return ()


def with_nested(rules: Iterable[Rule]) -> list[Rule]:
    """These rules, and those nested in them."""
    levels = [list(rules)]
    while levels[-1]:
        limits.enforce(len(levels), limits.NESTING, "levels of nested rules")
        levels.append([part for rule in levels[-1] for part in rule.parts()])
    return [rule for level in levels for rule in level]


def _kind_and_settings(rule: Rule) -> str:
    """Such as "whisper (gap 4)". It leaves out settings that have their default or name cells."""
    settings = []
    for each, value in rule.field_values():
        if value != each.default and not any(cells_in(value)):
            settings.append(f"{each.key} {plain(value)}")
    listed = ", ".join(settings)
    return f"{rule.kind} ({listed})" if 0 < len(listed) < _LONGEST_SETTINGS else rule.kind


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

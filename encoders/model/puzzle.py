"""A puzzle: a layout and the rules on it."""

import re
from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from encoders.errors import InputError, at, blaming, encodable, quoted
from encoders.model.cell import Cell, Cells
from encoders.model.fields import canonical, cells_in, coerce
from encoders.model.fog import Fog
from encoders.model.frozen import FrozenMap
from encoders.model.layers.extra_cells import ExtraCells
from encoders.model.layers.layer import Layer
from encoders.model.layout import Layout
from encoders.model.rule import Rule, with_nested
from encoders.model.shapes import Shape
from encoders.model.solution import REGIONS_LAYER, Illustrated, Solution
from encoders.model.styles import Guess, Style
from encoders.model.verdict_scope import Ignored, Reading

Shared = TypeVar("Shared")


@dataclass(frozen=True)
class Puzzle:
    """A valid puzzle. Rows, columns and boxes come with the layout; givens are a rule like any other.

    `code` lists the parts of the solution code. `rules_text` is prose, which only a guess interprets.
    `solution` holds the digits that the setter says are the answer, and is no clue.
    `definitions` gives names to expressions, as in `{"twice(x)": "2 * x"}`.
    `reading` tells what of the input was guessed, not applied or not read.
    """

    layout: Layout
    rules: Sequence[Rule] = ()
    title: str = ""
    author: str = ""
    rules_text: str = ""
    code: Sequence[str] = ()
    solution: Mapping[Cell, int] = field(default_factory=FrozenMap)
    fog: Fog | None = field(default=None, kw_only=True)
    definitions: Mapping[str, str] = field(default_factory=FrozenMap, kw_only=True)
    reading: Reading = field(default=Reading(), kw_only=True, repr=False)

    def __post_init__(self) -> None:
        vars(self).update(
            rules=tuple(self.rules),
            code=tuple(map(canonical, self.code)),
            solution=coerce(self.solution, Mapping[Cell, int]),
            title=encodable(self.title),
            author=encodable(self.author),
            rules_text=encodable(self.rules_text),
            definitions=_as_texts(self.definitions),
        )
        rules = self.all_rules()
        for rule in rules:
            with blaming(rule):
                validate_rule(rule, self.layout)
        self._validate_layers()
        with at("fog"):
            for cell in cells_in(self.fog):
                self.layout.require_on_grid(cell)
        with at("code"):
            for part in self.code:
                if not self.code_owner(part):
                    self.line(part)
        _ = self.bound_rules  # Binding a rule checks the names that it uses.
        texts = [rule.text_not_applied(self) for rule in rules if isinstance(rule, Contextual)]
        vars(self)["reading"] = self.reading.of(rules, self.rules_text, texts)

    def _validate_layers(self) -> None:
        taken = {"grid"}  # In a solution's JSON, this is the key of the digits.
        _take_names(layers_of_layout(self.layout), taken)
        for rule in self.rules:
            with blaming(rule):
                _take_names(rule.layers(self.layout), taken)

    @property
    def ignored(self) -> Sequence[Ignored]:
        """What the input held that might be a rule but was not applied."""
        return self.reading.ignored

    @property
    def styles(self) -> Sequence[Style]:
        """What its link draws that has no meaning yet."""
        return self.reading.styles

    @property
    def unread(self) -> tuple[str, ...]:
        """The sentences of `rules_text` that no rule states. Any of them may be a further rule."""
        return self.reading.unread

    @property
    def guessed(self) -> tuple[Guess, ...]:
        """What a guess took for what."""
        return self.reading.guessed

    @property
    def warnings(self) -> tuple[str, ...]:
        """What may be amiss in the input, though it could be read."""
        return tuple(self.reading.warnings)

    def _repr_svg_(self) -> str:
        from encoders.render.pictures import svg

        return svg.write(self)

    def all_rules(self) -> list[Rule]:
        """Its rules, and those nested in them."""
        return with_nested(self.rules)

    @cached_property
    def bound_rules(self) -> tuple[Rule, ...]:
        """Its rules as they apply here. Only these may be encoded and checked: see `Contextual`."""
        return tuple(map(self.bind, self.rules))

    def shared(self, key: Hashable, make: Callable[[], Shared]) -> Shared:
        """Something that several rules learn of the puzzle, made once."""
        known: dict[Hashable, Shared] = vars(self).setdefault("_shared", {})
        if key not in known:
            known[key] = make()
        return known[key]

    def bind(self, rule: Rule) -> Rule:
        if not isinstance(rule, Contextual):
            return rule
        with blaming(rule):
            return rule.in_puzzle(self)

    @cached_property
    def layers(self) -> Sequence[Layer[Any, Any]]:
        of_rules = [layer for rule in self.rules for layer in rule.layers(self.layout)]
        return (*layers_of_layout(self.layout), *of_rules)

    def aspects(self) -> list[str]:
        """What `--over` can ask about."""
        return [aspect for layer in self.layers for aspect in layer.aspects]

    def shapes(self) -> list[Shape]:
        """What its picture shows before it is solved."""
        drawn: list[Rule | Layer[Any, Any]] = [*self.bound_rules, *self.layers]
        return [shape for each in drawn for shape in each.shapes(self.layout)]

    def solution_shapes(self, solution: Solution) -> list[Shape]:
        """What its picture shows besides when it is solved."""
        return [shape for each in self.illustrations(solution) for shape in each.solution_shapes(solution)]

    def illustrations(self, solution: Solution) -> list[Illustrated]:
        """The layers and rules that show more of a solution than its digits."""
        rules = [rule for rule in self.all_rules() if isinstance(rule, Illustrated) and rule.holds(solution)]
        return [*self.layers, *rules]

    def code_owner(self, part: str) -> Layer[Any, Any] | None:
        """The layer that gives this part of the code, unless it is a row or a column."""
        return next((layer for layer in self.layers if part in layer.code_parts), None)

    def line(self, name: str) -> Cells:
        """The cells of a row or column named like r5 or c5."""
        if not (match := re.fullmatch(r"([rc])(\d{1,4})", name)):
            offered = "".join(f' or "{part}"' for layer in self.layers for part in layer.code_parts)
            raise InputError(
                f'this puzzle has no {quoted(name)}; use a row ("r1") or a column ("c1"){offered}'
            )
        across = [
            cell
            for cell in self.layout.cells
            if (cell.row if match[1] == "r" else cell.column) == int(match[2])
        ]
        if not across:
            raise InputError(f"{name} is off the {self.layout} grid")
        return tuple(across)


class Contextual(Rule):
    """A rule whose meaning depends on the rest of its puzzle, as "all dots are given" does on the dots.

    It keeps what it learns in fields whose names begin with an underscore, which no file holds.
    """

    @abstractmethod
    def in_puzzle(self, puzzle: Puzzle) -> Rule:
        """A copy of the rule that knows what it needs of the puzzle."""

    def text_not_applied(self, puzzle: Puzzle) -> str:
        """What it tells solvers, if nothing in the puzzle requires that."""
        return ""


def validate_rule(rule: Rule, layout: Layout) -> None:
    """Raise `InputError` unless the rule suits the layout. The rules nested in it are not looked at."""
    with at(rule.kind):
        if not rule.parts():
            for cell in cells_in(rule):
                if rule.on_grid_only:
                    layout.require_on_grid(cell)
                else:
                    layout.require_cell(cell)
        rule.validate(layout)


def _take_names(layers: Iterable[Layer[Any, Any]], taken: set[str]) -> None:
    for layer in layers:
        names = {name.lower() for name in (layer.name, *layer.aspects)}
        if twice := names & taken:
            raise InputError(
                f"two layers are named {quoted(min(twice))}: a puzzle can have the rule that brings it "
                "only once; put all its clues in one entry, or give it another name"
            )
        taken |= names


def _as_texts(definitions: object) -> FrozenMap[str, str]:
    with at("definitions"):
        if not isinstance(definitions, Mapping):
            raise InputError(f"expected a table that begins with [definitions], found {quoted(definitions)}")
        texts = {}
        for heading, value in definitions.items():
            with at(quoted(heading)):
                texts[encodable(coerce(heading, str))] = _as_text(value)
        return FrozenMap(texts)


def _as_text(value: object) -> str:
    """A number, a truth or a list of those is its own expression."""
    if isinstance(value, str):
        return encodable(value)
    if isinstance(value, int) or (isinstance(value, list) and all(isinstance(item, int) for item in value)):
        return str(value)
    raise InputError(
        f"expected an expression in quotes, a whole number or a list of numbers, found {quoted(value)}"
    )


def layers_of_layout(layout: Layout) -> list[Layer[Any, Any]]:
    """The layers that a layout asks for by itself."""
    layers: list[Layer[Any, Any]] = []
    if layout.region_size:
        from encoders.model.layers.partition import Partition

        layers.append(Partition(REGIONS_LAYER, layout.region_size, has_equal_sizes=True))
    if layout.extra:
        layers.append(ExtraCells())
    return layers

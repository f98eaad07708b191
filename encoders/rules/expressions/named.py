"""A rule that follows a `Recipe`. It is put together from a layer's rule and custom rules."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from encoders.core.encoder import Encoder
from encoders.errors import InputError, at, unknown
from encoders.language.checking import check
from encoders.language.parsing import parse, parse_definition
from encoders.language.scope import ListedClue, Scope
from encoders.model.board import Board
from encoders.model.cell import Cells
from encoders.model.clues import ClueSet, HasOwnClues, NoClues
from encoders.model.fields import by_field_name
from encoders.model.layers.layer import Layer
from encoders.model.layers.route import Route
from encoders.model.layers.shading import Shading
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.shapes import Line, Note, Outline, Shape
from encoders.model.solution import Solution, in_rows
from encoders.rules.bases import listed
from encoders.rules.expressions.clue_table import ClueTable
from encoders.rules.expressions.custom import Custom, EachClue
from encoders.rules.expressions.drawing import shapes_of
from encoders.rules.expressions.names import Names, names_of
from encoders.rules.expressions.recipes import Look, Recipe, Switch
from encoders.rules.expressions.shared_clues import CluesById, ListsClues
from encoders.rules.layered.regions import CutIntoRegions
from encoders.rules.layered.shadings import ShadeCells

LAYER_RULES: Mapping[str, type[Rule]] = {kind.kind: kind for kind in (ShadeCells, CutIntoRegions)}

_ALL_CLUES = "marked"


class NamedRule(ListsClues, HasOwnClues):
    """Its expressions have a scope of their own, so no name in a file can change what it means."""

    recipe: ClassVar[Recipe]

    _names: Names | None = field(default=None, kw_only=True, repr=False, compare=False)

    @property
    def _keys(self) -> dict[str, Any]:
        return {each.key: value for each, value in self.field_values()}

    @property
    def _switches_on(self) -> list[Switch]:
        return [switch for key, switch in self.recipe.switches.items() if self._keys[key]]

    @property
    def _layer_name(self) -> str:
        return str(self._keys.get("layer") or self._keys.get("name", ""))

    @cached_property
    def _layer_rules(self) -> list[Rule]:
        """The rule that brings its layer, if it has one of its own."""
        if not self.recipe.layer or self._keys.get("layer"):
            return []
        keys = {**self.recipe.layer, **{key: self._keys[key] for key in self.recipe.layer_keys}}
        kind = LAYER_RULES[keys.pop("kind")]
        return [kind(**by_field_name(kind, keys))]

    def clue_tables(self, by_id: CluesById) -> Sequence[ClueTable]:
        clues: str | Sequence[ClueTable] = self._keys.get("clues", ())
        return by_id.to_borrow(clues) if isinstance(clues, str) else clues

    @property
    def _tables(self) -> Sequence[ClueTable]:
        """Clues that it shares with another rule are known only in a puzzle."""
        if self._names:
            return self.clue_tables(self._names.clues)
        clues: str | Sequence[ClueTable] = self._keys.get("clues", ())
        return () if isinstance(clues, str) else clues

    def _for_the_grid(self) -> list[Rule]:
        texts = [self.recipe.always, *(switch.always for switch in self._switches_on)]
        return [self._custom(text) for text in texts if text]

    def _of_clue(self, table: ClueTable) -> Rule:
        texts = [self._expression_for(table), *(switch.each for switch in self._switches_on)]
        return self._custom(" and ".join(f"({text}\n)" for text in texts if text), table)

    def _expression_for(self, table: ClueTable) -> str:
        if table.clue is None:
            return self.recipe.plain
        return self.recipe.numbered if isinstance(table.clue, int) else self.recipe.listed

    def _custom(self, text: str, *tables: ClueTable) -> Rule:
        return Custom(tables, text, f"{self.kind} clue" if tables else self.kind, _names=self._names)

    @cached_property
    def _spelt_out(self) -> list[Rule]:
        return [*self._layer_rules, *map(self._of_clue, self._tables), *self._for_the_grid()]

    def validate(self, layout: Layout) -> None:
        for rule in self._layer_rules:
            rule.validate(layout)
        if not self.recipe.layer and not self._keys["clues"]:
            raise InputError(f"it has no clues; `gridproof rules {self.kind} --example` shows some")
        if self._keys.get("layer"):
            for each, value in self.field_values():
                if each.key in self.recipe.layer_keys and value != each.default:
                    raise InputError(f"{each.key}: give this key to the rule that brings the layer")

    def in_puzzle(self, puzzle: Puzzle) -> Self:
        names = names_of(puzzle)
        with at(self.kind):
            tables = self.clue_tables(names.clues)
            for number, table in enumerate(tables, 1):
                with at(f"clue {number}"):
                    self._validate_clue(table, puzzle.layout)
            scope = self._own_scope(names.scope, tables)
            for text in set(map(self._expression_for, tables)):
                check(parse(text), scope, ["cells", "cell", "clue"])  # It may need boxes.
        return replace(self, _names=Names(scope, names.clues))

    def _validate_clue(self, table: ClueTable, layout: Layout) -> None:
        from encoders.language.plain.evaluation import holds

        recipe, cells = self.recipe, table.cells_on(layout)
        if table.others or table.index is not None:
            raise unknown("key", next(iter(table.others), "index"), ["cells", "clue"])
        table.require_plain_number()
        if not cells:
            raise InputError("it has no cells")
        is_nested = isinstance(table.clue, tuple) and not all(isinstance(item, int) for item in table.clue)
        if is_nested or not self._expression_for(table):
            sorts = {
                "left out": recipe.plain,
                "a number": recipe.numbered,
                "a list": recipe.listed,
            }
            raise InputError(f"'clue' must be {listed((sort for sort, text in sorts.items() if text), 'or')}")
        if recipe.form:
            any_grid = Solution(layout, in_rows(layout, dict.fromkeys(layout.cells, layout.digits[0])))
            if not holds(parse(recipe.form.test), Scope(layout), table.bindings(layout), any_grid):
                raise InputError(recipe.form.complaint)

    def _own_scope(self, of_puzzle: Scope, tables: Sequence[ClueTable]) -> Scope:
        layout, layers = of_puzzle.layout, {}
        if self._keys.get("layer"):
            usable = [name for name, layer in of_puzzle.layers.items() if isinstance(layer, Shading | Route)]
            if self._layer_name not in usable:
                raise unknown("shading, loop or path", self._layer_name, usable)
        if self.recipe.layer:
            layers[self.recipe.layer["name"]] = of_puzzle.layers[self._layer_name]
        definitions = [parse_definition(*each) for each in self.recipe.definitions.items()]
        # Two clues on the same cells are one circle or dot, which must not be counted twice.
        places = {frozenset(table.cells_on(layout)): table for table in tables}
        marks = tuple(ListedClue(table.cells_on(layout), table.clue) for table in places.values())
        return Scope(layout, {each.name: each for each in definitions}, layers, {_ALL_CLUES: marks})

    def layers(self, layout: Layout) -> list[Layer[Any, Any]]:
        return [layer for rule in self._layer_rules for layer in rule.layers(layout)]

    def definitions(self) -> Mapping[str, str]:
        return {heading: text.format(name=self._layer_name) for heading, text in self.recipe.exports.items()}

    def encode(self, encoder: Encoder, board: Board) -> None:
        for rule in self._spelt_out:
            rule.encode(encoder, board)

    def holds(self, solution: Solution) -> bool:
        return all(rule.holds(solution) for rule in self._spelt_out)

    def clue_set(self, layout: Layout) -> ClueSet:
        if _ALL_CLUES in self.recipe.always:
            return NoClues(self, layout)  # Taking a clue away could rule out a solution.
        base = [*self._layer_rules, *self._for_the_grid()]
        return EachClue(self, layout, self._tables, list(map(self._of_clue, self._tables)), base)

    def with_clues(self, tables: Sequence[ClueTable]) -> Rule | None:
        if not self.recipe.takes_clues:
            return self
        return self.with_field("clues", tables) if tables or self.recipe.layer else None

    def cells_concerned(self, layout: Layout) -> Cells:
        return tuple(dict.fromkeys(cell for table in self._tables for cell in table.cells_on(layout)))

    def name(self, layout: Layout) -> str:
        return f"the rule {self.kind}"

    def in_full(self, layout: Layout) -> str:
        parts = [rule.in_full(layout) for rule in (*self._layer_rules, *map(self._of_clue, self._tables))]
        parts += [key.replace("_", " ") for key in self.recipe.switches if self._keys[key]]
        if self._keys.get("layer"):
            parts.append(f"on the layer {self._layer_name}")
        return f"the rule {self.kind} ({'; '.join(parts)})"

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        for rule in self._layer_rules:
            yield from (shape for shape in rule.shapes(layout) if not isinstance(shape, Note))
        if look := self.recipe.look:
            for index, table in enumerate(self._tables):
                drawn = shapes_of(replace(table, index=index), look.shape, look.colour, self.kind, layout)
                yield from (_styled(shape, look) for shape in drawn)
        if self.recipe.layer:
            yield Note(self.kind)

    def prose(self, layout: Layout) -> str:
        lines = [rule.prose(layout) for rule in self._layer_rules]
        name = "shaded" if self._layer_name == "shaded" else f'"{self._layer_name}"'
        lines.append(self.recipe.text.format(name=name))
        return "\n".join([*lines, *(switch.text for switch in self._switches_on)])


def _styled(shape: Shape, look: Look) -> Shape:
    if isinstance(shape, Outline):
        return shape._replace(label=look.prefix + shape.label)
    if isinstance(shape, Line) and look.shape == "line":
        return shape._replace(width=look.width, start=look.start, end=look.end)
    return shape

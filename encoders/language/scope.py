"""The names that a puzzle gives to its expressions."""

import ast
import re
from collections.abc import Collection, Container, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from encoders.language import vocabulary
from encoders.language.expression import Definition
from encoders.model.cell import Cell, Cells
from encoders.model.layers.layer import Layer
from encoders.model.layout import Layout

Data = int | Cell | tuple["Data", ...]
"""What a clue can hold: a number, a cell, or a list of such things."""

Bindings = Mapping[str, Data]
"""The names that one clue gives to its rule's expression, such as `cells`, `cell` and `clue`."""

_CELL_NAME = re.compile(r"([a-z]+_)?r\d{1,5}c\d{1,5}", re.IGNORECASE | re.ASCII)
_EXTRA_CELL_NAME = re.compile(r"([a-z]+)\d{1,5}", re.ASCII)


class ListedClue(NamedTuple):
    """One clue of a rule that has an `id`, as `ID.clues` lists it. Its `clue` is None if it has none."""

    cells: Cells
    clue: Data | None = None


@dataclass(frozen=True, eq=False)
class Scope:
    """What every expression of one puzzle can name. No name is in two of the tables.

    `layers` are listed by the names that expressions use, and `marks` by the ids of rules.
    """

    layout: Layout
    definitions: Mapping[str, Definition] = field(default_factory=dict)
    layers: Mapping[str, Layer[Any, Any]] = field(default_factory=dict)
    marks: Mapping[str, tuple[ListedClue, ...]] = field(default_factory=dict)

    def own_names(self) -> list[str]:
        """The file's own names. They hide built-in ones."""
        return [*self.definitions, *self.layers, *self.marks]

    def cell_named(self, name: str) -> Cell | None:
        """The cell that a name such as r1c2 or x3 is written like. It may lie off the grid."""
        short = _EXTRA_CELL_NAME.fullmatch(name)
        if _CELL_NAME.fullmatch(name) or (short and short[1] in self.layout.extra):
            return Cell.parse(name)
        return None

    def cell_written(self, node: ast.expr, local: Container[str] = ()) -> Cell | None:
        """The cell that a part of an expression names outright. `local` names hide those of cells."""
        if isinstance(node, ast.Name) and node.id not in local and node.id not in self.definitions:
            return self.cell_named(node.id)
        return None


def with_built_ins_visible(scope: Scope, also_free: Collection[str] = ()) -> Scope:
    """The scope with the same meanings, in which no name of the file is built in or among `also_free`.

    A file's own names hide built-in ones, but not from the expressions that come with Gridproof.
    """
    wanted = {*vocabulary.FUNCTIONS, *vocabulary.LISTS, *also_free}
    # No file can have a name with a space in it.
    new_names = {name: f"your {name}" for name in scope.own_names() if name in wanted}
    if not new_names:
        return scope
    definitions = [_renamed(definition, new_names) for definition in scope.definitions.values()]
    return Scope(
        scope.layout,
        {definition.name: definition for definition in definitions},
        {new_names.get(name, name): layer for name, layer in scope.layers.items()},
        {new_names.get(name, name): marks for name, marks in scope.marks.items()},
    )


def _renamed(definition: Definition, new_names: Mapping[str, str]) -> Definition:
    """Arguments and loop variables are renamed too, so that each still hides what it hid."""
    tree = deepcopy(definition.body.tree)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = new_names.get(node.id, node.id)
    parameters = definition.parameters
    if parameters is not None:
        parameters = tuple(new_names.get(name, name) for name in parameters)
    name = new_names.get(definition.name, definition.name)
    return Definition(name, parameters, replace(definition.body, tree=tree))

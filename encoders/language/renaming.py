"""A file's own names hide built-in ones, but not from the expressions that come with Gridproof."""

import ast
from collections.abc import Collection, Mapping
from copy import deepcopy
from dataclasses import replace

from encoders.language import vocabulary
from encoders.language.expression import Definition
from encoders.language.scope import Scope


def with_built_ins_visible(scope: Scope, also_free: Collection[str] = ()) -> Scope:
    """The scope with the same meanings, in which no name of the file is built in or among `also_free`."""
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

"""A class for each kind in `kinds.toml`. The file is read only when one of them is asked for."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from encoders.model.fields import by_field_name, coerce, fields_of
from encoders.model.layout import Layout
from encoders.model.rule import Example, Rule
from encoders.rules.expressions.clue_table import ClueTable
from encoders.rules.expressions.named import LAYER_RULES, NamedRule
from encoders.rules.expressions.recipes import Recipe, read_recipe

_CLUES = Annotated[
    tuple[ClueTable, ...] | str, "a list of clues, or the id of the rule whose clues it shares"
]
_LAYER = Annotated[str, "the name of another rule's shading, loop or path, to read in place of its own"]


@cache
def named_kinds() -> dict[str, type[Rule]]:
    import tomllib

    tables = tomllib.loads(Path(__file__).with_name("kinds.toml").read_text(encoding="utf-8"))
    return {kind: _class_for(kind, read_recipe(table)) for kind, table in tables.items()}


def __getattr__(name: str) -> type[Rule]:
    """Another process finds a class by its module and name."""
    if not name.startswith("_"):
        for kind in named_kinds().values():
            if kind.__name__ == name:
                return kind
    raise AttributeError(name)


def _class_for(kind: str, recipe: Recipe) -> type[Rule]:
    keys = _keys(recipe)
    members = {
        "__module__": __name__,
        "__doc__": recipe.description,
        "__annotations__": {name: hint for name, (hint, _) in keys.items()},
        **{name: default for name, (_, default) in keys.items()},
        "kind": kind,
        "called": recipe.called,
        "recipe": recipe,
        "drawn_as": recipe.drawn_as,
        "on_grid_only": bool(recipe.layer),
    }
    made: type[Rule] = type(kind.title().replace("-", ""), (NamedRule,), members)
    made.examples = [_example(made, table) for table in recipe.examples]
    return made


def _keys(recipe: Recipe) -> dict[str, tuple[Any, object]]:
    """The type and the default of each field."""
    keys: dict[str, tuple[Any, object]] = {}
    if recipe.takes_clues:
        keys["clues"] = _CLUES, ()
    if recipe.layer:
        for field in fields_of(LAYER_RULES[recipe.layer["kind"]]):
            if field.key in recipe.layer_keys:
                default = coerce(recipe.layer.get(field.key, field.default), field.hint)
                keys[field.name] = Annotated[field.hint, field.help], default
    if recipe.can_borrow_layer:
        keys["layer"] = _LAYER, ""
    for name, switch in recipe.switches.items():
        keys[name] = Annotated[bool, switch.help], False
    return keys


def _example(kind: type[Rule], table: Mapping[str, Any]) -> Example:
    keys = dict(table)
    size = keys.pop("size", (4, 4))
    options: dict[str, Any] = {"houses": keys.pop("houses", True)}
    if "digits" in keys:
        lowest, highest = keys.pop("digits")
        options["digits"] = range(lowest, highest + 1)
    if keys.pop("boxes", None) == "rows":
        options["boxes"] = Layout(*size).rows
    return Example(Layout(*size, **options), **by_field_name(kind, keys))

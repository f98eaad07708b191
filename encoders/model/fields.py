"""A rule's fields: from plain data to the annotated types and back. Reading, writing and help use this."""

import dataclasses
from collections.abc import Iterator, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from encoders.errors import InputError, quoted, unknown
from encoders.model.cell import Cell
from encoders.model.frozen import FrozenMap

_NOUNS = {Cell: "cell", int: "whole number", str: "text", bool: "true or false"}


@dataclasses.dataclass(frozen=True)
class Field:
    name: str
    hint: Any
    help: str
    default: object

    @property
    def required(self) -> bool:
        return self.default is dataclasses.MISSING


@cache
def fields_of(owner: type) -> tuple[Field, ...]:
    """The fields of a dataclass. One annotated as `Annotated[int, "what it means"]` has that help."""
    hints = get_type_hints(owner, include_extras=True)
    found = []
    for field in dataclasses.fields(owner):
        hint = hints[field.name]
        hint, *helps = get_args(hint) if get_origin(hint) is Annotated else (hint, "")
        found.append(Field(field.name, hint, helps[-1], field.default))
    return tuple(found)


def canonical(word: str) -> str:
    """A kind or a choice, with case ignored and '-', '_' and a space alike."""
    return "-".join(word.lower().replace("_", " ").split())


def coerce(value: object, hint: Any) -> Any:
    """`value` as the immutable type that `hint` names, or an error that says what was expected."""
    if type(value) is hint:
        return value
    origin, parts = _taken_apart(hint)
    if origin in (Union, UnionType) and NoneType in parts:
        return None if value is None else coerce(value, parts[0])
    if origin is Literal and isinstance(value, str):
        if canonical(value) not in parts:
            raise unknown("choice", value, parts)
        return canonical(value)
    if origin is tuple and isinstance(value, list | tuple | range) and not isinstance(value, Cell):
        return tuple([item if type(item) is parts[0] else coerce(item, parts[0]) for item in value])
    if origin is Mapping and isinstance(value, Mapping):
        return _coerce_mapping(value, *parts)
    if hint is Cell and isinstance(value, str):
        return Cell.parse(value)
    if hint is int and isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(hint, type) and dataclasses.is_dataclass(hint) and isinstance(value, Mapping):
        hints = {field.name: field.hint for field in fields_of(hint)}
        if value.keys() == hints.keys():
            return hint(**{name: coerce(item, hints[name]) for name, item in value.items()})
    if origin is None and isinstance(value, hint) and isinstance(value, bool) == (hint is bool):
        return value
    raise InputError(f"expected {describe(hint)}, found {quoted(value)}")


@cache
def _taken_apart(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    return get_origin(hint), get_args(hint)


def _coerce_mapping(table: Mapping[Any, Any], key_hint: Any, value_hint: Any) -> FrozenMap[Any, Any]:
    items = {}
    for written, value in table.items():
        key = coerce(written, key_hint)
        if key in items:
            raise InputError(f"{key} is listed twice")
        try:
            items[key] = coerce(value, value_hint)
        except InputError as error:  # `at` would name every key, needed or not.
            raise InputError(f"{key}: {error}") from None
    return FrozenMap(sorted(items.items()))


def describe(hint: Any, plural: bool = False) -> str:
    """A type in a setter's words."""
    origin, parts = get_origin(hint), get_args(hint)
    ending = "s" * plural
    if origin in (Union, UnionType):
        return describe(parts[0], plural)
    if origin is Literal:
        return " or ".join(f'"{choice}"' for choice in parts)
    if origin is tuple:
        return f"{'a ' * (not plural)}list{ending} of {describe(parts[0], plural=True)}"
    if origin is Mapping:
        keys, values = (describe(part, plural=True) for part in parts)
        return f"{'a ' * (not plural)}table{ending} from {keys} to {values}"
    noun = _NOUNS.get(hint, hint.__name__.lower())
    return noun if hint in (bool, str) else f"{'a ' * (not plural)}{noun}{ending}"


def plain(value: Any) -> Any:
    """A value as the lists, tables, texts and numbers of TOML and JSON."""
    if isinstance(value, Cell):
        return str(value)
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    if dataclasses.is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    return value


def cells_in(value: Any) -> Iterator[Cell]:
    """Every cell that a value names, however deep."""
    if isinstance(value, Cell):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            if type(item) is Cell:
                yield item
            elif type(item) is not int:
                yield from cells_in(item)
    elif isinstance(value, Mapping):
        yield from cells_in((*value.keys(), *value.values()))
    elif dataclasses.is_dataclass(value):
        yield from cells_in(tuple(getattr(value, field.name) for field in dataclasses.fields(value)))

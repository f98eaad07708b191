"""A rule's fields: from plain data to the annotated types and back. Reading, writing and help use this."""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, Self, Union, get_args, get_origin, get_type_hints

from encoders.errors import InputError, at, quoted, unknown
from encoders.model.cell import Cell, Cells, parse_cells
from encoders.model.frozen import FrozenMap

Table = Mapping[str, Any]
"""Keys with their values, as a file has them."""

_NOUNS = {Cell: "cell", int: "whole number", str: "text", bool: "true or false"}


class SelfReading(ABC):
    """A type that says itself how a file holds it."""

    noun: ClassVar[str]
    """What a setter calls one."""

    @classmethod
    @abstractmethod
    def from_plain(cls, value: object) -> Self: ...

    @abstractmethod
    def to_plain(self) -> object: ...


@dataclasses.dataclass(frozen=True)
class Field:
    name: str
    hint: Any
    help: str
    default: object

    @property
    def key(self) -> str:
        """Its name in a file. A field is called `name_` where `name` is taken, by a method or by Python."""
        return self.name.removesuffix("_")

    @property
    def required(self) -> bool:
        return self.default is dataclasses.MISSING


@cache
def fields_of(owner: type) -> tuple[Field, ...]:
    """The public fields of a dataclass. One annotated as `Annotated[int, "what it means"]` has that help."""
    hints = get_type_hints(owner, include_extras=True)
    found = []
    for field in dataclasses.fields(owner):
        if field.name.startswith("_"):
            continue
        hint, help_text = hints[field.name], ""
        if get_origin(hint) is Annotated:
            hint, *_, help_text = get_args(hint)
        found.append(Field(field.name, hint, help_text, field.default))
    return tuple(found)


def keys_of(owner: type) -> list[str]:
    return [field.key for field in fields_of(owner)]


def by_field_name(owner: type, values: Table) -> dict[str, Any]:
    """Values by their keys in a file, as the arguments of the dataclass."""
    names = {field.key: field.name for field in fields_of(owner)}
    return {names.get(key, key): value for key, value in values.items()}


def known_keys(written: Table, known: Iterable[str]) -> dict[str, Any]:
    """The table with its keys spelt as in `known`. A key whose value is JSON's null counts as absent."""
    spellings = {canonical(key): key for key in known}
    table = {}
    for key, value in written.items():
        if canonical(key) not in spellings:
            raise unknown("key", key, spellings.values())
        if spellings[canonical(key)] in table:
            raise InputError(f"the key {quoted(key)} stands twice")
        table[spellings[canonical(key)]] = value
    return {key: value for key, value in table.items() if value is not None}


def typed(table: Table, key: str, hint: Any, default: Any) -> Any:
    """The value of a key in a file, as the type that it must have."""
    with at(key):
        return coerce(table[key], hint) if key in table else default


def canonical(word: str) -> str:
    """A kind or a choice, with case ignored and '-', '_' and a space alike."""
    return "-".join(word.lower().replace("_", " ").split())


def coerce(value: object, hint: Any) -> Any:
    """`value` as the immutable type that `hint` names, or an error that says what was expected."""
    if type(value) is hint:
        return value
    origin, parts = _taken_apart(hint)
    if origin in (Union, UnionType):
        return _coerce_union(value, hint)
    if origin is Literal and isinstance(value, str):
        if canonical(value) not in parts:
            raise unknown("choice", value, parts)
        return canonical(value)
    if origin is tuple and isinstance(value, str) and set(parts) <= {Cell, Ellipsis}:
        cells = parse_cells(value)
        if parts[-1] is Ellipsis or len(cells) == len(parts):
            return cells
    if hint == Cells and isinstance(value, list | tuple) and not isinstance(value, Cell):
        return tuple([cell for item in value for cell in _cell_or_run(item)])
    if origin is tuple and isinstance(value, list | tuple | range) and not isinstance(value, Cell):
        if parts[-1] is Ellipsis:
            return tuple([item if type(item) is parts[0] else coerce(item, parts[0]) for item in value])
        if len(value) == len(parts):
            return tuple(map(coerce, value, parts))
    if origin is Mapping and isinstance(value, Mapping):
        return _coerce_mapping(value, *parts)
    if _is_self_reading(hint):
        return hint.from_plain(value)
    if hint is Cell and isinstance(value, str):
        return Cell.parse(value)
    if hint is int and isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(hint, type) and dataclasses.is_dataclass(hint) and isinstance(value, Mapping):
        hints = {field.key: field.hint for field in fields_of(hint)}
        if value.keys() == hints.keys():
            return hint(**by_field_name(hint, {key: coerce(item, hints[key]) for key, item in value.items()}))
    if origin is None and isinstance(value, hint) and isinstance(value, bool) == (hint is bool):
        return value
    raise InputError(f"expected {describe(hint)}, found {quoted(value)}")


def _is_self_reading(hint: Any) -> bool:
    return SelfReading in getattr(hint, "__mro__", ())


def _cell_or_run(item: object) -> Cells:
    if isinstance(item, str) and "-" in item:
        return parse_cells(item)
    return (coerce(item, Cell),)


@cache
def _taken_apart(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    return get_origin(hint), get_args(hint)


def _coerce_union(value: object, hint: Any) -> Any:
    """The first of the types that fits. Flat ones go first, so that "r1c1" is a cell if it can be."""
    _, parts = _taken_apart(hint)
    if type(value) in parts:
        return value
    choices = [part for part in parts if part is not NoneType]
    if isinstance(value, list | tuple) and str in choices and len(choices) > 1:
        choices.remove(str)
    if len(choices) == 1:
        return coerce(value, choices[0])  # Its own complaint says more.
    for choice in sorted(choices, key=_levels_of_lists):
        with suppress(InputError):
            return coerce(value, choice)
    raise InputError(f"expected {describe(hint)}, found {quoted(value)}")


def _levels_of_lists(hint: Any) -> int:
    origin, parts = _taken_apart(hint)
    return 1 + _levels_of_lists(parts[0]) if origin is tuple else 0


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
    if origin in (Union, UnionType):
        return " or ".join(describe(part, plural) for part in parts if part is not NoneType)
    if origin is Literal:
        return " or ".join(f'"{choice}"' for choice in parts)
    if origin is tuple and parts[-1] is Ellipsis:
        return f"{_counted('list', plural)} of {describe(parts[0], plural=True)}"
    if origin is tuple:
        return f"{_counted('list', plural)} of {' and '.join(map(describe, parts))}"
    if origin is Mapping:
        keys, values = (describe(part, plural=True) for part in parts)
        return f"{_counted('table', plural)} from {keys} to {values}"
    noun = hint.noun if _is_self_reading(hint) else _NOUNS.get(hint, hint.__name__.lower())
    return noun if hint in (bool, str) else _counted(noun, plural)


def _counted(noun: str, plural: bool) -> str:
    return f"{noun}s" if plural else f"a {noun}"


def plain(value: Any) -> Any:
    """A value as the lists, tables, texts and numbers of TOML and JSON."""
    if isinstance(value, Cell):
        return str(value)
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, SelfReading):
        return value.to_plain()
    if dataclasses.is_dataclass(value):
        return {name: plain(item) for name, item in _public_values(value).items()}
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
        yield from cells_in(tuple(_public_values(value).values()))


def _public_values(instance: Any) -> dict[str, Any]:
    owner: type = type(instance)
    return {field.key: getattr(instance, field.name) for field in fields_of(owner)}

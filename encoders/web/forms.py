"""A rule's fields as the inputs of a form, and what was typed in them as the values of a file."""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from encoders.errors import InputError, at, quoted
from encoders.formats.native.puzzle_writer import toml_value
from encoders.model.cell import Cell, Cells
from encoders.model.fields import Field, describe, plain

Typed = Mapping[str, str]
"""What stands in a form's inputs, by key. A box that is ticked holds "true"."""

_LONG_TEXTS = {"require": "code", "regions": "code", "text": "prose", "rules_text": "prose"}


def inputs_for(fields: Iterable[Field], values: Mapping[str, object]) -> list[dict[str, Any]]:
    return [_input_for(field, values.get(field.key)) for field in fields]


def _input_for(field: Field, value: object) -> dict[str, Any]:
    hint, default = _without_none(field.hint), None if field.required else plain(field.default)
    sort, choices = _LONG_TEXTS.get(field.key, "text"), []
    if hint is bool and default is not None:
        sort, value = "check", default if value is None else value
    elif hint is bool:
        sort, choices = "choice", ["true", "false"]
    elif get_origin(hint) is Literal:
        sort, choices = "choice", [_text_of(choice) for choice in get_args(hint)]
    elif hint in (Cell, Cells, tuple[Cell, Cell]):
        sort = "cells"
    elif hint == tuple[Cells, ...]:
        sort = "groups"
    shown = _text_of(value)
    # An input must be able to hold what the file has, or the form would send back something else.
    if sort == "choice" and shown and shown not in choices:
        choices.append(shown)
    elif "\n" in shown and sort != "prose":
        sort = "code"
    return {
        "key": field.key,
        "help": field.help or describe(field.hint),
        "sort": sort,
        "choices": choices,
        "required": field.required,
        "default": _text_of(default),
        "value": shown,
    }


def _text_of(value: object) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, list) and all(isinstance(item, str | int) for item in value):
        has_spaces = any(" " in str(item) for item in value)
        return ("; " if has_spaces else " ").join(map(str, value))
    return toml_value(value)


def values_in(typed: Typed, fields: Iterable[Field]) -> dict[str, Any]:
    """For each field that the form has. One that is empty, or has its default, gets None."""
    values = {}
    for field in fields:
        if field.key in typed:
            with at(field.key):
                value = _value_of(typed[field.key], _without_none(field.hint))
            values[field.key] = None if not field.required and value == plain(field.default) else value
    return values


def as_typed(fields: Iterable[Field], values: Mapping[str, object]) -> Typed:
    """What a form shows of the values."""
    return {each["key"]: each["value"] for each in inputs_for(fields, values)}


def changes_in(typed: Typed, fields: Sequence[Field], old: Mapping[str, object]) -> dict[str, Any]:
    """Only what was typed over, so that the other keys stay as they were written."""
    shown = as_typed(fields, old)
    return values_in({key: text for key, text in typed.items() if text != shown.get(key)}, fields)


def present(values: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}


def _value_of(text: str, hint: Any) -> object:
    if not text.strip():
        return None
    if hint is str:
        return text.strip() + "\n" if re.fullmatch(r"[\w .]+(\n[\w .]*)+", text) else text.strip()
    text = text.strip()
    if text[0] in "[{" or text in ("true", "false"):
        try:
            return tomllib.loads(f"value = {text}")["value"]
        except tomllib.TOMLDecodeError:
            raise InputError(f"expected {describe(hint)}, found {quoted(text)}") from None
    if hint in (Cell, Cells, tuple[Cell, Cell]):
        return text
    if get_origin(hint) is tuple:
        item_hint = get_args(hint)[0]
        separator = ";" if get_origin(item_hint) is tuple else r"[\s,]+"
        return [_value_of(item, item_hint) for item in re.split(separator, text) if item.strip()]
    if re.fullmatch(r"-?[0-9]{1,100}([\s,]+-?[0-9]{1,100})*", text):
        numbers = [int(number) for number in re.split(r"[\s,]+", text)]
        return numbers[0] if len(numbers) == 1 else numbers
    return text


def _without_none(hint: Any) -> Any:
    others = [part for part in get_args(hint) if part is not NoneType]
    return others[0] if get_origin(hint) in (Union, UnionType) and len(others) == 1 else hint

"""The keys of a table in a puzzle file."""

from collections.abc import Iterable, Mapping
from typing import Any

from encoders.errors import InputError, quoted, unknown
from encoders.model.fields import canonical

Table = Mapping[str, Any]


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

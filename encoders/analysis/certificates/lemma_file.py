"""The file lemmas.json of a certificate."""

import json
from collections.abc import Iterable

from encoders.core.lemmas import Lemma
from encoders.errors import InputError
from encoders.formats.native.puzzle_file import parse_json


def write(lemmas: Iterable[Lemma]) -> str:
    """One lemma to a line."""
    tables = [
        {
            "multipliers": list(each.multipliers.items()),
            "excluded": sorted(each.excluded),
            "divisor": each.divisor,
        }
        for each in lemmas
    ]
    return "[\n" + ",\n".join(map(json.dumps, tables)) + "\n]\n"


def read(text: str) -> list[Lemma]:
    tables = parse_json(text)
    try:
        return [_lemma(**table) for table in tables]
    except (TypeError, ValueError):
        raise InputError(
            "expected a list of lemmas, with multipliers, excluded and divisor in integers"
        ) from None


def _lemma(multipliers: list[tuple[int, int]], excluded: list[int], divisor: int) -> Lemma:
    lemma = Lemma(dict(multipliers), set(excluded), divisor)
    numbers = [*lemma.multipliers, *lemma.multipliers.values(), *excluded, divisor]
    if any(type(number) is not int for number in numbers):
        raise TypeError
    return lemma

"""The built-in names. Their meanings are stated twice elsewhere: in `plain` and in `compiler`."""

from collections.abc import Mapping

from encoders.model.layers.words import ITSELF, Word

Arity = tuple[int, int | None]
"""The fewest and the most arguments. None means no limit."""

FUNCTIONS: Mapping[str, Arity] = {
    **dict.fromkeys(("abs", "all", "any", "len", "sum", "product"), (1, 1)),
    **dict.fromkeys(("min", "max", "zip"), (1, None)),
    "range": (1, 3),
    "enumerate": (1, 2),
    **dict.fromkeys(("reversed", "sorted", "set", "pairs", "leading", "number", "stretches"), (1, 1)),
    **dict.fromkeys(("windows", "combinations", "runs", "pieces", "inside", "holding"), (2, 2)),
    **dict.fromkeys(("distinct", "alike", "increasing", "renban", "palindrome"), (1, 1)),
    **dict.fromkeys(("entropic", "modular", "nabner", "region_sum", "prime"), (1, 1)),
    "whisper": (2, 2),
    **dict.fromkeys(("connected", "rectangle", "symmetric"), (1, 1)),
    "congruent": (2, 2),
    **dict.fromkeys(("row", "column", "box", "neighbours", "around", "knights", "rays"), (1, 1)),
    **dict.fromkeys(("ray", "crosses", "between"), (3, 3)),
    "at": (2, 2),
}

LISTS = ("grid", "rows", "columns", "boxes", "squares", "edges", "digits")

NEED_BOXES = ("boxes", "box", "stretches", "region_sum")
"""Names and attributes that are an error if the layout has no boxes."""

Attributes = Mapping[str, int | None]
"""What can follow a dot, with its number of arguments. None means that it takes no brackets."""

OF_CELL: Attributes = {"row": None, "column": None, "box": None}
OF_LIST: Attributes = {"count": 1, "index": 1, "clue": None}
OF_RULE: Attributes = {"clues": None, "cells": None}

OTHER_WORDS: Mapping[str, str] = {
    "true": "True",
    "false": "False",
    "neighbors": "neighbours",
    "adjacent": "neighbours",
    "orthogonal": "neighbours",
    "king": "around",
    "kings": "around",
    "col": "column",
    "cols": "columns",
    "prod": "product",
    "total": "sum",
    "count": "sum",
    "length": "len",
    "size": "len",
    "unique": "distinct",
    "different": "distinct",
    "all_different": "distinct",
    "equal": "alike",
    "same": "alike",
    "consecutive": "renban",
    "thermo": "increasing",
    "ascending": "increasing",
    "pairwise": "pairs",
    "reverse": "reversed",
    "sort": "sorted",
    "is_prime": "prime",
    "primes": "prime",
    "cage_of": "holding",
    "containing": "holding",
    "sandwich": "between",
    "split": "pieces",
    "segments": "pieces",
}
"""Words that people try, and the name to suggest for each."""


def attributes_of(words: Mapping[str, Word]) -> Attributes:
    """What can follow the name of a layer with these words."""
    if ITSELF in words:
        return {**OF_CELL, **OF_LIST}
    return {name: word.cells or None for name, word in words.items()}

"""The built-in names. Their meanings are stated twice elsewhere: in `plain` and in `compiler`."""

from collections.abc import Mapping
from typing import Any

from encoders.model.layers.layer import Layer
from encoders.model.layers.numbers import Numbers
from encoders.model.layers.partition import Partition
from encoders.model.layers.regions import DeducedRegions
from encoders.model.layers.route import Route
from encoders.model.layers.shading import Shading

Arity = tuple[int, int | None]
"""The fewest and the most arguments. None means no limit."""

FUNCTIONS: Mapping[str, Arity] = {
    **dict.fromkeys(("abs", "all", "any", "len", "sum", "product"), (1, 1)),
    **dict.fromkeys(("min", "max", "zip"), (1, None)),
    "range": (1, 3),
    "enumerate": (1, 2),
    **dict.fromkeys(("reversed", "sorted", "set", "pairs", "leading", "number", "stretches"), (1, 1)),
    **dict.fromkeys(("windows", "combinations", "runs", "inside"), (2, 2)),
    **dict.fromkeys(("distinct", "alike", "increasing", "renban", "palindrome"), (1, 1)),
    **dict.fromkeys(("entropic", "modular", "nabner", "region_sum"), (1, 1)),
    "whisper": (2, 2),
    **dict.fromkeys(("connected", "rectangle", "symmetric"), (1, 1)),
    "congruent": (2, 2),
    **dict.fromkeys(("row", "column", "box", "neighbours", "around", "knights", "rays"), (1, 1)),
    "ray": (3, 3),
    "at": (2, 2),
}

LISTS = ("grid", "rows", "columns", "boxes", "squares", "edges", "digits")

NEED_BOXES = ("boxes", "box", "stretches", "region_sum", "segment", "segments")
"""Names and attributes that are an error if the layout has no boxes."""

Attributes = Mapping[str, int | None]
"""What can follow a dot, with its number of arguments. None means that it takes no brackets."""

CALL = "()"
"""Among a layer's attributes, this stands for the layer's own name with brackets, as in `shaded(c)`."""

OF_CELL: Attributes = {"row": None, "column": None, "box": None}
OF_LIST: Attributes = {"count": 1, "index": 1, "clue": None}
OF_RULE: Attributes = {"clues": None, "cells": None}
OF_SHADING: Attributes = {CALL: 1, "cells": None, "area": 1, "areas": None}
OF_REGIONS: Attributes = {CALL: 1, "all": None, "same": 2, "has": 1}
OF_CELL_NUMBERS: Attributes = {CALL: 1}
OF_EDGE_NUMBERS: Attributes = {CALL: 2}
OF_ROUTE: Attributes = {
    **dict.fromkeys((CALL, "turns", "starts", "ends", "position", "segment"), 1),
    **dict.fromkeys(("joins", "goes"), 2),
    **dict.fromkeys(("cells", "steps", "triples", "segments", "order", "all"), None),
}

ATTRIBUTES: Attributes = {
    name: arguments
    for table in (OF_CELL, OF_LIST, OF_RULE, OF_SHADING, OF_REGIONS, OF_ROUTE)
    for name, arguments in table.items()
    if name != CALL
}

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
}
"""Words that people try, and the name to suggest for each."""


def attributes_of(layer: Layer[Any, Any]) -> Attributes | None:
    """What an expression can ask of a layer, or None if expressions cannot read it."""
    match layer:
        case Shading():
            return OF_SHADING
        case Route():
            return OF_ROUTE
        case Partition() | DeducedRegions():
            return OF_REGIONS
        case Numbers(per="cell"):
            return OF_CELL_NUMBERS
        case Numbers(per="edge"):
            return OF_EDGE_NUMBERS
        case Numbers():
            return {} if layer.count is None else OF_LIST
    return None

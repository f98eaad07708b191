"""What `candidates` found of a partition, drawn in characters."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from encoders.model.cell import Cell
from encoders.model.layers.layer import Edge

_CELL: Mapping[Hashable, str] = {"inside": "   ", "outside": " x ", "open": " ? "}
_SIDE: Mapping[Hashable, str] = {"joined": " ", "apart": "|", "open": ":"}
_FLOOR: Mapping[Hashable, str] = {"joined": "   ", "apart": "---", "open": "..."}


def forced_borders(options: Mapping[Any, Sequence[Hashable]]) -> Iterator[str]:
    """Each cell and each edge shows what is forced of it."""

    def sign(subject: Cell | Edge, signs: Mapping[Hashable, str]) -> str:
        found = options.get(subject, ["apart"])  # The rim is no choice, and always a border.
        return signs[found[0] if len(found) == 1 else "open"]

    cells = [subject for subject in options if isinstance(subject, Cell)]
    rows = [list(row) for _, row in groupby(cells, lambda cell: cell.row)]
    yield "  +" + "---+" * len(rows[0])
    for row in rows:
        insides = [sign(cell, _CELL) + sign(Edge.between(cell, cell.shifted(0, 1)), _SIDE) for cell in row]
        floors = [sign(Edge.between(cell, cell.shifted(1, 0)), _FLOOR) + "+" for cell in row]
        yield "  |" + "".join(insides)
        yield "  +" + "".join(floors)

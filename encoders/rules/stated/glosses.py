"""How the clues of a custom rule show in the terminal, where only a few characters fit beside a digit."""

from collections.abc import Iterator
from itertools import pairwise

from encoders.model.cell import Cell, Cells
from encoders.model.layout import Layout
from encoders.model.shapes import POINTERS, Gloss
from encoders.rules.stated.clue_table import ClueTable
from encoders.rules.stated.drawing import (
    Figure,
    further_cells,
    label_of,
    meet_at_a_point,
    step_between,
    step_inwards,
)

_SYMBOLS = {"circle": "○", "square": "□", "dot": "•", "arrow": "○→", "line": "→", "outside": "»", "cage": "ᵃ"}
_CAGE_LETTERS = "ᵃᵇᶜᵈᵉᶠᵍʰʲᵏᵐⁿᵖʳˢᵗᵘᵛʷˣʸᶻ"


def glosses_of(table: ClueTable, figure: Figure, meaning: str, layout: Layout) -> Iterator[Gloss]:
    """The clue's number is raised in its first cell, and its other marks follow the digits."""
    cells, sample = table.cells_on(layout), _SYMBOLS[figure]
    if not cells:
        return
    yield Gloss(cells[0], label_of(table.clue), "", sample, meaning)
    if figure == "outside" and (step := step_inwards(table, cells, layout)):
        yield Gloss(cells[0], "", sample + POINTERS[step], sample, meaning)
        return
    if figure == "arrow":
        yield Gloss(cells[0], "", "○", sample, meaning)
    for group in (cells, *further_cells(table)):
        for cell, mark in _marks(group, figure, table.index or 0):
            yield Gloss(cell, "", mark, sample, meaning)


def _marks(cells: Cells, figure: Figure, index: int) -> list[tuple[Cell, str]]:
    if figure == "cage":
        return [(cell, _CAGE_LETTERS[index % len(_CAGE_LETTERS)]) for cell in cells]
    if figure == "dot" and meet_at_a_point(cells):
        first, last = min(cells), max(cells)
        return [(first, _SYMBOLS[figure] + POINTERS[step_between(first, last)])]
    if figure in ("circle", "square", "dot"):
        return [(cell, _SYMBOLS[figure]) for cell in cells]
    steps = [(tail, POINTERS.get(step_between(tail, head), "~")) for tail, head in pairwise(cells)]
    return [*steps, (cells[-1], "·")] if steps or figure == "line" else []

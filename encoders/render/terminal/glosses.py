"""How the clues of a custom rule show in the terminal, where only a few characters fit beside a digit."""

from collections.abc import Iterator
from itertools import pairwise

from encoders.model.cell import Cell, Cells
from encoders.model.layout import meet_at_a_point, step_between
from encoders.model.shapes import POINTERS, Gloss

SYMBOLS = {"circle": "○", "square": "□", "dot": "•", "arrow": "○→", "line": "→", "outside": "»", "cage": "ᵃ"}
"""What stands for each figure in the legend."""
_CAGE_LETTERS = "ᵃᵇᶜᵈᵉᶠᵍʰʲᵏᵐⁿᵖʳˢᵗᵘᵛʷˣʸᶻ"


def marks_of(gloss: Gloss) -> Iterator[tuple[Cell, str]]:
    """The characters that follow the digits."""
    first = gloss.groups[0][0]
    if gloss.inwards:
        yield first, SYMBOLS[gloss.figure] + POINTERS[gloss.inwards]
        return
    if gloss.figure == "arrow":
        yield first, "○"
    for cells in gloss.groups:
        yield from _marks(cells, gloss.figure, gloss.number)


def _marks(cells: Cells, figure: str, index: int) -> list[tuple[Cell, str]]:
    if figure == "cage":
        return [(cell, _CAGE_LETTERS[index % len(_CAGE_LETTERS)]) for cell in cells]
    if figure == "dot" and meet_at_a_point(cells):
        first, last = min(cells), max(cells)
        return [(first, SYMBOLS[figure] + POINTERS[step_between(first, last)])]
    if figure in ("circle", "square", "dot"):
        return [(cell, SYMBOLS[figure]) for cell in cells]
    steps = [(tail, POINTERS.get(step_between(tail, head), "~")) for tail, head in pairwise(cells)]
    return [*steps, (cells[-1], "·")] if steps or figure == "line" else []

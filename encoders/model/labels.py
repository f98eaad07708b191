"""A grid of text with one label for each cell, as regions and tiles are drawn in a puzzle file."""

from encoders.errors import InputError
from encoders.model.cell import Cell
from encoders.model.layout import Layout


def labels_by_cell(text: str, layout: Layout) -> dict[Cell, str]:
    """Labels are words with spaces between them, or else single characters. A dot is no label."""
    labels = text.split() if len(text.split()) == len(layout.cells) else list("".join(text.split()))
    if len(labels) != len(layout.cells):
        raise InputError(f"there are {len(labels)} labels, but a {layout} grid has {len(layout.cells)} cells")
    return {cell: label for cell, label in zip(layout.cells, labels, strict=True) if label != "."}

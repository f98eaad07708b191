"""The solution that a setter stored in a link."""

from encoders.formats.links.sketch import Sketch, whole_number
from encoders.model.cell import Cell


def stated_solution(sketch: Sketch) -> dict[Cell, int]:
    """The digits that the setter stored. A dot or a letter in a cell states nothing."""
    if len(sketch.solution) != len(sketch.layout.cells):
        return {}
    digits = zip(sketch.layout.cells, map(whole_number, sketch.solution), strict=True)
    return {cell: digit for cell, digit in digits if digit is not None and digit in sketch.layout.digits}

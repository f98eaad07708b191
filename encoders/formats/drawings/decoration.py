"""Telling a drawing that only repeats a stated rule from one that may be a rule of its own."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from encoders.formats.drawings.elements import BORDER, CAGE, COLOURED, LINE, SHAPE, TEXT, Element
from encoders.model.cell import Cell
from encoders.model.layout import Layout
from encoders.model.rule import Rule
from encoders.model.shapes import Badge, Line, Outline, Shade, Shape
from encoders.model.verdict_scope import Ignored

_Place = frozenset[Cell]


def decoration_in(elements: Iterable[Element], rules: Iterable[Rule], layout: Layout) -> set[Element]:
    """Elements of one sort and colour are decoration only if all of them lie on one kind of stated rule."""
    shapes: dict[str, list[Shape]] = defaultdict(list)
    for rule in rules:
        shapes[rule.kind] += rule.shapes(layout)
    shapes["boxes"] = [Outline(box) for box in (*layout.boxes, layout.cells)]
    looks = [_UsualDrawing(each) for each in shapes.values()]
    alike = defaultdict(list)
    for element in elements:
        alike[element.report.what, element.report.colour.lower()].append(element)
    decoration = set()
    for group in alike.values():
        reports = [element.report for element in group]
        if any(look.explains(reports) for look in looks):
            decoration.update(group)
    return decoration


class _UsualDrawing:
    """How the stated rules of one kind are usually drawn."""

    def __init__(self, shapes: Iterable[Shape]) -> None:
        self._steps: set[_Place] = set()
        self._labels: dict[_Place, set[str]] = defaultdict(lambda: {""})
        """The places of figures and areas, each with what may be written there."""
        self._areas: set[_Place] = set()
        self._shaded: set[_Place] = set()
        for shape in shapes:
            match shape:
                case Line(cells, start=start, end=end):
                    self._steps.update(map(frozenset, pairwise(cells)))
                    if start:
                        self._labels[frozenset(cells[:1])].add("")
                    if end:
                        self._labels[frozenset(cells[-1:])].add("")
                case Badge(cells, text):
                    self._labels[frozenset(cells)].add(text)
                case Outline(cells, text):
                    self._labels[frozenset(cells)].add(text)
                    self._areas.add(frozenset(cells))
                case Shade(cells):
                    self._labels[frozenset(cells)].add("")
                    self._shaded.add(frozenset(cells))

    def explains(self, drawings: list[Ignored]) -> bool:
        if any(drawing.what == LINE and drawing.text for drawing in drawings):
            return False  # The line is tagged with the name of a rule that was not read.
        if not all(drawing.cells for drawing in drawings if drawing.what == LINE):
            return False  # Nobody knows where it lies.
        if drawings[0].what in (COLOURED, LINE):
            marked = {cell for drawing in drawings for cell in drawing.cells}
            if marked == set().union(*(area for area in self._shaded if area <= marked)):
                return True
        return all(map(self._explains, drawings))

    def _explains(self, drawing: Ignored) -> bool:
        place = frozenset(drawing.cells)
        if drawing.what == LINE:
            return len(place) > 1 and self._steps.issuperset(map(frozenset, pairwise(drawing.cells)))
        if drawing.what == BORDER:
            parted = zip(drawing.cells[::2], drawing.cells[1::2], strict=True)
            return all(self._has_border_between(one, other) for one, other in parted)
        if drawing.what == TEXT and drawing.text in ("<", ">") and place in self._steps:
            return True
        return (
            drawing.what in (CAGE, SHAPE, TEXT)
            and place in self._labels
            and drawing.text in self._labels[place]
        )

    def _has_border_between(self, one: Cell, other: Cell) -> bool:
        return any((one in area) != (other in area) for area in self._areas | self._shaded)

"""Coloured areas."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from encoders.formats.drawings.canvas import Canvas
from encoders.formats.drawings.elements import Element, Figure, Shade
from encoders.formats.drawings.findings import Finding, Look, unrecognised
from encoders.formats.drawings.geometry import off_grid_line
from encoders.model.cell import Cells, pieces_of
from encoders.model.colours import code_for, is_blank
from encoders.model.styles import Mark


def cells_filled_by(figure: Figure) -> Cells:
    """The cells of a plain rectangle whose sides lie on the lines of the grid."""
    if figure.is_round or figure.angle % 180 or figure.text.strip() or is_blank(figure.fill):
        return ()
    (down, right), height, width = figure.centre, figure.height, figure.width
    sides = down - height / 2, down + height / 2, right - width / 2, right + width / 2
    return figure.report.cells if min(height, width) > 0.9 and max(map(off_grid_line, sides)) < 0.04 else ()


def find_coloured_areas(shades: Iterable[Shade], canvas: Canvas) -> Iterator[Finding]:
    """A colour that fills the whole grid is a background, and no finding."""
    layout = canvas.layout
    filled: list[tuple[Element, str, Cells]] = [(shade, shade.colour, (shade.cell,)) for shade in shades]
    for figure in canvas.untaken():
        if cells := cells_filled_by(figure):
            filled.append((figure, figure.fill, cells))
            canvas.take([figure])
    by_colour: dict[str, list[tuple[Element, Cells]]] = defaultdict(list)
    for element, colour, cells in filled:
        by_colour[code_for(colour) or colour].append((element, cells))
    for colour, patches in by_colour.items():
        covered = {cell for _, cells in patches for cell in cells}
        parts = [element for element, _ in patches]
        if covered.issuperset(layout.cells):
            continue
        if all(cell in layout for cell in covered):
            yield Finding(Look("cell", "cell", colour), list(map(Mark, pieces_of(covered))), parts)
        else:
            yield unrecognised(parts, colour, layout)

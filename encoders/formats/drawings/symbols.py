"""Figures and texts that stand by themselves: in a cell, on an edge or on a corner."""

import re
from collections.abc import Iterator, Sequence

from encoders.formats.drawings.canvas import (
    SLACK,
    Canvas,
    cell_around,
    cells_under,
    colour_of,
    is_text,
    outline_of,
)
from encoders.formats.drawings.chains import Chain, chevron
from encoders.formats.drawings.elements import Figure
from encoders.formats.drawings.geometry import between, cell_at, cells_meeting_at, heading
from encoders.formats.drawings.looks import OUTSIDE, Finding, Look, unrecognised
from encoders.formats.drawings.pointers import SIGNS, step_at
from encoders.model.cell import Cell, Cells
from encoders.model.colours import is_blank, word_for
from encoders.model.layout import Layout
from encoders.model.styles import Form, Mark

_IN_A_CELL: dict[str, Form] = {"circle": "circle", "square": "square", "diamond": "diamond"}
_SIGN = Look("sign", "inequality sign")


def find_symbols(canvas: Canvas) -> Iterator[Finding]:
    """This takes all that is left on the canvas."""
    for figure in sorted((each for each in canvas.untaken() if each.has_body), key=lambda each: -each.size):
        if canvas.has(figure):
            yield _figure(figure, canvas)
    texts = [figure for figure in canvas.untaken() if is_text(figure)]
    is_v_a_sign = _is_small_v_a_sign(texts, canvas.layout)
    for text in texts:
        yield _text(text, canvas.layout, is_v_a_sign)._replace(parts=canvas.take([text]))
    for blank in canvas.untaken():
        if _hides_something(blank, canvas.layout):
            yield unrecognised([blank], "#ffffff", canvas.layout)


def _is_small_v_a_sign(texts: Sequence[Figure], layout: Layout) -> bool:
    """It is one beside other signs. Else it is one unless there is an X, or some v points at no cell."""
    written = {text.text.strip() for text in texts}
    if not written.isdisjoint(SIGNS.keys() - {"v"}):
        return True
    small = [text for text in texts if text.text.strip() == "v"]
    return written.isdisjoint("xX") and all(_sign(text, _place_of(text, layout)) for text in small)


def _hides_something(blank: Figure, layout: Layout) -> bool:
    """A white patch may cover a part of a clue, unless it lies beside the grid or under all of it."""
    covered = sum(1 for cell in blank.report.cells if cell in layout)
    return word_for(blank.fill) == "white" and blank.size > 0.05 and 0 < covered < len(layout.cells)


def _place_of(figure: Figure, layout: Layout) -> Cells:
    cells = cells_meeting_at(figure.centre, SLACK)
    return cells if all(cell in layout for cell in cells) else ()


def _figure(figure: Figure, canvas: Canvas) -> Finding:
    cells, outline = _place_of(figure, canvas.layout), outline_of(figure)
    parts = canvas.take([figure])
    is_off_centre = not cells and cell_at(figure.centre) in canvas.layout
    if is_off_centre:
        if figure.text.strip() and outline == "square" and figure.size <= 0.3:  # It only backs the text.
            return _text(figure, canvas.layout, is_v_a_sign=False)._replace(parts=parts)
        cells = cell_around(figure) if figure.size >= 0.15 else ()
    if outline == "pill" and figure.text.strip() and figure.size <= 0.7:  # It is stretched to fit its text.
        outline = "circle"
    if not cells or outline not in _IN_A_CELL or figure.size > 1.05 or canvas.is_painted_over(figure):
        colour = figure.rim if is_blank(figure.fill) else figure.fill
        found = unrecognised(parts, colour, canvas.layout, "shape" if outline in _IN_A_CELL else outline)
        if outline == "pill" and (under := cells_under(figure)):  # It may be slanted.
            found = found._replace(marks=[Mark(under, found.marks[0].label)])
        is_hollow = is_blank(figure.fill) and found.look != OUTSIDE
        return found._replace(look=found.look._replace(rim=figure.rim)) if is_hollow else found
    reach = 0.36 if len(cells) == 4 else SLACK
    parts += canvas.take(canvas.texts_near(figure.centre, reach))
    written = {(round(part.centre[0], 1), part.centre[1], part.text.strip()) for part in parts}
    label = " ".join(" ".join(text for _, _, text in sorted(written)).split())
    form: Form
    if len(cells) == 1:
        form, noun = _IN_A_CELL[outline], f"off-centre {outline}" if is_off_centre else outline
    elif len(cells) == 2:
        form, noun = "dot", "dot" if outline == "circle" else f"{outline} dot"
    else:
        form, noun = "corner circle", f"corner {outline}"
    if not re.fullmatch(r"[0-9 ,]*", label):
        noun += " with text"
    look = Look(form, noun, colour_of(figure), figure.size, rim=_coloured_rim(figure))
    return Finding(look, [Mark(cells, label)], parts)


def _coloured_rim(figure: Figure) -> str:
    """The rim of a hollow figure, unless it is the usual black or grey."""
    return figure.rim if is_blank(figure.fill) and word_for(figure.rim) not in ("black", "grey") else ""


def _text(figure: Figure, layout: Layout, is_v_a_sign: bool) -> Finding:
    cells, text, ink = _place_of(figure, layout), figure.text.strip(), figure.ink or "#000000"
    if len(cells) == 2 and not is_blank(ink):
        if text in SIGNS and (is_v_a_sign or text != "v") and (mark := _sign(figure, cells)):
            return Finding(_SIGN, [mark], [figure])
        if re.fullmatch("[A-Za-z]{1,3}", text) and not figure.angle % 360:
            return Finding(Look("letter", text.upper(), ink), [Mark(cells, text.upper())], [figure])
        if text.isdecimal():
            return Finding(Look("dot", "edge number", ink), [Mark(cells, text)], [figure])
    if not cells:
        cells = (cell_at(figure.centre),)
    return Finding(Look("text", "text", ink), [Mark(cells, text)], [figure])


def _sign(figure: Figure, cells: Cells) -> Mark | None:
    step = step_at(SIGNS[figure.text.strip()] + figure.angle)
    return _inequality(cells, step) if len(cells) == 2 else None


def _inequality(pair: Sequence[Cell], step: tuple[int, int]) -> Mark | None:
    """A sign points at the smaller digit."""
    for greater, smaller in (pair, pair[::-1]):
        if greater.shifted(*step) == smaller:
            return Mark((greater, smaller))
    return None


def drawn_sign(chain: Chain, layout: Layout) -> Finding | None:
    """A small V across an edge."""
    shape = chevron(chain)
    if not shape or chain.has_arrowhead:
        return None
    cells = cells_meeting_at(between(*shape), SLACK)
    if len(cells) != 2 or not all(cell in layout for cell in cells):
        return None
    mark = _inequality(cells, heading(*shape))
    return Finding(_SIGN._replace(colour=chain.pen.colour), [mark], chain.parts) if mark else None

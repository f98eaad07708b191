"""A link as it was really drawn, whatever was recognised in it."""

import math
from collections.abc import Iterator

from encoders.errors import InputError, printable
from encoders.formats.drawings.elements import Cage, Figure, Shade, Stroke
from encoders.formats.drawings.geometry import Point, centre_of
from encoders.model.cell import Cell
from encoders.model.colours import code_for, is_opaque, word_for
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.shapes import Digit, Label, Margins, Outline
from encoders.render.pictures import figures, svg
from encoders.render.pictures.figures import CELL, element

_WIDEST_MARGIN = 10
"""In cells. Setters park leftovers far away, and those must not shrink the grid to a speck."""


def original_picture(puzzle: Puzzle) -> str:
    """The link's own elements as SVG. A clue that it only states, such as a given, has its usual look."""
    drawing = puzzle.reading.drawing
    if drawing is None:
        raise InputError("only a link from a puzzle editor has an original drawing")
    stated = Puzzle(puzzle.layout, [each for each in drawing if isinstance(each, Rule)])
    beneath: list[str] = []
    above: list[str] = []
    points: list[Point] = []
    # Strokes lie between the figures beneath the grid and those on top of it.
    for each in sorted(drawing, key=_depth):
        match each:
            case Shade():
                beneath.append(figures.square(_middle(each.cell), fill=_paint(each.colour or "silver")))
            case Stroke() if each.points:
                (above if each.is_on_top else beneath).extend(_stroke(each))
                points += each.points
            case Figure():
                (above if each.is_on_top else beneath).extend(_figure(each))
                points.append(each.centre)
            case Cage() if each.cells:
                above += _cage(each)
    shapes = stated.shapes()
    above += (
        figures.text(str(each.digit), _middle(each.cell), 0.6) for each in shapes if isinstance(each, Digit)
    )
    shapes = [each for each in shapes if not isinstance(each, Digit)]
    grid = svg.of_shapes(stated, [Margins(), *shapes], None, titled=False, beneath=beneath)
    overhangs = (
        max(-down, -right, down - puzzle.layout.height, right - puzzle.layout.width) for down, right in points
    )
    room = max((overhang - 0.5 for overhang in overhangs if 0.5 < overhang < _WIDEST_MARGIN), default=0)
    return svg.framed([grid], above, room)


def _depth(drawn: object) -> int:
    if isinstance(drawn, Figure) and drawn.is_on_top:
        return 2
    return 1 if isinstance(drawn, Stroke) else 0


def _at(point: Point) -> Point:
    """From down and right of the grid's corner to x and y in the picture."""
    return point[1] + svg.ORIGIN_WITH_MARGINS, point[0] + svg.ORIGIN_WITH_MARGINS


def _middle(cell: Cell) -> Point:
    return _at(centre_of(cell))


def _paint(colour: str) -> str:
    """Only what reads as a colour is passed on, since SVG would also take an address here."""
    if not code_for(colour):
        return "none"
    return code_for(colour) if is_opaque(colour) else printable(colour)


def _stroke(stroke: Stroke) -> Iterator[str]:
    points = list(map(_at, stroke.points))
    pen: dict[str, float | str] = {
        "stroke": _paint(stroke.colour or "black"),
        "stroke_width": max(stroke.width, 0.015),
        "stroke_linecap": "butt" if stroke.is_dashed else "round",
        "stroke_linejoin": "round",
    }
    dashes = "6 4" if stroke.is_dashed else "none"
    yield figures.path(points, fill=_paint(stroke.fill), stroke_dasharray=dashes, **pen)
    if stroke.has_arrowhead and len(points) > 1:
        (before_x, before_y), (x, y) = points[-2:]
        back = math.atan2(before_y - y, before_x - x)
        one, other = ((x + 0.18 * math.cos(back + by), y + 0.18 * math.sin(back + by)) for by in (-0.7, 0.7))
        yield figures.path([one, (x, y), other], **pen)


def _figure(figure: Figure) -> Iterator[str]:
    x, y = _at(figure.centre)
    body = element(
        "rect",
        x=x - figure.width / 2,
        y=y - figure.height / 2,
        width=abs(figure.width),
        height=abs(figure.height),
        rx=abs(min(figure.width, figure.height)) / 2 if figure.is_round else 0,
        fill=_paint(figure.fill),
        stroke=_paint(figure.rim),
        stroke_width=0.03,
    )
    is_on_black = word_for(figure.fill) == "black" and figure.has_body
    ink = _paint(figure.ink or ("white" if is_on_black else "black"))
    words = figures.text(figure.text, (x, y), abs(figure.text_size) or 0.36, ink) if figure.text else ""
    yield element("g", body + words, transform=f"rotate({figure.angle:g} {x * CELL:.1f} {y * CELL:.1f})")


def _cage(cage: Cage) -> Iterator[str]:
    if cage.is_visible:
        yield from figures.outline(Outline(cage.cells, colour=_paint(cage.colour or "black")), _middle)
    if cage.label:
        yield from figures.label(Label(min(cage.cells), cage.label), _middle)

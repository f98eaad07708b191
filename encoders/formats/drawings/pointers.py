"""Small arrows inside cells, and the characters that point somewhere."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence

from encoders.formats.drawings.canvas import SLACK, Canvas, is_text
from encoders.formats.drawings.chains import Chain, Path, chevron
from encoders.formats.drawings.elements import Element, Figure
from encoders.formats.drawings.geometry import (
    Point,
    between,
    cell_at,
    cells_meeting_at,
    direction_of,
    heading,
    is_within,
)
from encoders.formats.drawings.looks import Finding, Look
from encoders.model.cell import Cell
from encoders.model.colours import is_blank, look_alike
from encoders.model.layout import Layout
from encoders.model.styles import Mark

Step = tuple[int, int]

SIGNS = {">": 0, "❯": 0, "v": 90, "∨": 90, "<": 180, "❮": 180, "^": 270, "∧": 270}  # noqa: RUF001
"""Where each points, in degrees clockwise from the right."""
_NAME_OF_AN_ARROW = re.compile(
    r"(?:(?:BLACK|WHITE|HEAVY|LONG|MEDIUM|\S+-HEADED|\S+-LIGHTED|THREE-D|WIDE) )*"
    r"(?P<way>(?:UP|DOWN|LEFT|RIGHT)(?:WARDS|-POINTING)|(?:NORTH|SOUTH) (?:EAST|WEST))"
    r" (?:(?:BLACK|WHITE|HEAVY|SMALL|MEDIUM|DOUBLE|RED|SANS-SERIF|TRIANGLE-HEADED|LIGHT|BARB) )*"
    r"(?:ARROW|ARROWHEAD|TRIANGLE|POINTER)"
)
_ANGLES = {"RIGHT": 0, "SOUTH EAST": 45, "DOWN": 90, "SOUTH WEST": 135}
_ANGLES |= {"LEFT": 180, "NORTH WEST": 225, "UP": 270, "NORTH EAST": 315}


def step_at(angle: float) -> Step:
    return heading((0, 0), (math.sin(math.radians(angle)), math.cos(math.radians(angle))))


def written_steps(figure: Figure) -> list[Step]:
    """Where each character points, if the text is nothing but arrows. Unicode's names tell that."""
    steps = []
    for character in re.sub(r"[\s\ufe0e\ufe0f]", "", figure.text):
        match = _NAME_OF_AN_ARROW.fullmatch(unicodedata.name(character, ""))
        if not match:
            return []
        steps.append(step_at(_ANGLES[re.sub("WARDS|-POINTING", "", match["way"])] + figure.angle))
    return steps


def find_written_arrows(canvas: Canvas) -> Iterator[Finding]:
    for figure in filter(is_text, canvas.untaken()):
        cell, ink = cell_at(figure.centre), figure.ink or "#000000"
        is_in_a_cell = cell in canvas.layout and len(cells_meeting_at(figure.centre, SLACK)) <= 1
        if is_in_a_cell and not is_blank(ink) and (steps := written_steps(figure)):
            yield _finding(cell, steps, ink, canvas.take([figure]), canvas.layout)


def drawn_arrows(
    scraps: Sequence[Chain], paths: Sequence[Path], layout: Layout
) -> tuple[list[Finding], list[Chain]]:
    """The arrows in cells, and the other scraps. One with more of its pen in its cell is only a piece."""
    on_lines = {(path.pen, cell) for path in paths for cell in path.cells}
    arrows: dict[Cell, list[tuple[Chain, Point, Step]]] = {}
    others = []
    for scrap in sorted(scraps, key=lambda scrap: (not _ends(scrap), is_blank(scrap.pen.colour))):
        ends = _ends(scrap)
        cell = cell_at(between(*(ends or (scrap.points[0], scrap.points[-1]))))
        margin = 0 if scrap.has_arrowhead else 0.05  # Lines along the grid turn corners like chevrons.
        is_inside = cell in layout and all(is_within(point, cell, margin) for point in scrap.points)
        if not is_inside or (scrap.pen, cell) in on_lines:
            others.append(scrap)
        elif owner := next((each[0] for each in arrows.get(cell, ()) if _belongs(scrap, *each)), None):
            owner.parts += scrap.parts
        elif ends:
            arrows.setdefault(cell, []).append((scrap, ends[1], heading(*ends)))
        else:
            others.append(scrap)
    in_pictures = {(scrap.pen, cell_at(point)) for scrap in others for point in scrap.points}
    findings = []
    for cell, in_cell in arrows.items():
        for chain, _, step in in_cell:
            if (chain.pen, cell) in in_pictures:
                others.append(chain)
            else:
                findings.append(_finding(cell, [step], chain.pen.colour, chain.parts, layout))
    return findings, others


def _ends(chain: Chain) -> tuple[Point, Point] | None:
    """The tail and the tip of a chevron or a straight arrow, if it points in one of the eight directions."""
    tail, tip = chain.points[0], chain.points[-1]
    if not chain.has_arrowhead:
        if not (shape := chevron(chain)):
            return None
        tail, tip = shape
    elif chain.length > math.dist(tail, tip) + 0.01 or tail == tip:
        return None
    eighths = math.atan2(tip[0] - tail[0], tip[1] - tail[1]) / (math.pi / 4)
    return (tail, tip) if abs(eighths - round(eighths)) < 0.2 else None


def _belongs(scrap: Chain, arrow: Chain, tip: Point, step: Step) -> bool:
    """Whether the scrap is the arrow's white outline or its shaft."""
    if ends := _ends(scrap):
        return is_blank(scrap.pen.colour) and heading(*ends) == step and math.dist(ends[1], tip) < 0.1
    near, far = sorted((scrap.points[0], scrap.points[-1]), key=lambda end: math.dist(end, tip))
    is_shaft = len(scrap.points) == 2 and math.dist(near, tip) < 0.15 and heading(far, near) == step
    return is_shaft and look_alike(scrap.pen.colour, arrow.pen.colour)


def _finding(
    cell: Cell, steps: Sequence[Step], colour: str, parts: Sequence[Element], layout: Layout
) -> Finding:
    marks = [Mark((cell, *layout.ray(cell, step)), direction=direction_of(*step)) for step in steps]
    return Finding(Look("arrow in a cell", "cell arrow", colour), marks, parts)

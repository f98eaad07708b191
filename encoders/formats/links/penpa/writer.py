"""Writing a Penpa+ link to solve: a drawing, the rules in words, and the digits for the answer check."""

import html
import json
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from encoders.errors import InputError, printable
from encoders.formats.links.penpa import embedded
from encoders.formats.links.penpa.drawing import Drawing, NoPlaceError
from encoders.formats.links.penpa.packing import pack
from encoders.formats.links.penpa.points import Points
from encoders.formats.links.rules_text import rules_text
from encoders.model.cell import Cell
from encoders.model.fields import cells_in
from encoders.model.layout import Layout, rectangles
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.shapes import Colouring, Digit, Gloss, Margins, Note, Shape
from encoders.rules.digits.givens import Givens

_CELL_PIXELS = 38
_ESCAPES = str.maketrans({",": "%2C", "\n": "%2D", "&": "%2E", "=": "%2F"})


class Payload(NamedTuple):
    packed: str
    warnings: list[str]


def payload(puzzle: Puzzle, embed_rules: bool = True) -> Payload:
    puzzle, layout = replace(puzzle, fog=None), puzzle.layout
    # No drawing shows these settings, so the link would be read back as another puzzle.
    if layout.extra or not layout.houses or layout.digits != range(1, max(layout.grid_shape) + 1):
        raise InputError("a Penpa+ link cannot hold extra cells, unusual digits or a grid without houses")
    margin = int(
        any(_is_outside(shape, layout) for rule in puzzle.bound_rules for shape in rule.shapes(layout))
    )
    points = Points(layout.height + 2 * margin, layout.width + 2 * margin, margin, margin)
    drawing = Drawing(layout, points)
    undrawn = _draw(puzzle, drawing)
    board = [points.number(cell) for cell in layout.cells]
    tool = '"sudoku"~["1",9]' if layout.digits[-1] < 10 else '"number"~["1",2]'
    lines = [
        _header(puzzle, points, rules_text(puzzle, undrawn)),
        _json([margin] * 4),
        f'["1","2","1"]~{tool}',  # Solid grid lines, no dots at their crossings, and a frame.
        _json(drawing.layers),
        "",  # What the solver has entered.
        _json([board[0], *(after - before for before, after in pairwise(board))]),
        "[]",  # The tools that the tab key goes through.
        _json({"sol_number": True}),
        '"x"',  # No timer.
        '"x"',  # No contest.
        "[3,2,3]",  # The editor's version.
        "",  # The tools' settings.
        "",  # The theme.
        "1",  # The next line's colours count.
        _json(drawing.colours),
        "x",  # The solver's colours.
        "",  # No alternative answers.
        # Otherwise Penpa+ may take a genre from the title, and refuse the solution for breaking its rules.
        _json(["noconflict"]),
    ]
    text = "\n".join(lines).replace("z", "zZ")  # A bare z begins an abbreviation.
    packed = pack(text)
    if len(puzzle.solution) == len(layout.cells):
        packed += f"&a={pack(_answer(puzzle, points))}"
    if embed_rules:
        packed = embedded.added_to(packed, puzzle)
    kinds = dict.fromkeys(rule.full_kind for rule in undrawn)
    return Payload(
        packed, [f"{kind} is not drawn in full, so the rules text spells it out" for kind in kinds]
    )


def _is_outside(shape: Shape, layout: Layout) -> bool:
    return any(cell not in layout and cell not in layout.holes for cell in cells_in(tuple(shape)))


def _draw(puzzle: Puzzle, drawing: Drawing) -> list[Rule]:
    """Return the rules that are not drawn in full. Givens go first, so that no mark takes their place."""
    layout = puzzle.layout
    [square] = rectangles(*layout.grid_shape, layout.grid_shape)
    grids = [tuple(cell.shifted(top - 1, left - 1) for cell in square) for top, left, _ in layout.grids]
    for area in (*layout.boxes, *grids):
        drawing.draw_border(area)
    undrawn = []
    for rule in sorted(puzzle.bound_rules, key=lambda rule: not isinstance(rule, Givens)):
        marks = [shape for shape in rule.shapes(layout) if _is_a_mark(shape)]
        has_untold_settings = type(rule).prose is Rule.prose and rule.field_values()
        if not marks and (any(cells_in(rule)) or has_untold_settings):
            undrawn.append(rule)
        for mark in marks:
            try:
                drawing.draw(mark)
            except NoPlaceError:
                undrawn.append(rule)
    return list(dict.fromkeys(undrawn))


def _is_a_mark(shape: Shape) -> bool:
    if isinstance(shape, Colouring):
        return bool(shape.shaded or shape.unshaded)
    return not isinstance(shape, Note | Gloss | Margins)


def _header(puzzle: Puzzle, points: Points, rules: str) -> str:
    rows, columns = points.rows, points.columns
    middle = Cell((rows + 1) // 2 - points.top, (columns + 1) // 2 - points.left)
    centre = points.number(middle, (0 if rows % 2 else 0.5, 0 if columns % 2 else 0.5))
    canvas = ((columns + 1) * _CELL_PIXELS, (rows + 1) * _CELL_PIXELS)
    title, author = (_as_html(printable(text)).replace(",", "%2C") for text in (puzzle.title, puzzle.author))
    fields = [
        *("square", columns, rows, _CELL_PIXELS),
        *(0, 1, 1),  # Neither turned nor mirrored.
        *(*canvas, centre, centre),
        *(0, 0, 0, 0),  # The switches for a new sudoku.
        *(f"Title: {title}", f"Author: {author}", "", _as_html(rules).translate(_ESCAPES)),
    ]
    return ",".join(map(str, fields))


def _as_html(text: str) -> str:
    """Penpa+ shows its texts as HTML, after it has undone escapes that begin with %2."""
    return html.escape(text, quote=False).replace("%2", "&#37;2")


def _answer(puzzle: Puzzle, points: Points) -> str:
    """Penpa+ compares this text with one of its own, which has six lists and leaves out the givens."""
    shapes = [shape for rule in puzzle.bound_rules for shape in rule.shapes(puzzle.layout)]
    given = {shape.cell for shape in shapes if isinstance(shape, Digit)}
    entries = [f"{points.number(cell)},{puzzle.solution[cell]}" for cell in set(puzzle.layout.cells) - given]
    return _json([[], [], [], [], sorted(entries), []])


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))

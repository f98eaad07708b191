"""Reading a Penpa+ link: its header, its board, its regions and its answer check."""

import json
import re
from collections.abc import Collection, Iterable, Sequence
from html.parser import HTMLParser
from itertools import accumulate
from urllib.parse import unquote

from encoders.errors import InputError, quoted
from encoders.formats.drawings.elements import Stroke
from encoders.formats.drawings.grid_lines import is_border
from encoders.formats.links.frames import Frame, Place, frame_around, frame_of_boxes
from encoders.formats.links.penpa.layers import Layers
from encoders.formats.links.penpa.packing import unpack
from encoders.formats.links.penpa.points import Points
from encoders.formats.links.penpa.segments import flooded
from encoders.formats.links.sketch import Sketch, is_true
from encoders.model.cell import Cell
from encoders.model.colours import is_blank, word_for

_NAMES = {
    "S": "surface", "N": "number", "1": "numberS", "Y": "symbol", "L": "line", "E": "lineE", "F": "freeline",
    "2": "freelineE", "W": "wall", "C": "cage", "6": "killercages", "T": "thermo", "7": "nobulbthermo",
    "3": "arrows", "D": "direction", "0": "squareframe", "5": "polygon", "4": "deletelineE", "G": "grid",
    "M": "edit_mode", "P": "special", "B": "board", "9": "qa", "Q": "pu_q", "A": "pu_a", "R": "command_redo",
    "U": "command_undo", "8": "command_replay", "_": "__a",
}  # fmt: skip
_TOKENS = {"zZ": "z", "zO": "null"} | {f"z{letter}": f'"{name}"' for letter, name in _NAMES.items()}
_ESCAPES = {"%2C": ",", "%2D": "<br>", "%2E": "&", "%2F": "="}
_THICK = 0.07


def read(link: str) -> Sketch:
    values = {key: unquote(value).replace(" ", "+") for key, value in re.findall(r"\b([pa])=([^&#]*)", link)}
    text = re.sub("z.", lambda pair: _TOKENS.get(pair[0], pair[0]), unpack(values["p"]))
    if text[:1].isdecimal():
        raise InputError("this Penpa+ link is in an old format; open it in Penpa+, and share it again")
    # Old links lack the later lines and fields.
    lines = text.split("\n") + [""] * 15
    header = lines[0].split(",") + [""] * 22
    if header[0] not in ("square", "sudoku"):
        raise InputError(
            f"this Penpa+ link has a grid of the type {quoted(header[0])}; only squares are read"
        )
    rows, columns = int(header[2]), int(header[1])
    content = json.loads(lines[3])
    colours = json.loads(lines[14] or "{}") if is_true(lines[13].strip('"')) else {}

    whole = Layers(content, colours, Points(rows, columns))
    board = {whole.cell(number) for number in accumulate(json.loads(lines[5]))}
    frame, sketch = _empty_grid(board, whole)
    points = Points(rows, columns, frame.top, frame.left)
    Layers(content, colours, points).draw_on(sketch)

    sketch.texts = {
        "title": _plain(header[15].removeprefix("Title: ")),
        "author": _plain(header[16].removeprefix("Author: ")),
        "rules_text": _plain(header[18]),
    }
    if header[21] and json.loads(unpack(header[21]).replace("zO", "null")).get("url"):
        sketch.ignore("background image")
    if int(header[4]) % 360 or "-1" in header[5:7]:
        sketch.ignore("turned or mirrored view")
    if values.get("a") and is_true(header[20]):
        sketch.warnings.append("the link's own solution is left out, since it has alternatives")
    elif values.get("a"):
        _read_answer(sketch, json.loads(unpack(values["a"]))[4], points)
    return sketch


def _empty_grid(board: set[Cell], layers: Layers) -> tuple[Frame, Sketch]:
    """Thick borders make boxes only if they cut whole grids into them. Black ones are tried first."""
    borders = [each for each in layers.lines() if is_border(each) and _is_thick(each)]
    pens = dict.fromkeys((each.colour, each.width) for each in borders)
    choices = [[each for each in borders if word_for(each.colour) == "black"]]
    choices += [[each for each in borders if (each.colour, each.width) == pen] for pen in pens]
    black, erased = layers.black_cells(), set(map(frozenset, layers.erased_lines()))

    def is_gap(area: frozenset[Cell]) -> bool:
        """A gap between grids may be as large as a box. It is black, or all its inner lines are erased."""
        return area <= black or len(flooded(area, erased)) == len(area)

    for chosen in choices:
        regions = [_places(area) for area in flooded(board, _parted(chosen)) if not is_gap(area)]
        frame = frame_of_boxes(regions)
        # A few small areas may fill a square by chance.
        if frame and frame.side > 2 and 4 * len(in_grids := frame.places_in_grids) >= len(board - black):
            return frame, frame.empty_sketch(frame.cells(each) for each in regions if each <= in_grids)
    frame = frame_around(_places(board))
    if len(board) != frame.height * frame.width:
        raise InputError("the board of this Penpa+ link is no rectangle, and its thick borders show no grids")
    sketch = frame.empty_sketch(())
    if any(pair <= board for pair in _parted(borders)):
        sketch.ignore("unclear division", text="the thick borders make no boxes")
    else:
        sketch.warnings.append("the link draws no boxes, so the puzzle is read without any")
    return frame, sketch


def _is_thick(stroke: Stroke) -> bool:
    return stroke.width > _THICK and not stroke.is_dashed and not is_blank(stroke.colour)


def _parted(borders: Iterable[Stroke]) -> set[frozenset[Cell]]:
    astride = [cell for border in borders for cell in border.report.cells]
    return set(map(frozenset, zip(astride[::2], astride[1::2], strict=True)))


def _places(cells: Collection[Cell]) -> frozenset[Place]:
    return frozenset((cell.row - 1, cell.column - 1) for cell in cells)


def _read_answer(sketch: Sketch, entries: Sequence[str], points: Points) -> None:
    """The answer check leaves out the givens."""
    answer = dict(entry.split(",", 1) for entry in entries)
    if answer:
        cells = sketch.layout.cells
        sketch.solution = [answer.get(str(points.number(cell)), sketch.givens.get(cell)) for cell in cells]


class _Prose(HTMLParser):
    text = ""

    def handle_data(self, data: str) -> None:
        self.text += data

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in ("br", "p", "div", "li", "tr"):
            self.text += "\n"


def _plain(field: str) -> str:
    prose = _Prose()
    prose.feed(re.sub("%2[C-F]", lambda escape: _ESCAPES[escape[0]], field))
    prose.close()
    return prose.text.strip()

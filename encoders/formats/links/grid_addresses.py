"""Addresses that spell out a grid of givens."""

import re
import string
from urllib.parse import parse_qs, unquote

from encoders.errors import InputError, quoted
from encoders.formats.links.sketch import Sketch
from encoders.model.layout import Layout
from encoders.rules.digits.houses import Diagonal

_PUZZ_LINK = re.compile(r"[^?]*\?sudoku(?:_edit|_play)?/(v:/)?([0-9]{1,2})/([0-9]{1,2})(?:/([^/&#]*).*)?")
_PUZZ_LINK_PIECE = re.compile(r"-[0-9a-f]{2}|.")
_GRID = re.compile(r"(?:^|[/?#=])([0-9._]{81})(?=[/?&#]|$)")
_BASE_60 = string.digits + string.ascii_uppercase + string.ascii_lowercase[:24]


def on_any_site(host: str, rest: str) -> Sketch | None:
    """The 81 cells in an address, if it has them. An unknown site may add rules of its own."""
    grids = [_numbers(grid) for grid in _GRID.findall(rest)]
    if not grids:
        return None
    # A full grid beside another is its solution, even if it comes first.
    sketch = _classic(next((numbers for numbers in grids if 0 in numbers), grids[0]))
    sketch.ignore("unknown site", text=host)
    return sketch


def _numbers(grid: str) -> list[int]:
    return [int(symbol) if symbol.isdecimal() else 0 for symbol in grid]


def _classic(numbers: list[int]) -> Sketch:
    sketch = Sketch(Layout(9))
    for cell, number in zip(sketch.layout.cells, numbers, strict=True):
        if number in sketch.layout.digits:
            sketch.add_given(cell, number)
    return sketch


def _sudoku_exchange(rest: str) -> Sketch:
    board = parse_qs(rest.partition("#")[0].partition("?")[2]).get("s", [""])[0]
    numbers = []
    for symbol in re.sub("[._]", "0", board.replace(",", "")):
        if symbol not in _BASE_60:
            raise InputError(f"the link is mangled: {quoted(symbol)} stands for no digit")
        # In a shortened link, a letter is a digit and the blanks that follow it.
        blanks, digit = divmod(_BASE_60.index(symbol), 10)
        numbers += [digit, *[0] * blanks]
    if len(numbers) != 81:
        raise InputError(f"a Sudoku Exchange link needs s= and then 81 cells, but this has {len(numbers)}")
    return _classic(numbers)


def _sudoku_coach(rest: str) -> Sketch:
    if not (grid := _GRID.search(rest)):
        raise InputError("of Sudoku Coach's links only those that hold 81 digits can be read")
    return _classic(_numbers(grid[1]))


def _sudokuwiki(rest: str) -> Sketch:
    page, _, query = rest.partition("#")[0].partition("?")
    name = page.partition(".")[0].lower()
    if name not in ("sudoku", "sudokux"):
        raise InputError(f"of SudokuWiki's pages only sudoku and sudokux can be read, not {quoted(page)}")
    board = parse_qs(query).get("bd", [""])[0]
    if re.fullmatch(r"[0-9.*_]{81}", board):
        numbers = _numbers(board)
    elif re.fullmatch(r"S9B[0-9a-z]{162}", board):
        # Each cell is a number in base 36. Those above 9 are the player's digits and candidates.
        numbers = [int(pair, 36) for pair in re.findall("..", board.removeprefix("S9B"))]
    else:
        raise InputError("a SudokuWiki link needs bd= and then 81 digits, or S9B and 162 characters")
    sketch = _classic(numbers)
    if name == "sudokux":
        sketch.add(Diagonal)
    return sketch


def _puzz_link(rest: str) -> Sketch:
    parts = _PUZZ_LINK.fullmatch(unquote(rest))
    if not parts:
        raise InputError("of puzz.link's puzzles only sudoku can be read, as in p?sudoku/9/9/...")
    is_variant, width, height, body = parts.groups("")
    if width != height:
        raise InputError(f"a puzz.link sudoku is square, but this one is {height}x{width}")
    sketch = Sketch(Layout(int(width)))
    clues = _puzz_link_clues(body)
    if len(clues) != len(sketch.layout.cells):
        raise InputError(f"the link is mangled: it has {len(clues)} cells, but its grid is {sketch.layout}")
    for cell, clue in zip(sketch.layout.cells, clues, strict=True):
        if clue is not None:
            sketch.add_given(cell, clue)
    if is_variant:
        sketch.ignore("unknown key", text="v: the puzzle is marked as a variant")
    return sketch


def _puzz_link_clues(body: str) -> list[int | str | None]:
    """Digits are hexadecimal, with a dash before two places. The letters g to z are 1 to 20 blanks."""
    clues: list[int | str | None] = []
    for piece in _PUZZ_LINK_PIECE.findall(body):
        if piece == ".":
            clues.append("?")
        elif "g" <= piece <= "z":
            clues += [None] * (ord(piece) - ord("f"))
        elif re.fullmatch("-?[0-9a-f]+", piece):
            clues.append(int(piece.removeprefix("-"), 16))
        else:
            raise InputError(f"the link is mangled: {quoted(piece)} is neither a digit nor a run of blanks")
    return clues


READERS = {
    "sudokuwiki.org": _sudokuwiki,
    "sudokuexchange.com": _sudoku_exchange,
    "sudoku.coach": _sudoku_coach,
    "puzz.link": _puzz_link,
    "pzv.jp": _puzz_link,
    "pzplus.tck.mn": _puzz_link,
}
"""For each host, what reads the rest of the address."""

"""Sites whose addresses spell out a grid of givens: SudokuWiki, and puzz.link with its mirrors."""

import re
from urllib.parse import parse_qs, unquote

from encoders.errors import InputError, quoted
from encoders.formats.links.sketch import Sketch
from encoders.model.layout import Layout
from encoders.rules.houses import Diagonal

_PUZZ_LINK = re.compile(r"[^?]*\?sudoku(?:_edit|_play)?/(v:/)?([0-9]{1,2})/([0-9]{1,2})(?:/([^/&#]*).*)?")
_PUZZ_LINK_PIECE = re.compile(r"-[0-9a-f]{2}|.")


def _sudokuwiki(rest: str) -> Sketch:
    page, _, query = rest.partition("#")[0].partition("?")
    name = page.partition(".")[0].lower()
    if name not in ("sudoku", "sudokux"):
        raise InputError(f"of SudokuWiki's pages only sudoku and sudokux can be read, not {quoted(page)}")
    board = parse_qs(query).get("bd", [""])[0]
    if re.fullmatch(r"[0-9.*_]{81}", board):
        numbers = [int(symbol) if symbol.isdecimal() else 0 for symbol in board]
    elif re.fullmatch(r"S9B[0-9a-z]{162}", board):
        # Each cell is a number in base 36. Those above 9 are the player's digits and candidates.
        numbers = [int(pair, 36) for pair in re.findall("..", board.removeprefix("S9B"))]
    else:
        raise InputError("a SudokuWiki link needs bd= and then 81 digits, or S9B and 162 characters")
    sketch = Sketch(Layout(9))
    for cell, number in zip(sketch.layout.cells, numbers, strict=True):
        if number in sketch.layout.digits:
            sketch.add_given(cell, number)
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
    "puzz.link": _puzz_link,
    "pzv.jp": _puzz_link,
    "pzplus.tck.mn": _puzz_link,
}
"""For each host, what reads the rest of the address."""

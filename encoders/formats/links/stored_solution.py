"""The solution that a setter stored in a link. It may warn of a wrong reading, but never chooses one."""

from string import ascii_lowercase

from encoders.errors import quoted
from encoders.formats.links.sketch import Sketch, as_text, whole_number
from encoders.model.cell import Cell

_BLANKS = ("", ".", "?")


class _NotComparableError(Exception):
    """Its text says why the stored solution cannot be laid on the grid."""


def stated_solution(sketch: Sketch) -> dict[Cell, int]:
    """Every stored digit, even one that the grid lacks, or else none: a part could agree by mistake."""
    try:
        return _digits(sketch)
    except _NotComparableError:
        return {}


def solution_warnings(sketch: Sketch) -> list[str]:
    try:
        used = set(_digits(sketch).values())
    except _NotComparableError as reason:
        return [f"the link's own solution is left out, since {reason}"]
    digits = sketch.layout.digits
    if used.issubset(digits):
        return []
    suggested = f"{min(used)}-{max(used)}"
    return [
        f"the link's own solution suggests the digits {suggested}, but the puzzle was read with "
        f'{digits[0]}-{digits[-1]}; to state them, convert it to a file and set digits = "{suggested}"'
    ]


def _digits(sketch: Sketch) -> dict[Cell, int]:
    symbols, cells = [as_text(symbol).strip() for symbol in sketch.solution], sketch.layout.cells
    if set(symbols) <= {*_BLANKS, "0"}:  # Editors store this while there is no solution.
        return {}
    places = [place for row in sketch.layout.places for place in row]
    if len(symbols) == len(places):
        symbols = [symbol for place, symbol in zip(places, symbols, strict=True) if place in sketch.layout]
    if len(symbols) != len(cells):
        raise _NotComparableError(f"it has {len(symbols)} symbols for {len(cells)} cells")
    letters = dict(zip(ascii_lowercase, range(10, sketch.layout.digits.stop), strict=False))
    digits = {}
    for cell, symbol in zip(cells, symbols, strict=True):
        if (number := whole_number(symbol)) is not None:
            digits[cell] = number
        elif symbol.lower() in letters:
            digits[cell] = letters[symbol.lower()]
        elif symbol not in _BLANKS:
            raise _NotComparableError(f"{quoted(symbol)} in {cell} is no digit")
    return digits

"""Finding a filled grid in an answer that has other text around it."""

import re
from collections.abc import Iterator

from encoders.model.layout import Layout
from encoders.model.solution import Rows

_LIST_MARKER = re.compile(r"^[ \t]*[0-9]{1,2}[.):](?=[ \t]+[0-9[(*])", re.MULTILINE)
_ROW_LABEL = re.compile(r"\b(row|r) ?[0-9]{1,3}\b[*]*:?", re.IGNORECASE)
_BREAK = re.compile(r"(?<![^\W_])[0-9]*[^\W0-9_][^\W_]*|[.?_:]|```|~~~|(?<![0-9-])-(?=[0-9])")
"""What cannot stand inside a filled grid: a word, a sign for a blank, a colon, a fence or a minus sign."""
_RULER = re.compile(r"^[ \t]*[-|+=_:.][-|+=_:. \t]*$", re.MULTILINE)
_LATEX_RULER = re.compile(r"\\hline\b")
_FULL_STOP = re.compile(r"(?<=[0-9\])*])\.\s*$")
_NUMBER = re.compile(r"[0-9]+")
_LONGEST_NUMBER = 3

Row = tuple[int, ...]


def last_grid(text: str, layout: Layout) -> Rows | None:
    """The last grid of the layout's size that has one of its digits in every cell."""
    text = "\n".join(map(_without_decoration, text.splitlines()))
    for stretch in reversed(_BREAK.split(text)):
        if grids := list(_grids_in(stretch, layout)):
            return grids[-1]
    return None


def _without_decoration(line: str) -> str:
    """A line between bands may be drawn with colons or dots. A row may have a label, and then a full stop."""
    if _RULER.fullmatch(line) and re.search("--|==", line):
        return ""
    bare = _ROW_LABEL.sub(" ", _LIST_MARKER.sub("", line))
    if bare != line:
        bare = _FULL_STOP.sub("", bare)
    return _LATEX_RULER.sub(" ", bare)


def _grids_in(stretch: str, layout: Layout) -> Iterator[Rows]:
    lines = [_numbers(line, layout) for line in stretch.split("\n")]
    if all(len(line) <= 1 for line in lines):  # As in indented JSON.
        lines = [[number for line in lines for number in line]]
    bands: list[list[Row]] = []
    for band in _bands(lines, layout):
        if band is None:
            bands = []
            continue
        if len(band) == layout.height + 1 and band[0] == tuple(range(1, layout.width + 1)):
            band = band[1:]  # The numbers of the columns.
        elif len(band) % layout.height == 0:
            band = band[-layout.height :]
        bands.append(band)
        while sum(map(len, bands)) > layout.height:
            del bands[0]
        rows = tuple(row for each in bands for row in each)
        if len(rows) == layout.height:
            yield rows
            bands = []


def _bands(lines: list[list[int]], layout: Layout) -> Iterator[list[Row] | None]:
    """Each run of rows between lines without numbers, and None for a line that is not whole rows."""
    band: list[Row] = []
    for line in [*lines, []]:
        is_rows = len(line) % layout.width == 0 and all(number in layout.digits for number in line)
        if line and is_rows:
            band += [tuple(line[at : at + layout.width]) for at in range(0, len(line), layout.width)]
            continue
        if band:
            yield band
            band = []
        if line:
            yield None


def _numbers(line: str, layout: Layout) -> list[int]:
    """Digits may touch, unless the grid has some above 9. A number too long for any grid becomes -1."""
    numbers = _NUMBER.findall(line)
    if layout.digits[-1] <= 9:
        return [int(digit) for digit in "".join(numbers)]
    return [int(number) if len(number) <= _LONGEST_NUMBER else -1 for number in numbers]

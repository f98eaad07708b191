"""Finding a filled grid in an answer that has other text around it."""

import re
from collections.abc import Iterator

from encoders.model.layout import Layout
from encoders.model.solution import Rows, in_rows

_LIST_MARKER = re.compile(r"^[ \t]*[0-9]{1,2}[.):](?=[ \t]+[0-9[(*])", re.MULTILINE)
_ROW_LABEL = re.compile(r"\b(row|r) ?[0-9]{1,3}\b[*]*:?", re.IGNORECASE)
_BREAK = re.compile(r"((?<![^\W_])[0-9]*[^\W0-9_][^\W_]*|[.?_:]|```|~~~|(?<![0-9-])-(?=[0-9]))")
"""What cannot stand inside a filled grid: a word, a sign for a blank, a colon, a fence or a minus sign."""
_RULER = re.compile(r"^[ \t]*[-|+=_:.][-|+=_:. \t]*$", re.MULTILINE)
_LATEX_RULER = re.compile(r"\\hline\b")
_FULL_STOP = re.compile(r"(?<=[0-9\])*])\.\s*$")
_NUMBER = re.compile(r"[0-9]+")
_LONGEST_NUMBER = 3
_PROSE = re.compile(r"[^\W0-9_xX][^\W_]*|[+=]")
"""What cannot stand even inside a faulty grid: a word, or arithmetic. An x may be a blank."""
_BLANK = re.compile(r"[.?_xX]")
_END_OF_ROW = re.compile(r"[\n/;\]]")

OPENING_TAG, CLOSING_TAG = "<answer>", "</answer>"
_MENTION_OF_TAGS = re.compile(
    rf"{OPENING_TAG}[`\s]*(and|\.\.\.|…|/)[`\s]*{CLOSING_TAG}"
    rf"|`{OPENING_TAG}`|{OPENING_TAG}({CLOSING_TAG})? tag"
)
"""A model may repeat its instructions, which marks no answer."""

Row = tuple[int, ...]


def final_grid(text: str, layout: Layout) -> Rows | None:
    """The last thing that looks like a grid, if it has the layout's size and one of its digits in every cell.

    If the text marks an answer with tags, only the last such answer is read.
    """
    marked = _MENTION_OF_TAGS.sub("tags", text).rpartition(OPENING_TAG)[2].partition(CLOSING_TAG)[0]
    text = "\n".join(map(_without_decoration, marked.splitlines()))
    if layout.holes:
        return _grid_with_holes(text, layout)
    parts = _BREAK.split(text)  # Stretches, with the break between each two.
    for index in reversed(range(0, len(parts), 2)):
        if grids := list(_grids_in(parts[index], layout)):
            grid, end = grids[-1]
            rest = "\n".join(parts[index].split("\n")[end:]) + "".join(parts[index + 1 :])
            is_retracted = any(_looks_like_a_grid(part, layout) for part in _PROSE.split(rest))
            return None if is_retracted else grid
    return None


def _grid_with_holes(text: str, layout: Layout) -> Rows | None:
    """A hole may be any sign, or none. So the digits after the last word must fill the cells."""
    digits = next(filter(None, (_numbers(part, layout) for part in reversed(_PROSE.split(text)))), [])
    if len(digits) != len(layout.cells) or not layout.has_digits(digits):
        return None
    return in_rows(layout, dict(zip(layout.cells, digits, strict=True)))


def _looks_like_a_grid(text: str, layout: Layout) -> bool:
    """Whether its digits and blanks make two rows of the right length, or more than half of the cells."""
    if len(_numbers(text, layout)) < layout.width:
        return False
    lengths = [len(_numbers(row, layout)) + len(_BLANK.findall(row)) for row in _END_OF_ROW.split(text)]
    return lengths.count(layout.width) >= 2 or 2 * sum(lengths) > layout.height * layout.width


def _without_decoration(line: str) -> str:
    """A line between bands may be drawn with colons or dots. A row may have a label, and then a full stop."""
    if _RULER.fullmatch(line) and re.search("--|==", line):
        return ""
    bare = _ROW_LABEL.sub(" ", _LIST_MARKER.sub("", line))
    if bare != line:
        bare = _FULL_STOP.sub("", bare)
    return _LATEX_RULER.sub(" ", bare)


def _grids_in(stretch: str, layout: Layout) -> Iterator[tuple[Rows, int]]:
    """Each with the number of lines up to its end."""
    lines = [_numbers(line, layout) for line in stretch.split("\n")]
    if all(len(line) <= 1 for line in lines):  # As in indented JSON.
        lines = [*[[] for _ in lines[1:]], [number for line in lines for number in line]]
    bands: list[list[Row]] = []
    for band, end in _bands(lines, layout):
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
            yield rows, end
            bands = []


def _bands(lines: list[list[int]], layout: Layout) -> Iterator[tuple[list[Row] | None, int]]:
    """Each run of rows between lines without numbers, and None for a line that is not whole rows.

    Each comes with the index of the line at which it ended.
    """
    band: list[Row] = []
    for index, line in enumerate([*lines, []]):
        is_rows = len(line) % layout.width == 0 and all(number in layout.digits for number in line)
        if line and is_rows:
            band += [tuple(line[at : at + layout.width]) for at in range(0, len(line), layout.width)]
            continue
        if band:
            yield band, index
            band = []
        if line:
            yield None, index


def _numbers(line: str, layout: Layout) -> list[int]:
    """Digits may touch, unless the grid has some above 9. A number too long for any grid becomes -1."""
    numbers = _NUMBER.findall(line)
    if layout.digits[-1] <= 9:
        return [int(digit) for digit in "".join(numbers)]
    return [int(number) if len(number) <= _LONGEST_NUMBER else -1 for number in numbers]

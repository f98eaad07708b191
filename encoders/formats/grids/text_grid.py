"""Plain text grids, as people type them and as other programs save them."""

import re
from collections.abc import Mapping
from math import isqrt, prod
from typing import NamedTuple

from encoders.errors import InputError, printable, quoted
from encoders.formats.grids import drawn_boxes, overlapping, sheets, spaces
from encoders.formats.grids.lines import (
    BAR,
    Line,
    cells_of,
    cut_at_bars,
    delimiter_of,
    filled_lines,
    is_comment,
    is_prose,
    is_ruler,
    is_square,
    readings,
)
from encoders.formats.grids.symbols import Table, counts_from_zero, pencil_marks, rules_of
from encoders.model.cell import Cell, Cells
from encoders.model.layout import Layout, square
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.verdict_scope import Ignored, Reading
from encoders.rules.digits.givens import Givens

_HEADER = re.compile(r"\[puzzle\]|sep=.", re.IGNORECASE)
_GRID_THEN_NAME = re.compile(r"\s*+(?P<grid>\S{16,}+)\s++#?\s*+(?=.*\w)(?P<name>.*)")
_CLASSIC = re.compile("[1-9.]{81}|[0-9]{81}")
_NUMBERS = re.compile(r"\s*\d{1,3}((, ?|[ x])\d{1,3})?[.:)]?\s*")
_PLAYERS_HEADING = re.compile(
    r"\[(state|pencil ?marks|colou?rs?|colou?ring)\]|((current |saved )?(state|progress)|current( grid)?):?",
    re.IGNORECASE,
)


class _Grid(NamedTuple):
    """A grid cut into cells, before their symbols are read as digits."""

    symbols: Table
    boxes: tuple[Cells, ...] | None = None
    warnings: tuple[str, ...] = ()
    ignored: tuple[Ignored, ...] = ()


def read(text: str) -> Puzzle:
    """A square grid, with any title and notes around it."""
    lines, tags, prose = _split_off_words(spaces.with_dots(without_players_sections(text)))
    grid = _grid(lines, None)
    side = len(grid.symbols)
    layout = Layout(side, digits=range(side) if counts_from_zero(grid.symbols) else None, boxes=grid.boxes)
    title = tags.get("D", "")
    if prose and not title:
        title, *prose = prose
    rules = rules_of(grid.symbols, layout)
    reading = Reading(ignored=grid.ignored, warnings=grid.warnings)
    puzzle = Puzzle(layout, rules, title, tags.get("A", ""), "\n".join(prose), reading=reading)
    has_short_rows = side > 9 and bool(overlapping.with_holes_filled(_without_rulers(lines, None), None))
    return overlapping.as_meant(puzzle, has_short_rows)


def without_players_sections(text: str) -> str:
    """A saved game has the player's digits and notes below the puzzle, under a heading such as [State]."""
    lines = text.splitlines()
    side = rows_to_come = 0
    is_players = False
    for index, line in enumerate(lines):
        if is_prose(line, len(lines)) or is_comment(line):
            is_players = side > 0 and bool(_PLAYERS_HEADING.fullmatch(line.strip()))
            rows_to_come = side
        elif not line.strip():
            is_players = is_players and rows_to_come > 0  # Below a whole grid, the next puzzle may follow.
        elif not is_ruler(line):
            rows_to_come -= 1
            if not is_players:
                cells = len(cells_of(line))
                side = cells if cells <= len(lines) else 1  # A grid may be on one line.
        if is_players:
            lines[index] = ""  # The lines below keep their numbers.
    return "\n".join(lines)


def without_header(text: str) -> str:
    """Take away the numbers above a grid, such as `9 9`."""
    lines = filled_lines(text)
    count = _count_of_header_lines(lines)
    return "\n".join(line.text for line in lines[count:]) if count else text


def is_classic(text: str) -> bool:
    """Whether it is just 81 digits and blanks. Data sets have millions of these."""
    return bool(_CLASSIC.fullmatch(text.strip()))


def read_classic(text: str) -> Puzzle:
    """What `read` gives for such a text, but several times as quickly."""
    text = text.strip()
    layout = square(9)
    digits = {
        cell: int(symbol) for cell, symbol in zip(layout.cells, text, strict=True) if symbol not in ".0"
    }
    return Puzzle(layout, [Givens(digits)] if digits else [])


def read_givens(text: str, layout: Layout) -> list[Rule]:
    """The givens and pencil marks of a grid whose size is known."""
    grid = _grid(filled_lines(spaces.with_dots(text)), layout)
    if grid.boxes and grid.boxes != layout.boxes:
        raise InputError("the boxes drawn here are not the usual ones; state them with boxes or regions")
    return rules_of(grid.symbols, layout)


def side_of(text: str) -> int:
    lines = filled_lines(spaces.with_dots(text))
    return len(_grid(lines, None).symbols)


def write(puzzle: Puzzle) -> str:
    """A grid of givens, which is all that this format can hold."""
    others = [rule.kind for rule in puzzle.rules if type(rule) is not Givens]  # A subclass may mean more.
    if others:
        raise InputError(f"a text grid cannot state {', '.join(dict.fromkeys(others))}")
    digits = [item for rule in puzzle.rules if isinstance(rule, Givens) for item in rule.digits.items()]
    has_clashing_givens = len(dict(digits)) < len(set(digits))
    if puzzle.layout != Layout(puzzle.layout.height) or has_clashing_givens:
        raise InputError(
            "a text grid can state only a square grid with the usual digits and boxes, and one given a cell"
        )
    tags = ""
    if puzzle.title:
        tags += f"#D {printable(puzzle.title)}\n"
    if puzzle.author:
        tags += f"#A {printable(puzzle.author)}\n"
    return tags + write_givens(dict(digits), puzzle.layout)


def write_givens(digits: Mapping[Cell, int], layout: Layout) -> str:
    width = len(str(layout.digits[-1]))
    lines = []
    for row in layout.places:
        symbols = [str(digits.get(cell, ".")).rjust(width) for cell in row]
        lines.append(" ".join(symbols) + "\n")
    return "".join(lines)


def _split_off_words(text: str) -> tuple[list[Line], dict[str, str], list[str]]:
    """The lines of the grid, the tags of an .sdk file, and the prose above and below."""
    tags = {tag: value.strip() for tag, value in re.findall(r"^#([A-Z]) ?(.*)", text, re.MULTILINE)}
    lines = [line for line in filled_lines(text) if not _HEADER.fullmatch(line.text.strip())]
    if len(lines) == 1 and (named := _GRID_THEN_NAME.fullmatch(lines[0].text)):
        is_row_after_row = len(named["name"].split()[0]) == len(named["grid"])
        if not is_row_after_row:
            return [Line(lines[0].number, named["grid"])], tags, [named["name"].strip()]
    in_grid = [index for index, line in enumerate(lines) if not is_prose(line.text, len(lines))]
    if not in_grid:
        raise InputError(f"found no grid and no known format in {quoted(text.strip())}")
    first, end = in_grid[0], in_grid[-1] + 1
    for index in (first - 1, end):
        if 0 <= index < len(lines) and sheets.is_missing_row(lines[index], lines[first:end]):
            first, end = min(first, index), max(end, index + 1)
    return lines[first:end], tags, [line.text.strip(" \t,;") for line in lines[:first] + lines[end:]]


def _grid(lines: list[Line], layout: Layout | None) -> _Grid:
    """Cut the lines into cells. Without a layout, the size is taken from the text."""
    whole = "".join("".join(line.text.split()) for line in lines)
    if marks := pencil_marks(whole, is_9x9=layout is not None and _places(layout) == 81):
        return _Grid(_cut_into_rows(marks, layout))
    if whole.startswith("[["):
        text = re.sub(r"null|None|[\"']", "", "".join(line.text for line in lines))
        lines = [Line(lines[0].number, row) for row in re.findall(r"\[([^][]*)\]", text)]
        return _Grid(_rows(lines, layout))
    if len(lines) == 1 and "/" in whole:
        lines = [Line(lines[0].number, row) for row in lines[0].text.strip(" /").split("/")]
    if len(lines) == 1 and (layout is None or layout.height > 1):
        return _Grid(_cut_into_rows(_flat_cells(lines[0].text, layout), layout))
    if layout is None:
        return _grid_of_unknown_size(lines)
    rows = _without_rulers(lines, layout)
    symbols = _rows(rows, layout)
    # Beside boxes that a file states, bars may only be there to guide the eye.
    has_usual_boxes = layout.boxes and not layout.grids and layout.boxes == Layout(layout.height).boxes
    return _Grid(symbols, drawn_boxes.read(lines, rows, symbols) if has_usual_boxes else None)


def _grid_of_unknown_size(lines: list[Line]) -> _Grid:
    if count := _count_of_header_lines(lines):
        header = " ".join(line.text.strip() for line in lines[:count])
        return _under_header(header, _grid_of_unknown_size(lines[count:]))
    if lines and all(delimiter_of(line.text) for line in lines):
        sheet = [cells_of(line.text) for line in lines]
        if len({len(row) for row in sheet}) == 1:
            return _grid_in_sheet(sheet)
    if sheet := sheets.markdown_table(lines):
        return _grid_in_sheet(sheet)
    lines = sheets.without_labels(lines)
    rows = _without_rulers(lines, None)
    symbols = _rows(rows, None)
    return _Grid(symbols, drawn_boxes.read(lines, rows, symbols))


def _under_header(header: str, grid: _Grid) -> _Grid:
    """The numbers above a grid may be its size, its number in a book, or the shape of its boxes."""
    numbers = {int(number) for number in re.findall(r"\d+", header)}
    side = len(grid.symbols)
    if numbers == {side}:
        return grid
    if len(numbers) == 2 and prod(numbers) == side and 1 not in numbers:
        return grid._replace(ignored=(Ignored("box shape", text=header),))
    return grid._replace(warnings=(f"the numbers above the grid were not used: {header}", *grid.warnings))


def _count_of_header_lines(lines: list[Line]) -> int:
    """How many lines of a number or two, such as the size, stand above a whole grid."""
    for count, line in enumerate(lines[:3]):
        if not _NUMBERS.fullmatch(line.text):
            rows = [row for row in lines[count:] if not is_ruler(row.text)]
            is_whole = len(rows) >= 4 and len(rows) in map(len, readings(rows[0].text))
            return count if is_whole else 0
    return 0


def _grid_in_sheet(sheet: Table) -> _Grid:
    symbols = sheets.grid_in(sheet)
    side = len(symbols)
    if side != len(symbols[0]):
        raise _not_square(side, len(symbols[0]))
    if side == len(sheet):
        return _Grid(symbols)
    table = f"a table of {len(sheet)} rows and {len(sheet[0])} columns"
    return _Grid(symbols, warnings=(f"{table} was read as a {side}x{side} grid with headings or margins",))


def _not_square(height: int, width: int) -> InputError:
    return InputError(f"there are {height} rows of {width} cells, but a text grid is square")


def _flat_cells(text: str, layout: Layout | None) -> list[str]:
    """All the cells of a grid written on one line, where a space can be a blank too."""
    text = re.sub(r"\+\d", ".", text)  # HoDoKu writes +5 for a digit that a player entered
    if listed := re.fullmatch(r"\s*\[(.*)\]\s*", text):
        text = listed[1]
    options = readings(text)
    if "|" in text:
        options.extend(cut_at_bars([Line(1, text)]) or [])
    if not re.search(r"[^\d ]", text):
        options.append(list(text.replace(" ", ".")))
    if re.fullmatch(r"[\d.]{512}", text.strip()):
        options.append([pair.replace("..", ".") for pair in re.findall("..", text.strip())])
    for cells in options:
        if _fills_grid(len(cells), layout):
            return cells
    wanted = f"a {layout} grid has {_places(layout)}" if layout else "a 9x9 grid has 81"
    raise InputError(f"the grid has {len(options[0])} cells, but {wanted}")


def _places(layout: Layout) -> int:
    """A text has a blank for each hole too."""
    return layout.height * layout.width


def _fills_grid(count: int, layout: Layout | None) -> bool:
    if layout:
        return count == _places(layout)
    return count >= 16 and is_square(count)


def _cut_into_rows(cells: list[str], layout: Layout | None) -> Table:
    width = layout.width if layout else isqrt(len(cells))
    if layout and len(cells) != _places(layout):
        raise InputError(f"the grid has {len(cells)} cells, but a {layout} grid has {_places(layout)}")
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def _without_rulers(lines: list[Line], layout: Layout | None) -> list[Line]:
    """Drop rules between bands. A line of dashes is an empty row only where dashes are the blanks."""
    rows = [line for line in lines if not is_ruler(line.text)]
    if rows and not any("-" in line.text for line in rows):
        return rows
    if not lines:
        return []
    first = rows[0] if rows else lines[0]
    width = layout.width if layout else len(cells_of(first.text))
    return [line for line in lines if not is_ruler(line.text) or _is_row_of_dashes(line.text, width)]


def _is_row_of_dashes(line: str, width: int) -> bool:
    return BAR.sub("", line).replace(" ", "") == "-" * width


def _rows(lines: list[Line], layout: Layout | None) -> Table:
    if not lines:
        raise InputError("the grid has no rows")
    height, width = (layout.height, layout.width) if layout else (len(lines), len(lines))
    if len(lines) != height:
        raise InputError(f"there are {len(lines)} rows, but the grid is {layout}")
    rows = [cells_of(line.text, width) for line in lines]
    lengths = {len(row) for row in rows}
    if lengths == {width}:
        return rows
    if filled := overlapping.with_holes_filled(lines, layout):
        return filled
    if (barred := cut_at_bars(lines)) and all(len(row) == width for row in barred):
        return barred
    if len(lengths) == 1 and not layout:
        raise _not_square(height, len(rows[0]))
    index = next(index for index, row in enumerate(rows) if len(row) != width)
    raise InputError(
        f"row {index + 1} has {len(rows[index])} cells instead of {width}: {quoted(lines[index].text)}"
    )

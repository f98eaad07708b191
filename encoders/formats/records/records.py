"""Finding the puzzle in a record: a line, a table's row or a JSON object that has other fields too.

Data sets name their columns as they like, so a grid is known by its look. Names only settle doubts.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile
from math import isqrt

from encoders.errors import InputError, at, quoted
from encoders.formats.grids import text_grid
from encoders.formats.grids.lines import cells_of, delimiter_of, is_square
from encoders.formats.grids.rule_names import with_rules_listed
from encoders.formats.native import puzzle_file
from encoders.formats.records import one_liners, record_fields
from encoders.formats.records.record_fields import Record
from encoders.model.cell import Cell
from encoders.model.puzzle import Puzzle

_FIELD = re.compile(r"""[^\s,;:|"'()\[\]]+""")
_CELL = re.compile(r"[-\d.*_xX?]")
_BLANK = re.compile(r"[.*_xX?+]|-1|(?<!\d)0|^\d*0\d*$|  ")
"""A sign for a blank cell. The 0 of a number such as 10 is none, unless the cells touch."""
_LETTERED = re.compile(r"[-._*\dA-Z]{100,}|[-._*\da-z]{100,}")
_SOLUTION = re.compile(r"solution|solved|answer|target|output", re.IGNORECASE)
_PUZZLE = re.compile(r"puzzle|quiz|question|problem|givens|initial|start|input", re.IGNORECASE)
_PLAYER = re.compile(r"(?!.*(initial|start)).*(state|saved|current|progress|player|user)", re.IGNORECASE)
_REGIONS = re.compile(r"region|jigsaw|layout|cage|box", re.IGNORECASE)
_OTHER_FORMATS_KEYS = {"givens", "boxes", "digits", "houses", "extra", "fog", "cells", "formatversion"}


def has_grid_field(line: str) -> bool:
    return any(map(_looks_like_grid, _FIELD.findall(line)))


def has_two_grids(line: str) -> bool:
    return len(_grids_in_line(line)) > 1


def has_only_a_full_grid(line: str) -> bool:
    grids = list(_grids_in_line(line).values())
    return len(grids) == 1 and _is_full(grids[0])


def lacks_its_puzzle(line: str) -> bool:
    """Whether a row is like `,SOLUTION`: its only grid is full, and an empty field comes before it."""
    if not delimiter_of(line) or not has_only_a_full_grid(line):
        return False
    before = takewhile(lambda field: not has_grid_field(field), cells_of(line))
    return "" in before


def holds_grid(record: Record) -> bool:
    """Whether a field holds a grid, other than one that is named as a solution."""
    return any(not _SOLUTION.search(key) for key in _grids(record))


def names_puzzle_and_solution(columns: list[str]) -> bool:
    others = [column for column in columns if not _SOLUTION.search(column)]
    return others != columns and any(_PUZZLE.search(column) for column in others)


def as_text(record: Record) -> str:
    """A text that reads back as this record, whatever its fields are called."""
    return json.dumps({"record": record})


def _is_wrapped(data: Record) -> bool:
    """Whether it was written by `as_text`."""
    return data.keys() == {"record"} and isinstance(data["record"], Mapping)


def is_record(data: Record) -> bool:
    """Whether a JSON object is a data set's record, and neither a puzzle file nor an editor's."""
    if _is_wrapped(data):
        return holds_grid(data["record"])
    if holds_grid({key: data[key] for key in data if _PUZZLE.search(key) and key.lower() != "givens"}):
        return True
    if not _OTHER_FORMATS_KEYS.isdisjoint(key.lower() for key in data):
        return False
    if isinstance(data.get("rules"), list) or ("grid" in data and _as_grid(data["grid"]) is None):
        return False
    return holds_grid({key: value for key, value in data.items() if key.lower() != "regions"})


def name_of(record: Record) -> str:
    values = {key.lower(): value for key, value in record.items()}
    for key in record_fields.NAMES:
        if values.get(key) not in (None, ""):
            return str(values[key])
    return ""


def read_line(text: str) -> Puzzle | None:
    """The puzzle, if the text is one line in which a grid stands among other fields."""
    line = text.strip()
    if "\n" in line or "/" in line.partition(" ")[0]:
        return None
    fields = _FIELD.findall(line)
    if not fields or fields == [line]:
        return None
    grids = _grids_in_line(line)
    if not 1 <= len(grids) <= 3:  # More are the rows of one large grid.
        return None
    if lacks_its_puzzle(line):
        raise InputError("this line has a solution, but the field for its puzzle is empty")
    others = " ".join(field for field in fields if field not in grids.values()).strip("# ")
    if all(map(_is_full, grids.values())) and len(_CELL.findall(others)) > 16:
        raise InputError("this line holds a full grid, and beside it digits that make no grid")
    return replace(_puzzle(grids), title=others)


def read(record: Record) -> Puzzle:
    """The puzzle of a record with named fields."""
    if _is_wrapped(record):
        record = record["record"]
    grids = _grids(record)
    puzzle = _puzzle(_without_the_players(grids))
    puzzle = record_fields.applied({key: value for key, value in record.items() if key not in grids}, puzzle)
    names = [str(value) for key, value in record.items() if key.lower() in record_fields.NAMES]
    puzzle = replace(puzzle, title=puzzle.title or name_of(record))
    return with_rules_listed(puzzle, [puzzle.title, *names])


def _without_the_players(grids: dict[str, str]) -> dict[str, str]:
    """A saved game holds the player's grid beside the puzzle. Alone, a field called `state` is the puzzle."""
    others = {key: grid for key, grid in grids.items() if _SOLUTION.search(key) or not _PLAYER.match(key)}
    has_puzzle = any(not _is_full(grid) and not _REGIONS.search(key) for key, grid in others.items())
    return others if has_puzzle else grids


def _puzzle(grids: dict[str, str]) -> Puzzle:
    """One grid is the puzzle. A second is its solution, or the regions of a jigsaw."""
    key = _puzzle_key(grids)
    others = [other for other in grids if other != key]
    puzzle = text_grid.read(grids[key])
    grids = {name: text_grid.without_header(grid) for name, grid in grids.items()}
    solution: dict[Cell, int] = {}
    for other in others:
        jigsaw = one_liners.two_grids(re.sub(r'[][\s,"]', "", grids[key] + grids[other]))
        if jigsaw and not jigsaw.solution:
            puzzle = replace(puzzle, layout=jigsaw.layout, rules=jigsaw.rules)
        elif _REGIONS.search(other):
            raise InputError(f"{quoted(other)} holds a grid, but not the regions of a jigsaw")
        elif solution or not (_SOLUTION.search(other) or _is_full(grids[other])):
            raise InputError(f"both {quoted(key)} and {quoted(other)} hold a grid; keep one puzzle a record")
        else:
            with at("the solution"):
                solution = dict(puzzle_file.read_digits(grids[other], replace(puzzle.layout, boxes=())))
    return replace(puzzle, solution=solution) if solution else puzzle


def _puzzle_key(grids: dict[str, str]) -> str:
    """The field that is named as a puzzle, or else the first with blanks."""
    keys = [key for key in grids if not _SOLUTION.search(key)] or list(grids)
    keys = [key for key in keys if _PUZZLE.search(key)] or keys
    keys = [key for key in keys if not _REGIONS.search(key)] or keys
    with_blanks = [key for key in keys if not _is_full(grids[key])]
    return (with_blanks or keys)[0]


def _is_full(grid: str) -> bool:
    return not _BLANK.search(grid)


def _grids_in_line(line: str) -> dict[str, str]:
    return _grids({f"field {number}": field for number, field in enumerate(_FIELD.findall(line), 1)})


def _grids(record: Record) -> dict[str, str]:
    """The fields that look like grids. One that is much shorter than another is only a long number."""
    grids = {key: grid for key, value in record.items() if (grid := _as_grid(value))}
    if any(len(grid) >= 81 for grid in grids.values()):
        return {key: grid for key, grid in grids.items() if len(grid) > 40}
    return grids


def _as_grid(value: object) -> str | None:
    """The text of the grid, if a field holds one: as text, as a list of rows, or as a list of cells."""
    if isinstance(value, list):
        rows = [item if isinstance(item, list) else [item] for item in value]
        if any(isinstance(cell, list | dict) for row in rows for cell in row):
            return None
        if all(isinstance(item, str) and len(item) == len(value) for item in value):
            value = "\n".join(value)
        elif len(value) >= 4 and all(len(row) == len(value) for row in rows):
            return json.dumps(value)
        elif len(value) >= 16 and is_square(len(value)):
            return ",".join(str(cell) for cell in value)
    if isinstance(value, str) and _looks_like_grid(value):
        return value
    return None


def _looks_like_grid(text: str) -> bool:
    """A grid with a slip in it must pass too, or its solution would be taken for the puzzle."""
    if len(text) < 16:
        return False
    if _LETTERED.fullmatch(text) or ("\n" in text.strip() and len(_CELL.findall(text)) >= 16):
        return is_square(len(text)) or len(_CELL.findall(text)) > len(text) / 3
    if re.fullmatch(r"[1-9 ]{81}", text):
        return True
    symbols = re.sub(r"[\s,+|/\[\]]", "", text)
    if len(symbols) >= 70:
        return len(_CELL.findall(symbols)) > 0.9 * len(symbols) or _labels_regions(symbols)
    side = isqrt(len(symbols))
    if side < 4 or side**2 != len(symbols):
        return False
    return bool(re.fullmatch(rf"[-.*_xX?0-{side}]+", symbols)) or _labels_regions(symbols)


def _labels_regions(symbols: str) -> bool:
    """Whether there are N labels, each N times, as in the regions of a jigsaw."""
    labels = set(symbols)
    return all(symbols.count(label) == len(labels) for label in labels)

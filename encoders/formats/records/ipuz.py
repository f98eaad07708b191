"""ipuz, an open JSON format for puzzles. Its sudokus are read as records."""

from dataclasses import replace
from typing import Any

from encoders.errors import InputError, at, quoted
from encoders.formats.records import records
from encoders.formats.records.record_fields import Record
from encoders.model.fields import coerce
from encoders.model.puzzle import Puzzle

_RULE_OF_KIND = {"diagonalsudoku": "diagonal", "hypersudoku": "windoku"}
_KINDS_WITHOUT_BOXES = {"latinsquare", "jigsawsudoku"}
_READ_HERE = ("kind", "charset", "empty", "boxes", "puzzle", "solution")
_NO_RULES = (
    "displaycharset showoperators cageborder block saved checksum volatile origin publication editor "
    "uniqueid annotation explanation styles dimensions"
)


def is_ipuz(data: Record) -> bool:
    return "ipuz.org/" in str(data.get("kind"))


def read(data: Record) -> Puzzle:
    kinds = _kinds(data)
    if "sudoku" not in kinds:
        raise InputError(f"of ipuz's puzzles only sudoku can be read, not {quoted(data['kind'])}")
    record = {key: value for key, value in data.items() if key not in (*_READ_HERE, *_NO_RULES.split())}
    for kind in sorted(kinds - {"sudoku"} - _KINDS_WITHOUT_BOXES):
        record[_RULE_OF_KIND.get(kind, kind)] = True
    record["puzzle"] = _grid(data, "puzzle")
    if data.get("solution"):
        record["solution"] = _grid(data, "solution")
    record["marks on cells"] = [
        cell for row in data["puzzle"] for cell in row if isinstance(cell, dict) and cell.get("style")
    ]
    puzzle = replace(records.read(record), author=str(data.get("author") or ""))
    if data.get("boxes", kinds.isdisjoint(_KINDS_WITHOUT_BOXES)):
        return puzzle
    return replace(puzzle, layout=replace(puzzle.layout, boxes=()))


def _kinds(data: Record) -> set[str]:
    """Both `sudoku` and `hypersudoku` for "http://ipuz.org/sudoku/hypersudoku#1"."""
    with at("kind"):
        addresses = coerce(data["kind"], tuple[str, ...])
    paths = (address.partition("#")[0].rpartition("ipuz.org/")[2] for address in addresses)
    return {name for path in paths for name in path.split("/") if name}


def _grid(data: Record, key: str) -> str:
    """As a text grid. The symbols of the `charset` become 1, 2, 3 and so on."""
    rows = data.get(key)
    if not isinstance(rows, list) or len(rows) < 4 or not all(isinstance(row, list) for row in rows):
        raise InputError(f"{key}: expected a list of at least four rows, each a list of cells")
    charset = str(data.get("charset") or "")
    if charset and len(charset) != len(rows):
        raise InputError(f"the charset has {len(charset)} symbols, but the grid has {len(rows)} rows")
    with at(key):
        return "\n".join(
            " ".join(_symbol(cell, charset, data.get("empty", 0)) for cell in row) for row in rows
        )


def _symbol(cell: Any, charset: str, empty: object) -> str:
    if isinstance(cell, dict):
        cell = cell.get("given", cell.get("value", cell.get("cell", empty)))
    if cell == empty or (str(cell) == str(empty) and str(cell) not in charset):
        return "."
    if str(cell) in list(charset):
        return str(charset.index(str(cell)) + 1)
    if str(cell).isdecimal():
        return str(cell)
    raise InputError(f"{quoted(cell)} is neither a digit nor a blank")

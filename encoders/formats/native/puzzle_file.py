"""The puzzle file: TOML, or JSON of the same shape. docs/puzzle-files.md describes it."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import Any

from encoders.errors import InputError, at, quoted
from encoders.formats.grids import overlapping, text_grid
from encoders.model.cell import Cell, Cells, cells_by_label
from encoders.model.fields import Table, canonical, coerce, known_keys, typed
from encoders.model.fog import Fog
from encoders.model.frozen import FrozenMap
from encoders.model.layout import Layout, labels_by_cell
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.verdict_scope import Reading
from encoders.rules.digits.givens import Givens

FORMAT = 1
TEXTS = ("title", "author", "rules_text")
EDITORS_KEYS = ("grid", "cells", "formatVersion")
"""JSON that has one of these is no puzzle file of ours."""
_LAYOUT_KEYS = ("size", "digits", "grids", "houses", "boxes", "regions", "region_size", "extra")
_READING_KEYS = ("sentences", "guessed")
_KEYS = (
    "format",
    *TEXTS,
    *_READING_KEYS,
    *_LAYOUT_KEYS,
    "code",
    "fog",
    "givens",
    "solution",
    "definitions",
    "rules",
)
_BEYOND_PYTHON = "is nested too deeply, or has a number of thousands of digits"
_TOML_SLIPS = {
    r"\w+\(.*\)\s*=": 'put a heading that has brackets in quotes, as in "value(c)" = "2 * c"',
    r"[^#]*[\u201c\u201d]": 'write straight quotes, as in "r1c1"',
    r'[^"]*=\s*"[^"]*$': 'close the quotes; a text of several lines goes between """ and """',
    r"\w+\s*=[\s\[]*(?!true|false)[a-zA-Z]": 'put words, cells and expressions in quotes, as in "r1c1"',
}
"""How a line that TOML refuses may begin, and the advice."""


def read_toml(text: str) -> Puzzle:
    import tomllib

    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        number = int(place[1]) if place else text.rstrip().count("\n") + 1
        reason = re.sub(r" \(at [^()]*\)$", "", str(error))
        raise _broken("TOML", text, number, reason, _TOML_SLIPS) from None
    except (RecursionError, ValueError):
        raise InputError(f"the TOML {_BEYOND_PYTHON}") from None
    with naming_lines(text):
        return from_table(table)


@contextmanager
def naming_lines(text: str) -> Iterator[None]:
    """Put a line's number in front of any complaint about what this TOML or JSON says."""
    try:
        yield
    except InputError as error:
        from encoders.formats.native.error_lines import line_of

        raise InputError(f"line {line_of(str(error), text)}: {error}") from None


def parse_json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise _broken("JSON", text, error.lineno, f"{error.msg} at column {error.colno}", {}) from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError(f"the JSON {_BEYOND_PYTHON}") from None


def _broken(language: str, text: str, number: int, reason: str, slips: Mapping[str, str]) -> InputError:
    line = text.split("\n")[number - 1].strip()
    complaint = f"broken {language} in line {number} ({reason[:100]}): {quoted(line, 160)}"
    for pattern, advice in slips.items():
        if re.match(pattern, line[:1000]):
            return InputError(f"{complaint}; {advice}")
    return InputError(complaint)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = {}
    for key, value in pairs:
        if key in table:
            raise InputError(f"the key {quoted(key)} stands twice in one JSON object")
        table[key] = value
    return table


def from_table(written: Table) -> Puzzle:
    # These bring the rule language with them, which a plain grid should not have to wait for.
    from encoders.formats.native.rule_entries import sentences_under
    from encoders.formats.native.style_blocks import BlockReader
    from encoders.rules.expressions.names import names_of
    from encoders.rules.lint import lint

    if typed(written, "format", int, FORMAT) != FORMAT:
        raise InputError(f"format {quoted(written['format'])} is unknown; this release reads format {FORMAT}")
    table = known_keys(written, _KEYS)
    if "givens" in table:
        table["givens"] = _rows_as_text(table["givens"])
    layout = _layout(table)
    with at("givens"):
        rules = givens_in(table.get("givens", ""), layout)
        if table.keys().isdisjoint(_LAYOUT_KEYS) and overlapping.as_meant(Puzzle(layout, rules)).layout.grids:
            raise InputError(
                'they have a samurai\'s gaps; add grids = ["r1c1", "r1c13", "r7c7", "r13c1", "r13c13"], '
                "or size = 21 if it is one grid"
            )
    with at("solution"):
        solution = _solution(table.get("solution", ""), layout)
    reader = BlockReader(table.get("rules", []), layout, _KEYS, table.get("definitions"))
    rules += reader.read()
    reading = Reading(
        ignored=reader.ignored,
        styles=tuple(reader.styles),
        sentences=sentences_under("sentences", table),
        no_rule_guessed=typed(table, "guessed", bool, False),
    )
    try:
        puzzle = Puzzle(
            layout,
            rules,
            reading=reading,
            definitions=_definitions(table),
            solution=solution,
            fog=_fog(table),
            code=typed(table, "code", tuple[str, ...], ()),
            **{key: typed(table, key, str, "").strip() for key in TEXTS},
        )
    except InputError as error:
        if place := reader.place_of(error.culprit):
            raise InputError(f"{place}: {error}") from None
        raise
    names_of(puzzle)  # This checks the definitions and ids that no rule uses, too.
    warnings = tuple(lint(puzzle))
    return replace(puzzle, reading=replace(reading, warnings=warnings)) if warnings else puzzle


def _definitions(table: Table) -> Any:
    """In TOML, a key of the puzzle that stands below [definitions] would pass for a definition."""
    definitions = table.get("definitions", {})
    if isinstance(definitions, Mapping):
        for key in ("givens", "solution", "rules", "rules_text", "title", "author"):
            if key in definitions:
                raise InputError(f"'{key}' belongs to the puzzle: move it above [definitions]")
        for name, value in definitions.items():
            if _would_change_the_layout(name, value, table):
                raise InputError(
                    f"'{name}' looks like a key of the puzzle: move it above [definitions], "
                    "or give the definition another name"
                )
    return definitions


def _would_change_the_layout(name: str, value: object, table: Table) -> bool:
    """The name alone does not tell, since `houses = "rows + columns"` is a fair definition."""
    try:
        moved = known_keys({name: value}, _LAYOUT_KEYS)
        return _layout({**moved, **table}) != _layout(table)
    except InputError:
        return False


def _fog(table: Table) -> Fog | None:
    if "fog" not in table:
        return None
    with at("fog"):
        if not isinstance(table["fog"], Mapping):
            raise InputError(f'expected a table such as {{ lit = ["r1c1"] }}, found {quoted(table["fog"])}')
        parts = known_keys(table["fog"], ["lit", "triggers"])
        fog: Fog = coerce({"lit": [], "triggers": []} | parts, Fog)
        return fog


def _rows_as_text(written: object) -> object:
    """A list of rows as a text grid. Anything else stays as it is."""
    if not isinstance(written, list | tuple):
        return written
    rows = (row if isinstance(row, list | tuple) else [row] for row in written)
    return "\n".join(" ".join("." if cell in (None, "") else str(cell) for cell in row) for row in rows)


def givens_in(written: object, layout: Layout) -> list[Rule]:
    if isinstance(written, Mapping):
        return [Givens(written)] if written else []
    text = coerce(_rows_as_text(written), str)
    return text_grid.read_givens(text, layout) if text.strip() else []


def _solution(written: object, layout: Layout) -> Mapping[Cell, int]:
    """Written cell by cell, it may have digits that the grid lacks, as a link's solution may."""
    if not isinstance(written, Mapping):
        return read_digits(written, layout)
    digits: Mapping[Cell, int] = coerce(written, Mapping[Cell, int])
    for cell in digits:
        layout.require_cell(cell)
    return digits


def read_digits(written: object, layout: Layout) -> Mapping[Cell, int]:
    """A whole or partly filled grid, written in any way that givens may be."""
    rules = givens_in(written, layout)
    if not all(isinstance(rule, Givens) for rule in rules):
        raise InputError("a cell has more than one digit")
    Puzzle(layout, rules)
    return FrozenMap(item for rule in rules if isinstance(rule, Givens) for item in rule.digits.items())


def _layout(table: Table) -> Layout:
    digits = None
    if "digits" in table:
        if not (span := re.fullmatch(r"\s*(\d{1,9})\s*-\s*(\d{1,9})\s*", str(table["digits"]))):
            raise InputError(f'digits: expected a span such as "0-8", found {quoted(table["digits"])}')
        digits = range(int(span[1]), int(span[2]) + 1)
    houses = typed(table, "houses", bool, True)
    grids = typed(table, "grids", Cells, ())
    height, width = _size(table, grids, len(digits) if digits else 9)
    with at("grids") if grids else nullcontext():
        bare = Layout(height, width, digits=digits, boxes=(), houses=houses, grids=grids)
    is_deduced = canonical(str(table.get("regions"))) == "deduced"
    if "region_size" in table and not is_deduced:
        raise InputError('region_size goes with regions = "deduced"')
    boxes, extra = _boxes(table, bare, is_deduced), _extra(table, bare)
    region_size = typed(table, "region_size", int, max(bare.grid_shape)) if is_deduced else 0
    with at(next((key for key in ("region_size", "regions", "boxes", "grids") if key in table), "size")):
        return Layout(
            height,
            width,
            digits=digits,
            boxes=boxes,
            houses=houses,
            region_size=region_size,
            extra=extra,
            grids=grids,
        )


def _extra(table: Table, bare: Layout) -> dict[str, tuple[int, int]]:
    with at("extra"):
        groups = table.get("extra", {})
        if not isinstance(groups, Mapping):
            raise InputError(f"expected a table such as {{ x = 3, shade = [9, 9] }}, found {quoted(groups)}")
        extra = {
            name: _two_numbers(size) if isinstance(size, list) else (1, coerce(size, int))
            for name, size in groups.items()
        }
        if extra:
            Layout(bare.height, bare.width, boxes=(), extra=extra)  # It refuses what no grid can have.
        return extra


def _size(table: Table, grids: Cells, side: int) -> tuple[int, int]:
    size, givens = table.get("size"), table.get("givens")
    if size is None and grids:
        size = [max(each.row for each in grids) + side - 1, max(each.column for each in grids) + side - 1]
    if size is None:
        with at("givens"):
            size = text_grid.side_of(givens) if isinstance(givens, str) and givens.strip() else 9
    with at("size"):
        height, width = _two_numbers(size) if isinstance(size, list) else (coerce(size, int),) * 2
        Layout(height, width, digits=range(1), boxes=(), houses=False)  # It refuses what no grid can be.
        return height, width


def _two_numbers(written: object) -> tuple[int, int]:
    if not isinstance(written, list) or len(written) != 2:
        raise InputError(f"expected [rows, columns], found {quoted(written)}")
    return coerce(written[0], int), coerce(written[1], int)


def _boxes(table: Table, layout: Layout, is_deduced: bool) -> Iterable[Cells] | None:
    boxes = table.get("boxes", True)
    if "regions" in table and not is_deduced:
        if not isinstance(boxes, bool):
            raise InputError("give boxes or regions, not both: regions take the place of the boxes")
        with at("regions"):
            return _regions(table["regions"], layout)
    if isinstance(boxes, str):
        with at("boxes"):
            return _regions(boxes, layout)
    if is_deduced and table.get("boxes") is True:
        return layout.usual_boxes
    if isinstance(boxes, bool):
        return None if boxes else ()
    with at("boxes"):
        return layout.cut_into(_two_numbers(boxes))


def _regions(written: object, layout: Layout) -> list[Cells]:
    """A grid of labels, one for each region, with a dot for a cell in none."""
    labels = labels_by_cell(coerce(_rows_as_text(written), str), layout)
    return list(cells_by_label(labels).values())

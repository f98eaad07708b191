"""What a record's other fields mean for its puzzle. Each is applied, listed, or known to be harmless."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import isqrt
from typing import Any

from encoders.errors import InputError, at
from encoders.formats.grids.rule_names import joined, names_a_rule, words_of
from encoders.model.fields import coerce
from encoders.model.layout import Layout, rectangles
from encoders.model.puzzle import Puzzle
from encoders.model.verdict_scope import Ignored
from encoders.rules import registry

Record = Mapping[str, Any]

NAMES = ("name", "title", "puzzle_id", "id")
_GROUPS_OF_FIELDS = ("metadata", "meta", "info", "config")
_WHOLE_GRID_RULES = {
    "antiknight": "anti-knight",
    "antiking": "anti-king",
    "nonconsecutive": "non-consecutive",
    "disjointgroups": "disjoint-groups",
    "diagonal": "diagonal",
    "diagonals": "diagonal",
    "sudokux": "diagonal",
    "xsudoku": "diagonal",
    "windoku": "windoku",
}
_BOX = "(?:box|block|subgrid)"
_BOX_HEIGHT = re.compile(f"{_BOX}(rows|height|h)")
_BOX_WIDTH = re.compile(f"{_BOX}(cols|columns|width|w)")
_BOX_SHAPE = re.compile(f"{_BOX}(es|size|shape|dims)?")
_SIZE = re.compile("(grid|board|num|n)?(size|side|rows|cols|columns|height|width|n|order)")
_PROSE = re.compile("rule|variant|instruction|description|comment|^notes?$|^intro$", re.IGNORECASE)
_CLUES = re.compile(
    "visual|constraint|cage|killer|thermo|arrow|region|jigsaw|layout|diagonal|box(?!/line)|block|subgrid|"
    "^(digits|symbols|alphabet)$",
    re.IGNORECASE,
)
_HARMLESS = re.compile(
    r"\b(id|uid|uuid|hash|index|idx|number|seed|split|version|source|url|author|setter|publisher|copyright|"
    r"licen[cs]e|date|created|time|difficulty|level|rating|score|symmetry|clues?|givens|blanks|empty|missing|"
    r"count|unique|solutions|verdict|techniques?|strateg(y|ies)|steps|singles|pairs|intersections|guesses|backtracks)\b"
)
_FREE_TEXT = re.compile(r"name|title|heading|tags|type|category|column\d+")
"""Harmless, unless its value names a rule."""
_USUAL_RULES = re.compile(
    rf"\b({_BOX}(e?s)?|(region|row|col|column|house|digit)s?|standard|normal|classic|allow(s|ed)?)\b"
)
"""A switch with such a word may change the rules by being off."""
_YES = (True, "true", "True", "TRUE", "yes", "Yes")
_NO = (False, "false", "False", "FALSE", "no", "No")
_EMPTY: tuple[object, ...] = (None, "", "[]", "{}", [], {})


def may_state_a_rule(key: str, value: object) -> bool:
    """A narrower test than `applied` makes, for rows whose other fields are a test's or a benchmark's."""
    if _FREE_TEXT.fullmatch(joined(key)):
        return _may_be_a_rule(key, value)
    return bool(_PROSE.search(key) or _CLUES.search(key)) or names_a_rule(key)


def applied(fields: Record, puzzle: Puzzle) -> Puzzle:
    fields = {key.strip(): _tidy(value) for key, value in _flattened(fields) if _tidy(value) not in _EMPTY}
    layout, box_keys = _with_boxes(fields, puzzle.layout)
    kinds, prose, ignored, unknown = [], [puzzle.rules_text], list(puzzle.ignored), []
    for key, value in fields.items():
        if key in box_keys or _states_the_size(key, value, layout) or _is_as_usual(key, value):
            continue
        if stated := _kinds_stated(key, value):
            kinds += stated
        elif _PROSE.search(key) and isinstance(value, str):
            prose.append(value)
        elif _may_be_a_rule(key, value):
            ignored.append(Ignored("field", text=key))
        elif not (_is_harmless(key) or _FREE_TEXT.fullmatch(joined(key))):
            unknown.append(key)
    warnings = [f"these fields were not used: {', '.join(unknown)}"] if unknown else []
    return replace(
        puzzle,
        layout=layout,
        rules=[*puzzle.rules, *map(registry.rule, dict.fromkeys(kinds))],
        rules_text="\n".join(prose).strip(),
        reading=replace(puzzle.reading, ignored=ignored, warnings=[*puzzle.warnings, *warnings]),
    )


def _flattened(fields: Record) -> Iterator[tuple[str, Any]]:
    for key, value in fields.items():
        if key.lower() in _GROUPS_OF_FIELDS and isinstance(value, dict) and fields.keys().isdisjoint(value):
            yield from value.items()
        else:
            yield key, value


def _tidy(value: Any) -> Any:
    """A spreadsheet may pad a field, and write 3 as 3.0."""
    if isinstance(value, str | float) and (whole := re.fullmatch(r"\s*(\d{1,9})(\.0+)?\s*", str(value))):
        return int(whole[1])
    return value.strip() if isinstance(value, str) else value


def _with_boxes(fields: Record, layout: Layout) -> tuple[Layout, list[str]]:
    """The layout with the boxes that the fields state, and the keys of those fields."""
    heights, widths, keys = set(), set(), []
    for key, value in fields.items():
        name, numbers = joined(key), [int(number) for number in re.findall(r"\d{1,9}", str(value))]
        with at(key):
            if _BOX_HEIGHT.fullmatch(name):
                heights.add(_box_side(value, layout))
            elif _BOX_WIDTH.fullmatch(name):
                widths.add(_box_side(value, layout))
            elif _BOX_SHAPE.fullmatch(name) and len(numbers) == 2 and str(value).startswith(("[", "(")):
                heights.add(_box_side(numbers[0], layout))
                widths.add(_box_side(numbers[1], layout))
            else:
                continue
        keys.append(key)
    if not keys:
        return layout, []
    side = layout.width
    height, *others = heights | {side // width for width in widths}
    if others:
        raise InputError(f"{' and '.join(keys)} must give boxes of {side} cells")
    boxes = rectangles(side, side, (height, side // height))
    if layout.boxes not in (boxes, Layout(side).boxes):
        raise InputError(f"the record's grid has other boxes than {' and '.join(keys)} give")
    return replace(layout, boxes=boxes), keys


def _box_side(value: object, layout: Layout) -> int:
    side: int = coerce(value, int)
    if side < 1 or layout.width % side:
        raise InputError(f"a {layout} grid has no boxes with a side of {side}")
    return side


def _states_the_size(key: str, value: object, layout: Layout) -> bool:
    """Whether the field only repeats how large the grid or its square boxes are."""
    side, name = layout.width, joined(key)
    sizes = {side, side**2} if _SIZE.fullmatch(name) else set()
    if isqrt(side) ** 2 == side and (sizes or _BOX_SHAPE.fullmatch(name)):
        sizes.add(isqrt(side))
    numbers = set(re.findall(r"\d+", str(value)))
    return any(numbers == {str(size)} for size in sizes)


def _is_as_usual(key: str, value: object) -> bool:
    """Whether the field is a switch that has the boxes on, or something unusual off."""
    if re.fullmatch("(has|use|with|standard|normal|regular)?boxes", joined(key)):
        return value in _YES
    words = " ".join(words_of(key))
    is_unusual = re.match(r"no\b|(is )?(irregular|jigsaw|extra)", words) or not _USUAL_RULES.search(words)
    return value in _NO and bool(is_unusual)


def _kinds_stated(key: str, value: Any) -> list[str]:
    """The kinds, if the field is no more than `"anti_knight": true` or `"variant": "diagonal"`."""
    if value in _YES:
        names = [joined(key).removeprefix("is").removeprefix("has")]
    elif re.fullmatch("(variant|rule|constraint)s?", key.lower()):
        names = [joined(str(item)) for item in (value if isinstance(value, list) else str(value).split(","))]
    else:
        return []
    return [_WHOLE_GRID_RULES[name] for name in names] if _WHOLE_GRID_RULES.keys() >= set(names) else []


def _may_be_a_rule(key: str, value: object) -> bool:
    name = joined(key)
    if _CLUES.search(key) or _SIZE.fullmatch(name) or name in ("solution", "answer"):
        return True
    if _FREE_TEXT.fullmatch(name):
        return key.lower() not in NAMES and names_a_rule(str(value))  # A name is looked at as the title.
    if str(value).lower() in ("false", "no"):
        return True  # It is one of the usual rules that is switched off.
    if _is_harmless(key):
        return name.endswith(("clue", "clues", "pairs")) and not re.fullmatch(r"[\d.]{1,6}", str(value))
    is_list = isinstance(value, list | dict) or str(value).startswith(("[", "{"))
    return is_list or str(value).lower() in ("true", "yes") or names_a_rule(key) or names_a_rule(str(value))


def _is_harmless(key: str) -> bool:
    words = words_of(key)
    return bool(_HARMLESS.search(" ".join(words))) and not (len(words) > 1 and names_a_rule(key))

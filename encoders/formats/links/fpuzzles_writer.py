"""Writing f-puzzles data, which SudokuPad opens too."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from encoders.errors import InputError
from encoders.formats.links import drawn_rules, fpuzzles, lz_string
from encoders.model.cell import Cell
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.shapes import PALETTE, POINTERS, Badge, Digit, Line, Note, Outline, Pointer, Shade, Shape
from encoders.rules.givens import Givens, PencilMarks
from encoders.rules.in_force import base_rules
from encoders.rules.in_prose import GRID, heading_of, paragraphs
from encoders.rules.lines import Thermo, Whisper
from encoders.rules.pairs import GreaterThan

Entries = list[tuple[str, Any]]
"""Keys of the format, each with one entry for its list, or with True for a flag."""

_CELL_COLOURS = {"grey": "#A8A8A8", "red": "#FFA0A0"}
_ADD_ON_NAMES = {
    "renban": "Renban",
    "entropicline": "Entropic Line",
    "modularline": "Modular Line",
    "regionsumline": "Region Sum Line",
    "nabner": "Nabner",
    "doublearrow": "Double Arrow",
    "zipperline": "Zipper Line",
    "slowthermometer": "Slow Thermometer",
    "rowindexer": "Row Indexer",
    "columnindexer": "Column Indexer",
    "boxindexer": "Box Indexer",
    "xsum": "X Sum",
    "skyscraper": "Skyscraper",
}
"""The community's add-on draws these keys itself, and removes a drawing that is tagged with one's name."""
_ADD_ON_WHISPERS = {0: "German Whispers", 1: "Dutch Whispers"}
"""By `Whisper.shortfall`. The add-on deletes a whisper of any other gap."""
_FOG = "Fog hides the clues. A correct digit clears the fog from its own cell and the eight around it."


def payload(puzzle: Puzzle) -> tuple[str, list[str]]:
    """The packed puzzle, and the kinds of rule that it only draws."""
    layout = puzzle.layout
    is_usual = replace(layout, boxes=()) == Layout(layout.height, boxes=())
    if not is_usual or any(len(box) != layout.height for box in layout.boxes):
        raise InputError(
            "f-puzzles can hold only a square grid with the usual digits, full regions and no extra cells"
        )
    puzzle = replace(puzzle, rules=[_as_the_format_has_it(rule) for rule in puzzle.rules])
    cells = _cells(puzzle)
    data: dict[str, Any] = defaultdict(list)
    only_drawn = []
    for rule in puzzle.rules:
        if isinstance(rule, Givens | PencilMarks):
            continue
        entries = _stated(rule, puzzle)
        if entries is None:
            only_drawn.append(rule.kind)
            entries = _drawn(rule, layout, cells)
        elif entries and not fpuzzles.NATIVE.issuperset(key for key, _ in entries):
            entries += _tagged_copy(rule, entries[0][0], layout)
        for key, entry in entries:
            data[key] = True if entry is True else [*data[key], entry]
    data |= {"title": puzzle.title, "author": puzzle.author, "ruleset": _rules_text(puzzle)}
    if puzzle.fog:
        data["foglight"] = _names(puzzle.fog.lit)
        if not puzzle.fog.lit:
            data["negative"].append("foglight")  # An empty list alone would mean that there is no fog.
    if len(puzzle.solution) == len(layout.cells):
        data["solution"] = list(puzzle.solution.values())
    whole = {"size": layout.height, "grid": [[cells[cell] for cell in row] for row in layout.rows], **data}
    if only_drawn:
        drawn_rules.require_legible(puzzle, fpuzzles.read(whole))
    return lz_string.compress(json.dumps(whole, separators=(",", ":"))), list(dict.fromkeys(only_drawn))


def _cells(puzzle: Puzzle) -> dict[Cell, dict[str, Any]]:
    layout = puzzle.layout
    cells: dict[Cell, dict[str, Any]] = {cell: {} for cell in layout.cells}
    if layout.boxes != Layout(layout.height).boxes:
        for cell in layout.cells:
            cells[cell]["region"] = layout.box_numbers[cell] - 1 if cell in layout.box_numbers else None
    allowed: dict[Cell, set[int]] = defaultdict(lambda: set(layout.digits))
    for rule in puzzle.rules:
        if isinstance(rule, Givens | PencilMarks):
            for cell, digits in rule.facts(layout):
                allowed[cell].intersection_update(digits)
    for cell, digits in allowed.items():
        if not digits:
            raise InputError(
                f"f-puzzles cannot hold {cell}, where the givens and pencil-marks leave no digit"
            )
        marks = {"givenPencilMarks": sorted(digits), "centerPencilMarks": sorted(digits)}
        cells[cell] |= {"value": min(digits), "given": True} if len(digits) == 1 else marks
    return cells


def add_on_warnings(puzzle: Puzzle) -> list[str]:
    """What f-puzzles loses on opening the link, although the link holds it."""
    whispers = [rule for rule in puzzle.rules if isinstance(rule, Whisper)]
    gaps = {
        rule.least_gap(puzzle.layout)
        for rule in whispers
        if rule.shortfall(puzzle.layout) not in _ADD_ON_WHISPERS
    }
    return [
        f"the f-puzzles add-on deletes a whisper with a gap of {gap}, and keeps only its drawing"
        for gap in sorted(gaps)
    ]


def _as_the_format_has_it(rule: Rule) -> Rule:
    """The prose must name the mark that the link shows."""
    return Thermo(rule.cells[::-1]) if isinstance(rule, GreaterThan) else rule


def _rules_text(puzzle: Puzzle) -> str:
    """The setter's own words, then ours, since theirs may lack a rule or name other marks."""
    ours = paragraphs(puzzle)
    ours.pop(heading_of(Givens), None)
    if puzzle.fog:
        ours["Fog"] = _FOG
    basics = [ours.pop(GRID), *(ours.pop(heading_of(type(rule))) for rule in base_rules(puzzle))]
    parts = [puzzle.rules_text or " ".join(basics)]
    parts += [f"{heading}: {words}" for heading, words in ours.items() if words not in puzzle.rules_text]
    return "\n\n".join(parts)


def _names(cells: Iterable[Cell]) -> list[str]:
    return [str(cell).upper() for cell in cells]


def _stated(rule: Any, puzzle: Puzzle) -> Entries | None:
    """The entries that state a rule, if there are any that mean exactly the same."""

    def matches(kind: str, fields: dict[str, Any]) -> bool:
        return rule.kind == kind and all(
            getattr(rule, name) in (value, "both") for name, value in fields.items()
        )

    if flags := [(key, True) for key, meaning in fpuzzles.FLAGS.items() if matches(*meaning)]:
        return list(flags)
    for key, meaning in fpuzzles.LINES.items():
        if matches(*meaning) and (
            key != "lockout" or rule.least_gap(puzzle.layout) == puzzle.layout.height // 2
        ):
            return [(key, {"lines": [_names(rule.cells)]})]
    for key, kind in fpuzzles.MARKED_CELLS.items():
        if rule.kind == kind and not (kind in ("minimum", "maximum") and _count(puzzle, kind) > 1):
            return [
                (key, {"cells": [name]} if "index" in key else {"cell": name}) for name in _names(rule.cells)
            ]
    for key, kind in fpuzzles.OUTSIDE.items():
        if rule.kind == kind:
            return [(key, {"cell": str(rule.place(puzzle.layout)).upper(), "value": str(rule.clue)})]
    return _STATEMENTS[rule.kind](rule, puzzle) if rule.kind in _STATEMENTS else None


def _count(puzzle: Puzzle, *kinds: str) -> int:
    return sum(rule.kind in kinds for rule in puzzle.rules)


def _valued(key: str, cells: Iterable[Cell], value: object, usual: object = None) -> Entries:
    return [(key, {"cells": _names(cells), **({} if value == usual else {"value": str(value)})})]


def _arrow(bulb: Iterable[Cell], path: Iterable[Cell]) -> Entries:
    return [("arrow", {"cells": _names(bulb), "lines": [_names(path)]})]


def _little_killer(rule: Any, puzzle: Puzzle) -> Entries:
    direction = "".join(word[0] for word in rule.direction.upper().split("-"))
    [(key, entry)] = _valued("littlekillersum", rule.cells(puzzle.layout), rule.total)
    return [(key, entry | {"cell": str(rule.place()).upper(), "direction": direction})]


def _negative_kropki(rule: Any, puzzle: Puzzle) -> Entries | None:
    ratios = {getattr(other, "ratio", 2) for other in puzzle.rules if other.kind == "black-dot"} or {2}
    unlifting = {"white-dot", "black-dot"}.difference(rule.spared_by)
    if (
        set(rule.differences) <= {1}
        and set(rule.ratios) in (set(), ratios)
        and not _count(puzzle, *unlifting)
    ):
        return [
            *[("nonconsecutive", True)] * bool(rule.differences),
            *[("negative", "ratio")] * bool(rule.ratios),
        ]
    return None


_XV_LETTERS = {total: letters for letters, total in fpuzzles.XV_TOTALS.items() if total != 15}
_STATEMENTS: dict[str, Callable[[Any, Puzzle], Entries | None]] = {
    "killer": lambda rule, _: _valued("killercage", rule.cells, rule.total),
    "extra-region": lambda rule, _: _valued("extraregion", rule.cells, None),
    "windoku": lambda rule, puzzle: [
        ("extraregion", {"cells": _names(cells)}) for cells in rule.groups(puzzle.layout)
    ],
    "white-dot": lambda rule, _: _valued("difference", rule.cells, rule.difference, 1),
    "black-dot": lambda rule, _: _valued("ratio", rule.cells, rule.ratio, 2),
    "xv": lambda rule, _: (
        _valued("xv", rule.cells, _XV_LETTERS[rule.total]) if rule.total in _XV_LETTERS else None
    ),
    "quadruple": lambda rule, _: (
        None if rule.exactly else [("quadruple", {"cells": _names(rule.cells), "values": rule.digits})]
    ),
    "clone": lambda rule, _: [
        ("clone", {"cells": _names(rule.groups[0]), "cloneCells": _names(g)}) for g in rule.groups[1:]
    ],
    "whisper": lambda rule, p: [
        ("whispers", {"lines": [_names(rule.cells)], "value": str(rule.least_gap(p.layout))})
    ],
    "arrow": lambda rule, _: _arrow(rule.cells[:1], rule.cells),
    "pill-arrow": lambda rule, _: _arrow(
        rule.pill, [min(rule.pill, key=rule.cells[0].distance), *rule.cells]
    ),
    "little-killer": _little_killer,
    "disjoint-groups": lambda _, p: (
        [("disjointgroups", True)] if p.layout == Layout(p.layout.height) else None
    ),
    "non-consecutive": lambda _, p: (
        None if _count(p, "white-dot", "black-dot") else [("nonconsecutive", True)]
    ),
    "negative-kropki": _negative_kropki,
    "negative-xv": lambda rule, _: [("negative", "xv")] if set(rule.totals) == {5, 10} else None,
}


def _drawn(rule: Rule, layout: Layout, cells: dict[Cell, dict[str, Any]]) -> Entries:
    """A rule that the format lacks, as its picture. The flagship rules look as their inventors drew them."""
    shapes = list(rule.shapes(layout))
    if any(isinstance(shape, Note | Digit) for shape in shapes):
        raise InputError(f"f-puzzles can neither state nor draw {rule.kind}")
    entries: Entries = []
    for shape in shapes:
        if isinstance(shape, Shade):
            for cell in shape.cells:
                if cells[cell].get("c") != _CELL_COLOURS["grey"]:  # A wall shows even in a red box.
                    cells[cell]["c"] = _CELL_COLOURS.get(shape.colour, PALETTE[shape.colour])
        elif isinstance(shape, Line) and shape.meaning and shape.start == "bulb":
            tag = {fpuzzles.OPTIONAL_ARROW: True} if getattr(rule, "arrows_are", "") == "allowed" else {}
            entries.append(("thermometer", {"lines": [_names(shape.cells)], **tag}))
        else:
            entries += _cosmetics(shape, layout)
    return entries


def _tagged_copy(rule: Rule, key: str, layout: Layout) -> Entries:
    """The picture of an extension, for programs that lack it.

    The add-on removes no rectangles, so a copy that it should remove is made without them.
    """
    name = (
        _ADD_ON_WHISPERS.get(rule.shortfall(layout)) if isinstance(rule, Whisper) else _ADD_ON_NAMES.get(key)
    )
    entries: Entries = []
    for shape in rule.shapes(layout):
        if isinstance(shape, Shade):
            entries += _cosmetics(Outline(shape.cells, colour=shape.colour), layout)
        elif isinstance(shape, Badge) and shape.form == "square":
            entries += _cosmetics(Badge(shape.cells, "□", size=0.9), layout)
            entries += _cosmetics(Badge(shape.cells, shape.text), layout)
        else:
            entries += _cosmetics(shape, layout)
    return [(key, entry | {"fromConstraint": name or rule.kind}) for key, entry in entries]


def _cosmetics(shape: Shape, layout: Layout) -> Iterator[tuple[str, dict[str, Any]]]:
    def figure(cells: Iterable[Cell], fill: str, edge: str, size: float, **more: Any) -> dict[str, Any]:
        colours = {"baseC": PALETTE[fill], "outlineC": PALETTE[edge], "fontC": "#000000"}
        return {"cells": _names(cells), **colours, "width": size, "height": size, **more}

    def text(cells: Iterable[Cell], value: str, size: float) -> tuple[str, dict[str, Any]]:
        return "text", {"cells": _names(cells), "value": value, "fontC": "#000000", "size": size}

    match shape:
        case Line(cells, colour, width, start, end, label):
            yield (
                "line",
                {"lines": [_names(cells)], "outlineC": PALETTE[colour], "width": round(width * 2, 2)},
            )
            for cell, form in ((cells[0], start), (cells[-1], end)):
                if form == "diamond":
                    yield "rectangle", figure([cell], "white", colour, 0.55, angle=45)
                elif form in ("bulb", "circle"):
                    yield "circle", figure([cell], colour if form == "bulb" else "white", colour, 0.8)
            yield from [text(cells[:2], label, 0.3)] if label else []
        case Outline(cells, label, colour=colour):
            yield (
                "cage",
                {"cells": _names(cells), "value": label, "outlineC": PALETTE[colour], "fontC": "#000000"},
            )
        case Shade(cells, colour):
            yield from (("rectangle", figure([cell], colour, colour, 1)) for cell in cells)
        case Badge(cells, value, "", size):
            yield text(cells, value, size * 1.4)
        case Badge(cells, value, form, size, fill):
            yield (
                "circle" if form == "circle" else "rectangle",
                figure(cells, fill, "black", size, value=value),
            )
        case Pointer(cell, (down, right), inward):
            heading = (-down, -right) if inward else (down, right)
            yield text([cell, cell.shifted(down, right)], POINTERS.get(heading, "?"), 0.4)

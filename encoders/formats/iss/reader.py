"""From an ISS string to a puzzle."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from encoders import limits
from encoders.errors import InputError, at, quoted, unknown
from encoders.formats.iss import packing
from encoders.formats.iss.context import Context, number
from encoders.formats.iss.table import READERS
from encoders.model.cell import Cell, Cells, cells_by_label
from encoders.model.layout import Layout, rectangles, usual_box_shape
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.rules.digits.clones import SameValues
from encoders.rules.digits.composites import AllOf, AnyOf
from encoders.rules.digits.givens import Givens, PencilMarks
from encoders.rules.digits.houses import ExtraRegion
from encoders.rules.digits.patterns import Automaton, Table

_COMPOSITES = ("Or", "And", "Replicate")
_LAYOUT = ("Shape", "NoBoxes", "RegionSize", "Jigsaw", "Var", "ChaosConstruction")
_SEARCH_HINT = "SearchPriority"
_NAMES = {*READERS, _SEARCH_HINT, *_COMPOSITES, *_LAYOUT}


@dataclass
class _Item:
    """One constraint. Those between an `.Or`, `.And` or `.Replicate` and its `.End` are its children."""

    name: str
    arguments: list[str]
    children: list["_Item"] = field(default_factory=list)


def read(text: str) -> Puzzle:
    items = _items(text)
    of_name = defaultdict(list)
    for item in items:
        of_name[item.name].append(item.arguments)
    layout, further_regions = _layout(of_name)
    widths, shapes = {}, {}
    for prefix, cells, width in _extra_groups(of_name, layout, text):
        group = Context.group_name(prefix)
        widths[group] = width
        shapes[group] = (cells // width, width) if cells % width == 0 else (1, cells)
    if shapes:
        layout = replace(layout, extra=shapes)
    context = Context(
        layout,
        widths=widths,
        box_shape=usual_box_shape(layout.height, layout.width, _region_size(of_name, layout)),
        ranks_may_tie=of_name["FullRankTies"][-1:] == [["any"]],
    )
    rules = [rule for item in items if item.name not in _LAYOUT for rule in _rules(item, context)]
    rules += map(ExtraRegion, further_regions)
    if of_name["RegionSameValues"] and further_regions and len(further_regions[0]) == layout.width:
        rules.append(SameValues((layout.rows[0], *further_regions)))
    return Puzzle(layout, _merged(rules))


def _items(text: str) -> list[_Item]:
    stack = [_Item("", [])]
    for piece in "".join(text.split()).split(".")[1:]:
        name, *arguments = piece.split("~")
        if name == "End":
            if len(stack) == 1:
                raise InputError("an .End has nothing to end")
            stack.pop()
            continue
        name = name or "Given"
        if name not in _NAMES:
            raise unknown("ISS constraint", name, sorted(_NAMES))
        if name in _LAYOUT and len(stack) > 1:
            raise InputError(f".{name} cannot stand inside .{stack[-1].name}")
        siblings = stack[-1].children
        if name == "Given" and len(stack) == 1 and siblings and siblings[-1].name == name:
            siblings[-1].arguments += arguments  # One rule for a run of givens is much quicker to build.
            continue
        siblings.append(item := _Item(name, arguments))
        if name in _COMPOSITES:
            stack.append(item)
            limits.enforce(len(stack), limits.NESTING // 2, "levels of nested rules")
    if len(stack) > 1:
        raise InputError(f"an .{stack[-1].name} has no .End; was the text cut?")
    return stack[0].children


def _layout(of_name: dict[str, list[list[str]]]) -> tuple[Layout, list[Cells]]:
    """The layout, and any jigsaw pieces that stand beside its boxes."""
    spec, *others = {"~".join(arguments) for arguments in of_name["Shape"]} or {"9x9"}
    shape = re.fullmatch(r"(\d{1,4})x(\d{1,4})(?:~(?:(\d{1,4})-)?(\d{1,4})?(?:~(Raw|Sudoku))?)?", spec)
    if others or not shape:
        raise InputError(f"expected one .Shape such as 9x9 or 6x6~0-5, found {quoted(spec)}")
    height, width = int(shape[1]), int(shape[2])
    digits = range(int(shape[3] or 1), int(shape[4] or max(height, width)) + 1)
    layout = Layout(height, width, digits=digits, boxes=(), houses=shape[5] != "Raw")
    size = _region_size(of_name, layout)
    box_shape = usual_box_shape(height, width, size) if layout.houses and not of_name["NoBoxes"] else None
    with at(".Jigsaw"):
        listed = [piece for arguments in of_name["Jigsaw"] for piece in _pieces(arguments, layout, size)]
    pieces = list(dict.fromkeys(listed))
    boxes = rectangles(height, width, box_shape) if box_shape else tuple(pieces)
    region_size = size if of_name["ChaosConstruction"] else 0
    return replace(layout, boxes=boxes, region_size=region_size), pieces if box_shape else []


def _region_size(of_name: dict[str, list[list[str]]], layout: Layout) -> int:
    with at(".RegionSize"):
        size = max(layout.height, layout.width)
        if of_name["RegionSize"]:
            size = number("~".join(of_name["RegionSize"][-1]))
        if not 1 <= size <= len(layout.digits) and layout.houses:
            raise InputError(f"no region can have {size} cells")
    return size


def _pieces(arguments: Sequence[str], layout: Layout, size: int) -> list[Cells]:
    """One label may mark the cells that are in no piece."""
    labels = "".join(arguments[-1:])
    if len(labels) != len(layout.cells):
        raise InputError(f"there are {len(labels)} labels for {len(layout.cells)} cells")
    groups = cells_by_label(dict(zip(layout.cells, labels, strict=True)))
    pieces = [groups[label] for label in sorted(groups) if len(groups[label]) == size]
    if len(groups) - len(pieces) > 1:
        raise InputError(f"its pieces must have {size} cells")
    return pieces


def _extra_groups(
    of_name: dict[str, list[list[str]]], layout: Layout, text: str
) -> Iterator[tuple[str, int, int]]:
    """Each group's prefix, its number of cells, and the width at which ISS folds them into rows."""
    for arguments in of_name["Var"]:
        prefix, _label, size = [*arguments, "", "", ""][:3]  # Each is optional.
        if not re.fullmatch("[A-Z]+", prefix):
            raise InputError(f".Var needs a prefix of capital letters, not {quoted(prefix)}")
        shape = re.fullmatch(r"(?:([1-9]\d{0,5})x)?([1-9]\d{0,5})", size)
        if not shape:
            yield f"V{prefix}", 1, layout.width
        elif shape[1]:
            yield f"V{prefix}", int(shape[1]) * int(shape[2]), int(shape[2])
        else:
            yield f"V{prefix}", int(shape[2]), layout.width
    if of_name["Doppelganger"]:
        side = layout.width
        _, box_width = usual_box_shape(side, side, side) or (1, side)
        groups = [("DGR", side, side), ("DGC", side, side), ("DGB", side, box_width), ("DGZ", 1, side)]
        yield from (group for group in groups if f"~{group[0]}" in text)


def _rules(item: _Item, context: Context) -> list[Rule]:
    if item.name == "Or":
        choices = (_merged(_rules(child, context)) for child in item.children)
        return [AnyOf(tuple(rules[0] if len(rules) == 1 else AllOf(tuple(rules)) for rules in choices))]
    if item.name == "And":
        return [rule for child in item.children for rule in _rules(child, context)]
    with at(f".{item.name}"):
        if item.name == "Replicate":
            return [
                rule
                for moved in _replicas(item, context)
                for child in item.children
                for rule in _rules(child, moved)
            ]
        context.count(item.arguments)
        if item.name == _SEARCH_HINT:
            return []
        try:
            return list(READERS[item.name](context, *item.arguments))
        except TypeError as error:  # A reader's signature says how many arguments its constraint takes.
            if "argument" not in str(error):
                raise
            raise InputError(
                f"it has the wrong number of arguments: {quoted('~'.join(item.arguments))}"
            ) from None


def _replicas(item: _Item, context: Context) -> Iterator[Context]:
    """A context for each target, in which the template's cells are read shifted."""
    targets, origin_name, *_ = [*item.arguments, "", ""]
    origin = context.unshifted(origin_name or "R1C1")
    for offset in packing.set_bits(targets):
        row, column = context.position(context.cell_at(origin.group, context.index(origin) + offset))
        down, right = row - context.position(origin)[0], column - context.position(origin)[1]
        context.count(item.arguments[:1])
        yield replace(context, shift=(context.shift[0] + down, context.shift[1] + right))


def _merged(rules: Sequence[Rule]) -> list[Rule]:
    """The same rules in fewer entries: givens first, and each table or automaton once with all its lines."""
    allowed: dict[Cell, set[int]] = {}
    lines: dict[Any, list[Cells]] = defaultdict(list)
    others = []
    for rule in rules:
        if isinstance(rule, PencilMarks):
            for cell, digits in rule.marks.items():
                allowed[cell] = allowed.get(cell, set(digits)).intersection(digits)
        elif isinstance(rule, Table | Automaton):
            fields = tuple((name, value) for name, value in vars(rule).items() if name != "lines")
            lines[type(rule), fields] += rule.lines
        else:
            others.append(rule)
    givens = {cell: min(digits) for cell, digits in allowed.items() if len(digits) == 1 and not cell.group}
    marks = {cell: tuple(sorted(digits)) for cell, digits in allowed.items() if cell not in givens}
    general = [kind(lines=tuple(each), **dict(fields)) for (kind, fields), each in lines.items()]
    merged: list[Rule] = []
    if givens:
        merged.append(Givens(givens))
    if marks:
        merged.append(PencilMarks(marks))
    return [*merged, *others, *general]

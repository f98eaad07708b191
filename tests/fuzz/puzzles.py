"""Random puzzles of every kind of rule. Fields are drawn from their types, so a new rule joins by itself."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product
from types import NoneType, UnionType
from typing import Literal, NamedTuple, Union, get_args, get_origin

from encoders import Cell, Cells, Givens, InputError, Layout, Puzzle, Rule, Solution
from encoders.analysis.audit import brute_force
from encoders.model.cell import REGION
from encoders.model.fields import fields_of
from encoders.model.layers.route import Route
from encoders.model.layout import KING, ORTHOGONAL
from encoders.rules.expressions.clue_table import ClueTable
from encoders.rules.expressions.named import NamedRule
from encoders.rules.expressions.names import names_of
from encoders.rules.registry import kinds
from tests.fuzz.grammar import ExpressionMaker

DIAGONAL = KING[4:]
MOST_GRIDS = 300
MOST_COMPLETIONS = 600
MOST_CANDIDATES = 20_000

_NAMES_OF_A_CLUE = ("cell", "cells", "clue", "index", "arms")


class Scope(NamedTuple):
    """A puzzle with no rules but givens, and all its solutions."""

    base: Puzzle
    grids: tuple[Solution, ...]


def random_scope(random):
    if random.random() < 0.15:
        return scope_with_givens(random, Layout(random.choice([5, 6, 6, 8, 9])))
    if random.random() < 0.25:
        return scope_with_holes(random)
    while True:
        with suppress(InputError):
            base = Puzzle(_small_layout(random))
            every = brute_force.all_grids(base.layout) or ()
            if grids := tuple(grid for grid in every if brute_force.obeys(base, grid)):
                return Scope(base, grids)


def _small_layout(random):
    if random.random() < 0.2:  # Some rules need a rare layout.
        return random.choice(random.choice(list(kinds().values())).examples).layout
    if random.random() < 0.2:
        return Layout(4, digits=random.choice([range(4), range(1, 5)]))
    height, width = random.choices([1, 2, 2, 3, 3, 4, 5], k=2)
    lowest = random.choice([0, 1, 1, 1, 2])
    digits = range(lowest, lowest + random.choice([max(height, width), 2, 3, 4, 5, 6, 9, 11]))
    cells = list(Layout(height, width).cells)
    if random.random() < 0.5:
        random.shuffle(cells)
    size = random.randint(1, 4)
    groups = [cells[first : first + size] for first in range(0, len(cells), size)]
    return Layout(
        height,
        width,
        digits=digits,
        boxes=random.choice([None, groups, groups[1:]]),
        houses=random.random() < 0.6,
        region_size=random.choice([0, 0, 0, 2, 3, 4]),
        extra=random.choice([{}, {}, {}, {"x": (1, 1)}, {"x": (1, 2)}, {"x": (2, 2)}]),
    )


def scope_with_holes(random):
    """A few small grids that overlap, touch, stand apart or enclose a hole."""
    while True:
        with suppress(InputError):
            layout = _layout_with_holes(random)
            if not next(fillings(layout, {}), None):
                continue
            base, grids = scope_with_givens(random, replace(layout, region_size=0))
            base = replace(base, layout=layout)
            bare = (Solution(layout, grid.grid) for grid in grids)
            if grids := tuple(each for grid in bare for each in brute_force.solutions(base, grid)):
                return Scope(base, grids)


def _layout_with_holes(random):
    side, lowest = random.choice([1, 2, 2, 2, 2, 3, 4]), random.choice([0, 1, 1])
    starts = [1, 3, 3, 5] if side == 4 else range(1, side + 2)
    corners = [Cell(*random.choices(starts, k=2)) for _ in range(random.choice([2, 2, 3]))]
    if side == 2 and random.random() < 0.15:
        corners = [Cell(1, 2), Cell(2, 4), Cell(3, 1), Cell(4, 3)]  # A pinwheel round r3c3.
    height = max(corner.row for corner in corners) + side - 1
    width = max(corner.column for corner in corners) + side - random.choice([1, 1, 1, 0])
    layout = Layout(height, width, digits=range(lowest, lowest + side), grids=corners)
    if side == 4:
        return layout
    boxes = [layout.cells[first : first + side] for first in range(0, len(layout.cells), side)]
    return replace(
        layout,
        boxes=random.choice([(), (), boxes]),
        houses=random.random() < 0.6,
        region_size=side if len(layout.cells) <= 12 and random.random() < 0.3 else 0,
    )


def scope_with_givens(random, layout):
    """A full grid with as many givens taken away as leaves few solutions."""
    givens = next(fillings(layout, {}, random))
    for cell in random.sample(layout.cells, len(layout.cells) * 5 // 8):
        fewer = {other: digit for other, digit in givens.items() if other != cell}
        if len(list(islice(fillings(layout, fewer), MOST_GRIDS))) == MOST_GRIDS:
            break
        givens = fewer
    grids = tuple(Solution.of(layout, digits) for digits in fillings(layout, givens))
    return Scope(Puzzle(layout, [Givens(givens)]), grids)


def _houses(layout):
    """From the corners of the grids, and not from the rows and columns that the encodings use."""
    height, width = (len(layout.digits),) * 2 if layout.grids else (layout.height, layout.width)
    houses = list(layout.boxes)
    for top, left, _ in layout.grids or [Cell(1, 1)]:
        rows = [[Cell(top + down, left + right) for right in range(width)] for down in range(height)]
        houses += [*rows, *zip(*rows, strict=True)]
    return houses


def fillings(layout, givens, random=None):
    houses = _houses(layout) if layout.houses else []
    peers = {cell: {peer for house in houses if cell in house for peer in house} for cell in layout.cells}

    def completed(digits, free):
        if not free:
            yield digits
            return
        cell = min(free, key=lambda each: len(free[each]))
        options = sorted(free[cell])
        for digit in random.sample(options, len(options)) if random else options:
            rest = {
                each: left - {digit} if each in peers[cell] else left
                for each, left in free.items()
                if each != cell
            }
            yield from completed(digits | {cell: digit}, rest)

    empty = (cell for cell in layout.cells if cell not in givens)
    return completed(givens, {c: set(layout.digits) - set(map(givens.get, peers[c])) for c in empty})


class RuleMaker:
    """Draws rules that are valid on a grid's layout, and that mostly hold on the grid.

    They may read the layers, definitions and ids of the puzzle that they are to stand `beside`.
    """

    def __init__(self, random, grid, names=None, beside=None):
        self.random = random
        self.grid = grid
        self.layout = grid.layout
        at_home = [name for name, kind in kinds().items() if self.layout in (e.layout for e in kind.examples)]
        favoured = ["any-of", "all-of", "tile-mover", "box-path"] * 4 + at_home * (20 * (len(at_home) < 4))
        self.names = names or [*kinds(), *favoured]  # A rule that needs a rare layout must take its chance.
        self._beside = beside or Puzzle(self.layout)
        self._is_tiny = len(self.layout.cells) <= 9
        self._depth = 0

    def rule(self, must_hold=True):
        while True:
            kind = kinds()[self.random.choice(self.names)]
            is_nesting = kind.kind in ("any-of", "all-of")
            tries = (3 if self._depth < 3 else 0) if is_nesting else 40
            if rule := self.of_kind(kind, tries, must_hold):
                return rule

    def of_kind(self, kind, tries, must_hold, wrap=lambda rule: rule):
        for _ in range(tries):
            with suppress(InputError):
                rule = wrap(self._unchecked(kind))
                puzzle = replace(self._beside, rules=[*self._beside.rules, rule])
                if not must_hold:
                    return rule
                if has_few_completions(puzzle, self.grid) and brute_force.obeys(puzzle, self.grid):
                    return rule
        return None

    def _unchecked(self, kind):
        self._kind = kind
        self._length = self.random.choice([1, 2, 2, 3, 3, 4, 4, 5, 6])
        fields = [field for field in fields_of(kind) if field.required or self.random.random() < 0.6]
        return kind(**{field.name: self._value(field.hint, field.name) for field in fields})

    def _value(self, hint, name):
        random, origin, parts = self.random, get_origin(hint), get_args(hint)
        if hint is Cell:
            return self._cell()
        if hint is int:
            return self._number(name)
        if hint is bool:
            return random.random() < 0.5
        if hint is str:
            return self._text(name)
        if hint is ClueTable and issubclass(self._kind, NamedRule):
            return self._clue_of_a_named_rule()
        if hint is ClueTable:
            arms = [self._cells(), self._cells()]
            return {"cells": self._cells(), "clue": self._number("clue"), "arms": arms}
        if hint is Rule:
            return self._nested()
        if hint == Cells:
            return self._cells()
        if origin is Literal:
            return random.choice(parts)
        if origin in (Union, UnionType):
            return self._value(random.choice([part for part in parts if part is not NoneType]), name)
        if hint == tuple[Cell, Cell]:
            first = self._cell()
            return first, random.choice([*self.layout.neighbours(first), self._cell()])
        if origin is Mapping:
            return {self._cell(): self._value(parts[1], name) for _ in range(random.randint(1, 3))}
        times = self._size() if parts[0] is int else random.choice([0, 1, 2, 2, 2, 3, 3])
        if name in ("allowed", "transitions") and parts[0] is not int:
            times *= 4
        return [self._value(parts[0], name) for _ in range(times)]

    def _clue_of_a_named_rule(self):
        corner = self._cell()
        block = tuple(corner.shifted(down, right) for down in range(3) for right in range(3))
        numbers = [self._number("clue") for _ in range(self.random.randint(0, 2))]
        return {
            "cells": self.random.choice([self._cells(), self._cells(), (corner,), block]),
            "clue": self.random.choice([None, None, self._number("clue"), numbers]),
        }

    def _text(self, name):
        if name == "pattern":
            return self._pattern()
        if name == "says":
            return self._saying()
        if name == "require":
            maker = ExpressionMaker(self.random, names_of(self._beside).scope, _NAMES_OF_A_CLUE)
            return maker.filled("<truth>", depth=self.random.choice([1, 2]) if self._is_tiny else 1)
        words = {
            "text": ["", "Some words."],
            "clues": ["cages"],
            "colour": ["red"],
            "within": ["x"],
            "name_": ["shaded", "a", "b"],
            "layer": ["", "", "a"],
            "shading": ["", "", "a"],
            "values": ["0-1", "-1-1", "4-4"],
        }
        return self.random.choice(words[name])

    def _nested(self):
        length, self._depth = self._length, self._depth + 1
        rule = self.rule(must_hold=self.random.random() < 0.6)
        self._length, self._depth = length, self._depth - 1
        return rule

    def _size(self):
        """Mostly the same within one rule, since many need their lists to be of one length."""
        return self._length if self.random.random() < 0.8 else self.random.randint(0, 4)

    def _number(self, name):
        random, digits = self.random, self.layout.digits
        if name == "tiles":
            return random.randint(1, 4)  # Brute force cannot list long routes.
        if name in ("total", "clue") and random.random() < 0.7:
            return sum(random.choices(digits, k=random.randint(1, self._length)))
        return random.choice(digits if random.random() < 0.7 else range(-2, 5))

    def _cell(self):
        cell = self.random.choice(self.layout.all_cells)
        is_label = self.layout.region_size and self.random.random() < 0.2
        return cell._replace(group=REGION) if is_label else cell

    def _cells(self):
        random, size = self.random, self._size()
        steps = random.choice([None, ORTHOGONAL, ORTHOGONAL, KING, DIAGONAL, [random.choice(KING)]])
        if not steps:
            return [self._cell() for _ in range(size)]
        walk = [self._cell()]
        while len(walk) < size:
            if not (onward := [cell for cell in self.layout.neighbours(walk[-1], steps) if cell not in walk]):
                break
            walk.append(random.choice(onward))
        return walk[:size]

    def _saying(self):
        digits = self.random.sample(range(5), self.random.randint(1, 2))
        return "".join(f"{self.random.randint(0, 2)}{digit}" for digit in digits)

    def _pattern(self, depth=2):
        atoms = [".", ".", "1", "2", "3", "[1-3]", "[^2]", "[04]"]
        if depth:
            atoms += [f"({self._pattern(depth - 1)})", f"({self._pattern(depth - 1)}|{self._pattern(0)})"]
        items = list(map("".join, product(atoms, ["", "", "*", "+", "?", "{2}", "{0,2}", "{1,}"])))
        return "".join(self.random.choices(items, k=self.random.randint(0 if depth < 2 else 1, 3)))


def has_few_completions(puzzle, grid, most=MOST_COMPLETIONS):
    """Whether brute force can try all the values of its layers. A shading of a large grid has too many."""
    if len(puzzle.layout.cells) > 12 and any(isinstance(layer, Route) for layer in puzzle.layers):
        return False  # Even the first few loops may take long to find.
    return next(islice(brute_force.completions(puzzle, grid), most, None), None) is None


def random_puzzle(random, scope):
    """A few rules on a scope. Most hold on one grid, since a puzzle with no solution shows little."""
    maker, puzzle = RuleMaker(random, random.choice(scope.grids)), scope.base
    for _ in range(random.choice([1, 2, 2, 3, 4, 6])):
        with suppress(InputError):  # Tile Mover may stand only once.
            longer = Puzzle(puzzle.layout, [*puzzle.rules, maker.rule(must_hold=random.random() < 0.95)])
            if has_few_completions(longer, maker.grid, MOST_CANDIDATES // len(scope.grids)):
                puzzle = longer
    return puzzle

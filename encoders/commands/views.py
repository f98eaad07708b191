"""Puzzles and solutions as lines for a person to read."""

import shutil
import textwrap
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import zip_longest

from encoders.commands.console import uses_colour
from encoders.errors import printable
from encoders.model.cell import Cell
from encoders.model.puzzle import Puzzle
from encoders.model.shapes import Shape
from encoders.model.solution import Solution
from encoders.render.terminal.grid import TextGrid
from encoders.rules.in_force import rules_in_force


def heading(puzzle: Puzzle) -> Iterator[str]:
    if puzzle.title or puzzle.author:
        yield printable(puzzle.title + (f" by {puzzle.author}" if puzzle.author else ""))
    kinds = dict.fromkeys(rule.full_kind for rule in rules_in_force(puzzle))
    yield f"Grid: {puzzle.layout}, digits {puzzle.layout.digit_span}"
    yield f"Rules applied: {', '.join(kinds) or 'none'}"
    if puzzle.reading.unread and not puzzle.reading.is_guess:
        prose = printable(" ".join(puzzle.reading.unread))
        yield from textwrap.wrap(f"Not read (prose): {prose}", 100, subsequent_indent="  ")


def grid(
    puzzle: Puzzle,
    solution: Solution | None = None,
    marked: Collection[Cell] = (),
    written: Mapping[Cell, Iterable[int]] | None = None,
    more: Iterable[Shape] = (),
) -> Iterator[str]:
    picture = TextGrid(puzzle, uses_colour(), written)
    yield from picture.draw(solution, marked, more)
    if picture.legend:
        yield picture.legend
    if solution:
        yield from explanation(puzzle, solution)


def explanation(puzzle: Puzzle, solution: Solution) -> Iterator[str]:
    for each in puzzle.illustrations(solution):
        if lines := list(each.explain(solution)):
            yield from ["", *lines]


def two_grids(puzzle: Puzzle, first: Solution, second: Solution) -> Iterator[str]:
    """Two solutions with their differences in brackets, side by side if the terminal is wide enough."""
    differing = {cell for cell in puzzle.layout.cells if first[cell] != second[cell]}
    picture = TextGrid(puzzle, uses_colour())
    left, right = picture.draw(first, differing), picture.draw(second, differing)
    width = len(left[0])
    if left == right:
        yield from ["The digits are the same in both.", *left]
    elif width + len(right[0]) + 2 <= shutil.get_terminal_size().columns:
        yield f"{'Solution 1':{width}}  Solution 2"
        yield from (f"{one}  {other}" for one, other in zip_longest(left, right, fillvalue=" " * width))
    else:
        yield from ["Solution 1", *left, "Solution 2", *right]
    legend = [f"[ ] the {len(differing)} cells that differ"] if differing else []
    if picture.legend:
        legend.append(picture.legend)
    if legend:
        yield "   ".join(legend)
    for number, solution in enumerate((first, second), 1):
        if lines := list(explanation(puzzle, solution)):
            yield from ["", f"Solution {number}. {lines[1]}", *lines[2:]]

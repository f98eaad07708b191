"""Puzzles, solutions and the scope of a verdict, as lines for a person to read."""

import shlex
import shutil
import textwrap
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from encoders.analysis.results import CheckResult, Searched, SolveResult
from encoders.commands.console import uses_colour
from encoders.commands.options import Input
from encoders.errors import printable
from encoders.formats.drawings.legend import UNDECIDED, LegendEntry
from encoders.model.cell import Cell, names
from encoders.model.puzzle import Puzzle
from encoders.model.shapes import Shape
from encoders.model.solution import Solution
from encoders.render.terminal.grid import TextGrid
from encoders.rules.in_force import rules_in_force

if TYPE_CHECKING:
    from encoders.analysis.steps.path import StepsResult
    from encoders.analysis.workbench.findings import Finding

_WIDTH = 100
_WIDTH_OF_STEPS = 110
_LONGEST_ARGUMENT = 50
"""A command that is suggested has LINK in place of any longer puzzle."""


def heading(puzzle: Puzzle) -> Iterator[str]:
    if puzzle.title or puzzle.author:
        yield printable(puzzle.title + (f" by {puzzle.author}" if puzzle.author else ""))
    kinds = dict.fromkeys(rule.full_kind for rule in rules_in_force(puzzle))
    yield f"Grid: {puzzle.layout}, digits {puzzle.layout.digit_span}"
    if puzzle.layout.grids:
        yield f"Overlapping grids at: {names(puzzle.layout.grids)}"
    yield f"Rules applied: {', '.join(kinds) or 'none'}"
    if puzzle.reading.unread and not puzzle.reading.is_guess:
        prose = printable(" ".join(puzzle.reading.unread))
        yield from textwrap.wrap(f"Not read (prose): {prose}", _WIDTH, subsequent_indent="  ")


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


def solved(result: SolveResult, summary: str) -> list[str]:
    return [*heading(result.puzzle), *grid(result.puzzle, result.solution), "", *scope(result), summary]


def checked(result: CheckResult, its_scope: Iterable[str]) -> Iterator[str]:
    yield from heading(result.puzzle)
    if result.verdict == "multiple":
        yield from two_grids(result.puzzle, *result.solutions)
    else:
        yield from grid(result.puzzle, next(iter(result.solutions), None))
    yield ""
    yield from its_scope
    if result.code:
        yield f"Solution code ({', '.join(result.puzzle.code)}): {result.code}"
    if result.agrees is not None and not result.solutions:
        yield "The setter's solution DOES NOT obey these rules."
    elif result.agrees is not None:
        yield f"The setter's solution {'agrees' if result.agrees else 'DOES NOT agree'} with ours."
    yield f"{printable(result.statement)} {method(result)}"


def method(result: Searched) -> str:
    return f"({result.solver}, {result.encoding}, {result.seconds.total:.2f} s)"


def finding(found: "Finding") -> Iterator[str]:
    yield from heading(found.puzzle)
    yield from grid(found.puzzle, marked=found.marked(), written=found.written(), more=found.shapes())
    yield ""
    yield from scope(found)
    for line in [*found.lines()[:-1], found.statement]:
        yield " ".join(map(printable, line.split(" ")))  # A layer may draw with spaces.


def path(result: "StepsResult") -> Iterator[str]:
    yield from heading(result.puzzle)
    yield from grid(result.puzzle)
    yield ""
    for index, step in enumerate(result.steps):
        if index == result.stuck_at:
            yield "Here a solver is stuck. The steps below use clues that the fog still hides."
        text = printable(f"{step.title}: {step.text}")
        number = f"{index + 1:3}. "
        yield from textwrap.wrap(
            text, _WIDTH_OF_STEPS, initial_indent=number, subsequent_indent="     ", break_on_hyphens=False
        )
    if result.hardest:
        hardest = [f"{index + 1} ({result.steps[index].title})" for index in result.hardest]
        yield from ["", f"Hardest steps: {'; '.join(hardest)}"]
    yield from scope(result)
    yield printable(result.statement)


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


def scope(result: Searched) -> Iterator[str]:
    """The guesses, the sentences that they left, and the legend. Each list ends with an empty line."""
    lists = result.reading.lists() if result.reading.is_guess else {}
    for title in ("guessed", "not read"):
        if title in lists:
            yield from titled_list(title.capitalize(), lists[title])
    if styles := result.styles:
        yield from ["Drawn, but not applied:", *_legend(styles), ""]


def titled_list(title: str, items: Iterable[str]) -> Iterator[str]:
    yield f"{title}:"
    for item in items:
        yield from textwrap.wrap(printable(item), _WIDTH, initial_indent="  ", subsequent_indent="    ")
    yield ""


def _legend(styles: Sequence[LegendEntry]) -> Iterator[str]:
    width = max(len(printable(style.name)) for style in styles)
    for style in styles:
        kinds = f"often {', '.join(style.kinds)}" if style.kinds else ""
        yield f"{style.count:5}  {printable(style.name):{width}}  {kinds}".rstrip()


def ways_on(result: Searched, given: Input) -> Iterator[str]:
    """The commands that would give a meaning to the styles that have none."""
    styles = result.styles
    if not styles:
        return
    if any(each.what == UNDECIDED for each in result.puzzle.ignored):
        yield from ["To apply a style, change the `kind` in its block, or add a `require`.", ""]
        return
    commands = {}
    if not result.reading.is_guess:
        commands["Guess from the prose:"] = _command("check", given, given.read_as, guess=True)
    if example := next((style for style in styles if style.kinds), None):
        meanings = ",".join(filter(None, [given.read_as, f"{example.name}={example.kinds[0]}"]))
        commands["Say what one means:"] = _command("check", given, meanings, given.guess)
    converting = _command("convert", given, given.read_as, given.guess)
    commands["Write rules of your own:"] = f"{converting} -o puzzle.toml"
    width = max(map(len, commands))
    for purpose, command in commands.items():
        yield f"{purpose:{width}} {printable(command)}"
    yield ""


def _command(name: str, given: Input, read_as: str | None, guess: bool) -> str:
    words = ["gridproof", name, given.puzzle if len(given.puzzle) <= _LONGEST_ARGUMENT else "LINK"]
    if given.fetch:
        words.append("--fetch")
    if guess:
        words.append("--guess")
    if read_as:
        words += ["--as", read_as]
    return shlex.join(words)

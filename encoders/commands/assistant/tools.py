"""What each tool does. Its docstring is what the assistant reads about it.

A tool gives lines of text and pictures. It reads its input with `parse`, which takes nothing for a path.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal

import encoders
from encoders.analysis.publish.pictures import Picture
from encoders.commands import views
from encoders.commands.assistant.account import rules_beside_sentences
from encoders.errors import GridproofError
from encoders.formats.loading import parse, with_its_line
from encoders.formats.native.puzzle_file import read_digits

Parts = Iterator[str | Picture]

_SECONDS = 20


def open_link(link: str, read_as: str = "") -> Parts:
    """Turn a link of SudokuPad, f-puzzles, SudokuMaker or Penpa+, or a text grid, into a puzzle file.

    Gives the file, with the setter's prose as `rules_text`, and a picture: the real drawing on the left,
    and what was recognised on the right. Common rules are guessed, so check each against the prose. A block
    with `kind = "custom"` and no `require` is a drawing that still needs a meaning, or else deleting.
    `read_as` overrides guesses, as in "green line=whisper gap=4, grey cell=decoration".
    A short link holds no puzzle, and nothing is downloaded: ask for the long link.
    """
    puzzle = parse(link, read_as or None, guess=True)
    yield encoders.convert(puzzle, "toml").text
    yield from _warnings(puzzle.warnings)
    yield encoders.draw(puzzle, to="png", original=puzzle.reading.drawing is not None)


def check(puzzle: str, over: tuple[str, ...] = (), seconds: float = _SECONDS) -> Parts:
    """Prove that a puzzle has no solution, exactly one, or several. `puzzle` is a puzzle file's text.

    The verdict sets each rule beside its sentences. Show that list to the person. Only digits count for
    uniqueness, unless `over` names layers that must be unique too.
    """
    result = encoders.check(parse(puzzle), over=over, timeout=seconds)
    yield from views.checked(result, rules_beside_sentences(result.puzzle))
    yield from _warnings(result.warnings)


def why(puzzle: str, seconds: float = _SECONDS) -> Parts:
    """Name the clues that clash in a puzzle with no solution, or the loose cells of one with several.

    It also offers changes of clues. Those are for a setter's own draft, and never for a published puzzle.
    """
    found = encoders.why(parse(puzzle), timeout=seconds)
    yield from views.finding(found)
    yield from _warnings(found.warnings)


def grade(puzzle: str, grid: str, seconds: float = _SECONDS) -> Parts:
    """Check a filled grid against a puzzle's rules, and name a clue that it breaks.

    `grid` has a line of digits for each row.
    """
    loaded = parse(puzzle)
    found = encoders.grade(loaded, read_digits(grid, loaded.layout), timeout=seconds)
    yield from views.finding(found)
    yield from _warnings(found.warnings)


def draw(puzzle: str, solution: bool = False, seconds: float = _SECONDS) -> Parts:
    """Draw a puzzle file, with or without its solution."""
    picture = encoders.draw(parse(puzzle), to="png", solution=solution, timeout=seconds)
    yield picture
    yield from _warnings(picture.warnings)


def steps(puzzle: str, seconds: float = _SECONDS) -> Parts:
    """Solve a unique puzzle step by step, with a reason for each step, and rate how hard it is."""
    result = encoders.steps(parse(puzzle), timeout=seconds)
    yield from views.path(result)
    yield from _warnings(result.warnings)


def write_link(
    puzzle: str, site: Literal["sudokupad", "fpuzzles", "penpa"] = "sudokupad", seconds: float = _SECONDS
) -> Parts:
    """Write a link on which people can play a puzzle. It holds the solution, if the puzzle is unique."""
    document = encoders.convert(parse(puzzle), site, timeout=seconds)
    yield document.text.strip()
    yield from _warnings(document.warnings)


def _warnings(warnings: tuple[str, ...]) -> Iterator[str]:
    return (f"warning: {warning}" for warning in warnings)


TOOLS: tuple[Callable[..., Parts], ...] = (open_link, check, why, grade, draw, steps, write_link)


def run(
    tool: Callable[..., Parts], arguments: Mapping[str, Any]
) -> Iterator[tuple[str, list[bytes]] | GridproofError]:
    """A worker's job: one value, which is the tool's text and pictures, or else what went wrong."""
    try:
        parts = list(tool(**arguments))
    except GridproofError as error:
        yield GridproofError(with_its_line(str(error), arguments.get("puzzle", "")))
    else:
        text = "\n".join(part for part in parts if isinstance(part, str))
        yield text, [part.content for part in parts if isinstance(part, Picture)]

"""One HTML file that works offline: the puzzle, its rules, the verdict, and the solution step by step."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import NamedTuple

from encoders.model.puzzle import Puzzle
from encoders.model.shapes import Borders, Panels
from encoders.model.solution import Solution
from encoders.render import svg


class Frame(NamedTuple):
    caption: str
    picture: str
    text: str = ""


def write(
    puzzle: Puzzle,
    rules: Mapping[str, str],
    solution: Solution | None,
    verdict: str,
    code: str | None,
    solved: bool,
) -> str:
    """The page opens on the solution if it is to be `solved`, and else on the puzzle.

    `rules` holds the prose of the rules, by heading.
    """
    frames = [Frame(*each) for each in _frames(puzzle, solution, code)]
    return of_frames(puzzle, rules, verdict, frames, len(frames) - 1 if solved else 0)


def of_frames(
    puzzle: Puzzle, rules: Mapping[str, str], verdict: str, frames: Sequence[Frame], first: int
) -> str:
    """A page that steps through the frames. They differ little, so it holds each line of SVG once."""
    lines: dict[str, int] = {}
    stored = []
    for frame in frames:
        numbers = [lines.setdefault(line, len(lines)) for line in frame.picture.splitlines()]
        stored.append({"caption": frame.caption, "text": frame.text, "lines": numbers})
    data = json.dumps({"first": first, "frames": stored, "lines": list(lines)}, separators=(",", ":"))
    return Template(files(__package__).joinpath("page.html").read_text(encoding="utf-8")).substitute(
        title=escape(puzzle.title or "Sudoku"),
        verdict=escape(verdict),
        nav_hidden="" if len(frames) > 1 else "hidden",
        picture=frames[first].picture,
        caption=escape(frames[first].caption),
        data=data.replace("<", "\\u003c"),  # No text can then end the script that holds it.
        details="\n".join(_details(puzzle, rules)),
    )


def _frames(puzzle: Puzzle, solution: Solution | None, code: str | None) -> Iterator[tuple[str, str]]:
    """The captions and pictures that the page steps through: the puzzle, any moves, and the solution."""
    unsolved = puzzle.shapes()
    yield "The puzzle", svg.of_shapes(puzzle, unsolved, None, titled=False)
    if not solution:
        return
    found = [shape for shape in puzzle.solution_shapes(solution) if not isinstance(shape, Panels)]
    borders = [shape for shape in found if isinstance(shape, Borders)]
    for each in puzzle.illustrations(solution):
        for frame in each.frames(solution):
            kept = [shape for shape in unsolved if shape not in frame.removed]
            yield (
                frame.caption,
                svg.of_shapes(puzzle, [*kept, *borders, *frame.added], solution, titled=False),
            )
    caption = f"Solution, with the code {code}" if code else "Solution"
    yield caption, svg.of_shapes(puzzle, unsolved + found, solution, titled=False)


def _details(puzzle: Puzzle, rules: Mapping[str, str]) -> Iterator[str]:
    if puzzle.author:
        yield f"<p>By {escape(puzzle.author)}</p>"
    yield "<h2>Rules applied</h2><ul>"
    for heading, words in rules.items():
        yield f"<li><b>{escape(heading)}.</b> {escape(words)}</li>"
    yield "</ul>"
    if puzzle.guessed:
        yield from _list("Guessed", (guess.with_reason() for guess in puzzle.guessed))
    if puzzle.ignored:
        yield f"<h2>Not applied</h2><p>{escape(', '.join(puzzle.ignored_summary))}</p>"
    if puzzle.rests_on_a_guess and puzzle.unread:
        yield from _list("Not read", puzzle.unread)
    if puzzle.rules_text:
        fate = "" if puzzle.rests_on_a_guess else ", which were not read"
        yield f"<h2>The setter's words{fate}</h2>"
        yield f'<p class="prose">{escape(puzzle.rules_text)}</p>'


def _list(heading: str, items: Iterable[str]) -> Iterator[str]:
    yield f"<h2>{heading}</h2><ul>"
    yield from (f"<li>{escape(item)}</li>" for item in items)
    yield "</ul>"

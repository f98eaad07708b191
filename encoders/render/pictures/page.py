"""One HTML file that works offline: the puzzle, its rules, the verdict, and the solution step by step."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import Any, NamedTuple

from encoders.model.puzzle import Puzzle
from encoders.model.shapes import Borders, Panels, Shape
from encoders.model.solution import Solution
from encoders.render.pictures import svg


class Scene(NamedTuple):
    caption: str
    shapes: list[Shape]
    solution: Solution | None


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
    frames = [
        Frame(scene.caption, svg.of_shapes(puzzle, scene.shapes, scene.solution, titled=False))
        for scene in scenes_of(puzzle, solution, code)
    ]
    return of_frames(puzzle, rules, verdict, frames, len(frames) - 1 if solved else 0)


def of_frames(
    puzzle: Puzzle, rules: Mapping[str, str], verdict: str, frames: Sequence[Frame], first: int
) -> str:
    """A page that steps through the frames, from the one with the index `first`."""
    data = json.dumps(packed(frames, first), separators=(",", ":"))
    return Template(files(__package__).joinpath("page.html").read_text(encoding="utf-8")).substitute(
        title=escape(puzzle.title or "Sudoku"),
        verdict=escape(verdict),
        nav_hidden="" if len(frames) > 1 else "hidden",
        picture=frames[first].picture,
        caption=escape(frames[first].caption),
        data=data.replace("<", "\\u003c"),  # No text can then end the script that holds it.
        details="\n".join(_details(puzzle, rules)),
    )


def packed(frames: Iterable[Frame], first: int) -> dict[str, Any]:
    """As JSON. The pictures differ little, so each line of SVG is held once, and frames give its number."""
    lines: dict[str, int] = {}
    stored = []
    for frame in frames:
        numbers = [lines.setdefault(line, len(lines)) for line in frame.picture.splitlines()]
        stored.append({"caption": frame.caption, "text": frame.text, "lines": numbers})
    return {"first": first, "frames": stored, "lines": list(lines)}


def scenes_of(puzzle: Puzzle, solution: Solution | None, code: str | None) -> Iterator[Scene]:
    """The puzzle, any moves, and the solution."""
    unsolved = puzzle.shapes()
    yield Scene("The puzzle", unsolved, None)
    if not solution:
        return
    found = [shape for shape in puzzle.solution_shapes(solution) if not isinstance(shape, Panels)]
    borders = [shape for shape in found if isinstance(shape, Borders)]
    for each in puzzle.illustrations(solution):
        for frame in each.frames(solution):
            kept = [shape for shape in unsolved if shape not in frame.removed]
            yield Scene(frame.caption, [*kept, *borders, *frame.added], solution)
    yield Scene(f"Solution, with the code {code}" if code else "Solution", unsolved + found, solution)


def _details(puzzle: Puzzle, rules: Mapping[str, str]) -> Iterator[str]:
    if puzzle.author:
        yield f"<p>By {escape(puzzle.author)}</p>"
    yield "<h2>Rules applied</h2><ul>"
    for heading, words in rules.items():
        yield f"<li><b>{escape(heading)}.</b> {escape(words)}</li>"
    yield "</ul>"
    for heading, items in puzzle.reading.lists().items():
        yield from _list(heading.capitalize(), items)
    if puzzle.rules_text:
        yield "<h2>The setter's words</h2>"
        yield f'<p class="prose">{escape(puzzle.rules_text)}</p>'


def _list(heading: str, items: Iterable[str]) -> Iterator[str]:
    yield f"<h2>{heading}</h2><ul>"
    yield from (f"<li>{escape(item)}</li>" for item in items)
    yield "</ul>"

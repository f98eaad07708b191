"""One HTML file that works offline: the puzzle, its rules, the verdict, and the solution step by step."""

import json
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import Any, NamedTuple

from encoders.model.puzzle import Puzzle
from encoders.model.shapes import Borders, Panels, Shape
from encoders.model.solution import Solution
from encoders.render.pictures import svg
from encoders.rules.in_prose import paragraphs


class Scene(NamedTuple):
    """One picture of a replay, with the words under it."""

    caption: str
    shapes: list[Shape]
    solution: Solution | None = None
    text: str = ""

    def picture(self, puzzle: Puzzle) -> str:
        return svg.of_shapes(puzzle, self.shapes, self.solution, titled=False)


def write(puzzle: Puzzle, verdict: str, scenes: Sequence[Scene], first: int) -> str:
    """A page that steps through the scenes, from the one with the index `first`."""
    data = json.dumps(packed(puzzle, scenes, first), separators=(",", ":"))
    return Template(files(__package__).joinpath("page.html").read_text(encoding="utf-8")).substitute(
        title=escape(puzzle.title or "Sudoku"),
        verdict=escape(verdict),
        nav_hidden="" if len(scenes) > 1 else "hidden",
        picture=scenes[first].picture(puzzle),
        caption=escape(scenes[first].caption),
        data=data.replace("<", "\\u003c"),  # No text can then end the script that holds it.
        details="\n".join(_details(puzzle)),
    )


def packed(puzzle: Puzzle, scenes: Iterable[Scene], first: int) -> dict[str, Any]:
    """As JSON. The pictures differ little, so each line of SVG is held once, and frames give its number."""
    lines: dict[str, int] = {}
    stored = []
    for scene in scenes:
        numbers = [lines.setdefault(line, len(lines)) for line in scene.picture(puzzle).splitlines()]
        stored.append({"caption": scene.caption, "text": scene.text, "lines": numbers})
    return {"first": first, "frames": stored, "lines": list(lines)}


def scenes_of(puzzle: Puzzle, solution: Solution | None, code: str | None) -> Iterator[Scene]:
    """The puzzle, any moves, and the solution."""
    unsolved = puzzle.shapes()
    yield Scene("The puzzle", unsolved)
    if not solution:
        return
    found = [shape for shape in puzzle.solution_shapes(solution) if not isinstance(shape, Panels)]
    borders = [shape for shape in found if isinstance(shape, Borders)]
    for each in puzzle.illustrations(solution):
        for frame in each.frames(solution):
            kept = [shape for shape in unsolved if shape not in frame.removed]
            yield Scene(frame.caption, [*kept, *borders, *frame.added], solution)
    yield Scene(f"Solution, with the code {code}" if code else "Solution", unsolved + found, solution)


def _details(puzzle: Puzzle) -> Iterator[str]:
    if puzzle.author:
        yield f"<p>By {escape(puzzle.author)}</p>"
    rules = [f"<b>{escape(heading)}.</b> {escape(words)}" for heading, words in paragraphs(puzzle).items()]
    lists = {heading: list(map(escape, items)) for heading, items in puzzle.reading.lists().items()}
    for heading, items in {"rules applied": rules, **lists}.items():
        yield f"<h2>{heading.capitalize()}</h2><ul>"
        yield from (f"<li>{item}</li>" for item in items)
        yield "</ul>"
    if puzzle.rules_text:
        yield "<h2>The setter's words</h2>"
        yield f'<p class="prose">{escape(puzzle.rules_text)}</p>'

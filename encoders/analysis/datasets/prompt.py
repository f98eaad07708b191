"""A whole puzzle in words, for a solver who has no picture."""

from collections.abc import Iterator

from encoders.formats.collections.answer_grids import CLOSING_TAG, OPENING_TAG
from encoders.model.cell import names, with_cells
from encoders.model.clues import PuzzleClues
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.rules.digits.givens import given_digits
from encoders.rules.in_prose import paragraphs

_HOLE = "#"
_OPENING = (
    "Solve this puzzle. It has exactly one solution.\n"
    "A cell is named by its row and its column: r1c2 is in row 1 from the top and column 2 from the left."
)
_ABOUT_CLUES = (
    "Clues. The rules speak of marks in a picture, and this list takes its place. "
    "The cells of a line are in order, from its bulb, circle or diamond if it has one:"
)


def prompt_of(puzzle: Puzzle) -> str:
    """For a unique puzzle: its grid, its rules, all its clues, and how to write the answer."""
    layout = puzzle.layout
    rules = paragraphs(puzzle)
    rules.pop("Clues", None)  # It is about the picture, and every clue is listed below.
    lists = {
        "Rules:": [f"{heading}: {words}" for heading, words in rules.items()],
        "Definitions:": [f"{name} = {meaning}" for name, meaning in puzzle.definitions.items()],
        "Boxes:": [f"box {number}: {names(box)}" for number, box in enumerate(layout.boxes, 1)],
        _ABOUT_CLUES: list(_clues(puzzle)),
    }
    parts = [_OPENING]
    for heading, items in lists.items():
        if items:
            parts.append("\n- ".join([heading, *items]))
    if givens := given_digits(puzzle):
        signs = {**givens, **dict.fromkeys(layout.holes, _HOLE)}
        rows = [" ".join(str(signs.get(cell, ".")) for cell in row) for row in layout.places]
        parts.append("\n".join(["The grid with its givens, where a dot is an empty cell:", *rows]))
    parts.append(_how_to_answer(layout))
    return "\n\n".join(parts)


def _clues(puzzle: Puzzle) -> Iterator[str]:
    layout = puzzle.layout
    for clue_set in PuzzleClues(puzzle).sets:
        for clue in clue_set.clues:
            yield with_cells(clue_set.in_full(clue), clue.cells)
        # A rule that brings a layer has no clue to take away, but it may have marks.
        if not clue_set.clues and (cells := clue_set.rule.cells_concerned(layout)):
            yield with_cells(clue_set.rule.in_full(layout), cells)


def _how_to_answer(layout: Layout) -> str:
    return (
        f"End with your final answer between {OPENING_TAG} and {CLOSING_TAG}: the filled grid in "
        f"{layout.height} lines, one for each row from the top, each with its {layout.width} digits from "
        "left to right and a space between them. Put nothing else between the tags."
        + (f" A place that is in none of the grids is written {_HOLE}." if layout.holes else "")
    )

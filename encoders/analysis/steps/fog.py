"""Under fog: the cells that must be clear for a solver to know of a clue, or of a part of it."""

from collections.abc import Sequence

from encoders.model.cell import Cells
from encoders.model.fields import cells_in
from encoders.model.puzzle import Contextual, Puzzle
from encoders.model.rule import Rule
from encoders.model.shapes import Line
from encoders.rules.expressions.shared_clues import ListsClues


def sights(rule: Rule, whole: Rule, puzzle: Puzzle, parts: Sequence[Cells]) -> list[Cells]:
    """One for each part, which is given as the cells that it is about. `rule` is one clue of `whole`.

    A clue must be seen whole, since any part may depend on its label, its size or where it ends.
    """
    shapes = tuple(rule.shapes(puzzle.layout))
    drawn = tuple(cell for cell in cells_in(shapes) if cell in puzzle.layout)
    if not drawn and rule is not whole:  # The whole rule may draw its clues.
        in_picture = set(cells_in(tuple(whole.shapes(puzzle.layout))))
        drawn = tuple(cell for cell in rule.cells_concerned(puzzle.layout) if cell in in_picture)
    if not shapes and isinstance(rule, Contextual) and not isinstance(rule, ListsClues):
        return list(parts)  # "All dots are given" says something only where one can see no dot.
    if len(shapes) == 1 and isinstance(line := shapes[0], Line) and not line.label and not line.end:
        if not any(cells_in(rule)):
            return [() for _ in parts]  # The rules say where a diagonal runs.
        if all(_is_a_stretch(line, cells) for cells in parts):
            return [_stretch_to_see(line, cells) for cells in parts]
    return [drawn for _ in parts]


def _is_a_stretch(line: Line, cells: Cells) -> bool:
    """Whether they are one cell of the line, or two neighbours on it."""
    return any(set(cells) <= set(line.cells[index : index + 2]) for index in range(len(line.cells)))


def _stretch_to_see(line: Line, cells: Cells) -> Cells:
    """Only the way back to its bulb shows which way a thermometer runs."""
    if not line.start:
        return cells
    return line.cells[: max(map(line.cells.index, cells), default=0) + 1]

"""The rules in words, as every link that we write has them."""

from collections.abc import Sequence
from dataclasses import replace

from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.rules.digits.givens import Givens
from encoders.rules.in_force import base_rules
from encoders.rules.in_prose import GRID, heading_of, paragraphs, require_no_hidden_cell

_USUAL_FOG = "Fog hides the clues. A correct digit clears the fog from its own cell and the eight around it."
_TRIGGERED_FOG = "Fog hides the clues. Correct digits in certain cells clear parts of it."


def is_usual_but_for_boxes(layout: Layout) -> bool:
    return replace(layout, boxes=()) == Layout(layout.height, boxes=())


def rules_text(puzzle: Puzzle, undrawn: Sequence[Rule], known: Sequence[str] = ()) -> str:
    """The setter's own words, then ours, since theirs may lack a rule or name other marks.

    The `undrawn` rules are spelt out. The `known` sentences may name cells under fog.
    """
    hidden = set(puzzle.layout.cells) - set(puzzle.fog.lit) if puzzle.fog else set()
    ours = paragraphs(puzzle, hidden)
    ours.pop(heading_of(Givens), None)
    if undrawn:
        ours["Not drawn"] = "; ".join(rule.in_full(puzzle.layout) for rule in undrawn) + "."
    if puzzle.fog:
        ours["Fog"] = _TRIGGERED_FOG if puzzle.fog.triggers else _USUAL_FOG
    basics = " ".join(ours.pop(heading) for heading in [GRID, *map(heading_of, base_rules(puzzle))])
    if puzzle.rules_text and not is_usual_but_for_boxes(puzzle.layout):
        ours = {GRID: basics, **ours}
    added = {heading: words for heading, words in ours.items() if words not in puzzle.rules_text}
    require_no_hidden_cell(added, hidden, known)
    parts = [puzzle.rules_text or basics, *(f"{heading}: {words}" for heading, words in added.items())]
    return "\n\n".join(parts)

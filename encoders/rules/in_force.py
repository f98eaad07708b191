"""The rules that a puzzle's solutions obey."""

from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.solution import Solution
from encoders.rules.digits.houses import Boxes, Columns, Rows


def base_rules(puzzle: Puzzle) -> list[Rule]:
    """Those that come with the layout."""
    layout = puzzle.layout
    rules: list[Rule] = []
    if layout.houses:
        rules += [Rows(), Columns()]
        if layout.boxes:
            rules.append(Boxes())
    if layout.region_size:
        from encoders.rules.layered.chaos import ChaosConstruction

        rules.append(ChaosConstruction())
    return rules


def rules_in_force(puzzle: Puzzle) -> list[Rule]:
    """The base rules, then the puzzle's own, each knowing of the marks that others make."""
    return [*base_rules(puzzle), *puzzle.bound_rules]


def is_solution(puzzle: Puzzle, candidate: Solution) -> bool:
    """Whether every plain check passes. The puzzle's own rules go first, being the likeliest to fail."""
    return all(rule.holds(candidate) for rule in (*puzzle.bound_rules, *base_rules(puzzle)))

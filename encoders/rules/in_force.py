"""The rules that a puzzle's solutions obey."""

from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.rules.houses import Boxes, Columns, Rows


def base_rules(puzzle: Puzzle) -> list[Rule]:
    """Those that come with the layout."""
    layout, rules = puzzle.layout, list[Rule]()
    if layout.houses:
        rules += [Rows(), Columns(), *([Boxes()] if layout.boxes else [])]
    if layout.region_size:
        from encoders.rules.chaos import ChaosConstruction

        rules.append(ChaosConstruction())
    return rules


def rules_in_force(puzzle: Puzzle) -> list[Rule]:
    """The base rules, then the puzzle's own, each knowing of the marks that others make."""
    everything = puzzle.all_rules()
    return [*base_rules(puzzle), *(rule.among(everything) for rule in puzzle.rules)]

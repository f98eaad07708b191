"""What a rule vouches for beside its clauses: facts for presolve, and rows for lemmas.

A false one loses solutions, just as a clause that is too tight does.
"""

from collections.abc import Iterable

from encoders.core.encoder import Encoder
from encoders.core.rows import Row
from encoders.core.terms import Model
from encoders.model.facts import Allowed, Fact, NoRepeats, Total
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.solution import Solution

IN_CLAIMS = ", by a fact for presolve or a row for lemmas"


def facts_of(puzzle: Puzzle, rules: Iterable[Rule]) -> list[Fact]:
    """Presolve asks only the puzzle's own rules, so the facts of a part of one need not be true."""
    return [fact for rule in rules if rule in puzzle.bound_rules for fact in rule.facts(puzzle.layout)]


def facts_hold(facts: Iterable[Fact], solution: Solution) -> bool:
    return all(_holds(fact, solution) for fact in facts)


def _holds(fact: Fact, solution: Solution) -> bool:
    match fact:
        case Allowed(cell, digits):
            return solution[cell] in digits
        case NoRepeats(cells):
            return len(set(solution.digits(cells))) == len(set(cells))
        case Total(cells, total):
            return sum(solution.digits(cells)) == total


def rows_of_sums(encoder: Encoder) -> list[Row]:
    """The rows of groups are left out, since the encoder itself makes those."""
    rows = encoder.rows.written_out()
    return rows[len(rows) - len(encoder.rows.sums) :]


def rows_hold(rows: Iterable[Row], model: Model) -> bool:
    for weights, low, high, guard in rows:
        if model.is_true(guard):
            total = sum([weight for lit, weight in weights.items() if model.is_true(lit)])
            if (low is not None and total < low) or (high is not None and total > high):
                return False
    return True

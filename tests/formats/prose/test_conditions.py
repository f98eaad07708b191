"""Sentences that become custom rules, judged by the digits that those rules allow."""

import pytest

from encoders.formats.drawings.meanings import rules_for
from encoders.formats.prose.applicability import undrawn_rule
from encoders.formats.prose.guessing import guess
from encoders.model.cell import Cell
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution
from encoders.model.styles import Mark, Style

LAYOUT = Layout(9)
ROW = tuple(Cell(1, column) for column in range(1, 10))


def style(form, *marks, colour=""):
    return Style(f"{colour} {form}".strip(), form, colour, "", marks)


CAGE = style("cage", Mark(ROW[:3], "8"))
TWO_CAGES = style("cage", Mark(ROW[:2]), Mark(ROW[2:4]))
LINE = style("line", Mark(ROW[:4]), colour="green")
DOT = style("dot", Mark(ROW[:2]), colour="white")
ARROW = style("arrow", Mark(ROW[1:4], head=ROW[:1]), colour="grey")


def own_rules(text, *styles):
    found = guess(text, styles, (), LAYOUT)
    assert found.unread == (text,)
    rules = []
    for each in found.guesses:
        if each.meaning.kind == "custom":
            rules += (
                rules_for(styles[0], each.meaning, LAYOUT) if each.style else [undrawn_rule(each.meaning)]
            )
    return Puzzle(LAYOUT, rules).bound_rules


def holds(rules, *rows):
    """The grid starts with these rows of digits, and has 1 in every other cell."""
    digits = dict.fromkeys(LAYOUT.cells, 1)
    for row, text in enumerate(rows, 1):
        digits |= {Cell(row, column): int(digit) for column, digit in enumerate(text, 1)}
    return all(rule.holds(Solution.of(LAYOUT, digits)) for rule in rules)


@pytest.mark.parametrize(
    ("text", "drawn", "allowed", "refused"),
    [
        ("The clue of a cage is its largest digit.", CAGE, "182 876", "125 189"),
        ("Digits in a cage do not sum to the total given.", CAGE, "124 999", "125"),
        ("The sum of each cage is a prime.", CAGE, "124 139", "125 234"),
        ("Each cage sums to a multiple of 5.", CAGE, "127 456", "125"),
        ("One digit of a cage is the sum of the others.", CAGE, "132 945", "124"),
        ("No two cages have the same sum.", TWO_CAGES, "1234", "1423"),
        ("Neighbours on a green line differ by at most 5.", LINE, "1612 4455", "1712 4439"),
        ("Neighbours on a green line differ by 5.", LINE, "1616 9494", "1617"),
        ("Neighbours on a green line never differ by at least 5.", LINE, "1595", "1612 1594"),
        ("Neighbours on a green line are consecutive.", LINE, "1232 9876", "1324"),
        ("Any three successive digits on a green line add up to a prime.", LINE, "1245", "1243 1344"),
        ("Digits joined by a white dot are not consecutive.", DOT, "13 91", "12 87"),
        ("Digits joined by a white dot sum to 7 or 11.", DOT, "34 29", "35"),
        ("Digits joined by a white dot cannot both be odd.", DOT, "12 24", "13"),
        ("A green line cannot hold only odd digits.", LINE, "1352 2468", "1357"),
        ("Digits on a green line are odd or prime.", LINE, "1239", "1234"),
        ("Digits on a green line are all odd or all prime.", LINE, "1359 2357", "1239"),
        ("The sum of a green line ends in 7.", LINE, "1259", "1234"),
        ("The digit in a circle is the largest digit on its arrow.", ARROW, "5251", "5261 5221"),
    ],
)
def test_a_condition_allows_what_its_sentence_does(text, drawn, allowed, refused):
    rules = own_rules(text, drawn)
    assert [digits for digits in f"{allowed} {refused}".split() if holds(rules, digits)] == allowed.split()


def test_a_condition_on_the_whole_grid_needs_no_drawing():
    rules = own_rules("Diagonally adjacent digits may not sum to 10.")
    assert holds(rules, "46", "55")
    assert not holds(rules, "42", "56")
    assert not holds(rules, "24", "65")


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("The sum of two digits in a cage is given.", CAGE),
        ("Each cage contains an odd digit.", CAGE),
        ("Some neighbours on a green line differ by 5.", LINE),
        ("Neighbours on a green line differ by 5, or else lie in one box.", LINE),
        ("Prime lines", LINE),
        ("The ends of a green line sum to 7.", LINE),
        ("Adjacent odd digits on a green line differ by 2.", LINE),
        ("There is an odd digit on each green line.", LINE),
        ("Each green line has two adjacent digits that sum to 10.", LINE),
        ("Odd digits can only appear on green lines.", LINE),
        ("Two cages have the same sum.", TWO_CAGES),
        ("No two digits in a cage sum to 10.", CAGE),
        ("Cage totals are odd or prime.", CAGE),
        ("The product of a cage is a perfect square.", CAGE),
    ],
)
def test_a_sentence_with_more_than_its_parts_gives_no_condition(text, drawn):
    assert not own_rules(text, drawn)

"""A link's words give away no clue that fog hides."""

import pytest

import encoders

MEETING = '{ kind = "renban", clues = ["r3c2 r3c3", "r3c3 r3c4"] }'
ONLY_IN_WORDS = [
    '{ kind = "killer", cells = "r3c3 r4c1", total = 5 }',
    '{ kind = "custom", require = "cell > 2", text = "These are high.", clues = ["r3c3"] }',
    '{ kind = "custom", require = "cell > b[0]", shape = "circle", clues = [{cells = "r1c1", b = "r3c3"}] }',
]


def words_of(rule, lit):
    puzzle = f'size = 4\nfog = {{ lit = "{lit}" }}\nrules = [{rule}]'
    return encoders.load(encoders.convert(puzzle, "sudokupad").text).rules_text


def test_hidden_lines_that_meet_are_left_to_the_picture():
    words = words_of(MEETING, lit="r3c2 r3c3")
    assert "r3c2 r3c3" in words
    assert "r3c4" not in words


@pytest.mark.parametrize("rule", ONLY_IN_WORDS)
def test_a_clue_that_needs_words_is_refused_only_while_it_is_hidden(rule):
    with pytest.raises(encoders.InputError, match="no cell under fog, but r3c3"):
        words_of(rule, lit="r1c1 r1c2")
    assert "r3c3" in words_of(rule, lit="r1c1 r1c2 r3c3 r4c1")


@pytest.mark.parametrize(("kind", "cell"), [("diagonal", "r4c4"), ("windoku", "r3c3")])
def test_a_rule_with_a_fixed_place_is_no_hidden_clue(kind, cell):
    assert cell in words_of(f'{{ kind = "{kind}" }}', lit="r1c1")

"""The legend and the offers lose no mark, and take no sentence for read that no rule states."""

import pytest

from encoders import InputError, load
from encoders.web.edits import edited
from encoders.web.legend import legend_of, restyled
from encoders.web.questions import answers
from encoders.web.tools import palette

LINES = """size = 4
[[rules]]
style = "green line"
form = "line"
kind = "custom"
clues = ["r1c1 r1c2", "r2c1 r2c2"]
"""
WHISPER = """size = 4
rules_text = "Neighbours differ by 2 or more."
[[rules]]
kind = "whisper"
style = "green line"
guessed = true
sentences = ["Neighbours differ by 2 or more."]
gap = 2
clues = ["r1c1 r1c2"]
"""
TWO_RULES = """size = 4
givens = "12.. .... .... ...."
rules_text = "No knights and no neighbours."
[[rules]]
kind = "anti-knight"
sentences = ["No knights and no neighbours."]
[[rules]]
kind = "non-consecutive"
sentences = ["No knights and no neighbours."]
"""


def as_kind(text, kind, **typed):
    return restyled(text, "green line", kind, typed, [])


def first_line_off():
    return edited(LINES, "switch_off", {"address": [0, "clues", 0]})


def test_a_style_in_two_blocks_keeps_the_marks_of_both():
    text = LINES + LINES.removeprefix("size = 4").replace("r1c", "r3c").replace("r2c", "r4c")
    assert len(load(as_kind(text, "renban")).rules) == 4


def test_a_mark_that_was_off_while_its_style_changed_costs_no_other():
    text = edited(as_kind(first_line_off(), "renban"), "switch_on", {"number": 0})
    assert set(load(as_kind(text, "palindrome")).rules) == set(load(as_kind(LINES, "palindrome")).rules)


def test_a_mark_that_is_off_is_not_taken_for_its_whole_style():
    text = as_kind(first_line_off(), "decoration")
    assert len(legend_of(text)["styles"]) == 1
    assert load(as_kind(text, "renban")).rules == load(as_kind(first_line_off(), "renban")).rules


@pytest.mark.parametrize(("gap", "unread"), [("2", 0), ("3", 1)])
def test_a_sentence_is_unread_once_its_setting_changes(gap, unread):
    assert len(load(as_kind(WHISPER, "whisper", gap=gap)).unread) == unread


def test_a_sentence_is_unread_once_one_of_its_rules_is_deleted():
    assert not load(TWO_RULES).unread
    assert load(edited(TWO_RULES, "delete", {"address": [1]})).unread
    *_, answer = answers("mends", TWO_RULES)
    [text] = [offer["text"] for offer in answer["offers"] if "non-consecutive" not in offer["text"]]
    assert load(text).unread


def test_an_offered_given_keeps_the_pencil_marks():
    *_, answer = answers("mends", 'size = 4\ngivens = """\n12 . . .\n. . . .\n. . . .\n. . . .\n"""\n')
    [offer] = answer["offers"]
    assert {rule.kind for rule in load(offer["text"]).rules} == {"givens", "pencil-marks"}


def test_no_tool_has_the_label_of_another_or_of_the_givens():
    labels = ["givens", *(tool["label"] for tool in palette())]
    assert len(set(labels)) == len(labels)


def test_a_sentence_on_dutch_whispers_does_not_pass_to_german_ones():
    dutch = WHISPER.replace("size = 4", "size = 9").replace("gap = 2\n", "")
    dutch = dutch.replace('kind = "whisper"', 'kind = "dutch whisper"\nform = "line"')
    assert not load(dutch).reading.unread
    assert load(as_kind(dutch, "whisper")).reading.unread == ("Neighbours differ by 2 or more.",)


def test_a_further_demand_outlasts_a_change_of_kind():
    text = as_kind(f'{WHISPER}require = "cell == 1"\n[[rules]]\nrequire = "r4c4 == 1"\n', "renban")
    assert [getattr(rule, "require", rule.kind) for rule in load(text).rules] == [
        "renban",
        "cell == 1",
        "r4c4 == 1",
    ]


def test_a_further_demand_is_not_lost_with_the_meaning():
    with pytest.raises(InputError, match="would be lost"):
        as_kind(f'{WHISPER}require = "cell == 1"', "decoration")


def test_an_offer_edits_a_file_with_further_demands():
    text = """size = 4
[[rules]]
kind = "killer"
require = "cell < 4"
clues = [{ cells = "r1c1 r1c2", total = 2 }, { cells = "r3c1 r3c2", total = 5 }]
[[rules]]
require = "r4c4 > 0"
"""
    texts = [offer["text"] for answer in answers("mends", text) for offer in answer.get("offers", ())]
    assert texts
    assert all('require = "cell < 4"' in each for each in texts)


def test_a_style_that_another_rule_reads_can_change_its_kind():
    text = as_kind(WHISPER + '[[rules]]\nrequire = "sum(green_lines.cells) == 3"', "renban")
    assert [rule.kind for rule in load(text).rules] == ["renban", "custom"]

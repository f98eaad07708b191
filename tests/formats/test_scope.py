"""What a puzzle holds beside its rules is kept, and a verdict says what it did not read."""

import json

import pytest

import encoders
from tests.formats.drawings import drawn
from tests.support import EXAMPLES

GRID = 'size = 4\ngivens = "12../..1./.3../...4"\n'


def test_a_verdict_lists_the_sentences_that_were_not_read():
    result = encoders.check(
        GRID + 'rules_text = "Normal rules apply. No knights, e.g. r1c1 and r2c3.\\nEnjoy"'
    )
    assert result.to_json()["unread"] == ["Normal rules apply.", "No knights, e.g. r1c1 and r2c3.", "Enjoy"]
    assert result.statement.endswith("under the rules that were read; not read: 3 sentences of prose")


def test_strict_does_not_mind_prose():
    assert encoders.check(GRID + 'rules_text = "Enjoy."', strict=True).verdict == "unique"


@pytest.mark.parametrize("form", ["toml", "json"])
@pytest.mark.parametrize(
    "fog", ["{}", '{ lit = ["r1c1"] }', '{ triggers = [{ when = ["r1c1"], reveals = ["r2c2", "r3c3"] }] }']
)
def test_fog_is_kept_through_files(form, fog):
    puzzle = encoders.load(f"{GRID}fog = {fog}")
    assert puzzle.fog is not None
    assert encoders.load(encoders.convert(puzzle, form).text) == puzzle


def test_regions_are_not_dropped_beside_boxes():
    with pytest.raises(encoders.InputError, match="boxes or regions"):
        encoders.load(GRID + 'boxes = "AABB AABB CCDD CCDD"\nregions = "AAAB CABB CCDB CDDD"')


def link_with(prose, *drawings, **metadata):
    return json.dumps(json.loads(drawn.link(*drawings)) | {"metadata": {"rules": prose, **metadata}})


WHISPER = "Digits next to each other on a green line differ by at least 5."
LINE = drawn.line("r1c1 r1c2 r1c3")
GUESSES = {
    "a setting": link_with(
        f"Normal sudoku rules apply. {WHISPER} A heron nods.",
        LINE,
    ),
    "no drawing": link_with("Cells a knight's move apart cannot contain the same digit."),
    "no sentence": link_with("", drawn.cage("r1c1 r1c2", value="5"), drawn.cage("r2c1 r2c2", value="5")),
    "a part of a sentence": link_with("Shouts: neighbours on a green line differ by at least 7.", LINE),
    "a crossing": link_with(
        "Green lines are renbans.", drawn.line("r2c1 r2c2 r2c3"), drawn.line("r1c2 r2c2 r3c2")
    ),
    "no rule": link_with("Normal sudoku rules apply."),
}


@pytest.mark.parametrize("form", ["toml", "json"])
@pytest.mark.parametrize("link", GUESSES.values(), ids=GUESSES)
def test_a_file_has_the_scope_of_the_link_that_it_was_guessed_from(link, form):
    direct = encoders.load(link, guess=True)
    again = encoders.load(encoders.convert(link, form, guess=True).text)
    assert "under a guess" in direct.reading.scoped("unique") == again.reading.scoped("unique")
    assert (again.rules, again.guessed, again.unread) == (direct.rules, direct.guessed, direct.unread)


def test_a_sentence_that_is_applied_in_part_stays_unread():
    puzzle = encoders.load(encoders.convert(GUESSES["a part of a sentence"], guess=True).text)
    assert puzzle.unread == (puzzle.guessed[0].sentence,) == (puzzle.rules_text,)


def test_the_scope_follows_each_edit_of_the_file():
    text = encoders.convert(GUESSES["a setting"], guess=True).text
    assert str(encoders.load(text.replace("gap = 5", "gap = 4")).guessed[0]) == "green line = whisper (gap 4)"
    confirmed = encoders.load(text.replace("guessed = true", ""))
    assert (confirmed.reading.is_guess, confirmed.unread) == (False, ("A heron nods.",))
    deleted = encoders.load(text[: text.index("[[rules]]")])
    assert deleted.unread == (
        WHISPER,
        "A heron nods.",
    )


def test_any_rule_can_name_the_sentences_that_it_states():
    rule = '[[rules]]\nkind = "custom"\nrequire = "r1c1 == 1"\nsentences = ["The corner is 1.", "A typo."]'
    puzzle = encoders.load(f'{GRID}rules_text = "The corner is 1. Enjoy."\n{rule}')
    assert puzzle.unread == ("Enjoy.",)
    assert puzzle.warnings == ("rules_text does not have the sentence 'A typo.'",)


def test_a_guess_that_the_stored_solution_breaks_is_noted_beside_its_rule():
    solution = "".join(str((3 * row + row // 3 + column) % 9 + 1) for row in range(9) for column in range(9))
    link = link_with("Green lines are German whispers.", LINE, solution=solution)
    [warning] = encoders.load(link, guess=True).warnings
    text = encoders.convert(link, guess=True).text
    assert "\n\n# the guess green line = whisper may be wrong" in text[: text.index("[[rules]]")]
    assert encoders.load(text).warnings == (warning,)


def test_a_certificate_keeps_the_scope(tmp_path):
    link = EXAMPLES / "sudokupad.link"
    proved = encoders.prove(encoders.convert(link, guess=True).text, tmp_path)
    verified = encoders.verify(tmp_path)
    assert (verified.verdict, verified.unread, len(verified.guessed)) == ("verified", (), 3)
    assert verified.guessed == proved.guessed == encoders.check(link, guess=True).guessed

"""What a puzzle holds beside its rules is kept, and a verdict says what it did not read."""

import pytest

import encoders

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

import json

from encoders import check, each
from tests.support import EXAMPLES


def test_one_bad_line_never_stops_the_others(tmp_path):
    lines = [
        json.dumps({"name": "a path is not followed", "input": str(EXAMPLES / "classic.txt")}),
        "not json",
        json.dumps({"name": "no input"}),
        json.dumps({"name": "good", "input": "." * 16, "other": 1}),
    ]
    (tmp_path / "mixed.jsonl").write_text("\n".join(lines))
    found = [(name, result.verdict) for name, result in each(check, tmp_path / "mixed.jsonl", jobs=2)]
    assert found == [
        ("a path is not followed", "error"),
        ("line 2", "error"),
        ("no input", "error"),
        ("good", "multiple"),
    ]

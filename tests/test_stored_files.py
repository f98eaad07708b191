"""What a release has stored opens, whole, in every later one. The files of data/format-N/ never change."""

import json

import pytest

import encoders
from encoders.analysis import certificate
from encoders.analysis.bench import rows
from encoders.formats.native import puzzle_file
from tests.support import ROOT

DATA = ROOT / "tests/data"


@pytest.mark.parametrize("version", range(1, max(puzzle_file.FORMAT, certificate.FORMAT, rows.FORMAT) + 1))
def test_the_files_of_each_format_open_whole(version):
    folder = DATA / f"format-{version}"
    puzzle = encoders.load(folder / "puzzle.toml")
    assert json.loads(encoders.convert(puzzle, "json").text) == json.loads(
        (folder / "puzzle.json").read_text()
    )
    assert encoders.load(folder / "puzzle.json") == puzzle
    assert encoders.check(puzzle).agrees
    assert encoders.verify(folder / "certificate").status == 0
    stored = [json.loads(line) for line in (folder / "bench.jsonl").read_text().splitlines()]
    read = encoders.read_bench(folder / "bench.jsonl").rows
    assert all(old.items() <= new.to_json().items() for old, new in zip(stored, read, strict=True))

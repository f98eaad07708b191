"""What a release has stored opens, whole, in every later one. The files of data/format-N/ never change."""

import json
import shutil
from urllib.parse import urljoin
from urllib.request import Request, urlopen

import pytest

import encoders
from encoders.analysis.bench import rows
from encoders.analysis.certificates import claim
from encoders.formats.native import puzzle_file
from encoders.model.fields import keys_of
from encoders.rules import registry
from tests.support import ROOT, rows_of
from tests.web.page import Server

DATA = ROOT / "tests/data"
FIRST = DATA / "format-1"
ANSWERS = rows_of(FIRST / "puzzles/answers.jsonl")


def in_long_form(text):
    """A puzzle's JSON with one entry for each clue, and with lists of cells as lists."""

    def entries(entry):
        if "clues" not in entry or "clues" in keys_of(registry.find(entry["kind"])):
            return [entry]
        clues = entry.pop("clues")
        return [entry | (clue if isinstance(clue, dict) else {"cells": clue}) for clue in clues]

    def spelt_out(table):
        if "rules" in table:
            rules = [each for entry in table["rules"] for each in entries(entry)]
            table["rules"] = [{key: words(value) for key, value in rule.items()} for rule in rules]
        return table

    def words(value):
        return value.split() if isinstance(value, str) else value

    return json.loads(text, object_hook=spelt_out)


@pytest.mark.parametrize("version", range(1, max(puzzle_file.FORMAT, rows.FORMAT) + 1))
def test_the_files_of_each_format_open_whole(version):
    folder = DATA / f"format-{version}"
    puzzle = encoders.load(folder / "puzzle.toml")
    assert in_long_form(encoders.convert(puzzle, "json").text) == in_long_form(
        (folder / "puzzle.json").read_text()
    )
    assert encoders.load(folder / "puzzle.json") == puzzle
    assert encoders.check(puzzle).agrees
    stored = [json.loads(line) for line in (folder / "bench.jsonl").read_text().splitlines()]
    read = encoders.read_bench(folder / "bench.jsonl").rows
    assert all(old.items() <= new.to_json().items() for old, new in zip(stored, read, strict=True))


@pytest.mark.parametrize("version", range(1, claim.FORMAT + 1))
def test_a_certificate_of_each_format_verifies(version):
    assert encoders.verify(DATA / f"format-{version}/certificate").status == 0


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: answer["name"])
def test_a_stored_puzzle_keeps_its_meaning_in_both_forms(answer):
    as_toml, as_json = (FIRST / f"puzzles/{answer['name']}.{form}" for form in ("toml", "json"))
    assert encoders.load(as_toml) == encoders.load(as_json)
    assert in_long_form(encoders.convert(as_toml, "json").text) == in_long_form(as_json.read_text())
    result = encoders.count(as_toml, over=answer["over"])
    assert (result.count, result.exact) == (answer["count"], True)
    assert list(result.ignored) == answer["not_applied"]


def test_every_stored_puzzle_has_an_answer():
    assert {path.stem for path in FIRST.glob("puzzles/*.toml")} == {answer["name"] for answer in ANSWERS}


def test_a_certificate_with_a_layer_and_a_custom_rule_is_verified():
    assert encoders.verify(FIRST / "certificate-with-layer").status == 0


def test_the_page_is_offered_a_stored_draft(tmp_path):
    shutil.copytree(FIRST / "state", tmp_path / "state")
    [draft] = tmp_path.glob("state/gridproof/drafts/*.json")
    with Server(tmp_path) as server:
        origin = urljoin(server.address, "/").rstrip("/")
        with urlopen(Request(f"{server.address}api/start", b"{}", {"Origin": origin})) as response:
            [offered] = json.load(response)["drafts"]
    assert offered.items() >= json.loads(draft.read_text()).items()

"""Output replaces a file that someone may have written only with --force."""

from pathlib import Path

import pytest

import encoders

PUZZLE = "12.43.1..32.2..3"
BY_HAND = {
    "mine.toml": "# An evening's work\nsize = 4\n",
    "mine.json": '{"cells": [[{}]]}',
    "set.jsonl": f'{{"puzzle": "{PUZZLE}"}}\n',
    "link": "https://sudokupad.app/abc\n",
    "rules.py": "# A plug-in\n",
    "index.html": "<!doctype html>\n<h1>My puzzles</h1>\n",
    "mine.smt2": "(check-sat)\n",
}
WRITERS = {
    "convert": ["convert", PUZZLE, "-o"],
    "encode": ["encode", PUZZLE, "-o"],
    "--map": ["encode", PUZZLE, "--map"],
    "draw": ["draw", PUZZLE, "--to", "svg", "-o"],
    "steps": ["steps", PUZZLE, "--draw"],
    "redundant": ["redundant", PUZZLE, "--minimize", "-o"],
    "generate": ["generate", "--size", 4, "--steps", 1, "-o"],
    "family": ["family", "classic", "--size", 4, "-o"],
}


@pytest.mark.parametrize("command", WRITERS.values(), ids=WRITERS)
def test_a_file_is_kept_before_any_work_is_done(gridproof, monkeypatch, command):
    monkeypatch.setattr(encoders, command[0], lambda *_, **__: pytest.fail("the work began"))
    monkeypatch.setattr(getattr(encoders, command[0]), "__name__", command[0])
    for name, text in BY_HAND.items():
        Path(name).write_text(text)
        outcome = gridproof(*command, name)
        assert (outcome.status, Path(name).read_text()) == (2, text)
        assert "add --force" in outcome.err


@pytest.mark.parametrize("command", WRITERS.values(), ids=WRITERS)
def test_force_replaces_it(gridproof, command):
    Path("mine.toml").write_text(BY_HAND["mine.toml"])
    assert gridproof(*command, "mine.toml", "--force").status == 0
    assert "evening" not in Path("mine.toml").read_text()


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        *[WRITERS[name] for name in ("encode", "--map", "draw", "steps", "family")],
        ["encode", PUZZLE, "--backend", "z3", "-o"],
        ["draw", PUZZLE, "--to", "png", "-o"],
        ["draw", PUZZLE, "--to", "html", "-o"],
    ],
)
def test_a_formula_or_a_picture_is_replaced_under_any_name(gridproof, command):
    Path("out").touch()
    assert [gridproof(*command, "out").status for _ in range(2)] == [0, 0]


def test_a_formula_of_another_program_is_replaced(gridproof):
    Path("old.cnf").write_text("p cnf 0 0\n")
    assert gridproof("encode", PUZZLE, "-o", "old.cnf").status == 0


def test_what_counts_is_the_file_behind_a_symbolic_link(gridproof):
    Path("mine.toml").write_text("size = 4")
    Path("why.svg").symlink_to("mine.toml")
    assert gridproof("why", PUZZLE, "--draw", "why.svg").status == 2
    assert Path("mine.toml").read_text() == "size = 4"


@pytest.mark.slow
def test_an_edited_file_in_the_folder_of_a_collection_is_kept(gridproof):
    Path("two.txt").write_text(f"{PUZZLE}\n{PUZZLE}\n")
    assert gridproof("convert", "two.txt", "-o", "out").status == 0
    edited = min(Path("out").iterdir())
    edited.write_text("size = 6")
    assert gridproof("convert", "two.txt", "-o", "out").status == 2
    assert gridproof("encode", "two.txt", "-o", "out").status == 0
    assert edited.read_text() == "size = 6"
    assert gridproof("convert", "two.txt", "-o", "out", "--force").status == 0


def test_even_force_keeps_the_input(gridproof):
    Path("mine.toml").write_text("size = 4")
    assert "is the input" in gridproof("encode", "mine.toml", "-o", "mine.toml", "--force").err


@pytest.mark.parametrize("name", BY_HAND)
def test_bench_adds_no_rows_to_another_file(gridproof, name):
    Path(name).write_text(BY_HAND[name])
    assert gridproof("bench", PUZZLE, "-o", name).status == 2
    assert Path(name).read_text() == BY_HAND[name]


def test_draw_in_python_keeps_a_drawing_unless_forced(tmp_path):
    logo = tmp_path / "logo.svg"
    logo.write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    with pytest.raises(encoders.InputError, match="exists already"):
        encoders.draw(PUZZLE, logo)
    assert encoders.draw(PUZZLE, logo, force=True).content == logo.read_bytes()
    assert encoders.draw("." * 16, logo).content == logo.read_bytes()

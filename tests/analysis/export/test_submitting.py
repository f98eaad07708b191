"""Exports are as competitions want them: without repeats, compressed, and with their source."""

import bz2
import gzip
import json
import lzma
import re
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import encoders
from encoders import bench, encode, family
from encoders.backends.sat import dimacs
from encoders.backends.sat.cnf import Cnf
from encoders.web.storage import Storage
from tests.analysis.bench.test_bench import pretend_solver
from tests.analysis.export.test_explained_exports import CLASH, TILES, clauses_of
from tests.analysis.export.test_export import cvc5_says


def is_clean(clauses):
    has_no_variable_twice = all(len(set(map(abs, clause))) == len(clause) for clause in clauses)
    return has_no_variable_twice and len(set(map(frozenset, clauses))) == len(clauses)


def test_every_sort_of_repeat_is_left_out():
    clauses = [[3, 2], [2, 3], [2, 3, 2], [4, -4, 2], [5, 5, -2], [-3, 2]]
    assert list(dimacs.without_repeats(clauses, set())) == [[3, 2], [5, -2], [-3, 2]]


@pytest.mark.parametrize("puzzle", [TILES, CLASH])
def test_an_export_loses_only_repeats_and_counts_what_is_left(puzzle, monkeypatch):
    export = encode(puzzle)
    clauses = clauses_of(export.text)
    assert is_clean(clauses)
    assert encoders.compile(puzzle).cnf().clauses == clauses
    assert re.search(rf"^p cnf \d+ {len(clauses)}$", export.text, re.MULTILINE)
    assert sum(size.clauses for size in export.stats) == export.map["rules"][-1]["last"] == len(clauses)

    monkeypatch.setattr(Cnf, "omit_repeats", lambda _: None)
    whole = encode(puzzle)
    repeated = clauses_of(whole.text)
    assert not is_clean(repeated)
    ends = {rule["title"]: rule["last"] for rule in whole.map["rules"]}
    for rule in export.map["rules"]:
        assert f"c clauses {rule['first']}-{rule['last']} {rule['title']}\n" in export.text
        assert clauses[: rule["last"]] == list(dimacs.without_repeats(repeated[: ends[rule["title"]]], set()))


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("xz", lzma), ("bz2", bz2)])
@pytest.mark.parametrize("command", [["encode", TILES], ["family", "classic", "--size", 4]])
@pytest.mark.parametrize(("backend", "form"), [("sat", "cnf"), ("z3", "smt2")])
def test_a_formula_is_compressed_and_replaced(gridproof, command, backend, form, suffix, module):
    command = [*command, "--backend", backend]
    path = Path(f"x.{form}.{suffix}")
    assert gridproof(*command, "-o", path).status == 0
    first = path.read_bytes()
    assert module.decompress(first).decode() == gridproof(*command).out
    assert gridproof(*command, "-o", path).status == 0
    assert path.read_bytes() == first
    assert module is not gzip or first[3:8] == bytes(5), "the header has no name and no time"


@pytest.mark.parametrize("suffix", ["gz", "xz", "bz2"])
@pytest.mark.parametrize(
    "content", [b"(check-sat)\n", gzip.compress(b"(check-sat)\n")], ids=["plain", "gzip"]
)
def test_a_compressed_file_of_someone_else_is_kept(gridproof, suffix, content):
    path = Path(f"mine.smt2.{suffix}")
    path.write_bytes(content)
    assert "add --force" in gridproof("encode", TILES, "-o", path).err
    assert path.read_bytes() == content


def test_the_format_is_named_before_the_compression(gridproof):
    gridproof("convert", TILES, "-o", "puzzle.json.gz")
    assert json.loads(gzip.decompress(Path("puzzle.json.gz").read_bytes()))["rules"]


def test_a_compressed_puzzle_is_refused_with_fitting_advice(gridproof):
    gridproof("convert", TILES, "-o", "puzzle.toml.gz")
    assert "decompress it first" in gridproof("check", "puzzle.toml.gz").err


def test_the_page_does_not_compress_the_file_that_it_edits(tmp_path):
    path = tmp_path / "puzzle.toml.gz"
    path.write_text("size = 4\n")
    storage = Storage(path, "")
    with pytest.raises(encoders.InputError, match="would be saved compressed"):
        storage.save("size = 6\n", storage.saved()["version"])
    assert path.read_text() == "size = 4\n"


def test_a_benchmark_states_its_source_and_asks_for_no_values():
    member = family("classic", size=4)
    text = encode(member, backend="z3", benchmark=True, licence="CC0").text
    attributes = re.findall(r"^\(set-\w+ :?([\w-]+)", text, re.MULTILINE)
    assert attributes == ["smt-lib-version", "QF_LIA", "source", "license", "category", "status"]
    assert text.endswith("(check-sat)\n(exit)\n")
    assert cvc5_says(text).strip() == "sat"
    assert "\nc licence: CC0\n" in encode(member, licence="CC0").text


def test_a_title_and_a_licence_stay_text():
    words = 'é |) ") \\\n(assert false) \\'
    puzzle = replace(family("classic", size=4), title=words)
    assert cvc5_says(encode(puzzle, backend="z3", benchmark=True, licence=words).text).strip() == "sat"
    assert clauses_of(encode(puzzle, licence="\n-1 0").text) == clauses_of(encode(puzzle).text)


def test_bench_gives_clean_clauses_and_records_cpu_time():
    solver = pretend_solver("print('s UNSATISFIABLE')")
    for row in bench([CLASH], solvers=["minisat22"], dimacs_commands=[solver]).rows:
        assert (row.outcome, row.clauses) == ("none", len(clauses_of(encode(CLASH).text)))
        assert row.encode_cpu_seconds is not None
        assert sys.platform == "win32" or row.find_cpu_seconds > 0


@pytest.mark.skipif(not shutil.which("yices-smt2"), reason="Yices is not installed")
def test_bench_runs_yices():
    report = bench([TILES], smt_commands=["yices-smt2", "yices-smt2 {}"], encodings=["int", "bool"])
    assert [(row.outcome, row.error) for row in report.rows] == [("unique", None)] * 4

"""Exports explain themselves: names, comments, the map, and what outside programs make of them."""

import json
import re
from dataclasses import replace

import pyganak
import pytest

import encoders
from encoders import InputError, Puzzle, encode
from encoders.formats.native.puzzle_writer import write_toml
from encoders.rules import registry
from tests.analysis.export.test_export import cvc5_says
from tests.support import EXAMPLES, run, sweep

TILES = EXAMPLES / "tile-mover-4x4.toml"
CLASH = """
size = 4
givens = "1... .... .... ...2"
[[rules]]
kind = "killer"
clues = [{ cells = "r1c2 r1c3", total = 3 }, { cells = "r3c1 r3c2", total = 5 }]
"""


def example_of(kind):
    example = kind.examples[0]
    return Puzzle(example.layout, [*example.companions, kind(**example.fields)])


def clauses_of(dimacs):
    return [list(map(int, line.split()))[:-1] for line in dimacs.splitlines() if line[0] not in "cp"]


@pytest.mark.parametrize(("puzzle", "solutions"), [("size = 4", 288), (TILES, 1), ("1234341221434321", 1)])
def test_a_model_counter_counts_solutions(puzzle, solutions):
    text = encode(puzzle).text
    [shown] = re.findall(r"^c p show (.*) 0$", text, re.MULTILINE)
    counter = pyganak.Counter()
    counter.add_clauses(clauses_of(text))
    counter.set_sampling_set(list(map(int, shown.split())))
    assert counter.count() == solutions


@pytest.mark.parametrize(
    "kind", sweep(registry.kinds(), quick=["box-path", "custom", "killer", "loop", "tile-mover"])
)
def test_every_kind_has_telling_names_and_strict_smt_lib(kind):
    puzzle = example_of(registry.kinds()[kind])
    assert not [name for name in encode(puzzle).map["variables"] if "helper" in name or "_number" in name]
    for options in ({}, {"encoding": "bool"}, {"named": True}):
        text = encode(puzzle, backend="z3", **options).text
        assert "!" not in text.replace("(! ", "")
        assert not re.search(r"\(\* (\d+|\(- \d+\)) \(", text), "QF_LIA multiplies only constants"
        assert cvc5_says(text.partition("(check-sat)")[0]) == ""


@pytest.mark.parametrize("encoding", ["int", "bool"])
def test_an_outside_core_names_the_clues_that_clash(encoding):
    text = encode(CLASH, backend="z3", encoding=encoding, named=True).text
    assert "(set-info :status unsat)" in text
    assert "get-value" not in text
    verdict, *core = re.findall(r"\w+", cvc5_says(text, {"minimal-unsat-cores": "true"}))
    assert verdict == "unsat"
    assert sorted(core) == ["the_cage_of_3_at_r1c2", "the_given_1_at_r1c1"]


@pytest.mark.parametrize(
    ("puzzle", "options", "status", "asks_for_values"),
    [
        (TILES, {}, "unknown", True),
        (TILES, {"uniqueness": True}, "unsat", False),
        ("size = 4", {"uniqueness": True}, "sat", True),
        (TILES, {"named": True}, "sat", True),
        (encoders.family("classic", size=4), {}, "sat", True),
        (encoders.family("classic", size=4, satisfiable=False), {}, "unsat", False),
    ],
)
def test_the_status_is_stated_where_it_is_known(puzzle, options, status, asks_for_values):
    text = encode(puzzle, backend="z3", **options).text
    assert f"(set-info :status {status})" in text
    assert ("get-value" in text) == asks_for_values
    assert cvc5_says(text).split()[0] == status.replace("unknown", "sat")


def test_only_smt_lib_has_named_assertions():
    with pytest.raises(InputError, match="--backend z3"):
        encode(TILES, named=True)


def test_a_files_own_names_and_texts_cannot_break_an_export():
    text = """size = 2
    [[rules]]
    kind = "unknown"
    name = "div"
    values = "1-2"
    [[rules]]
    kind = "custom"
    name = "{0} größe|\\n(assert false)"
    require = "div == r1c1"
    """
    for named in (False, True):
        assert cvc5_says(encode(text, backend="z3", named=named).text).startswith("sat")
    assert all(
        line.startswith(("c ", "p ")) or line.endswith(" 0") for line in encode(text).text.splitlines()
    )


def test_the_map_and_the_stats_agree_with_the_formula(tmp_path):
    done = run("encode", TILES, "--map", tmp_path / "map.json", "-o", tmp_path / "tiles.cnf", "--stats")
    maps, text = json.loads((tmp_path / "map.json").read_text()), (tmp_path / "tiles.cnf").read_text()
    clauses, variables = clauses_of(text), maps["variables"]
    assert done.stdout.splitlines()[-1].split() == ["total", str(len(variables)), str(len(clauses))]
    assert f"p cnf {len(variables)} {len(clauses)}" in text
    [tiles] = [each for each in maps["rules"] if each["rule"] == "tile-mover"]
    assert f"c clauses {tiles['first']}-{tiles['last']} rule: tile-mover" in text
    stops_on_a_three = [-variables["tile_r2c1_step3_at_r2c2"], maps["cells"]["r2c2"]["3"]]
    assert stops_on_a_three in clauses[tiles["first"] - 1 : tiles["last"]]


@pytest.mark.parametrize("encoding", ["int", "bool"])
def test_the_stats_of_smt_lib_count_its_commands(encoding):
    export = encode(TILES, backend="z3", encoding=encoding)
    assert sum(size.variables for size in export.stats) == export.text.count("(declare-const ")
    assert sum(size.clauses for size in export.stats) == export.text.count("(assert ")


@pytest.mark.parametrize("name", ["classic", "box-path", "tile-mover", "yin-yang"])
@pytest.mark.parametrize(("satisfiable", "status"), [(True, "sat"), (False, "unsat")])
def test_a_title_gives_a_status_only_to_the_member_that_it_names(name, satisfiable, status):
    member = encoders.family(name, size=6, density=0.5, seed=1, satisfiable=satisfiable)
    assert f":status {status})" in encode(write_toml(member), backend="z3").text
    assert ":status unknown)" in encode(replace(member, rules=member.rules[:-1]), backend="z3").text


def test_a_name_shows_how_far_its_not_reaches():
    encoder = encoders.compile("size = 2").encoder
    a, b = encoder.new_bool("a"), encoder.new_bool("b")
    either, only_b = encoder.any_of([a, b]), encoder.all_of([-a, b])
    assert list(map(encoder.explanation.name_of, [either, -either, only_b, -only_b])) == [
        "either_b_or_a",
        "not_either_b_or_a",
        "all_of_not_a_and_b",
        "not_all_of_not_a_and_b",
    ]

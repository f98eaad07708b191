"""The named encodings, and those that a plug-in adds."""

import json
from pathlib import Path

import pytest

import encoders
from encoders.backends.sat.encoding import names_for
from encoders.core.plugged_encodings import PARTS
from encoders.rules import registry
from tests.support import run

EXAMPLES = Path(__file__).parents[2] / "examples"
COMMANDER = (EXAMPLES / "commander.py").read_text()
TILES = str(EXAMPLES / "tile-mover-4x4.toml")
YIN_YANG = str(EXAMPLES / "yin-yang-6x6.toml")
BUILT_IN = [f"{part}={name}" for part in PARTS for name in names_for(part)]

EVERY_PART = """
from itertools import product
from encoders import encoding

@encoding("sums", "listed")
def listed(encoder, terms, low, high):
    for values in product(*[unknown.values for _, unknown in terms]):
        if not low <= sum(weight * value for (weight, _), value in zip(terms, values)) <= high:
            encoder.clause(-encoder.equals(unknown, value) for (_, unknown), value in zip(terms, values))

@encoding("order", "by-number")
def by_number(encoder, pairs):
    return [encoder.all_of([]) for _ in pairs]

@encoding("connectivity", "any-link")
def any_link(encoder, links, needs_root):
    for node, lit in needs_root.items():
        encoder.implies(lit, [link for pair, link in links.items() if node in pair])
"""


@pytest.fixture
def plug_in(tmp_path):
    before = registry.plugin_sources()

    def load(source):
        (tmp_path / "plugin.py").write_text(source)
        return encoders.load_plugin(tmp_path / "plugin.py")

    yield load
    registry.use_only_plugins(before)


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_built_in_encoding_passes_its_audit(name):
    assert encoders.audit(name).verdict == "passed"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "reported"),
    [
        ({"encoding": "order=unary"}, "native+order=unary"),
        ({"encoding": "tree+pairwise,connectivity=steps"}, "tree+pairwise,connectivity=steps"),
        ({"encoding": "counts=product+depths"}, "counts=product+depths"),
        ({"encoding": "order=binary", "backend": "z3"}, "bool+order=binary"),
        ({"encoding": "int+depths", "backend": "z3"}, "int+depths"),
    ],
)
def test_a_choice_changes_the_formula_and_not_the_verdict(options, reported):
    result = encoders.check(YIN_YANG, **options)
    assert (result.verdict, result.encoding) == ("unique", reported)
    usual = encoders.encode(YIN_YANG, backend=options.get("backend", "sat"))
    assert encoders.encode(YIN_YANG, **options).text.count("\n") != usual.text.count("\n")


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"encoding": "order=unry"}, "did you mean 'unary'"),
        ({"encoding": "ordr=unary"}, "did you mean 'order'"),
        ({"encoding": "tree+chain"}, "two choices for sums"),
        ({"encoding": "pairwise+"}, "unknown sat encoding"),
        ({"encoding": "int"}, "unknown sat encoding"),
        ({"encoding": "pairwise", "backend": "z3"}, "unknown z3 encoding"),
        ({"encoding": "int+order=unary", "backend": "z3"}, "use bool"),
    ],
)
def test_a_bad_name_is_explained(options, complaint):
    with pytest.raises(encoders.InputError, match=complaint):
        encoders.check(TILES, **options)


def test_a_plug_in_adds_an_encoding(plug_in):
    assert plug_in(COMMANDER) == ("counts=commander",)
    assert encoders.audit("commander").verdict == "passed"
    assert encoders.count("size = 4", encoding="commander").count == 288
    with pytest.raises(encoders.InputError, match="without your plug-in"):
        encoders.prove(TILES, encoding="commander")


@pytest.mark.parametrize(
    ("line", "verdict"),
    [("encoder.clause([-lits[33]])", "too tight"), ("lits = lits[:33] + lits[34:]", "too loose")],
)
def test_the_audit_finds_a_fault_in_one_place_of_a_long_count(plug_in, line, verdict):
    plug_in(COMMANDER.replace("    commanders = []", f"    if len(lits) > 33: {line}\n    commanders = []"))
    assert encoders.audit("commander").verdict == verdict


def test_each_part_can_be_plugged_in_and_audited(plug_in):
    verdicts = [encoders.audit(name).verdict for name in plug_in(EVERY_PART)]
    assert verdicts == ["passed", "too tight", "too loose"]


def test_a_plug_in_cannot_replace_a_built_in_encoding(plug_in):
    plug_in(COMMANDER.replace('"commander")', '"mixed")'))
    with pytest.raises(encoders.InputError, match="cannot replace"):
        encoders.check(TILES)


def test_a_plugged_encoding_reaches_the_workers(tmp_path):
    collection = tmp_path / "two.jsonl"
    collection.write_text(2 * (json.dumps({"input": Path(TILES).read_text()}) + "\n"))
    options = ["--plugin", EXAMPLES / "commander.py", "--encoding", "commander", "--jobs", "2", "--json"]
    done = run("check", collection, *options)
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(each["verdict"], each["encoding"]) for each in answers] == [("unique", "commander")] * 2


def test_the_study_shows_the_plug_in_as_it_is():
    assert COMMANDER.partition("\n\n")[2] in (EXAMPLES.parent / "docs/plug-ins.md").read_text()


def test_encodings_that_are_made_in_a_loop_are_kept(plug_in):
    source = (
        COMMANDER
        + """
for name in ("one", "two"):
    encoding("counts", name)(commander)
"""
    )
    assert plug_in(source) == ("counts=commander", "counts=one", "counts=two")
    sources = registry.plugin_sources()
    registry.use_only_plugins({})  # As a cluster's worker does between two clients.
    registry.use_only_plugins(sources)
    assert encoders.check(TILES, encoding="two").verdict == "unique"


def test_a_plug_in_that_fails_leaves_no_encoding(plug_in):
    with pytest.raises(encoders.InputError, match="ZeroDivisionError"):
        plug_in(COMMANDER + "1 / 0")
    assert "commander" not in names_for("counts")


@pytest.mark.slow
def test_a_changed_plug_in_is_measured_again(plug_in, tmp_path):
    options = {"solvers": ["minisat22"], "encodings": ["commander", "pairwise"], "output": tmp_path / "rows"}
    plug_in(COMMANDER)
    assert [row.outcome for row in encoders.bench([TILES], **options).rows] == ["unique", "unique"]
    plug_in(COMMANDER.replace("    commanders = []", "    encoder.clause([])\n    commanders = []"))
    assert [row.outcome for row in encoders.bench([TILES], **options).rows] == ["wrong", "unique"]
    assert len((tmp_path / "rows").read_text().splitlines()) == 3

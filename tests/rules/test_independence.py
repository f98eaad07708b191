"""A fault in code that both a formula and its plain check run fools both, so no audit can see it."""

import sys
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

import pytest

from encoders import Puzzle
from encoders.engine.query import Query
from encoders.rules.digits.lines import Thermo
from encoders.rules.in_force import is_solution
from encoders.rules.registry import kinds

# What the two may share. Each function has values that were worked out by hand, in the file named above it.
PINNED = {
    # The grid: tests/model/test_layout.py.
    "Cell.__str__",
    "Cell.parse",
    "Cell.shifted",
    "Layout.__contains__",
    "Layout._in_each_grid",
    "Layout._shape_of",
    "Layout.box_numbers",
    "Layout.cells",
    "Layout.cells_by_grid",
    "Layout.cells_of",
    "Layout.columns",
    "Layout.edges",
    "Layout.extra_cells",
    "Layout.grid_shape",
    "Layout.holes",
    "Layout.neighbours",
    "Layout.on_each_grid",
    "Layout.places",
    "Layout.ray",
    "Layout.require_cell",
    "Layout.require_on_grid",
    "Layout.rows",
    "Layout.squares",
    "Layout.thirds",
    "in_rows",
    "names",
    "rectangles",
    "usual_box_shape",
    # Where a clue lies, and what applies by default: test_meanings.py.
    "BoxesAndArrows.path_boxes",
    "Doppelganger._families",
    "DutchFlatmates._digits",
    "LittleKiller.cells",
    "Lockout.least_gap",
    "Outside.cells",
    "Whisper.least_gap",
    "base_rules",
    "diagonal_from",
    "line_from",
    # Which marks lift a negative rule: test_meanings.py.
    "Negative.in_puzzle",
    "NegativeKropki.is_spared_by",
    "NegativeXV.is_spared_by",
    "NonConsecutive.is_spared_by",
    "_Composite.in_puzzle",
    "marks_of",
    # Which lines are closed: test_closed_lines.py.
    "LineRule.cells_met",
    "LineRule.is_closed",
    "LineRule.one_lap",
    "SumLine.is_loop",
    # Which layer a rule brings: the known counts of test_areas.py and test_routes.py.
    "CutIntoRegions._covers",
    "CutIntoRegions.in_puzzle",
    "Loop._plain_layer",
    "Numbers.__post_init__",
    "Numbers._is_single",
    "Numbers.keys",
    "Path._plain_layer",
    "Paths._plain_layer",
    "RouteRule._layer",
    "ShadeCells.__post_init__",
    "Unknown._values",
    "Unknown.layers",
    # Tables in which each word is stated once for each side: tests/language/test_layer_words.py.
    "Partition.words",
    "Shading.words",
}

WATCHED = ("encoders.rules.", "encoders.model.")
UNWATCHED = (
    # An expression is written once, so its text and its names' values are shared by design.
    "encoders.rules.expressions.",
    # These make and hold rules, and know nothing of what one means.
    "encoders.rules.registry",
    "encoders.model.fields",
    "encoders.model.frozen",
    "encoders.model.puzzle",
    "encoders.model.rule",
)


def is_watched(module):
    return module.startswith(WATCHED) and not module.startswith(UNWATCHED)


def clear_caches(puzzle):
    """A cached function would run for the first side alone."""
    for module in filter(is_watched, list(sys.modules)):
        for member in vars(sys.modules[module]).values():
            if hasattr(member, "cache_clear") and is_watched(member.__module__):
                member.cache_clear()
    for holder in (puzzle, puzzle.layout, *puzzle.all_rules()):
        for name in list(vars(holder)):
            if isinstance(getattr(type(holder), name, None), cached_property):
                del vars(holder)[name]


@contextmanager
def recording(called):
    """Collect the name of each watched function that runs, except those that `dataclass` writes."""

    def record(frame, event, _):
        code = frame.f_code
        if event == "call" and code.co_filename.endswith(".py") and is_watched(frame.f_globals["__name__"]):
            name = code.co_qualname.partition(".<")[0]
            called.add(str(code) if name == "<lambda>" else name)

    sys.setprofile(record)
    try:
        yield
    finally:
        sys.setprofile(None)


def shared_functions(kind):
    encoding, checking = set(), set()
    for example in kind.examples:
        puzzle = Puzzle(replace(example.layout), [*example.companions, kind(**example.fields)])
        query = Query.begin(puzzle, {})
        clear_caches(puzzle)
        with recording(encoding), query.oracle() as oracle:
            model = oracle.model([])
        if model:
            solution = oracle.compiled.read_unconfirmed(model)
            clear_caches(puzzle)
            layers = puzzle.layers  # A layer is declared once. The known counts of its kind pin that.
            with recording(checking):
                assert is_solution(puzzle, solution)
                for layer in layers:
                    layer.validate(solution)
    assert checking, "no example has a solution"
    return encoding & checking


@pytest.mark.parametrize("kind", kinds())
def test_a_plain_check_shares_only_pinned_functions_with_its_encoding(kind):
    assert not sorted(shared_functions(kinds()[kind]) - PINNED)


def test_a_shared_helper_is_noticed():
    class Sharing(Thermo):
        def holds(self, solution):
            list(self.facts(solution.layout))
            return super().holds(solution)

    assert "Thermo.facts" in shared_functions(Sharing)

"""What a path calls a search."""

import pytest

from encoders import Layout, rule
from encoders.analysis.steps.units import Deduction
from encoders.analysis.steps.wording import technique_of
from tests.analysis.steps.test_ways import start_of


@pytest.mark.parametrize(("rows", "technique"), [(1, None), (5, "search")])
def test_a_search_through_one_clue_is_called_so_if_the_clue_is_large(rows, technique):
    cells = Layout(9).cells[: 9 * rows]
    deducer = start_of(rule("sum", cells=cells, total=45 * rows)).deducer
    [unit] = [each for each in deducer.groups.units if not each.marks]
    assert technique_of(Deduction((unit,), 3, "search"), deducer.marks) == technique

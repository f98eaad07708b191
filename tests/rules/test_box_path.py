import pytest

from encoders import BoxPath, InputError, Layout, Puzzle, count, load
from tests.support import every_backend

ONE_BOX = Layout(3, digits=range(1, 10), boxes=Layout(9).boxes[:1])


@every_backend
def test_a_box_without_arrows_can_be_filled_in_40_ways(options):
    assert count(Puzzle(ONE_BOX, [BoxPath()]), **options).count == 40


def test_irregular_regions_are_the_boxes():
    # Each row is a region, so it runs up or down, and the two rows must differ in every column.
    rows = 'size = [2, 4]\nregions = "AAAA BBBB"\n[[rules]]\nkind = "box-path"\n'
    assert count(rows).count == 2
    assert count(rows + "exempt = [2]").count == 2 * 9
    assert load(rows).layout.boxes == Layout(2, 4).rows


def test_required_arrows_cannot_fork():
    arrows = [["r2c2", "r1c1"], ["r2c2", "r3c3"]]
    assert count(Puzzle(ONE_BOX, [BoxPath(arrows=arrows)])).count == 0
    assert count(Puzzle(ONE_BOX, [BoxPath(arrows=arrows, arrows_are="allowed")])).count > 0


@pytest.mark.parametrize(
    ("layout", "rule", "message"),
    [
        (Layout(5), BoxPath(), "no boxes"),
        (Layout(4), BoxPath(exempt=[0]), "no box 0"),
        (Layout(4), BoxPath(exempt=[1], arrows=[["r1c1", "r2c2"]]), "box 1, which is exempt"),
        (Layout(4), BoxPath(arrows=[["r1c1"]]), "two cells"),
    ],
)
def test_bad_input(layout, rule, message):
    with pytest.raises(InputError, match=message):
        Puzzle(layout, [rule])

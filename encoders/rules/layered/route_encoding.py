"""What a rule can require of a route in a formula."""

from collections.abc import Iterable, Iterator, Sequence

from encoders.core.encoder import Encoder
from encoders.model.cell import Cell, Cells
from encoders.model.layers.route_literals import RouteLiterals, Step
from encoders.model.layout import Layout


def barred_by_wall(wall: tuple[Cell, Cell], layout: Layout) -> Iterator[Step]:
    """The step through it and, if it lies along a cell's side, the diagonal steps through its two ends."""
    first, second = sorted(wall)
    yield first, second
    if first.row == second.row:
        corners = [first.shifted(-1, 0), first]
    elif first.column == second.column:
        corners = [first.shifted(0, -1), first]
    else:
        corners = []
    for top_left in corners:
        if top_left in layout and top_left.shifted(1, 1) in layout:
            yield from _diagonals(top_left)


def barred_by_post(post: Cells) -> list[Step]:
    return _diagonals(Cell(min(cell.row for cell in post), min(cell.column for cell in post)))


def _diagonals(top_left: Cell) -> list[Step]:
    return [(top_left, top_left.shifted(1, 1)), (top_left.shifted(0, 1), top_left.shifted(1, 0))]


def forbid_steps(encoder: Encoder, route: RouteLiterals, steps: Iterable[Step]) -> None:
    encoder.clauses([-route.joins(*step)] for step in sorted(steps))


def forbid_touching_sides(encoder: Encoder, route: RouteLiterals, layout: Layout) -> None:
    encoder.clauses([-route.on[a], -route.on[b], route.joins(a, b)] for a, b in layout.edges())


def forbid_touching_corners(encoder: Encoder, route: RouteLiterals, layout: Layout) -> None:
    on = route.on
    for a, b, c, d in layout.squares():
        encoder.clause([-on[a], -on[d], route.joins(a, d), on[b], on[c]])
        encoder.clause([-on[b], -on[c], route.joins(b, c), on[a], on[d]])


def require_pairs(encoder: Encoder, route: RouteLiterals, pairs: Sequence[tuple[Cell, Cell]]) -> None:
    """One path runs between the cells of each pair, either way, and there is no other path.

    Each cell on a path has one label, which spreads along the path. Only a pair's two ends share theirs.
    """
    labels = {cell: encoder.new_bools(range(len(pairs)), "{}_on_path{}", cell) for cell in route.on}
    for cell, label in labels.items():
        encoder.count([-route.on[cell], *label.values()], 1, 1)
    for (one, other), is_taken in route.steps.items():
        for index, lit in labels[one].items():
            likewise = labels[other][index]
            encoder.clauses([[-is_taken, -lit, likewise], [-is_taken, lit, -likewise]])
    for index, (one, other) in enumerate(pairs):
        for cell, partner in ((one, other), (other, one)):
            encoder.clause([labels[cell][index]])
            encoder.clause([route.starts[cell], route.ends[cell]])
            encoder.implies(route.starts[cell], [route.ends[partner]])
    for cell in sorted(set(route.on).difference(*pairs)):
        encoder.clauses([[-route.starts[cell]], [-route.ends[cell]]])

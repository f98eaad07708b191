"""Lines, with the bulbs, circles and diamonds that belong to them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from encoders.formats.drawings.canvas import Canvas, outline_of
from encoders.formats.drawings.chains import Path, Pen
from encoders.formats.drawings.colours import is_blank, look_alike, word_for
from encoders.formats.drawings.elements import Element, Figure
from encoders.formats.drawings.findings import Finding, Look, unrecognised
from encoders.formats.drawings.networks import Network, cut_at, networks_of
from encoders.model.cell import Cell, Cells
from encoders.model.styles import Form, Mark

_Ends = dict[Cell, list[Figure]]
_BETWEEN: dict[str, Form] = {"circle": "line between circles", "diamond": "line between diamonds"}


def without_outlines(paths: Sequence[Path]) -> list[Path]:
    """A white path that runs wholly along others only sets them off, and becomes a part of them."""
    coloured = [path for path in paths if word_for(path.pen.colour) != "white"]
    owners = {frozenset(step): path for path in coloured for step in pairwise(path.cells)}
    kept = list(coloured)
    for path in paths:
        if word_for(path.pen.colour) == "white":
            steps = [frozenset(step) for step in pairwise(path.cells)]
            if all(step in owners for step in steps):
                owners[steps[0]].parts += path.parts
            else:
                kept.append(path)
    return kept


def find_lines(paths: Sequence[Path], canvas: Canvas) -> Iterator[Finding]:
    by_pen: dict[Pen, list[Network]] = defaultdict(list)
    for network in networks_of(paths):
        by_pen[network.pen].append(network)
    for networks in by_pen.values():
        plain = []
        for network in networks:
            if thermometer := _thermometer(network, canvas):
                yield thermometer
            else:
                plain.append(network)
        yield from _plain_or_between(plain, canvas)


def look_of(form: Form, pen: Pen, noun: str = "") -> Look:
    return Look(form, noun or form, pen.colour, pen.width, pen.is_dashed)


def _ends(network: Network, canvas: Canvas, suits: Callable[[Figure], bool]) -> _Ends:
    """The cells of the line that have suitable figures, each with those figures."""
    ends = {cell: list(filter(suits, canvas.ends_on(cell))) for cell in network.neighbours}
    return {cell: figures for cell, figures in ends.items() if figures}


def _with_ends(network: Network, ends: _Ends, canvas: Canvas) -> list[Element]:
    return [*network.parts, *canvas.take(figure for figures in ends.values() for figure in figures)]


def _thermometer(network: Network, canvas: Canvas) -> Finding | None:
    def is_bulb(figure: Figure) -> bool:
        is_wider = figure.size > network.pen.width + 0.1
        return outline_of(figure) == "circle" and is_wider and look_alike(figure.fill, network.pen.colour)

    bulbs = _ends(network, canvas, is_bulb)
    if not bulbs:
        return None
    branches = _from_bulbs(network, bulbs)
    if not branches and all(cell in bulbs for cell in network.dead_ends):
        return None
    parts = _with_ends(network, bulbs, canvas)
    if not branches:
        return unrecognised(parts, network.pen.colour, canvas.layout)
    marks = [Mark(cells, forks=len(branches) > 1) for cells in branches]
    return Finding(look_of("thermometer", network.pen), marks, parts)


def _from_bulbs(network: Network, bulbs: _Ends) -> list[Cells]:
    """Each way from a bulb to a tip, or none if the directions are in doubt."""
    if len(bulbs) == 1 and (branches := network.branches_from(next(iter(bulbs)))):
        return branches
    # With several bulbs or a loop, only the way in which it was drawn tells where the tips are.
    stretches = [stretch for cells in network.drawn for stretch in cut_at(cells, bulbs)]
    ways: dict[Cell, Cells] = {bulb: (bulb,) for bulb in bulbs}
    branches = []
    for stretch in sorted(stretches, key=lambda cells: cells[0] not in bulbs and cells[-1] not in bulbs):
        starts = bulbs if stretch[0] in bulbs or stretch[-1] in bulbs else ways
        if (stretch[0] in starts) == (stretch[-1] in starts):
            return []
        onward = stretch if stretch[0] in starts else stretch[::-1]
        branch = ways[onward[0]] + onward[1:]
        if len(set(branch)) < len(branch):
            return []
        branches.append(branch)
        for place, cell in enumerate(branch):
            ways.setdefault(cell, branch[: place + 1])
    return branches


def _plain_or_between(networks: Sequence[Network], canvas: Canvas) -> Iterator[Finding]:
    """A few lines may end in circles by chance, so the circles count only if half of the lines do."""
    for outline, form in _BETWEEN.items():
        found = {network: _stretches_between(network, outline, canvas) for network in networks}
        others = [network for network, (stretches, _) in found.items() if not stretches]
        if 2 * len(others) > len(networks):
            continue
        for network, (stretches, ends) in found.items():
            if stretches:
                marks = [Mark(cells) for cells in stretches]
                yield Finding(look_of(form, network.pen), marks, _with_ends(network, ends, canvas))
        networks = others
    for network in networks:
        yield Finding(look_of("line", network.pen), [Mark(network.walk, forks=network.forks)], network.parts)


def _stretches_between(network: Network, outline: str, canvas: Canvas) -> tuple[list[Cells], _Ends]:
    """The line cut at its circles or diamonds, if every stretch then has one at each end."""

    def is_end(figure: Figure) -> bool:
        has_rim = not is_blank(figure.rim) and not look_alike(figure.rim, figure.fill)
        matches = word_for(figure.fill) == word_for(network.pen.colour)
        return outline_of(figure) == outline and (has_rim or matches)

    ends = _ends(network, canvas, is_end)
    lines = network.drawn if network.forks else [network.walk]
    stretches = [stretch for cells in lines for stretch in cut_at(cells, ends)]
    if all(stretch[0] in ends and stretch[-1] in ends and stretch[0] != stretch[-1] for stretch in stretches):
        return stretches, ends
    return [], ends

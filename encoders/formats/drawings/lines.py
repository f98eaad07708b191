"""Lines, with the bulbs, circles and diamonds that belong to them."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise

from encoders.formats.drawings.canvas import SLACK, Canvas, outline_of
from encoders.formats.drawings.chains import Chain, Path, Pen, Visit
from encoders.formats.drawings.elements import Element, Figure
from encoders.formats.drawings.geometry import Point, cell_at, centre_of, heading, nearest_on_segment
from encoders.formats.drawings.looks import Finding, Look, unrecognised
from encoders.formats.drawings.networks import Network, cut_at, networks_of
from encoders.model.cell import Cell, Cells
from encoders.model.colours import is_blank, look_alike, word_for
from encoders.model.styles import Form, Mark

_SMALLEST_BULB = 0.55
_Ends = dict[Cell, list[Figure]]
_BETWEEN: dict[str, Form] = {"circle": "line between circles", "diamond": "line between diamonds"}
_BETWEEN["square"] = _BETWEEN["diamond"]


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


def attach_stubs(paths: Sequence[Path], scraps: Sequence[Chain]) -> list[Chain]:
    """A stub overlaps the end of one line, and carries it on within that cell. Other scraps are returned."""
    ends: dict[tuple[Pen, Cell], list[tuple[Path, int, Point]]] = defaultdict(list)
    for path in paths:
        for end, beside in ((0, 1), (-1, -2)):
            ends[path.pen, path.visits[end].cell].append((path, end, path.visits[beside].point))
    others = []
    for scrap in scraps:
        cell, touched = cell_at(scrap.points[0]), []
        if len(scrap.points) == 2 and not scrap.has_arrowhead and cell_at(scrap.points[1]) == cell:
            for path, end, before in ends.get((scrap.pen, cell), ()):
                near, far = sorted(scrap.points, key=partial(math.dist, before))
                point = path.visits[end].point
                if math.dist(nearest_on_segment(near, far, point), point) < 0.03:
                    touched.append((path, end, far, heading(near, far) == heading(before, point)))
        match touched:
            case [(path, end, far, True)]:
                path.visits[end] = Visit(cell, far)
                path.parts += scrap.parts
            case _:
                others.append(scrap)
    return others


def find_lines(paths: Sequence[Path], scraps: Sequence[Chain], canvas: Canvas) -> Iterator[Finding]:
    """A line that goes on in a scrap is not known in full, and stays unrecognised."""
    loose_ends = {(scrap.pen, cell_at(scrap.points[end])) for scrap in scraps for end in (0, -1)}
    by_pen: dict[Pen, list[Network]] = defaultdict(list)
    for network in networks_of(paths):
        if any((network.pen, cell) in loose_ends for cell in network.neighbours):
            yield unrecognised(network.parts, network.pen.colour, canvas.layout)
        else:
            by_pen[network.pen].append(network)
    for networks in by_pen.values():
        have_middles = _take_middles(networks, canvas)
        # A small disc, or one in another shade, may be a clue of its own unless every line has one.
        is_lenient = all(_ends_in_a_disc(network, canvas) for network in networks)
        plain = []
        for network in networks:
            if not have_middles and (thermometer := _thermometer(network, is_lenient, canvas)):
                yield thermometer
            else:
                plain.append(network)
        yield from _plain_or_between(plain, canvas)


def _is_disc_of(figure: Figure, pen: Pen) -> bool:
    is_wider = figure.size > pen.width + 0.05
    return outline_of(figure) == "circle" and is_wider and word_for(figure.fill) == word_for(pen.colour)


def _has_rim(figure: Figure) -> bool:
    return not is_blank(figure.rim) and not look_alike(figure.rim, figure.fill)


def _ends_in_a_disc(network: Network, canvas: Canvas) -> bool:
    return any(
        _is_disc_of(figure, network.pen) for end in network.dead_ends for figure in canvas.ends_on(end)
    )


def _take_middles(networks: Sequence[Network], canvas: Canvas) -> bool:
    """If every line with a middle cell has a spot there, as zippers do, the spots are parts of the lines."""
    spots = {}
    for network in networks:
        if len(network.walk) % 2 == 1 and len(network.dead_ends) == 2:
            near = canvas.near(centre_of(network.walk[len(network.walk) // 2]), SLACK)
            discs = [figure for figure in near if _is_disc_of(figure, network.pen) and not figure.text]
            spots[network] = [disc for disc in discs if disc.size < _SMALLEST_BULB]
    if not spots or not all(spots.values()):
        return False
    for network, figures in spots.items():
        network.parts += canvas.take(figures)
    return True


def look_of(form: Form, pen: Pen) -> Look:
    return Look(form, form, pen.colour, pen.width, pen.is_dashed)


def _ends(network: Network, canvas: Canvas, suits: Callable[[Figure], bool]) -> _Ends:
    """The cells of the line that have suitable figures, each with those figures."""
    ends = {cell: list(filter(suits, canvas.ends_on(cell))) for cell in network.neighbours}
    return {cell: figures for cell, figures in ends.items() if figures}


def _with_ends(network: Network, ends: _Ends, canvas: Canvas) -> list[Element]:
    return [*network.parts, *canvas.take(figure for figures in ends.values() for figure in figures)]


def _thermometer(network: Network, is_lenient: bool, canvas: Canvas) -> Finding | None:
    def is_bulb(figure: Figure) -> bool:
        if not _is_disc_of(figure, network.pen):
            return False
        if figure.size < 0.4:
            return is_lenient and cell_at(figure.centre) in network.dead_ends
        return look_alike(figure.fill, network.pen.colour) or (is_lenient and not _has_rim(figure))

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
        fills = {each.fill for _, ends in found.values() for figures in ends.values() for each in figures}
        # Squares are more often clues of their own, so they count only if all lines end in the same ones.
        if 2 * len(others) > len(networks) or (outline == "square" and (others or len(fills) > 1)):
            continue
        ended = [network for network in networks if found[network][0]]
        stretches = [cells for network in ended for cells in found[network][0]]
        if len(stretches) > len(ended) and all(len(cells) == 2 for cells in stretches):
            continue  # With a figure on every cell nothing lies between, and cuts would lose the lines.
        if len(ended) > 1 and all(network.is_centred for network in ended):
            # Whichever way they were drawn, lines that meet in a cell's centre are seen to go straight on.
            whole = Network([path for network in ended for path in network.paths])
            found[whole] = _stretches_between(whole, outline, canvas)
            if whole.forks and found[whole][0]:
                ended = [whole]
        for network in ended:
            stretches, ends = found[network]
            marks = [Mark(cells, forks=len(stretches) > 1) for cells in stretches]
            look = look_of(form, network.pen)._replace(noun=f"line between {outline}s")
            yield Finding(look, marks, _with_ends(network, ends, canvas))
        networks = others
    yield from _plain(networks, canvas)


def _plain(networks: Sequence[Network], canvas: Canvas) -> Iterator[Finding]:
    """If each line has one sort of figure at just one of its ends, as index lines do, it starts there."""
    starts: set[Cell] = set()
    ends = {end for network in networks for end in network.dead_ends}
    for outline in _BETWEEN:
        marked = {end for end in ends if outline in map(outline_of, canvas.ends_on(end))}
        if all(not each.forks and len(marked.intersection(each.dead_ends)) == 1 for each in networks):
            starts = starts or marked
    for network in networks:
        walk = network.walk[::-1] if network.walk[-1] in starts else network.walk
        yield Finding(
            look_of("line", network.pen), [Mark(walk, forks=network.forks)], network.parts, bool(starts)
        )


def _stretches_between(network: Network, outline: str, canvas: Canvas) -> tuple[list[Cells], _Ends]:
    """The line cut at its circles or diamonds, if every stretch then has one at each end."""
    is_open = bool(network.dead_ends)

    def is_end(figure: Figure) -> bool:
        matches = is_open and word_for(figure.fill) == word_for(network.pen.colour)
        if outline == "square" and (word_for(figure.fill) == "grey" or figure.size > 0.95):
            return False  # It marks an even digit, or colours the cell.
        return outline_of(figure) == outline and (_has_rim(figure) or matches)

    ends = _ends(network, canvas, is_end)
    stretches = network.stretches_between(ends) if network.forks else cut_at(network.walk, ends)
    if all(cells[0] in ends and cells[-1] in ends and cells[0] != cells[-1] for cells in stretches):
        return stretches, ends
    return [], ends

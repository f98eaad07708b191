"""From the elements of a drawing to its styles."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from encoders.formats.drawings import arrows, cages, grid_lines, lines, outside, pointers, symbols
from encoders.formats.drawings.canvas import Canvas, cells_under
from encoders.formats.drawings.chains import Chain, chains_of, path_of
from encoders.formats.drawings.elements import Cage, Element, Figure, Shade, StatedCage, Stroke
from encoders.formats.drawings.looks import Finding, styles_of, unrecognised
from encoders.formats.drawings.polygons import arrow_drawn_by
from encoders.model.cell import Cells
from encoders.model.layout import Layout
from encoders.model.styles import Mark, Style


def styles_in(elements: Sequence[Element], stated_cages: Sequence[StatedCage], layout: Layout) -> list[Style]:
    """Every element is a part of a style, unless it only repeats the grid or cannot be seen."""
    stated = [each.cage for each in stated_cages]
    styles = styles_of(_findings([*stated, *elements], layout))
    applied = {cage for cage in stated if cage.label.strip().isdecimal() or not cage.label.strip()}
    return [
        replace(style, is_stated=style.parts <= applied, lookalikes=_lookalikes(style, elements, layout))
        for style in styles
    ]


def _lookalikes(style: Style, elements: Sequence[Element], layout: Layout) -> Cells:
    if style.form != "circle":
        return ()
    own = [part for part in style.parts if isinstance(part, Figure) and part.has_body]
    looks = {(figure.fill, figure.rim, round(figure.size, 2)) for figure in own}
    others = [each for each in elements if isinstance(each, Figure) and each not in style.parts]
    alike = [each for each in others if each.is_round and (each.fill, each.rim, round(each.size, 2)) in looks]
    return tuple(cell for figure in alike for cell in cells_under(figure) if cell in layout)


def _findings(elements: Sequence[Element], layout: Layout) -> Iterator[Finding]:
    """The order matters, since each step takes its figures off the canvas."""
    canvas = Canvas((each for each in elements if isinstance(each, Figure)), layout)
    strokes = []
    for stroke in (each for each in elements if isinstance(each, Stroke)):
        if stroke.is_picture or (stroke.fill and not arrow_drawn_by(stroke.points)):
            yield unrecognised([stroke], stroke.shown_colour, layout)
        elif len(stroke.points) > 1:
            strokes.append(stroke)
    chains = chains_of(stroke for stroke in strokes if not grid_lines.is_border(stroke))
    outlined = cages.cages_within(filter(cages.is_cage_outline, chains), layout)
    outlined += cages.dashed_cages(chains, layout)
    in_cages = {part for _, parts in outlined for part in parts}

    yield from _stroked([chain for chain in chains if chain.parts[0] not in in_cages], canvas)
    yield from pointers.find_written_arrows(canvas)
    yield from cages.find_cages(
        [(each, [each]) for each in elements if isinstance(each, Cage)] + outlined, canvas
    )
    shades = [each for each in elements if isinstance(each, Shade)]
    numbers = list(outside.find_outside_numbers(shades, canvas))
    yield from numbers
    behind_numbers = {part for number in numbers for part in number.parts}
    yield from cages.find_coloured_areas((each for each in shades if each not in behind_numbers), canvas)
    yield from grid_lines.find_dotted_borders(canvas)
    yield from symbols.find_symbols(canvas)
    yield from grid_lines.find_borders(filter(grid_lines.is_border, strokes), layout)


def _stroked(chains: Sequence[Chain], canvas: Canvas) -> Iterator[Finding]:
    layout = canvas.layout
    paths, little_arrows, scraps = [], [], []
    for chain in chains:
        arrows.start_inside_circle(chain, canvas)
        if cells := grid_lines.diagonal_of(chain, layout):
            yield Finding(lines.look_of("diagonal", chain.pen), [Mark(cells)], chain.parts)
        elif little_arrow := outside.little_arrow(chain, layout):
            little_arrows.append(little_arrow)
        elif sign := symbols.drawn_sign(chain, layout) or outside.line_pointer(chain, layout):
            yield sign
        elif path := path_of(chain, layout):
            paths.append(path)
        else:
            scraps.append(chain)
    paths = lines.without_outlines(paths)
    scraps = arrows.attach_arrowheads(paths, scraps, canvas)
    scraps = lines.attach_stubs(paths, scraps)
    paths = arrows.with_shafts_joined(paths, canvas)
    in_cells, scraps = pointers.drawn_arrows(scraps, paths, layout)
    yield from in_cells
    yield from arrows.find_arrows([path for path in paths if path.has_arrowhead], canvas)
    yield from lines.find_lines([path for path in paths if not path.has_arrowhead], scraps, canvas)
    yield from outside.find_little_killers(little_arrows, canvas)
    for scrap in scraps:
        yield unrecognised(scrap.parts, scrap.pen.colour, layout)

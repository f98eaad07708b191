"""Tile Mover and Box Path, which editors lack, read from the way that setters draw them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from encoders.errors import InputError, at, unknown
from encoders.formats.drawings.elements import Cage, Shade
from encoders.formats.drawings.read_as import entries_in
from encoders.formats.drawings.recognition import styles_in
from encoders.formats.links.sketch import Sketch, whole_number
from encoders.model.cell import Cell
from encoders.model.colours import word_for
from encoders.model.fields import canonical
from encoders.model.puzzle import Puzzle, validate_rule
from encoders.model.rule import Origin, Rule
from encoders.model.styles import Style
from encoders.model.verdict_scope import sentences
from encoders.rules.box_path.rule import BoxPath
from encoders.rules.digits.cages import Killer
from encoders.rules.digits.lines import Thermo
from encoders.rules.in_prose import heading_of
from encoders.rules.tile_mover.rule import TileMover

_OPTIONAL_ARROWS = "The path need not take every arrow"
"""Our own prose says so, which is all that a mere drawing has to tell the two sorts of arrow apart."""


def _shades(sketch: Sketch, *colours: str) -> list[Shade]:
    return [each for each in sketch.elements if isinstance(each, Shade) and word_for(each.colour) in colours]


def _as_tile_mover(sketch: Sketch) -> Sketch:
    grey = _shades(sketch, "grey", "black")
    walls = sorted({shade.cell for shade in grey})
    stated = [rule for rule in sketch.rules if isinstance(rule, Killer) and len(rule.cells) == 1]
    drawn = [each for each in sketch.elements if isinstance(each, Cage) and len(each.cells) == 1]
    tiles: dict[Cell, int] = {}
    numbers = [(cage.cells[0], cage.total) for cage in stated]
    numbers += [(cage.cells[0], whole_number(cage.label)) for cage in drawn]
    for cell, number in numbers:
        if number is None or tiles.setdefault(cell, number) != number:
            raise InputError(f"the tile at {cell} needs one number")
    if not tiles:
        raise InputError("the link has no one-cell cages to read as tiles")
    rules = [*(rule for rule in sketch.rules if rule not in stated), TileMover(tiles, tuple(walls))]
    cages = [each for each in sketch.stated_cages if len(each.cage.cells) > 1]
    return replace(sketch.without({*grey, *drawn}), rules=rules, stated_cages=cages)


def _as_box_path(sketch: Sketch) -> Sketch:
    shades = [shade for shade in _shades(sketch, "red") if shade.cell in sketch.layout.box_numbers]
    red = {shade.cell for shade in shades}
    walls = {cell for rule in sketch.rules if isinstance(rule, TileMover) for cell in rule.walls}
    exempt = []
    for number, box in enumerate(sketch.layout.boxes, 1):
        if not set(box).isdisjoint(red):
            if not set(box) <= {*red, *walls}:
                raise InputError(f"box {number} is only partly red")
            exempt.append(number)
    stated = [rule for rule in sketch.rules if isinstance(rule, Thermo) and not rule.slow]
    drawn = [] if stated else _grey_thermometers(sketch)
    arrows = [rule.cells for rule in stated] + [mark.cells for style in drawn for mark in style.marks]
    are_optional = sketch.arrows_are_optional or _OPTIONAL_ARROWS in sketch.texts.get("rules_text", "")
    path = BoxPath(tuple(exempt), tuple(arrows), "allowed" if are_optional else "required")
    others = [rule for rule in sketch.rules if rule not in stated]
    marks = {*shades, *(part for style in drawn for part in style.parts)}
    return replace(sketch.without(marks), rules=[*others, path])


def _grey_thermometers(sketch: Sketch) -> list[Style]:
    grey = [each for each in sketch.elements if word_for(each.report.colour) == "grey"]
    return [style for style in styles_in(grey, (), sketch.layout) if style.form == "thermometer"]


def _looks_like_tile_mover(rules: Sequence[Rule]) -> bool:
    """There are walls beside the tiles, or the tiles are the only clues."""
    return len(rules) == 1 or any(type(rule) is TileMover and rule.walls for rule in rules)


def _looks_like_box_path(rules: Sequence[Rule]) -> bool:
    return any(type(rule) is BoxPath and rule.exempt and rule.arrows for rule in rules)


class _Reading(NamedTuple):
    read: Callable[[Sketch], Sketch]
    is_likely: Callable[[Sequence[Rule]], bool]
    """Given the rules so read: whether the setter probably meant them."""


_READINGS = {
    TileMover.kind: _Reading(_as_tile_mover, _looks_like_tile_mover),
    BoxPath.kind: _Reading(_as_box_path, _looks_like_box_path),
}


def kinds_in(read_as: str) -> list[str]:
    """The entries of `--as` that name one of these rules, and no style."""
    asked = [canonical(entry) for entry in entries_in(read_as) if "=" not in entry]
    for kind in asked:
        if kind not in _READINGS:
            raise unknown("rule to read a drawing as", kind, _READINGS)
    return [kind for kind in _READINGS if kind in asked]


def apply(sketch: Sketch, read_as: str) -> Sketch:
    for kind in kinds_in(read_as):
        with at(f"as {kind}"):
            sketch = _READINGS[kind].read(sketch)
    return sketch


def guess(sketch: Sketch) -> tuple[Sketch, str]:
    """The sketch with each of these rules that its prose states in our own words, and the other prose."""
    paragraphs = sketch.texts.get("rules_text", "").split("\n")
    for kind, reading in _READINGS.items():
        if not any(paragraph.lower().startswith(f"{kind}: ") for paragraph in paragraphs):
            continue
        with suppress(InputError):
            read = reading.read(sketch)
            *others, rule = read.rules
            validate_rule(rule, sketch.layout)
            paragraph = f"{heading_of(type(rule))}: {' '.join(rule.prose(sketch.layout).splitlines())}"
            if paragraph in paragraphs and not any(other.kind == kind for other in others):
                origin = Origin(guessed=True, sentences=tuple(sentences(paragraph)[:1]))
                sketch = replace(read, rules=[*others, rule.with_origin(origin)])
                paragraphs.remove(paragraph)
    return sketch, "\n".join(paragraphs)


def _marks(rules: Iterable[Rule]) -> set[tuple[str, object]]:
    """What a reader must find in the picture: tiles, walls, red boxes and arrows."""
    marks: set[tuple[str, object]] = set()
    for rule in rules:
        if type(rule) is TileMover:
            marks.update(("tile", tile) for tile in rule.tiles.items())
            marks.update(("wall", wall) for wall in rule.walls)
        elif type(rule) is BoxPath:
            marks.add(("exempt", frozenset(rule.exempt)))
            marks.update(("arrow", arrow) for arrow in rule.arrows)
    return marks


def require_legible(puzzle: Puzzle, drawing: Sketch) -> None:
    """Refuse a drawing in which other clues look like the marks of these rules, and so would change them."""
    kinds = [rule.kind for rule in puzzle.rules if type(rule) in (TileMover, BoxPath)]
    read_back = apply(drawing, ",".join(kinds)).rules if kinds else []
    if len(set(kinds)) < len(kinds) or _marks(read_back) != _marks(puzzle.rules):
        raise InputError(
            f"a link cannot hold {' and '.join(kinds)} beside clues that look like their marks, "
            "such as thermometers or one-cell cages"
        )


def suggestions(sketch: Sketch) -> Iterator[str]:
    """Advice for a link that can be read as one of the rules, and has its marks or its name."""
    words = canonical(" ".join(sketch.texts.values()))
    for kind, reading in _READINGS.items():
        if any(rule.kind == kind for rule in sketch.rules):
            continue
        with suppress(InputError):
            rules = reading.read(sketch).rules
            Puzzle(sketch.layout, rules)  # Validates them on this grid.
            if kind in words or reading.is_likely(rules):
                yield f"this looks like a {kind} puzzle; to read it as one, add --as {kind}"

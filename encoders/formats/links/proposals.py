"""Every rule of a kind that a drawing and some words might stand for. Most of the proposals are wrong."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple, get_args

from encoders.errors import InputError
from encoders.formats.drawings.elements import COLOURED, SHAPE
from encoders.formats.drawings.outside import side_and_line
from encoders.model.cell import Cell, Cells, parse_cells, pieces_of
from encoders.model.fields import Field, fields_of
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.reading import Ignored
from encoders.model.rule import Rule

_CELL = r"r\d+c\d+"


class _Site(NamedTuple):
    """Where a clue may lie. `outside` has the side and line of one that is off the grid."""

    cells: Cells
    outside: Mapping[str, object]
    labels: list[str]
    """The texts that are drawn on it."""

    @property
    def numbers(self) -> list[list[int]]:
        return [_numbers_in(label) for label in self.labels]


def proposals(kind: type[Rule], drawing: Sequence[Ignored], words: str, layout: Layout) -> Iterator[Rule]:
    """Each is valid on the grid. Those with default settings come first."""
    fields = fields_of(kind)
    seen = set()
    for site in _sites(drawing, layout):
        for values in product(*(_values_for(field, site, words) for field in fields)):
            with suppress(InputError):
                rule = kind(**{field.name: value for field, value in zip(fields, values, strict=True)})
                if rule not in seen:
                    seen.add(rule)
                    yield Puzzle(layout, [rule]).bound_rules[0]


def _sites(drawing: Sequence[Ignored], layout: Layout) -> Iterator[_Site]:
    places = [mark.cells for mark in drawing if mark.cells and mark.what != COLOURED]
    places += [cells[:-1] for cells in places if len(cells) > 2 and cells[0] == cells[-1]]
    alike: dict[Ignored, list[Cell]] = defaultdict(list)
    for mark in drawing:
        if mark.what in (COLOURED, SHAPE) and len(mark.cells) == 1:
            alike[mark._replace(cells=())] += mark.cells
    for cells_alike in alike.values():
        places += [tuple(cells_alike), *pieces_of(cells_alike)]
    texts = {(mark.cells[0], mark.text) for mark in drawing if mark.text and mark.cells}
    for cells in dict.fromkeys(places):
        labels = sorted(text for cell, text in texts if cell in cells)
        position = side_and_line(layout, cells[0])
        outside = {"side": position[0], "line": position[1]} if position else {}
        yield _Site(cells, outside, labels)


def _values_for(field: Field, site: _Site, words: str) -> list[Any]:
    if field.key in site.outside:
        return [site.outside[field.key]]
    if field.key == "cells":
        return [site.cells]
    if field.key == "clues":
        place = site.outside or {"cells": site.cells}
        single = [numbers[0] for numbers in site.numbers if len(numbers) == 1]
        return [[{**place, "clue": clue}] for clue in (None, *single, *site.numbers, [])]
    drawn = _values_of_type(field.hint, site, words)
    return drawn if field.required else [field.default, *drawn]


def _values_of_type(hint: Any, site: _Site, words: str) -> list[Any]:
    if hint is bool:
        return [False, True]
    if hint is int or hint == int | None:
        return [number for numbers in site.numbers for number in numbers]
    if hint is str:
        return site.labels
    if hint is Cell:
        return list(dict.fromkeys(re.findall(_CELL, words)))
    if hint == tuple[int, ...]:
        return site.numbers
    if hint == tuple[tuple[int, ...], ...]:
        return [list(map(_numbers_in, groups)) for groups in _bracketed(r"[\d ]+", words)]
    if hint == tuple[Cells, ...]:
        return [list(map(parse_cells, groups)) for groups in _bracketed(f"(?:{_CELL} ?)+", words)]
    return [choice for choice in get_args(hint) if isinstance(choice, str)]


def _bracketed(pattern: str, words: str) -> list[list[str]]:
    """For each sentence that has any, its groups in brackets."""
    groups = [re.findall(rf"\(({pattern})\)", sentence) for sentence in words.split(". ")]
    return [each for each in groups if each]


def _numbers_in(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"-?[0-9]{1,12}", text)]

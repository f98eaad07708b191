"""A shading: each cell is shaded or not."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, Literal

from encoders.core.encoder import Encoder
from encoders.core.graphs.forest import LARGEST_TREE, Forest
from encoders.core.graphs.pieces import Pieces
from encoders.core.terms import TRUE, Lit, Model
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells, pieces_of
from encoders.model.layers.layer import Choices, Layer, rows_around
from encoders.model.layers.words import CALL, AllOf, Listed, Piece, Word
from encoders.model.layout import Layout
from encoders.model.shapes import Colouring, Shape
from encoders.model.solution import Solution

Colour = Literal["shaded", "unshaded"]

_SIGNS: Mapping[tuple[Hashable, ...], str] = {("shaded",): "#", ("unshaded",): "."}


class ShadingLiterals:
    """A literal for each cell, which is true if the cell is shaded."""

    def __init__(self, encoder: Encoder, layout: Layout) -> None:
        self._encoder = encoder
        self._layout = layout
        self.shaded = encoder.new_bools(layout.cells)
        self.counted_to = min(max(2, layout.digits[-1] + 1), LARGEST_TREE)
        """Just far enough to compare the size of an area with a digit."""

    def of_colour(self, colour: Colour) -> dict[Cell, Lit]:
        """For each cell, whether it is "shaded", or whether it is "unshaded"."""
        if colour == "shaded":
            return self.shaded
        return {cell: -lit for cell, lit in self.shaded.items()}

    def alike(self, one: Cell, other: Cell) -> Lit:
        """Whether two cells have one colour."""
        encoder, first, second = self._encoder, self.shaded[one], self.shaded[other]
        return encoder.any_of([encoder.all_of([first, second]), encoder.all_of([-first, -second])])

    @cached_property
    def areas(self) -> Pieces[Cell]:
        """The connected areas of both colours."""
        return Pieces(self._encoder, *self._graph(), is_induced=True)

    @cached_property
    def forest(self) -> Forest[Cell]:
        """The same areas. Their sizes stop at `counted_to`."""
        return Forest(self._encoder, *self._graph(), self.counted_to, saturates=True)

    def area(self, cell: Cell) -> Piece:
        return _Area(self.areas, cell, False, self)

    def shaded_areas(self) -> Listed:
        areas = {}
        for cell, is_shaded in self.shaded.items():
            areas[_Area(self.areas, cell, True, self)] = AllOf([self.areas.is_first(cell), is_shaded])
        return Listed(areas)

    def _graph(self) -> tuple[dict[Cell, Lit], dict[tuple[Cell, Cell], Lit]]:
        links = {edge: self.alike(*edge) for edge in self._layout.edges()}
        return dict.fromkeys(self._layout.cells, TRUE), links


@dataclass(frozen=True)
class _Area(Piece):
    """It may have any size, but the forest counts only so far."""

    shading: ShadingLiterals

    def sizes(self, compared_to: int | None) -> Sequence[Lit] | None:
        if compared_to is None or compared_to >= self.shading.counted_to:
            return None
        return self.shading.forest.sizes[self.cell]

    def forest_for_digits(self) -> Forest[Cell]:
        return self.shading.forest


class SolvedShading:
    """A shading in a solution."""

    def __init__(self, layout: Layout, shaded: Cells) -> None:
        self._layout = layout
        self.shaded = set(shaded)

    @cached_property
    def shaded_areas(self) -> list[Cells]:
        return pieces_of(self.shaded)

    @cached_property
    def area_of(self) -> dict[Cell, Cells]:
        unshaded_areas = pieces_of(set(self._layout.cells) - self.shaded)
        return {cell: area for area in (*self.shaded_areas, *unshaded_areas) for cell in area}


_WORDS = {
    CALL: Word(
        lambda solved, cell: cell in solved.shaded,
        lambda lits, cell: lits.shaded[cell],
        cells=1,
        is_test=True,
    ),
    "cells": Word(lambda solved: sorted(solved.shaded), lambda lits: Listed(lits.shaded)),
    "area": Word(lambda solved, cell: solved.area_of[cell], ShadingLiterals.area, cells=1),
    "areas": Word(lambda solved: solved.shaded_areas, ShadingLiterals.shaded_areas),
}


@dataclass
class Shading(Layer[ShadingLiterals, Cells]):
    """Its value is the shaded cells, in reading order. If it `is_sparse`, they are drawn as rings."""

    name: str
    is_sparse: bool = False

    value_type = Cells
    is_named_by_setter = True

    def declare(self, encoder: Encoder, board: Board) -> ShadingLiterals:
        return ShadingLiterals(encoder, board.layout)

    def read(self, unknowns: ShadingLiterals, model: Model) -> Cells:
        return tuple(cell for cell, lit in unknowns.shaded.items() if model.is_true(lit))

    def literals(self, unknowns: ShadingLiterals, value: Cells) -> list[Lit]:
        shaded = set(value)
        return [lit if cell in shaded else -lit for cell, lit in unknowns.shaded.items()]

    def possible_values(self, solution: Solution) -> Iterator[Cells]:
        cells = solution.layout.cells
        for size in range(len(cells) + 1):
            yield from combinations(cells, size)

    def validate(self, solution: Solution) -> None:
        super().validate(solution)
        cells = solution.layers[self.name]
        if list(cells) != sorted(set(cells)):
            raise InputError("expected each shaded cell once, in reading order")

    def words(self) -> Mapping[str, Word]:
        return _WORDS

    def solved(self, solution: Solution) -> SolvedShading:
        return SolvedShading(solution.layout, solution.layers[self.name])

    def choices(self, unknowns: ShadingLiterals) -> Choices:
        return {cell: {"shaded": lit, "unshaded": -lit} for cell, lit in unknowns.shaded.items()}

    def in_words(self, subject: Any, options: str, is_so: bool) -> str:
        if self.name == "shaded":
            return super().in_words(subject, options, is_so)
        return super().in_words(subject, self.name, is_so == (options == "shaded"))

    def describe_choices(self, options: Mapping[Cell, Sequence[Hashable]]) -> Iterator[str]:
        yield f'The shading "{self.name}" (# always shaded, . never shaded, ? open):'
        signs = {cell: _SIGNS.get(tuple(found), "?") for cell, found in options.items()}
        for row in rows_around(signs):
            yield "  " + " ".join(signs.get(cell, " ") for cell in row).rstrip()

    def choice_shapes(self, options: Mapping[Cell, Sequence[Hashable]]) -> Iterator[Shape]:
        shaded = tuple(cell for cell, found in options.items() if list(found) == ["shaded"])
        unshaded = tuple(cell for cell, found in options.items() if list(found) == ["unshaded"])
        yield Colouring(self.name, shaded, unshaded, self.is_sparse)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        """It shows nothing yet, but it keeps the shading's look the same in all pictures of the puzzle."""
        yield Colouring(self.name, is_sparse=self.is_sparse)

    def solution_shapes(self, solution: Solution) -> Iterator[Shape]:
        yield Colouring(self.name, solution.layers[self.name], is_sparse=self.is_sparse)

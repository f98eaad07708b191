"""The rule that cuts the grid into regions of any size."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Self

from encoders.core.encoder import Encoder
from encoders.errors import InputError, at, unknown
from encoders.model.board import Board
from encoders.model.cell import Cells
from encoders.model.layers.partition import Partition, PartitionLiterals, RegionLiterals, regions_in
from encoders.model.layers.shading import Colour, Shading, ShadingLiterals
from encoders.model.layout import Layout
from encoders.model.puzzle import Contextual, Puzzle
from encoders.model.rule import Example
from encoders.model.shapes import Badge, Note, Shape
from encoders.model.solution import Solution
from encoders.rules.bases import listed
from encoders.rules.layered.common import blank, require_layer_name


class CutIntoRegions(Contextual):
    """The grid is cut into orthogonally connected regions, which are to be deduced.

    Digits may repeat in a region, unless it is `distinct`. Other rules read the regions by their name:
    `region(c)`, `region.all`, `region.same(a, b)`, `region.has(c)`.
    """

    kind = "regions"
    on_grid_only = True
    examples = (
        Example(Layout(2, 3), distinct=True, one_each=["r1c1", "r2c3"]),
        Example(blank(2, 3), name_="pen", largest=3, cover=False, one_each=["r1c1", "r1c3"]),
        Example(Layout(2, digits=range(1, 4), houses=False), distinct=True, cover=False),
        Example(blank(3, 3), largest=5, one_each=["r1c1", "r2c2"]),
    )

    name_: Annotated[str, "the name of the regions, as in expressions"] = "region"
    largest: Annotated[int | None, "the most cells that a region can have"] = None
    cover: Annotated[bool | None, "whether every cell is in a region; true unless `of` is given"] = None
    distinct: Annotated[bool, "whether no digit repeats in a region"] = False
    one_each: Annotated[Cells, "cells of which every region has exactly one"] = ()
    of: Annotated[Colour | None, "the regions are the connected areas of this colour of a shading"] = None
    shading: Annotated[str, "the name of that shading, if the puzzle has several"] = ""

    def validate(self, layout: Layout) -> None:
        require_layer_name(self.name_, layout)
        if self.largest is not None and self.largest < 1:
            raise InputError(f"largest: a region has at least 1 cell, not {self.largest}")
        if self.of and self.cover:
            raise InputError(f"cover: only the {self.of} cells are in regions, so leave this key out")
        if self.shading and not self.of:
            raise InputError('shading: it needs of = "shaded" or of = "unshaded" beside it')
        if len(set(self.one_each)) < len(self.one_each):
            twice = next(cell for cell in self.one_each if self.one_each.count(cell) > 1)
            raise InputError(f"one_each: {twice} is listed twice")

    def in_puzzle(self, puzzle: Puzzle) -> Self:
        if not self.of:
            return self
        shadings = [layer.name for layer in puzzle.layers if isinstance(layer, Shading)]
        with at(self.kind):
            if not shadings:
                raise InputError("of: the puzzle has no shading; add a rule of the kind shading or yin-yang")
            if not self.shading and len(shadings) > 1:
                raise InputError(f"of: say with the key shading whether {listed(shadings, 'or')} is meant")
            if self.shading and self.shading not in shadings:
                raise unknown("shading", self.shading, shadings)
        return replace(self, shading=self.shading or shadings[0])

    @property
    def _covers(self) -> bool:
        return not self.of and self.cover is not False

    def _size_limit(self, layout: Layout) -> int:
        size = self.largest or len(layout.cells)
        return min(size, len(layout.digits)) if self.distinct else size

    def layers(self, layout: Layout) -> list[Partition]:
        return [Partition(self.name_, self._size_limit(layout), self._covers)]

    def encode(self, encoder: Encoder, board: Board) -> None:
        regions: PartitionLiterals = board.layer(self.name_)
        regions.require_at_most(encoder, self._size_limit(board.layout))
        if self._covers:
            encoder.clauses([lit] for lit in regions.inside.values())
        if self.distinct:
            require_distinct(encoder, board, regions)
        if self.one_each:
            for cell, is_inside in regions.inside.items():
                marked_mates = [regions.same(cell, marked) for marked in self.one_each]
                encoder.implies(is_inside, marked_mates)
                encoder.count(marked_mates, high=1)
        if self.of:
            shading: ShadingLiterals = board.layer(self.shading)
            for cell, has_colour in shading.of_colour(self.of).items():
                encoder.clauses([[-has_colour, regions.inside[cell]], [has_colour, -regions.inside[cell]]])
            for (one, other), is_joined in regions.joined.items():
                encoder.clause([-regions.inside[one], -regions.inside[other], is_joined])

    def holds(self, solution: Solution) -> bool:
        regions = regions_in(solution.layout, solution.layers[self.name_])
        if self.of and not self._are_the_areas(regions, solution):
            return False
        if self._covers and sum(map(len, regions)) < len(solution.layout.cells):
            return False
        return all(self._allows(region, solution) for region in regions)

    def _allows(self, region: Cells, solution: Solution) -> bool:
        if self.largest and len(region) > self.largest:
            return False
        if self.distinct and len(set(solution.digits(region))) < len(region):
            return False
        return not self.one_each or len(set(region) & set(self.one_each)) == 1

    def _are_the_areas(self, regions: list[Cells], solution: Solution) -> bool:
        """Regions are connected, so they are the areas if they fill the colour and none touches another."""
        layout = solution.layout
        coloured = set(solution.layers[self.shading])
        if self.of == "unshaded":
            coloured = set(layout.cells) - coloured
        if {cell for region in regions for cell in region} != coloured:
            return False
        for region in regions:
            around = {near for cell in region for near in layout.neighbours(cell)}.difference(region)
            if around & coloured:
                return False
        return True

    @property
    def _noun(self) -> str:
        return "region" if self.name_ == "region" else f'"{self.name_}" region'

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Note(f"{self._noun}s are to be found")
        if self.one_each:
            meaning = f"each {self._noun} has one yellow square"
            yield from (Badge((cell,), "", "square", 0.6, "yellow", meaning) for cell in self.one_each)

    def prose(self, layout: Layout) -> str:
        """Several sets of regions can share a grid, so every sentence names its own."""
        region = self._noun
        if self.of:
            in_shading = f' in the shading "{self.shading}"' if self.shading not in ("", "shaded") else ""
            lines = [f"Each orthogonally connected area of {self.of} cells{in_shading} is a {region}."]
        elif self._covers:
            lines = [f"Cut the grid into orthogonally connected {region}s."]
        else:
            lines = [f"Find orthogonally connected {region}s, which share no cell and may leave gaps."]
        if self.largest:
            lines.append(f"The size of a {region} is at most {self.largest}.")
        if self.distinct:
            lines.append(f"No digit repeats in a {region}.")
        if self.one_each:
            lines.append(f"Every {region} has exactly one of the cells {listed(self.one_each)}.")
        return "\n".join(lines)


def require_distinct(encoder: Encoder, board: Board, regions: RegionLiterals) -> None:
    """No digit repeats in a region."""
    for cell in board.layout.cells:
        for mate, same in regions.mates(cell).items():
            if cell < mate and not board.layout.in_one_house((cell, mate)):
                encoder.clauses(
                    [-same, -lit, -board.has(mate, digit)] for digit, lit in board.digits(cell).items()
                )

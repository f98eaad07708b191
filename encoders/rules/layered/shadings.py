"""Rules that shade some of the cells."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from encoders.core.encoder import Encoder
from encoders.core.graphs.areas import forbid_crossing
from encoders.core.graphs.connectivity import require_connected
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells, is_one_piece
from encoders.model.clues import Clue, ClueSet, HasOwnClues
from encoders.model.layers.shading import Colour, Shading, ShadingLiterals
from encoders.model.layout import Layout
from encoders.model.rule import Example, Rule
from encoders.model.shapes import Colouring, Note, Shape
from encoders.model.solution import Solution
from encoders.rules.bases import listed
from encoders.rules.layered.common import blank, require_layer_name

House = Literal["row", "column", "box"]

_BOTH: tuple[Colour, ...] = ("shaded", "unshaded")


class _Shades(Rule, HasOwnClues):
    """A rule that brings a shading, in which some cells may be given."""

    on_grid_only = True

    name_: Annotated[str, "the name of the shading, as in expressions"] = "shaded"
    shaded: Annotated[Cells, "cells that are given as shaded"] = ()
    unshaded: Annotated[Cells, "cells that are given as unshaded"] = ()

    def validate(self, layout: Layout) -> None:
        require_layer_name(self.name_, layout)
        if both := set(self.shaded) & set(self.unshaded):
            raise InputError(f"{min(both)} is given as both shaded and unshaded")

    def clue_set(self, layout: Layout) -> ClueSet:
        return _GivenCells(self, layout)


class ShadeCells(_Shades):
    """Each cell is shaded or not, which is to be deduced.

    Other rules read the shading by its name: `shaded(c)`, `shaded.cells`, `shaded.area(c)`, `shaded.areas`.
    """

    kind = "shading"
    examples = (
        Example(Layout(2, 3), connected=["shaded"], no_2x2=["shaded"], shaded=["r1c1"], unshaded=["r2c3"]),
        Example(Layout(2), name_="doubled", one_per=["column"], different_digits=True),
        Example(Layout(2, digits=range(1, 4)), one_per=["row"], different_digits=True),
        Example(blank(3, 3), connected=["unshaded"], no_2x2=_BOTH),
        Example(blank(3, 3), connected=_BOTH),
        Example(blank(1, 5), connected=_BOTH),
        Example(replace(blank(2, 3), boxes=((Cell(1, 2),),)), one_per=["row", "box"]),
    )

    connected: Annotated[tuple[Colour, ...], "colours that each form one orthogonally connected area"] = ()
    no_2x2: Annotated[tuple[Colour, ...], "colours that fill no 2x2 square"] = ()
    one_per: Annotated[tuple[House, ...], "houses that each have exactly one shaded cell"] = ()
    different_digits: Annotated[bool, "whether the shaded cells all hold different digits"] = False

    def __post_init__(self) -> None:
        for key in ("connected", "no_2x2", "one_per"):
            if isinstance(word := getattr(self, key), str):
                vars(self)[key] = (word,)  # One word stands for a list of one.
        super().__post_init__()

    def validate(self, layout: Layout) -> None:
        super().validate(layout)
        if "box" in self.one_per and not layout.boxes:
            raise InputError("one_per: this grid has no boxes")

    def layers(self, layout: Layout) -> list[Shading]:
        return [Shading(self.name_, is_sparse=bool(self.one_per))]

    def encode(self, encoder: Encoder, board: Board) -> None:
        layout = board.layout
        shading: ShadingLiterals = board.layer(self.name_)
        shaded = shading.shaded
        encoder.clauses([shaded[cell]] for cell in self.shaded)
        encoder.clauses([-shaded[cell]] for cell in self.unshaded)
        for colour in self.connected:
            require_connected(encoder, shading.of_colour(colour), layout.edges())
        if set(self.connected) == set(_BOTH):
            forbid_crossing(encoder, layout.places, shaded, shading.of_colour("unshaded"))
        for colour in self.no_2x2:
            has_colour = shading.of_colour(colour)
            encoder.clauses([-has_colour[cell] for cell in square] for square in layout.squares())
        houses = {"row": layout.rows, "column": layout.columns, "box": layout.boxes}
        for sort in self.one_per:
            for house in houses[sort]:
                encoder.count([shaded[cell] for cell in house], 1, 1)
        if self.different_digits:
            for grid in layout.cells_by_grid:
                within = [sum(map(set(grid).issuperset, houses[sort])) for sort in self.one_per]
                uses_every_digit = max(within, default=0) >= len(layout.digits)
                for digit in layout.digits:
                    places = [encoder.all_of([shaded[cell], board.has(cell, digit)]) for cell in grid]
                    encoder.count(places, 1 if uses_every_digit else 0, 1)

    def holds(self, solution: Solution) -> bool:
        shaded = set(solution.layers[self.name_])
        cells_of = {"shaded": shaded, "unshaded": set(solution.layout.cells) - shaded}
        if not shaded.issuperset(self.shaded) or not shaded.isdisjoint(self.unshaded):
            return False
        for in_grid in map(shaded.intersection, solution.layout.cells_by_grid):
            if self.different_digits and len(set(solution.digits(in_grid))) < len(in_grid):
                return False
        return (
            all(_has_one_per(sort, shaded, solution.layout) for sort in self.one_per)
            and all(is_one_piece(cells_of[colour]) for colour in self.connected)
            and not any(_has_2x2(cells_of[colour]) for colour in self.no_2x2)
        )

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Colouring(self.name_, self.shaded, self.unshaded, is_sparse=bool(self.one_per))
        yield Note(
            "cells are to be shaded" if self.name_ == "shaded" else f"{self.name_} cells are to be found"
        )

    def prose(self, layout: Layout) -> str:
        """Several shadings can share a grid, so every sentence names its own."""
        words: dict[Colour, str] = {"shaded": "shaded", "unshaded": "unshaded"}
        lines = ["Shade some cells."]
        if self.name_ != "shaded":
            words = {"shaded": f'"{self.name_}"', "unshaded": f'non-"{self.name_}"'}
            lines = [f'Mark some cells as "{self.name_}".']
        for colour in self.connected:
            lines.append(f"There are {words[colour]} cells, and they form one orthogonally connected area.")
        for colour in self.no_2x2:
            lines.append(f"No 2x2 square has only {words[colour]} cells.")
        if self.one_per:
            lines.append(f"Each {listed(self.one_per)} has exactly one {words['shaded']} cell.")
        if self.different_digits:
            where = " of one grid" if layout.grids else ""
            lines.append(f"No two {words['shaded']} cells{where} hold the same digit.")
        if self.shaded:
            lines.append(f"Given as {words['shaded']}: {listed(self.shaded)}.")
        if self.unshaded:
            lines.append(f"Given as {words['unshaded']}: {listed(self.unshaded)}.")
        return "\n".join(lines)


class YinYang(_Shades):
    """The shaded cells are orthogonally connected, and so are the others. No 2x2 square has only one colour.

    It is short for a `shading` with both colours in `connected` and in `no_2x2`.
    """

    kind = "yin-yang"
    examples = (
        Example(Layout(2, 3), shaded=["r1c1"], unshaded=["r2c3"]),
        Example(blank(3, 3), name_="yin"),
    )

    @property
    def _spelt_out(self) -> ShadeCells:
        return ShadeCells(self.name_, self.shaded, self.unshaded, connected=_BOTH, no_2x2=_BOTH)

    def layers(self, layout: Layout) -> list[Shading]:
        return self._spelt_out.layers(layout)

    def encode(self, encoder: Encoder, board: Board) -> None:
        self._spelt_out.encode(encoder, board)

    def holds(self, solution: Solution) -> bool:
        shaded = set(solution.layers[self.name_])
        unshaded = set(solution.layout.cells) - shaded
        if not (shaded.issuperset(self.shaded) and unshaded.issuperset(self.unshaded)):
            return False
        return all(is_one_piece(cells) and not _has_2x2(cells) for cells in (shaded, unshaded))

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Colouring(self.name_, self.shaded, self.unshaded)
        yield Note(self.kind)

    def prose(self, layout: Layout) -> str:
        return self._spelt_out.prose(layout)


def _has_one_per(sort: House, shaded: set[Cell], layout: Layout) -> bool:
    houses = {"row": layout.rows, "column": layout.columns, "box": layout.boxes}[sort]
    return all(len(shaded.intersection(house)) == 1 for house in houses)


def _has_2x2(cells: set[Cell]) -> bool:
    return any({cell.shifted(0, 1), cell.shifted(1, 0), cell.shifted(1, 1)} <= cells for cell in cells)


class _GivenCells(ClueSet):
    """Each given cell is a clue. The rest of the rule stays, since other rules need its layer."""

    rule: _Shades

    def __init__(self, rule: _Shades, layout: Layout) -> None:
        super().__init__(rule, layout)
        self.base = [self.keeping([])]
        of_layer = "" if rule.name_ == "shaded" else f' of "{rule.name_}"'
        self.clues = [
            Clue(f"the shaded cell {cell}{of_layer}", (cell,), ShadeCells(rule.name_, shaded=(cell,)))
            for cell in dict.fromkeys(rule.shaded)
        ]
        self.clues += [
            Clue(f"the unshaded cell {cell}{of_layer}", (cell,), ShadeCells(rule.name_, unshaded=(cell,)))
            for cell in dict.fromkeys(rule.unshaded)
        ]

    def keeping(self, clues: Sequence[Clue]) -> Rule:
        kept = {clue.cells[0] for clue in clues}
        return replace(
            self.rule,
            shaded=tuple(cell for cell in self.rule.shaded if cell in kept),
            unshaded=tuple(cell for cell in self.rule.unshaded if cell in kept),
        )

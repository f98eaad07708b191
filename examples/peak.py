"""A rule of your own. docs/plug-ins.md explains it."""

from typing import Annotated

from encoders import Board, Cells, Encoder, Example, InputError, Layout, Line, Rule, Solution


class Peak(Rule):
    """The first digit on the line is higher than all the others."""

    kind = "peak"
    examples = (Example(cells=["r1c2", "r2c2", "r2c3"]),)

    cells: Annotated[Cells, "the peak, then the other cells"]

    def validate(self, layout: Layout) -> None:
        if len(self.cells) < 2:
            raise InputError("it needs at least two cells")

    def encode(self, encoder: Encoder, board: Board) -> None:
        peak, *others = self.cells
        for other in others:
            encoder.linear([(1, board[peak]), (-1, board[other])], low=1)

    def holds(self, solution: Solution) -> bool:
        peak, *others = solution.digits(self.cells)
        return peak > max(others)

    def shapes(self, layout: Layout) -> list[Line]:
        return [Line(self.cells, "orange", start="diamond")]

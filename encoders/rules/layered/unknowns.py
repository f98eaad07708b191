"""The rule that adds unknown numbers."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from encoders import limits
from encoders.core.encoder import Encoder
from encoders.errors import InputError, at, quoted
from encoders.model.board import Board
from encoders.model.layers.numbers import Numbers, NumberUnknowns, in_spans
from encoders.model.layout import Layout
from encoders.model.rule import Example, Rule
from encoders.model.shapes import Note, Shape
from encoders.model.solution import Solution
from encoders.rules.layered.common import blank, require_layer_name

_SPAN = re.compile(r"\s*(-?\d{1,18})\s*-\s*(-?\d{1,18})\s*")


class Unknown(Rule):
    """A number is to be deduced beside the digits; or a list of numbers, or one for each cell or edge.

    Other rules read it by its name: `n`, `n[0]`, `n(c)` or `n(a, b)`. An edge is a pair of orthogonal
    neighbours.
    """

    kind = "unknown"
    examples = (
        Example(Layout(2), name_="total", values="3-5", count=2, distinct=True),
        Example(blank(2, 2), name_="n", values=[-3, 0, 2]),
        Example(blank(2, 2), name_="height", values="-1-2", per="cell", distinct=True),
        Example(blank(2, 2), name_="flow", values=[0, 1], per="edge"),
    )

    name_: Annotated[str, "its name, as in expressions"]
    values: Annotated[str | tuple[int, ...], 'what it can be: a span such as "1-45" or "-9-9", or a list']
    count: Annotated[int | None, "it is a list of so many numbers"] = None
    per: Annotated[Literal["cell", "edge"] | None, "there is one number for each of these"] = None
    distinct: Annotated[bool, "whether the numbers all differ"] = False

    def validate(self, layout: Layout) -> None:
        require_layer_name(self.name_, layout)
        with at("values"):
            if not self._values:
                raise InputError("there are none; a span has its lowest value first")
            limits.enforce(len(self._values), limits.UNKNOWN_VALUES, "values")
            limits.enforce(max(map(abs, self._values)), limits.UNKNOWN_SIZE, "for a value, of either sign")
        if self.count is not None:
            with at("count"):
                if self.per:
                    raise InputError("give count or per, not both")
                if self.count < 1:
                    raise InputError(f"a list has at least 1 number, not {self.count}")
                limits.enforce(self.count, limits.LIST_ITEMS, "numbers")
        if self.distinct and self.count is None and not self.per:
            raise InputError("distinct: there is only one number; give count or per")

    @property
    def _values(self) -> Sequence[int]:
        if not isinstance(self.values, str):
            return tuple(sorted(set(self.values)))
        if not (span := _SPAN.fullmatch(self.values)):
            raise InputError(f'expected a span such as "1-45" or a list, found {quoted(self.values)}')
        return range(int(span[1]), int(span[2]) + 1)

    def layers(self, layout: Layout) -> list[Numbers]:
        return [Numbers(self.name_, self._values, self.count, self.per)]

    def encode(self, encoder: Encoder, board: Board) -> None:
        numbers: NumberUnknowns = board.layer(self.name_)
        if self.distinct:
            encoder.all_different(numbers.values())

    def holds(self, solution: Solution) -> bool:
        """That each number is among the values is for the layer to check."""
        [layer] = self.layers(solution.layout)
        numbers = layer.solved(solution).values()
        return not self.distinct or len(set(numbers)) == len(numbers)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        yield Note(f"unknown {self.name_}")

    def prose(self, layout: Layout) -> str:
        name, among = f'"{self.name_}"', f"among {in_spans(self._values)}"
        if self.per:
            place = "cell" if self.per == "cell" else "pair of orthogonal neighbours"
            lines = [f"Find a number {name} for each {place}, {among}."]
        elif self.count:
            lines = [f"Find a list {name} of {self.count} numbers {among}."]
        else:
            lines = [f"Find a number {name} {among}."]
        if self.distinct:
            lines.append(f"The numbers {name} all differ.")
        return "\n".join(lines)

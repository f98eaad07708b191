"""Unknown numbers: one, a list of them, or one for each cell or edge."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from operator import itemgetter
from textwrap import wrap
from typing import Any, Literal

from encoders.core.encoder import Encoder
from encoders.core.terms import FALSE, Int, Lit, Model
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import names
from encoders.model.fields import plain
from encoders.model.layers.layer import Choices, Layer
from encoders.model.layers.words import CALL, ITSELF, Word
from encoders.model.layout import Layout
from encoders.model.shapes import Shape, Table
from encoders.model.solution import Rows, Solution, by_cell, in_rows

Key = tuple[Any, ...]
"""Which number is meant: `()`, `(index,)`, `(cell,)`, or an edge's two cells in reading order."""

Value = int | tuple[int, ...] | Rows


class NumberUnknowns(dict[Key, Int]):
    """The integer for each key."""

    def __init__(self, encoder: Encoder, layout: Layout, keys: Sequence[Key], values: Sequence[int]) -> None:
        self.layout = layout
        encoder.expect(2 * len(keys) * len(values))
        super().__init__({key: encoder.new_int(values, "{rule}_{}", key) for key in keys})
        self.options = {key: encoder.literals(integer) for key, integer in self.items()}
        """For each key, the literal of each value."""


@dataclass
class Numbers(Layer[NumberUnknowns, Value]):
    """Its value is a number, a tuple of `count`, `Rows`, or a tuple in the order of `layout.edges()`."""

    name: str
    values: Sequence[int]
    count: int | None = None
    per: Literal["cell", "edge"] | None = None

    is_named_by_setter = True

    def __post_init__(self) -> None:
        if self.per == "cell":
            self.value_type = Rows
        else:
            self.value_type = int if self._is_single else tuple[int, ...]

    @property
    def _is_single(self) -> bool:
        return self.per is None and self.count is None

    def keys(self, layout: Layout) -> list[Key]:
        if self.per == "cell":
            return [(cell,) for cell in layout.cells]
        if self.per == "edge":
            return list(layout.edges())
        if self.count is None:
            return [()]
        return [(index,) for index in range(self.count)]

    def solved(self, solution: Solution) -> dict[Key, int]:
        """The numbers in a solution."""
        return dict(zip(self.keys(solution.layout), self._flat(solution.layers[self.name]), strict=True))

    def _flat(self, value: Any) -> list[int]:
        if self.per == "cell":
            return [number for row in value for number in row if number is not None]
        return [value] if self._is_single else list(value)

    def _shaped(self, layout: Layout, numbers: dict[Key, int]) -> Value:
        if self.per == "cell":
            return in_rows(layout, {cell: number for (cell,), number in numbers.items()})
        return numbers[()] if self._is_single else tuple(numbers.values())

    def declare(self, encoder: Encoder, board: Board) -> NumberUnknowns:
        return NumberUnknowns(encoder, board.layout, self.keys(board.layout), self.values)

    def read(self, unknowns: NumberUnknowns, model: Model) -> Value:
        return self._shaped(unknowns.layout, {key: model.value(integer) for key, integer in unknowns.items()})

    def literals(self, unknowns: NumberUnknowns, value: Value) -> list[Lit]:
        pairs = zip(unknowns.options.values(), self._flat(value), strict=True)
        return [options.get(number, FALSE) for options, number in pairs]

    def possible_values(self, solution: Solution) -> Iterator[Value]:
        keys = self.keys(solution.layout)
        for numbers in product(self.values, repeat=len(keys)):
            yield self._shaped(solution.layout, dict(zip(keys, numbers, strict=True)))

    def validate(self, solution: Solution) -> None:
        value = solution.layers[self.name]
        if self.per == "cell":
            by_cell(solution.layout, value)
        numbers, expected = self._flat(value), len(self.keys(solution.layout))
        if len(numbers) != expected:
            raise InputError(f"expected {expected} numbers, found {len(numbers)}")
        if strangers := set(numbers).difference(self.values):
            raise InputError(f"{min(strangers)} is not among its values")

    def words(self) -> Mapping[str, Word]:
        if self.per:
            word = Word(
                lambda numbers, *cells: numbers.get(cells, numbers.get(cells[::-1])),
                lambda integers, *cells: integers.get(tuple(sorted(cells))),
                cells=1 if self.per == "cell" else 2,
            )
            return {CALL: word}
        if self.count is None:
            return {ITSELF: Word(itemgetter(()), itemgetter(()))}
        return {ITSELF: Word(lambda numbers: [*numbers.values()], lambda integers: [*integers.values()])}

    def choices(self, unknowns: NumberUnknowns) -> Choices:
        return {self._called(key): options for key, options in unknowns.options.items()}

    def _called(self, key: Key) -> str:
        """One number as an expression names it."""
        if self.per:
            return f"{self.name}({names(key, ', ')})"
        return f"{self.name}[{key[0]}]" if key else self.name

    def describe_choices(self, options: Mapping[Any, Sequence[Any]]) -> Iterator[str]:
        """Numbers with the same options share a line, and the forced ones come first."""
        subjects = defaultdict(list)
        for subject, found in options.items():
            if found:
                subjects[tuple(found)].append(subject)
        for found in sorted(subjects, key=lambda found: (len(found) > 1, found)):
            verb = "must be" if len(found) == 1 else "can be"
            line = f"{', '.join(subjects[found])} {verb} {in_spans(found)}"
            yield from wrap(line, 100, subsequent_indent="  ")

    def choice_shapes(self, options: Mapping[Any, Sequence[Any]]) -> Iterator[Shape]:
        if not self.per:
            yield from map(Table, self.describe_choices(options))

    def solution_shapes(self, solution: Solution) -> Iterator[Shape]:
        yield self._table(solution) if self.per else Table(self._equation(solution))

    def explain(self, solution: Solution) -> Iterator[str]:
        if not self.per:
            yield self._equation(solution)
            return
        table = self._table(solution)
        width = max(len(text) for row in table.rows for text in row)
        yield f"{table.title}:"
        for row in table.rows:
            yield "  " + " ".join(text.rjust(width) for text in row).rstrip()

    def _equation(self, solution: Solution) -> str:
        return f"{self.name} = {plain(solution.layers[self.name])}"

    def _table(self, solution: Solution) -> Table:
        layout = solution.layout
        if self.per == "cell":
            rows = tuple(
                tuple("" if each is None else str(each) for each in row) for row in solution.layers[self.name]
            )
            return Table(f"{self.name}, for each cell", rows)
        # Every second place of every second row is a cell, and the edges lie between them.
        texts = [[""] * (2 * layout.width - 1) for _ in range(2 * layout.height - 1)]
        for cell in layout.cells:
            texts[2 * cell.row - 2][2 * cell.column - 2] = "·"
        for (one, other), number in self.solved(solution).items():
            texts[one.row + other.row - 2][one.column + other.column - 2] = str(number)
        return Table(f"{self.name}, between the cells", tuple(map(tuple, texts)))


def in_spans(values: Sequence[int]) -> str:
    """Rising numbers in short, such as "1 to 4, 7, 8"."""
    runs: list[list[int]] = []
    for value in values:
        if runs and runs[-1][-1] == value - 1:
            runs[-1].append(value)
        else:
            runs.append([value])
    return ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)

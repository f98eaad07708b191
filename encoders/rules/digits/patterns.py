"""Rules that allow any sequences of digits: those of a table, a regular expression or an automaton."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import Annotated, Any

from encoders import limits
from encoders.core import regex
from encoders.core.automata import require_accepted
from encoders.core.encoder import Encoder
from encoders.core.tables import require_table
from encoders.errors import InputError
from encoders.model.board import Board
from encoders.model.cell import Cells
from encoders.model.layout import KING, Layout
from encoders.model.rule import Example, Rule
from encoders.model.shapes import Line, Note, Shape
from encoders.model.solution import Solution
from encoders.rules.bases import bracketed, listed, require_at_least

BREAK = -1
"""The symbol that an automaton reads between two stretches of a line."""


class _OnLines(Rule):
    clue_field = "lines"

    lines: Annotated[tuple[Cells, ...], "the lists of cells that it applies to, each on its own"]

    def validate(self, layout: Layout) -> None:
        require_at_least(min(map(len, self.lines), default=0), 1, "the number of cells in a line")

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        """Lines that jump about would only hide the grid."""
        steps = [step for line in self.lines for step in pairwise(line)]
        if all(following in layout.neighbours(cell, KING) for cell, following in steps):
            yield from (Line(line, "violet", 0.05, start="bulb") for line in self.lines)
        yield Note(f"{self.kind}: see the rules")


class Table(_OnLines):
    """The cells hold one of the allowed tuples of digits."""

    kind = "table"
    examples = (
        Example(lines=[["r1c1", "r1c2", "r1c3"]], allowed=[[1, 2, 3], [1, 3, 2], [4, 3, 2], [4, 4, 4]]),
        Example(lines=[["r1c1", "r1c2"], ["r1c2", "r1c3"]], allowed=[[1, 2], [2, 4], [2, 2], [9, 1]]),
    )

    allowed: Annotated[tuple[tuple[int, ...], ...], "the tuples, each as long as a line"]

    def validate(self, layout: Layout) -> None:
        super().validate(layout)
        if len({len(each) for each in (*self.lines, *self.allowed)}) > 1:
            raise InputError("the lines and the tuples must all have one length")

    def encode(self, encoder: Encoder, board: Board) -> None:
        for line in self.lines:
            require_table(encoder, board.unknowns(line), self.allowed)

    def holds(self, solution: Solution) -> bool:
        return {tuple(solution.digits(line)) for line in self.lines}.issubset(self.allowed)

    def prose(self, layout: Layout) -> str:
        return (
            f"Read in order, the digits of each of {bracketed(self.lines)} "
            f"are among {bracketed(self.allowed)}."
        )


class Regex(_OnLines):
    """The digits along a line match a regular expression. A is 10, B is 11, and so on.

    It may use . [...] [^...] ( ) | * + ? {n} {n,} {n,m}.
    """

    kind = "regex"
    examples = (
        Example(lines=[["r1c1", "r1c2", "r1c3", "r1c4"]], pattern=".*(12|2.?4).*"),
        Example(lines=[["r1c1", "r1c2", "r1c3", "r1c4"]], pattern="([^1-2]+|1{2})(2?|(13*)*){1,2}.{0,}4"),
    )

    pattern: Annotated[str, "the expression, which must match the whole line"]

    def validate(self, layout: Layout) -> None:
        super().validate(layout)
        limits.enforce(layout.digits[-1], len(regex.SYMBOLS) - 1, "for the highest digit under a regex")
        regex.parse(self.pattern)

    def encode(self, encoder: Encoder, board: Board) -> None:
        positions = regex.Positions(self.pattern)
        step, accepts = cache(positions.after), positions.accepting.__contains__
        for line in self.lines:
            require_accepted(encoder, board.unknowns(line), [0], step, accepts)

    def holds(self, solution: Solution) -> bool:
        import re2  # Python's own engine backtracks, which on some patterns never ends.

        texts = ("".join(regex.SYMBOLS[digit] for digit in solution.digits(line)) for line in self.lines)
        pattern = "".join(self.pattern.upper().split())
        pattern = re.sub(r"(?<=[{,])0+(?=[0-9])", "", pattern)  # RE2 takes {03} for plain characters.
        return all(re2.fullmatch(pattern, text) for text in texts)

    def shapes(self, layout: Layout) -> Iterator[Shape]:
        return (Line(line, "violet", 0.05, start="bulb", label=self.pattern) for line in self.lines)

    def prose(self, layout: Layout) -> str:
        pattern = "".join(self.pattern.split())
        return (
            f"Read in order, the digits of each of {bracketed(self.lines)} "
            f'match the whole regular expression "{pattern}".\n'
            "In a regular expression, A is 10, B is 11, and so on."
        )


class Automaton(_OnLines):
    """A finite automaton, which need not be deterministic, accepts the digits along a line."""

    kind = "automaton"
    examples = (
        Example(
            lines=[["r1c1", "r1c2", "r1c3"]],
            transitions=[[0, 0, 1, 2, 3, 4], [0, 1, 2], [1, 2, 3, 4], [2, 2, 1, 4]],
            accept=[2],
        ),
        Example(
            lines=[["r1c1", "r1c2"]],
            transitions=[[0, 1, 1, 2], [1, 2, BREAK], [2, 0, 2, 3]],
            accept=[0],
            breaks=[1],
        ),
    )

    transitions: Annotated[
        tuple[tuple[int, ...], ...], "each is a state, the next state, and the digits that lead there"
    ]
    accept: Annotated[tuple[int, ...], "the states in which a line may end"]
    start: Annotated[tuple[int, ...], "the states in which it may begin"] = (0,)
    breaks: Annotated[tuple[int, ...], "after so many cells of a line, the symbol -1 is read"] = ()

    def validate(self, layout: Layout) -> None:
        super().validate(layout)
        require_at_least(min(map(len, self.transitions), default=3), 3, "the length of a transition")
        require_at_least(min(self.breaks, default=0), 0, "the place of a break")

    def with_breaks(self, symbols: list[Any], mark: object) -> list[Any]:
        for place in sorted(self.breaks, reverse=True):
            symbols.insert(place, mark)
        return symbols

    def encode(self, encoder: Encoder, board: Board) -> None:
        onward = defaultdict(list)
        for state, following, *symbols in self.transitions:
            for symbol in symbols:
                onward[state, symbol].append(following)
        mark = encoder.new_int([BREAK], "{rule}_break") if self.breaks else None
        accepting = set(self.accept)

        def step(state: int, symbol: int) -> Sequence[int]:
            return onward.get((state, symbol), ())

        # Rules that differ only in their lines share the work of unrolling the automaton.
        unrolled = board.shared(replace(self, lines=()), dict[Hashable, Any])
        for line in self.lines:
            unknowns = self.with_breaks(board.unknowns(line), mark)
            require_accepted(encoder, unknowns, self.start, step, accepting.__contains__, unrolled)

    def holds(self, solution: Solution) -> bool:
        leaving = defaultdict(list)
        for state, following, *symbols in self.transitions:
            leaving[state].append((following, symbols))
        for line in self.lines:
            states = set(self.start)
            for symbol in self._symbols_read(solution.digits(line)):
                moves = [move for state in states for move in leaving[state]]
                states = {following for following, symbols in moves if symbol in symbols}
            if states.isdisjoint(self.accept):
                return False
        return True

    def _symbols_read(self, digits: list[int]) -> Iterator[int]:
        """For the plain check. A break beyond the end of a line is read at its end."""
        for passed, digit in enumerate(digits):
            yield from (BREAK for place in self.breaks if place == passed)
            yield digit
        yield from (BREAK for place in self.breaks if place >= len(digits))

    def prose(self, layout: Layout) -> str:
        moves = "; ".join(
            f"from {state} to {following} on {listed(symbols, 'or')}"
            for state, following, *symbols in self.transitions
        )
        text = (
            f"Read in order, the digits of each of {bracketed(self.lines)} can lead from state "
            f"{listed(self.start, 'or')} to state {listed(self.accept, 'or')} by these moves: {moves}."
        )
        if self.breaks:
            text += f" The symbol {BREAK} is also read after so many cells: {listed(self.breaks)}."
        return text

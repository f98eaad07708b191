"""What the workbench's answers share. One that is not `complete` was cut short by the time limit."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from textwrap import fill
from typing import Any, Literal

from encoders.analysis.results import DONE, MEANINGS, NO, UNDECIDED, Searched
from encoders.model.cell import Cell, Cells, names
from encoders.model.clues import Clue
from encoders.model.puzzle import Puzzle
from encoders.model.shapes import Badge, Note, Shade, Shape

Digits = Mapping[Cell, tuple[int, ...]]


@dataclass(frozen=True, kw_only=True)
class Finding(Searched):
    """An answer that can be told in lines, and shown by marking cells."""

    complete: bool = False

    @property
    def status(self) -> int:
        if not self.complete:
            return UNDECIDED
        return DONE if self._is_good() else NO

    def _is_good(self) -> bool:
        raise NotImplementedError

    def lines(self) -> list[str]:
        """In words. The last line sums it up."""
        raise NotImplementedError

    def marked(self) -> Cells:
        return ()

    def written(self) -> Digits:
        """The digits to show in cells, besides the givens."""
        return {}

    @property
    def statement(self) -> str:
        return self.scoped(self.lines()[-1] + ("" if self.complete else " (partial: time ran out)"))

    def shapes(self) -> list[Shape]:
        separator = "" if self.puzzle.layout.digits[-1] < 10 else " "
        digits = [
            Badge(
                (cell,),
                fill(separator.join(map(str, each)), 5),
                size=0.55 if len(each) == 1 else 0.26,
                fill="ink",
            )
            for cell, each in self.written().items()
        ]
        return [Shade(self.marked(), "yellow"), *digits, Note(self.statement)]

    def _repr_svg_(self) -> str:
        return self._picture(None, *self.shapes())

    def to_json(self) -> dict[str, Any]:
        return {"complete": self.complete} | super().to_json()


@dataclass(frozen=True)
class Offer:
    """Edits that `why` offers to make together, and the verdict that solving the edited puzzle gave."""

    edits: tuple[str, ...]
    """In the setter's words, such as "add the wall at r2c3"."""
    cells: Cells
    verdict: Literal["none", "unique", "multiple"]
    puzzle: Puzzle = field(repr=False)
    """The puzzle after the edits."""
    costs: tuple[str, ...] = ()
    """What is amiss afterwards, such as a solution code or a layer that is not forced."""
    count: int | None = None
    """How many solutions are left, if there are several and they were counted."""
    given: tuple[Cell, int] | None = field(default=None, repr=False)
    """If the edit adds a given: its cell and digit."""

    @property
    def outcome(self) -> str:
        """What the puzzle is like after the edits."""
        if self.verdict == "none":
            return "then it still has no solution"
        solutions = f"{self.count} solutions" if self.count else MEANINGS[self.verdict]
        return "; ".join([f"then it has {solutions}", *self.costs])

    @property
    def text(self) -> str:
        return "; ".join(self.edits)

    def to_json(self) -> dict[str, object]:
        return {
            "text": self.text,
            "edits": list(self.edits),
            "cells": names(self.cells).split(),
            "verdict": self.verdict,
            "costs": list(self.costs),
            "count": self.count,
        }


def cells_of(clues: Iterable[Clue]) -> Cells:
    return tuple(sorted({cell for clue in clues for cell in clue.cells}))


def clues_as_json(clues: Iterable[Clue]) -> list[dict[str, object]]:
    return [clue.to_json() for clue in clues]


def joined(clues: Iterable[Clue]) -> str:
    return "; ".join(clue.name for clue in clues)


def told(broken: Sequence[Clue]) -> str:
    """One clue that a grid breaks, or several that cannot hold on it together."""
    if len(broken) == 1 and broken[0].part:
        return broken[0].name
    if any(clue.part for clue in broken):
        return f"{joined(broken)}, which cannot all hold"
    alone, together = broken[0].failures
    return f"{joined(broken)}: {alone if len(broken) == 1 else together}"

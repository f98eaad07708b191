"""The workbench's answers. One that is not `complete` was cut short by the time limit."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from textwrap import fill
from typing import Any, Literal

from encoders.analysis.results import DONE, MEANINGS, NO, UNDECIDED, Searched
from encoders.analysis.steps.step import Step
from encoders.internal import internal
from encoders.model.cell import Cell, Cells, names
from encoders.model.clues import Clue
from encoders.model.fields import plain
from encoders.model.frozen import FrozenMap
from encoders.model.puzzle import Puzzle
from encoders.model.shapes import Badge, Note, Shade, Shape

Verdict = Literal["none", "unique", "multiple", "unknown"]
Digits = Mapping[Cell, tuple[int, ...]]


@dataclass(frozen=True, kw_only=True)
class Finding(Searched):
    """An answer that can be told in lines, and shown by marking cells."""

    complete: bool

    @property
    def status(self) -> int:
        if not self.complete:
            return UNDECIDED
        return DONE if self._is_good() else NO

    def _is_good(self) -> bool:
        raise NotImplementedError

    @internal
    def lines(self) -> list[str]:
        """In words. The last line sums it up."""
        raise NotImplementedError

    @internal
    def marked(self) -> Cells:
        return ()

    @internal
    def written(self) -> Digits:
        """The digits to show in cells, besides the givens."""
        return {}

    @property
    def statement(self) -> str:
        return self.scoped(self.lines()[-1] + ("" if self.complete else " (partial: time ran out)"))

    @internal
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
        from encoders.render.pictures import svg

        return svg.write(self.puzzle, more=self.shapes())

    def to_json(self) -> dict[str, Any]:
        return {"complete": self.complete} | super().to_json()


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


@dataclass(frozen=True, kw_only=True)
class CandidatesResult(Finding):
    """Each digit and each option is taken in some solution. If it is `complete`, there are no others."""

    candidates: Digits
    layers: Mapping[str, Mapping[Any, tuple[Any, ...]]]
    """For each layer, the possible options of each thing that it decides."""

    @property
    def stops(self) -> Mapping[Cell, Cells]:
        """For the start of each thing that moves, such as a tile, the cells where it can end."""
        stops = {}
        for choices in self.layers.values():
            for subject, options in choices.items():
                if options and all(isinstance(option, Cell) for option in options):
                    stops[subject] = options
        return FrozenMap(stops)

    def _is_good(self) -> bool:
        return any(self.candidates.values())

    def lines(self) -> list[str]:
        if self.complete and not self._is_good():
            return [f"none: {MEANINGS['none']}"]
        lines: list[str] = []
        if self.layers and not self.complete:
            lines.append("Time ran out, so what seems forced below may have other options.")
        for layer in self.puzzle.layers:
            if layer.name in self.layers:
                lines += layer.describe_choices(self.layers[layer.name])
        total = sum(map(len, self.candidates.values()))
        return [*lines, f"{total} candidates, and {len(self.marked())} cells with a choice"]

    def marked(self) -> Cells:
        return tuple(cell for cell, digits in self.candidates.items() if len(digits) > 1)

    def written(self) -> Digits:
        return self.candidates

    def shapes(self) -> list[Shape]:
        shapes: list[Shape] = []
        for layer in self.puzzle.layers:
            if layer.name in self.layers and self.complete:
                shapes += layer.choice_shapes(self.layers[layer.name])
        return shapes + super().shapes()

    def to_json(self) -> dict[str, Any]:
        rows = [[list(self.candidates[cell]) for cell in row] for row in self.puzzle.layout.rows]
        own = {"candidates": rows, "stops": plain(self.stops), "layers": plain(self.layers)}
        return own | super().to_json()


@dataclass(frozen=True, kw_only=True)
class RedundantResult(Finding):
    verdict: Verdict
    needless: tuple[Clue, ...] = ()
    """Each can go, but perhaps not together with the others."""
    removed: tuple[Clue, ...] = ()
    minimized: Puzzle | None = field(default=None, repr=False)
    """Unique, and without the `removed` clues. It is minimal only if the result is `complete`."""

    def _is_good(self) -> bool:
        return self.verdict == "unique"

    def lines(self) -> list[str]:
        if self.verdict != "unique":
            return [f"{self.verdict}: {MEANINGS[self.verdict]}; only a unique puzzle can have needless clues"]
        lines = [f"Can be removed: {clue.name}" for clue in self.needless]
        if self.minimized:
            state = "no other can go" if self.complete else "more may be able to go"
            return [*lines, f"removed together: {joined(self.removed) or 'nothing'}; {state}"]
        return [*lines, f"clues that can each be removed: {len(self.needless)}"]

    def marked(self) -> Cells:
        return cells_of(self.removed if self.minimized else self.needless)

    def to_json(self) -> dict[str, Any]:
        own = {
            "verdict": self.verdict,
            "needless": clues_as_json(self.needless),
            "removed": clues_as_json(self.removed),
        }
        return own | super().to_json()


@dataclass(frozen=True, kw_only=True)
class HintResult(Finding):
    verdict: Literal["hint", "mistakes", "finished", "none", "multiple", "unknown"]
    progress: Mapping[Cell, int]
    mistakes: Cells = ()
    cell: Cell | None = None
    digit: int | None = None
    clues: tuple[Clue, ...] = ()
    digits: Cells = ()
    """The entered digits that, with the `clues` and the base rules, force the hint."""
    steps: tuple[Step, ...] = ()
    """The solving path up to the hint."""

    def _is_good(self) -> bool:
        return self.verdict in ("hint", "finished")

    def lines(self) -> list[str]:
        if self.verdict == "mistakes":
            return [f"mistakes: the digits at {names(self.mistakes, ', ')} are wrong"]
        if self.verdict == "finished":
            return ["finished: the grid is full and right"]
        if self.verdict != "hint":
            return [f"{self.verdict}: {MEANINGS[self.verdict]}; there is no hint"]
        opening = ["The digits so far are right."] if self.progress else []
        return [*opening, *[step.text for step in self.steps], f"hint: {self.cell} is {self.digit}"]

    def marked(self) -> Cells:
        reasons = cells_of(clue for step in self.steps[-1:] for clue in step.reason)
        return (*self.mistakes, *reasons, *filter(None, [self.cell]))

    def written(self) -> Digits:
        hinted = {} if self.cell is None or self.digit is None else {self.cell: self.digit}
        return {cell: (digit,) for cell, digit in {**self.progress, **hinted}.items()}

    def to_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "mistakes": plain(self.mistakes),
            "cell": plain(self.cell),
            "digit": self.digit,
            "clues": clues_as_json(self.clues),
            "digits": {str(cell): self.progress[cell] for cell in self.digits},
            "steps": [step.to_json() for step in self.steps],
        } | super().to_json()


@dataclass(frozen=True, kw_only=True)
class GradeResult(Finding):
    verdict: Literal["right", "wrong", "incomplete", "unknown"]
    answer: Mapping[Cell, int]
    broken: tuple[Clue, ...] = ()
    """The first clue that the answer breaks, or the first set that cannot all hold on it."""

    def _is_good(self) -> bool:
        return self.verdict == "right"

    def lines(self) -> list[str]:
        meanings = MEANINGS | {
            "right": "the answer obeys every rule",
            "incomplete": f"{len(self.marked())} cells are empty",
        }
        meaning = f"the answer breaks {told(self.broken)}" if self.broken else meanings[self.verdict]
        return [f"{self.verdict}: {meaning}"]

    def marked(self) -> Cells:
        return cells_of(self.broken) or tuple(
            cell for cell in self.puzzle.layout.cells if cell not in self.answer
        )

    def written(self) -> Digits:
        return {cell: (digit,) for cell, digit in self.answer.items()}

    def to_json(self) -> dict[str, Any]:
        return {"verdict": self.verdict, "broken": clues_as_json(self.broken)} | super().to_json()

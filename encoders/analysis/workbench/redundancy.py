"""Clues that a unique puzzle can do without."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Unpack

from encoders.analysis.results import MEANINGS, Verdict
from encoders.analysis.workbench.findings import (
    Finding,
    cells_of,
    clues_as_json,
    joined,
)
from encoders.engine.oracle import Oracle
from encoders.engine.query import Query
from encoders.engine.settings import Options
from encoders.errors import InputError, OutOfTimeError
from encoders.formats.loading import Source
from encoders.model.cell import Cells
from encoders.model.clues import Clue, PuzzleClues
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution
from encoders.rules.expressions.names import names_of
from encoders.rules.in_force import is_solution


@dataclass(frozen=True, kw_only=True)
class RedundantResult(Finding):
    verdict: Verdict = "unknown"
    needless: tuple[Clue, ...] = ()
    """Each can go, but perhaps not together with the others."""
    places: tuple[int, ...] = field(default=(), repr=False)
    """The place of each needless clue among all the puzzle's clues."""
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


def redundant(puzzle: Source, *, minimize: bool = False, **options: Unpack[Options]) -> RedundantResult:
    """The clues that can each be removed, so that the same solution stays the only one.

    With `minimize`, also remove as many as can go together.
    """
    query = Query.begin(puzzle, options)
    clues = PuzzleClues(query.puzzle)
    found: dict[str, Any] = {}
    needless: list[Clue] = []
    removed: list[Clue] = []
    with suppress(OutOfTimeError), query.oracle(clue_sets=clues.sets) as oracle:
        found["verdict"], solution = oracle.verdict()
        if solution:
            remover = _Remover(query, oracle, clues, solution)
            needless.extend(clue for clue in clues.all if remover.can_spare([clue]))
            if minimize:
                removed.extend(remover.one_after_another(needless))
        found["complete"] = True

    warnings = []
    if minimize and found.get("verdict") == "unique":
        found["minimized"] = clues.keeping(set(clues.all).difference(removed), renumber=True)
        for part in query.puzzle.code:
            if found["minimized"].code_owner(part) != query.puzzle.code_owner(part):
                warnings.append(f"the removed clues may change the {part} in the solution code")
    return RedundantResult(
        needless=tuple(needless),
        places=tuple(map(clues.all.index, needless)),
        removed=tuple(removed),
        **found,
        **query.report(*warnings),
    )


class _Remover:
    """Tries a unique puzzle without some of its clues. The oracle has just proved it unique."""

    def __init__(self, query: Query, oracle: Oracle, clues: PuzzleClues, solution: Solution) -> None:
        self._query = query
        self._oracle = oracle
        self._clues = clues
        self._solution = solution
        self._entangled, self._lent = clues.entangled(), clues.lent()
        self._cores = [set(oracle.core(oracle.on(clues.all)))]
        """Settings of some switches, each of which is proved to leave no rival."""
        self._another = oracle.other_than(solution)

    def one_after_another(self, suspects: list[Clue]) -> Iterator[Clue]:
        """Clues that can all go together, until no other can."""
        removed: list[Clue] = []
        while suspects:
            before = len(removed)
            for clue in suspects:
                if self.can_spare([*removed, clue]):
                    removed.append(clue)
                    yield clue
            if len(removed) == before:
                return
            # A removal can wake a negative rule, and so make a clue needless that was not: go round again.
            suspects = [clue for clue in self._clues.all if clue not in removed]

    def can_spare(self, clues: Collection[Clue]) -> bool:
        kept = set(self._clues.all).difference(clues)
        if not self._lent.isdisjoint(clues):
            return False
        try:
            lighter = self._clues.keeping(kept, renumber=True)
            names_of(lighter)  # Even a definition that no rule uses must still make sense.
            answer = self._by_switches(kept, lighter) if self._entangled.isdisjoint(clues) else None
            if answer is None:
                grids = [solution.grid for solution in self._query.about(lighter).first_solutions(2)]
                return grids == [self._solution.grid]
        except InputError:
            return False  # Another rule needs the layer or the id that one of these brings.
        return answer

    def _by_switches(self, kept: Collection[Clue], lighter: Puzzle) -> bool | None:
        """Switching clues off is looser than deleting them, so it usually decides, and else gives None."""
        if len(lighter.layers) < len(self._query.puzzle.layers):
            return None
        oracle = self._oracle
        switches = [lit if clue in kept else -lit for clue, lit in oracle.compiled.switches.items()]
        if not any(core.issubset(switches) for core in self._cores):
            if model := oracle.model([self._another, *switches]):
                return False if is_solution(lighter, oracle.compiled.read_unconfirmed(model)) else None
            self._cores.append(set(oracle.core(switches)))
        if is_solution(lighter, self._solution):
            return True
        own = oracle.solve([*oracle.compiled.answer(self._solution), *switches])
        return True if own and is_solution(lighter, own) else None

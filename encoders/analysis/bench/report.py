"""What a benchmark's rows add up to."""

import os
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median
from typing import TypeVar

from encoders.analysis.bench.refuting import disputed_expectations, judged
from encoders.analysis.bench.rows import BenchRow
from encoders.analysis.results import BAD_INPUT, DONE, NO
from encoders.render.terminal import tables

Key = TypeVar("Key", bound=Hashable)

VIRTUAL_BEST = "virtual best"
"""An imagined contender that is the quickest real one on each puzzle."""

_SUMMARY_COLUMNS = ("solved", "of", "PAR-2 s", "median s", "encode s", "find s", "prove s", "conflicts")
_SPREAD_COLUMNS = ("PAR-2 least", "PAR-2 most", "conflicts max/min")
_FORMULA_COLUMNS = ("solver PAR-2 s", "variables", "clauses")


@dataclass(frozen=True)
class BenchReport:
    """A benchmark's rows, as a table or as plots. A row that another refutes has the outcome "wrong"."""

    rows: tuple[BenchRow, ...]

    def __post_init__(self) -> None:
        vars(self)["rows"] = judged(self.rows)

    @property
    def disagreements(self) -> tuple[str, ...]:
        """The wrong answers of contenders, and the answers of collections that are wrong or in dispute."""
        wrong = [f"{row.name}: {row.contender}: {row.error}" for row in self.rows if row.outcome == "wrong"]
        return tuple(dict.fromkeys([*wrong, *disputed_expectations(self.rows)]))

    @property
    def status(self) -> int:
        if any(row.outcome == "error" for row in self.rows):
            return BAD_INPUT
        return NO if self.disagreements else DONE

    def table(self, style: str = "text") -> str:
        """One line for each contender, best first, as "text", "csv", "markdown" or "latex"."""
        is_repeated = any(row.seed for row in self.rows)
        header = list(_SUMMARY_COLUMNS)
        if is_repeated:
            header += _SPREAD_COLUMNS
        header += _FORMULA_COLUMNS
        lines = []
        for name, rows in self._ranked().items():
            line = [name, *_summary(rows)]
            if is_repeated:
                line += _spread(rows)
            lines.append([*line, *_solver_and_formula(rows)])
        for name, outcome in self._unranked().items():
            lines.append([name, outcome, *[""] * (len(header) - 1)])
        return tables.write(style, ["contender", *header], lines)

    def plot(self, folder: str | os.PathLike[str]) -> tuple[Path, ...]:
        """Draw cactus.png and, if there are two contenders to compare, scatter.png of the best two."""
        from encoders.render import plots

        ranked, limit = self._ranked(), max(row.timeout for row in self.rows)
        Path(folder).mkdir(parents=True, exist_ok=True)
        cactus, scatter = Path(folder, "cactus.png"), Path(folder, "scatter.png")
        solved = {name: [row.seconds for row in rows if row.solved] for name, rows in ranked.items()}
        plots.cactus(solved, cactus, dashed=VIRTUAL_BEST)
        if len(ranked) < 2:
            return (cactus,)
        first, second, *_ = ranked
        first_times = _times_by_instance(ranked[first], limit)
        second_times = _times_by_instance(ranked[second], limit)
        points = [(first_times[key], second_times[key]) for key in first_times if key in second_times]
        plots.scatter({"": points}, (first, second), limit, scatter)
        return cactus, scatter

    def _comparable(self) -> list[BenchRow]:
        """Without the puzzles that are an error for every contender, unless all puzzles are."""
        usable = {_instance(row) for row in self.rows if row.outcome != "error"}
        return [row for row in self.rows if _instance(row) in usable or not usable]

    def _unranked(self) -> dict[str, str]:
        """The contenders that are out, and why. An error is no time, and a wrong answer spoils all trust."""
        errors = {str(row.contender): "error" for row in self._comparable() if row.outcome == "error"}
        return errors | {str(row.contender): "wrong" for row in self.rows if row.outcome == "wrong"}

    def _ranked(self) -> dict[str, list[BenchRow]]:
        unranked = self._unranked()
        trusted = [row for row in self._comparable() if str(row.contender) not in unranked]
        groups = _grouped(trusted, lambda row: str(row.contender))
        ranked = dict(sorted(groups.items(), key=lambda item: _par2(item[1])))
        if len(ranked) > 1:
            ranked[VIRTUAL_BEST] = [
                min(rows, key=_penalised) for rows in _grouped(trusted, _instance).values()
            ]
        return ranked


def _times_by_instance(rows: Sequence[BenchRow], limit: float) -> dict[tuple[str, str, int], float]:
    return {_instance(row): row.seconds if row.solved else limit for row in rows}


def _instance(row: BenchRow) -> tuple[str, str, int]:
    """A puzzle with one shuffle: what contenders are compared on."""
    return row.name, row.puzzle, row.seed


def _grouped(rows: Iterable[BenchRow], key: Callable[[BenchRow], Key]) -> dict[Key, list[BenchRow]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


def _penalised(row: BenchRow) -> float:
    return row.seconds if row.solved else 2 * row.timeout


def _par2(rows: Sequence[BenchRow]) -> float:
    """The mean time, with an unsolved row counted as twice its limit."""
    return fmean(map(_penalised, rows))


def _median(values: Iterable[float | None], form: str = ".3f") -> str:
    known = [value for value in values if value is not None]
    return format(median(known), form) if known else ""


def _summary(rows: Sequence[BenchRow]) -> list[str]:
    solved = [row for row in rows if row.solved]
    return [
        str(len(solved)),
        str(len(rows)),
        f"{_par2(rows):.3f}",
        _median(map(_penalised, rows)),
        _median(row.encode_seconds for row in solved),
        _median(row.find_seconds for row in solved),
        _median(row.prove_seconds for row in solved),
        _median((row.conflicts for row in solved), ".0f"),
    ]


def _solver_and_formula(rows: Sequence[BenchRow]) -> list[str]:
    solver_par2 = fmean(row.solver_seconds if row.solved else 2 * row.timeout for row in rows)
    variables = _median((row.variables for row in rows), ".0f")
    return [f"{solver_par2:.3f}", variables, _median((row.clauses for row in rows), ".0f")]


def _spread(rows: Sequence[BenchRow]) -> list[str]:
    """How much a shuffle alone moves the score, and a typical puzzle's conflicts."""
    scores = list(map(_par2, _grouped(rows, lambda row: row.seed).values()))
    ratios = []
    for shuffles in _grouped(rows, lambda row: row.puzzle).values():
        conflicts = [row.conflicts for row in shuffles if row.solved and row.conflicts]
        if len(conflicts) > 1:
            ratios.append(max(conflicts) / min(conflicts))
    return [f"{min(scores):.3f}", f"{max(scores):.3f}", _median(ratios, ".2f")]

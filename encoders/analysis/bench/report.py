"""What a benchmark's rows add up to."""

import os
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median
from typing import TypeVar

from encoders.analysis.bench.rows import BenchRow
from encoders.analysis.results import BAD_INPUT, DONE, NO
from encoders.render import tables

Key = TypeVar("Key", bound=Hashable)

VIRTUAL_BEST = "virtual best"


@dataclass(frozen=True)
class BenchReport:
    rows: tuple[BenchRow, ...]

    @property
    def disagreements(self) -> tuple[str, ...]:
        """Models that were no solutions, and puzzles on which the answers cannot all be true."""
        found = [f"{row.name}: {row.contender}: {row.error}" for row in self.rows if row.outcome == "wrong"]
        for rows in _grouped(self.rows, lambda row: row.puzzle).values():
            verdicts = {row.outcome for row in rows if row.solved}
            grids = {row.solution for row in rows if row.solution}
            if (
                len(verdicts) > 1
                or (verdicts == {"none"} and grids)
                or (verdicts == {"unique"} and len(grids) > 1)
            ):
                claims = dict.fromkeys(
                    f"{row.contender}: {_claim(row)}" for row in rows if row.solved or row.solution
                )
                found.append(f"{rows[0].name}: {'; '.join(claims)}")
        return tuple(found)

    @property
    def status(self) -> int:
        return (
            BAD_INPUT
            if any(row.outcome == "error" for row in self.rows)
            else NO
            if self.disagreements
            else DONE
        )

    def table(self, style: str = "text") -> str:
        """One line for each contender, best first, as "text", "csv", "markdown" or "latex"."""
        is_repeated = any(row.seed for row in self.rows)
        header = [
            "contender",
            "solved",
            "of",
            "PAR-2 s",
            "median s",
            "encode s",
            "find s",
            "prove s",
            "conflicts",
        ]
        lines = [
            [name, *_summary(rows), *_spread(rows) * is_repeated] for name, rows in self._ranked().items()
        ]
        spread = ["PAR-2 least", "PAR-2 most", "conflicts max/min"] * is_repeated
        return tables.write(style, [*header, *spread], lines)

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
        times = [
            {_instance(row): row.seconds if row.solved else limit for row in ranked[name]}
            for name in (first, second)
        ]
        points = [(seconds, times[1][key]) for key, seconds in times[0].items() if key in times[1]]
        plots.scatter({"": points}, (first, second), limit, scatter)
        return cactus, scatter

    def _ranked(self) -> dict[str, list[BenchRow]]:
        groups = _grouped(self.rows, lambda row: str(row.contender))
        ranked = dict(sorted(groups.items(), key=lambda item: _par2(item[1])))
        if len(ranked) > 1:
            ranked[VIRTUAL_BEST] = [
                min(rows, key=_penalised) for rows in _grouped(self.rows, _instance).values()
            ]
        return ranked


def _claim(row: BenchRow) -> str:
    return (row.outcome if row.solved else "solvable") + (
        f" (grid {row.solution[:6]})" if row.solution else ""
    )


def _instance(row: BenchRow) -> tuple[str, str, int]:
    return row.name, row.puzzle, row.seed


def _grouped(rows: Iterable[BenchRow], key: Callable[[BenchRow], Key]) -> dict[Key, list[BenchRow]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


def _penalised(row: BenchRow) -> float:
    return row.seconds if row.solved else 2 * row.timeout


def _par2(rows: Sequence[BenchRow]) -> float:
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


def _spread(rows: Sequence[BenchRow]) -> list[str]:
    """How much a shuffle alone moves the score, and a typical puzzle's conflicts."""
    scores = list(map(_par2, _grouped(rows, lambda row: row.seed).values()))
    measured = (row for row in rows if row.solved and row.conflicts)
    conflicts = [
        [row.conflicts or 1 for row in group] for group in _grouped(measured, lambda row: row.puzzle).values()
    ]
    ratios = (max(counts) / min(counts) for counts in conflicts if len(counts) > 1)
    return [f"{min(scores):.3f}", f"{max(scores):.3f}", _median(ratios, ".2f")]

"""Grading the answers to a whole collection."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import partial
from statistics import mean
from typing import Any, Literal, Unpack, get_args

from encoders.analysis import batch
from encoders.analysis.results import BAD_INPUT, DONE, NO, UNDECIDED, Failure
from encoders.analysis.workbench.grade import GradeResult, judge
from encoders.engine.query import Query
from encoders.engine.settings import Options, Settings
from encoders.errors import InputError, OutOfTimeError, quoted
from encoders.formats.collections.answer_grids import final_grid
from encoders.formats.collections.answers import Answer, Answers, read_answers
from encoders.formats.collections.collection import Entry, Puzzles, entries_of
from encoders.formats.loading import Source
from encoders.model.solution import Rows, by_cell

Verdict = Literal["right", "wrong", "malformed", "missing", "extra", "unknown", "error"]

_STATUSES = {"right": DONE, "unknown": UNDECIDED, "error": BAD_INPUT}


@dataclass(frozen=True)
class GradedAnswer:
    """`share` is the part of the cells that agree with the solution, or None if that is not known.

    `grid` is what was found in the answer, and `result` what `grade` says of it.
    """

    name: str
    verdict: Verdict
    statement: str
    share: float | None = None
    grid: Rows | None = None
    result: GradeResult | None = field(default=None, repr=False)

    @property
    def status(self) -> int:
        return _STATUSES.get(self.verdict, NO)

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "verdict": self.verdict,
            "statement": self.statement,
            "share": self.share,
            "grid": None if self.grid is None else [list(row) for row in self.grid],
            "result": None if self.result is None else self.result.to_json(),
        }


@dataclass(frozen=True)
class GradeReport:
    """A row for each puzzle, in the collection's order, and then one for each extra answer."""

    rows: tuple[GradedAnswer, ...]

    @property
    def status(self) -> int:
        return max((row.status for row in self.rows), default=DONE)

    @property
    def counts(self) -> dict[str, int]:
        """How many rows have each verdict."""
        counted = Counter(row.verdict for row in self.rows)
        return {verdict: counted[verdict] for verdict in get_args(Verdict)}

    @property
    def share(self) -> float | None:
        """The mean share of right cells, over the rows that have one."""
        return mean(self._shares) if self._shares else None

    @property
    def _shares(self) -> list[float]:
        return [row.share for row in self.rows if row.share is not None]

    @property
    def _puzzles(self) -> int:
        return len(self.rows) - self.counts["extra"]

    @property
    def statement(self) -> str:
        counts = self.counts
        parts = [f"{counts.pop('right')} of {self._puzzles} right"]
        parts += [f"{count} {verdict}" for verdict, count in counts.items() if count]
        words = f"summary: {', '.join(parts)}"
        if self.share is not None:
            words += f"; {self.share:.1%} of cells right"
            if len(self._shares) < self._puzzles:
                words += f", in the {len(self._shares)} where that is known"
        return words

    def to_json(self) -> dict[str, Any]:
        """The summary. Each row has its own JSON."""
        return {"summary": {"puzzles": self._puzzles, **self.counts, "share": self.share}}


def grade_many(
    collection: Puzzles,
    answers: Answers,
    *,
    jobs: int = 1,
    cluster: str | None = None,
    **options: Unpack[Options],
) -> GradeReport:
    """Grade the final grid in each answer. No answer is ever taken for a path or a link.

    `answers` is a dict by the puzzles' names, a list in their order, or the `Path` of a file of JSON lines.
    The work is done in other processes, as for `each`.
    """
    Settings(**options)
    rows = graded(entries_of(collection), read_answers(answers), dict(options), jobs, cluster)
    return GradeReport(tuple(rows))


def graded(
    entries: Iterable[Entry],
    answers: Sequence[Answer],
    options: dict[str, Any],
    jobs: int,
    cluster: str | None,
) -> Iterator[GradedAnswer]:
    """The rows of a `GradeReport`, as they are ready."""
    puzzles = list(entries)
    matched, extra = _match(puzzles, answers)
    calls = (
        (entry.name, partial(batch.ask_here, partial(_grade, entry.name, answer), entry, options))
        for entry, answer in zip(puzzles, matched, strict=True)
    )
    with closing(batch.run_calls(calls, options.get("timeout"), jobs, cluster)) as outcomes:
        for name, outcome in outcomes:
            if isinstance(outcome, Failure):
                verdict: Verdict = "unknown" if outcome.verdict == "unknown" else "error"
                yield GradedAnswer(name, verdict, f"{verdict}: {outcome.error}")
            else:
                yield outcome
    for answer in extra:
        if answer.name is None:
            yield GradedAnswer(answer.place, "extra", "extra: there are more answers than puzzles")
        else:
            yield GradedAnswer(answer.name, "extra", f"extra: no puzzle has this name ({answer.place})")


def _match(puzzles: Sequence[Entry], answers: Sequence[Answer]) -> tuple[list[Answer | None], list[Answer]]:
    """Each puzzle's answer, and the answers that are left over."""
    if not answers or answers[0].name is None:
        missing = [None] * (len(puzzles) - len(answers))
        return [*answers[: len(puzzles)], *missing], list(answers[len(puzzles) :])
    for name, times in Counter(entry.name for entry in puzzles).items():
        if times > 1:
            raise InputError(f"{times} puzzles are named {quoted(name)}, so answers cannot go by name")
    by_name = {answer.name: answer for answer in answers}
    matched = [by_name.pop(entry.name, None) for entry in puzzles]
    return matched, list(by_name.values())


def _grade(name: str, answer: Answer | None, puzzle: Source, **options: Unpack[Options]) -> GradedAnswer:
    query = Query.begin(puzzle, options)
    layout = query.puzzle.layout
    if answer is None:
        return GradedAnswer(name, "missing", "missing: there is no answer to this puzzle", 0.0)
    grid = final_grid(answer.text, layout)
    if grid is None:
        words = f"malformed: the final answer is no complete {layout} grid of the digits {layout.digit_span}"
        return GradedAnswer(name, "malformed", words, 0.0)
    result = judge(query, by_cell(layout, grid))
    if result.verdict == "right":
        return GradedAnswer(name, "right", result.statement, 1.0, grid, result)
    if result.verdict == "wrong":
        share = _share_of_right_cells(query, grid)
        words = result.statement if share is None else f"{result.statement}; {share:.1%} of cells right"
        return GradedAnswer(name, "wrong", words, share, grid, result)
    return GradedAnswer(name, "unknown", result.statement, None, grid, result)


def _share_of_right_cells(query: Query, grid: Rows) -> float | None:
    """None unless the puzzle is found to have one solution. A stored solution is not trusted."""
    with suppress(OutOfTimeError):
        solutions = query.first_solutions(2)
        if len(solutions) == 1:
            digits = by_cell(query.puzzle.layout, grid)
            right = [cell for cell, digit in digits.items() if solutions[0][cell] == digit]
            return len(right) / len(digits)
    return None

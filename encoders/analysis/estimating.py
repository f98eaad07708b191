"""An estimate of the number of solutions, for puzzles that have too many to count."""

import random
from contextlib import closing, suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import ceil, floor, isqrt
from typing import Any, Unpack

from encoders.analysis.results import DONE, UNDECIDED, Searched
from encoders.analysis.spreading import Crew
from encoders.core.terms import Lit, Model
from encoders.engine.oracle import Oracle
from encoders.engine.query import Query
from encoders.engine.settings import Options
from encoders.errors import InputError, OutOfTimeError
from encoders.formats.reading import Source
from encoders.model.cell import Cell

SAMPLES = 300

_FEWEST_SAMPLES = 30
_SAMPLES_FOR_A_SOLVER = 10
_STANDARD_ERRORS = 2
"""So many each way make an interval of about 95%."""


@dataclass(frozen=True, kw_only=True)
class EstimateResult(Searched):
    """The true count is from `low` to `high` about 19 times in 20. All three are None if time ran out early.

    `samples` says how many were taken. If time ran out, it is not `complete`.
    """

    estimate: int | None
    low: int | None
    high: int | None
    samples: int
    complete: bool

    @property
    def status(self) -> int:
        return DONE if self.complete else UNDECIDED

    @property
    def statement(self) -> str:
        if self.estimate is None or self.low is None or self.high is None:
            return self.scoped(f"unknown: time ran out after {self.samples} samples, which are too few")
        if self.estimate == 0:
            return self.scoped("0 solutions")
        interval = f"95% interval {_rounded(self.low)} to {_rounded(self.high)}"
        ending = "" if self.complete else ", when time ran out"
        return self.scoped(
            f"about {_rounded(self.estimate)} solutions ({interval}, from {self.samples} samples{ending})"
        )

    def to_json(self) -> dict[str, Any]:
        own = {"estimate": self.estimate, "low": self.low, "high": self.high, "samples": self.samples}
        return {**own, "complete": self.complete} | super().to_json()


def estimate(
    puzzle: Source,
    *,
    samples: int = SAMPLES,
    seed: int = 0,
    jobs: int = 1,
    cluster: str | None = None,
    **options: Unpack[Options],
) -> EstimateResult:
    """Estimate the number of solutions. The same `seed` gives the same estimate, with any solver.

    A sample fills the cells in turn, each with a random one of its true candidates, and multiplies the
    numbers of those. The mean of such products is the number of solutions (Knuth, 1975).
    """
    if samples < _FEWEST_SAMPLES:
        raise InputError(f"an estimate needs at least {_FEWEST_SAMPLES} samples, not {samples}")
    query = Query.begin(puzzle, options)
    starts = range(0, samples, _SAMPLES_FOR_A_SOLVER)
    waiting = [range(samples)[start : start + _SAMPLES_FOR_A_SOLVER] for start in reversed(starts)]
    products: list[int] = []
    with suppress(OutOfTimeError), closing(Crew(query, jobs, cluster)) as crew:
        while (waiting or crew.is_busy) and 0 not in products:
            while waiting and crew.has_room:
                crew.start(partial(_products, seed, waiting.pop()))
            products += crew.next_result()
    complete = len(products) == samples or 0 in products
    return EstimateResult(**_summary(products), samples=len(products), complete=complete, **query.report())


def _summary(products: list[int]) -> dict[str, Any]:
    """In whole numbers, since a count can be too large for a float."""
    if 0 in products:
        return {"estimate": 0, "low": 0, "high": 0}
    if len(products) < _FEWEST_SAMPLES:
        return {"estimate": None, "low": None, "high": None}
    mean = Fraction(sum(products), len(products))
    variance = sum((product - mean) ** 2 for product in products) / (len(products) - 1)
    margin = isqrt(ceil(_STANDARD_ERRORS**2 * variance / len(products)))
    return {"estimate": round(mean), "low": max(1, floor(mean) - margin), "high": ceil(mean) + margin}


def _products(seed: int, numbers: range, query: Query) -> list[int]:
    with query.oracle() as oracle:
        model = oracle.model()
        if model is None:
            return [0]
        return [_product(oracle, model, random.Random(f"{seed} {number}")) for number in numbers]


def _product(oracle: Oracle, model: Model, chance: random.Random) -> int:
    assumed: list[Lit] = []
    product = 1
    for cell in oracle.board.layout.cells:
        witnesses = _true_candidates(oracle, cell, assumed, model)
        digit = chance.choice(sorted(witnesses))
        model = witnesses[digit]
        product *= len(witnesses)
        if len(witnesses) > 1:
            assumed.append(oracle.board.has(cell, digit))
    oracle.compiled.read(model)
    return product


def _true_candidates(oracle: Oracle, cell: Cell, assumed: list[Lit], known: Model) -> dict[int, Model]:
    """Each with a model that has it."""
    witnesses: dict[int, Model] = {}
    model: Model | None = known
    while model:
        witnesses[model.value(oracle.board[cell])] = model
        model = oracle.model([*assumed, *[-oracle.board.has(cell, digit) for digit in witnesses]])
    return witnesses


def _rounded(number: int) -> str:
    return f"{number:,}" if number < 10**6 else f"{Decimal(number):.2e}".replace("e+", "e")

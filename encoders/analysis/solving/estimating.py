"""An estimate of the number of solutions, for puzzles that have too many to count."""

import random
from bisect import bisect_left
from contextlib import closing, suppress
from dataclasses import dataclass
from decimal import ROUND_FLOOR, ROUND_HALF_EVEN, Context
from fractions import Fraction
from functools import partial
from math import fsum, log
from typing import Any, Unpack

from encoders.analysis.results import DONE, UNDECIDED, Searched
from encoders.analysis.solving.crew import Crew
from encoders.core.terms import Lit, Model
from encoders.engine.oracle import Oracle
from encoders.engine.query import Query
from encoders.engine.settings import Options
from encoders.errors import InputError, OutOfTimeError
from encoders.formats.loading import Source
from encoders.model.cell import Cell

SAMPLES = 300
CONFIDENCE = 0.95

_FEWEST_SAMPLES = 30
_SAMPLES_FOR_A_SOLVER = 10
_STAKES = (15 / 16, *(1 / 2**power for power in range(1, 9)))
"""A high stake wins most where the samples are alike, and a low one where a few outweigh the rest."""
_BOUNDS_TO_TRY = 10_000


@dataclass(frozen=True, kw_only=True)
class EstimateResult(Searched):
    """On any puzzle, `low` is above the true number in at most 5% of runs.

    No sample can show that there are not far more solutions, so `high` is None unless the number is exact.
    `samples` says how many were used. If time ran out, it is not `complete`, and may have no `estimate`.
    """

    estimate: int | None = None
    low: int | None = None
    high: int | None = None
    samples: int = 0
    complete: bool = False

    @property
    def status(self) -> int:
        return DONE if self.complete else UNDECIDED

    @property
    def statement(self) -> str:
        if self.estimate is None or self.low is None:
            return self.scoped(f"unknown: time ran out after {self.samples} samples, which are too few")
        if self.low == self.high:
            return self.scoped("1 solution" if self.low == 1 else f"{self.low} solutions")
        about = f"about {_rounded(self.estimate, ROUND_HALF_EVEN)} solutions"
        bound = f"at least {_rounded(self.low, ROUND_FLOOR)} with {CONFIDENCE:.0%} confidence"
        basis = f"from {self.samples} samples" + ("" if self.complete else ", when time ran out")
        return self.scoped(f"{about} ({bound}, and perhaps far more; {basis})")

    def to_json(self) -> dict[str, Any]:
        own = {"estimate": self.estimate, "low": self.low, "high": self.high, "samples": self.samples}
        return {**own, "confidence": CONFIDENCE, "complete": self.complete} | super().to_json()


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
    numbers, step = range(samples), _SAMPLES_FOR_A_SOLVER
    parts = (partial(_products, seed, numbers[first : first + step]) for first in numbers[::step])
    products: list[int] = []
    early: dict[int, list[int]] = {}
    with suppress(OutOfTimeError), closing(Crew(query, jobs, cluster)) as crew:
        for first, batch in crew.results(parts):
            early[first] = batch
            # Samples count only in their own order. To pass over a slow one would favour the quick ones.
            while len(products) in early:
                products += early.pop(len(products))
            if _is_exact(products):
                break
    complete = len(products) == samples or _is_exact(products)
    return EstimateResult(**_summary(products), samples=len(products), complete=complete, **query.report())


def _is_exact(products: list[int]) -> bool:
    """A product of 0 shows that there is no solution, and one of 1 that no cell had a choice."""
    return bool(products) and products[0] <= 1


def _summary(products: list[int]) -> dict[str, Any]:
    """In whole numbers, since a count can be too large for a float."""
    if _is_exact(products):
        return dict.fromkeys(("estimate", "low", "high"), products[0])
    if len(products) < _FEWEST_SAMPLES:
        return dict.fromkeys(("estimate", "low", "high"))
    mean = round(Fraction(sum(products), len(products)))
    return {"estimate": mean, "low": lower_bound(products), "high": None}


def lower_bound(products: list[int]) -> int:
    """A bound on the true mean of positive samples, which holds with `CONFIDENCE` wherever they stop."""
    total, parts = sum(products), len(products) * _BOUNDS_TO_TRY
    counts = [max(1, total * part // parts) for part in range(1, _BOUNDS_TO_TRY)]
    refuted = bisect_left(counts, True, key=lambda count: not _refutes(products, count))
    return counts[refuted - 1] + 1 if refuted else 1


def _refutes(products: list[int], count: int) -> bool:
    """Whether betting that the samples exceed `count` has won too much for the mean to be that low.

    A capital of 1 is shared equally among gamblers. In each round a gambler bets a fixed stake, a share of
    their wealth, which comes back times product / count. If the mean is `count` the game is fair, so the
    chance that any of them ever has 20 is at most 1 in 20 (Ville's inequality). A lower count wins more.
    """
    ratios = [product / count for product in products]
    best_log_wealth = max(fsum(log(1 - stake + stake * ratio) for ratio in ratios) for stake in _STAKES)
    return best_log_wealth > log(len(_STAKES) / (1 - CONFIDENCE))


def _products(seed: int, numbers: range, query: Query) -> tuple[int, list[int]]:
    """The number of the first sample, and the product of each."""
    with query.oracle() as oracle:
        model = oracle.model()
        if model is None:
            return numbers.start, [0]
        chances = [random.Random(f"{seed} {number}") for number in numbers]
        return numbers.start, [_product(oracle, model, chance) for chance in chances]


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


def _rounded(number: int, rounding: str) -> str:
    if number < 10**6:
        return f"{number:,}"
    three_digits = Context(prec=3, rounding=rounding).create_decimal(number)
    return f"{three_digits:.2e}".replace("e+", "e")

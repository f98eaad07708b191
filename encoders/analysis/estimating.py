"""An estimate of the number of solutions, for puzzles that have too many to count."""

import random
from contextlib import closing, suppress
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context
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
_FEWEST_EFFECTIVE_SAMPLES = 15
"""With fewer, a few products outweigh the rest, and larger ones have probably been missed."""
_SAMPLES_FOR_A_SOLVER = 10
_STANDARD_ERRORS = 2
"""So many each way make an interval of about 95%."""


@dataclass(frozen=True, kw_only=True)
class EstimateResult(Searched):
    """`low` to `high` is a 95% interval. Both are None if the samples differ too much to give one.

    `samples` says how many were taken. If time ran out, it is not `complete`, and may have no `estimate`.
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
        if self.estimate is None:
            return self.scoped(f"unknown: time ran out after {self.samples} samples, which are too few")
        if self.estimate == 0:
            return self.scoped("0 solutions")
        if self.estimate == 1:  # A product of 1 has shown that no cell had a choice.
            return self.scoped("1 solution")
        about = f"about {_rounded(self.estimate, ROUND_HALF_EVEN)} solutions"
        basis = f"from {self.samples} samples" + ("" if self.complete else ", when time ran out")
        if self.low is None or self.high is None:
            return self.scoped(f"{about}, or perhaps far more (too uneven for an interval, {basis})")
        interval = f"{_rounded(self.low, ROUND_FLOOR)} to {_rounded(self.high, ROUND_CEILING)}"
        return self.scoped(f"{about} (95% interval {interval}, {basis})")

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
    waiting = range(samples)
    products: list[int] = []
    with suppress(OutOfTimeError), closing(Crew(query, jobs, cluster)) as crew:
        while (waiting or crew.is_busy) and 0 not in products:
            while waiting and crew.has_room:
                crew.start(partial(_products, seed, waiting[:_SAMPLES_FOR_A_SOLVER]))
                waiting = waiting[_SAMPLES_FOR_A_SOLVER:]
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
    effective_samples = Fraction(sum(products) ** 2, sum(product**2 for product in products))
    if effective_samples < _FEWEST_EFFECTIVE_SAMPLES:
        return {"estimate": round(mean), "low": None, "high": None}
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


def _rounded(number: int, rounding: str) -> str:
    if number < 10**6:
        return f"{number:,}"
    three_digits = Context(prec=3, rounding=rounding).create_decimal(number)
    return f"{three_digits:.2e}".replace("e+", "e")

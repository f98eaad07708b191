import json
import operator
from dataclasses import replace
from random import Random

import pytest

from encoders import InputError, Layout, Puzzle, estimate, rule
from encoders.analysis.solving import estimating
from encoders.web import questions
from tests.analysis.solving.puzzles import BROKEN, HARD, TILES
from tests.support import every_backend


@pytest.mark.parametrize(("puzzle", "true_count"), [("." * 16, 288), ("123456" + "." * 30, 39168)])
def test_even_samples_give_a_close_bound(puzzle, true_count):
    result = estimate(puzzle, samples=100)
    assert 0.7 * true_count < result.low <= true_count
    assert (result.estimate, result.high) == (pytest.approx(true_count, rel=0.15), None)


@every_backend
def test_an_estimate_depends_only_on_its_seed(options):
    puzzle = Puzzle(Layout(4), [rule("thermo", cells="r1c1 r2c2")])
    assert estimate(puzzle, samples=30, **options).estimate == estimate(puzzle, samples=30).estimate


def test_an_estimate_is_exact_for_one_solution_or_none(gridproof):
    assert [estimate(each, samples=30).high for each in (TILES, BROKEN)] == [1, 0]
    assert estimate(HARD, timeout=1e-9).estimate is None
    with pytest.raises(InputError):
        estimate(HARD, samples=1)
    assert gridproof("count", "." * 16, "--estimate").out.startswith("about 2")


def test_samples_that_miss_most_solutions_claim_no_upper_bound(gridproof):
    either = [{"kind": "thermo", "cells": "r1c6-r1c1"}, {"kind": "anti-knight"}]
    puzzle = json.dumps({"size": 6, "rules": [{"kind": "any-of", "rules": either}]})
    [row] = gridproof("count", puzzle, "--estimate", "--samples", 30, "--json").rows
    assert row["low"] <= row["estimate"] < 50_672
    assert (row["high"], row["confidence"]) == (None, 0.95)


@pytest.mark.slow
@pytest.mark.parametrize("chances", [(1, 1), (9, 1), (99, 1), (1, 9)])
def test_the_bound_holds_even_for_someone_who_stops_when_it_is_highest(chances):
    products = (1000, 100_000)
    mean = sum(map(operator.mul, products, chances)) / sum(chances)
    runs = [Random(seed).choices(products, chances, k=64) for seed in range(100)]
    highest = [max(estimating.lower_bound(run[:stop]) for stop in (1, 4, 16, 64)) for run in runs]
    assert sum(bound > mean for bound in highest) <= 5


def test_the_bound_of_a_count_too_large_for_a_float():
    assert 9 * 10**399 < estimating.lower_bound([10**400] * 100) < 10**400


def test_a_bound_is_rounded_down():
    result = replace(estimate("." * 16, samples=30), estimate=1_240_000, low=1_239_000)
    assert "about 1.24e6 solutions (at least 1.23e6 with 95% confidence, and perhaps far" in result.statement


def test_the_page_gives_no_estimate_below_what_it_has_counted():
    assert questions._estimate_beyond(1000, Puzzle(Layout(4))).startswith("at least 1,000 solutions")
    assert questions._estimate_beyond(100, Puzzle(Layout(4))).startswith("about 2")


def test_very_many_samples_are_not_listed_in_advance():
    assert estimate(BROKEN, samples=10**15).estimate == 0


@pytest.mark.parametrize("option", ["--samples", "--seed"])
def test_an_option_of_the_estimate_is_refused_for_a_count(gridproof, option):
    assert "need --estimate" in gridproof("count", HARD, option, "50").err

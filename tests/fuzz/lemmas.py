"""Lemmas where no search would ask for them, since the fuzzer's puzzles are all easy."""

from contextlib import contextmanager
from math import inf
from random import Random
from unittest.mock import patch

from encoders.core import lemmas
from encoders.engine import lemma_search
from encoders.engine.oracle import Oracle

SOURCES = ("highs", "random")
_LEMMAS_FOR_AN_ORACLE = 3


def random_lemma(random, rows, marks):
    """A few rows that share a variable, so that their sum is often tight enough to matter."""
    first = random.choice(rows)
    near = [number for number, row in enumerate(rows) if row is first or row.weights.keys() & first.weights]
    multipliers = {}
    for number in random.sample(near, min(len(near), random.choice([1, 1, 2, 3, 6]))):
        multiplier = random.choice([-3, -2, -1, -1, 1, 1, 2, 3])
        if (rows[number].high if multiplier > 0 else rows[number].low) is not None:
            multipliers[number] = multiplier
    share = random.choice([0, 0, 0.1, 0.5])
    unknowns = lemmas.unknowns_of(first.weights, marks)
    excluded = {mark for unknown in unknowns for mark in unknown if random.random() < share}
    return lemmas.Lemma(multipliers, excluded, random.choice([1, 1, 2, 3]))


@contextmanager
def forced(source):
    """Each oracle's first searches get lemmas, however loose: from HiGHS, or from random multipliers."""
    random, model = Random(0), Oracle.model

    def model_after_lemmas(oracle, assumptions=(), briefly=False):
        oracle.searches = getattr(oracle, "searches", 0) + 1
        encoder = oracle.compiled.encoder
        if oracle.lemma_search and oracle.searches <= _LEMMAS_FOR_AN_ORACLE:
            rows, marks = encoder.rows.written_out(), encoder.rows.marks()
            if source == "highs":
                proposed = [oracle.lemma_search.propose(assumptions)]
            else:
                proposed = [random_lemma(random, rows, marks) for _ in rows[:10]]
            for lemma in filter(None, proposed):
                lemmas.require(encoder, lemmas.derive(lemma, rows, marks))
        return model(oracle, assumptions, briefly)

    with patch.object(Oracle, "model", model_after_lemmas), patch.object(lemma_search, "_LOOSEST", inf):
        yield

import random
import re
from itertools import product

import pytest

from encoders import InputError
from encoders.core import regex


def random_pattern(rng, depth=0):
    def item():
        atom = f"({random_pattern(rng, depth + 1)})" if depth < 2 and rng.random() < 0.3 else None
        return (atom or rng.choice(["1", "2", ".", "[12]", "[^1]", "[2-3]"])) + rng.choice(
            ["", "", "", "*", "+", "?", "{2}", "{0,2}", "{2,}", "{0}"]
        )

    return "|".join("".join(item() for _ in range(rng.randint(0, 3))) for _ in range(rng.randint(1, 2)))


def test_it_matches_what_pythons_own_engine_matches():
    for seed in range(150):
        pattern = random_pattern(random.Random(seed))
        positions = regex.Positions(pattern)
        for digits in (word for length in range(4) for word in product([1, 2, 3], repeat=length)):
            states = {0}
            for digit in digits:
                states = {after for state in states for after in positions.after(state, digit)}
            expected = re.fullmatch(pattern, "".join(map(str, digits)))
            assert bool(states & positions.accepting) == bool(expected), pattern


@pytest.mark.parametrize("pattern", ["(1", "1)", "*1", "1**", "1*?", "[3-1]", "1{3,2}", "[", r"\d", "(" * 99])
def test_a_broken_pattern_is_refused(pattern):
    with pytest.raises(InputError, match="broken"):
        regex.parse(pattern)

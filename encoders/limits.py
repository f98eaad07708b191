"""How large an input may be."""

from encoders.errors import InputError

PUZZLE_CHARACTERS = 10_000_000
UNPACKED_CHARACTERS = 2_000_000
FETCHED_BYTES = 2_000_000
GRID_SIDE = 256
DIGITS = 256
EXTRA_CELLS = 65_536
CLUE_CELLS = 1_000_000
NESTING = 32
AUTOMATON_STATES = 65_536
FORMULA_SIZE = 20_000_000  # variables and constraints together


def enforce(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise InputError(f"too large: the limit is {limit:,} {what}")

"""How large an input may be. docs/commands.md gives the same figures."""

from encoders.errors import InputError

PUZZLE_CHARACTERS = 10_000_000
EVIDENCE_CHARACTERS = 500_000_000  # a solver's answer, or one file of a certificate
UNPACKED_CHARACTERS = 2_000_000
FETCHED_BYTES = 2_000_000
GRID_SIDE = 256
DIGITS = 256
EXTRA_CELLS = 65_536
CLUE_CELLS = 500_000
NESTING = 32
EXPRESSION_CHARACTERS = 10_000
EXPRESSION_DEPTH = 120
NUMBER_DIGITS = 100
LIST_ITEMS = 200_000
UNROLLED_STEPS = 3_000_000  # of one expression for one clue, with its loops and definitions written out
UNKNOWN_VALUES = 100_000
UNKNOWN_SIZE = 10**18
PATTERN_SYMBOLS = 1000
AUTOMATON_STATES = 65_536
FORMULA_SIZE = 8_000_000  # variables and constraints together, which stay under 2 GB


def enforce(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise InputError(f"too large: the limit is {limit:,} {what}")

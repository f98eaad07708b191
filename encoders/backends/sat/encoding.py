"""The choices that decide how a puzzle becomes clauses, and their names."""

from dataclasses import dataclass

from encoders.backends.sat import adders, at_most_one, sums

NATIVE = "native"
"""Counts are handed to the solver whole, instead of being turned into clauses."""

COUNTS = (NATIVE, *at_most_one.ENCODINGS)

SETS = "sets"
"""A cage chooses among its sets of digits. Other sums are cut by house, and their parts go to a tree."""

SUMS = {SETS: sums.tree, "tree": sums.tree, "chain": sums.chain, "adder": adders.adder}

OPTIONS = {"counts": COUNTS, "sums": tuple(SUMS)}
"""For each field of `Encoding`, the names that it can have. No name belongs to two fields."""


@dataclass(frozen=True)
class Encoding:
    """One named choice for each sort of constraint that can be put into clauses in several ways."""

    counts: str = "mixed"
    sums: str = SETS


def parse_choices(name: str) -> dict[str, str] | None:
    """The fields of `Encoding` that a name sets, or None if it is no encoding's name.

    A name is one or more choices, joined by "+" in the order of `OPTIONS`. So "pairwise+tree" gives
    `{"counts": "pairwise", "sums": "tree"}`, and "tree" gives `{"sums": "tree"}`.
    """
    parts = name.split("+")
    choices = {}
    for field, options in OPTIONS.items():
        if parts and parts[0] in options:
            choices[field] = parts.pop(0)
    return None if parts else choices

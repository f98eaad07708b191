"""The choices that decide how a puzzle becomes clauses, and their names.

A name is one or more choices joined by "+", such as "pairwise+order=unary". A choice may leave out its part.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from encoders.backends.sat import adders, at_most_one, orderings, pysat_counts, sums
from encoders.core.encoder import Encoder
from encoders.core.formula import Formula, Pair
from encoders.core.graphs import rooting
from encoders.core.plugged_encodings import PARTS, plugged, require_part
from encoders.core.terms import Lit, Term
from encoders.errors import EncodingError, InputError, quoted, unknown

NATIVE = "native"
"""Counts are handed to the solver whole, instead of being turned into clauses."""

SETS = "sets"
"""A cage chooses among its sets of digits. Other sums are cut by house, and their parts go to a tree."""

_PYSAT = "pysat-"
_PYSAT_COUNTS = {
    _PYSAT + name: partial(pysat_counts.at_most, name)
    for name in (*pysat_counts.FOR_ANY_LIMIT, *pysat_counts.FOR_ONE)
}

_BUILT_IN: Mapping[str, Mapping[str, Callable[..., Any]]] = {
    # Even `native` needs clauses for a count under a guard.
    "counts": {NATIVE: at_most_one.mixed, **at_most_one.ENCODINGS, **_PYSAT_COUNTS},
    "sums": {SETS: sums.tree, "tree": sums.tree, "chain": sums.chain, "adder": adders.adder},
    "order": orderings.ENCODINGS,
    "connectivity": rooting.ENCODINGS,
}


@dataclass(frozen=True)
class Encoding:
    """One named choice for each part. Its methods write a constraint in the chosen way."""

    counts: str = "mixed"
    sums: str = SETS
    order: str = "triangles"
    connectivity: str = "parents"

    def add_at_most(self, formula: Formula, lits: list[Lit], most: int, guard: Lit) -> None:
        if most == 1:
            self._require("counts", formula, guard, lits)
        elif self.counts in _PYSAT_COUNTS and self.counts.removeprefix(_PYSAT) in pysat_counts.FOR_ANY_LIMIT:
            _PYSAT_COUNTS[self.counts](formula, lits, guard, most)
        else:
            sums.tree(formula, [(1, formula.new_indicator(lit)) for lit in lits], 0, most, guard)

    def add_linear(self, formula: Formula, terms: Sequence[Term], low: int, high: int, guard: Lit) -> None:
        self._require("sums", formula, guard, terms, low, high)

    def _require(self, part: str, formula: Formula, guard: Lit, *arguments: Any) -> None:
        name = getattr(self, part)
        if own := plugged.get((part, name)):
            own(Encoder(formula).when(guard), *arguments)
        else:
            _BUILT_IN[part][name](formula, *arguments, guard)

    def new_ordering(self, formula: Formula, pairs: Sequence[Pair]) -> list[Lit]:
        order = plugged.get(("order", self.order)) or _BUILT_IN["order"][self.order]
        lits = list(order(Encoder(formula), pairs) or ())
        if len(lits) != len(pairs):
            raise EncodingError(f"the order {self.order} gave {len(lits)} literals for {len(pairs)} pairs")
        return lits

    @property
    def require_rooted(self) -> Callable[..., None]:
        return plugged.get(("connectivity", self.connectivity)) or rooting.ENCODINGS[self.connectivity]


def names_for(part: str) -> list[str]:
    own = [name for its_part, name in plugged if its_part == part]
    for name in own:
        if name in _BUILT_IN[part]:
            raise InputError(f"a plug-in cannot replace the built-in encoding {part}={name}")
    return [*_BUILT_IN[part], *own]


def all_names() -> list[str]:
    return [name for part in PARTS for name in names_for(part)]


def parse_choices(name: str) -> dict[str, str]:
    """The fields of `Encoding` that a name sets: "tree+order=unary" sets `sums` and `order`."""
    choices: dict[str, str] = {}
    for word in re.split("[+,]", name) if name else ():
        part, choice = _parse_choice(word.strip())
        if choices.setdefault(part, choice) != choice:
            raise InputError(f"the encoding {quoted(name)} makes two choices for {part}")
    return choices


def _parse_choice(word: str) -> tuple[str, str]:
    part, is_given, choice = word.rpartition("=")
    if is_given:
        require_part(part)
        if choice not in names_for(part):
            raise unknown(f"encoding of {part}", choice, names_for(part))
        return part, choice
    parts = [part for part in PARTS if choice in names_for(part)]
    if not parts:
        raise unknown("sat encoding", choice, all_names())
    if len(parts) > 1:
        raise InputError(f"{quoted(choice)} is both {parts[0]}={choice} and {parts[1]}={choice}; say which")
    return parts[0], choice

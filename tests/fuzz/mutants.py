"""Faults planted in the rules' encodings, to see whether the tests' audits notice them.

Each statement of a constraint is in turn dropped, flipped, and joined by a tighter one.
Usage: python -m tests.fuzz.mutants [KIND...]
"""

import sys
import tomllib
from collections import Counter, defaultdict
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from encoders import Encoder, EncodingError, audit
from encoders.core import encoder as encoder_module
from encoders.core.terms import TRUE
from encoders.rules.registry import kinds
from tests.support import AUDIT_SAMPLES

FAULTS = ("drop", "flip", "add")
SURVIVORS = tomllib.loads(Path(__file__).with_name("survivors.toml").read_text(encoding="utf-8"))

_PACKAGE = Path(encoder_module.__file__).parent.parent
_WATCHED = [_PACKAGE / name for name in ("core", "model", "rules")]
_SOUND = {name: getattr(Encoder, name) for name in ("clauses", "count", "linear", "all_different")}


def _clauses(fault, encoder, clauses):
    """The last unknown literal of each clause is negated, or left out."""
    for lits in clauses:
        last = max((index for index, lit in enumerate(lits) if abs(lit) != TRUE), default=len(lits))
        flipped = [-lit for lit in lits[last : last + 1] if fault == "flip"]
        encoder.clause([*lits[:last], *flipped, *lits[last + 1 :]])


def _count(fault, encoder, lits, low=0, high=None):
    if fault == "flip":
        encoder.count([-lits[0], *lits[1:]], low, high)
    else:
        encoder.count(lits, *((low + 1, high) if low else (low, high - 1)))


def _linear(fault, encoder, terms, low=None, high=None):
    if fault == "flip":
        encoder.linear([(-terms[0][0], terms[0][1]), *terms[1:]], low, high)
    else:
        encoder.linear(terms, *((low, high - 1) if low is None else (low + 1, high)))


def _all_different(fault, encoder, unknowns):
    """The first and the last are equal; or besides differing, they rise."""
    if fault == "add":
        encoder.all_different(unknowns)
    encoder.linear([(1, unknowns[0]), (-1, unknowns[-1])], 0 if fault == "flip" else None, 0)


_FAULTY = {"clauses": _clauses, "count": _count, "linear": _linear, "all_different": _all_different}


class Site(NamedTuple):
    """A statement that calls the encoder."""

    function: str
    file: str
    line: int


def _site():
    frame = sys._getframe(2)
    while frame.f_code.co_filename == encoder_module.__file__:
        frame = frame.f_back
    path = Path(frame.f_code.co_filename)
    if not any(path.is_relative_to(folder) for folder in _WATCHED):
        return None
    function = frame.f_code.co_qualname.partition(".<")[0]
    return Site(function, str(path.relative_to(_PACKAGE)), frame.f_lineno)


@contextmanager
def planted(target=None, fault=None):
    """Plant a fault at a site. It gives the sites that are passed meanwhile."""
    passed = set()

    def watched(method):
        def state(encoder, items, *bounds, **named):
            site, items = _site(), list(items)
            passed.update([site] if site else [])
            if not (site and site == target and items):
                _SOUND[method](encoder, items, *bounds, **named)
            elif fault != "drop":
                _FAULTY[method](fault, encoder, items, *bounds, **named)

        return state

    with mock.patch.multiple(Encoder, **{method: watched(method) for method in _SOUND}):
        yield passed


def _is_caught(site, fault, users):
    with planted(site, fault):
        try:
            return any(audit(name, samples=AUDIT_SAMPLES).verdict != "passed" for name in users)
        except EncodingError:
            return True


def kinds_by_site(names):
    """The sites that these kinds pass, each with the kinds that pass it."""
    users = defaultdict(list)
    for name in names:
        with planted() as passed:
            assert not audit(name, samples=2).counter_example
        for site in passed:
            users[site].append(name)
    return users


def outcomes(names):
    """For each site that these kinds pass, and each fault: "caught", "explained" or "SURVIVED"."""
    users = kinds_by_site(names)
    survived = Counter()
    for site, fault in product(sorted(users), FAULTS):
        if _is_caught(site, fault, users[site]):
            yield site, fault, "caught"
            continue
        survived[fault, site.function] += 1
        allowed = SURVIVORS.get(fault, {}).get(site.function, {}).get("statements", 0)
        yield site, fault, "explained" if survived[fault, site.function] <= allowed else "SURVIVED"


def main(*names):
    tally = Counter()
    for site, fault, outcome in outcomes(names or kinds()):
        tally[outcome] += 1
        if outcome != "caught":
            print(f"{outcome}: {fault} in {site.function}, at {site.file}:{site.line}", flush=True)
    print(f"{tally.total()} planted faults:", ", ".join(f"{times} {what}" for what, times in tally.items()))
    return "SURVIVED" in tally


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

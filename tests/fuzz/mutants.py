"""Faults planted in the rules' encodings, to see whether the tests' audits notice them.

Each statement of a constraint is in turn dropped, flipped, and joined by a tighter one.
Usage: python -m tests.fuzz.mutants [KIND...]
"""

import linecache
import sys
import tomllib
from collections import Counter, defaultdict
from contextlib import contextmanager
from itertools import product
from pathlib import Path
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


def _site():
    """The statement that called the encoder, named so that an edit elsewhere does not rename it."""
    frame = sys._getframe(2)
    while frame.f_code.co_filename == encoder_module.__file__:
        frame = frame.f_back
    path = Path(frame.f_code.co_filename)
    if not any(path.is_relative_to(folder) for folder in _WATCHED):
        return None
    first, second = (linecache.getline(str(path), frame.f_lineno + below).strip() for below in (0, 1))
    statement = first + second if first.endswith("(") else first
    return f"{path.stem}.{frame.f_code.co_qualname.partition('.<')[0]}: {statement}"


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
    for site, fault in product(sorted(users), FAULTS):
        if _is_caught(site, fault, users[site]):
            yield site, fault, "caught"
        elif site.startswith(tuple(SURVIVORS.get(fault, ()))):
            yield site, fault, "explained"
        else:
            yield site, fault, "SURVIVED"


def main(*names):
    tally = Counter()
    for site, fault, outcome in outcomes(names or kinds()):
        tally[outcome] += 1
        if outcome != "caught":
            print(f"{outcome}: {fault} at {site}", flush=True)
    print(f"{tally.total()} planted faults:", ", ".join(f"{times} {what}" for what, times in tally.items()))
    return "SURVIVED" in tally


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

"""DRAT proofs: their text, and their check by a library that is no solver."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import takewhile

from encoders.backends.sat import dimacs
from encoders.errors import InputError

_BINARY_STEPS = {b"a": "", b"d": "d "}
_LONGEST_BINARY_LITERAL = 5  # bytes


def from_steps(steps: Iterable[str]) -> str:
    """A proof's text, which ends with its first empty clause. A solver may leave that out."""
    lines = takewhile(lambda step: step != "0", map(str.strip, steps))
    return "\n".join([*lines, "0\n"])


def flaw(formula: str, proof: str, allow_rat: bool = False) -> str | None:
    """Why a DRAT text does not refute a DIMACS text, or None if it does.

    Every step must follow by unit propagation. Then all that the checker holds is implied by the formula,
    whatever the proof deletes. DRAT also has RAT steps, which are not implied, and are sound only if the
    checker forgets all that followed from a deleted clause. dratify does not, so they are refused.
    `allow_rat` only serves to tell why a proof was refused.
    """
    import dratify

    with suppress(ImportError):
        import cdclkit  # noqa: F401 (importing it gives dratify its native engine)
    # The checker sets memory aside for every variable up to the highest that it sees.
    if any(re.search(r"^(?!c).*[\d_]{8}", text, re.MULTILINE) for text in (formula, proof)):
        return "it has a number beyond the size of any formula"
    try:
        result = dratify.check_proof(dratify.parse_dimacs(formula), proof, check_rat=allow_rat)
    except ValueError as error:
        return str(error)
    if result.ok and result.reached_empty:
        return None
    if result.failed_step > 0:
        return f"step {result.failed_step} does not follow by unit propagation"
    return "it never derives the empty clause"


def as_text(proof: bytes) -> str:
    """A DRAT file in either of its forms. Each binary step ends with a zero byte, and no text has one."""
    if b"\0" not in proof:
        return proof.decode("utf-8-sig")
    *steps, rest = proof.split(b"\0")
    lines = []
    for number, step in enumerate(steps, 1):
        kind, packed = step[:1], step[1:]
        lits = _binary_literals(packed)
        if kind not in _BINARY_STEPS or lits is None:
            raise InputError(f"step {number} is not binary DRAT")
        lines.append(_BINARY_STEPS[kind] + " ".join(map(str, [*lits, 0])))
    if rest:
        raise InputError("the last step of the binary DRAT is cut short")
    return "\n".join(lines) + "\n"


def _binary_literals(packed: bytes) -> list[int] | None:
    """None if the bytes are malformed.

    A literal is twice its variable, plus 1 if it is negative. That number is stored seven bits to a byte,
    lowest first, and a byte's top bit says that another follows.
    """
    lits = []
    number = length = 0
    for byte in packed:
        number |= (byte & 0x7F) << (7 * length)
        length += 1
        if length > _LONGEST_BINARY_LITERAL:
            return None
        if byte & 0x80:
            continue
        variable, is_negative = divmod(number, 2)
        if variable == 0:
            return None
        lits.append(-variable if is_negative else variable)
        number = length = 0
    return lits if length == 0 else None


def same_clauses(ours: str, stored: str) -> bool:
    """Whether two DIMACS texts differ only in comments, spaces and repeats, to our checker and to any other.

    Ours has no repeats. It raises ValueError if the stored one is not DIMACS.
    """
    import dratify

    def lines(text: str) -> list[list[str]]:
        return [line.split() for line in text.split("\n") if line.strip() and not line.startswith("c")]

    def as_checked(text: str) -> set[frozenset[int]]:
        return set(map(frozenset, dratify.parse_dimacs(text).clauses))

    variables = int(lines(ours)[0][2])
    clauses = [list(takewhile(bool, map(int, line))) for line in lines(stored)[1:]]
    distinct = list(dimacs.without_repeats(clauses, set()))
    return (
        lines(stored) == lines(dimacs.write((), variables, clauses))  # The clauses are all that it holds.
        and lines(ours) == lines(dimacs.write((), variables, distinct))
        # The proof was checked against what the checker read, so its own reading must agree too.
        and as_checked(ours) == as_checked(stored)
    )

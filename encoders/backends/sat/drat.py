"""DRAT proofs, of outside solvers and of certificates of format 1. MiniSat's propagation checks them."""

from collections import Counter
from collections.abc import Sequence

from encoders.backends.sat.prover import Prover
from encoders.core.deadline import Deadline
from encoders.core.terms import Lit
from encoders.errors import InputError

_SPARE_VARIABLES = 100_000
_BINARY_STEPS = {b"a": "", b"d": "d "}
_LONGEST_BINARY_LITERAL = 5  # bytes


class RatStepError(ValueError):
    """A step that DRAT allows although it does not follow from the formula."""


def check(clauses: Sequence[Sequence[Lit]], proof: str, deadline: Deadline) -> None:
    """Raises ValueError unless each step follows by unit propagation, up to the empty clause.

    Every clause that the checker holds is then implied by the formula, so deletions can be ignored.
    """
    # MiniSat sets memory aside for every variable up to the highest, so the input's size limits that.
    highest = sum(map(len, clauses)) + len(proof) + _SPARE_VARIABLES
    prover = Prover(deadline, (_within(highest, clause) for clause in clauses))
    present = Counter(map(frozenset, clauses))
    for number, line in enumerate(filter(str.strip, proof.split("\n")), 1):
        if line.startswith("c"):
            continue
        *step, end = map(int, line.removeprefix("d").split() or [""])
        if end != 0 or 0 in step:
            raise ValueError(f"step {number} is not a clause")
        if line.startswith("d"):
            present[frozenset(step)] -= 1
            continue
        if not _follows(prover, _within(highest, step)):
            against = (clause for clause in +present if -step[0] in clause)
            if step and all(_follows(prover, [*step, *clause - {-step[0]}]) for clause in against):
                raise RatStepError(f"step {number} is a RAT step, and those are not accepted")
            raise ValueError(f"step {number} does not follow by unit propagation")
        if not step:
            return
        prover.add([step])
        present[frozenset(step)] += 1
    raise ValueError("it never derives the empty clause")


def _follows(prover: Prover, clause: Sequence[Lit]) -> bool:
    meets_a_conflict, _ = prover.propagate([-lit for lit in clause])
    return meets_a_conflict


def _within(highest: int, clause: Sequence[Lit]) -> Sequence[Lit]:
    if any(abs(lit) > highest for lit in clause):
        raise ValueError("it has a variable whose number is beyond the size of the files")
    return clause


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

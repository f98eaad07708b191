"""Numbers as lists of bits, the highest first."""

from collections.abc import Sequence

from encoders.core.encoder import Encoder
from encoders.core.terms import Lit


def new_number(encoder: Encoder, greatest: int, name: str, *values: object) -> list[Lit]:
    """Enough new bits for a number from 0 to `greatest`."""
    places = range(greatest.bit_length())[::-1]
    return list(encoder.new_bools(places, name + "_bit{}", *values).values())


def require_less(
    encoder: Encoder, condition: Lit, first: Sequence[Lit], second: Sequence[Lit], or_equal: bool = False
) -> None:
    """Require that where the condition is true, the first number is less than the second."""
    still_open = condition  # The bits so far are equal, so the later ones decide.
    for one, other in zip(first, second, strict=True):
        later = encoder.new_bool("{rule}_lower_bits_decide")
        encoder.clauses([[-still_open, -one, other], [-still_open, -one, later], [-still_open, other, later]])
        still_open = later
    if not or_equal:
        encoder.clause([-still_open])

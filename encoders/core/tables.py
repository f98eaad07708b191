"""Unknowns whose values must form one of a list of tuples."""

from collections.abc import Callable, Collection, Iterable, Sequence

from encoders.core.automata import require_accepted
from encoders.core.encoder import Encoder
from encoders.core.terms import Int


def require_pair(encoder: Encoder, first: Int, second: Int, partners: Callable[[int], Iterable[int]]) -> None:
    """The second has one of the values that are partners of the first's value."""
    ones, others = encoder.literals(first), encoder.literals(second)
    allowed = {value: others.keys() & partners(value) for value in ones}
    if 3 * sum(map(len, allowed.values())) >= 2 * len(ones) * len(others):
        # Few pairs are barred, so a short clause for each is smaller than listing the rest.
        encoder.clauses([-x, -y] for a, x in ones.items() for b, y in others.items() if b not in allowed[a])
    else:
        encoder.clauses([-x, *[y for b, y in others.items() if b in allowed[a]]] for a, x in ones.items())
        encoder.clauses([-y, *[x for a, x in ones.items() if b in allowed[a]]] for b, y in others.items())


def require_equal(encoder: Encoder, first: Int, second: Int) -> None:
    require_pair(encoder, first, second, lambda value: [value])


def require_table(encoder: Encoder, unknowns: Sequence[Int], rows: Collection[tuple[int, ...]]) -> None:
    """The unknowns, in order, have the values of one of the rows."""
    onward: dict[tuple[int, ...], set[int]] = {}
    for row in rows:
        for length, value in enumerate(row):
            onward.setdefault(row[:length], set()).add(value)
    if len(unknowns) == 2:
        require_pair(encoder, unknowns[0], unknowns[1], lambda value: onward.get((value,), ()))
        return

    def step(begun: tuple[int, ...], value: int) -> list[tuple[int, ...]]:
        return [(*begun, value)] if value in onward.get(begun, ()) else []

    require_accepted(encoder, unknowns, [tuple[int, ...]()], step, lambda _: True)

"""Different unknowns whose values, taken as a set, must be one of a list."""

from collections.abc import Collection, Container, Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from typing import TypeVar

from encoders.core.encoder import Encoder
from encoders.core.tables import require_pair
from encoders.core.terms import Int, Lit

Key = TypeVar("Key", bound=Hashable)

_MOST_SETS = 600


def presence(encoder: Encoder, unknowns: Sequence[Int]) -> dict[int, Lit]:
    """For each value that can occur, whether any of the unknowns has it."""
    places: dict[int, list[Lit]] = {}
    for unknown in unknowns:
        for value, lit in encoder.literals(unknown).items():
            places.setdefault(value, []).append(lit)
    return {value: encoder.any_of(places[value]) for value in sorted(places)}


def require_set(encoder: Encoder, unknowns: Sequence[Int], sets: Sequence[Collection[int]]) -> None:
    """The values that occur are exactly those of one of the sets."""
    present = presence(encoder, unknowns)
    require_case(encoder, present, [values for values in sets if all(value in present for value in values)])


def require_case(encoder: Encoder, lits: Mapping[Key, Lit], cases: Sequence[Container[Key]]) -> None:
    """The keys whose literals are true are exactly those of one of the cases."""
    chosen = list(zip(cases, encoder.new_bools(range(len(cases))).values(), strict=True))
    encoder.clause(lit for _, lit in chosen)
    clauses = []
    for key, is_true in lits.items():
        with_it = [lit for case, lit in chosen if key in case]
        without = [lit for case, lit in chosen if key not in case]
        clauses += [[-is_true, *with_it], [is_true, *without]]
        clauses += [[-lit, is_true] for lit in with_it] + [[-lit, -is_true] for lit in without]
    encoder.clauses(clauses)


def require_distinct_sum(encoder: Encoder, unknowns: Sequence[Int], total: int) -> None:
    """Unknowns that are required to differ add up to the total."""
    if encoder.prefers_plain_sums or len(unknowns) < 2:
        encoder.linear([(1, unknown) for unknown in unknowns], total, total)
    elif len(unknowns) == 2:
        require_pair(encoder, unknowns[0], unknowns[1], lambda value: {total - value} - {value})
    else:
        values = tuple(sorted({value for unknown in unknowns for value in unknown.values}))
        sets = _first_sets(values, len(unknowns), total)
        if len(sets) > _MOST_SETS:
            encoder.linear([(1, unknown) for unknown in unknowns], total, total)
        else:
            require_set(encoder, unknowns, sets)


@lru_cache(maxsize=4096)
def _first_sets(values: tuple[int, ...], size: int, total: int) -> list[tuple[int, ...]]:
    return list(islice(sets_with_sum(values, size, total), _MOST_SETS + 1))


def sets_with_sum(values: Sequence[int], size: int, total: int) -> Iterator[tuple[int, ...]]:
    """The ways to choose `size` of the ascending values so that they add up to the total."""
    # Bit s of sums[first][k] says that k of the values from `first` on can add up to s: no dead ends.
    sums = [[1] + [0] * size]
    for value in reversed(values):
        sums.append([1, *(without | fewer << value for fewer, without in pairwise(sums[-1]))])
    sums.reverse()

    def choices(first: int, wanted: int, rest: int) -> Iterator[tuple[int, ...]]:
        if not wanted:
            yield ()
            return
        for index, value in enumerate(values[first:], first):
            if value <= rest and sums[index + 1][wanted - 1] >> (rest - value) & 1:
                yield from ((value, *others) for others in choices(index + 1, wanted - 1, rest - value))

    return choices(0, size, total) if total >= 0 and sums[0][size] >> total & 1 else iter(())

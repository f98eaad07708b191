"""Different unknowns whose values, taken as a set, must be one of a list."""

from collections.abc import Collection, Container, Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import TypeVar

from encoders.core.encoder import Encoder
from encoders.core.explanation import sum_in_words
from encoders.core.tables import require_pair
from encoders.core.terms import Int, Lit

Key = TypeVar("Key", bound=Hashable)

_MOST_SETS = 600
"""A sum that more sets of values can make is stated as a plain sum."""


def presence(encoder: Encoder, unknowns: Sequence[Int]) -> dict[int, Lit]:
    """For each value that any of the unknowns can have, a literal that says one or more of them has it."""
    places: dict[int, list[Lit]] = {}
    for unknown in unknowns:
        for value, lit in encoder.literals(unknown).items():
            places.setdefault(value, []).append(lit)
    return {value: encoder.any_of(places[value]) for value in sorted(places)}


def require_set(encoder: Encoder, unknowns: Sequence[Int], sets: Sequence[Collection[int]]) -> None:
    """Require that the values of the `unknowns`, in any order, are exactly those of one of the `sets`.

    With `[{1, 4}, {2, 3}]`, two unknowns are 1 and 4, 4 and 1, 2 and 3, or 3 and 2.
    """
    present = presence(encoder, unknowns)
    possible = [values for values in sets if all(value in present for value in values)]
    require_case(encoder, present, possible)


def require_case(encoder: Encoder, lits: Mapping[Key, Lit], cases: Sequence[Container[Key]]) -> None:
    """Require that the keys whose literals are true are exactly those of one of the `cases`.

    With the literals `{"a": a, "b": b, "c": c}` and the cases `[{"a"}, {"b", "c"}]`, either only a is true,
    or only b and c are. Each case gets a literal of its own, which says that it is the chosen one.
    """
    chosen = list(zip(cases, encoder.new_bools(range(len(cases)), "{rule}_case{}").values(), strict=True))
    encoder.clause(lit for _, lit in chosen)
    clauses = []
    for key, is_true in lits.items():
        with_it = [lit for case, lit in chosen if key in case]
        without = [lit for case, lit in chosen if key not in case]
        clauses += [[-is_true, *with_it], [is_true, *without]]
        clauses += [[-lit, is_true] for lit in with_it] + [[-lit, -is_true] for lit in without]
    encoder.clauses(clauses)


def require_distinct_sum(encoder: Encoder, unknowns: Sequence[Int], total: int) -> None:
    """Require that the `unknowns` add up to `total`. The caller must see to it that they differ.

    The solver chooses among the sets of values with that sum: three digits that make 8 are {1, 2, 5} or
    {1, 3, 4}. This shows at once that one of them is 1, which a plain sum does not.
    """
    terms = [(1, unknown) for unknown in unknowns]
    encoder.add_row(terms, total, total)
    if encoder.explanation:
        encoder.comment("different digits: {} = {}", sum_in_words(terms), total)
    if encoder.prefers_plain_sums or len(unknowns) < 2:
        encoder.linear_without_row(terms, total, total)
    elif len(unknowns) == 2:
        require_pair(encoder, unknowns[0], unknowns[1], lambda value: {total - value} - {value})
    else:
        values = tuple(sorted({value for unknown in unknowns for value in unknown.values}))
        sets = _first_sets(values, len(unknowns), total)
        if len(sets) > _MOST_SETS:
            encoder.linear_without_row(terms, total, total)
        else:
            require_set(encoder, unknowns, sets)


@lru_cache(maxsize=4096)
def _first_sets(values: tuple[int, ...], size: int, total: int) -> list[tuple[int, ...]]:
    return list(islice(sets_with_sum(values, size, total), _MOST_SETS + 1))


def sets_with_sum(values: Sequence[int], size: int, total: int) -> Iterator[tuple[int, ...]]:
    """The ways to choose `size` of the `values` that add up to `total`.

    The values ascend, and none is negative. `sets_with_sum(range(1, 10), 3, 8)` gives (1, 2, 5), (1, 3, 4).
    """
    # Bit s of sums[first][k] says that k of the values from `first` on can add up to s.
    sums = [[1] + [0] * size]
    for value in reversed(values):
        later = sums[-1]
        sums.append([1] + [later[k] | (later[k - 1] << value) for k in range(1, size + 1)])
    sums.reverse()

    def can_make(first: int, wanted: int, rest: int) -> bool:
        return rest >= 0 and (sums[first][wanted] >> rest) & 1 == 1

    def choices(first: int, wanted: int, rest: int) -> Iterator[tuple[int, ...]]:
        if wanted == 0:
            yield ()
            return
        for index, value in enumerate(values[first:], first):
            if can_make(index + 1, wanted - 1, rest - value):
                for others in choices(index + 1, wanted - 1, rest - value):
                    yield (value, *others)

    if can_make(0, size, total):
        yield from choices(0, size, total)

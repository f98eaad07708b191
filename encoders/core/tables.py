"""Unknowns whose values must form one of a list of tuples."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from encoders.core.automata import require_accepted
from encoders.core.encoder import Encoder
from encoders.core.terms import Int, Lit


def require_pair(encoder: Encoder, first: Int, second: Int, partners: Callable[[int], Iterable[int]]) -> None:
    """Require a relation between the values of two integers, `first` and `second`.

    `partners` takes a value of `first`, and returns the values that `second` may then have. It may return
    values that `second` cannot have anyway. For two cells that hold consecutive digits:

        require_pair(encoder, board[a], board[b], lambda digit: [digit - 1, digit + 1])
    """
    require_relation(encoder, encoder.literals(first), encoder.literals(second), partners)


def require_relation(
    encoder: Encoder,
    firsts: Mapping[int, Lit],
    seconds: Mapping[int, Lit],
    partners: Callable[[int], Iterable[int]],
) -> None:
    """Like `require_pair`, for two numbers that are each given as a literal for each of their values."""
    allowed = {value: seconds.keys() & partners(value) for value in firsts}
    # Below, the literal x says that `first` is a, and y says that `second` is b.
    if 3 * sum(map(len, allowed.values())) >= 2 * len(firsts) * len(seconds):
        # At most a third of the pairs are forbidden, so a short clause for each is the smaller encoding.
        forbidden = []
        for a, x in firsts.items():
            forbidden += [[-x, -y] for b, y in seconds.items() if b not in allowed[a]]
        encoder.clauses(forbidden)
        return
    # Each value of either integer needs a value of the other that goes with it.
    forward, backward = [], []
    for a, x in firsts.items():
        forward.append([-x, *[y for b, y in seconds.items() if b in allowed[a]]])
    for b, y in seconds.items():
        backward.append([-y, *[x for a, x in firsts.items() if b in allowed[a]]])
    encoder.clauses(forward)
    encoder.clauses(backward)


def require_equal(encoder: Encoder, first: Int, second: Int) -> None:
    """Require that two integers have the same value."""
    require_pair(encoder, first, second, lambda value: [value])


def require_table(encoder: Encoder, unknowns: Sequence[Int], rows: Collection[tuple[int, ...]]) -> None:
    """Require that the `unknowns`, read in order, have the values of one of the `rows`.

    Each row has one value for each unknown. For three cells that read either 1 2 3 or 3 2 1:

        require_table(encoder, board.unknowns(cells), [(1, 2, 3), (3, 2, 1)])
    """
    # For each beginning of a row, the values that can come next.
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


def require_function(
    encoder: Encoder,
    inputs: Sequence[Mapping[int, Lit]],
    table: Mapping[tuple[int, ...], int],
    results: Mapping[int, Lit],
) -> None:
    """Require that a number is a function of one or two others. The `table` has all their values as keys.

    Each number is given as a literal for each of its values.
    """
    encoder.spend(len(table))
    clauses = []
    for row, result in table.items():
        clauses.append([*[-lits[value] for lits, value in zip(inputs, row, strict=True)], results[result]])
    # The rest follows, but lets a solver reason from the result back to the inputs.
    for side, lits in enumerate(inputs):
        rows: dict[int, dict[int, list[tuple[int, ...]]]] = {result: {} for result in results}
        for row, result in table.items():
            rows[result].setdefault(row[side], []).append(row)
        for result, by_value in rows.items():
            clauses.append([-results[result], *[lits[value] for value in by_value]])
            if len(inputs) == 2:
                others = inputs[1 - side]
                for value, matching in by_value.items():
                    partners = [others[row[1 - side]] for row in matching]
                    if len(partners) == len(others):
                        clauses.append([-lits[value], results[result]])
                    else:
                        clauses.append([-results[result], -lits[value], *partners])
    encoder.clauses(clauses)

"""A line of unknowns that an automaton must accept."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar

from encoders import limits
from encoders.core.encoder import Encoder
from encoders.core.terms import TRUE, Int, Lit

State = TypeVar("State", bound=Hashable)

_Exits = tuple[tuple[int, tuple[int, ...]], ...]
"""A node of the unrolled automaton: each node of the next layer, with the values that lead to it."""


def require_accepted(
    encoder: Encoder,
    unknowns: Sequence[Int],
    starts: Iterable[State],
    step: Callable[[State, int], Iterable[State]],
    accepts: Callable[[State], bool],
    unrolled: dict[Hashable, Any] | None = None,
) -> None:
    """From one of the `starts`, reading the values in order can lead to a state that `accepts`.

    `step` gives the states that can follow a state on a value: none, one or several. Calls
    with one automaton can share an `unrolled` dict, at first empty, to save work on like lines.
    """
    unrolled, domains = {} if unrolled is None else unrolled, tuple(tuple(each.values) for each in unknowns)
    if domains not in unrolled:
        unrolled[domains] = _unrolled(encoder, unknowns, starts, step, accepts)
    if (layers := unrolled[domains]) is None:
        encoder.clause([])
        return
    # A true node lies on the accepting path: it has a true edge onward, which needs one of its values.
    nodes = _one_or_more(encoder, len(layers[0])) if layers else []
    for unknown, layer, width in zip(unknowns, layers, [*map(len, layers[1:]), 1], strict=False):
        nodes = _require_step(encoder, unknown, layer, nodes, width)


def _unrolled(
    encoder: Encoder,
    unknowns: Sequence[Int],
    starts: Iterable[State],
    step: Callable[[State, int], Iterable[State]],
    accepts: Callable[[State], bool],
) -> list[list[_Exits]] | None:
    """A layer of nodes for each unknown, without dead ends, and with states of one future merged."""
    states = dict.fromkeys(starts)
    forward = []
    for unknown in unknowns:
        encoder.spend(len(states) * len(unknown.values))
        moves = {
            state: [(after, value) for value in unknown.values for after in step(state, value)]
            for state in states
        }
        encoder.spend(sum(map(len, moves.values())))
        forward.append(moves)
        states = dict.fromkeys(after for each in moves.values() for after, _ in each)
        limits.enforce(len(states), limits.AUTOMATON_STATES, "states of an automaton")
    node_of = {state: 0 for state in states if accepts(state)}
    layers: list[list[_Exits]] = []
    for moves in reversed(forward):
        numbers: dict[_Exits, int] = {}
        following, node_of = node_of, {}
        for state, each in moves.items():
            values = defaultdict(list)
            for after, value in each:
                if after in following:
                    values[following[after]].append(value)
            if values:
                exits = tuple(sorted((node, tuple(dict.fromkeys(on))) for node, on in values.items()))
                node_of[state] = numbers.setdefault(exits, len(numbers))
        layers.append(list(numbers))
    return layers[::-1] if node_of else None


def _one_or_more(encoder: Encoder, number: int) -> list[Lit]:
    lits = [TRUE] if number == 1 else list(encoder.new_bools(range(number)).values())
    encoder.clause(lits)
    return lits


def _require_step(
    encoder: Encoder, unknown: Int, layer: list[_Exits], nodes: list[Lit], width: int
) -> list[Lit]:
    """The clauses between one layer's nodes and the next's, whose literals are returned."""
    has = encoder.literals(unknown)
    following = _one_or_more(encoder, width)
    arriving: list[list[Lit]] = [[] for _ in following]
    supporting: dict[int, list[Lit]] = {value: [] for value in has}
    clauses = []
    for node, exits in zip(nodes, layer, strict=True):
        edges = [node] if len(exits) == 1 else list(encoder.new_bools(range(len(exits))).values())
        if len(exits) > 1:
            clauses += [[-node, *edges], *([-edge, node] for edge in edges)]
        for edge, (target, values) in zip(edges, exits, strict=True):
            clauses.append([-edge, following[target]])
            if len(values) < len(has):
                clauses.append([-edge, *[has[value] for value in values]])
            arriving[target].append(edge)
            for value in values:
                supporting[value].append(edge)
    # These follow from the rest, but let every impossible value be found by propagation alone.
    clauses += [[-node, *edges] for node, edges in zip(following, arriving, strict=True)]
    clauses += [[-has[value], *edges] for value, edges in supporting.items()]
    encoder.clauses(clauses)
    return following

"""A line of unknowns that an automaton must accept."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar

from encoders import limits
from encoders.core.encoder import Encoder
from encoders.core.terms import TRUE, Int, Lit

State = TypeVar("State", bound=Hashable)

_Exits = tuple[tuple[int, tuple[int, ...]], ...]
"""A node of the unrolled automaton: each node of the next level, with the values that lead to it."""


def require_accepted(
    encoder: Encoder,
    unknowns: Sequence[Int],
    starts: Iterable[State],
    step: Callable[[State, int], Iterable[State]],
    accepts: Callable[[State], bool],
    unrolled: dict[Hashable, Any] | None = None,
) -> None:
    """Require that a state machine accepts the values of the `unknowns`, read from first to last.

    A state is any hashable value. The machine begins in one of the `starts`. `step(state, value)` returns
    the states that it may go to on reading a value: none if that value is forbidden there, one, or several.
    `accepts(state)` says whether it may end in a state. For "the digits have an even sum":

        require_accepted(
            encoder,
            board.unknowns(cells),
            starts=[0],
            step=lambda parity, digit: [(parity + digit) % 2],
            accepts=lambda parity: parity == 0,
        )

    `unrolled` is an optional cache: a dict, at first empty, which only calls with one machine may share.
    """
    if unrolled is None:
        unrolled = {}
    domains = tuple(tuple(unknown.values) for unknown in unknowns)
    if domains not in unrolled:
        unrolled[domains] = _unrolled(encoder, unknowns, starts, step, accepts)
    levels = unrolled[domains]
    if levels is None:
        encoder.clause([])
        return
    if not levels:
        return
    # A true node lies on the accepting path: it has a true edge onward, which needs one of its values.
    nodes = _one_or_more(encoder, len(levels[0]))
    next_widths = [len(level) for level in levels[1:]] + [1]  # All paths end in one accepting node.
    for unknown, level, width in zip(unknowns, levels, next_widths, strict=True):
        nodes = _require_step(encoder, unknown, level, nodes, width)


def _unrolled(
    encoder: Encoder,
    unknowns: Sequence[Int],
    starts: Iterable[State],
    step: Callable[[State, int], Iterable[State]],
    accepts: Callable[[State], bool],
) -> list[list[_Exits]] | None:
    """The machine as a graph with a level of nodes for each unknown, or None if it accepts nothing."""
    # Forwards: the states that can be reached before each unknown, and their moves.
    states = dict.fromkeys(starts)
    moves_by_level = []
    for unknown in unknowns:
        encoder.spend(len(states) * len(unknown.values))
        moves = {}
        for state in states:
            moves[state] = [(after, value) for value in unknown.values for after in step(state, value)]
        encoder.spend(sum(map(len, moves.values())))
        moves_by_level.append(moves)
        states = dict.fromkeys(after for each in moves.values() for after, _ in each)
        limits.enforce(len(states), limits.AUTOMATON_STATES, "states of an automaton")

    # Backwards: drop the states that cannot lead to acceptance, and merge those with the same exits.
    node_of = {state: 0 for state in states if accepts(state)}
    levels: list[list[_Exits]] = []
    for moves in reversed(moves_by_level):
        numbers: dict[_Exits, int] = {}
        next_node_of, node_of = node_of, {}
        for state, state_moves in moves.items():
            if exits := _exits(state_moves, next_node_of):
                node_of[state] = numbers.setdefault(exits, len(numbers))
        levels.append(list(numbers))
    return levels[::-1] if node_of else None


def _exits(moves: list[tuple[State, int]], node_of: dict[State, int]) -> _Exits:
    """A state's moves, grouped by the node that they lead to. A move to a state with no node is dropped."""
    values_to = defaultdict(list)
    for after, value in moves:
        if after in node_of:
            values_to[node_of[after]].append(value)
    exits = [(node, tuple(dict.fromkeys(values))) for node, values in values_to.items()]
    return tuple(sorted(exits))


def _one_or_more(encoder: Encoder, number: int, when: object = "start") -> list[Lit]:
    """Literals for so many nodes, of which at least one is true."""
    lits = [TRUE]
    if number != 1:
        lits = list(encoder.new_bools(range(number), "{rule}_after_{}_state{}", when).values())
    encoder.clause(lits)
    return lits


def _require_step(
    encoder: Encoder, unknown: Int, level: list[_Exits], nodes: list[Lit], width: int
) -> list[Lit]:
    """The clauses between one level's nodes and the next's, whose literals are returned."""
    has = encoder.literals(unknown)
    following = _one_or_more(encoder, width, unknown)
    arriving: list[list[Lit]] = [[] for _ in following]
    supporting: dict[int, list[Lit]] = {value: [] for value in has}
    clauses = []
    for node, exits in zip(nodes, level, strict=True):
        if len(exits) == 1:
            edges = [node]
        else:
            edges = list(encoder.new_bools(range(len(exits)), "{rule}_at_{}_exit{}", unknown).values())
            clauses.append([-node, *edges])
            clauses += [[-edge, node] for edge in edges]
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

"""Finding a clash that is small enough to see at a glance."""

from collections.abc import Sequence
from contextlib import suppress

from encoders.analysis.workbench.findings import cells_of
from encoders.core.terms import Lit
from encoders.engine.oracle import LongSearchError, Oracle
from encoders.engine.query import Query
from encoders.errors import EncodingError
from encoders.model.clues import Clue, ClueSet, PuzzleClues
from encoders.model.rule import Rule


def size_of(clash: Sequence[Clue]) -> tuple[int, int]:
    return len(cells_of(clash)), len(clash)


def shrink(oracle: Oracle, switches: list[Lit]) -> None:
    """After a "no": cut the switches down, in place, to the smallest of a few minimal clashes.

    One wrong clue is often in a large clash and in a small one. So each further clash is sought among the
    clues that no clash has had yet, with one clue of the last.
    """
    unused = switches.copy()
    oracle.minimise_core(switches)
    last = switches.copy()
    while len(last) > 1:
        unused = [switch for switch in unused if switch not in last]
        last = _clash_with_one_of(oracle, last, unused)
        if last and size_of(oracle.clues_among(last)) < size_of(oracle.clues_among(switches)):
            switches[:] = last


def _clash_with_one_of(oracle: Oracle, suspects: Sequence[Lit], others: Sequence[Lit]) -> list[Lit]:
    for suspect in suspects if others else ():
        switches = [suspect, *others]
        with suppress(LongSearchError):  # A clash that is so hard to prove is hardly a small one.
            if oracle.model(switches, briefly=True) is None:
                oracle.minimise_core(switches)
                return switches
    return []


class _WithBaseSplit(ClueSet):
    """A rule's clues, with a switch for each part of its base too."""

    def __init__(self, whole: ClueSet, parts: Sequence[Clue]) -> None:
        super().__init__(whole.rule, whole.layout)
        self._whole = whole
        self.clues = [*whole.clues, *parts]

    def keeping(self, clues: Sequence[Clue]) -> Rule | None:
        return self._whole.keeping([clue for clue in clues if clue in self._whole.clues])


def _base_parts(clues: PuzzleClues) -> tuple[list[ClueSet], list[Clue]]:
    """The clue sets to compile so that the parts of base rules have switches, and those parts."""
    sets, parts = [], list[Clue]()
    for clue_set in clues.sets:
        own = clue_set.base_parts()
        sets.append(_WithBaseSplit(clue_set, own) if own else clue_set)
        parts += own
    return sets, parts


def base_clash(query: Query, clues: PuzzleClues, clash: Sequence[Clue]) -> tuple[Clue, ...]:
    """A minimal set of parts of the base rules that cannot hold together with the clashing clues."""
    sets, parts = _base_parts(clues)
    if not parts:
        return ()
    with query.oracle(clue_sets=sets) as oracle:
        switches, always = oracle.on(parts), oracle.on(clash)
        if oracle.admits([*always, *switches]):
            raise EncodingError("a bug: the parts of a base rule demand less than it does")
        oracle.minimise_core(switches, always)
        return oracle.clues_among(switches)


def plainest(query: Query, clues: PuzzleClues, clash: Sequence[Clue], base: Sequence[Clue]) -> Sequence[Clue]:
    """A clash with its base clash, or a smaller one that has more clues and rests on less of the base."""
    if not base:
        return clash
    sets, parts = _base_parts(clues)
    with query.oracle(clue_sets=sets) as oracle:
        switches = oracle.on([*clues.all, *parts])
        if oracle.admits(switches):
            raise EncodingError("a bug: the parts of a base rule demand less than it does")
        shrink(oracle, switches)
        other = oracle.clues_among(switches)
    return min((*clash, *base), other, key=size_of)

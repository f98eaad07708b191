"""One compiled puzzle in one solver."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Literal

from encoders.backends.solver import Solver
from encoders.core.lemmas import Lemma
from encoders.core.terms import Lit, Model
from encoders.engine.compiled import Compiled
from encoders.engine.lemma_search import LemmaSearch
from encoders.errors import EncodingError
from encoders.model.clues import Clue
from encoders.model.solution import Solution

VERDICT_BY_COUNT: tuple[Literal["none", "unique", "multiple"], ...] = ("none", "unique", "multiple")

_MOST_LEMMAS_FOR_A_SEARCH = 4
_LARGEST_GLANCE = 100_000


class LongSearchError(Exception):
    """A brief search, of a few thousand conflicts, did not decide the matter."""


class Oracle:
    """Answers "is there a solution with these literals true?", again and again, learning as it goes.

    "No" always means proved impossible: when time runs out, a method raises `OutOfTimeError`.
    If a brief search does not answer, it looks for lemmas before it searches on.
    Get one from `Query.oracle`:

        with query.oracle() as oracle:
            first_two = list(islice(oracle.solutions(), 2))
    """

    def __init__(self, compiled: Compiled, solver: Solver, with_lemmas: bool = False) -> None:
        self.compiled = compiled
        self.board = compiled.board
        self._solver = solver
        self.lemma_search = LemmaSearch(compiled, solver) if with_lemmas else None

    @property
    def solver_name(self) -> str:
        return self._solver.name

    @property
    def lemmas(self) -> Sequence[Lemma]:
        """Those that have been added to the formula, in order."""
        return self.lemma_search.found if self.lemma_search else ()

    def model(self, assumptions: Sequence[Lit] = (), briefly: bool = False) -> Model | None:
        """A raw model, which no plain check has confirmed. With `briefly`, it may raise `LongSearchError`."""
        is_decided, model = self._solver.search_briefly(assumptions)
        for _ in range(_MOST_LEMMAS_FOR_A_SEARCH):
            if is_decided or not (self.lemma_search and self.lemma_search.add_one(assumptions)):
                break
            is_decided, model = self._solver.search_briefly(assumptions)
        if is_decided:
            return model
        if briefly:
            raise LongSearchError
        return self._solver.search_on(assumptions)

    def admits(self, assumptions: Sequence[Lit]) -> bool:
        return self.model(assumptions) is not None

    def glance(self) -> Literal["sat", "unsat", "unknown"]:
        """What a brief search finds, which is the same every time."""
        if self.compiled.formula.size > _LARGEST_GLANCE:
            return "unknown"
        is_decided, model = self._solver.search_briefly(())
        if not is_decided:
            return "unknown"
        return "sat" if model else "unsat"

    def solve(self, assumptions: Sequence[Lit] = (), briefly: bool = False) -> Solution | None:
        """A solution that the plain checks have confirmed."""
        model = self.model(assumptions, briefly)
        return None if model is None else self.compiled.read(model)

    def solutions(
        self,
        assumptions: Sequence[Lit] | None = None,
        besides: Sequence[Solution] = (),
        briefly: bool = False,
    ) -> Iterator[Solution]:
        """Every answer once, `besides` those that are known: solve, confirm, block, and solve again.

        An answer is blocked when the next is asked for. Without `assumptions` it is blocked for good, which
        is quicker. With them, even with an empty list, it is blocked for this loop alone.
        """
        assumed = list(assumptions or ())
        to_block = besides
        easy = self.compiled.easy_case()
        while True:
            for known in to_block:
                if assumptions is None:
                    self.compiled.block(known)
                else:
                    assumed.append(self.other_than(known))
            model = self._solver.search_briefly([*assumed, *easy])[1] if easy else None
            easy = easy if model else []
            solution = self.compiled.read(model) if model else self.solve(assumed, briefly)
            if solution is None:
                return
            if solution in to_block:
                raise EncodingError("a bug: a blocking clause did not block its solution")
            yield solution
            to_block = [solution]

    def rival(self, solution: Solution) -> Solution | None:
        """Another answer than this one, which is blocked for good."""
        return next(self.solutions(besides=[solution]), None)

    def covering(self, model: Model | None, lits: Sequence[Lit]) -> Iterator[Model]:
        """This model and further ones, until each of the literals that can be true has been."""
        with suppress(LongSearchError):
            is_loose = False
            while model:
                yield model
                lits = [lit for lit in lits if not model.is_true(lit)]
                self._solver.prefer(lits)
                model = self.model([self.one_of(lits)], briefly=is_loose)
                is_loose = True
            return
        # The last few of a loose puzzle are hard, and each is far easier alone, with lemmas of its own.
        left = list(lits)
        while left:
            wanted = left.pop()
            if model := self.model([wanted]):
                yield model
                left = [lit for lit in left if not model.is_true(lit)]
            else:
                self.compiled.encoder.clause([-wanted])

    def one_of(self, lits: Iterable[Lit]) -> Lit:
        """A literal to assume when at least one of these must be true."""
        assumption = self.compiled.encoder.new_bool()
        self.compiled.encoder.implies(assumption, lits)
        return assumption

    def other_than(self, solution: Solution) -> Lit:
        """A literal to assume when the answer must differ from this one."""
        return self.one_of([-lit for lit in self.compiled.answer(solution)])

    def core(self, lits: Iterable[Lit]) -> list[Lit]:
        """After a "no": those of the assumed literals that were enough for it."""
        return [lit for lit in lits if lit in self._solver.core]

    def minimise_core(self, lits: list[Lit], always: Sequence[Lit] = ()) -> None:
        """After a "no": cut the assumed literals down until each one is needed for it.

        The list is changed in place, so that if time runs out, what is left in it is still a core.
        """
        lits[:] = self.core(lits)
        needed = set()
        # Long searches are put off, since they are shorter once the core has shrunk.
        for briefly in (True, False):
            for lit in reversed(lits.copy()):
                if lit in needed or lit not in lits:
                    continue
                others = [other for other in lits if other != lit]
                with suppress(LongSearchError):
                    if self.model([*always, *others], briefly):
                        needed.add(lit)
                    else:
                        lits[:] = self.core(others)

    # For a puzzle that was compiled with a switch for each clue

    def on(self, clues: Iterable[Clue]) -> list[Lit]:
        """The literals to assume when these clues must hold."""
        return [self.compiled.switches[clue] for clue in clues]

    def clues_among(self, lits: Collection[Lit]) -> tuple[Clue, ...]:
        return tuple(clue for clue, switch in self.compiled.switches.items() if switch in lits)

    def verdict(self) -> tuple[str, Solution | None]:
        """With all clues on: the verdict, and the solution if it is the only one."""
        found = list(islice(self.solutions(self.on(self.compiled.switches)), 2))
        return VERDICT_BY_COUNT[len(found)], found[0] if len(found) == 1 else None

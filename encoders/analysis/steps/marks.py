"""Pencil marks: the digits that each cell may still hold, and the options that are left in the layers."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any, NamedTuple

from encoders.core.terms import Lit
from encoders.model.cell import Cell
from encoders.model.clues import Clue


class Subject(NamedTuple):
    """Something to be decided: the digit of a cell, if `layer` is empty, or one of a layer's choices."""

    layer: str
    key: Any


class Mark(NamedTuple):
    subject: Subject
    option: Any

    @property
    def is_digit(self) -> bool:
        return not self.subject.layer


class MarkState:
    """A mark is known by its literal. It is *closed* once it is known to be false.

    Two marks are *linked* if a rule plainly forbids both, as for two 5s in a row. To follow a link is free.
    """

    def __init__(self, options: Mapping[Subject, Mapping[Any, Lit]]) -> None:
        self.meaning = {lit: Mark(each, option) for each in options for option, lit in options[each].items()}
        self.all_of = {subject: list(lits.values()) for subject, lits in options.items()}
        self._subjects = {-lit: mark.subject for lit, mark in self.meaning.items()}
        self._subjects |= {lit: mark.subject for lit, mark in self.meaning.items()}
        self.digit_of: dict[Lit, int] = {
            lit: mark.option for lit, mark in self.meaning.items() if mark.is_digit
        }
        self.open = set(self.meaning)
        self.placed: dict[Cell, Lit] = {}
        self.facts: list[Lit] = []
        """All that is known, as literals, in the order in which it was learnt."""
        self.links: dict[Lit, set[Lit]] = defaultdict(set)
        self.clue_of_link: dict[tuple[Lit, Lit], Clue] = {}
        self._known: set[Lit] = set()
        for lits in self.all_of.values():
            for lit in lits:
                self.links[lit].update(other for other in lits if other not in (lit, -lit))

    def open_of(self, subject: Subject) -> list[Lit]:
        return [lit for lit in self.all_of[subject] if lit in self.open]

    def of_digit(self, cell: Cell, digit: int) -> Lit:
        return next(lit for lit in self.all_of[Subject("", cell)] if self.meaning[lit].option == digit)

    def digits_of(self, cell: Cell) -> tuple[int, ...]:
        """Those that are open."""
        return tuple([self.digit_of[lit] for lit in self.all_of[Subject("", cell)] if lit in self.open])

    def digit_in(self, cell: Cell) -> int:
        """Of a cell that is placed."""
        return self.digit_of[self.placed[cell]]

    def is_placed(self, lit: Lit) -> bool:
        return lit in self._known

    def is_digit(self, lit: Lit) -> bool:
        return lit in self.digit_of

    def subject_of(self, lit: Lit) -> Subject | None:
        return self._subjects.get(lit)

    def subjects_in(self, clauses: Iterable[list[Lit]]) -> tuple[Subject, ...]:
        lits = dict.fromkeys(chain.from_iterable(clauses))
        return tuple(dict.fromkeys(filter(None, map(self._subjects.get, lits))))

    def link(self, one: Lit, other: Lit) -> None:
        self.links[one].add(other)
        self.links[other].add(one)
        if one in self._known:
            self.close([other])
        if other in self._known:
            self.close([one])

    def close(self, lits: Iterable[Lit]) -> None:
        # A link never places a digit: that is always worth a step.
        self._learn([-lit for lit in lits if not self.is_digit(-lit)])

    def place(self, lit: Lit) -> None:
        self.placed[self.meaning[lit].subject.key] = lit
        self._learn([lit])

    def _learn(self, waiting: list[Lit]) -> None:
        for fact in waiting:
            if fact not in self._known:
                self._known.add(fact)
                self.facts.append(fact)
                self.open.discard(-fact)
                waiting += sorted(-lit for lit in self.links[fact] if not self.is_digit(-lit))

    def undecided(self, clauses: Iterable[list[Lit]]) -> list[list[Lit]]:
        """The clauses that what is known does not make true already."""
        return [clause for clause in clauses if self._known.isdisjoint(clause)]

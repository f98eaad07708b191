"""Clues: the parts of a puzzle that a setter can take away, and that a solver can switch on and off."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from encoders.core.encoder import Encoder
from encoders.core.terms import Lit
from encoders.model.board import Board
from encoders.model.cell import Cells, names
from encoders.model.fields import fields_of
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule, with_nested


@dataclass(frozen=True, eq=False)
class Clue:
    """A given, a cage, a tile, a wall, an arrow. Two clues are the same only if they are one object."""

    name: str
    """In the setter's words."""
    cells: Cells
    part: Rule | None = field(default=None, repr=False)
    """What it demands by itself, unless it has meaning only together with its rule's other clues."""
    key: Hashable = field(default=None, repr=False)
    """Which of its rule's clues it is."""
    failures: tuple[str, str] = field(default=("", ""), repr=False)
    """For a clue without a `part`: what is wrong if it cannot hold, and if several like it cannot."""

    def to_json(self) -> dict[str, object]:
        return {"clue": self.name, "cells": names(self.cells).split()}


class ClueSet(ABC):
    """One rule taken apart into its clues, and the `base` that it demands even without any.

    Switching a clue off is not quite deleting it: it demands nothing, but still permits what it did.
    A Kropki dot that is off still exempts its edge from "all dots are given". `keeping` deletes for real.
    """

    clues: Sequence[Clue] = ()
    base: Sequence[Rule] = ()
    is_numbered = False
    """Whether what a clue means depends on its place in the list."""
    base_is_drawn = False
    """Whether the base depends on where clues are and are not drawn, so that fog can hide it."""

    def __init__(self, rule: Rule, layout: Layout) -> None:
        self.rule = rule
        self.layout = layout

    @abstractmethod
    def keeping(self, clues: Sequence[Clue]) -> Rule | None:
        """The rule with only these of its clues, or None if nothing is left of it."""

    def renumbered(self, clues: Sequence[Clue]) -> Rule | None:
        """Like `keeping`, but numbered clues move up into the gaps, as they do when a setter deletes one."""
        return self.keeping(clues)

    def base_parts(self) -> Sequence[Clue]:
        """The whole `base` in parts that `why` can name, if it has such. All clues then need a `part`."""
        return ()

    def demanded_by(self, clues: Sequence[Clue]) -> Sequence[Rule]:
        """What must hold when these clues are on and the others are off."""
        return [*self.base, *(clue.part for clue in clues if clue.part)]

    def encode(self, encoder: Encoder, board: Board, switches: Mapping[Clue, Lit]) -> None:
        """Require the base, and each clue where its switch is true."""
        for rule in self.base:
            rule.encode(encoder, board)
        for clue in self.clues:
            assert clue.part
            encoder.comment("{}", clue.name)
            clue.part.encode(encoder.when(switches[clue]), board)

    def in_full(self, clue: Clue) -> str:
        """A clue for a reader without the picture. Override it if a name is only enough to find one by."""
        return clue.name


class WholeRule(ClueSet):
    """A rule that is a single clue, like a thermometer."""

    def __init__(self, rule: Rule, layout: Layout) -> None:
        super().__init__(rule, layout)
        self.clues = [Clue(rule.name(layout), rule.cells_concerned(layout), rule)]

    def keeping(self, clues: Sequence[Clue]) -> Rule | None:
        return self.rule if clues else None

    def in_full(self, clue: Clue) -> str:
        return self.rule.in_full(self.layout)


class Items(ClueSet):
    """A rule whose `clue_field` holds one clue in each item, like the givens."""

    def __init__(self, rule: Rule, layout: Layout) -> None:
        super().__init__(rule, layout)
        self._items = getattr(rule.on_digits, rule.clue_field)
        keys = self._items if isinstance(self._items, Mapping) else range(len(self._items))
        parts = {key: self._with_only([key]) for key in keys}
        self.clues = [
            Clue(part.name(layout), part.cells_concerned(layout), part, key) for key, part in parts.items()
        ]

    def keeping(self, clues: Sequence[Clue]) -> Rule | None:
        return self._with_only([clue.key for clue in clues]) if clues else None

    def in_full(self, clue: Clue) -> str:
        return self._with_only([clue.key]).in_full(self.layout)

    def _with_only(self, keys: Sequence[Any]) -> Rule:
        kept: Any
        if isinstance(self._items, Mapping):
            kept = {key: self._items[key] for key in keys}
        else:
            kept = [self._items[key] for key in keys]
        return self.rule.with_field(self.rule.clue_field, kept)


class NoClues(ClueSet):
    """A rule that is always on, like the rows and columns."""

    def __init__(self, rule: Rule, layout: Layout) -> None:
        super().__init__(rule, layout)
        self.base = [rule]

    def keeping(self, clues: Sequence[Clue]) -> Rule:
        return self.rule


class HasOwnClues(ABC):
    """A rule that says itself how it is taken apart."""

    @abstractmethod
    def clue_set(self, layout: Layout) -> ClueSet: ...


def clue_set_of(rule: Rule, layout: Layout) -> ClueSet:
    if isinstance(rule, HasOwnClues):
        return rule.clue_set(layout)
    if rule.layers(layout) and not rule.parts():
        return NoClues(rule, layout)  # Other rules would make no sense without its layer.
    if rule.clue_field:
        return Items(rule, layout)
    return WholeRule(rule, layout)


class PuzzleClues:
    """All the clues of a puzzle."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self.sets = [clue_set_of(rule, puzzle.layout) for rule in puzzle.bound_rules]
        self.all = [clue for clue_set in self.sets for clue in clue_set.clues]
        self.readable = [clue for each in self.sets if _ids_in(each.rule) for clue in each.clues]
        """The clues that other rules can read by an id. Switched off, they are still there to be read."""

    def keeping(self, kept: Collection[Clue], renumber: bool = False) -> Puzzle:
        """The puzzle with all other clues deleted. It raises `InputError` if the rest needs one of those."""
        rules = []
        for rule, clue_set in zip(self._puzzle.rules, self.sets, strict=True):
            own = [clue for clue in clue_set.clues if clue in kept]
            if len(own) == len(clue_set.clues):
                rules.append(rule)
            elif rest := clue_set.renumbered(own) if renumber else clue_set.keeping(own):
                rules.append(_unbound(rest).with_id(rule.rule_id).with_origin(rule.origin))
        return replace(self._puzzle, rules=rules)

    def without(self, clue: Clue) -> Puzzle:
        """The puzzle after a setter has deleted the clue."""
        return self.keeping(set(self.all) - {clue}, renumber=True)

    def entangled(self) -> set[Clue]:
        """The clues whose deletion can change what other clues mean, which no switch can imitate."""
        return {*self.readable, *(clue for each in self.sets if each.is_numbered for clue in each.clues)}

    def lent(self) -> set[Clue]:
        """The clues that a built-in rule has copied. In the file, deleting one deletes its copy too."""
        lenders = {lender for rule in self._puzzle.all_rules() for lender in rule.lenders}
        lending = [each for each in self.sets if not lenders.isdisjoint(_ids_in(each.rule))]
        return {clue for each in lending for clue in each.clues}


def _ids_in(rule: Rule) -> set[str]:
    return {each.rule_id for each in with_nested([rule]) if each.rule_id}


def _unbound(rule: Rule) -> Rule:
    """The rule without what it has learnt of its puzzle. See `Contextual`."""
    return type(rule)(**{each.name: getattr(rule, each.name) for each in fields_of(type(rule))})


class ProposesMends(ABC):
    """A rule that can be changed in other ways than by deleting a clue."""

    @abstractmethod
    def loosenings(self, layout: Layout) -> Iterable[ClueSet]:
        """One set for each way to mend the rule. Each set takes the whole rule apart into demands.

        A demand is a `Clue` that is named after the edit which lifts it, such as "exempt box 5".
        `keeping` gives the rule after the edits that lift all other demands.
        """

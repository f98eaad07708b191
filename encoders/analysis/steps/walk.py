"""From a unique puzzle to its steps, one by one."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from encoders.analysis.steps.chains import minimal
from encoders.analysis.steps.clause_groups import ClauseGroups
from encoders.analysis.steps.deducer import Deducer
from encoders.analysis.steps.marks import Mark, MarkState, Subject
from encoders.analysis.steps.rating import time_to_look
from encoders.analysis.steps.step import Step, removals
from encoders.analysis.steps.units import Clauses, Deduction, Numbering, Unit
from encoders.analysis.steps.wording import SEARCH, Narrator, technique_of
from encoders.backends.sat.prover import Prover
from encoders.core.deadline import Deadline
from encoders.core.terms import TRUE, Lit
from encoders.engine.query import Query
from encoders.model.cell import Cell
from encoders.model.clues import Clue
from encoders.model.frozen import FrozenMap
from encoders.model.layers.layer import Choices
from encoders.model.solution import Solution
from encoders.rules.bases import listed
from encoders.rules.digits.givens import given_digits

_CONFLICTS = 1000


def only_solution(query: Query) -> Solution | Literal["none", "multiple"]:
    found = query.first_solutions(2)
    if len(found) == 1:
        return found[0]
    return "multiple" if found else "none"


class Walk:
    """The steps that lead from the givens, and any right digits that are `entered`, to the solution."""

    def __init__(self, query: Query, solution: Solution, entered: Mapping[Cell, int] = FrozenMap()) -> None:
        puzzle = query.puzzle
        self.narrowness = 0.0
        """How long a solver would look for the steps so far."""
        self.costs: list[float] = []
        """Of the steps so far that had to be looked for."""
        self.deducer = Deducer(
            ClauseGroups(puzzle, query.deadline), _possible_marks(query, solution), query.deadline
        )
        self.deducer.fill_in(given_digits(puzzle), entered)
        self._narrator = Narrator(puzzle, self.deducer.marks, self.deducer.ways_of)
        self._layer_rules = Clue(self._narrator.layer_rules, ())
        self._deadline = query.deadline
        self._clues: dict[Unit, Clue] = {}

    def open_marks(self) -> tuple[Mark, ...]:
        marks = self.deducer.marks
        return tuple(mark for lit, mark in marks.meaning.items() if lit in marks.open)

    def steps(self) -> Iterator[Step]:
        for deduction in self.deducer.deductions():
            if not deduction.is_repeat:
                empty = len(self.deducer.groups.puzzle.layout.all_cells) - len(self.deducer.marks.placed)
                self.narrowness += time_to_look(empty, [single.cost for single in self.deducer.singles])
                self.costs.append(deduction.cost)
            yield self._take(deduction)

    def _take(self, deduction: Deduction) -> Step:
        marks = self.deducer.marks
        technique = technique_of(deduction, marks)
        unsaid = [] if technique == SEARCH else self._unsaid(deduction)
        text = self._narrator.grounds(deduction, technique)
        if deduction.closes:
            text += " " + self._narrator.conclusion(deduction.closes)
        was_open, fogged = marks.open.copy(), tuple(sorted(self.deducer.hidden))
        places = [marks.meaning[lit] for lit in self.deducer.apply(deduction)]
        text = _as_sentence(text)
        if unsaid:
            text += f" This also rests on {listed(clue.name for clue in unsaid)}"
            text += "" if text.endswith("...") else "."
        reason = tuple(map(self._as_clue, deduction.reason)) or (self._layer_rules,)
        return Step(
            places=FrozenMap({subject.key: digit for subject, digit in places}),
            **removals(marks.meaning[lit] for lit in deduction.closes),
            reason=(*reason, *unsaid),
            cost=deduction.cost,
            technique=technique,
            text=text,
            weights=FrozenMap(deduction.argument.weights if deduction.argument else {}),
            closed=tuple(marks.meaning[lit] for lit in sorted(was_open - marks.open)),
            fogged=fogged,
            run=self._run_of(deduction, technique),
        )

    def _unsaid(self, deduction: Deduction) -> list[Clue]:
        """What it needs besides its units: the clues behind its links, and the rules of the layers."""
        marks, reason = self.deducer.marks, deduction.reason
        names_layers = any(not unit.clauses or self._layer_rules.name in unit.name for unit in reason)
        may_need_layers = bool(self.deducer.groups.background) and not names_layers
        if deduction.how in ("single", "sum") or not reason or not (marks.clue_of_link or may_need_layers):
            return []
        clues, are_enough = _clues_behind_links(deduction, marks, may_need_layers, self._deadline)
        return [*clues, self._layer_rules] if may_need_layers and not are_enough else clues

    def _as_clue(self, unit: Unit) -> Clue:
        return self._clues.setdefault(unit, Clue(unit.name, unit.cells))

    def _run_of(self, deduction: Deduction, technique: str | None) -> object:
        """Singles of one sort make a run, and so do clues of one kind. No run goes past being stuck."""
        if deduction.how == "single":
            return technique, self.deducer.stuck_at
        if deduction.how == "clue" and (clue := deduction.reason[0].clue):
            return clue.part.kind if clue.part else clue, self.deducer.stuck_at
        return None


def _possible_marks(query: Query, solution: Solution) -> set[Mark]:
    """The solution's digits, and what the layers can be beside them."""
    possible = {Mark(Subject("", cell), digit) for cell, digit in solution.by_cell().items()}
    layout = query.puzzle.layout
    if not query.puzzle.layers:
        return possible
    with query.oracle(pinned=solution.by_cell()) as oracle:
        choices: dict[str, Choices] = {
            "": {cell: oracle.board.digits(cell) for cell in layout.all_cells if cell.group}
        }
        choices |= {
            layer.name: layer.choices(oracle.board.layer(layer.name)) for layer in query.puzzle.layers
        }
        lits: dict[Mark, Lit] = {}
        for name, subjects in choices.items():
            for key, options in subjects.items():
                lits |= {Mark(Subject(name, key), option): lit for option, lit in options.items()}
        for model in oracle.covering(oracle.model(), list(lits.values())):
            possible.update(mark for mark, lit in lits.items() if model.is_true(lit))
    return possible


def _as_sentence(text: str) -> str:
    """A cell's name keeps its small r."""
    return f"{text}." if re.match(r"[a-z]\d", text) else f"{text[0].upper()}{text[1:]}."


def _denials(deduction: Deduction) -> Iterator[list[Lit]]:
    """For each thing that the text claims: literals that cannot all be true if the claim is."""
    if not deduction.inferences:
        yield from ([*(unit.switch for unit in deduction.reason), lit] for lit in deduction.closes)
        return
    known = list(deduction.closes)
    *links, (broken, _) = deduction.inferences
    for unit, facts in links:
        yield from ([unit.switch, *known, -fact] for fact in facts)
        known += facts
    yield [broken.switch, *known]


def _clues_behind_links(
    deduction: Deduction, marks: MarkState, may_need_layers: bool, deadline: Deadline
) -> tuple[list[Clue], bool]:
    """The other clues whose links it needs, and whether it then follows without the layers.

    To follow a link is free, but a step must still name the clue that makes the link.
    If it does not follow, every clue that links its marks is given. To be asked before it is applied.
    """
    told = [*deduction.closes, *(fact for _, facts in deduction.inferences for fact in facts)]
    subjects = [subject for unit in deduction.reason for subject in unit.subjects]
    subjects += marks.subjects_in([told])
    concerned = {lit for subject in subjects for lit in marks.all_of[subject]}
    clauses = [[TRUE], *([-lit] for lit in concerned - marks.open)]
    concerned &= marks.open
    named = {unit.clue for unit in deduction.reason}
    links_of: dict[Clue, Clauses] = defaultdict(list)
    for one in sorted(concerned):
        for other in sorted(lit for lit in marks.links[one] & concerned if lit > one):
            clue = marks.clue_of_link.get((one, other))
            (links_of[clue] if clue and clue not in named else clauses).append([-one, -other])

    if not (links_of or may_need_layers):
        return [], True
    clauses += [[-unit.switch, *each] for unit in deduction.reason for each in unit.clauses]
    numbers = Numbering()
    prover = Prover(deadline, numbers.of_clauses(clauses))
    switches = {clue: numbers.unused() for clue in links_of}
    prover.add([-switches[clue], *link] for clue in links_of for link in numbers.of_clauses(links_of[clue]))
    denials = numbers.of_clauses(_denials(deduction))

    def are_enough(clues: Sequence[Clue]) -> bool:
        on = [switches[clue] for clue in clues]
        return all(prover.refutes([*on, *denial], _CONFLICTS) for denial in denials)

    if not are_enough(list(links_of)):
        return list(links_of), False
    return minimal(list(links_of), are_enough), True

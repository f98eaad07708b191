"""A puzzle's formula, cut into units. Nothing here knows a rule: clauses are sorted by their shape."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import repeat

from encoders.analysis.steps.fog import sights
from encoders.analysis.steps.marks import MarkState, Subject
from encoders.analysis.steps.units import Clauses, House, Link, Sum, Unit
from encoders.backends.sat.branches import Branch, Trunk
from encoders.core.deadline import Deadline
from encoders.core.encoder import Encoder
from encoders.core.rows import Rows
from encoders.core.terms import TRUE, Int, Lit
from encoders.engine.compiled import size_in_clauses
from encoders.engine.presolve import presolve
from encoders.model.board import Board
from encoders.model.cell import Cell, Cells, names
from encoders.model.clues import Clue, ClueSet, PuzzleClues
from encoders.model.facts import Given
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.shapes import Digit
from encoders.rules.bases import listed
from encoders.rules.in_force import base_rules

_MOST_SUBJECTS_IN_A_UNIT = 18
_MOST_REPEATED_CLAUSES = 20_000


class ClauseGroups:
    """The units and the links of a puzzle. With the `background` of its layers, they say all that it does.

    Each clue is encoded by itself, so that it shares no helper variable with another.
    """

    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self.puzzle = puzzle
        self.units: list[Unit] = []
        self.links: list[Link] = []
        self.sums: list[Sum] = []
        """Those of clues, and those of houses."""
        self.groups: list[Unit] = []
        """Cells in which no digit repeats. These units and those of the sums have no clauses."""
        self.free: list[Unit] = []
        """Units that cost nothing, because they decide nothing themselves, such as walls."""
        self.background: Clauses = []
        self.givens: list[Clue] = []
        """They make no units, since a solver simply fills them in."""
        self.pencilled_out: dict[Lit, Clue] = {}
        """The marks that the setter's own pencil marks leave out."""
        self._trunk = Trunk(deadline)
        self._trunk.expect(size_in_clauses(puzzle.layout, {}))
        self._houses = _usual_houses(puzzle)
        self._rule_of: dict[Clue, Rule] = {}
        self._seen_in_place: set[Clue] = set()
        """Under fog, each part of these is known once its own cells are clear."""
        self._places: set[frozenset[Lit]] = set()
        clues = PuzzleClues(puzzle)
        self.clues = clues.all
        self.board = self._new_board(clues.sets)
        self._cell_of = {self.board[cell].name: cell for cell in puzzle.layout.all_cells}
        self.marks = MarkState(dict(self._options()))
        for cell in puzzle.layout.all_cells:
            lits = self.marks.all_of[Subject("", cell)]
            self._add(f"{cell} has a digit", [lits], marks=tuple(lits))
        for rule in base_rules(puzzle):
            self._cut_rule(rule, None)
        for clue_set in clues.sets:
            self._cut_clue_set(clue_set)
        self.background += self._trunk.take_clauses()
        for clause in self.background:
            if len(clause) == 2 and all(map(self.marks.subject_of, clause)):
                self.links.append(Link(-clause[0], -clause[1], None, ()))

    def _new_board(self, clue_sets: Sequence[ClueSet]) -> Board:
        layout = self.puzzle.layout
        switched = [each.rule for each in clue_sets if _needs_switches(each)]
        optional = {layer.name for rule in switched for layer in rule.layers(layout)}
        layers = [layer.optional() if layer.name in optional else layer for layer in self.puzzle.layers]
        groups = presolve(layout, base_rules(self.puzzle), True, self._trunk.deadline).groups
        board = Board(Encoder(self._trunk), layout, {}, groups, (), layers)
        self._trunk.take_clauses()  # The cells' own units and links say the same.
        return board

    def _options(self) -> Iterator[tuple[Subject, dict[Hashable, Lit]]]:
        for cell in self.puzzle.layout.all_cells:
            digits = self.board.digits(cell).items()
            # In a grid of one digit all cells share the constant, but a mark needs a literal of its own.
            yield (
                Subject("", cell),
                {d: self._trunk.new_bool("") if lit == TRUE else lit for d, lit in digits},
            )
        for layer in self.puzzle.layers:
            for key, options in layer.choices(self.board.layer(layer.name)).items():
                if unsettled := {option: lit for option, lit in options.items() if abs(lit) != TRUE}:
                    yield Subject(layer.name, key), unsettled

    def _cut_clue_set(self, clue_set: ClueSet) -> None:
        if _needs_switches(clue_set):
            self._cut_by_switches(clue_set)
            return
        whole = Clue(f"the rule {clue_set.rule.kind}", ())
        if clue_set.base_is_drawn:
            self._seen_in_place.add(whole)
        first = len(self.units)
        for rule in clue_set.base:
            self._cut_rule(rule, whole)
        of_base = self.units[first:]
        for clue in clue_set.clues:
            assert clue.part
            written = _written_in(clue.part, self.puzzle.layout)
            if self.puzzle.fog:
                self._rule_of[clue] = clue_set.rule
            if not written:
                self._cut_rule(clue.part, clue)
            elif any(isinstance(shape, Digit) for shape in clue.part.shapes(self.puzzle.layout)):
                self.givens.append(clue)
            else:
                for cell, digits in written:
                    left_out = [lit for digit, lit in self.board.digits(cell).items() if digit not in digits]
                    self.pencilled_out |= dict.fromkeys(left_out, clue)
        if not self.puzzle.fog:  # There each is seen at its own time.
            for unit in of_base:
                _take_in(unit, self.units[first + len(of_base) :])

    def _cut_by_switches(self, clue_set: ClueSet) -> None:
        """For clues that have meaning only together, such as tiles. A unit just turns its clue on."""
        encoder = self.board.unguarded
        switches = encoder.new_bools(clue_set.clues)
        clue_set.encode(encoder, self.board, switches)
        layers = [layer.name for layer in clue_set.rule.layers(self.puzzle.layout)]
        for clue, switch in switches.items():
            own = [Subject(layer, cell) for layer in layers for cell in clue.cells]
            subjects = tuple(subject for subject in own if subject in self.marks.all_of)
            unit = Unit(clue.name, clue.cells, switch, [], subjects, clue, sight=clue.cells)
            (self.units if subjects else self.free).append(unit)

    def _add_sums(self, rule: Rule, clue: Clue | None, rows: Rows) -> None:
        """Keep the groups and the equations that the rule always demands of cells' digits."""

        def cells_behind(operands: Iterable[Int | Lit]) -> list[Cell]:
            """There are none unless all of them are cells."""
            found = [self._cell_of.get(each.name) if isinstance(each, Int) else None for each in operands]
            return [cell for cell in found if cell] if all(found) else []

        def unit_for(cells: Cells, house: House | None = None) -> Unit:
            name = house.name if house else clue.name if clue else f"the rule {rule.kind}"
            return Unit(
                name, cells, TRUE, [], clue=clue, house=house, sight=next(self._sights_of(clue, [cells]))
            )

        digits = self.puzzle.layout.digits
        for guard, group in rows.groups:
            if guard == TRUE and len(cells := tuple(sorted(cells_behind(group)))) > 2:
                house = self._houses.get(cells) or House("other", _name_of_place(cells, clue), cells)
                self.groups.append(unit := unit_for(cells, house if len(cells) == len(digits) else None))
                if unit.house:
                    self.sums.append(Sum(unit, dict.fromkeys(cells, 1), sum(digits)))
        for terms, low, high, guard in rows.sums:
            if guard == TRUE and low is not None and low == high:
                weights: Counter[Cell] = Counter()
                for (weight, _), cell in zip(terms, cells_behind(each for _, each in terms), strict=False):
                    weights[cell] += weight
                if left := {cell: weight for cell, weight in weights.items() if weight}:
                    self.sums.append(Sum(unit_for(tuple(left)), left, low))

    def _cut_rule(self, rule: Rule, clue: Clue | None) -> None:
        branch = Branch(self._trunk)
        encoder = Encoder(branch)
        rule.encode(encoder, self.board.with_own_definitions(encoder))
        clauses, own = branch.take_clauses(), branch.own
        self._add_sums(rule, clue, encoder.rows)
        links, places, others = [], [], []
        for clause in clauses:
            if self._is_link(clause):
                links.append(clause)
            elif self._is_place(clause):
                places.append(clause)
            else:
                others.append(clause)
        # Under fog a solver may see only some of a clue.
        cut_up = _finest_parts if self.puzzle.fog else _parts_of
        parts = cut_up(others, own, self.marks) if others else []
        # Each part repeats its cells' helpers. If that takes too much, the clue is left whole, for searches.
        is_unwieldy = sum(map(len, parts)) > len(others) + _MOST_REPEATED_CLAUSES
        if is_unwieldy:
            parts = [others]
        sight = self._sights(clue, [*([clause] for clause in links + places), *parts])
        for one, other in links:
            self.links.append(Link(-one, -other, clue, next(sight)))
        for clause in places:
            self._add_place(clause, clue, next(sight))
        for part in parts:
            subjects = self.marks.subjects_in(part)
            name = clue.name if clue else f"the rule {rule.kind}"
            cells = self._cells_of(subjects)
            is_told = clue is not None and set(cells) == set(clue.cells)
            if len(parts) > 1 and 0 < len(subjects) <= _MOST_SUBJECTS_IN_A_UNIT:
                name += f" ({self._where(cells)})"
                is_told = cells in self._houses
            stands_alone = not is_unwieldy and all(
                abs(lit) in own or self.marks.subject_of(lit) for clause in part for lit in clause
            )
            part += [clause for clause in places if set(self.marks.subjects_in([clause])) <= set(subjects)]
            self._add(
                name, part, clue=clue, stands_alone=stands_alone, name_tells_cells=is_told, sight=next(sight)
            )

    def _sights(self, clue: Clue | None, parts: Sequence[Clauses]) -> Iterator[Cells]:
        return self._sights_of(clue, (self._cells_of(self.marks.subjects_in(part)) for part in parts))

    def _sights_of(self, clue: Clue | None, parts: Iterable[Cells]) -> Iterator[Cells]:
        if self.puzzle.fog and clue in self._seen_in_place:
            return iter(parts)
        if not (self.puzzle.fog and clue and clue.part):
            return repeat(())
        return iter(sights(clue.part, self._rule_of[clue], self.puzzle, list(parts)))

    def _is_link(self, clause: list[Lit]) -> bool:
        """Whether it says that two cells do not hold the same digit."""
        digit_of = self.marks.digit_of
        return (
            len(clause) == 2 and -clause[0] in digit_of and digit_of[-clause[0]] == digit_of.get(-clause[1])
        )

    def _is_place(self, clause: list[Lit]) -> bool:
        """Whether it says that one of several cells holds a certain digit."""
        if len(clause) < 2 or not all(map(self.marks.is_digit, clause)):
            return False
        return len({self.marks.digit_of[lit] for lit in clause}) == 1

    def _add_place(self, clause: list[Lit], clue: Clue | None, sight: Cells) -> None:
        if frozenset(clause) in self._places:
            return
        if not sight:  # What fog hides in one clue, another may show.
            self._places.add(frozenset(clause))
        cells = tuple(sorted(self.marks.meaning[lit].subject.key for lit in clause))
        house = self._houses.get(cells)
        if house is None:
            house = House("other", _name_of_place(cells, clue), cells)
        digit = self.marks.meaning[clause[0]].option
        name = f"{digit} has a place in {house.name}"
        self._add(name, [clause], marks=tuple(clause), house=house, digit=digit, clue=clue, sight=sight)

    def _add(self, name: str, clauses: Clauses, **fields: object) -> None:
        subjects = self.marks.subjects_in(clauses)
        unit = Unit(name, self._cells_of(subjects), self._trunk.new_bool(""), clauses, subjects)
        unit = replace(unit, **fields)  # type: ignore[arg-type]
        if not unit.marks:  # To reason about a clue is to know that its cells hold digits.
            clauses += [self.marks.all_of[subject] for subject in subjects if not subject.layer]
        if unit.clue and not unit.cells:
            unit.cells = unit.clue.cells
        self.units.append(unit)

    def _cells_of(self, subjects: Iterable[Subject]) -> Cells:
        cells = {cell for subject in subjects for cell in cells_of(subject)}
        return tuple(sorted(cells))

    def _where(self, cells: Cells) -> str:
        if cells in self._houses:
            return f"in {self._houses[cells].name}"
        return f"at {names(cells[:4])}" + (" ..." if len(cells) > 4 else "")


def _take_in(unit: Unit, clues: Sequence[Unit]) -> None:
    """A part of a rule knows the rule's own clues that lie within it, as a box's path knows its arrows."""
    inside = [each for each in clues if each.stands_alone and set(each.subjects) <= set(unit.subjects)]
    if inside and unit.stands_alone:
        unit.clauses += [clause for each in inside for clause in each.clauses]
        unit.within = tuple(each.clue for each in inside)
        unit.name += f" with {listed(dict.fromkeys(each.name for each in inside))}"


def cells_of(subject: Subject) -> Cells:
    """A layer may name a choice by several cells, as in "r1c1 r1c2"."""
    if isinstance(subject.key, Cell):
        return (subject.key,)
    return tuple(Cell(int(row), int(column)) for row, column in re.findall(r"r(\d+)c(\d+)", str(subject.key)))


def _written_in(rule: Rule, layout: Layout) -> list[Given]:
    """The digits that the rule writes in cells. One that is made of other rules may say more than that."""
    return [] if rule.parts() else [fact for fact in rule.facts(layout) if isinstance(fact, Given)]


def _needs_switches(clue_set: ClueSet) -> bool:
    return any(clue.part is None for clue in clue_set.clues)


def _name_of_place(cells: Cells, clue: Clue | None) -> str:
    if clue is None:
        return names(cells, ", ")
    if not clue.cells:
        return f"the house from {cells[0]} to {cells[-1]} (by {clue.name})"
    return clue.name if set(clue.cells) == set(cells) else f"{names(cells, ', ')} (by {clue.name})"


def _usual_houses(puzzle: Puzzle) -> dict[Cells, House]:
    layout = puzzle.layout
    houses = [House("box", f"box {number}", cells) for number, cells in enumerate(layout.boxes, 1)]
    for cells in layout.columns:
        houses.append(House("column", f"column {_span(cells) if layout.grids else cells[0].column}", cells))
    for cells in layout.rows:
        houses.append(House("row", f"row {_span(cells) if layout.grids else cells[0].row}", cells))
    return {tuple(sorted(house.cells)): house for house in houses}


def _span(cells: Cells) -> str:
    """Where grids overlap, a number does not tell which line is meant."""
    return f"{cells[0]}-{cells[-1]}"


def _parts_of(clauses: Clauses, own: set[Lit], marks: MarkState) -> list[Clauses]:
    """A small clue is one part. A wide rule falls into its separate areas, or else into its places.

    `own` has the rule's helper variables.
    """
    if len(marks.subjects_in(clauses)) <= _MOST_SUBJECTS_IN_A_UNIT:
        return [clauses]
    parts = []
    for area in _joined(clauses, lambda lit: marks.subject_of(lit) or abs(lit)):
        is_small = len(marks.subjects_in(area)) <= _MOST_SUBJECTS_IN_A_UNIT
        parts += [area] if is_small else _finest_parts(area, own, marks)
    return parts


def _finest_parts(clauses: Clauses, own: set[Lit], marks: MarkState) -> list[Clauses]:
    """Clauses stay together if they share a helper. A helper of one cell alone ties nothing together."""
    local: dict[Lit, Subject] = {}
    of_one_subject: dict[Subject, Clauses] = defaultdict(list)
    wider = []
    for clause in clauses:
        # Such a helper is defined by a clause that has only it and the marks of its cell.
        subjects = {marks.subject_of(lit) or local.get(abs(lit)) for lit in clause} - {None}
        helpers = [abs(lit) for lit in clause if not marks.subject_of(lit) and abs(lit) not in local]
        subject = subjects.pop() if len(subjects) == 1 else None
        if subject and len(helpers) <= 1 and own.issuperset(helpers):
            local |= dict.fromkeys(helpers, subject)
            of_one_subject[subject].append(clause)
        else:
            wider.append(clause)
    by_subjects: dict[frozenset[Subject], Clauses] = defaultdict(list)
    for part in _joined(wider, lambda lit: abs(lit) if abs(lit) in own and abs(lit) not in local else None):
        of_helpers = [local[abs(lit)] for clause in part for lit in clause if abs(lit) in local]
        by_subjects[frozenset([*marks.subjects_in(part), *of_helpers])] += part
    covered = frozenset().union(*by_subjects)
    by_subjects |= {frozenset([subject]): [] for subject in of_one_subject if subject not in covered}
    for subject, own_clauses in of_one_subject.items():
        for concerned, part in by_subjects.items():
            if subject in concerned:
                part += own_clauses
    return list(by_subjects.values())


def _joined(clauses: Clauses, key: Callable[[Lit], Hashable | None]) -> list[Clauses]:
    """The clauses in groups, such that two with a key in common are in one group."""
    having = defaultdict(list)
    for index, clause in enumerate(clauses):
        for each in filter(None, map(key, clause)):
            having[each].append(index)
    groups, seen = [], set()
    for first in range(len(clauses)):
        if first not in seen:
            seen.add(first)
            group = [first]
            for index in group:
                for each in filter(None, map(key, clauses[index])):
                    reached = set(having.pop(each, ())) - seen
                    seen |= reached
                    group += reached
            groups.append([clauses[index] for index in sorted(group)])
    return groups

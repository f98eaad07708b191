"""A puzzle as a formula."""

import gc
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from encoders import limits
from encoders.core.encoder import Encoder
from encoders.core.formula import Formula
from encoders.core.terms import FALSE, TRUE, Lit, Model
from encoders.engine.presolve import Level, presolve
from encoders.errors import EncodingError, InputError
from encoders.model.board import Board
from encoders.model.cell import Cell, names
from encoders.model.clues import Clue, ClueSet
from encoders.model.fields import cells_in
from encoders.model.frozen import FrozenMap
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle, layers_of_layout
from encoders.model.rule import Rule
from encoders.model.solution import Solution, in_rows
from encoders.rules.digits.givens import Givens
from encoders.rules.in_force import base_rules, rules_in_force


class Compiled:
    """Encodes a puzzle into an empty formula, and translates between its models and solutions.

    Two solutions are the same answer if they agree in their digits and in the aspects `over`.

    If `clue_sets` are given, they take the place of the puzzle's own rules. Each of their clues then has
    a literal in `switches`, and is in force only where that is true.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        formula: Formula,
        level: Level,
        over: Sequence[str] = (),
        clue_sets: Sequence[ClueSet] | None = None,
        pinned: Mapping[Cell, int] | None = None,
    ) -> None:
        self.puzzle = puzzle
        self.formula = formula
        self.encoder = Encoder(formula)
        self.switches: dict[Clue, Lit] = {}
        self._over = over
        self._clue_sets = clue_sets or ()
        if clue_sets is None:
            self._always = rules_in_force(puzzle)
            self._layers = puzzle.layers
        else:
            self._always = base_rules(puzzle)
            self._layers = [layer.optional() for layer in puzzle.layers]
        with collector_paused():
            self._encode(level, pinned or {})
        self._digit_literals = list(map(self.board.digits, puzzle.layout.cells))
        self._read_digits = formula.reader_of(self.board.unknowns(puzzle.layout.cells))

    def _encode(self, level: Level, pinned: Mapping[Cell, int]) -> None:
        layout, formula = self.puzzle.layout, self.formula
        formula.begin_section("cells", "cells")
        known = presolve(
            layout, [*self._always, Givens(pinned)] if pinned else self._always, level, formula.deadline
        )
        refuse_a_vast_grid(self.puzzle, formula)
        self.board = Board(self.encoder, layout, known.domains, known.groups, self._over, self._layers)
        for layer in layers_of_layout(layout):
            formula.begin_section(layer.name, f"layer: {layer.name}")
            self.board.layer(layer.name)
        for rule in self._always:
            self._begin(rule)
            rule.encode(self.encoder, self.board)
        for cells, total in known.totals:
            formula.begin_section("presolve", f"presolve: it follows that {names(cells)} add up to {total}")
            self.board.require_sum(self.encoder, [(1, cell) for cell in cells], total)
        if self._clue_sets:
            formula.begin_section("switches", "switches: each clue is in force only where its own is true")
        for clue in (clue for each in self._clue_sets for clue in each.clues):
            self.switches[clue] = self.encoder.new_bool("with_{}", clue.name)
        for clue_set in self._clue_sets:
            self._begin(clue_set.rule)
            clue_set.encode(self.encoder, self.board, self.switches)
        for layer in self._layers:
            self.board.layer(layer.name)  # Even one that no rule has read needs a value in every model.
        self.pin(pinned)

    def easy_case(self) -> list[Lit]:
        """Literals under which a loose puzzle's solutions are found at once, if its layers know of any."""
        return [lit for layer in self._layers for lit in layer.easy_case(self.board.layer(layer.name))]

    def _begin(self, rule: Rule) -> None:
        if not self.formula.keeps_sections:
            return
        cells = list(cells_in(rule))
        title = f"rule: {rule.kind}"
        if (name := rule.name(self.puzzle.layout)) != f"the rule {rule.kind}":
            title += f" ({name})"
        self.formula.begin_section(rule.kind, title, f"{rule.kind} {cells[0]}" if cells else rule.kind)
        for layer in rule.layers(self.puzzle.layout):
            self.board.layer(layer.name)

    def add(self, rule: Rule) -> None:
        """Put one more bound rule in force. It must bring no layer."""
        self._begin(rule)
        # If the rule is refused half way, that half is not in force.
        is_whole = self.encoder.new_bool("{rule}_applies")
        rule.encode(self.encoder.when(is_whole), self.board)
        self.encoder.clause([is_whole])
        self._always = [*self._always, rule]

    def read_unconfirmed(self, model: Model) -> Solution:
        layout, board = self.puzzle.layout, self.board
        rows = in_rows(layout, dict(zip(layout.cells, self._read_digits(model), strict=True)))
        layers = {layer.name: layer.read(board.layer(layer.name), model) for layer in self._layers}
        return Solution(layout, rows, FrozenMap(layers))

    def read(self, model: Model) -> Solution:
        """The solution in a model, confirmed by the plain check of every rule and clue that is on."""
        solution = self.read_unconfirmed(model)
        if not self._clue_sets:
            self._confirm_layers(solution)
        for rule in self._demanded(model):
            if not rule.holds(solution):
                raise EncodingError(f"a bug: the encoding of {rule.kind} let through a grid that breaks it")
        return solution

    def _confirm_layers(self, solution: Solution) -> None:
        for layer in self._layers:
            try:
                layer.validate(solution)
            except InputError as error:
                raise EncodingError(
                    f"a bug: the layer {layer.name} got an impossible value: {error}"
                ) from None

    def _demanded(self, model: Model) -> Iterator[Rule]:
        yield from self._always
        for clue_set in self._clue_sets:
            on = [clue for clue in clue_set.clues if model.is_true(self.switches[clue])]
            yield from clue_set.demanded_by(on)

    def digit_literals(self, digits: Mapping[Cell, int]) -> list[Lit]:
        return [self.board.has(cell, digit) for cell, digit in digits.items()]

    def aspect_literals(self, aspect: str, solution: Solution) -> list[Lit]:
        """Literals that are all true exactly where a model agrees with the solution in one aspect."""
        [layer] = [each for each in self._layers if aspect in (*each.aspects, *each.code_parts)]
        return list(layer.aspect_literals(aspect, self.board.layer(layer.name), solution.layers[layer.name]))

    def answer(self, solution: Solution) -> list[Lit]:
        """Literals that are all true exactly where a model gives the same answer as this solution."""
        digits = [digit for row in solution.grid for digit in row if digit is not None]
        lits = [
            of_cell.get(digit, FALSE) for of_cell, digit in zip(self._digit_literals, digits, strict=True)
        ]
        for aspect in self._over:
            lits += self.aspect_literals(aspect, solution)
        return lits

    def block(self, solution: Solution) -> None:
        """Forbid this answer, and no other."""
        self.formula.begin_section("blocking", "blocking clause: not the known solution")
        self.encoder.clause([-lit for lit in self.answer(solution) if lit != TRUE])

    def pin(self, digits: Mapping[Cell, int]) -> None:
        for lit in self.digit_literals(digits):
            self.encoder.clause([lit])


def with_layers_first(puzzle: Puzzle) -> Puzzle:
    """A layer is encoded when it is first read. If its own rule goes first, its clauses stand under that."""
    return replace(puzzle, rules=sorted(puzzle.rules, key=lambda rule: not rule.layers(puzzle.layout)))


@contextmanager
def collector_paused() -> Iterator[None]:
    """Clauses are a great many lists that form no cycles, so looking for garbage among them is wasted."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def size_in_clauses(layout: Layout, domains: Mapping[Cell, Collection[int]]) -> int:
    """The least that the cells and houses of a large grid take.

    A digit of a cell is a variable, and stands in a count for the cell and for each of its houses.
    In clauses, a long count takes at least 3 for each of its literals.
    """
    candidates = sum(len(domains.get(cell, layout.digits)) for cell in layout.all_cells)
    houses = (3 if layout.boxes else 2) if layout.houses else 0
    return candidates * (1 + 3 * (1 + houses))


def refuse_a_vast_grid(puzzle: Puzzle, formula: Formula) -> None:
    """Native counts are smaller, but they become clauses in all but a brief search.

    A search can be brief where the givens leave little, even in a formula that has not been told so.
    """
    layout = puzzle.layout
    if size_in_clauses(layout, {}) > limits.FORMULA_SIZE:
        known = presolve(layout, rules_in_force(puzzle), True, formula.deadline)
        formula.expect(size_in_clauses(layout, known.domains))

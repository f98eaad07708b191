"""A puzzle as a formula."""

import gc
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from encoders.core.encoder import Encoder
from encoders.core.formula import Formula
from encoders.core.terms import Lit, Model
from encoders.engine.presolve import Level, presolve
from encoders.errors import EncodingError
from encoders.model.board import Board
from encoders.model.cell import Cell
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution
from encoders.rules.in_force import rules_in_force


class Compiled:
    """Encodes a puzzle into an empty formula.

    Two solutions are the same answer if they agree in their digits and in the aspects `over`.
    """

    def __init__(self, puzzle: Puzzle, formula: Formula, level: Level, over: Sequence[str] = ()) -> None:
        self.puzzle = puzzle
        self.formula = formula
        self.encoder = Encoder(formula)
        self._rules = rules_in_force(puzzle)
        self._aspects = {name: rule for rule in self._rules for name in (*rule.aspects, *rule.code_parts)}
        formula.comment("cells")
        with collector_paused():
            known = presolve(puzzle.layout, self._rules, level, formula.deadline)
            self.board = Board(self.encoder, puzzle.layout, known.domains, known.groups, over)
            if puzzle.layout.region_size:
                formula.comment("deduced regions")
                self.board.add_layer("regions", self.encoder, self.board.regions.read)
            for rule in self._rules:
                formula.comment(f"rule: {rule.kind}")
                rule.encode(self.encoder, self.board)
            for cells, total in known.totals:
                formula.comment("presolve: an implied sum")
                self.board.require_sum(self.encoder, [(1, cell) for cell in cells], total)

    def read(self, model: Model) -> Solution:
        """The solution in a model, confirmed by every rule's plain check."""
        solution = self.board.read(model)
        for rule in self._rules:
            if not rule.holds(solution):
                raise EncodingError(f"a bug: the encoding of {rule.kind} let through a grid that breaks it")
        return solution

    def answer(self, solution: Solution) -> list[Lit]:
        """Literals that are all true exactly where a model gives the same answer as this solution."""
        layout, board = self.puzzle.layout, self.board
        lits = [
            board.has(cell, solution[cell])
            for cell in (layout.all_cells if "extra" in board.over else layout.cells)
        ]
        if "regions" in board.over and layout.region_size:
            # Regions have one size, so no other cut joins all the edges that this one does.
            edges = (edge for edge in layout.edges() if solution.region(edge[0]) == solution.region(edge[1]))
            lits += [board.regions.same(*edge) for edge in edges]
        for name in filter(self._aspects.__contains__, board.over):
            values = self._aspects[name].aspect(name, solution)
            lits += [board.aspects[name](key, value) for key, value in values.items()]
        return lits

    def block(self, solution: Solution) -> None:
        """Forbid this answer, and no other."""
        self.formula.comment("blocking clause: not the known solution")
        self.encoder.clause(-lit for lit in self.answer(solution))

    def pin(self, digits: Mapping[Cell, int]) -> None:
        for cell, digit in digits.items():
            self.encoder.clause([self.board.has(cell, digit)])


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

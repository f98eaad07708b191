"""A puzzle's formula in Python's hands, for a solver or a constraint of one's own."""

from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from encoders.analysis.export.formula_files import Answer, compile_for_export, model_text
from encoders.backends.sat.cnf import Cnf
from encoders.backends.smt.formulas import Script
from encoders.core.deadline import Deadline
from encoders.core.encoder import Encoder
from encoders.core.terms import Lit
from encoders.engine.compiled import Compiled
from encoders.engine.query import Query
from encoders.engine.settings import Options
from encoders.errors import EncodingError, InputError, NoSolutionError, quoted
from encoders.formats.loading import Source
from encoders.model.board import Board
from encoders.model.cell import Cell
from encoders.model.fields import coerce
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution
from encoders.rules.expressions.custom import Custom

if TYPE_CHECKING:
    import z3
    from pysat.formula import CNF


class Handle:
    """A compiled puzzle, from `compile`. `encoder` and `board` are those that a rule's `encode` gets.

    `puzzle` has the rules so far, with those that `require` added.
    """

    def __init__(self, compiled: Compiled) -> None:
        self._compiled = compiled
        self._commands: list[str] = []
        self.puzzle: Puzzle = compiled.puzzle
        self.encoder: Encoder = compiled.encoder
        self.board: Board = compiled.board

    def require(self, expression: str) -> None:
        """Add a constraint in the rule language, such as "r1c1 + r1c2 == 5". `decode` checks it too."""
        puzzle = replace(self.puzzle, rules=[*self.puzzle.rules, Custom(require=expression)])
        self._compiled.add(self._compiled.puzzle.bind(puzzle.rules[-1]))
        self.puzzle = puzzle

    def literal(self, cell: Cell | str, digit: int) -> Lit:
        """The literal for "this cell holds this digit". It is 1 or -1 where presolve has settled that."""
        layout = self.puzzle.layout
        place: Cell = coerce(cell, Cell)
        layout.require_cell(place)
        if digit not in layout.digits:
            raise InputError(f"{quoted(digit)} is not among the digits {layout.digit_span}")
        return self.board.has(place, digit)

    def cnf(self) -> "CNF":
        """The clauses so far, as a copy. Variable 1 is always true."""
        from encoders.backends.sat.sat_solver import as_pysat

        formula = self._compiled.formula
        if not isinstance(formula, Cnf) or isinstance(formula, Script):
            raise InputError('cnf() needs backend="sat"; for Z3, use assertions()')
        return as_pysat(formula)

    def assertions(self) -> "list[z3.BoolRef]":
        """The assertions so far. In the `int` encoding, a cell is a constant such as `z3.Int("r1c1")`."""
        formula = self._compiled.formula
        if not isinstance(formula, Script):
            raise InputError('assertions() needs backend="z3"; for PySAT, use cnf()')
        from encoders.backends.smt.z3_solver import as_z3

        self._commands += formula.take_commands()
        return as_z3(self._commands)

    def decode(self, model: Answer) -> Solution:
        """The solution in a solver's model, with its layers, confirmed by the plain check of every rule."""
        stated = self._compiled.formula.read_model(model_text(model))
        try:
            return self._compiled.read(stated)
        except (LookupError, ValueError, StopIteration):
            raise InputError(
                "the model does not give each unknown of this formula one value that it can take"
            ) from None
        except EncodingError:
            raise NoSolutionError(
                "the model breaks the rules of this puzzle; is it a whole model of this formula?"
            ) from None


def compile(puzzle: Source, **options: Unpack[Options]) -> Handle:
    """The puzzle as a formula that Python can add to, hand to PySAT or Z3, and read a model of.

    The defaults are those of `encode`. A `timeout` limits only this call.
    """
    query = Query.begin(puzzle, options)
    query.warn_of_ignored()
    compiled = compile_for_export(query)
    compiled.formula.deadline = Deadline(None)
    return Handle(compiled)

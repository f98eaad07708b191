"""Formulas for outside solvers, and their answers."""

import os
from dataclasses import dataclass, field
from typing import Any, Unpack

from encoders import limits
from encoders.analysis.results import DONE, SolveResult
from encoders.analysis.search import Search
from encoders.backends.answers import stated_answer
from encoders.backends.configuration import Configuration
from encoders.backends.sat import dimacs
from encoders.backends.sat.cnf import Cnf, CnfModel
from encoders.backends.smt import smtlib
from encoders.backends.smt.formulas import Script
from encoders.core.deadline import Deadline
from encoders.engine.compiled import Compiled
from encoders.engine.settings import Options, Settings, begin
from encoders.errors import InputError, NoSolutionError, OutOfTimeError, at, printable
from encoders.formats.reading import Source, path_of, read_file
from encoders.model.cell import Cell
from encoders.model.puzzle import Puzzle


@dataclass(frozen=True)
class Export:
    """A formula in DIMACS (`suffix` is ".cnf") or SMT-LIB (".smt2")."""

    text: str = field(repr=False)
    suffix: str
    encoding: str
    ignored: tuple[str, ...]
    unread: tuple[str, ...] = ()

    status = DONE

    @property
    def warnings(self) -> tuple[str, ...]:
        warnings = []
        if self.ignored:
            warnings.append(f"the formula lacks what was not applied: {', '.join(self.ignored)}")
        if self.unread:
            warnings.append("the formula lacks any rule that only the puzzle's prose states")
        return tuple(warnings)

    def to_json(self) -> dict[str, Any]:
        return {
            "formula": self.text,
            "encoding": self.encoding,
            "ignored": list(self.ignored),
            "unread": list(self.unread),
        }


def encode(puzzle: Source, *, uniqueness: bool = False, **options: Unpack[Options]) -> Export:
    """The puzzle as a formula for any solver. The same input gives the same text.

    With `uniqueness` the puzzle is solved and that solution is blocked, so that "unsatisfiable" means unique.
    """
    puzzle, settings, deadline = begin(puzzle, options)
    configuration = settings.configuration(for_export=True)
    compiled = Compiled(puzzle, configuration.new_formula(deadline), settings.presolve)
    heading = [
        f"Gridproof: {printable(puzzle.title) or 'a puzzle'}",
        *_summary(puzzle, configuration, settings),
    ]
    heading += [f"not applied: {printable(each)}" for each in puzzle.ignored_summary]
    heading += [f"not read: {printable(sentence)}" for sentence in puzzle.unread]
    if uniqueness:
        with Search(puzzle, Settings(), deadline) as search:
            solution = next(iter(search), None)
        if solution is None:
            raise NoSolutionError("the puzzle has no solution, so there is none to block")
        compiled.block(solution)
        heading.append("one solution is blocked: if this is unsatisfiable, the puzzle is unique")
    return write(compiled, configuration, heading, expect_model=not uniqueness)


def write(
    compiled: Compiled, configuration: Configuration, heading: list[str], expect_model: bool = True
) -> Export:
    cells = compiled.board.unknowns(compiled.puzzle.layout.cells)
    ignored, unread = compiled.puzzle.ignored_summary, compiled.puzzle.unread
    if isinstance(compiled.formula, Script):
        # Asking for values after "unsat" is an error.
        text = smtlib.write(compiled.formula, heading, cells if expect_model else [])
        return Export(text, ".smt2", configuration.encoding, ignored, unread)
    assert isinstance(compiled.formula, Cnf)
    return Export(
        dimacs.write(compiled.formula, heading, cells), ".cnf", configuration.encoding, ignored, unread
    )


def _summary(puzzle: Puzzle, configuration: Configuration, settings: Settings) -> list[str]:
    presolve = "on" if settings.presolve else "off"
    layout = puzzle.layout
    return [
        f"{layout} grid, digits {layout.digit_span}, encoding {configuration.encoding}, presolve {presolve}"
    ]


def decode(puzzle: Source, model: str | os.PathLike[str], **options: Unpack[Options]) -> SolveResult:
    """The solution in an outside solver's answer (a path, or its text) to a formula from `encode`.

    Only the digits are taken from the answer. Layers are found again, and all rules are checked.
    `presolve` must be as it was for `encode`.
    """
    puzzle, settings, deadline = begin(puzzle, options)
    path = None if "\n" in str(model) else path_of(model)
    answer = read_file(path, limits.EVIDENCE_CHARACTERS) if path else str(model)
    if stated_answer(answer) == "unsat":
        raise NoSolutionError("the solver found the formula unsatisfiable, so there is no grid to show")
    if stated_answer(answer) == "unknown":
        raise OutOfTimeError("the solver did not decide the formula")
    with at("the model"):
        digits = model_digits(puzzle, answer, settings.presolve, deadline)
    with Search(puzzle, settings, deadline, pinned=digits) as search:
        solution = next(iter(search), None)
    if solution is None:
        raise NoSolutionError("the grid in the model breaks the rules of this puzzle")
    return SolveResult(verdict="solved", solution=solution, **search.account.fields())


def model_digits(puzzle: Puzzle, answer: str, presolved: bool, deadline: Deadline) -> dict[Cell, int]:
    """The digits in a model of any of the exports, which the text itself tells apart."""
    board = Compiled(puzzle, Cnf(deadline, "native"), presolved).board
    lits = dimacs.read_literals(answer)
    values = {} if lits else smtlib.read_values(answer)
    if not lits and not values and any(len(board[cell].values) > 1 for cell in puzzle.layout.cells):
        raise InputError("found neither DIMACS literals nor SMT-LIB values")
    model = CnfModel(lits)
    digits = {}
    for cell in puzzle.layout.cells:
        held = [values[str(cell)]] if str(cell) in values else []
        held = held or [
            d for d, lit in board[cell].equals.items() if model.is_true(lit) or values.get(f"{cell}_{d}")
        ]
        if len(held) != 1:
            raise InputError(
                f"{cell} gets {len(held)} digits; is it for this puzzle, with the same presolve?"
            )
        digits[cell] = held[0]
    return digits

"""Formulas for outside solvers, and their answers."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Protocol, Unpack, runtime_checkable

from encoders import limits
from encoders.analysis.results import DONE, SolveResult
from encoders.backends.answers import stated_answer
from encoders.backends.configuration import Configuration
from encoders.backends.stated_model import StatedModel
from encoders.core.deadline import Deadline
from encoders.engine.compiled import Compiled
from encoders.engine.query import Query
from encoders.engine.settings import Options, Settings
from encoders.errors import InputError, NoSolutionError, OutOfTimeError, at, printable
from encoders.formats.reading import Source, path_of, read_file
from encoders.formats.scope_notes import scope_notes
from encoders.model.cell import Cell
from encoders.model.puzzle import Puzzle
from encoders.model.styles import Guess


@runtime_checkable
class _Z3Model(Protocol):
    def sexpr(self) -> str: ...


Answer = str | os.PathLike[str] | Iterable[int] | _Z3Model | None
"""A solver's model as it comes. PySAT gives None for a formula that has none."""


@dataclass(frozen=True)
class Export:
    """A formula's `text`, in DIMACS (`suffix` is ".cnf") or SMT-LIB (".smt2").

    The formula lacks what is listed in `ignored` (parts of the puzzle that were not applied) and in `unread`
    (sentences of its prose). It holds the rules in `guessed` only because a guess read them.
    """

    text: str = field(repr=False)
    suffix: str
    encoding: str
    ignored: tuple[str, ...]
    unread: tuple[str, ...] = ()
    guessed: tuple[Guess, ...] = ()

    status = DONE

    @property
    def warnings(self) -> tuple[str, ...]:
        warnings = []
        if self.guessed:
            warnings.append(f"the formula rests on a guess: {', '.join(map(str, self.guessed))}")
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
            "guessed": [guess.to_json() for guess in self.guessed],
        }


def encode(puzzle: Source, *, uniqueness: bool = False, **options: Unpack[Options]) -> Export:
    """The puzzle as a formula for any solver. The same input gives the same text.

    With `uniqueness` the puzzle is solved and that solution is blocked, so that "unsatisfiable" means unique.
    """
    query = Query.begin(puzzle, options)
    puzzle, settings, deadline = query.puzzle, query.settings, query.deadline
    configuration = settings.configuration(for_export=True)
    compiled = Compiled(puzzle, configuration.new_formula(deadline), settings.presolve)
    heading = _heading(puzzle, configuration, settings)
    if uniqueness:
        solution = Query(puzzle, Settings(), deadline).solve()
        if solution is None:
            raise NoSolutionError("the puzzle has no solution, so there is none to block")
        compiled.block(solution)
        heading.append("one solution is blocked: if this is unsatisfiable, the puzzle is unique")
    text = write(compiled, heading, expect_model=not uniqueness)
    return Export(
        text,
        compiled.formula.suffix,
        configuration.encoding,
        puzzle.ignored_summary,
        puzzle.unread,
        tuple(puzzle.guessed),
    )


def write(compiled: Compiled, heading: list[str], expect_model: bool = True) -> str:
    """The formula as the text of a file, from whose models the grid's digits can be read."""
    cells = compiled.board.unknowns(compiled.puzzle.layout.cells)
    return compiled.formula.export(heading, cells, expect_model)


def _heading(puzzle: Puzzle, configuration: Configuration, settings: Settings) -> list[str]:
    """The comments that open an export: what it is, how it was made, and what it lacks."""
    presolve = "on" if settings.presolve else "off"
    layout = puzzle.layout
    lines = [
        f"Gridproof: {printable(puzzle.title) or 'a puzzle'}",
        f"{layout} grid, digits {layout.digit_span}, encoding {configuration.encoding}, presolve {presolve}",
    ]
    return [*lines, *scope_notes(puzzle)]


def decode(puzzle: Source, model: Answer, **options: Unpack[Options]) -> SolveResult:
    """The solution in an outside solver's answer to a formula from `encode`.

    The answer is a path, its text, PySAT's list of literals, or Z3's model.
    Only the digits are taken from the answer. Layers are found again, and all rules are checked.
    `presolve` must be as it was for `encode`.
    """
    query = Query.begin(puzzle, options)
    puzzle, settings, deadline = query.puzzle, query.settings, query.deadline
    answer = model_text(model)
    with at("the model"):
        digits = model_digits(puzzle, answer, settings.presolve, deadline)
    solution = query.solve(pinned=digits)
    if solution is None:
        raise NoSolutionError("the grid in the model breaks the rules of this puzzle")
    return SolveResult(verdict="solved", solution=solution, **query.report())


def model_text(model: Answer) -> str:
    """An answer in any form, as the text that a solver would print. It must hold a model."""
    if model is None:
        raise NoSolutionError("the solver gave no model, so there is no grid to show")
    if isinstance(model, _Z3Model):
        return model.sexpr()
    if not isinstance(model, str | os.PathLike):
        return " ".join(["v", *map(str, model)])
    path = None if "\n" in str(model) else path_of(model)
    answer = read_file(path, limits.EVIDENCE_CHARACTERS) if path else str(model)
    if stated_answer(answer) == "unsat":
        raise NoSolutionError("the solver found the formula unsatisfiable, so there is no grid to show")
    if stated_answer(answer) == "unknown":
        raise OutOfTimeError("the solver did not decide the formula")
    return answer


def model_digits(puzzle: Puzzle, answer: str, presolved: bool, deadline: Deadline) -> dict[Cell, int]:
    """The digits in a model of any of the exports."""
    # The cells have the same variables in every SAT encoding, so the default one tells what they mean.
    formula = Configuration.of("sat", None, None).new_formula(deadline)
    board = Compiled(puzzle, formula, presolved).board
    model = StatedModel(answer)
    if model.is_empty and any(len(board[cell].values) > 1 for cell in puzzle.layout.cells):
        raise InputError("found neither DIMACS literals nor SMT-LIB values")
    digits = {}
    for cell in puzzle.layout.cells:
        held = model.values(board[cell])
        if len(held) != 1:
            raise InputError(
                f"{cell} gets {len(held)} digits; is it for this puzzle, with the same presolve?"
            )
        digits[cell] = held[0]
    return digits

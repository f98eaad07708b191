"""Formulas for outside solvers, and their answers."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Protocol, Unpack, runtime_checkable

from encoders import limits
from encoders.analysis.bench.families import known_answer
from encoders.analysis.results import DONE, SolveResult
from encoders.backends.answers import stated_answer
from encoders.backends.configuration import DEFAULT, Configuration
from encoders.backends.smt.formulas import Script
from encoders.backends.stated_model import StatedModel
from encoders.core.explanation import Explanation
from encoders.core.formula import Question
from encoders.engine.compiled import Compiled, with_layers_first
from encoders.engine.oracle import Oracle
from encoders.engine.query import Query
from encoders.engine.settings import Options, Settings
from encoders.errors import InputError, NoSolutionError, OutOfTimeError, at, printable
from encoders.formats.loading import Source, path_of, read_file
from encoders.model.cell import Cell
from encoders.model.clues import PuzzleClues
from encoders.model.frozen import FrozenMap
from encoders.model.puzzle import Puzzle
from encoders.model.verdict_scope import HasReading, Reading


@runtime_checkable
class _Z3Model(Protocol):
    def sexpr(self) -> str: ...


Answer = str | os.PathLike[str] | Iterable[int] | _Z3Model | None
"""A solver's model as it comes. PySAT gives None for a formula that has none."""


@dataclass(frozen=True)
class RuleSize:
    """What all the rules of one kind add to a formula. In SMT-LIB, `clauses` counts assertions."""

    rule: str
    variables: int
    clauses: int


@dataclass(frozen=True)
class Export(HasReading):
    """A formula's `text`, in DIMACS (`suffix` is ".cnf") or SMT-LIB (".smt2").

    The formula lacks what is listed in `ignored` (parts of the puzzle that were not applied) and in `unread`
    (sentences of its prose). It holds the rules in `guessed` only because a guess read them.
    `stats` has its size rule by rule, and `map` is what `--map` writes.
    """

    text: str = field(repr=False)
    suffix: str
    encoding: str
    reading: Reading = field(repr=False)
    stats: tuple[RuleSize, ...] = field(default=(), repr=False)
    map: Mapping[str, Any] = field(default_factory=FrozenMap, repr=False, compare=False)

    status = DONE

    @property
    def warnings(self) -> tuple[str, ...]:
        scope = self.reading.scoped("the formula was made")
        return (*self.reading.warnings, scope) if self.reading.lists() else tuple(self.reading.warnings)

    def to_json(self) -> dict[str, Any]:
        return {
            "formula": self.text,
            "encoding": self.encoding,
            **self.reading.to_json(),
            "stats": [asdict(size) for size in self.stats],
        }


def encode(
    puzzle: Source,
    *,
    uniqueness: bool = False,
    named: bool = False,
    benchmark: bool = False,
    licence: str | None = None,
    **options: Unpack[Options],
) -> Export:
    """The puzzle as a formula for any solver. The same input gives the same text.

    With `uniqueness` the puzzle is solved and that solution is blocked, so that "unsatisfiable" means unique.
    With `named`, each clue is a named assertion of SMT-LIB, so that a solver's core names clues.
    With `benchmark`, SMT-LIB states its source and category, and asks only for the verdict, as the SMT-LIB
    library requires. A `licence`, such as the address of its text, is stated in either format.
    """
    query = Query.begin(puzzle, options)
    puzzle, settings = query.puzzle, query.settings
    configuration = settings.configuration(for_export=True)
    if named and configuration.backend != "z3":
        raise InputError("only SMT-LIB has named assertions; add --backend z3")
    compiled = compile_for_export(query, with_switches=named)
    heading = _heading(puzzle, configuration, settings)
    question = Question()
    if uniqueness or named:
        with Query(puzzle, Settings(), query.deadline).oracle() as oracle:
            if uniqueness:
                _block_one_solution(oracle, compiled)
                heading.append("one solution is blocked: if this is unsatisfiable, the puzzle is unique")
            question = Question(oracle.glance())
    if question.status == "unknown" and not uniqueness and configuration.backend == "z3":
        question = Question(known_answer(puzzle) or "unknown")
    # Asking for values after "unsat" is an error, and so is asking for a core after "sat".
    if question.status == "unsat" or (question.status == "unknown" and (uniqueness or named)):
        question = question._replace(wants="core")
    if benchmark:
        question = question._replace(wants="verdict", source=_source(heading))
    switches = {compiled.formula.new_name("{}", clue.name): lit for clue, lit in compiled.switches.items()}
    return Export(
        write(compiled, heading, question._replace(named=switches, licence=printable(licence or ""))),
        compiled.formula.suffix,
        configuration.encoding,
        puzzle.reading,
        stats=_sizes_by_rule(compiled),
        map=FrozenMap(_map_of(compiled)),
    )


def compile_for_export(query: Query, with_switches: bool = False) -> Compiled:
    """A formula that explains itself, and has only what the standard formats have."""
    formula = query.settings.configuration(for_export=True).new_formula(query.deadline)
    formula.explanation = Explanation()
    formula.is_for_cores = with_switches
    formula.omit_repeats()
    formula.keeps_sections = True
    puzzle = with_layers_first(query.puzzle)
    clue_sets = PuzzleClues(puzzle).sets if with_switches else None
    return Compiled(puzzle, formula, query.settings.presolve, clue_sets=clue_sets)


def _block_one_solution(oracle: Oracle, compiled: Compiled) -> None:
    solution = oracle.solve()
    if solution is None:
        raise NoSolutionError("the puzzle has no solution, so there is none to block")
    compiled.block(solution)
    oracle.compiled.block(solution)


def write(compiled: Compiled, heading: list[str], question: Question = Question()) -> str:  # noqa: B008
    """The formula as the text of a file, from whose models the grid's digits can be read."""
    cells = compiled.board.unknowns(compiled.puzzle.layout.cells)
    return compiled.formula.export(heading, cells, question)


def _heading(puzzle: Puzzle, configuration: Configuration, settings: Settings) -> list[str]:
    """The comments that open an export: what it is, how it was made, and what it lacks."""
    presolve = "on" if settings.presolve else "off"
    layout = puzzle.layout
    lines = [
        f"Gridproof: {printable(puzzle.title) or 'a puzzle'}",
        f"{layout} grid, digits {layout.digit_span}, encoding {configuration.encoding}, presolve {presolve}",
    ]
    return [*lines, *puzzle.reading.notes()]


def _source(heading: list[str]) -> list[str]:
    """The fields that the SMT-LIB library asks for, but for the date, which would change the bytes."""
    return [
        "Generated by: Gridproof",
        "Generator: Gridproof",
        "Application: Solving variant sudoku puzzles",
        "Target solver: Z3, cvc5, Yices",
        *heading,
    ]


def decode(puzzle: Source, model: Answer, **options: Unpack[Options]) -> SolveResult:
    """The solution in an outside solver's answer to a formula from `encode`.

    The answer is a path, its text, PySAT's list of literals, or Z3's model.
    Only the digits are taken from the answer. Layers are found again, and all rules are checked.
    `presolve` must be as it was for `encode`.
    """
    query = Query.begin(puzzle, options)
    answer = model_text(model)
    with at("the model"):
        digits = _model_digits(query, answer)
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


def _model_digits(query: Query, answer: str) -> dict[Cell, int]:
    """The digits in a model of any of the exports."""
    # The cells have the same variables in every SAT encoding, so the default one tells what they mean.
    board = Compiled(query.puzzle, DEFAULT.new_formula(query.deadline), query.settings.presolve).board
    model = StatedModel(answer)
    if model.is_empty and any(len(board[cell].values) > 1 for cell in board.layout.cells):
        raise InputError("found neither DIMACS literals nor SMT-LIB values")
    digits = {}
    for cell in board.layout.cells:
        held = model.values(board[cell])
        if len(held) != 1:
            raise InputError(
                f"{cell} gets {len(held)} digits; is it for this puzzle, with the same presolve?"
            )
        digits[cell] = held[0]
    return digits


def _sizes_by_rule(compiled: Compiled) -> tuple[RuleSize, ...]:
    variables, clauses = Counter[str](), Counter[str]()
    for section, end in compiled.formula.sections():
        variables[section.rule] += end.variables - section.start.variables
        clauses[section.rule] += end.constraints - section.start.constraints
    return tuple(RuleSize(rule, variables[rule], clauses[rule]) for rule in variables)


def _map_of(compiled: Compiled) -> dict[str, Any]:
    """Variables are numbers in DIMACS, and names in SMT-LIB. Clauses and assertions count from 1."""
    formula, board = compiled.formula, compiled.board
    assert formula.explanation
    in_export = formula.term if isinstance(formula, Script) else int
    cells = {}
    for cell in compiled.puzzle.layout.all_cells:
        cells[str(cell)] = {str(digit): in_export(lit) for digit, lit in board.digits(cell).items()}
    rules = []
    for section, end in formula.sections():
        if end.constraints > section.start.constraints:
            first, last = section.start.constraints + 1, end.constraints
            rules.append({"rule": section.rule, "title": section.title, "first": first, "last": last})
    variables = {name: in_export(lit) for lit, name in formula.explanation.names.items()}
    return {"cells": cells, "variables": variables, "rules": rules}

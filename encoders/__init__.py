"""Gridproof: compile variant sudoku to SAT or SMT, and prove that a puzzle has exactly one solution.

The names here are the public API, which later releases keep. docs/python.md describes them.
"""

from encoders.analysis.batch import each
from encoders.analysis.export import Export, decode, encode
from encoders.analysis.reference import RuleInfo, describe_rules
from encoders.analysis.results import CheckResult, CountResult, Failure, SolveResult
from encoders.analysis.uniqueness import check, count, solve
from encoders.errors import EncodingError, GridproofError, InputError, NoSolutionError, OutOfTimeError
from encoders.formats.reading import load
from encoders.model.cell import Cell
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution
from encoders.rules.box_path import BoxPath
from encoders.rules.givens import Givens, PencilMarks
from encoders.rules.tile_mover import Move, TileMover

__all__ = [
    "BoxPath",
    "Cell",
    "CheckResult",
    "CountResult",
    "EncodingError",
    "Export",
    "Failure",
    "Givens",
    "GridproofError",
    "InputError",
    "Layout",
    "Move",
    "NoSolutionError",
    "OutOfTimeError",
    "PencilMarks",
    "Puzzle",
    "RuleInfo",
    "Solution",
    "SolveResult",
    "TileMover",
    "check",
    "count",
    "decode",
    "describe_rules",
    "each",
    "encode",
    "load",
    "solve",
]

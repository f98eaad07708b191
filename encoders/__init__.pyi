from .analysis.audit.comparison import audit as audit
from .analysis.audit.results import AuditResult as AuditResult
from .analysis.batch import each as each
from .analysis.bench.families import family as family
from .analysis.bench.report import BenchReport as BenchReport
from .analysis.bench.rows import BenchRow as BenchRow
from .analysis.bench.run import bench as bench, read_bench as read_bench
from .analysis.certificates.proving import ProveResult as ProveResult, prove as prove
from .analysis.certificates.verifying import VerifyResult as VerifyResult, verify as verify
from .analysis.datasets.grading import (
    GradedAnswer as GradedAnswer,
    GradeReport as GradeReport,
    grade_many as grade_many,
)
from .analysis.export.formula_files import Export as Export, decode as decode, encode as encode
from .analysis.export.handle import Handle as Handle, compile as compile
from .analysis.generate.generation import (
    Generated as Generated,
    generate as generate,
    generate_many as generate_many,
)
from .analysis.plugins import load_plugin as load_plugin
from .analysis.publish.conversion import Document as Document, convert as convert
from .analysis.publish.pictures import Picture as Picture, draw as draw
from .analysis.publish.reference import RuleInfo as RuleInfo, describe_rules as describe_rules
from .analysis.results import (
    CheckResult as CheckResult,
    CountResult as CountResult,
    Failure as Failure,
    SolveResult as SolveResult,
)
from .analysis.solving.counting import count as count
from .analysis.solving.estimating import EstimateResult as EstimateResult, estimate as estimate
from .analysis.solving.uniqueness import check as check, solutions as solutions, solve as solve
from .analysis.steps.path import StepsResult as StepsResult, steps as steps
from .analysis.steps.step import Step as Step
from .analysis.workbench.candidates import CandidatesResult as CandidatesResult, candidates as candidates
from .analysis.workbench.grade import GradeResult as GradeResult, grade as grade
from .analysis.workbench.hints import HintResult as HintResult, hint as hint
from .analysis.workbench.redundancy import RedundantResult as RedundantResult, redundant as redundant
from .analysis.workbench.why import WhyResult as WhyResult, why as why
from .core.automata import require_accepted as require_accepted
from .core.encoder import Encoder as Encoder
from .core.graphs.connectivity import require_connected as require_connected
from .core.plugged_encodings import encoding as encoding
from .core.tables import require_pair as require_pair, require_table as require_table
from .core.terms import Int as Int, Lit as Lit, Model as Model
from .errors import (
    EncodingError as EncodingError,
    GridproofError as GridproofError,
    InputError as InputError,
    NoSolutionError as NoSolutionError,
    OutOfTimeError as OutOfTimeError,
)
from .formats.drawings.legend import LegendEntry as LegendEntry
from .formats.loading import load as load
from .model.board import Board as Board
from .model.cell import Cell as Cell, Cells as Cells
from .model.clues import Clue as Clue
from .model.layers.layer import Layer as Layer
from .model.layers.words import Chosen as Chosen, Listed as Listed, Word as Word
from .model.layout import Layout as Layout
from .model.puzzle import Puzzle as Puzzle
from .model.rule import Example as Example, Rule as Rule
from .model.shapes import (
    Badge as Badge,
    Line as Line,
    Note as Note,
    Outline as Outline,
    Pointer as Pointer,
    Shade as Shade,
    Shape as Shape,
)
from .model.solution import Solution as Solution
from .model.styles import Guess as Guess, Meaning as Meaning
from .rules.box_path.rule import BoxPath as BoxPath
from .rules.digits.givens import Givens as Givens, PencilMarks as PencilMarks
from .rules.registry import rule as rule
from .rules.tile_mover.moves import Move as Move
from .rules.tile_mover.rule import TileMover as TileMover

"""The arguments and options that commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from encoders.backends.configuration import BACKENDS
from encoders.backends.sat.catalogue import SAT_SOLVERS

PuzzleArgument = Annotated[
    str, Argument(metavar="PUZZLE", help="A file, a collection, a link, a puzzle string, or -.")
]
ReadAsOption = Annotated[
    str | None,
    Option(
        "--as",
        metavar="STYLE=KIND,...",
        help='Say what a link\'s drawings mean, as in "green line=whisper"; or tile-mover or box-path.',
    ),
]
FetchOption = Annotated[bool, Option("--fetch", help="Download the puzzle of a short SudokuPad link.")]
BackendOption = Annotated[
    str,
    Option(
        metavar="sat|z3",
        help="CNF through PySAT, or SMT through Z3.",
        autocompletion=lambda: list(BACKENDS),
    ),
]
PresolveOption = Annotated[
    bool, Option(help="Drop the digits that the givens rule out, and reason about sums.")
]
JsonOption = Annotated[bool, Option("--json", help="Print one JSON object a line.")]
OutputOption = Annotated[
    Path | None,
    Option("--output", "-o", metavar="FILE", help="The file to write; for a collection, a folder."),
]
ForceOption = Annotated[
    bool, Option("--force", help="Let the output replace a file that may have been written by hand.")
]
SolverOption = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="A SAT solver, such as cadical195 or glucose42.",
        autocompletion=lambda: list(SAT_SOLVERS),
    ),
]
EncodingOption = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="How counts, sums, order and connectivity are written, as in pairwise+tree or order=unary. "
        "For z3 also bool or int. See docs/formulas.md.",
    ),
]
TimeoutOption = Annotated[
    float | None, Option(metavar="SECONDS", help="The limit for each puzzle, encoding included.")
]
OverOption = Annotated[
    list[str] | None,
    Option(
        metavar="LAYER",
        help="Solutions also differ in this: the name of a shading, a loop, a path or another layer; "
        "regions; extra; or Tile Mover's order or routes.",
    ),
]


@dataclass(frozen=True)
class Input:
    """Where the puzzle is, and how to read it."""

    puzzle: PuzzleArgument
    read_as: ReadAsOption = None
    guess: Annotated[
        bool, Option("--guess", help="Guess a link's rules from its drawings and its prose.")
    ] = False
    strict: Annotated[
        bool, Option("--strict", help="Fail if anything that may be a rule is not applied.")
    ] = False
    fetch: FetchOption = False

    @property
    def options(self) -> dict[str, Any]:
        return {"read_as": self.read_as, "guess": self.guess, "strict": self.strict, "fetch": self.fetch}


@dataclass(frozen=True)
class Solving:
    """How to encode and solve. The fields are keywords of the library's questions."""

    backend: BackendOption = "sat"
    solver: SolverOption = None
    encoding: EncodingOption = None
    presolve: PresolveOption = True
    timeout: TimeoutOption = None


@dataclass(frozen=True)
class Batch:
    """Where the work runs, and the form of its answers."""

    jobs: Annotated[
        int,
        Option(
            "--jobs", "-j", min=1, help="Processes to use: for a collection, or for one hard check or count."
        ),
    ] = 1
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="Send the work to this Dask scheduler.")
    ] = None
    json: JsonOption = False

"""The `gridproof` and `encode` programs."""

import io
import sys
from typing import Annotated

from typer import Exit, Option, Typer

from encoders.analysis.batch import failure
from encoders.analysis.results import BAD_INPUT, INTERRUPTED
from encoders.commands import (
    benchmarks,
    certificates,
    console,
    exchange,
    formulas,
    making,
    reference,
    solving,
    workbench,
)
from encoders.commands.options import with_option_groups
from encoders.errors import GridproofError

COMMANDS = (
    solving.check,
    solving.solve,
    solving.count,
    workbench.why,
    workbench.candidates,
    workbench.redundant,
    workbench.hint,
    workbench.grade,
    formulas.encode,
    formulas.decode,
    certificates.prove,
    certificates.verify,
    making.generate,
    making.family,
    benchmarks.bench,
    exchange.convert,
    exchange.draw,
    reference.rules,
    reference.audit,
)

app = Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for command in COMMANDS:
    app.command()(with_option_groups(command))


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        console.show([f"gridproof {version('gridproof')}"])
        raise Exit


@app.callback()
def _about(
    _: Annotated[
        bool, Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Compile variant sudoku to SAT or SMT, and prove that a puzzle has exactly one solution.

    Exit status: 0 unique or done, 1 the answer is no, 2 bad input, 3 undecided, 130 interrupted.
    """


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    try:
        app(arguments, prog_name="gridproof")
    except (GridproofError, MemoryError) as error:
        outcome = failure(error)
        console.tell("error", outcome.error)
        sys.exit(outcome.status)
    except OSError as error:
        console.tell("error", f"{error.filename or 'cannot write the output'}: {error.strerror}")
        sys.exit(BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def encode_main() -> None:
    main(["encode", *sys.argv[1:]])

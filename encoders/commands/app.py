"""The `gridproof` and `encode` programs."""

import atexit
import gc
import io
import signal
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

from typer import Exit, Option, Typer

from encoders.analysis.results import BAD_INPUT, UNDECIDED
from encoders.commands import console
from encoders.commands.wrapping import as_command

COMMANDS = {
    "check": "check",
    "serve": "serve",
    "mcp": "mcp",
    "solve": "check",
    "count": "check",
    "why": "workbench",
    "candidates": "workbench",
    "redundant": "workbench",
    "hint": "workbench",
    "grade": "workbench",
    "steps": "steps",
    "encode": "encode",
    "decode": "encode",
    "prove": "prove",
    "verify": "prove",
    "generate": "generate",
    "family": "generate",
    "bench": "bench",
    "convert": "convert",
    "draw": "convert",
    "rules": "rules",
    "audit": "rules",
}
"""Each command's module in this package."""


def build(names: Iterable[str] = COMMANDS) -> Typer:
    app = Typer(
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    app.callback()(_about)
    for name in names:
        module = import_module(f"{__package__}.{COMMANDS[name]}")
        app.command()(as_command(getattr(module, name)))
    return app


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        console.show([f"gridproof {version('gridproof')}"])
        raise Exit


def _about(
    _: Annotated[
        bool, Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Compile variant sudoku to SAT or SMT, and prove that a puzzle has exactly one solution.

    Exit status: 0 unique or done, 1 the answer is no, 2 bad input, 3 undecided, 130 interrupted.
    """


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    atexit.register(gc.freeze)  # Collecting garbage on the way out is a seventh of a short run.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(console.TERMINATED))  # So that clean-ups run.
    console.stand_in_for_closed_streams()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    try:
        # Setting up every command takes longer than running an easy one.
        app = build(arguments[:1] if arguments and arguments[0] in COMMANDS else COMMANDS)
        app(arguments, prog_name="gridproof")
    except OSError as error:
        console.tell("error", f"{error.filename or 'cannot write the output'}: {error.strerror}")
        sys.exit(BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(console.INTERRUPTED)
    except SystemExit as stop:
        # Status 1 means "no". Typer also uses it when its help meets a closed pipe.
        if isinstance(stop.__context__, BrokenPipeError):
            sys.exit(console.CLOSED_PIPE)
        raise
    except Exception as error:  # A bug answers nothing, and Python's status for it would be 1 too.
        sys.excepthook(type(error), error, error.__traceback__)
        sys.exit(UNDECIDED)
    finally:
        console.flush_or_discard(sys.stdout)
        console.flush_or_discard(sys.stderr)


def encode_main() -> None:
    main(["encode", *sys.argv[1:]])

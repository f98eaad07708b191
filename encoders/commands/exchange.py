"""convert."""

from typing import Annotated

from typer import Option

import encoders
from encoders.commands import asking
from encoders.commands.options import Batch, OutputOption, PuzzleArgument


def convert(
    puzzle: PuzzleArgument,
    how: Batch,
    to: Annotated[str, Option(metavar="FORMAT", help="toml or json.")] = "toml",
    output: OutputOption = None,
) -> None:
    """Write a puzzle in another format.

    Example: gridproof convert .Thermo~R1C1~R1C2~R1C3.AntiKnight --to toml
    """
    contents = asking.read(puzzle, how)
    asking.answer(encoders.convert, contents, how, asking.as_documents(output, contents, how), {"to": to})

"""What a verdict rests on and what it leaves out, as lines for a person to read."""

import shlex
import textwrap
from collections.abc import Iterator, Sequence

from encoders.analysis.results import Searched
from encoders.commands.options import Input
from encoders.errors import printable
from encoders.formats.drawings.legend import UNDECIDED, LegendEntry

_WIDTH = 100
_LONGEST_ARGUMENT = 50
"""A command that is suggested has LINK in place of any longer puzzle."""


def details(result: Searched) -> Iterator[str]:
    """The guesses, the sentences that they left, and the legend. Each list ends with an empty line."""
    lists = result.reading.lists() if result.reading.is_guess else {}
    for heading in ("guessed", "not read"):
        if heading in lists:
            yield f"{heading.capitalize()}:"
            for item in lists[heading]:
                yield from _item(item)
            yield ""
    if styles := result.styles:
        yield from ["Drawn, but not applied:", *_legend(styles), ""]


def _item(text: str) -> list[str]:
    return textwrap.wrap(printable(text), _WIDTH, initial_indent="  ", subsequent_indent="    ")


def _legend(styles: Sequence[LegendEntry]) -> Iterator[str]:
    width = max(len(printable(style.name)) for style in styles)
    for style in styles:
        kinds = f"often {', '.join(style.kinds)}" if style.kinds else ""
        yield f"{style.count:5}  {printable(style.name):{width}}  {kinds}".rstrip()


def ways_on(result: Searched, given: Input) -> Iterator[str]:
    """The commands that would give a meaning to the styles that have none."""
    styles = result.styles
    if not styles:
        return
    if any(each.what == UNDECIDED for each in result.puzzle.ignored):
        yield from ["To apply a style, change the `kind` in its block, or add a `require`.", ""]
        return
    commands = {}
    if not result.reading.is_guess:
        commands["Guess from the prose:"] = _command("check", given, given.read_as, guess=True)
    if example := next((style for style in styles if style.kinds), None):
        meanings = ",".join(filter(None, [given.read_as, f"{example.name}={example.kinds[0]}"]))
        commands["Say what one means:"] = _command("check", given, meanings, given.guess)
    converting = _command("convert", given, given.read_as, given.guess)
    commands["Write rules of your own:"] = f"{converting} -o puzzle.toml"
    width = max(map(len, commands))
    for purpose, command in commands.items():
        yield f"{purpose:{width}} {printable(command)}"
    yield ""


def _command(name: str, given: Input, read_as: str | None, guess: bool) -> str:
    words = ["gridproof", name, given.puzzle if len(given.puzzle) <= _LONGEST_ARGUMENT else "LINK"]
    if given.fetch:
        words.append("--fetch")
    if guess:
        words.append("--guess")
    if read_as:
        words += ["--as", read_as]
    return shlex.join(words)

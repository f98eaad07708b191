"""How a puzzle's text is to be read."""

from typing import NamedTuple

from encoders.errors import InputError


class ReadingOptions(NamedTuple):
    """The values of `--as`, `--guess` and `--fetch`. They concern only links and editors' saved JSON."""

    read_as: str | None = None
    guess: bool = False
    fetch: bool = False


def guess_refused(command: str) -> InputError:
    """For a command whose output is kept as a record, and must not rest on a guess."""
    return InputError(
        f"{command} takes no guess. Run `gridproof convert LINK --guess -o puzzle.toml`, "
        f"check that the file states the puzzle's rules, and give that file to {command}"
    )

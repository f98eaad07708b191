"""What can go wrong, and how a message shows the input."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class GridproofError(Exception):
    """The base of every error that Gridproof raises on purpose."""


class InputError(GridproofError, ValueError):
    """A puzzle, a file or an option is not acceptable. The message names the place."""

    culprit: object = None
    """What is at fault, such as a rule, where only its reader knows its place."""


class NoSolutionError(GridproofError):
    """What was asked for needs a solution, and there is none."""


class OutOfTimeError(GridproofError):
    """The time limit passed. This says nothing about the puzzle."""


class WorkerLostError(GridproofError):
    """The same part of a search ended several workers. This says nothing about the puzzle."""


class EncodingError(GridproofError):
    """A rule's encoding and its plain check disagree, so no verdict can be trusted."""


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put `place` in front of any complaint about the input that is raised inside."""
    try:
        yield
    except InputError as error:
        placed = InputError(f"{place}: {error}")
        placed.culprit = error.culprit
        raise placed from None


@contextmanager
def blaming(culprit: object) -> Iterator[None]:
    """Lay any complaint that is raised inside on the culprit, unless it has one already."""
    try:
        yield
    except InputError as error:
        error.culprit = error.culprit or culprit
        raise


@contextmanager
def needs_extra(name: str) -> Iterator[None]:
    """Turn a failed import inside into the line that installs what is missing."""
    try:
        yield
    except ImportError as error:
        raise InputError(
            f"{error.name} is not installed; in a checkout, run: pip install '.[{name}]'"
        ) from None


def quoted(value: object, width: int = 60) -> str:
    """A piece of the user's input, short enough for a message."""
    text = repr(value)
    return text if len(text) <= width else f"{text[: width - 3]}..."


def encodable(text: str) -> str:
    """JSON can hold half of an emoji, which no file can."""
    return text.encode(errors="backslashreplace").decode()


def printable(text: str) -> str:
    """A user's text on one line, with nothing in it that a terminal would obey."""
    words = " ".join(text.split())
    if words.isprintable():
        return words
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in words)


def printable_lines(message: str) -> list[str]:
    """A message on one line. If it ends with a line of an expression and carets, those keep their shape."""
    *words, excerpt, carets = ["", "", *message.split("\n")]
    is_pointing = carets.startswith("    ") and set(carets.strip()) == {"^"}
    if is_pointing and excerpt.startswith("    ") and excerpt.isprintable() and carets.isprintable():
        return [printable(" ".join(words)), excerpt, carets]
    return [printable(message)]


def unknown(what: str, name: object, known: Iterable[str]) -> InputError:
    """An error for a name that does not exist, which suggests the nearest one that does."""
    from difflib import get_close_matches

    choices = list(known)
    spellings = {choice.lower(): choice for choice in choices}
    if nearest := get_close_matches(str(name).lower()[:100], spellings, n=1):
        advice = f"did you mean '{spellings[nearest[0]]}'?"
    elif len(choices) > 20:
        advice = "nothing similar is known"
    else:
        advice = f"choose from {', '.join(choices)}" if choices else "there is none to choose from"
    return InputError(f"unknown {what} {quoted(name)}; {advice}")

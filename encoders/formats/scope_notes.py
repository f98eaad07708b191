"""What a puzzle's reading rests on and leaves out, for the comments of a file that is written from it."""

from collections.abc import Iterator

from encoders.errors import printable
from encoders.model.puzzle import Puzzle


def scope_notes(puzzle: Puzzle) -> list[str]:
    """Each note is one line, whatever the puzzle's texts hold."""
    return [printable(note) for note in _notes(puzzle)]


def _notes(puzzle: Puzzle) -> Iterator[str]:
    if puzzle.rests_on_a_guess:
        yield "the rules are a guess from a link's drawings and prose"
    for guess in puzzle.guessed:
        yield f"guessed: {guess.with_reason()}"
    for each in puzzle.ignored_summary:
        yield f"not applied: {each}"
    for style in puzzle.styles:
        yield f"no meaning for: {style.name}"
    for sentence in puzzle.unread:
        yield f"not read: {sentence}"

"""Warnings that a reading does not fit its puzzle. A link and the file made from it get the same ones."""

from collections.abc import Iterator

from encoders.errors import quoted
from encoders.model.puzzle import Puzzle
from encoders.model.solution import Solution
from encoders.model.styles import Guess
from encoders.model.verdict_scope import guess_behind, sentences


def broken_guesses(puzzle: Puzzle) -> dict[Guess, str]:
    """A warning for each guess that the setter's stored solution breaks."""
    if not puzzle.reading.guessed or len(puzzle.solution) != len(puzzle.layout.cells) or puzzle.layers:
        return {}
    if not puzzle.layout.has_digits(puzzle.solution.values()):
        return {}
    solution = Solution.of(puzzle.layout, puzzle.solution)
    warnings: dict[Guess, str] = {}
    for rule, bound in zip(puzzle.rules, puzzle.bound_rules, strict=True):
        if rule.origin.guessed and not bound.holds(solution):
            guess = guess_behind(rule)
            taken = f"{guess.style} = {guess.meaning.kind}" if guess.style else guess.meaning.kind
            clue = rule.name(puzzle.layout)
            warnings.setdefault(guess, f"the guess {taken} may be wrong: the stored solution breaks {clue}")
    return warnings


def stray_sentences(puzzle: Puzzle) -> Iterator[str]:
    """A sentence that the file lists as stated must be in its prose, or it covers nothing."""
    origins = [rule.origin for rule in puzzle.all_rules()]
    listed = [sentence for origin in origins for sentence in (*origin.sentences, *origin.partly)]
    prose = set(sentences(puzzle.rules_text))
    for sentence in dict.fromkeys([*puzzle.reading.sentences, *listed]):
        if sentence not in prose:
            yield f"rules_text does not have the sentence {quoted(sentence, 100)}"

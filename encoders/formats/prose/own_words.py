"""The prose of the links that Gridproof writes. It needs no table: we can write it again, and compare."""

from collections.abc import Iterator, Sequence

from encoders.errors import InputError
from encoders.formats.drawings.meanings import rules_for
from encoders.formats.prose.clauses import subject_in
from encoders.formats.prose.colour_words import possibly_meant
from encoders.formats.prose.words import canonical, sentences_of, words_in
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.styles import Guess, Meaning, Style
from encoders.rules import registry
from encoders.rules.in_prose import heading_of, paragraphs


def own_guesses(text: str, styles: Sequence[Style], layout: Layout) -> Iterator[Guess]:
    """For each paragraph that is headed by a kind, the one style of which we would write just that."""
    kinds = {heading_of(kind): kind.kind for kind in registry.kinds().values()}
    for paragraph in dict.fromkeys(text.splitlines()):
        heading, _, words = paragraph.partition(": ")
        if heading not in kinds:
            continue
        meaning = Meaning(kinds[heading])
        matching = [style for style in styles if _prose_of(style, meaning, layout) == words]
        if len(matching) > 1:
            colours = subject_in(words_in(canonical(words))).colours
            matching = [style for colour in colours for style in possibly_meant(colour, matching)]
        if len(matching) == 1:
            yield Guess(matching[0].name, meaning, sentences_of(paragraph)[0])


def _prose_of(style: Style, meaning: Meaning, layout: Layout) -> str | None:
    try:
        rules = rules_for(style, meaning, layout)
        return paragraphs(Puzzle(layout, rules)).get(heading_of(registry.find(meaning.kind)))
    except InputError:
        return None


def without_own_words(unread: Sequence[str], puzzle: Puzzle) -> tuple[str, ...]:
    """A sentence is read if we would write it of this puzzle."""
    if not unread:
        return ()
    ours: set[str] = set()
    for heading, words in paragraphs(puzzle).items():
        ours.update(sentences_of(f"{heading}: {words}"), sentences_of(words))
    return tuple(sentence for sentence in unread if sentence not in ours)

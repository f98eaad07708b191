"""Which styles some words point at."""

from collections.abc import Iterable, Sequence

from encoders.formats.prose.clauses import Subject, subject_in
from encoders.formats.prose.colour_words import possibly_meant
from encoders.formats.prose.statements import Gap
from encoders.formats.prose.tables import Entry, Words, entries, vocabulary
from encoders.model.cell import Cell
from encoders.model.styles import Style

_LETTERS = frozenset("xv")


def of_shapes(shapes: Words, styles: Iterable[Style]) -> list[Style]:
    """The styles that any of these words may speak of."""
    forms = {form for shape in shapes for form in vocabulary().shapes[shape]}
    return [style for style in styles if style.form in forms and _has_letters(style, shapes)]


def candidates(entry: Entry, shapes: Words, styles: Iterable[Style]) -> list[Style]:
    """The styles that have a form that the entry fits, whatever their colour."""
    fitting = [style for style in styles if style.form in entry.forms]
    return of_shapes(shapes or entry.about, fitting)


def _has_letters(style: Style, shapes: Words) -> bool:
    return style.form != "letter" or all(mark.label.lower() in shapes & _LETTERS for mark in style.marks)


def of_subject(subject: Subject, styles: Sequence[Style]) -> list[Style]:
    """Every style that the subject may mean."""
    alike = of_shapes(subject.shapes, styles)
    if not subject.colours:
        return alike
    return [style for colour in subject.colours for style in possibly_meant(colour, alike)]


def pointing_down(styles: Iterable[Style]) -> list[Style]:
    """The inequalities of which one looks just like a V."""
    signs = [style for style in styles if style.form == "sign"]
    return [sign for sign in signs if any(mark.cells[0].row < mark.cells[1].row for mark in sign.marks)]


def circles_of_lines(styles: Iterable[Style]) -> set[Cell]:
    """The cells of the circles in which arrows start and lines end."""
    cells: set[Cell] = set()
    for style in styles:
        for mark in style.marks:
            if style.form == "arrow" and len(mark.head) == 1:
                cells.add(mark.head[0])
            elif style.form == "line between circles":
                cells |= {mark.cells[0], mark.cells[-1]}
    return cells


def spoken_of(gap: Gap, styles: Sequence[Style]) -> list[Style]:
    """The styles that words which were not understood may be about. It errs towards too many."""
    subjects = mentions(gap.words)
    present = frozenset(gap.words)
    for entry in entries():
        if entry.names & present and entry.about.isdisjoint(present):
            subjects.add(Subject(entry.about, entry.colours))
    if not vocabulary().doubts.isdisjoint(present) or ("wrong" in present and not subjects):
        return list(styles)
    if _lets_cages_repeat(gap):
        subjects.add(Subject(frozenset({"cage"})))
    found = []
    for subject in subjects or {gap.topic}:
        found += of_subject(subject, styles) or of_shapes(subject.shapes, styles)
    return found


def _lets_cages_repeat(gap: Gap) -> bool:
    """Without the word "cage", as in "Digits in dashed areas may repeat" or just "Repeats are allowed"."""
    known, words = vocabulary(), set(gap.words)
    may_be_of_cages = not gap.topic.shapes or not words.isdisjoint({"dashed", "dotted"})
    return may_be_of_cages and words - known.of_killers - known.joining == {"may_repeat"}


def mentions(words: Sequence[str]) -> set[Subject]:
    """Each shape, with the colours just before it."""
    return {
        Subject(frozenset({word}), subject_in(words[max(place - 2, 0) : place]).colours)
        for place, word in enumerate(words)
        if word in vocabulary().shapes
    }

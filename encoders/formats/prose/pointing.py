"""Which styles some words point at. A colour word is "blue", or with its look "light_blue"."""

import math
from collections.abc import Collection, Iterable, Sequence
from functools import partial

from encoders.formats.prose.clauses import Subject, subject_in
from encoders.formats.prose.statements import Gap
from encoders.formats.prose.tables import PhraseEntry, Words, entries, vocabulary
from encoders.model.cell import Cell
from encoders.model.styles import Style

_LETTERS = frozenset("xv")


def of_shapes(shapes: Words, styles: Iterable[Style]) -> list[Style]:
    """The styles that any of these words may speak of."""
    forms = {form for shape in shapes for form in vocabulary().shapes[shape]}
    return [style for style in styles if style.form in forms and _has_letters(style, shapes)]


def candidates(entry: PhraseEntry, shapes: Words, styles: Iterable[Style]) -> list[Style]:
    """The styles that have a form that the entry fits, whatever their colour.

    Setters call a dot a circle, and a cell with a grey square a grey cell. So if nothing has the shape that
    they name, and the entry leaves no choice or they speak of cells, any of its forms will do.
    """
    fitting = [style for style in styles if style.form in entry.forms]
    found = of_shapes(shapes or entry.about, fitting)
    is_loose = shapes == {"area"} or (len(entry.forms) == 1 and shapes.isdisjoint(_LETTERS))
    return found or (fitting if is_loose else [])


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


def hue_of(word: str) -> str:
    return word.rpartition("_")[2]


def possibly_meant(word: str, styles: Sequence[Style]) -> list[Style]:
    exact = [style for style in styles if style.colour == hue_of(word)]
    return exact or [style for style in styles if style.colour in vocabulary().hues[word]]


def surely_meant(word: str, styles: Sequence[Style], spoken: Collection[str]) -> list[Style]:
    """`spoken` has all the colour words that the prose uses for such styles, since they compete."""
    hues = {hue_of(each) for each in (*spoken, word)}
    homes = {hue: _drawn_as(hue, styles, hues) for hue in hues}
    hue = hue_of(word)
    alike = [style for style in styles if style.colour == homes[hue]]
    sharing = sorted(each for each in hues if homes[each] == homes[hue])
    if len(sharing) > 1 and alike:
        alike = _share_of(hue, sharing, alike)
    return _with_look(word, alike, [each for each in spoken if hue_of(each) == hue and each != word])


def _drawn_as(hue: str, styles: Sequence[Style], spoken: Collection[str]) -> str | None:
    """The hue itself if it is drawn; else its nearest neighbour with a style to spare; else the only one."""
    drawn = [style.colour for style in styles]
    if hue in drawn:
        return hue
    near = [each for each in vocabulary().hues[hue] if each in drawn]
    spare = [each for each in near if each not in spoken] or [each for each in near if drawn.count(each) > 1]
    if not spare and len(styles) == len(spoken) == 1:
        return drawn[0]
    rivals = [style for style in styles if style.colour in spare]
    return min(rivals, key=partial(_distance, hue)).colour if rivals else None


def _share_of(hue: str, sharing: Sequence[str], styles: Sequence[Style]) -> list[Style]:
    """Each style goes to the nearest of the words, provided that every word gets one."""
    nearest = [min(sharing, key=lambda each: _distance(each, style)) for style in styles]
    if set(nearest) != set(sharing):
        return []
    return [style for style, its_hue in zip(styles, nearest, strict=True) if its_hue == hue]


def _distance(hue: str, style: Style) -> float:
    typical = vocabulary().typical[hue]
    return math.dist(bytes.fromhex(typical[1:]), bytes.fromhex((style.code or typical)[1:]))


def _with_look(word: str, styles: Sequence[Style], rivals: Sequence[str]) -> list[Style]:
    """A style's name has a look, such as "thin", wherever that tells it from another."""
    if own := [style for style in styles if _has_look(style, word)]:
        return own
    if "_" in word and any("_" in rival for rival in rivals):
        return []
    others = [style for style in styles if not any(_has_look(style, rival) for rival in rivals)]
    return others or list(styles)


def _has_look(style: Style, word: str) -> bool:
    return word.rpartition("_")[0] in style.name.split()

"""Which of the clues that a link states its prose may take back.

Setters borrow an editor's clues for their look. The link is evidence too, so a clue stands unless unread
words give a reason for doubt.
"""

import re

from encoders.formats.prose import pointing
from encoders.formats.prose.modifiers import VALUE
from encoders.formats.prose.statements import Gap, Prose
from encoders.formats.prose.tables import PhraseEntry, entries, vocabulary
from encoders.model.layout import Layout
from encoders.model.styles import Style


def is_killer(cells: int, has_total: bool, style: Style, prose: Prose, layout: Layout) -> bool:
    """For a stated cage of this many cells, to whose style no guess gave a meaning."""
    gaps = [gap for gap in prose.gaps if gap.words and pointing.spoken_of(gap, [style])]
    said = [each.sense for each in prose.statements if "cage" in each.sense.subject.shapes]
    entries_said = [each.entry for each in said if each.entry and each.role != "remark"]
    words = {word for gap in gaps for word in gap.words}
    if cells > len(layout.digits) or not words.isdisjoint(vocabulary().qualifiers - vocabulary().doubts):
        return False
    if any(entry.replaces for entry in entries_said) or (prose.gaps and has_odd_totals(style, layout)):
        return False
    if not has_total:  # Then it says only that its digits differ.
        is_said = "no_repeat" in words or any(each.forbids_repeats for each in said)
        if is_said or cells == len(layout.digits):
            return True
    usual_kinds = {entry.kind for entry in entries() if entry.usual and "cage" in entry.about}
    is_usual = all(entry.kind in usual_kinds for entry in entries_said if entry.kind)
    return is_usual and not any(each.settings for each in said) and all(map(_fits_a_killer, gaps))


def has_odd_totals(style: Style, layout: Layout) -> bool:
    """Whether no digits could add up to the label of some cage, which then probably means something else."""
    totals = [
        (int(mark.label), len(mark.cells)) for mark in style.marks if re.fullmatch("[0-9]{1,9}", mark.label)
    ]
    return style.form == "cage" and any(
        not cells * layout.digits[0] <= total <= cells * layout.digits[-1] for total, cells in totals
    )


def _fits_a_killer(gap: Gap) -> bool:
    """It has only the words of a killer cage, or it follows a sentence on cages but is not about digits."""
    known, words = vocabulary(), set(gap.words)
    if known.unlike_killers.search(" ".join(gap.words)):
        return False
    is_aside = words.isdisjoint({*known.shapes, *known.doubts, *known.of_killers} - known.joining)
    return is_aside or words <= known.of_killers | known.joining


def redefined_kinds(prose: Prose) -> set[str]:
    """The kinds of drawn clue to which unread words seem to give another meaning."""
    drawn = [entry for entry in entries() if entry.kind and entry.about]
    return {entry.kind for entry in drawn if any(_redefines(gap, entry, prose) for gap in prose.gaps)}


def _redefines(gap: Gap, entry: PhraseEntry, prose: Prose) -> bool:
    shapes = set(gap.words) & vocabulary().shapes.keys()
    is_about_it = not shapes.isdisjoint(entry.about)
    if "wrong" in gap.words:
        return is_about_it or ("clue" in gap.words and not shapes)
    if changes_values(gap):
        return is_about_it or _is_about_values(entry, prose)
    return entry.borrowed and is_about_it and not _is_spoken_of(entry, prose)


def changes_values(gap: Gap) -> bool:
    """Whether it seems to say that some cells are worth another number than their digit."""
    is_of_cells = "purpose" in gap.words or vocabulary().shapes.keys().isdisjoint(gap.words)
    if is_of_cells and "count_as" in gap.words and VALUE.search(gap.sentence):
        return True
    return not vocabulary().modifiers.isdisjoint(gap.words)


def _is_about_values(entry: PhraseEntry, prose: Prose) -> bool:
    """Whether a sentence on the entry's shape speaks of values, where it could have said digits."""
    spoken = [each.sentence for each in prose.statements if each.sense.subject.shapes & entry.about]
    spoken += [gap.sentence for gap in prose.gaps if not entry.about.isdisjoint(gap.words)]
    return any(map(VALUE.search, spoken))


def _is_spoken_of(entry: PhraseEntry, prose: Prose) -> bool:
    """By its name, by a sentence that was read, or by the last of the phrases that define it."""
    if any(each.sense.entry is entry for each in prose.statements):
        return True
    texts = [" ".join(gap.words) for gap in prose.gaps]
    return any(name in text for name in entry.names for text in texts) or any(
        entry.needs[-1].search(text) for text in texts
    )

"""Styles without a meaning that are really one clue become one block, so that a rule is typed once.

This comes after `--as` and the guess, which can so give each of the styles a meaning of its own.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from encoders.model.styles import IN_CELLS, LINES, Style, all_cells

_ABOUT_LABELS = re.compile(r" with text|bare ")
_ONE_CELL = ("circle", "square", "diamond")
_FIGURES = (*_ONE_CELL, "dot", "corner circle", "shape")


def merged(styles: Sequence[Style]) -> list[Style]:
    kept = dict(enumerate(styles))
    for merge in (_with_other_labels, _with_its_layer, _with_its_starts, _with_its_texts):
        for one, other in permutations(list(kept), 2):
            if one in kept and other in kept and (both := merge(kept[one], kept[other])):
                kept[one] = both
                del kept[other]
    return list(kept.values())


def _with_other_labels(style: Style, other: Style) -> Style | None:
    """A cage that says "<10" is one of the cages."""
    plain_name = _ABOUT_LABELS.sub("", other.name).replace("outside text", "outside number")
    is_same = (style.form, style.name) == (other.form, plain_name)
    return replace(style, marks=style.marks + other.marks) if is_same else None


def _with_its_layer(style: Style, other: Style) -> Style | None:
    """Drawings that always lie on one another, as a disc and its halo or a sign and its outline, are one."""
    are_figures = style.form in _FIGURES and other.form in (style.form, "shape")
    are_in_cells = style.form in _ONE_CELL and other.form in (*_ONE_CELL, "cell")
    is_outline = style.form == other.form and (other.colour == "white" or other.form == "border")
    if not (are_figures or are_in_cells or is_outline) or not all(mark.cells for mark in style.marks):
        return None
    coincide = set(other.marks) in (set(style.marks), {replace(mark, label="") for mark in style.marks})
    return replace(style, name=f"{style.name} and {other.name}") if coincide else None


def _with_its_starts(style: Style, other: Style) -> Style | None:
    """Figures that only show where the lines begin, and so give them a direction."""
    if style.form not in LINES or other.form not in _FIGURES or any(mark.label for mark in other.marks):
        return None
    starts = {(mark.head + mark.cells)[:1] for mark in style.marks}
    is_alike = other.colour in (style.colour, "white")
    if len(starts) < 2 or not is_alike or starts != {mark.cells for mark in other.marks}:
        return None
    is_plain = style.form == "line" and not any(
        mark.forks or mark.cells[-1:] in starts for mark in style.marks
    )
    form = "pointed line" if is_plain else style.form
    return replace(style, name=f"{style.name} from {other.name}", form=form)


def _with_its_texts(style: Style, texts: Style) -> Style | None:
    """A text may lie on a mark by chance. So each must have a mark to itself, and most marks a text."""
    if texts.form != "text" or style.form not in {*IN_CELLS, *LINES, "arrow in a cell"}:
        return None
    places = {mark: mark.cells[:1] if mark.direction else all_cells([mark]) for mark in style.marks}
    labels = {}
    for text in texts.marks:
        under = [mark for mark in style.marks if len(text.cells) == 1 and text.cells[0] in places[mark]]
        if len(under) != 1 or under[0].label or under[0] in labels:
            return None
        labels[under[0]] = text.label
    if len(labels) <= max(1, len(style.marks) / 2):
        return None
    marks = tuple(replace(mark, label=labels.get(mark, mark.label)) for mark in style.marks)
    return replace(style, name=f"{style.name} and {texts.name}", marks=marks)

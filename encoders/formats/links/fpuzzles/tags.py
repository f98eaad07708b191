"""Recognising the drawing that goes with an extension.

A link holds each extension twice: under its key, and as a drawing for programs that lack the key. The
drawing has a tag, such as `"fromConstraint": "Renban"`.
"""

import re
from itertools import pairwise

from encoders.formats.links.fpuzzles.constraint import cells_of, lines_of
from encoders.formats.links.fpuzzles.table import TABLE
from encoders.formats.links.sketch import Entry
from encoders.model.cell import Cell

TAG = "fromConstraint"
_OLDER_TAGS = ("isNewConstraint", "fromRangskSolver", "isLLConstraint")
"""These are only true or false, and name no rule."""

_Place = frozenset[Cell]
"""One cell, or the two cells of a step along a line."""


def _simplified(name: str) -> str:
    """Makes "Renban", "renban" and "Renban Lines" equal. "Anti-Renban" stays another name."""
    letters = re.sub("[^a-z]", "", name.lower())
    return letters.removesuffix("s").removesuffix("line")


_EXTENSIONS = [constraint for constraint in TABLE if not constraint.is_native]
_KEY_BY_NAME = {
    _simplified(name): extension.key
    for extension in _EXTENSIONS
    for name in (extension.key, extension.rule_class.kind, *extension.tags)
}


def unknown_tag(drawing: Entry) -> str | None:
    """The drawing's tag, if it names a rule that we cannot read."""
    tag = drawing.get(TAG)
    if tag and isinstance(tag, str) and _simplified(tag) not in _KEY_BY_NAME:
        return tag
    return None


def stated_places(data: Entry) -> dict[str, set[_Place]]:
    """The places on which a link states each extension that we can read, by its key."""
    return {
        extension.key: {place for entry in data.get(extension.key) or () for place in _places(entry)}
        for extension in _EXTENSIONS
    }


def is_explained(drawing: Entry, stated: dict[str, set[_Place]]) -> bool:
    """Whether it is tagged as the picture of an extension, and the link states that one in its place."""
    if not any(drawing.get(tag) for tag in (TAG, *_OLDER_TAGS)) or unknown_tag(drawing):
        return False
    tag = drawing.get(TAG)
    if tag and isinstance(tag, str):
        covered = stated[_KEY_BY_NAME[_simplified(tag)]]
    else:
        covered = set().union(*stated.values())
    places = _places(drawing)
    return bool(places) and places <= covered


def _places(entry: Entry) -> set[_Place]:
    places = {frozenset([cell]) for cell in cells_of(entry)}
    for line in lines_of(entry):
        places.update(frozenset([cell]) for cell in line)
        places.update(frozenset(step) for step in pairwise(line))
    return places

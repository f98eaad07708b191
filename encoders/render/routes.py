"""What the pictures and the text grid share in showing loops, paths and their marks."""

from collections import defaultdict
from collections.abc import Iterable

from encoders.model.cell import Cells
from encoders.model.shapes import Barrier, Shape, Tag


def numbered_tags(shapes: Iterable[Shape]) -> list[Tag]:
    """The tags among some shapes. Where one character has several meanings, each gets a number."""
    tags = list(dict.fromkeys(shape for shape in shapes if isinstance(shape, Tag)))
    numbers: dict[str, dict[str, int]] = defaultdict(dict)
    for tag in tags:
        numbers[tag.text].setdefault(tag.meaning, len(numbers[tag.text]) + 1)
    numbered = []
    for tag in tags:
        if len(numbers[tag.text]) > 1:
            numbered.append(tag._replace(text=f"{tag.text}{numbers[tag.text][tag.meaning]}"))
        else:
            numbered.append(tag)
    return numbered


def whose(barriers: Iterable[Barrier]) -> str:
    """For a legend: which routes these barriers stop."""
    places: dict[str, set[Cells]] = defaultdict(set)
    for barrier in barriers:
        places[barrier.stops].add(barrier.cells)
    if len(set(map(frozenset, places.values()))) > 1:
        return "for the routes that the rules name"
    return f"for {' and '.join(places)}"

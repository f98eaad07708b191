"""What setters call the rules. A kind's own names are in its `called`. The vaguer words are here."""

from collections.abc import Iterator, Mapping
from itertools import takewhile

from encoders.model.fields import canonical
from encoders.model.rule import Rule

Kinds = Mapping[str, type[Rule]]

HINTS = {
    "kropki": "white-dot black-dot negative-kropki",
    "dot": "white-dot black-dot",
    "difference": "white-dot whisper",
    "consecutive": "white-dot renban non-consecutive",
    "ratio": "black-dot",
    "cage": "killer sum product-cage equality-cage rellik look-and-say",
    "product": "product-cage",
    "fortress": "maximum minimum",
    "max": "maximum",
    "min": "minimum",
    "parity": "odd even modular",
    "odd-even": "odd even",
    "x-sudoku": "diagonal",
    "sudoku-x": "diagonal",
    "less-than": "greater-than",
    "futoshiki": "greater-than",
    "circle": "quadruple counting-circles odd",
    "knight": "anti-knight",
    "king": "anti-king",
    "chess": "anti-knight anti-king",
    "hyper": "windoku",
    "entropy": "entropic global-entropy",
    "equal-sum": "region-sum-line equal-sums",
    "indexing": "column-indexing row-indexing box-indexing value-indexing index-line",
    "negative": "negative-kropki negative-xv non-consecutive",
    "outside": "sandwich x-sum skyscraper little-killer numbered-room",
    "candidate": "pencil-marks",
    "chaos": "chaos-construction chaos-arrow chaos-count",
    "snake": "path",
    "or": "any-of",
    "and": "all-of",
    "own": "custom",
    "expression": "custom",
}
"""They help to find a kind, but do not say enough to stand for one in a puzzle file."""
_ENDINGS = ("s", "-sudoku", "-constraint", "-rule", "-clue", "-line", "-cage", "-dot", "-cell", "-pair")


def kind_named(name: str, known: Kinds) -> tuple[str, Mapping[str, object]] | None:
    """The one kind that a name such as "Dutch whispers" surely means, with the settings that it implies."""
    meanings: dict[str, tuple[str, Mapping[str, object]]] = {}
    for kind, rule_class in known.items():
        for own, settings in {kind: {}, **rule_class.called}.items():
            meanings[canonical(own).replace("-", "")] = kind, settings
    stems = takewhile(lambda stem: stem not in HINTS, _stems(name))
    found = (meanings.get(stem.replace("-", "")) for stem in stems)
    return next(filter(None, found), None)


def kinds_called(name: str, known: Kinds) -> list[str]:
    """The kinds that an everyday word may mean, such as "kropki dots" or "renban line"."""
    if named := kind_named(name, known):
        return [named[0]]
    return next((HINTS[stem].split() for stem in _stems(name) if stem in HINTS), [])


def names_for(rule_class: type[Rule]) -> list[str]:
    """The everyday words that may mean a kind."""
    hints = [word for word, kinds in HINTS.items() if rule_class.kind in kinds.split()]
    return [*map(canonical, rule_class.called), *hints]


def _stems(name: str) -> Iterator[str]:
    word = canonical(name)
    yield from (word, f"{word}s")
    for ending in _ENDINGS:
        word = word.removesuffix(ending)
        yield word

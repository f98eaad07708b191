"""What setters call the rules, where that is not the name of a kind."""

from collections.abc import Collection

from encoders.model.fields import canonical

_KINDS = {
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
    "thermometer": "thermo",
    "slow-thermo": "thermo",
    "slow-thermometer": "thermo",
    "german-whisper": "whisper",
    "dutch-whisper": "whisper",
    "parity": "odd even modular",
    "odd-even": "odd even",
    "x-sudoku": "diagonal",
    "sudoku-x": "diagonal",
    "inequality": "greater-than",
    "less-than": "greater-than",
    "futoshiki": "greater-than",
    "quad": "quadruple",
    "circle": "quadruple counting-circles odd",
    "knight": "anti-knight",
    "king": "anti-king",
    "chess": "anti-knight anti-king",
    "hyper": "windoku",
    "disjoint": "disjoint-groups",
    "entropy": "entropic global-entropy",
    "region-sum": "region-sum-line",
    "equal-sum": "region-sum-line equal-sums",
    "ten": "sum-line",
    "10": "sum-line",
    "159": "column-indexing row-indexing",
    "indexing": "column-indexing row-indexing box-indexing value-indexing index-line",
    "negative": "negative-kropki negative-xv non-consecutive",
    "outside": "sandwich x-sum skyscraper little-killer numbered-room",
    "candidate": "pencil-marks",
    "sukaku": "pencil-marks",
    "chaos": "chaos-construction chaos-arrow chaos-count",
    "snake": "path",
    "or": "any-of",
    "and": "all-of",
    "own": "custom",
    "expression": "custom",
}
_ENDINGS = ("s", "-sudoku", "-constraint", "-rule", "-clue", "-line", "-cage", "-dot", "-cell", "-pair")


def kinds_called(name: str, known: Collection[str]) -> list[str]:
    """The kinds that an everyday name stands for, such as "kropki dots" or "renban line"."""
    word = canonical(name)
    for ending in ("", *_ENDINGS):
        word = word.removesuffix(ending)
        if word in known:
            return [word]
        if word in _KINDS:
            return [kind for kind in _KINDS[word].split() if kind in known]
    return []


def names_for(kind: str) -> list[str]:
    """The everyday names that may stand for a kind."""
    return [name for name, kinds in _KINDS.items() if kind in kinds.split()]

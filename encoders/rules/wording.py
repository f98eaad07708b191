"""Phrases that the prose of several rules needs."""

from collections.abc import Iterable


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """Such as "1, 2 and 3"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return words[0] if words else "none"
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def bracketed(groups: Iterable[Iterable[object]]) -> str:
    """Groups of digits or of cells, such as "(1 2), (3 4) and (5 6)"."""
    return listed(f"({' '.join(map(str, group))})" for group in groups)


def line_of(colour: str, label: str = "") -> str:
    """A line of the usual width, in words. A plain one has no label, and no figure at its ends.

    It is called thick because other rules draw thin lines in the same colours, as a diagonal does in blue.
    """
    if label:
        return f'a {colour} line marked "{label}"'
    return f"a thick plain {colour} line"

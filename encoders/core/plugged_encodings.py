"""Encodings of one's own."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from encoders.errors import InputError, quoted, unknown

PARTS = ("counts", "sums", "order", "connectivity")
"""The sorts of constraint that can be written in several ways."""


@dataclass(frozen=True)
class PluggedEncoding:
    part: str
    name: str
    function: Callable[..., Any]

    def __call__(self, *arguments: Any) -> Any:
        return self.function(*arguments)

    def __str__(self) -> str:
        return f"{self.part}={self.name}"


plugged: dict[tuple[str, str], PluggedEncoding] = {}
"""By part and name."""


def encoding(part: str, name: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Offer the decorated function as a way to write one part of a formula, for `--encoding PART=NAME`.

    The function gets an `Encoder`, and then:

    - "counts": `lits`. It requires that at most one of them is true.
    - "sums": `terms`, `low` and `high`. It requires what `Encoder.linear` does.
    - "order": `pairs` of numbers. It returns a literal for each, "the first comes before the second",
      which can describe every order of the numbers and no cycle.
    - "connectivity": `links` and `needs_root`, with a literal for each pair of neighbours and for each node.
      It requires that true links lead from every node that needs a root to one that does not.
    """
    require_part(part)
    if not re.fullmatch("[a-z][a-z0-9-]*", name):
        raise InputError(f"an encoding's name has small letters, digits and hyphens, unlike {quoted(name)}")

    def offer(function: Callable[..., Any]) -> PluggedEncoding:
        plugged[part, name] = PluggedEncoding(part, name, function)
        return plugged[part, name]

    return offer


def require_part(name: str) -> None:
    if name not in PARTS:
        raise unknown("part of an encoding", name, PARTS)

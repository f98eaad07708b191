"""Changes that `why` offers to a setter."""

from dataclasses import dataclass, field
from typing import Literal

from encoders.internal import INTERNAL
from encoders.model.cell import Cells, names
from encoders.model.puzzle import Puzzle


@dataclass(frozen=True)
class Offer:
    """Edits to make together, and the verdict that solving the edited puzzle gave."""

    edits: tuple[str, ...]
    """In the setter's words, such as "add the wall at r2c3"."""
    cells: Cells
    verdict: Literal["unique", "multiple"]
    puzzle: Puzzle = field(repr=False, metadata=INTERNAL)
    """The puzzle after the edits."""

    @property
    def text(self) -> str:
        return "; ".join(self.edits)

    def to_json(self) -> dict[str, object]:
        return {
            "text": self.text,
            "edits": list(self.edits),
            "cells": names(self.cells).split(),
            "verdict": self.verdict,
        }

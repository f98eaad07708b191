"""What a setter can take away."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from encoders.model.cell import Cells, names

if TYPE_CHECKING:
    from encoders.model.rule import Rule


@dataclass(frozen=True, eq=False)
class Clue:
    """A given, a cage, a tile, a wall, an arrow. Two clues are the same only if they are one object."""

    name: str
    """In the setter's words."""
    cells: Cells
    part: "Rule | None" = field(default=None, repr=False)
    """What it demands by itself, unless it has meaning only together with its rule's other clues."""
    key: Hashable = field(default=None, repr=False)
    """Which of its rule's clues it is."""

    def to_json(self) -> dict[str, object]:
        return {"clue": self.name, "cells": names(self.cells).split()}

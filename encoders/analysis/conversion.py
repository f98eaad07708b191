"""A puzzle in another format."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from encoders.analysis.results import DONE
from encoders.errors import unknown
from encoders.formats.puzzle_writer import to_table, write_toml
from encoders.formats.reading import Source, load
from encoders.model.puzzle import Puzzle


@dataclass(frozen=True)
class Document:
    text: str = field(repr=False)
    suffix: str
    warnings: tuple[str, ...] = ()

    status = DONE

    def to_json(self) -> dict[str, Any]:
        return {"input": self.text, "warnings": list(self.warnings)}


_WRITERS: dict[str, Callable[[Puzzle], Document]] = {
    "toml": lambda puzzle: Document(write_toml(puzzle), ".toml"),
    "json": lambda puzzle: Document(json.dumps(to_table(puzzle), ensure_ascii=False) + "\n", ".json"),
}


def convert(puzzle: Source, to: str = "toml") -> Document:
    """Write a puzzle in another format."""
    if to.lower() not in _WRITERS:
        raise unknown("format", to, _WRITERS)
    return _WRITERS[to.lower()](load(puzzle))

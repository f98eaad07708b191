"""A step of a solving path, as callers get it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from encoders.analysis.steps.marks import Mark, Subject
from encoders.model.cell import Cell, Cells
from encoders.model.clues import Clue
from encoders.model.fields import plain
from encoders.model.frozen import FrozenMap

_LONGEST_RUN = 4


@dataclass(frozen=True, kw_only=True)
class Step:
    """`removes` has the digits that the `reason` rules out, but not those that a placed digit then sees.

    `layers` is the same for the layers: `{"shaded": {r1c1: ("unshaded",)}}` says that r1c1 must be shaded.
    """

    places: Mapping[Cell, int]
    removes: Mapping[Cell, tuple[int, ...]]
    layers: Mapping[str, Mapping[Any, tuple[Any, ...]]]
    reason: tuple[Clue, ...]
    cost: float
    technique: str | None
    text: str
    weights: Mapping[Cell, int] = field(default_factory=FrozenMap)
    """For a sum argument: how often each cell that is left over counts. Below 0, it is taken away."""
    closed: tuple[Mark, ...] = field(default=(), repr=False)
    """Every pencil mark that is gone after it."""
    fogged: Cells = field(default=(), repr=False)
    """The cells that were hidden when it was taken."""
    run: object = field(default=None, repr=False, compare=False)
    """Steps that follow one another are merged if they have the same, and it is not None."""

    @property
    def title(self) -> str:
        """Its technique and its cost. The cost of a single goes without saying."""
        if self.cost < 1:
            return str(self.technique)
        return f"{self.technique or 'deduction'}, cost {self.cost:g}"

    def to_json(self) -> dict[str, Any]:
        return {
            "places": plain(self.places),
            "removes": plain(self.removes),
            "layers": plain(self.layers),
            "reason": [clue.to_json() for clue in self.reason],
            "cost": self.cost,
            "technique": self.technique,
            "text": self.text,
            "weights": plain(self.weights),
        }


def removals(marks: Iterable[Mark]) -> dict[str, Any]:
    """The `removes` and the `layers` of a step that rules these marks out."""
    options: dict[str, dict[Any, tuple[Any, ...]]] = defaultdict(dict)
    for (layer, key), option in marks:
        options[layer][key] = (*options[layer].get(key, ()), option)
    digits = {cell: tuple(sorted(each)) for cell, each in sorted(options.pop("", {}).items())}
    layers = {layer: FrozenMap(choices) for layer, choices in options.items()}
    return {"removes": FrozenMap(digits), "layers": FrozenMap(layers)}


def merged(steps: Sequence[Step]) -> Iterator[Step]:
    run: list[Step] = []
    for step in steps:
        if run and (step.run is None or step.run != run[0].run or len(run) == _LONGEST_RUN):
            yield _as_one(run)
            run = []
        run.append(step)
    if run:
        yield _as_one(run)


def _as_one(run: Sequence[Step]) -> Step:
    ruled_out = []
    for step in run:
        for layer, choices in {"": step.removes, **step.layers}.items():
            ruled_out += [Mark(Subject(layer, key), each) for key in choices for each in choices[key]]
    return replace(
        run[0],
        places=FrozenMap({cell: digit for step in run for cell, digit in step.places.items()}),
        **removals(ruled_out),
        reason=tuple(dict.fromkeys(clue for step in run for clue in step.reason)),
        cost=max(step.cost for step in run),
        text=" ".join(step.text for step in run),
        closed=tuple(mark for step in run for mark in step.closed),
    )

"""The answer of `why`."""

from dataclasses import dataclass, field
from typing import Any

from encoders.analysis.results import MEANINGS
from encoders.analysis.workbench.findings import (
    Digits,
    Finding,
    Verdict,
    cells_of,
    clues_as_json,
    joined,
    told,
)
from encoders.analysis.workbench.offers import Offer
from encoders.model.cell import Cell, Cells
from encoders.model.clues import Clue
from encoders.model.fields import plain
from encoders.model.frozen import FrozenMap


@dataclass(frozen=True, kw_only=True)
class WhyResult(Finding):
    verdict: Verdict
    clash: tuple[Clue, ...] = ()
    """With "none": clues that cannot all hold. There are none if the base rules alone are impossible."""
    minimal: bool = False
    _cannot_go: tuple[Clue, ...] = field(default=(), repr=False)
    base_clash: tuple[Clue, ...] = ()
    """A minimal set of parts of the base rules, such as boxes' paths, that cannot hold with the `clash`."""
    loose: Digits = field(default_factory=FrozenMap)
    fixes: tuple[tuple[Cell, int], ...] = ()
    """Givens that would each make the puzzle unique."""
    offers: tuple[Offer, ...] = ()
    """Other changes: each gives a solution to a puzzle that has none, or makes a loose one unique."""
    broken: tuple[tuple[Clue, ...], ...] | None = None
    """What the expected grid breaks, if there is one: single clues, or sets that cannot all hold on it."""

    def _is_good(self) -> bool:
        return self.verdict == "unique" and not self.broken

    def lines(self) -> list[str]:
        lines = [f"The expected grid breaks {told(clues)}" for clues in self.broken or ()]
        if self.broken == ():
            lines.append("The expected grid obeys every rule.")
        if self.verdict == "none" and self.clash:
            lines.append(self._advice_on_clash())
            if self.base_clash:
                lines.append(f"The clash also rests on: {joined(self.base_clash)}")
            return [*lines, *self._offered(), f"none: these clash: {joined(self.clash)}"]
        if self.verdict == "none" and self.base_clash:
            summary = f"none: no clue is to blame, but these clash: {joined(self.base_clash)}"
            return [*lines, *self._offered(), summary]
        if self.verdict == "none" and self.minimal:
            return [
                *lines,
                *self._offered(),
                "none: the base rules alone are impossible, so no clue is to blame",
            ]
        if self.verdict == "multiple":
            fixes = "; ".join(f"{digit} at {cell}" for cell, digit in self.fixes)
            if fixes:
                lines.append(f"Any one of these givens makes it unique: {fixes}")
            elif self.complete:
                lines.append("No single given makes it unique.")
            return [
                *lines,
                *self._offered(),
                f"multiple: {'' if self.complete else 'at least '}{len(self.loose)} cells are loose",
            ]
        return [*lines, f"{self.verdict}: {MEANINGS[self.verdict]}"]

    def _offered(self) -> list[str]:
        if not self.offers:
            return []
        if self.verdict == "multiple":
            return ["Any one of these lines makes it unique:", *(f"  {offer.text}" for offer in self.offers)]
        lines = [f"  {offer.text} (then it has {MEANINGS[offer.verdict]})" for offer in self.offers]
        return ["Any one of these lines mends it:", *lines]

    def _advice_on_clash(self) -> str:
        if not self.minimal:
            return "Fewer of them may clash too."
        if self._cannot_go:
            return (
                f"Deleting one of these is no cure, since the puzzle needs what clues permit as well as "
                f"what they demand: {joined(self._cannot_go)}. Move or change a clue instead."
            )
        return "Without any one of them, the rest can hold."

    def marked(self) -> Cells:
        blamed = self.broken or [self.clash or self.base_clash]
        return cells_of(clue for clues in blamed for clue in clues) or tuple(self.loose)

    def written(self) -> Digits:
        return self.loose

    def to_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "clash": clues_as_json(self.clash),
            "minimal": self.minimal,
            "base_clash": clues_as_json(self.base_clash),
            "loose": plain(self.loose),
            "fixes": [{"cell": str(cell), "digit": digit} for cell, digit in self.fixes],
            "offers": [offer.to_json() for offer in self.offers],
            "broken": None if self.broken is None else list(map(clues_as_json, self.broken)),
        } | super().to_json()

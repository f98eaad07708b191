"""Negative rules, such as "all dots are given". Their meaning depends on the dots, Xs and Vs beside them.

In f-puzzles a dot of either colour lifts both `nonconsecutive` and the negative ratio rule.
"""

from collections.abc import Iterable

from encoders.formats.links.fpuzzles.constraint import Value
from encoders.formats.links.sketch import Entry, Sketch
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.rules.digits.pairs import (
    XV,
    BlackDot,
    Negative,
    NegativeKropki,
    NegativeXV,
    NonConsecutive,
    Pair,
    WhiteDot,
    marks_of,
)


def read(sketch: Sketch, data: Entry) -> None:
    """Read `nonconsecutive` and `negative`. The dots must be in the sketch already."""
    negative = [str(name) for name in data.get("negative") or ()]
    differences: set[int] = set()
    ratios: set[int] = set()
    if data.get("nonconsecutive"):
        differences.add(1)
    if "difference" in negative:
        differences |= {dot.difference for dot in sketch.rules if type(dot) is WhiteDot} or {1}
    if "ratio" in negative:
        ratios = _barred_ratios(sketch.rules)
    has_dots = data.get("difference") or data.get("ratio")
    if differences == {1} and not ratios and not has_dots:
        sketch.add(NonConsecutive)
    elif differences or ratios:
        sketch.add(NegativeKropki, differences=sorted(differences), ratios=sorted(ratios))
    if "xv" in negative:
        sketch.add(NegativeXV)
    for name in negative:
        if name not in ("difference", "ratio", "xv", "foglight"):
            sketch.ignore("unknown key", text=f"negative: {name}")


def write_non_consecutive(rule: NonConsecutive, puzzle: Puzzle) -> Value | None:
    return None if _dots(puzzle) else True


def write_differences(rule: NegativeKropki, puzzle: Puzzle) -> Value | None:
    return bool(rule.differences) if _fits(rule, puzzle) else None


def write_ratios(rule: NegativeKropki, puzzle: Puzzle) -> Value | None:
    if not _fits(rule, puzzle):
        return None
    return ["ratio"] if rule.ratios else []


def write_xv(rule: NegativeXV, puzzle: Puzzle) -> Value | None:
    if set(rule.totals) == {5, 10} and _link_holds_its_marks(rule, puzzle):
        return ["xv"]
    return None


def _barred_ratios(rules: Iterable[Rule]) -> set[int]:
    """The negative ratio rule bars the ratios that the dots use, or 1:2 if there are none."""
    return {dot.ratio for dot in rules if type(dot) is BlackDot} or {2}


def _dots(puzzle: Puzzle) -> list[Pair]:
    return [rule for rule in puzzle.rules if type(rule) is WhiteDot or type(rule) is BlackDot]


def _fits(rule: NegativeKropki, puzzle: Puzzle) -> bool:
    """Whether f-puzzles would bar the same pairs of digits on the same edges."""
    return (
        set(rule.differences) <= {1}
        and set(rule.ratios) in (set(), _barred_ratios(puzzle.rules))
        and all(rule.is_spared_by(dot) for dot in _dots(puzzle))
        and _link_holds_its_marks(rule, puzzle)
    )


def _link_holds_its_marks(rule: Negative, puzzle: Puzzle) -> bool:
    """A mark that is only drawn, such as a dot in an all-of, would not lift the rule in the link."""
    marks = [owner for owner, mark in marks_of(puzzle) if rule.is_spared_by(mark)]
    return all(type(mark) in (WhiteDot, BlackDot, XV) and mark in puzzle.rules for mark in marks)

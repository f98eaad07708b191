"""A sum argument in plain words. In its picture, the cells that are added are blue, and the others orange."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from encoders.analysis.steps.sum_arguments import FEW_CELLS
from encoders.analysis.steps.units import Argument, Sum, Unit
from encoders.model.cell import Cell
from encoders.rules.bases import listed

_TIMES = {1: "", 2: ", taken twice", 3: ", taken three times"}
_PLURALS = {"row": "rows", "column": "columns", "box": "boxes"}


def grounds(argument: Argument, reason: Sequence[Unit]) -> str:
    """Up to the "so" that its conclusion follows."""
    added = {each: times for each, times in argument.times.items() if times > 0}
    taken = {each: -times for each, times in argument.times.items() if times < 0}
    if argument.by == "same digits":
        return (
            f"by the law of leftovers: set {_named(added)} against {_named(taken)}. Without the cells "
            "that they share, the blue cells hold the same digits as the orange ones. So"
        )
    less = [f"{_named(taken)} ({_total(taken)} in all)"] if taken else []
    if argument.placed:
        less.append(f"the digits placed in what is left ({argument.placed})")
    words = f"{_usual_name(argument)}add up {_named(added)} ({_total(added)} in all). "
    words += f"Take away {', and '.join(less)}. Then " if less else "So "
    if argument.by == "few cells":
        sums = {each.unit.clue for each in argument.times}
        groups = dict.fromkeys(unit.name for unit in reason if unit.clue and unit.clue not in sums)
        also = f", and no digit repeats in {listed(groups, 'or')}" if groups else ""
        return f"{words}{_expression(argument.weights)} = {argument.total}{also}. So"
    return f"{words}{_leftovers(argument.weights)} total {argument.total}. {_limit(argument)}"


def _usual_name(argument: Argument) -> str:
    signs = {times > 0 for each, times in argument.times.items() if each.unit.house}
    if len(signs) == 2:
        return "by set equivalence: "
    return "by innies and outies: " if signs and len(argument.weights) <= FEW_CELLS else ""


def _total(times: Mapping[Sum, int]) -> int:
    return sum(multiplier * each.total for each, multiplier in times.items())


def _named(times: Mapping[Sum, int]) -> str:
    """Such as "rows 1 and 9; the killer clue 20 at r1c1; box 5, taken twice"."""
    together: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for each, multiplier in times.items():
        house, clue, how_often = each.unit.house, each.unit.clue, _TIMES[multiplier]
        if house and house.sort in _PLURALS:
            together[how_often, f"{house.sort} ", f"{_PLURALS[house.sort]} "].append(house.name.split()[-1])
        elif house:
            together[how_often, "", ""].append(house.name)
        elif clue and set(each.weights.values()) == {1} and set(each.weights) == set(clue.cells):
            together[how_often, "", ""].append(clue.name)
        else:
            equation = f"{_expression(each.weights)}, which {each.unit.name} makes {each.total}"
            together[how_often, equation, ""].append("")
    return "; ".join(
        f"{one if len(names) == 1 else several}{listed(names)}{how_often}"
        for (how_often, one, several), names in sorted(together.items(), key=lambda each: each[0][0])
    )


def _expression(weights: Mapping[Cell, int]) -> str:
    terms = []
    for cell, weight in sorted(weights.items(), key=lambda each: each[1] < 0):
        terms.append(f"{'-' if weight < 0 else '+'} {'' if abs(weight) == 1 else f'{abs(weight)} * '}{cell}")
    return " ".join(terms).removeprefix("+ ")


def _leftovers(weights: Mapping[Cell, int]) -> str:
    words = "the blue cells less the orange ones" if min(weights.values()) < 0 else "the blue cells"
    repeats = [
        f"{listed(cell for cell in weights if abs(weights[cell]) == times)} {times} times"
        for times in sorted({abs(weight) for weight in weights.values()} - {1})
    ]
    return f"{words} (counting {'; '.join(repeats)})" if repeats else words


def _limit(argument: Argument) -> str:
    bound = sum(part.bound for part in argument.parts)
    shares = [
        f"{part.bound} in {part.group.name if part.group else part.cells[0]}" for part in argument.parts
    ]
    signs = ", with orange digits counted as negative" if min(argument.weights.values()) < 0 else ""
    words = f"They can total {argument.by} {bound}{signs}: {listed(shares)}. "
    if slack := abs(bound - argument.total):
        return f"{words}That leaves only {slack} to spare, so"
    return f"{words}That leaves nothing to spare, so"

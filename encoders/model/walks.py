"""Walks over lines that branch, which an editor stores as several lines that share cells."""

from collections.abc import Iterable
from itertools import pairwise

from encoders.model.cell import Cell, Cells


def walks(lines: Iterable[Cells]) -> list[Cells]:
    """For each set of lines that meet, one walk over all their steps. It turns back at a dead end."""
    untaken: dict[Cell, list[Cell]] = {}
    for line in lines:
        for cell in line:
            untaken.setdefault(cell, [])
        for one, other in pairwise(line):
            if one != other and other not in untaken[one]:
                untaken[one].append(other)
                untaken[other].append(one)
    ends = [cell for cell, neighbours in untaken.items() if len(neighbours) == 1]
    found = []
    walked: set[Cell] = set()
    for start in [*ends, *untaken]:
        if start not in walked:
            found.append(_walk(start, untaken))
            walked.update(found[-1])
    return found


def _walk(start: Cell, untaken: dict[Cell, list[Cell]]) -> Cells:
    walk = [start]
    way_back = [start]
    last_new_step = 0
    while way_back:
        here = way_back[-1]
        if untaken[here]:
            onward = untaken[here].pop(0)
            untaken[onward].remove(here)
            way_back.append(onward)
            walk.append(onward)
            last_new_step = len(walk) - 1
        else:
            way_back.pop()
            walk += way_back[-1:]
    return tuple(walk[: last_new_step + 1])


def is_simple(walk: Cells) -> bool:
    """Whether it is a plain line or loop, which meets no cell twice on its way."""
    lap = walk[:-1] if walk[0] == walk[-1] else walk
    return len(set(lap)) == len(lap)

"""Solutions by trying everything, with the plain checks alone. No encoding or solver takes part."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, islice, product

from encoders.model.cell import Cell, is_one_piece
from encoders.model.frozen import FrozenMap
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.solution import Solution
from encoders.rules.in_force import rules_in_force

MOST_GRIDS = 1500

_MOST_CELLS = 16


def all_grids(layout: Layout) -> tuple[Solution, ...] | None:
    """Every filling of a layout's cells that respects its houses, with every cut into deduced regions.

    They come lowest first. If there are too many, the answer is None.
    """
    return _grids_if_few(layout, MOST_GRIDS) if len(layout.all_cells) <= _MOST_CELLS else None


@lru_cache(maxsize=64)
def _grids_if_few(layout: Layout, most: int) -> tuple[Solution, ...] | None:
    cuts = [{"regions": cut} for cut in _cuts(layout, {})] if layout.region_size else [{}]
    every = (Solution.of(layout, digits, **cut) for digits in _fillings(layout, {}) for cut in cuts)
    grids = tuple(islice(every, most + 1))
    return grids if len(grids) <= most else None


def _fillings(layout: Layout, digits: dict[Cell, int]) -> Iterator[dict[Cell, int]]:
    if len(digits) == len(layout.all_cells):
        yield digits
        return
    cell = layout.all_cells[len(digits)]
    seen = {digit for other, digit in digits.items() if layout.in_one_house((cell, other))}
    for digit in layout.digits:
        if digit not in seen:
            yield from _fillings(layout, digits | {cell: digit})


def _cuts(layout: Layout, numbers: dict[Cell, int]) -> Iterator[tuple[tuple[int, ...], ...]]:
    free = [cell for cell in layout.cells if cell not in numbers]
    if not free:
        yield tuple(tuple(numbers[cell] for cell in row) for row in layout.rows)
        return
    for others in combinations(free[1:], layout.region_size - 1):
        if is_one_piece(region := (free[0], *others)):
            yield from _cuts(layout, numbers | dict.fromkeys(region, len(numbers) // layout.region_size + 1))


def obeys(puzzle: Puzzle, grid: Solution) -> bool:
    """Whether the rules hold on a grid with some choice of their own layers."""
    rules, layered = _rules_and_layered(puzzle)
    choices = [[{}, *({str(rule.layer): layer} for layer in rule.possible_layers(grid))] for rule in layered]
    for chosen in product(*choices):
        layers = {name: layer for each in (grid.layers, *chosen) for name, layer in each.items()}
        if all(
            rule.holds(replace(grid, layers=FrozenMap(layers)) if layered else grid)
            for rule in reversed(rules)
        ):
            return True
    return False


@lru_cache(maxsize=8)
def _rules_and_layered(puzzle: Puzzle) -> tuple[list[Rule], list[Rule]]:
    return rules_in_force(puzzle), [rule for rule in puzzle.all_rules() if rule.layer]

"""Random settings for expressions: a layout with layers, definitions, ids and a clue, and solutions on it."""

from typing import NamedTuple

from encoders import Layout, Puzzle, Solution
from encoders.language.scope import ListedClue, Scope
from encoders.model.layers.numbers import Numbers
from encoders.model.layers.partition import Partition
from encoders.model.layers.route import Route
from encoders.model.layers.shading import Shading
from encoders.model.layout import KING, ORTHOGONAL
from encoders.model.solution import in_rows
from tests.fuzz.grammar import with_random_definitions
from tests.fuzz.puzzles import fillings, random_scope

SAMPLES = 6


class Setting(NamedTuple):
    """`samples` are solutions of `base`, each with a random value of every one of the `layers`."""

    base: Puzzle
    layers: list
    scope: Scope
    bindings: dict
    samples: list


def random_setting(random):
    base, grids = _base_and_grids(random)
    layout = base.layout
    layers, samples = [], grids
    for layer, draw in _random_layers(random, layout):
        values = [draw(random, layer, layout) for _ in grids]
        if None not in values:
            layers.append(layer)
            samples = [
                each.with_layer(layer.name, value) for each, value in zip(samples, values, strict=True)
            ]
    named = {layer.name: layer for layer in layers}
    if layout.region_size:
        named["region"] = Partition("regions", layout.region_size, has_equal_sizes=True)

    def cells():
        return tuple(random.choices(layout.cells, k=random.randint(1, 4)))

    marks = (
        ListedClue(cells(), random.randint(-1, 9)),
        ListedClue(cells(), (2, 1)),
        ListedClue(cells(), 3),
        ListedClue(cells()),
    )
    scope = with_random_definitions(random, Scope(layout, {}, named, {"cages": marks}))
    clue = cells()
    bindings = {"cells": clue, "cell": clue[0], "clue": random.randint(0, 9), "index": 1}
    return Setting(base, layers, scope, {**bindings, "arms": (cells(), cells())}, samples)


def _base_and_grids(random):
    chance = random.random()
    if chance < 0.5:
        base, grids = random_scope(random)
        return base, random.choices(grids, k=SAMPLES)
    if chance < 0.8:
        layout = Layout(random.choice([4, 4, 4, 4, 4, 6, 6, 9]))
        digits = [next(fillings(layout, {}, random)) for _ in range(SAMPLES)]
    else:
        lowest = random.choice([0, 1])
        boxes = random.choice([Layout(4).boxes, Layout(4).boxes[:2], ()])
        layout = Layout(4, digits=range(lowest, random.choice([5, 7, 10])), houses=False, boxes=boxes)
        digits = [{cell: random.choice(layout.digits) for cell in layout.cells} for _ in range(SAMPLES)]
    return Puzzle(layout), [Solution.of(layout, each) for each in digits]


def _random_layers(random, layout):
    """A few layers, each with the function that draws a value of it."""
    values = random.choice([range(3), range(-2, 3), (1, 5, 40), range(1, 13)])
    offered = [
        (Shading("shaded"), _shading),
        (_route_layer(random, layout), _routes),
        (Numbers("n", values), _numbers),
        (Numbers("ns", values, count=3), _numbers),
        (Numbers("height", values, per="cell"), _numbers),
        (Numbers("weight", values, per="edge"), _numbers),
    ]
    if not layout.region_size:
        largest = random.choice([None, 2, 4]) if len(layout.cells) <= 36 else 4
        offered.append((Partition("region", largest, cover=random.random() < 0.5), _regions))
    return [each for each in offered if random.random() < 0.4]


def _route_layer(random, layout):
    is_closed = random.random() < 0.4
    jumps = []
    if len(layout.cells) > 1 and random.random() < 0.3:
        jumps = [tuple(sorted(random.sample(layout.cells, 2))) for _ in range(3)]
    return Route(
        "route",
        is_closed=is_closed,
        is_single=is_closed or random.random() < 0.6,
        has_start=is_closed and random.random() < 0.5,
        has_diagonals=random.random() < 0.4,
        jumps=frozenset(jumps),
        is_optional=random.random() < 0.3,
    )


def _shading(random, layer, layout):
    share = random.choice([0.1, 0.4, 0.6, 0.9])
    return tuple(cell for cell in layout.cells if random.random() < share)


def _numbers(random, layer, layout):
    if layer.per == "cell":
        return in_rows(layout, {cell: random.choice(layer.values) for cell in layout.cells})
    numbers = tuple(random.choices(layer.values, k=len(layer.keys(layout))))
    return numbers if layer.per or layer.count else numbers[0]


def _regions(random, layer, layout):
    numbers, count = {}, 0
    for first in layout.cells:
        if first in numbers:
            continue
        if not layer.cover and random.random() < 0.3:
            numbers[first] = 0
            continue
        count += 1
        numbers[first], region = count, [first]
        for _ in range(random.randrange(layer.largest or 9)):
            if free := [near for cell in region for near in layout.neighbours(cell) if near not in numbers]:
                region.append(random.choice(free))
                numbers[region[-1]] = count
    return in_rows(layout, numbers)


def _routes(random, layer, layout):
    """None if no route was found, as on a grid that is too small for one."""
    if layer.is_optional and random.random() < 0.2:
        return ()
    for _ in range(100):
        walks = [_walk(random, layer, layout) for _ in range(1 if layer.is_single else random.randint(1, 3))]
        if not layer.fault(walks, layout):
            return layer.from_json({layer.name: [[str(cell) for cell in walk] for walk in walks]})
    return None


def _walk(random, layer, layout):
    def onward(cell):
        jumps = [end for jump in sorted(layer.jumps) if cell in jump for end in jump if end != cell]
        return [*layout.neighbours(cell, KING if layer.has_diagonals else ORTHOGONAL), *jumps]

    walk = [random.choice(layout.cells)]
    for _ in range(random.randint(1, 14)):
        if free := [cell for cell in onward(walk[-1]) if cell not in walk]:
            walk.append(random.choice(free))
    while layer.is_closed and len(walk) > 1 and walk[0] not in onward(walk[-1]):
        walk.pop()
    return tuple(walk)

"""Brute force against every back end, encoding and written format, and against lemmas, on random puzzles.

Usage: python -m tests.fuzz.differential MINUTES [FIRST_SEED]
"""

import sys
import time
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count, product, takewhile
from pathlib import Path
from random import Random
from typing import NamedTuple

from encoders import Givens, InputError, Puzzle, check, convert, load
from encoders.analysis.audit import brute_force
from encoders.backends.sat.catalogue import SAT_SOLVERS
from encoders.core.deadline import Deadline
from encoders.engine.query import Query
from encoders.engine.settings import Settings
from encoders.formats.native.puzzle_writer import write_toml
from encoders.model.clues import PuzzleClues
from encoders.model.fields import fields_of
from encoders.model.puzzle import layers_of_layout
from encoders.rules.in_force import is_solution
from tests.formats.links.shown import as_shown
from tests.fuzz import lemmas
from tests.fuzz.puzzles import random_puzzle, random_scope
from tests.fuzz.stated_puzzles import random_stated_puzzle, tiny_scope

PUZZLES_A_SEED = 20
FEW_SOLUTIONS = 12
FEW_CANDIDATES = 20

_CLAUSE_ENCODINGS = [
    "mixed",
    "pairwise+tree+transitive",
    "sequential+chain+unary",
    "bitwise+adder+binary+steps",
    "product+depths",
    "pysat-totalizer",
]


class Disagreement(NamedTuple):
    puzzle: Puzzle
    options: dict
    what: str


def every_way(random):
    """Each encoding with presolve on and off, under any solver; and the presolve of certificates."""
    ways = [{}, {"backend": "z3", "encoding": "bool"}, {"backend": "z3", "encoding": "int"}]
    ways += [{"solver": random.choice(list(SAT_SOLVERS)), "encoding": name} for name in _CLAUSE_ENCODINGS]
    both = [way | {"presolve": presolve} for way, presolve in product(ways, [True, False])]
    return [*both, {"encoding": "mixed", "presolve": random.choice(["givens", "groups"])}]


def answer(solution):
    return solution.grid, *(solution.layers[layer.name] for layer in layers_of_layout(solution.layout))


def solutions_by_brute_force(puzzle, grids):
    return [grid for grid in grids if brute_force.obeys(puzzle, grid)]


def difference(puzzle, expected, options):
    """In words, how the product differs from brute force, if it does."""
    if "through" in options:
        return difference_in_transit(puzzle, expected, options)
    if "lemmas" in options:
        with lemmas.forced(options["lemmas"]):
            return difference(puzzle, expected, {key: options[key] for key in options if key != "lemmas"})
    query = Query(puzzle, Settings(**options), Deadline())
    verdict = ("none", "unique", "multiple")[min(2, len({grid.grid for grid in expected}))]
    try:
        with query.oracle(over=[layer.name for layer in layers_of_layout(puzzle.layout)]) as oracle:
            found = Counter(map(answer, oracle.solutions()))
        if lost := Counter(map(answer, expected)) - found:
            return f"it loses the solution {next(iter(lost))}"
        if found.total() != len(expected):
            return f"it finds {found.total()} solutions, not {len(expected)}"
        if (said := check(puzzle, **options).verdict) != verdict:
            return f"check says {said}, not {verdict}"
        with query.oracle(clue_sets=PuzzleClues(puzzle).sets) as oracle:
            if (said := oracle.verdict()[0]) != verdict:
                return f"the workbench says {said}, not {verdict}"
        return difference_in_layers(query, expected)
    except Exception as error:
        return f"it raises {error!r}"


def difference_in_layers(query, expected):
    """With the digits of a solution, the formula must allow exactly the right values of the named layers."""
    puzzle = query.puzzle
    named = [
        layer for layer in puzzle.layers if layer.is_named_by_setter or layer.name_in_expressions == "region"
    ]
    if not named or not expected:
        return None
    right, wrong = [], []
    for candidate in brute_force.completions(puzzle, expected[0]):
        (right if is_solution(puzzle, candidate) else wrong).append(candidate)
    with query.oracle(over=puzzle.aspects()) as oracle:
        for candidates in (right, wrong):
            for candidate in Random(0).sample(candidates, min(FEW_CANDIDATES, len(candidates))):
                if oracle.admits(literals_of(candidate, oracle.compiled)) != (candidates is right):
                    return f"it {'loses' if candidates is right else 'allows'} {candidate}"
    return None


def literals_of(solution, compiled):
    """They pin the digits and every layer."""
    lits = compiled.digit_literals(solution.by_cell())
    for layer in compiled.puzzle.layers:
        lits += layer.literals(compiled.board.layer(layer.name), solution.layers[layer.name])
    return lits


def difference_in_transit(puzzle, expected, options):
    """The same for a puzzle that is written in a format and read again, unless we refuse or warn."""
    flagship = [rule.kind for rule in puzzle.rules if rule.kind in ("tile-mover", "box-path")]
    is_link = options["through"] == "fpuzzles"
    stub = {puzzle.layout.cells[0]: 1}
    try:
        try:
            written = convert(replace(puzzle, solution=stub if is_link else {}), options["through"])
        except InputError:
            return None
        losses = [warning for warning in written.warnings if "holds no solution" not in warning]
        if any(warning.split()[0] not in flagship for warning in losses):
            return None
        text = as_shown(written.text) if is_link else written.text
        back = load(text, read_as=",".join(flagship) if is_link else None)
        solutions = Query(back, Settings(), Deadline()).first_solutions(len(expected) + 1)
        found = {solution.grid for solution in solutions}
    except Exception as error:
        return f"it raises {error!r}"
    return None if found == {grid.grid for grid in expected} else "it has other solutions"


def try_seed(seed, tally, puzzles=PUZZLES_A_SEED):
    """The first disagreement among the seed's puzzles, shrunk. `tally` counts what was compared.

    With an odd seed the puzzles are tiny, and are mostly layers and custom rules.
    """
    random = Random(seed)
    is_stated = seed % 2 == 1
    scope = tiny_scope(random) if is_stated else random_scope(random)
    for number in range(puzzles):
        puzzle = random_stated_puzzle(random, scope) if is_stated else random_puzzle(random, scope)
        expected = solutions_by_brute_force(puzzle, scope.grids)
        tally.update(["puzzles", *{rule.full_kind for rule in puzzle.all_rules()}])
        tally["with holes"] += bool(puzzle.layout.holes)
        tally[("with no solution", "with one", "with several")[min(2, len(expected))]] += 1
        ways = every_way(random)
        # A fault in a rule shows under any back end, so most of the time goes into new puzzles.
        ways = ways if number % 10 == 0 else [*ways[:2], random.choice(ways[2:])]
        ways.append({"lemmas": lemmas.SOURCES[number % 2], "backend": "z3" if number % 5 == 0 else "sat"})
        for options in [*ways, *({"through": form} for form in ("toml", "iss", "fpuzzles"))]:
            tally["comparisons"] += 1
            if difference(puzzle, expected, options):
                return _shrunk(puzzle, scope, options)
            # The first way is the quickest and lists every solution. The others would take too long.
            while len(expected) > FEW_SOLUTIONS:
                cell = random.choice(puzzle.layout.all_cells)
                puzzle = replace(puzzle, rules=[*puzzle.rules, Givens({cell: random.choice(expected)[cell]})])
                expected = solutions_by_brute_force(puzzle, expected)
    return None


def _shrunk(puzzle, scope, options):
    def differs(puzzle):
        return difference(puzzle, solutions_by_brute_force(puzzle, scope.grids), options)

    def smaller(puzzle):
        fixed = len(scope.base.rules)
        for rules in _smaller(puzzle.rules[fixed:]):
            with suppress(InputError):
                yield replace(puzzle, rules=(*puzzle.rules[:fixed], *rules))

    while simpler := next(filter(differs, smaller(puzzle)), None):
        puzzle = simpler
    return Disagreement(puzzle, options, differs(puzzle))


def _smaller(value):
    """The value with one item left out or made smaller, however deep, or with a nested rule lifted out."""
    if isinstance(value, Mapping):
        yield from ({key: value[key] for key in value if key != without} for without in value)
    elif type(value) is tuple:
        for index, item in enumerate(value):
            yield value[:index] + value[index + 1 :]
            yield from ((*value[:index], less, *value[index + 1 :]) for less in _smaller(item))
    elif hasattr(value, "parts"):
        yield from value.parts()
        for field in fields_of(type(value)):
            for less in _smaller(getattr(value, field.name)):
                yield replace(value, **{field.name: less})


def main(minutes, first_seed=0):
    tally, failures, end = Counter(), 0, time.monotonic() + 60 * float(minutes)
    for seed in takewhile(lambda _: time.monotonic() < end, count(int(first_seed))):
        tally["seeds"] += 1
        if found := try_seed(seed, tally):
            failures += 1
            path = Path("build", f"disagreement-{seed}.toml")
            path.parent.mkdir(exist_ok=True)
            path.write_text(f"# With {found.options} {found.what}\n{write_toml(found.puzzle)}", "utf-8")
            print(f"{path}: with {found.options} {found.what}", flush=True)
    print(f"{failures} disagreements in", ", ".join(f"{times} {what}" for what, times in tally.most_common()))
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

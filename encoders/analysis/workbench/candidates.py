"""What is still possible: the true candidates of each cell, and of each choice in a layer."""

from collections.abc import Hashable, Mapping
from contextlib import suppress
from typing import Any, Unpack

from encoders.analysis.workbench.findings import CandidatesResult
from encoders.core.terms import Lit
from encoders.engine.query import Query
from encoders.engine.settings import Options
from encoders.errors import OutOfTimeError
from encoders.formats.loading import Source
from encoders.model.frozen import FrozenMap
from encoders.model.layers.layer import Choices


def candidates(puzzle: Source, **options: Unpack[Options]) -> CandidatesResult:
    """The digits that each cell takes in some solution, and the same for the layers, such as tiles' stops."""
    query = Query.begin(puzzle, options)
    digits: Choices = {cell: {} for cell in query.puzzle.layout.cells}
    layers: dict[str, Choices] = {}
    possible: set[Lit] = set()
    complete = False
    with suppress(OutOfTimeError), query.oracle() as oracle:
        digits = {cell: oracle.board.digits(cell) for cell in digits}
        for layer in query.puzzle.layers:
            if choices := layer.choices(oracle.board.layer(layer.name)):
                layers[layer.name] = choices
        lits = [lit for choices in (digits, *layers.values()) for lit in _literals(choices)]
        for model in oracle.covering(oracle.model(), lits):
            oracle.compiled.read(model)
            possible.update(lit for lit in lits if model.is_true(lit))
        complete = True
    return CandidatesResult(
        candidates=_possible_options(digits, possible),
        layers=FrozenMap({name: _possible_options(choices, possible) for name, choices in layers.items()}),
        complete=complete,
        **query.report(),
    )


def _literals(choices: Choices) -> list[Lit]:
    return [lit for options in choices.values() for lit in options.values()]


def _possible_options(choices: Choices, possible: set[Lit]) -> Mapping[Any, tuple[Any, ...]]:
    found: dict[Hashable, tuple[Any, ...]] = {}
    for subject, options in choices.items():
        found[subject] = tuple(option for option, lit in options.items() if lit in possible)
    return FrozenMap(found)

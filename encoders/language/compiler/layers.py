"""What expressions read of a puzzle besides its digits: its layers, and the clues of its rules."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any

from encoders.core.graphs.forest import Forest
from encoders.core.terms import Int, Lit
from encoders.language import vocabulary
from encoders.language.compiler import comparing, lines, numbers
from encoders.language.compiler.geometry import of_cells, test_of_cells
from encoders.language.compiler.nodes import Linear, Position, Truth
from encoders.language.compiler.truths import all_of, any_of, atom, negation
from encoders.language.compiler.values import (
    UNDEFINED,
    Items,
    Named,
    Value,
    choose,
    fixed_list,
    listing,
    number,
)
from encoders.language.compiler.workspace import current_board, shared
from encoders.language.scope import Data, ListedClue
from encoders.model.cell import Cell
from encoders.model.layers import words
from encoders.model.layers.layer import Layer


def of_data(data: Data) -> Value:
    if isinstance(data, int | Cell):
        return data
    cells = tuple(item for item in data if isinstance(item, Cell))
    return lines.line(cells) if cells == data else fixed_list(map(of_data, data))


def of_rule(marks: Sequence[ListedClue]) -> Named:
    """What the id of a rule stands for."""

    def clues() -> Value:
        lists = []
        for mark in marks:
            clue = UNDEFINED if mark.clue is None else of_data(mark.clue)
            lists.append(lines.line(mark.cells, clue=((True, clue),)))
        return fixed_list(lists)

    def cells() -> Value:
        return fixed_list(sorted({cell for mark in marks for cell in mark.cells}))

    return Named(vocabulary.OF_RULE, {"clues": clues, "cells": cells})


def of_layer(layer: Layer[Any, Any]) -> Value:
    """What the name of a layer stands for."""
    unknowns = current_board().layer(layer.name)
    answers = {name: partial(_answer, word, unknowns) for name, word in layer.words().items()}
    if words.ITSELF in answers:
        return answers[words.ITSELF]()
    return Named(vocabulary.attributes_of(layer.words()), answers)


def _answer(word: words.Word, unknowns: object, *arguments: Value) -> Value:
    if word.is_test:
        return test_of_cells(lambda *cells: _truth(word.on_unknowns(unknowns, *cells)), *arguments)
    return of_cells(lambda *cells: _value(word.on_unknowns(unknowns, *cells)), *arguments)


def _value(term: words.Term) -> Value:
    match term:
        case None:
            return UNDEFINED
        case Cell():
            return term
        case Int():
            return number(numbers.of_integer(term))
        case tuple() | list():
            return fixed_list(map(_value, term))
        case words.Listed(conditions):
            return listing([(_truth(condition), _value(item)) for item, condition in conditions.items()])
        case words.Chosen(conditions):
            return choose([(_truth(condition), _value(item)) for item, condition in conditions.items()])
        case words.Piece():
            return shared(_PieceItems, term)
        case words.Position(walk, cell):
            return number(_position(walk, cell))
        case words.InOrder(walk):
            return _in_order(walk)
    return _truth(term)


def _truth(term: words.Term) -> Truth:
    match term:
        case bool():
            return term
        case int():
            return atom(term)
        case words.AllOf(parts):
            return all_of([_truth(part) for part in parts])
        case words.NoneOf(parts):
            return negation(any_of([_truth(part) for part in parts]))
    raise TypeError(f"a layer's word gave {term!r} in place of a literal")


def _position(walk: words.Walk, cell: Cell) -> Linear:
    return numbers.of_variable(shared(Position, walk, cell))


def _in_order(walk: words.Walk) -> Items:
    positions = {cell: _position(walk, cell) for cell in walk.on}
    entries = []
    for place in range(1, len(positions) + 1):
        options = [(comparing.within(position, place, place), cell) for cell, position in positions.items()]
        entries.append((any_of([is_here for is_here, _ in options]), choose(options)))
    return listing(entries, is_unbroken=True)


class _PieceItems(Items):
    """A region or an area as a list. Its entries are built only if its size and its digits do not suffice."""

    def __init__(self, piece: words.Piece) -> None:
        self._piece = piece
        self.defined = self.wholly_defined = True
        self.is_unbroken = False
        self.clue = None
        self.lines = ()

    @cached_property
    def entries(self) -> tuple[tuple[Truth, Value], ...]:  # type: ignore[override]
        cell = self._piece.cell
        mates = [(atom(lit), mate) for mate, lit in self._piece.pieces.mates(cell).items()]
        if self._piece.is_first:
            mates = [(True, cell), *[(is_mate, mate) for is_mate, mate in mates if mate > cell]]
        return listing(mates).entries

    @property
    def size(self) -> Linear:
        return self._size(None)

    def size_beside(self, other: Linear) -> Linear:
        return self._size(other.bounds[1])

    def _size(self, compared_to: int | None) -> Linear:
        sizes = self._piece.sizes(compared_to)
        return self._count if sizes is None else numbers.ladder(0, enumerate(map(atom, sizes), 1))

    @cached_property
    def _count(self) -> Linear:
        """One term, or else the literal that two pieces share cancels, and each pair is counted anew."""
        return numbers.as_one_term(super().size)

    @cached_property
    def content(self) -> Items:
        forest = self._piece.forest_for_digits()
        if forest is None:
            return self
        digits = current_board().layout.digits
        return listing([(atom(_pieces_with(forest, digit)[self._piece.cell]), digit) for digit in digits])


def _pieces_with(forest: Forest[Cell], digit: int) -> dict[Cell, Lit]:
    """For each cell, whether its piece holds the digit."""
    board = current_board()

    def define() -> dict[Cell, Lit]:
        return forest.has_marked({cell: board.has(cell, digit) for cell in board.layout.cells}, digit)

    return board.shared((forest, digit), define)

"""What follows a dot: the attributes of cells, lists, layers and rules."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from encoders.errors import InputError
from encoders.language import checking, vocabulary
from encoders.language.plain import functions
from encoders.language.plain.values import (
    ClueCells,
    Reader,
    UndefinedError,
    Value,
    View,
    described,
    from_data,
)
from encoders.language.scope import ListedClue
from encoders.model.cell import Cell
from encoders.model.layers.layer import Layer
from encoders.model.layers.words import CALL, ITSELF, Answer, Word


def of_layer(read: Reader, layer: Layer[Any, Any]) -> Value:
    """What the name of a layer stands for."""
    words, solved = layer.words(), layer.solved(read.solution)
    answers = {name: partial(_answer, read, word, solved) for name, word in words.items()}
    if ITSELF in words:
        return answers[ITSELF]()
    return View("a layer", vocabulary.attributes_of(words), answers)


def _answer(read: Reader, word: Word, solved: object, *arguments: Value) -> Value:
    try:
        cells = [read.place(argument) for argument in arguments]
    except UndefinedError:
        return False if word.is_test else None
    return _as_value(word.on_value(solved, *cells))


def _as_value(answer: Answer) -> Value:
    if answer is None or isinstance(answer, int | Cell):
        return answer
    return [_as_value(item) for item in answer]


def of_rule(marks: Sequence[ListedClue]) -> View:
    """What the id of a rule stands for."""

    def clues() -> Value:
        return [ClueCells(mark.cells, from_data(mark.clue)) for mark in marks]

    def cells() -> Value:
        return [*sorted({cell for mark in marks for cell in mark.cells})]

    return View("the id of a rule", vocabulary.OF_RULE, {"clues": clues, "cells": cells})


def attribute(read: Reader, owner: Value, name: str, arguments: list[Value]) -> Value:
    """`owner.name`, or `owner.name(arguments)`."""
    if owner is None:
        return None
    if isinstance(owner, Cell):
        _require_among(name, arguments, vocabulary.OF_CELL, owner)
        return _of_cell(read, read.place(owner), name)
    if isinstance(owner, list):
        _require_among(name, arguments, vocabulary.OF_LIST, owner)
        return _of_list(read, owner, name, arguments)
    if isinstance(owner, View):
        _require_among(name, arguments, owner.attributes, owner)
        return owner.answers[name](*arguments)
    raise InputError(f"a number has no .{name}")


def call(owner: Value, name: str, arguments: list[Value]) -> Value:
    """`name(arguments)`, where the name stands for a value. Only a layer can be called so."""
    if owner is None:
        return None
    if not isinstance(owner, View) or CALL not in owner.attributes:
        raise InputError(checking.not_a_function(name))
    wanted = owner.attributes[CALL] or 0
    if complaint := checking.wrong_arguments(name, len(arguments), (wanted, wanted)):
        raise InputError(complaint)
    return owner.answers[CALL](*arguments)


def _require_among(
    name: str, arguments: list[Value], attributes: vocabulary.Attributes, owner: Value
) -> None:
    if name not in attributes:
        raise InputError(f"this is {described(owner)}; {checking.no_such_attribute(name, attributes)}")
    checking.require_brackets(name, arguments, attributes[name])


def _of_cell(read: Reader, cell: Cell, name: str) -> Value:
    if name == "row":
        return cell.row
    if name == "column":
        return cell.column
    return read.layout.box_numbers.get(cell)


def _of_list(read: Reader, xs: list[Value], name: str, arguments: list[Value]) -> Value:
    if name == "count":
        return functions.count(read, xs, *arguments)
    if name == "index":
        return functions.index(read, xs, *arguments)
    if not isinstance(xs, ClueCells):
        raise InputError("only an item of ID.clues has a .clue, where ID is the id of a rule")
    return xs.clue

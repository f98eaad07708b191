"""What follows a dot: the attributes of cells, lists, layers and rules."""

from encoders.errors import InputError
from encoders.language import checking, vocabulary
from encoders.language.plain import lists
from encoders.language.plain.values import ClueCells, Reader, Value, View, described
from encoders.model.cell import Cell


def attribute(read: Reader, owner: Value, name: str, arguments: list[Value]) -> Value:
    """`owner.name`, or `owner.name(arguments)`. The number of arguments was checked with the names."""
    if owner is None:
        return None
    if isinstance(owner, Cell):
        _require_among(name, vocabulary.OF_CELL, owner)
        return _of_cell(read, read.place(owner), name)
    if isinstance(owner, list):
        _require_among(name, vocabulary.OF_LIST, owner)
        return _of_list(read, owner, name, arguments)
    if isinstance(owner, View):
        _require_among(name, owner.attributes, owner)
        answer: Value = getattr(owner, name)(*arguments)
        return answer
    raise InputError(f"a number has no .{name}")


def call(owner: Value, name: str, arguments: list[Value]) -> Value:
    """`name(arguments)`, where the name stands for a value. Only a layer can be called so."""
    if owner is None:
        return None
    if not isinstance(owner, View) or not callable(owner):
        raise InputError(checking.not_a_function(name))
    wanted = owner.attributes[vocabulary.CALL] or 0
    if complaint := checking.wrong_arguments(name, len(arguments), (wanted, wanted)):
        raise InputError(complaint)
    answer: Value = owner(*arguments)
    return answer


def _require_among(name: str, attributes: vocabulary.Attributes, owner: Value) -> None:
    if name not in attributes:
        raise InputError(f"this is {described(owner)}; {checking.no_such_attribute(name, attributes)}")


def _of_cell(read: Reader, cell: Cell, name: str) -> Value:
    if name == "row":
        return cell.row
    if name == "column":
        return cell.column
    return read.layout.box_numbers.get(cell)


def _of_list(read: Reader, xs: list[Value], name: str, arguments: list[Value]) -> Value:
    if name == "count":
        return lists.count(read, xs, *arguments)
    if name == "index":
        return lists.index(read, xs, *arguments)
    if not isinstance(xs, ClueCells):
        raise InputError("only an item of ID.clues has a .clue, where ID is the id of a rule")
    return xs.clue

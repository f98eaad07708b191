"""Walks the tree of an expression, and gives its value on a solution."""

import ast
from collections.abc import Hashable, Iterator, Mapping

from encoders.errors import InputError
from encoders.language.expression import Definition, Expression, ExpressionError
from encoders.language.plain import attributes, functions, geometry, operators, predicates
from encoders.language.plain.values import Line, Reader, UndefinedError, Value, from_data, require_short
from encoders.language.scope import Bindings, Scope
from encoders.model.cell import Cell
from encoders.model.solution import Solution

FUNCTIONS = {**functions.FUNCTIONS, **predicates.FUNCTIONS, **geometry.FUNCTIONS}

Local = Mapping[str, Value]
"""The names that a clue, a definition's arguments and the enclosing `for` loops give."""


def holds(expression: Expression, scope: Scope, bindings: Bindings, solution: Solution) -> bool:
    """Whether a checked expression is true of a solution. A mistake in it raises `ExpressionError`."""
    names = _Names(scope, solution)
    return _Walk(expression, names).truth(expression.tree, _local(bindings))


def evaluate(expression: Expression, scope: Scope, bindings: Bindings, solution: Solution) -> Value:
    """The value of a checked expression on a solution, which is None if it is undefined."""
    names = _Names(scope, solution)
    return _Walk(expression, names).value(expression.tree, _local(bindings))


def _local(bindings: Bindings) -> Local:
    return {name: from_data(data) for name, data in bindings.items()}


class _Names:
    """The values of the names that are not local. Each is worked out once."""

    def __init__(self, scope: Scope, solution: Solution) -> None:
        self.scope = scope
        self.read = Reader(solution)
        self._values: dict[str, Value] = {}
        self._results: dict[Hashable, Value] = {}

    def value(self, name: str) -> Value:
        if name not in self._values:
            self._values[name] = self._look_up(name)
        return self._values[name]

    def call(self, name: str, arguments: list[Value]) -> Value:
        if name in self.scope.definitions:
            key = name, self.read.key(arguments)
            if key not in self._results:
                self._results[key] = self._apply(self.scope.definitions[name], arguments)
            return self._results[key]
        if name in self.scope.layers:
            return attributes.call(self.value(name), name, arguments)
        return FUNCTIONS[name](self.read, *arguments)

    def _look_up(self, name: str) -> Value:
        scope = self.scope
        if name in scope.definitions:
            return self._apply(scope.definitions[name], [])
        if name in scope.layers:
            return attributes.of_layer(self.read, scope.layers[name])
        if name in scope.marks:
            return attributes.of_rule(scope.marks[name])
        if name in geometry.LISTS:
            return geometry.LISTS[name](scope.layout)
        return Cell.parse(name)

    def _apply(self, definition: Definition, arguments: list[Value]) -> Value:
        local = dict(zip(definition.parameters or (), arguments, strict=True))
        return _Walk(definition.body, self).value(definition.body.tree, local)


class _Walk:
    """Evaluates the nodes of one expression, and points at the node where a mistake shows."""

    def __init__(self, expression: Expression, names: _Names) -> None:
        self._expression = expression
        self._names = names
        self._read = names.read

    def value(self, node: ast.expr, local: Local) -> Value:
        try:
            self._read.spend(1)
            return self._value(node, local)
        except UndefinedError:
            return None
        except ExpressionError:
            raise
        except InputError as error:
            raise self._expression.error(node, str(error)) from None

    def truth(self, node: ast.expr, local: Local) -> bool:
        value = self.value(node, local)
        try:
            return self._read.truth(value)
        except InputError as error:
            raise self._expression.error(node, str(error)) from None

    def _value(self, node: ast.expr, local: Local) -> Value:
        read = self._read
        match node:
            case ast.Name():
                return local[node.id] if node.id in local else self._names.value(node.id)
            case ast.Constant(value=int(number)):
                return number
            case ast.Call():
                return self._counted(self._call(node, local))
            case ast.Compare():
                return self._comparison(node, local)
            case ast.BinOp():
                left, right = self.value(node.left, local), self.value(node.right, local)
                return operators.calculate(read, node.op, left, right)
            case ast.BoolOp(op=ast.And()):
                return all(self.truth(part, local) for part in node.values)
            case ast.BoolOp(op=ast.Or()):
                return any(self.truth(part, local) for part in node.values)
            case ast.UnaryOp(op=ast.Not()):
                return not self.truth(node.operand, local)
            case ast.UnaryOp(op=ast.USub()):
                return -read.number(self.value(node.operand, local))
            case ast.UnaryOp(op=ast.UAdd()):
                return read.number(self.value(node.operand, local))
            case ast.IfExp():
                return self.value(node.body if self.truth(node.test, local) else node.orelse, local)
            case ast.Attribute():
                return self._counted(attributes.attribute(read, self.value(node.value, local), node.attr, []))
            case ast.Subscript():
                return self._subscript(node, local)
            case ast.List() | ast.Tuple():
                return self._list(node, local)
            case ast.ListComp() | ast.GeneratorExp():
                return self._comprehension(node, local)
        raise AssertionError(f"the parser let through {ast.dump(node)}")

    def _counted(self, result: Value) -> Value:
        if isinstance(result, list):
            self._read.make_room(len(result))
        return result

    def _call(self, node: ast.Call, local: Local) -> Value:
        arguments = [self.value(argument, local) for argument in node.args]
        if isinstance(node.func, ast.Attribute):
            owner = self.value(node.func.value, local)
            return attributes.attribute(self._read, owner, node.func.attr, arguments)
        assert isinstance(node.func, ast.Name)
        name = node.func.id
        if name in local:
            return attributes.call(local[name], name, arguments)
        return self._names.call(name, arguments)

    def _comparison(self, node: ast.Compare, local: Local) -> bool:
        left = self.value(node.left, local)
        for sign, comparator in zip(node.ops, node.comparators, strict=True):
            right = self.value(comparator, local)
            if not operators.compare(self._read, sign, left, right):
                return False
            left = right
        return True

    def _list(self, node: ast.List | ast.Tuple, local: Local) -> Value:
        items = [self.value(item, local) for item in node.elts]
        is_line = all(self._names.scope.cell_written(item, local) for item in node.elts)
        return Line(items) if is_line else items

    def _subscript(self, node: ast.Subscript, local: Local) -> Value:
        xs = self.value(node.value, local)
        if not isinstance(node.slice, ast.Slice):
            return operators.item_at(self._read, xs, self.value(node.slice, local))
        start = self._bound(node.slice.lower, local)
        stop = self._bound(node.slice.upper, local)
        step = self._bound(node.slice.step, local)
        return operators.sliced(self._read, xs, start, stop, step)

    def _bound(self, node: ast.expr | None, local: Local) -> int | None:
        return None if node is None else self._read.number(self.value(node, local))

    def _comprehension(self, node: ast.ListComp | ast.GeneratorExp, local: Local) -> Value:
        items = []
        for names in self._rounds(node.generators, local):
            items.append(self.value(node.elt, names))
            require_short(len(items))
        return items

    def _rounds(self, loops: list[ast.comprehension], local: Local) -> Iterator[Local]:
        """The local names in each round of the nested loops that passes their `if`s."""
        if not loops:
            yield local
            return
        loop, *inner = loops
        source = self.value(loop.iter, local)
        if source is None:
            return
        for item in self._items(loop.iter, source):
            names = {**local, **self._unpacked(loop.target, item)}
            if all(self.truth(condition, names) for condition in loop.ifs):
                yield from self._rounds(inner, names)

    def _unpacked(self, target: ast.expr, item: Value) -> Local:
        """What a `for` calls an item, or its parts."""
        if isinstance(target, ast.Name):
            return {target.id: item}
        assert isinstance(target, ast.Tuple | ast.List)
        parts = [None for _ in target.elts] if item is None else self._items(target, item)
        if len(parts) != len(target.elts):
            message = f"there are {len(target.elts)} names here, for a list of {len(parts)}"
            raise self._expression.error(target, message)
        names: dict[str, Value] = {}
        for part_target, part in zip(target.elts, parts, strict=True):
            names.update(self._unpacked(part_target, part))
        return names

    def _items(self, node: ast.expr, value: Value) -> list[Value]:
        """The items that a `for` goes through or unpacks."""
        try:
            items = self._read.items(value)
            self._read.spend(len(items))
        except InputError as error:
            raise self._expression.error(node, str(error)) from None
        return items

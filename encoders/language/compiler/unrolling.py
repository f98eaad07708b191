"""The walk over an expression's tree, which writes out its loops and its definitions."""

import ast
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from encoders import limits
from encoders.errors import InputError, quoted
from encoders.language import checking, vocabulary
from encoders.language.compiler import few_pieces, geometry, layers, lines, lists, operators, rounds
from encoders.language.compiler.functions import FUNCTIONS
from encoders.language.compiler.nodes import Truth
from encoders.language.compiler.rounds import applied
from encoders.language.compiler.truths import all_of, any_of, both, negation
from encoders.language.compiler.values import (
    UNDEFINED,
    Items,
    Named,
    Number,
    Value,
    as_fixed_items,
    as_items,
    as_truth,
    choose,
    expect_items,
    fixed_list,
    listing,
    only_if,
)
from encoders.language.compiler.workspace import TooManyStepsError, Workspace, remembered
from encoders.language.expression import Definition, Expression, ExpressionError, names_in
from encoders.language.scope import Scope
from encoders.model.layers.words import CALL

Comprehension = ast.ListComp | ast.GeneratorExp

_STEPS_BEFORE_A_FORECAST = 100_000


class CallFrame(NamedTuple):
    """The expression that is being unrolled, and the names of its clue, its arguments and its loops."""

    expression: Expression
    names: Mapping[str, Value]
    longest: Mapping[Value, int] = {}
    """For some lists, the most items that they can have where this part of the expression matters."""

    def with_item(self, loop: ast.comprehension, item: Value) -> "CallFrame":
        return CallFrame(self.expression, {**self.names, **_unpacked(loop.target, item)}, self.longest)


class Unroller:
    """Gives the value of any part of an expression. What it has worked out once, it remembers."""

    def __init__(self, scope: Scope, workspace: Workspace) -> None:
        self._scope = scope
        self._workspace = workspace
        self._names: dict[str, Value] = {}
        self._methods: Mapping[type, Callable[[Any, CallFrame], Value]] = {
            ast.Constant: lambda node, _: node.value,
            ast.Name: self._name,
            ast.Attribute: self._attribute,
            ast.Call: self._call,
            ast.Subscript: self._subscript,
            ast.List: self._list,
            ast.Tuple: self._list,
            ast.ListComp: self._comprehension,
            ast.GeneratorExp: self._comprehension,
            ast.IfExp: self._conditional,
            ast.BoolOp: self._and_or,
            ast.UnaryOp: self._unary,
            ast.BinOp: self._binary,
            ast.Compare: self._comparison,
        }

    def value(self, node: ast.expr, frame: CallFrame) -> Value:
        if isinstance(node, ast.Name) and node.id in frame.names:
            return frame.names[node.id]  # By far the commonest case, and one that cannot fail.
        begun = self._workspace.steps
        try:
            self._workspace.spend(1)
            return self._methods[type(node)](node, frame)
        except ExpressionError:
            raise
        except TooManyStepsError as error:
            if 2 * (self._workspace.steps - begun) < self._workspace.steps:
                raise
            raise frame.expression.error(node, f"{error}, and this is its costliest part") from None
        except InputError as error:
            raise frame.expression.error(node, str(error)) from None

    def truth(self, node: ast.expr, frame: CallFrame) -> Truth:
        value = self.value(node, frame)
        try:
            return as_truth(value)
        except TooManyStepsError:
            raise
        except InputError as error:
            raise frame.expression.error(node, str(error)) from None

    def assuming(self, node: ast.expr, frame: CallFrame) -> CallFrame:
        """The frame for what matters only where this part is true, as what follows its `and` does."""
        match node:
            # Both sides are worked out a second time, so only the simplest are taken.
            case ast.Compare(
                ast.Call(ast.Name("len"), [ast.Name() | ast.Attribute()]) as left,
                [ast.Eq() | ast.LtE() | ast.Lt()],
                [ast.Constant() | ast.Name() as right],
            ):
                length, most = self.value(left, frame), self.value(right, frame)
                if isinstance(length, Number) and length.length_of and isinstance(most, int):
                    return frame._replace(longest={**frame.longest, length.length_of: most})
        return frame

    def _values(self, nodes: Sequence[ast.expr], frame: CallFrame) -> tuple[Value, ...]:
        return tuple([self.value(node, frame) for node in nodes])

    # Names and calls

    def _name(self, node: ast.Name, frame: CallFrame) -> Value:
        if node.id in frame.names:
            return frame.names[node.id]
        if node.id not in self._names:
            self._names[node.id] = self._of_the_puzzle(node.id)
        return self._names[node.id]

    def _of_the_puzzle(self, name: str) -> Value:
        scope = self._scope
        if name in scope.definitions:
            return self._apply(name)
        if name in scope.layers:
            return layers.of_layer(scope.layers[name])
        if name in scope.marks:
            return layers.of_rule(scope.marks[name])
        return scope.cell_named(name) or geometry.grid_list(name)

    def _apply(self, name: str, *arguments: Value) -> Value:
        definition: Definition = self._scope.definitions[name]
        names = dict(zip(definition.parameters or (), arguments, strict=True))
        return self.value(definition.body.tree, CallFrame(definition.body, names))

    def _call(self, node: ast.Call, frame: CallFrame) -> Value:
        arguments = self._values(node.args, frame)
        if isinstance(node.func, ast.Attribute):
            return applied(_ask, self.value(node.func.value, frame), node.func.attr, *arguments)
        assert isinstance(node.func, ast.Name)
        name, scope = node.func.id, self._scope
        if name in frame.names or name in scope.layers:
            return applied(_call_layer, self._name(node.func, frame), name, *arguments)
        if name in scope.definitions:
            # A straight body takes all rounds at once. Any other is given one round at a time.
            is_straight = rounds.is_straight(scope.definitions[name].body.tree)
            return (remembered if is_straight else applied)(self._apply, name, *arguments)
        if name == "combinations" and arguments[0] in frame.longest:
            items = remembered(few_pieces.shortened, arguments[0], frame.longest[arguments[0]])
            arguments = (items, *arguments[1:])
        return applied(FUNCTIONS[name], *arguments)

    def _attribute(self, node: ast.Attribute, frame: CallFrame) -> Value:
        return applied(_ask, self.value(node.value, frame), node.attr)

    # Lists

    def _list(self, node: ast.List | ast.Tuple, frame: CallFrame) -> Value:
        cells = tuple(cell for item in node.elts if (cell := self._scope.cell_written(item, frame.names)))
        if len(cells) == len(node.elts):
            return lines.line(cells)
        return fixed_list(self._values(node.elts, frame))

    def _subscript(self, node: ast.Subscript, frame: CallFrame) -> Value:
        items = self.value(node.value, frame)
        if not isinstance(node.slice, ast.Slice):
            return applied(lists.item_at, items, self.value(node.slice, frame))
        parts = (node.slice.lower, node.slice.upper, node.slice.step)
        return applied(lists.sliced, items, *[part and self.value(part, frame) for part in parts])

    def _comprehension(self, node: Comprehension, frame: CallFrame) -> Value:
        if len(node.generators) > 1:
            self._expect_rounds(node, frame)
        entries: list[tuple[Truth, Value]] = []
        self._loop(node, 0, frame, True, entries)
        return listing(entries)

    def _expect_rounds(self, node: Comprehension, frame: CallFrame) -> None:
        """Refuse at once loops that are sure to go round too often, since none depends on another."""
        rounds = 1
        targets: set[str] = set()
        for loop in node.generators:
            if rounds == 0 or not targets.isdisjoint(names_in(loop.iter)):
                return
            rounds *= len(as_items(self.value(loop.iter, frame)).entries)
            if rounds > limits.UNROLLED_STEPS:
                self._workspace.spend(rounds)
            if loop.ifs:
                return
            targets.update(names_in(loop.target))
        expect_items(rounds)

    def _loop(
        self,
        node: Comprehension,
        depth: int,
        frame: CallFrame,
        reached: Truth,
        entries: list[tuple[Truth, Value]],
    ) -> None:
        """Add the entries that the loops from this depth inward give, where the outer ones have `reached`."""
        if depth == len(node.generators):
            entries.append((reached, self.value(node.elt, frame)))
            expect_items(len(entries))
            return
        loop = node.generators[depth]
        items = as_items(self.value(loop.iter, frame))
        reached = both(reached, items.defined)
        is_plain = reached is True and loop is node.generators[-1] and isinstance(loop.target, ast.Name)
        if is_plain and not loop.ifs and len(items.entries) >= rounds.FEWEST and rounds.is_straight(node.elt):
            entries += rounds.entries(items, lambda each: self.value(node.elt, frame.with_item(loop, each)))
            expect_items(len(entries))
            return
        begun = self._workspace.steps
        for done, (present, item) in enumerate(items.entries, 1):
            self._workspace.spend(1)
            present = both(reached, present)
            if present is False:
                continue
            inner = frame.with_item(loop, item)
            for test in loop.ifs:
                if present is not False:
                    present = both(present, self.truth(test, inner))
            if present is not False:
                self._loop(node, depth + 1, inner, present, entries)
            self._forecast(self._workspace.steps - begun, done, len(items.entries))

    def _forecast(self, steps: int, done: int, rounds: int) -> None:
        """Refuse at once a loop that is on course to take many times the limit."""
        if (
            steps > _STEPS_BEFORE_A_FORECAST
            and done > 1
            and steps * rounds > 4 * limits.UNROLLED_STEPS * done
        ):
            self._workspace.spend(steps * rounds // done)

    # Operators

    def _conditional(self, node: ast.IfExp, frame: CallFrame) -> Value:
        test = self.truth(node.test, frame)
        if isinstance(test, bool):
            return self.value(node.body if test else node.orelse, frame)
        return choose(
            [(test, self.value(node.body, frame)), (negation(test), self.value(node.orelse, frame))]
        )

    def _and_or(self, node: ast.BoolOp, frame: CallFrame) -> Value:
        is_or = isinstance(node.op, ast.Or)
        truths = []
        for operand in node.values:
            truths.append(self.truth(operand, frame))
            if truths[-1] is is_or:
                return is_or
            if not is_or:
                frame = self.assuming(operand, frame)
        return any_of(truths) if is_or else all_of(truths)

    def _unary(self, node: ast.UnaryOp, frame: CallFrame) -> Value:
        if isinstance(node.op, ast.Not):
            return negation(self.truth(node.operand, frame))
        sign = -1 if isinstance(node.op, ast.USub) else 1
        return applied(operators.signed, sign, self.value(node.operand, frame))

    def _binary(self, node: ast.BinOp, frame: CallFrame) -> Value:
        left, right = self.value(node.left, frame), self.value(node.right, frame)
        return applied(operators.calculate, node.op, left, right)

    def _comparison(self, node: ast.Compare, frame: CallFrame) -> Value:
        left = self.value(node.left, frame)
        if len(node.ops) == 1:
            return applied(operators.compare, node.ops[0], left, self.value(node.comparators[0], frame))
        truths = []
        for operator, operand in zip(node.ops, node.comparators, strict=True):
            right = self.value(operand, frame)
            truths.append(as_truth(remembered(operators.compare, operator, left, right)))
            if truths[-1] is False:
                return False
            left = right
        return all_of(truths)


def _unpacked(target: ast.expr, value: Value) -> dict[str, Value]:
    """The names after a `for`, each with its part of an item."""
    if isinstance(target, ast.Name):
        return {target.id: value}
    assert isinstance(target, ast.Tuple | ast.List)
    parts: list[Value] = [UNDEFINED] * len(target.elts)
    items = as_fixed_items(value)
    if items.defined is not False:
        if len(items.entries) != len(parts):
            raise InputError(
                f"there are {len(parts)} names after 'for', but {len(items.entries)} items for them"
            )
        parts = [only_if(items.defined, item) for _, item in items.entries]
    names: dict[str, Value] = {}
    for inner, part in zip(target.elts, parts, strict=True):
        names |= _unpacked(inner, part)
    return names


def _call_layer(layer: Value, name: str, *arguments: Value) -> Value:
    if not isinstance(layer, Named) or CALL not in layer.attributes:
        raise InputError(checking.not_a_function(name))
    wanted = layer.attributes[CALL]
    if complaint := checking.wrong_arguments(name, len(arguments), (wanted or 0, wanted)):
        raise InputError(complaint)
    return layer.answers[CALL](*arguments)


def _ask(owner: Value, attribute: str, *arguments: Value) -> Value:
    """What follows a dot."""
    if isinstance(owner, Named):
        if attribute not in owner.attributes:
            raise InputError(checking.no_such_attribute(attribute, owner.attributes))
        checking.require_brackets(attribute, arguments, owner.attributes[attribute])
        return owner.answers[attribute](*arguments)
    if attribute in vocabulary.OF_CELL:
        checking.require_brackets(attribute, arguments, vocabulary.OF_CELL[attribute])
        return geometry.coordinate(owner, attribute)
    if attribute not in vocabulary.OF_LIST:
        raise InputError(f"only a layer or a rule with an id has {quoted(attribute)}")
    checking.require_brackets(attribute, arguments, vocabulary.OF_LIST[attribute])
    items: Items = as_items(owner)
    if arguments:
        return lists.count(items, *arguments) if attribute == "count" else lists.index(items, *arguments)
    if items.clue is None and items.defined is not False:
        raise InputError("only an item of ID.clues has a clue, where ID is the id of a rule")
    return only_if(items.defined, choose(items.clue or ()))

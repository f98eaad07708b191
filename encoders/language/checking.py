"""The mistakes that show without evaluating: unknown names, wrong numbers of arguments, and circles."""

import ast
from collections.abc import Collection, Iterable, Sized
from difflib import get_close_matches

from encoders import limits
from encoders.errors import InputError, quoted, unknown
from encoders.language import typos, vocabulary
from encoders.language.expression import Definition, Expression
from encoders.language.parsing import depth_of
from encoders.language.scope import Scope
from encoders.language.vocabulary import Arity, Attributes
from encoders.model.layers.words import CALL

_LABEL_TESTS = 'label == "A", label in ["A", "B"] or "<" in label'
_MISSING = {
    "label": f"a label can only be tested, in a rule with clues, as in {_LABEL_TESTS}; its number is 'clue'",
    "cell": "this rule has no clues, so 'cell' means nothing; list some, as in clues = [\"r1c1\"]",
    "cells": "this rule has no clues, so 'cells' means nothing; list some, or write grid for all cells",
    "index": "this rule has no clues, so 'index' means nothing",
    "clue": "'clue' is not given; write each clue like { cells = \"r1c1 r1c2\", clue = 7 }, "
    "or let those without a number pass, as in label == '' or sum(cells) == clue",
    "shaded": "there is no layer named 'shaded'; add a rule with kind = \"shading\"",
    "loop": "there is no layer named 'loop'; add a rule with kind = \"loop\"",
    "path": "there is no layer named 'path'; add a rule with kind = \"path\"",
    "paths": "there is no layer named 'paths'; add a rule with kind = \"paths\"",
    "region": "there is no layer named 'region'; add a rule with kind = \"regions\"",
    "value": "there is no definition of value(c); add one under [definitions]",
}
_OF_A_CLUE = ("cell", "cells", "index", "clue")


def check(expression: Expression, scope: Scope, bound: Collection[str] = ()) -> None:
    """Raise `InputError` at the first mistake. `bound` lists the names that the rule's clue gives."""
    _Depths(scope, are_used=True).of(expression, bound)


def check_definitions(scope: Scope) -> None:
    """Check every definition, used or not."""
    depths = _Depths(scope, are_used=False)
    for definition in scope.definitions.values():
        depths.of_definition(definition)


class _Depths:
    """Checks expressions, and finds how deeply each is nested if its definitions are written out."""

    def __init__(self, scope: Scope, are_used: bool) -> None:
        self._scope = scope
        self._are_used = are_used
        self._known: dict[str, int] = {}
        self._begun: list[str] = []

    def of(self, expression: Expression, bound: Collection[str]) -> int:
        for run in typos.sure_runs(expression.tree, self._scope):
            raise expression.error(run, typos.FOR_A_DIFFERENCE_IN_A_LIST)
        names = _Names(expression, self._scope, () if self._are_used else bound)
        names.check(expression.tree, frozenset(bound))
        deepest = 0
        for name, node in names.definitions_used.items():
            if name in self._begun:
                circle = " uses ".join([*self._begun[self._begun.index(name) :], name][-6:])
                raise expression.error(node, f"a definition cannot use itself, but {circle}")
            deepest = max(deepest, self.of_definition(self._scope.definitions[name]))
        depth = depth_of(expression.tree) + deepest
        limits.enforce(depth, limits.EXPRESSION_DEPTH, "levels of nesting, with definitions written out")
        return depth

    def of_definition(self, definition: Definition) -> int:
        if definition.name not in self._known:
            self._begun.append(definition.name)
            limits.enforce(len(self._begun), limits.EXPRESSION_DEPTH, "definitions that each use the next")
            self._known[definition.name] = self.of(definition.body, definition.parameters or ())
            self._begun.pop()
        return self._known[definition.name]


class _Names:
    """Checks the names in one expression. `local` names are those of clues, arguments and `for`.

    `open_parameters` belong to a definition that may be unused, and meant for a layer that is not there.
    """

    def __init__(self, expression: Expression, scope: Scope, open_parameters: Collection[str]) -> None:
        self._open_parameters = open_parameters
        self._expression = expression
        self._scope = scope
        self.definitions_used: dict[str, ast.expr] = {}

    def check(self, node: ast.AST, local: frozenset[str]) -> None:
        if isinstance(node, ast.expr) and typos.has_a_run_of_cells(node, self._scope):
            raise self._expression.error(node, typos.FOR_A_RUN_OF_CELLS)
        match node:
            case ast.Constant(value=str()):
                raise self._expression.error(
                    node,
                    f"write cells and numbers without quotes, as in r1c1; text in quotes is only for "
                    f"a rule to test its clue's label, as in {_LABEL_TESTS}",
                )
            case ast.Name():
                self._check_name(node, None, local)
            case ast.Attribute():
                self._check_attribute(node, None, local)
            case ast.Call(func=ast.Name() as name, args=arguments):
                self._check_name(name, len(arguments), local)
                self._check_all(arguments, local)
            case ast.Call(func=ast.Attribute() as attribute, args=arguments):
                self._check_attribute(attribute, len(arguments), local)
                self._check_all(arguments, local)
            case ast.ListComp() | ast.GeneratorExp():
                for loop in node.generators:
                    self.check(loop.iter, local)
                    local |= {each.id for each in ast.walk(loop.target) if isinstance(each, ast.Name)}
                    self._check_all(loop.ifs, local)
                self.check(node.elt, local)
            case _:
                self._check_all(ast.iter_child_nodes(node), local)

    def _check_all(self, nodes: Iterable[ast.AST], local: frozenset[str]) -> None:
        for node in nodes:
            self.check(node, local)

    def _check_name(self, node: ast.Name, given: int | None, local: frozenset[str]) -> None:
        """`given` is the number of arguments that follow the name, or None if no brackets do."""
        name, scope = node.id, self._scope
        if name in local:
            return  # Only its value can tell whether it is a layer, which takes arguments.
        if name in scope.definitions:
            self.definitions_used.setdefault(name, node)
            parameters = scope.definitions[name].parameters
            self._check_arguments(node, name, given, None if parameters is None else len(parameters))
        elif name in scope.layers or name in scope.marks:
            attributes = self._attributes_of(node, name)
            if given is not None:
                self._check_arguments(node, name, given, attributes.get(CALL))
        elif name in vocabulary.FUNCTIONS:
            if name in vocabulary.NEED_BOXES:
                self._require_boxes(node, name)
            if complaint := wrong_arguments(name, given, vocabulary.FUNCTIONS[name]):
                raise self._expression.error(node, complaint)
        elif name in vocabulary.LISTS:
            if name in vocabulary.NEED_BOXES:
                self._require_boxes(node, name)
            self._check_arguments(node, name, given, None)
        elif cell := scope.cell_named(name):
            try:
                scope.layout.require_cell(cell)
            except InputError as error:
                raise self._expression.error(node, str(error)) from None
            self._check_arguments(node, name, given, None)
        else:
            raise self._expression.error(node, self._unknown_name(name, local))

    def _check_attribute(self, node: ast.Attribute, given: int | None, local: frozenset[str]) -> None:
        self.check(node.value, local)
        owner = node.value.id if isinstance(node.value, ast.Name) else ""
        layers = list(self._scope.layers.values())
        if owner not in local and (owner in self._scope.layers or owner in self._scope.marks):
            tables = [self._attributes_of(node.value, owner)]
            layers = [layer for name, layer in self._scope.layers.items() if name == owner]
        else:
            # Only its value can tell what the owner is.
            tables = [vocabulary.OF_CELL, vocabulary.OF_LIST, vocabulary.OF_RULE]
            tables += [vocabulary.attributes_of(layer.words()) for layer in layers]
        arities = [table[node.attr] for table in tables if node.attr in table]
        if not arities and owner in self._open_parameters and node.attr not in typos.FOR_A_WORD_AFTER_A_DOT:
            return
        if not arities:
            known = [name for table in tables for name in table]
            raise self._expression.error(node, no_such_attribute(node.attr, known))
        words = [layer.words()[node.attr] for layer in layers if node.attr in layer.words()]
        if node.attr in vocabulary.NEED_BOXES or any(word.needs_boxes for word in words):
            self._require_boxes(node, node.attr)
        if given not in arities:
            self._check_arguments(node, node.attr, given, arities[0])

    def _attributes_of(self, node: ast.expr, name: str) -> Attributes:
        if name in self._scope.marks:
            return vocabulary.OF_RULE
        if words := self._scope.layers[name].words():
            return vocabulary.attributes_of(words)
        raise self._expression.error(node, f"expressions cannot read the layer {quoted(name)}")

    def _check_arguments(self, node: ast.expr, name: str, given: int | None, wanted: int | None) -> None:
        if complaint := _wrong_brackets(name, given, wanted):
            raise self._expression.error(node, complaint)

    def _require_boxes(self, node: ast.expr, name: str) -> None:
        if not self._scope.layout.boxes:
            raise self._expression.error(node, f"{quoted(name)} needs boxes, and this grid has none")

    def _unknown_name(self, name: str, local: Collection[str]) -> str:
        if self._expression.definition and name in _OF_A_CLUE:
            return f"a definition sees a clue only through its arguments; pass {quoted(name)} as one"
        if name in _MISSING:
            return _MISSING[name]
        own_names = [*local, *self._scope.own_names()]
        if name in typos.FOR_A_NAME:
            return f"unknown name {quoted(name)}; {typos.FOR_A_NAME[name]}"
        # A slip in one of the file's own names is likelier than another word for a built-in one.
        if name in vocabulary.OTHER_WORDS and not get_close_matches(name, own_names, cutoff=0.8):
            return f"unknown name {quoted(name)}; did you mean '{vocabulary.OTHER_WORDS[name]}'?"
        known = [*own_names, *vocabulary.FUNCTIONS, *vocabulary.LISTS]
        return str(unknown("name", name, sorted(known)))


def require_brackets(name: str, arguments: Sized, wanted: int | None) -> None:
    """For a word whose owner was not known until its value was: two owners may differ in its arguments."""
    if complaint := _wrong_brackets(name, len(arguments) or None, wanted):
        raise InputError(complaint)


def _wrong_brackets(name: str, given: int | None, wanted: int | None) -> str | None:
    if wanted is not None:
        return wrong_arguments(name, given, (wanted, wanted))
    return None if given is None else not_a_function(name)


def not_a_function(name: str) -> str:
    """The complaint about brackets after a name that takes none."""
    if name in vocabulary.FUNCTIONS and name not in vocabulary.OF_CELL:
        return f"your own name {quoted(name)} hides the function {name}(...); choose another name"
    if name in vocabulary.FUNCTIONS:
        return f"{quoted(name)} is a value here and takes no brackets; it is not the function {name}(...)"
    return f"{quoted(name)} is not a function, so it takes no round brackets; an index goes in square ones"


def no_such_attribute(name: str, attributes: Iterable[str]) -> str:
    """The complaint about a word after a dot, given the words that could stand there."""
    if name in typos.FOR_A_WORD_AFTER_A_DOT:
        return f"unknown word after the dot: {quoted(name)}; {typos.FOR_A_WORD_AFTER_A_DOT[name]}"
    return str(
        unknown("word after the dot:", name, [each for each in dict.fromkeys(attributes) if each != CALL])
    )


def wrong_arguments(name: str, given: int | None, arity: Arity) -> str | None:
    """The complaint about a function's number of arguments, if there is one."""
    fewest, most = arity
    if given is None:
        return f"{quoted(name)} is a function; put its arguments after it, as in {name}(...)"
    if fewest <= given and (most is None or given <= most):
        return None
    wanted = f"{fewest} or more" if most is None else " or ".join(map(str, range(fewest, most + 1)))
    noun = "argument" if wanted == "1" else "arguments"
    advice = "; a list is one argument, in square brackets" if most == 1 and given > 1 else ""
    return f"{name}(...) takes {wanted} {noun}, not {given}{advice}"

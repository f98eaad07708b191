"""The compiler of the rule language against its plain evaluator, on random expressions.

Usage: python -m tests.fuzz.expressions MINUTES [FIRST_SEED]

A statement and its negation are compiled, each under a guard. With the digits and the layers pinned to
those of a sample, the one that the evaluator finds true must be satisfiable, and the other must not.
"""

import ast
import sys
import time
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count, takewhile
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from encoders import Cell, InputError, Rule, limits
from encoders.core.deadline import Deadline
from encoders.engine.query import Query
from encoders.engine.settings import Settings
from encoders.language.checking import check
from encoders.language.compiler import compilation
from encoders.language.parsing import parse
from encoders.language.plain import evaluation
from tests.fuzz.differential import every_way, literals_of
from tests.fuzz.grammar import ExpressionMaker
from tests.fuzz.settings import Setting, random_setting

EXPRESSIONS_A_SEED = 40
STATEMENTS_A_FORMULA = 8
FEW_STEPS = 20_000  # A lower limit than the product's, so that the time goes into many expressions.

_SORTS = ["truth"] * 6 + ["number"] * 4 + ["cell", "cells", "cells", "numbers", "numbers", "groups", "tables"]
_MOST_CELLS_TO_SEARCH = 9


class Disagreement(NamedTuple):
    setting: Setting
    options: dict
    statement: str
    what: str

    def __str__(self):
        layout, scope = self.setting.base.layout, self.setting.scope
        definitions = [f"{each.body.definition} = {each.body.text}" for each in scope.definitions.values()]
        where = f"on {layout} with digits {layout.digit_span}, {self.options} and {self.setting.layers}"
        return "\n    ".join([self.statement, self.what, where, str(self.setting.bindings), *definitions])


class TooLargeError(Exception):
    """The one refusal that a well-typed expression may get."""


class Trial:
    """One formula of a setting, to which statements are added. They share what they define."""

    def __init__(self, setting, oracle):
        self._setting = setting
        self._oracle = oracle
        self.encoder = oracle.compiled.encoder
        self.board = oracle.board

    def difference(self, statement, is_last=False):
        """In words, how the compiler differs from the evaluator. The last statement gets no guard."""
        try:
            for text in (statement, f"not ({statement})"):
                guard = self.encoder.new_bool()
                self.require(text, self.encoder.when(guard))
                if found := self._difference_on_samples(text, [guard]) or self._loose_model(text, [guard]):
                    return found
            if is_last:
                self.require(statement, self.encoder)
                return self._difference_on_samples(statement, [])
        except Exception as error:
            if isinstance(error, InputError) and "too large" in str(error):
                raise TooLargeError from error
            return f"it raises {error!r}"
        return None

    def require(self, text, encoder):
        setting = self._setting
        largest = encoder.size + FEW_STEPS
        with patch.multiple(limits, UNROLLED_STEPS=FEW_STEPS, FORMULA_SIZE=largest):
            compilation.require(parse(text), setting.scope, setting.bindings, encoder, self.board)

    def holds(self, text, solution):
        return evaluation.holds(parse(text), self._setting.scope, self._setting.bindings, solution)

    def _difference_on_samples(self, text, guards):
        for sample in self._setting.samples:
            is_true = self.holds(text, sample)
            if self._oracle.admits([*guards, *literals_of(sample, self._oracle.compiled)]) != is_true:
                return f"it is too {'tight' if is_true else 'loose'} for {text[:9]}... on {sample}"
        return None

    def _loose_model(self, text, guards):
        """On a small grid the solver may also look for a wrong solution by itself."""
        if len(self._setting.base.layout.cells) <= _MOST_CELLS_TO_SEARCH:
            solution = self._oracle.solve(guards)
            if solution and not self.holds(text, solution):
                return f"it is too loose for {text[:9]}... on {solution}"
        return None


@contextmanager
def trial_of(setting, options, over=()):
    class BringsLayers(Rule):
        def layers(self, layout):
            return setting.layers

        def encode(self, encoder, board):
            pass

        def holds(self, solution):
            return True

    puzzle = replace(setting.base, rules=[*setting.base.rules, BringsLayers()])
    with Query(puzzle, Settings(**options), Deadline()).oracle(over=over) as oracle:
        yield Trial(setting, oracle)


def random_statement(random, maker, setting):
    """A truth; or for any other expression, a statement of the value that it has on one sample."""
    sort = random.choice(_SORTS)
    # An expression that has one value on all samples shows little, so most of those are drawn again.
    for _ in range(4):
        text = maker.filled(f"<{sort}>", depth=random.choice([1, 2, 2, 3, 3, 4]))
        try:
            values = _values(text, setting)
        except InputError:
            return f"{text} == {text}"  # The trial will meet the same error, and judge it.
        if any(value != values[0] for value in values):
            break
    if sort == "truth":
        return text
    may_be_a_cell = sort in ("cell", "cells", "groups")
    return _has_value(random, f"({text})", random.choice(values), may_be_a_cell)


def _values(text, setting):
    scope, bindings = setting.scope, setting.bindings
    with patch.object(limits, "UNROLLED_STEPS", FEW_STEPS):
        return [evaluation.evaluate(parse(text), scope, bindings, each) for each in setting.samples]


def _has_value(random, text, value, may_be_a_cell):
    if value is None:
        return f"{text} == {text}"
    if isinstance(value, Cell) and may_be_a_cell:
        return f"{text} is {value}"
    if not isinstance(value, list):
        return f"{text} {random.choice(['==', '==', '<=', '>='])} {value}"
    places = random.sample(range(len(value)), min(2, len(value)))
    items = [_has_value(random, f"{text}[{place}]", value[place], may_be_a_cell) for place in places]
    return " and ".join([f"len({text}) == {len(value)}", *items])


def try_seed(seed, tally, expressions=EXPRESSIONS_A_SEED):
    """The first disagreement among the seed's expressions, shrunk. `tally` counts what was compared."""
    random = Random(seed)
    setting = random_setting(random)
    maker = ExpressionMaker(random, setting.scope, setting.bindings)
    waiting = [random_statement(random, maker, setting) for _ in range(expressions)]
    while waiting:
        ways = every_way(random)
        options = random.choice(random.choice([ways[:2], ways[:2], ways[4:6], ways]))
        with trial_of(setting, options) as trial:
            for number in range(1, min(STATEMENTS_A_FORMULA, len(waiting)) + 1):
                statement = waiting.pop()
                try:
                    what = trial.difference(statement, is_last=number == STATEMENTS_A_FORMULA)
                except TooLargeError:
                    tally["too large"] += 1
                    break
                if what:
                    return _shrunk(Disagreement(setting, options, statement, what))
                tally.update(["expressions", f"on {options.get('backend', 'sat')}"])
    return None


def _shrunk(found):
    """The same sort of disagreement on a shorter statement, if it shows without the earlier ones."""

    def again(statement):
        with suppress(InputError, TooLargeError):
            check(parse(statement), found.setting.scope, found.setting.bindings)
            _values(f"not ({statement})", found.setting)
            with trial_of(found.setting, found.options) as trial:
                what = trial.difference(statement, is_last=True)
            if what and _sort_of(what) == _sort_of(found.what):
                return found._replace(statement=statement, what=what)
        return None

    while shorter := next(filter(None, map(again, _shorter(found.statement)[:150])), None):
        found = shorter
    return found


def _sort_of(what):
    """Either "it is too" (loose or tight), or the beginning of an error."""
    return what[:40] if what.startswith("it raises") else what[:9]


def _shorter(text):
    """The text with one part replaced by a part of that or by r1c1, shortest first."""
    texts = set()
    for node in ast.walk(parse(text).tree):
        if isinstance(node, ast.expr):
            inner = [ast.unparse(part) for part in ast.walk(node) if isinstance(part, ast.expr)]
            for part in [*inner, "r1c1"]:
                with suppress(SyntaxError):
                    changed = f"{text[: node.col_offset]}({part}){text[node.end_col_offset :]}"
                    texts.add(ast.unparse(ast.parse(changed)))
    return sorted((each for each in texts if len(each) < len(text)), key=lambda each: (len(each), each))


def main(minutes, first_seed=0):
    tally, failures, end = Counter(), 0, time.monotonic() + 60 * float(minutes)
    for seed in takewhile(lambda _: time.monotonic() < end, count(int(first_seed))):
        tally["seeds"] += 1
        if found := try_seed(seed, tally):
            failures += 1
            print(f"seed {seed}: {found}", flush=True)
    print(f"{failures} disagreements in", ", ".join(f"{times} {what}" for what, times in tally.most_common()))
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

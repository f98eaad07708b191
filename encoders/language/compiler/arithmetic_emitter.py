"""Integers for a solver with linear arithmetic of its own."""

from collections.abc import Collection, Mapping

from encoders.core.encoder import Encoder
from encoders.core.tables import require_function
from encoders.core.terms import TRUE, Int, Lit
from encoders.language.compiler import numbers
from encoders.language.compiler.emitter import Emitter
from encoders.language.compiler.nodes import (
    Cases,
    Indicator,
    Ladder,
    Linear,
    Operation,
    Product,
    Sum,
    Unknown,
    Variable,
)
from encoders.language.compiler.truths import gaps
from encoders.model.board import Board

Operands = list[tuple[int, Int | Lit]]

_LARGEST_DIVIDEND = 1_000_000
"""A quotient is an integer with all its values listed. A greater dividend, such as a power, goes by table."""


class ArithmeticEmitter(Emitter):
    """A sum is written out wherever it is used. Any other variable is an integer, tied down by equations."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._integers: dict[Variable, Int] = {}
        self._rungs: dict[tuple[Variable, int], Lit] = {}

    def _require_one_of(self, variable: Variable, allowed: Collection[int], encoder: Encoder) -> None:
        low, high = min(allowed), max(allowed)
        if any(low < first < high for first, _ in gaps(variable, allowed)):
            self._forbid_gaps(variable, allowed, encoder)
        else:
            encoder.linear(self._operands(numbers.of_variable(variable)), low, high)

    def _require_within(self, total: Sum, low: int, high: int, encoder: Encoder, is_required: bool) -> None:
        encoder.linear(self._operands(numbers.of_variable(total)), low, high)

    def _rung(self, variable: Variable, value: int) -> Lit:
        if not isinstance(variable, Sum | Product):
            return self._encoder.at_least(self._integer(variable), value)
        if (variable, value) not in self._rungs:
            rung = self._rungs[variable, value] = self._new_rung(variable, value)
            operands = self._operands(numbers.of_variable(variable))
            self._encoder.when(rung).linear(operands, low=value)
            self._encoder.when(-rung).linear(operands, high=value - 1)
        return self._rungs[variable, value]

    def _each_value(self, variable: Variable) -> Mapping[int, Lit]:
        if isinstance(variable, Unknown | Cases | Operation):
            return self._encoder.literals(self._integer(variable))
        return self._values_by_rungs(variable)

    def _operands(self, number: Linear, factor: int = 1) -> Operands:
        """A multiple of a number, as `Encoder.linear` takes it."""
        operands: Operands = [(factor * number.constant, TRUE)]
        for variable, weight in number.terms:
            match variable:
                case Indicator(claim):
                    operands.append((factor * weight, self.literal(claim)))
                case Sum(terms):
                    operands += self._operands(Linear(0, terms), factor * weight)
                case Product(_, multiplied):
                    operands += self._operands(multiplied, factor * weight)
                case _:
                    operands.append((factor * weight, self._integer(variable)))
        return operands

    def _integer(self, variable: Variable) -> Int:
        if isinstance(variable, Unknown):
            return variable.integer
        if variable not in self._integers:
            self._integers[variable] = self._new_integer(variable)
            self._define(variable, self._integers[variable])
        return self._integers[variable]

    def _define(self, variable: Variable, result: Int) -> None:
        encoder = self._encoder
        match variable:
            case Ladder(levels, rungs):
                for level, rung in zip(levels[1:], map(self.literal, rungs), strict=True):
                    reached = encoder.at_least(result, level)
                    encoder.clauses([[-rung, reached], [rung, -reached]])
            case Cases(options):
                for chosen, value in options:
                    encoder.when(self.literal(chosen.claim)).linear(
                        [(-1, result), *self._operands(value)], 0, 0
                    )
            case Operation(numbers.times, left, right):
                fewer, other = sorted([left, right], key=lambda each: len(each.list_values()))
                for factor in sorted(fewer.list_values()):
                    encoder.when(self._equals(fewer, factor)).linear(
                        [(-1, result), *self._operands(other, factor)], 0, 0
                    )
            case Operation(numbers.quotient | numbers.remainder, left) if (
                _farthest(left) <= _LARGEST_DIVIDEND
            ):
                self._define_division(variable, result)
            case _:
                inputs = [self._each_value(each) for each in variable.inputs]
                require_function(encoder, inputs, variable.table, encoder.literals(result))

    def _define_division(self, division: Operation, result: Int) -> None:
        """The dividend less a multiple of the divisor is the remainder, which has the sign of the divisor."""
        farthest = _farthest(division.left)
        is_quotient = division.operator is numbers.quotient
        quotient = result
        if not is_quotient:
            quotient = self._encoder.new_int(range(-farthest, farthest + 1), "quotient_for_{}", result)
        for divisor in sorted(division.right.list_values() - {0}):
            encoder = self._encoder.when(self._equals(division.right, divisor))
            remainder = [*self._operands(division.left), (-divisor, quotient)]
            encoder.linear(remainder, min(0, divisor + 1), max(0, divisor - 1))
            if not is_quotient:
                encoder.linear([*remainder, (-1, result)], 0, 0)


def _farthest(number: Linear) -> int:
    """From 0."""
    return max(map(abs, number.bounds))

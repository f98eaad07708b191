"""The model that an outside solver states."""

from encoders.backends.sat import dimacs
from encoders.backends.sat.cnf import CnfModel
from encoders.backends.smt import smtlib
from encoders.core.terms import Int


class StatedModel:
    """The model in an outside solver's answer to any of the exports, which the text itself tells apart.

    That r1c1 is 5 may be stated as a DIMACS literal, as `(r1c1 5)`, or as `(r1c1_5 true)`.
    """

    def __init__(self, output: str) -> None:
        lits = dimacs.read_literals(output)
        self._literals = CnfModel(lits)
        self._values = {} if lits else smtlib.read_values(output)
        self.is_empty = not lits and not self._values

    def values(self, unknown: Int) -> list[int]:
        """The values given to an integer of a SAT formula. A model of another formula may not give one."""
        if unknown.name in self._values:
            return [self._values[unknown.name]]
        return [
            value
            for value, lit in unknown.equals.items()
            if self._literals.is_true(lit) or self._values.get(f"{unknown.name}_{value}")
        ]

"""Clauses that are kept apart by where they come from, over one numbering of the variables."""

from collections.abc import Sequence

from encoders.backends.sat.cnf import Cnf
from encoders.backends.sat.encoding import Encoding
from encoders.core.deadline import Deadline
from encoders.core.terms import Lit


class Trunk(Cnf):
    """A formula that hands its clauses out, and whose branches take their new variables from it."""

    def __init__(self, deadline: Deadline) -> None:
        super().__init__(deadline, Encoding())
        self.clauses = []

    def take_clauses(self) -> list[list[Lit]]:
        """Those that were added since the last call."""
        clauses, self.clauses = self.clauses, []
        return clauses


class Branch(Trunk):
    def __init__(self, trunk: Trunk) -> None:
        super().__init__(trunk.deadline)
        self._trunk = trunk
        self.own: set[Lit] = set()
        """The variables that it has made."""

    def _new_bools(self, number: int, names: Sequence[str] | None) -> Sequence[Lit]:
        lits = self._trunk._new_bools(number, names)
        self.own.update(lits)
        return lits

    def grow(self, amount: int) -> None:
        self._trunk.grow(amount)

"""Making a short LRAT proof with CaDiCaL. Nothing here is trusted: `lrat_checker` reads the result."""

from collections.abc import Callable
from itertools import count, islice
from tempfile import TemporaryFile, gettempdir

from pysat.solvers import pysolvers

from encoders.backends.sat.sat_solver import SatSolver
from encoders.core.formula import Formula
from encoders.core.terms import Model
from encoders.errors import InputError

SOLVER = "cadical195"


class _Tracer(SatSolver):
    """PySAT offers only DRAT, so this is the one place that uses its private interface for proofs."""

    def __init__(self, formula: Formula) -> None:
        super().__init__(formula, SOLVER)
        self._cadical = cadical = self._engine.pysat.solver
        cadical.configure({"lrat": 1, "binary": 0})  # This must come before the file is attached.
        cadical.prfile = TemporaryFile()  # noqa: SIM115 (PySAT closes it with the solver)
        cadical.prfp = pysolvers.cadical195_tracepr(cadical.cadical, cadical.prfile)

    def decides_soon(self) -> bool:
        return self._in_thread(lambda: self._slice(())) is not None

    def proof(self) -> str:
        pysolvers.flushpr(self._cadical.prfp)
        self._cadical.prfile.seek(0)
        steps = {}
        for line in self._cadical.prfile:
            number, _, step = line.partition(b" ")
            if not step.startswith(b"d"):
                steps[number] = step
        # CaDiCaL does not report a failure to write.
        if not any(step.startswith(b"0 ") and step.endswith(b" 0\n") for step in reversed(steps.values())):
            raise InputError(f"cannot write the proof in {gettempdir()}: it was cut short; is the disk full?")
        self._check_in()
        return _trimmed(steps, len(self._cnf.clauses)).decode()


def refute(formula: Formula, strengthen: Callable[[], bool] = lambda: False) -> str | Model:
    """A proof that the formula is unsatisfiable, or a model that shows it is not.

    If a short search finds neither, `strengthen` may add to the formula, and says whether it has. A new
    solver then starts, since the proof of one that is given clauses between searches can be invalid.
    """
    with _Tracer(formula) as solver:
        if solver.decides_soon() or not strengthen():
            return solver.search_on(()) or solver.proof()
    return refute(formula)


def _trimmed(steps: dict[bytes, bytes], clauses: int) -> bytes:
    """Only the steps that the empty clause needs, numbered after the formula's own clauses.

    CaDiCaL derives some clauses while it loads the others, and numbers them all as they come. So the
    formula's clauses have, in order, the numbers that no step has.
    """
    needed, kept = {number for number, step in steps.items() if step.startswith(b"0 ")}, []
    for number, step in reversed(steps.items()):
        if number in needed:
            words = step.split()
            end = words.index(b"0") + 1
            kept.append((number, words[:end], words[end:]))
            needed.update(words[end:])
    kept.reverse()
    unused = (number for number in map(b"%d".__mod__, count(1)) if number not in steps)
    in_order = [b"0", *islice(unused, clauses), *[number for number, _, _ in kept]]
    renumbered = {old: b"%d" % new for new, old in enumerate(in_order)}
    lines = [[renumbered[number], *lits, *map(renumbered.__getitem__, hints)] for number, lits, hints in kept]
    return b"".join([b" ".join(line) + b"\n" for line in lines])

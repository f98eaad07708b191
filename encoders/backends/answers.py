"""The verdict that an outside solver states."""

import re
from collections.abc import Iterator
from typing import Literal

Answer = Literal["sat", "unsat", "unknown"]

_VERDICT = re.compile(
    r"^(?:s +)?(?:(sat|satisfiable)|(unsat|unsatisfiable)|unknown|indet|indeterminate|timeout)[ \t\r]*$",
    re.IGNORECASE | re.MULTILINE,
)


def stated_answers(output: str) -> Iterator[Answer]:
    """The verdicts in competition output, in MiniSat's output or result file, or in SMT-LIB responses."""
    for found in _VERDICT.finditer(output):
        if found[1]:
            yield "sat"
        elif found[2]:
            yield "unsat"
        else:
            yield "unknown"


def stated_answer(output: str) -> Answer | None:
    return next(stated_answers(output), None)

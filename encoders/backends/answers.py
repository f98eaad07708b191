"""The verdict that an outside solver states."""

import re
from typing import Literal


def stated_answer(output: str) -> Literal["sat", "unsat", "unknown"] | None:
    """The verdict in competition output, in MiniSat's output or result file, or in SMT-LIB responses."""
    verdicts = r"(sat|satisfiable)|(unsat|unsatisfiable)|unknown|indet|indeterminate|timeout"
    found = re.search(rf"^(?:s +)?(?:{verdicts})\s*$", output, re.IGNORECASE | re.MULTILINE)
    if not found:
        return None
    if found[1]:
        return "sat"
    if found[2]:
        return "unsat"
    return "unknown"

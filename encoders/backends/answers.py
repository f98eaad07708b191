"""What an outside solver says of a formula."""

import re
from typing import Literal


def stated_answer(output: str) -> Literal["sat", "unsat", "unknown"] | None:
    """The verdict in competition output, in MiniSat's output or result file, or in SMT-LIB responses."""
    verdicts = r"(sat|satisfiable)|(unsat|unsatisfiable)|unknown|indet|indeterminate|timeout"
    if not (found := re.search(rf"^(?:s +)?(?:{verdicts})\s*$", output, re.IGNORECASE | re.MULTILINE)):
        return None
    return "sat" if found[1] else "unsat" if found[2] else "unknown"

"""SMT-LIB 2.6 out, and a solver's model in."""

import re
from collections.abc import Iterable, Sequence

from encoders.backends.smt.formulas import Script, Values
from encoders.core.terms import Int

# Either (define-fun NAME () SORT VALUE) from get-model, or (NAME VALUE) from get-value.
_BINDING = re.compile(
    r"\(\s*(?:define-fun\s+)?\|?([A-Za-z][\w.!]*)\|?\s+(?:\(\s*\)\s+\w+\s+)?"
    r"(?:(true)|false|(\d{1,99})|\(\s*-\s+(\d{1,99})\s*\))\s*\)"
)


def write(script: Script, heading: Iterable[str], shown: Sequence[Int]) -> str:
    """A whole script, which ends by asking for the values of `shown`."""
    names = [name for unknown in shown for name in script.names(unknown)]
    lines = [
        *(f"; {line}" for line in heading),
        *preamble(script),
        *script.take_commands(),
        "(check-sat)",
        *([f"(get-value ({' '.join(names)}))"] if names else []),
        "(exit)",
    ]
    return "\n".join(lines) + "\n"


def preamble(script: Script) -> list[str]:
    return [
        "(set-info :smt-lib-version 2.6)",
        "(set-option :produce-models true)",
        f"(set-logic {script.logic})",
    ]


def read_values(text: str) -> Values:
    return {
        name: int(number) if number else -int(negative) if negative else int(bool(true))
        for name, true, number, negative in _BINDING.findall(text)
    }

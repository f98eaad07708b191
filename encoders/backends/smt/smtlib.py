"""SMT-LIB 2.6 out, and a solver's model in."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from encoders.core.formula import Question

Values = Mapping[str, int]
"""A solver's values for the declared names, with true as 1 and false as 0."""

# Either (define-fun NAME () SORT VALUE) from get-model, or (NAME VALUE) from get-value.
_BINDING = re.compile(
    r"\(\s*(?:define-fun\s+)?\|?([A-Za-z][\w.!]*)\|?\s+(?:\(\s*\)\s+\w+\s+)?"
    r"(?:(true)|false|(\d{1,99})|\(\s*-\s+(\d{1,99})\s*\))\s*\)"
)


def write(
    heading: Iterable[str], logic: str, commands: Iterable[str], question: Question, shown: Sequence[str]
) -> str:
    """A whole script. If the question wants a model, that is the values of the names that are `shown`."""
    lines = [f"; {line}" for line in heading]
    lines.append("(set-info :smt-lib-version 2.6)")
    if question.wants != "verdict":
        lines.append("(set-option :produce-models true)")
        if question.named:
            lines.append("(set-option :produce-unsat-cores true)")
    lines += [f"(set-logic {logic})", *_information(question), *commands, "", "(check-sat)"]
    if question.wants == "model" and shown:
        lines.append(f"(get-value ({' '.join(shown)}))")
    elif question.wants == "core" and question.named:
        lines.append("(get-unsat-core)")
    lines.append("(exit)")
    return "\n".join(lines) + "\n"


def _information(question: Question) -> Iterator[str]:
    """In the order that the SMT-LIB library requires."""
    if question.source:
        # A quoted symbol can hold neither a bar nor a backslash, and has no way to escape them.
        source = re.sub(r"[|\\]", "/", "\n".join(question.source))
        yield f"(set-info :source |\n{source}\n|)"
    if question.licence:
        # A string holds only ASCII, and has its quotation marks doubled.
        licence = re.sub(r"[^ -~]|\\", lambda found: f"\\u{{{ord(found[0]):x}}}", question.licence)
        licence = licence.replace('"', '""')
        yield f'(set-info :license "{licence}")'
    if question.source:
        yield '(set-info :category "crafted")'
    yield f"(set-info :status {question.status})"


def read_values(text: str) -> Values:
    """The values in a solver's answer: "((r1c1 5) (b!2 true))" gives r1c1 a 5, and b!2 a 1."""
    values = {}
    for name, true, number, negative in _BINDING.findall(text):
        if number:
            values[name] = int(number)
        elif negative:
            values[name] = -int(negative)
        else:
            values[name] = 1 if true else 0
    return values

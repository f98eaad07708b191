"""A table with names in its first column and numbers in the rest. A name is always written as plain text."""

import csv
import io
import re
from collections.abc import Callable, Sequence

from encoders.errors import printable, unknown

Rows = Sequence[Sequence[str]]

_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "*": "{*}",
    **{special: f"\\{special}" for special in "&%$#_{}"},
}


def write(style: str, header: Sequence[str], rows: Rows) -> str:
    if style not in STYLES:
        raise unknown("table style", style, STYLES)
    return STYLES[style]([header, *([printable(name), *numbers] for name, *numbers in rows)])


def _text(rows: Rows) -> str:
    name_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = []
    for name, *numbers in rows:
        padded = [number.rjust(width) for number, width in zip(numbers, widths, strict=True)]
        lines.append("  ".join([name.ljust(name_width), *padded]).rstrip())
    return "\n".join(lines) + "\n"


def _csv(rows: Rows) -> str:
    text = io.StringIO()
    # A spreadsheet would run a cell that begins like a formula.
    csv.writer(text, lineterminator="\n").writerows(
        [re.sub(r"^(?=[-+=@])", "'", name), *rest] for name, *rest in rows
    )
    return text.getvalue()


def _markdown(rows: Rows) -> str:
    def line(row: Sequence[str]) -> str:
        escaped = [re.sub(r"[\\`*_<>\[\]|&~$]", r"\\\g<0>", cell) for cell in row]
        return f"| {' | '.join(escaped)} |\n"

    header, *body = rows
    alignments = ["---"] + ["---:"] * (len(header) - 1)
    return "".join(map(line, [header, alignments, *body]))


def _latex(rows: Rows) -> str:
    def line(row: Sequence[str]) -> str:
        escaped = [cell.translate(str.maketrans(_LATEX)) for cell in row]
        return " & ".join(escaped) + r" \\"

    header, *body = map(line, rows)
    alignments = "l" + "r" * (len(rows[0]) - 1)
    begin = r"\begin{tabular}{" + alignments + "}"
    return "\n".join([begin, r"\hline", header, r"\hline", *body, r"\hline", r"\end{tabular}", ""])


STYLES: dict[str, Callable[[Rows], str]] = {
    "text": _text,
    "csv": _csv,
    "markdown": _markdown,
    "latex": _latex,
}

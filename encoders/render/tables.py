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
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "".join(
        "  ".join([name.ljust(first), *map(str.rjust, rest, widths)]).rstrip() + "\n" for name, *rest in rows
    )


def _csv(rows: Rows) -> str:
    text = io.StringIO()
    # A spreadsheet would run a cell that begins like a formula.
    csv.writer(text, lineterminator="\n").writerows(
        [re.sub(r"^(?=[-+=@])", "'", name), *rest] for name, *rest in rows
    )
    return text.getvalue()


def _markdown(rows: Rows) -> str:
    header, *body = ([re.sub(r"[\\`*_<>\[\]|&~$]", r"\\\g<0>", cell) for cell in row] for row in rows)
    return "".join(
        f"| {' | '.join(row)} |\n" for row in [header, ["---", *["---:"] * len(header[1:])], *body]
    )


def _latex(rows: Rows) -> str:
    header, *body = (
        " & ".join(cell.translate(str.maketrans(_LATEX)) for cell in row) + r" \\" for row in rows
    )
    begin = rf"\begin{{tabular}}{{l{'r' * len(rows[0][1:])}}}"
    return "\n".join([begin, r"\hline", header, r"\hline", *body, r"\hline", r"\end{tabular}", ""])


STYLES: dict[str, Callable[[Rows], str]] = {
    "text": _text,
    "csv": _csv,
    "markdown": _markdown,
    "latex": _latex,
}

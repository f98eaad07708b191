"""What the page can hand over: files to download, and texts to copy."""

import io
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import encoders
from encoders.errors import InputError
from encoders.model.puzzle import Puzzle

Export = dict[str, Any]


def _file(suffix: str, content: bytes, warnings: Iterable[str]) -> Export:
    return {"file": {"suffix": suffix, "base64": b64encode(content).decode()}, "notes": list(warnings)}


def _picture(puzzle: Puzzle, to: str, solution: bool = False) -> Export:
    picture = encoders.draw(puzzle, to=to, solution=solution)
    return _file(picture.suffix, picture.content, picture.warnings)


def _formula(puzzle: Puzzle, backend: str) -> Export:
    formula = encoders.encode(puzzle, backend=backend)
    return _file(formula.suffix, formula.text.encode(), formula.warnings)


def _certificate(puzzle: Puzzle) -> Export:
    proved = encoders.prove(puzzle)
    if proved.verdict != "unique":
        raise InputError(f'only a unique puzzle has a certificate, and the verdict is "{proved.verdict}"')
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, text in proved.files.items():
            archive.writestr(f"certificate/{name}", text)
    return _file(".certificate.zip", content.getvalue(), proved.warnings)


def _link(puzzle: Puzzle) -> Export:
    link = encoders.convert(puzzle, "sudokupad")
    return {"headline": "A link for SudokuPad", "copy": link.text.strip(), "notes": list(link.warnings)}


def _code(puzzle: Puzzle) -> Export:
    if not puzzle.code:
        raise InputError('name the rows or columns of the code first, under "Title, size and code"')
    result = encoders.check(puzzle)
    if result.code is None:
        raise InputError("; ".join([result.statement, *result.warnings]))
    headline = result.scoped(f"The solution code ({', '.join(puzzle.code)})")
    return {"headline": headline, "copy": result.code, "notes": list(result.warnings)}


EXPORTS: Mapping[str, Callable[[Puzzle], Export]] = {
    "png": partial(_picture, to="png"),
    "svg": partial(_picture, to="svg"),
    "solved-png": partial(_picture, to="png", solution=True),
    "link": _link,
    "code": _code,
    "certificate": _certificate,
    "dimacs": partial(_formula, backend="sat"),
    "smtlib": partial(_formula, backend="z3"),
}

"""The page's questions and exports, as a worker runs them. A question yields each part as it is found."""

import io
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import encoders
from encoders.analysis.batch import failure_of
from encoders.analysis.results import CheckResult
from encoders.analysis.solving.counting import counts
from encoders.analysis.steps.path import StepsResult, scenes_of
from encoders.analysis.workbench.findings import cells_of
from encoders.analysis.workbench.why import clash_in
from encoders.engine.query import Query
from encoders.errors import InputError, printable_lines, unknown
from encoders.formats.native.puzzle_file import read_toml
from encoders.model.cell import Cell
from encoders.model.puzzle import Puzzle
from encoders.model.shapes import Badge, Flagged, Margins, Pencil, Shade, Shape
from encoders.render.pictures import page
from encoders.web.edits import Editor
from encoders.web.opening import new_text
from encoders.web.views import picture

Answer = dict[str, Any]
"""What the page should show. `static/types.js` describes its keys."""

_MOST_TO_COUNT = 20_000


def answers(question: str, text: str) -> Iterator[Answer]:
    try:
        if question in _EXPORTS:
            yield _EXPORTS[question](read_toml(text))
        elif question in _QUESTIONS:
            yield from _QUESTIONS[question](read_toml(text), text)
        else:
            raise unknown("question", question, [*_QUESTIONS, *_EXPORTS])
    except Exception as error:
        failure = failure_of(error)
        if failure is None:
            raise
        yield {"error": "\n".join(printable_lines(failure.error))}


def warm_up() -> None:
    """Load the code that a first question would wait for."""
    list(answers("verdict", new_text(4)))


def _verdict(puzzle: Puzzle, _: str) -> Iterator[Answer]:
    checked = encoders.check(puzzle)
    answer = {"verdict": checked.verdict, "headline": checked.statement, "notes": list(checked.warnings)}
    if checked.agrees is False:
        answer["notes"] = [*checked.warnings, "The solution that is stored in the file is not this one."]
    if checked.verdict == "none":
        yield answer | {"busy": "Looking for the clues that clash"}
        clash = clash_in(puzzle)
        shapes = [*puzzle.shapes(), Flagged(cells_of(clash))]
        names = [f"Clashes: {clue.name}" for clue in clash] or ["The rules clash even without any clue."]
        yield answer | {"picture": picture(puzzle, shapes), "lines": names}
        return
    if checked.verdict == "unique" and not puzzle.layers:
        shapes = list(_pencilled({cell: (digit,) for cell, digit in checked.solutions[0].by_cell().items()}))
        yield answer | {"picture": picture(puzzle, [*puzzle.shapes(), *shapes]), "shows_digits": True}
        return
    yield answer | {"busy": "Working out the candidates"}
    found = encoders.candidates(puzzle)
    shapes = [*puzzle.shapes(), *_pencilled(found.candidates)]
    for layer in puzzle.layers:
        if layer.name in found.layers:
            shapes += layer.choice_shapes(found.layers[layer.name])
    loose = found.marked()
    if 2 * len(loose) <= len(puzzle.layout.cells):  # With more, a tint would point at nothing.
        shapes.insert(0, Shade(loose, "yellow"))
    lines = [f"{len(loose)} cells are loose: they show more than one candidate."] if loose else []
    yield answer | {"picture": picture(puzzle, shapes), "lines": lines, "shows_digits": True}


def _pencilled(candidates: Mapping[Cell, tuple[int, ...]]) -> Iterator[Shape]:
    for cell, digits in candidates.items():
        yield (
            Pencil(cell, digits) if len(digits) > 1 else Badge((cell,), str(digits[0]), size=0.55, fill="ink")
        )


def _mends(puzzle: Puzzle, text: str) -> Iterator[Answer]:
    result = encoders.why(puzzle)
    offers: list[dict[str, str | None]] = []
    for cell, digit in result.fixes:
        editor = Editor(text)
        editor.set_givens([cell], digit)
        offers.append({"label": f"add the given {digit} at {cell} (unique)", "text": editor.result()})
    for offer in result.offers:
        editor, changed = Editor(text), None
        with suppress(InputError):  # It is then only described.
            editor.become(offer.puzzle)
            changed = editor.result()
        offers.append({"label": f"{offer.text} ({offer.verdict})", "text": changed})
    lines = [] if offers else ["There is no change to offer."]
    yield {"headline": result.statement, "lines": lines, "offers": offers, "notes": list(result.warnings)}


def _needless(puzzle: Puzzle, _: str) -> Iterator[Answer]:
    result = encoders.redundant(puzzle)
    shapes = [Shade(result.marked(), "blue"), *puzzle.shapes()]
    yield {
        "headline": result.statement,
        "lines": result.lines()[:-1],
        "picture": picture(puzzle, shapes),
        "notes": list(result.warnings),
    }


def _count(puzzle: Puzzle, _: str) -> Iterator[Answer]:
    scoped, found = encoders.solve(puzzle).scoped, 0
    for found in counts(Query.begin(puzzle, {})):
        if found > _MOST_TO_COUNT:
            yield {"headline": scoped(f"more than {_MOST_TO_COUNT:,} solutions"), "busy": "Estimating"}
            yield {"headline": _estimate_beyond(found, puzzle)}
            return
        yield {"headline": scoped(f"at least {found:,} solutions"), "busy": "Counting"}
    yield {"headline": scoped("exactly 1 solution" if found == 1 else f"exactly {found:,} solutions")}


def _estimate_beyond(counted: int, puzzle: Puzzle) -> str:
    """Samples can miss most solutions, but those that were counted are certain."""
    result = encoders.estimate(puzzle)
    if result.estimate is None or result.estimate < counted:
        return result.scoped(f"at least {counted:,} solutions, and perhaps far more")
    return result.statement


def _solution(puzzle: Puzzle, _: str) -> Iterator[Answer]:
    result = encoders.check(puzzle)
    if not result.solutions:
        yield {"headline": result.statement}
        return
    scenes = list(page.scenes_of(puzzle, result.solutions[0], result.code))
    lines = ["This is only one of the solutions."] if result.verdict != "unique" else []
    yield _replay(result, scenes, len(scenes) - 1) | {"lines": lines}


def _steps(puzzle: Puzzle, _: str) -> Iterator[Answer]:
    path = encoders.steps(puzzle)
    if not path.steps:
        yield {"headline": path.statement}
        return
    hardest = [f"Step {index + 1} is among the hardest: {path.steps[index].title}" for index in path.hardest]
    yield _replay(path, scenes_of(path), 0) | {"lines": hardest}


def _replay(result: CheckResult | StepsResult, scenes: Iterable[page.Scene], first: int) -> Answer:
    with_margins = (scene._replace(shapes=[Margins(), *scene.shapes]) for scene in scenes)
    replay = page.packed(result.puzzle, with_margins, first)
    return {"headline": result.statement, "notes": list(result.warnings), "replay": replay}


def _file(suffix: str, content: bytes, warnings: Iterable[str]) -> Answer:
    return {"file": {"suffix": suffix, "base64": b64encode(content).decode()}, "notes": list(warnings)}


def _picture(puzzle: Puzzle, to: str, solution: bool = False) -> Answer:
    picture = encoders.draw(puzzle, to=to, solution=solution)
    return _file(picture.suffix, picture.content, picture.warnings)


def _formula(puzzle: Puzzle, backend: str) -> Answer:
    formula = encoders.encode(puzzle, backend=backend)
    return _file(formula.suffix, formula.text.encode(), formula.warnings)


def _certificate(puzzle: Puzzle) -> Answer:
    proved = encoders.prove(puzzle)
    if proved.verdict != "unique":
        raise InputError(f'only a unique puzzle has a certificate, and the verdict is "{proved.verdict}"')
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, text in proved.files.items():
            archive.writestr(f"certificate/{name}", text)
    return _file(".certificate.zip", content.getvalue(), proved.warnings)


def _link(puzzle: Puzzle) -> Answer:
    link = encoders.convert(puzzle, "sudokupad")
    return {"headline": "A link for SudokuPad", "copy": link.text.strip(), "notes": list(link.warnings)}


def _code(puzzle: Puzzle) -> Answer:
    if not puzzle.code:
        raise InputError('name the rows or columns of the code first, under "Title, size and code"')
    result = encoders.check(puzzle)
    if result.code is None:
        raise InputError("; ".join([result.statement, *result.warnings]))
    headline = result.scoped(f"The solution code ({', '.join(puzzle.code)})")
    return {"headline": headline, "copy": result.code, "notes": list(result.warnings)}


_QUESTIONS: Mapping[str, Callable[[Puzzle, str], Iterator[Answer]]] = {
    "verdict": _verdict,
    "mends": _mends,
    "needless": _needless,
    "count": _count,
    "solution": _solution,
    "steps": _steps,
}
_EXPORTS: Mapping[str, Callable[[Puzzle], Answer]] = {
    "png": partial(_picture, to="png"),
    "svg": partial(_picture, to="svg"),
    "solved-png": partial(_picture, to="png", solution=True),
    "link": _link,
    "code": _code,
    "certificate": _certificate,
    "dimacs": partial(_formula, backend="sat"),
    "smtlib": partial(_formula, backend="z3"),
}

"""The page's questions and exports, as a worker runs them. A question yields each part as it is found."""

import io
import re
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import encoders
from encoders.analysis.batch import failure_of
from encoders.analysis.results import MEANINGS, CheckResult
from encoders.analysis.solving.counting import counts
from encoders.analysis.steps.path import StepsResult, scenes_of
from encoders.analysis.workbench.findings import Offer, cells_of, told
from encoders.analysis.workbench.grade import breaches
from encoders.analysis.workbench.why import clash_in
from encoders.engine.query import Query
from encoders.errors import InputError, printable_lines, unknown
from encoders.formats.loading import with_its_line
from encoders.formats.native.puzzle_file import read_toml
from encoders.model.cell import Cell
from encoders.model.clues import PuzzleClues
from encoders.model.puzzle import Puzzle
from encoders.model.shapes import Badge, Flagged, Pencil, Shade, Shape
from encoders.model.verdict_scope import Reading
from encoders.render.pictures import page
from encoders.web.edits import Editor
from encoders.web.opening import new_text
from encoders.web.views import on_the_page, picture

Answer = dict[str, Any]
"""What the page should show. `static/types.js` describes its keys."""

_MOST_TO_COUNT = 20_000
_ADVICE_FOR_COMMANDS = re.compile(r"; (to read it as one, )?(see|add) (--|gridproof )[\w,-]+( [\w,-]+)?")


def answers(question: str, text: str) -> Iterator[Answer]:
    for answer in _answers(question, text):
        yield answer | {"notes": list(map(_for_the_page, answer.get("notes", ())))}


def _answers(question: str, text: str) -> Iterator[Answer]:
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
        yield {"error": _for_the_page("\n".join(printable_lines(with_its_line(failure.error, text))))}


def _for_the_page(message: str) -> str:
    return _ADVICE_FOR_COMMANDS.sub("", message)


def warm_up() -> None:
    """Load the code that a first question would wait for."""
    list(answers("verdict", new_text(4)))


def _verdict(puzzle: Puzzle, _: str) -> Iterator[Answer]:
    answer: Answer = {"scope": _scope(puzzle.reading)}
    yield answer | {"busy": "Searching"}
    checked = encoders.check(puzzle)
    answer |= {"verdict": checked.verdict, "headline": _headline(checked), "notes": checked.warnings}
    if puzzle.solution and not checked.agrees:
        yield answer | {"busy": "Checking the stored solution"}
        answer["notes"] = [*_against_stored_solution(puzzle), *checked.warnings]
    if checked.verdict == "none":
        yield answer | {"busy": "Looking for the clues that clash"}
        yield answer | _clash(puzzle)
    elif checked.verdict == "unique" and not puzzle.layers:
        shapes = _pencilled({cell: (digit,) for cell, digit in checked.solutions[0].by_cell().items()})
        yield answer | _shown("The only solution", puzzle, [*puzzle.shapes(), *shapes], shows_digits=True)
    else:
        yield answer | {"busy": "Working out the candidates"}
        yield answer | _candidates(puzzle)


def _headline(checked: CheckResult) -> str:
    """It only names the scope, since the whole of that stands below it."""
    headline = f"{checked.verdict}: {MEANINGS[checked.verdict]}"
    if checked.reading.is_guess:
        return f"{headline}, under a guess at the rules"
    return f"{headline}, under the rules that were read" if checked.reading.lists() else headline


def _scope(reading: Reading) -> list[str]:
    return [f"{heading.capitalize()}: {item}" for heading, items in reading.lists().items() for item in items]


def _against_stored_solution(puzzle: Puzzle) -> list[str]:
    if not puzzle.layout.has_digits(puzzle.solution.values()):
        return ["The stored solution has digits that this grid does not use."]
    broken = list(breaches(Query.begin(puzzle, {}), PuzzleClues(puzzle), puzzle.solution))
    if not broken:
        return []
    more = f", and {len(broken) - 1} more" if len(broken) > 1 else ""
    doubt = " A guess may be wrong." if puzzle.reading.is_guess else ""
    return [f"The stored solution breaks {told(broken[0])}{more}.{doubt}"]


def _shown(showing: str, puzzle: Puzzle, shapes: Iterable[Shape], shows_digits: bool = False) -> Answer:
    """A picture for the grid, which never comes without words that say what it is."""
    return {"picture": picture(puzzle, shapes), "showing": showing, "shows_digits": shows_digits}


def _clash(puzzle: Puzzle) -> Answer:
    clash = clash_in(puzzle)
    lines = [f"Clashes: {clue.name}" for clue in clash] or ["The rules clash even without any clue."]
    if not (cells := cells_of(clash)):
        return {"lines": lines}
    showing = "The smallest clash found, in red frames"
    # Red cells would pass for a part of the clash.
    shapes = puzzle.shapes()
    for place, shape in enumerate(shapes):
        if isinstance(shape, Shade) and shape.colour == "red":
            shapes[place] = shape._replace(colour="silver")
    return _shown(showing, puzzle, [*shapes, Flagged(cells)]) | {"lines": lines}


def _candidates(puzzle: Puzzle) -> Answer:
    found = encoders.candidates(puzzle)
    loose = found.marked()
    shapes = [*puzzle.shapes(), *_pencilled(found.candidates)]
    lines = [f"{len(loose)} cells are loose: they show more than one candidate."] if loose else []
    for layer in puzzle.layers:
        if layer.name in found.layers:
            drawn = list(layer.choice_shapes(found.layers[layer.name]))
            shapes += drawn
            if not drawn:
                lines += layer.describe_choices(found.layers[layer.name])
    showing = "The true candidates" if loose else "The only solution, and what is forced besides"
    if 0 < 2 * len(loose) <= len(puzzle.layout.cells):  # With more, a tint would point at nothing.
        shapes.insert(0, Shade(loose, "yellow"))
        showing += "; loose cells are yellow"
    return _shown(showing, puzzle, shapes, shows_digits=True) | {"lines": lines}


def _pencilled(candidates: Mapping[Cell, tuple[int, ...]]) -> Iterator[Shape]:
    for cell, digits in candidates.items():
        yield (
            Pencil(cell, digits) if len(digits) > 1 else Badge((cell,), str(digits[0]), size=0.55, fill="ink")
        )


def _mends(puzzle: Puzzle, text: str) -> Iterator[Answer]:
    result = encoders.why(puzzle)
    offers = [_button(offer, text) for offer in (*result.fix_offers, *result.offers)]
    offers += [_button(offer, text) | {"then": "mends"} for offer in result.partial_offers]
    lines = [f"The stored solution breaks {told(clues)}." for clues in result.broken or ()]
    if result.broken is not None and result.verdict != "unique":
        lines.append("Only changes that suit the stored solution are offered.")
    if not offers:
        lines.append("There is no change to offer.")
    elif result.verdict == "multiple" and result.partial_offers:
        suiting = "" if result.broken is None else " of the stored solution"
        lines.append(f"No single given{suiting} makes it unique. This one seems to narrow it most.")
    yield {"headline": result.statement, "lines": lines, "offers": offers}


def _button(offer: Offer, text: str) -> Answer:
    return {"label": f"{offer.text} ({_for_the_page(offer.outcome)})", "text": _stating(offer.puzzle, text)}


def _stating(changed: Puzzle, text: str) -> str | None:
    """The text after a change, or None if that change can only be described."""
    editor = Editor(text)
    try:
        editor.become(changed)
        return editor.result()
    except InputError:
        return None


def _needless(puzzle: Puzzle, text: str) -> Iterator[Answer]:
    result = encoders.redundant(puzzle)
    answer: Answer = {"headline": result.statement}
    if not result.needless:
        yield answer
        return
    answer |= _shown(
        "The needless clues, on blue", puzzle, [Shade(result.marked(), "blue"), *puzzle.shapes()]
    )
    yield answer | {"busy": "Trying each removal"}
    before, clues = encoders.check(puzzle), PuzzleClues(puzzle)
    offers = []
    for place, clue in zip(result.places, result.needless, strict=True):
        label, lighter = f"remove {clue.name}", clues.without(clues.all[place])
        if puzzle.layers and (costs := _costs(before, encoders.check(lighter))):
            label += f" ({'; '.join(costs)})"
        offers.append({"label": label, "text": _stating(lighter, text), "then": "needless"})
    yield answer | {"offers": offers}


def _costs(before: CheckResult, after: CheckResult) -> list[str]:
    costs = [_for_the_page(warning) for warning in after.warnings if warning not in before.warnings]
    if before.code and after.code and before.code != after.code:
        costs.append("the solution code changes")
    return costs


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
    showing = "One of the solutions" if lines else "The solution"
    # The scene after the bare puzzle is the first move, or the solution if there are no moves.
    yield _replay(result, scenes, 1) | {"lines": lines, "showing": showing}


def _steps(puzzle: Puzzle, _: str) -> Iterator[Answer]:
    path = encoders.steps(puzzle)
    if not path.steps:
        yield {"headline": path.statement}
        return
    hardest = [f"Step {index + 1} is among the hardest: {path.steps[index].title}" for index in path.hardest]
    yield _replay(path, scenes_of(path), 0) | {
        "lines": hardest,
        "showing": "A solving step, not the true candidates",
    }


def _replay(result: CheckResult | StepsResult, scenes: Iterable[page.Scene], first: int) -> Answer:
    with_margins = (scene._replace(shapes=on_the_page(scene.shapes)) for scene in scenes)
    replay = page.packed(result.puzzle, with_margins, first)
    return {"headline": result.statement, "replay": replay}


def _file(suffix: str, content: bytes, warnings: Iterable[str]) -> Answer:
    return {"file": {"suffix": suffix, "base64": b64encode(content).decode()}, "notes": list(warnings)}


def _picture(puzzle: Puzzle, to: str, solution: bool = False) -> Answer:
    picture = encoders.draw(puzzle, to=to, solution=solution)
    return _file(
        f".solution{picture.suffix}" if solution else picture.suffix, picture.content, picture.warnings
    )


def _formula(puzzle: Puzzle, backend: str) -> Answer:
    formula = encoders.encode(puzzle, backend=backend)
    return _file(formula.suffix, formula.text.encode(), formula.warnings)


def _certificate(puzzle: Puzzle) -> Answer:
    owners = filter(None, map(puzzle.code_owner, puzzle.code))
    aspects = dict.fromkeys(aspect for layer in owners for aspect in layer.aspects)
    forced = [aspect for aspect in aspects if encoders.check(puzzle, over=aspect).verdict == "unique"]
    proved = encoders.prove(puzzle, over=forced)
    if proved.verdict != "unique":
        raise InputError(f'only a unique puzzle has a certificate, and the verdict is "{proved.verdict}"')
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, text in proved.files.items():
            archive.writestr(f"certificate/{name}", text)
    scope = {"Also proved": proved.scope.over, "Not proved": proved.scope.not_covered}
    lines = [f"{words} to be forced: {', '.join(names)}." for words, names in scope.items() if names]
    lines += [f"It trusts a plug-in's encoding of {clue}." for clue in proved.scope.sampled]
    lines.append("Anyone who has Gridproof can verify the zip as it is.")
    headline = proved.reading.scoped("The certificate proves that only one grid of digits obeys the rules")
    file = _file(".certificate.zip", content.getvalue(), proved.warnings)
    return file | {"headline": headline, "lines": lines}


def _link(puzzle: Puzzle, site: str) -> Answer:
    link = encoders.convert(puzzle, site)
    return {"headline": f"A link for {site}", "copy": link.text.strip(), "notes": list(link.warnings)}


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
    "link": partial(_link, site="SudokuPad"),
    "penpa-link": partial(_link, site="Penpa+"),
    "code": _code,
    "certificate": _certificate,
    "dimacs": partial(_formula, backend="sat"),
    "smtlib": partial(_formula, backend="z3"),
}

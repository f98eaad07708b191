"""From a link, a bare payload or an editor's saved JSON to a puzzle."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from encoders.errors import InputError
from encoders.formats.drawings.meanings import rules_for
from encoders.formats.drawings.read_as import chosen_meanings
from encoders.formats.drawings.recognition import styles_in
from encoders.formats.links import flagship_marks
from encoders.formats.links.fpuzzles import reader as fpuzzles
from encoders.formats.links.payloads import PenpaLink, content_of
from encoders.formats.links.penpa import reader as penpa
from encoders.formats.links.sketch import Chosen, Sketch
from encoders.formats.links.stored_solution import solution_warnings, stated_solution
from encoders.formats.links.sudokumaker import reader as sudokumaker
from encoders.formats.links.sudokupad import reader as sudokupad
from encoders.formats.native.puzzle_file import EDITORS_KEYS
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Origin, Rule
from encoders.model.styles import Style
from encoders.model.verdict_scope import Reading
from encoders.rules.digits.givens import Givens


def read_link(text: str, read_as: str | None, guess: bool, fetch: bool) -> Puzzle:
    content = content_of(text, fetch)
    if isinstance(content, PenpaLink):
        with _as_mangled("Penpa+"):
            sketch = penpa.read(content.parameters)
        if f"&{fpuzzles.EMBEDDED_RULES}=" in content.parameters and not read_as:
            from encoders.formats.links.penpa import embedded

            return _from_our_link(sketch, partial(embedded.read, content.parameters), guess)
        content = sketch
    if isinstance(content, Sketch):
        return _with_drawing(_to_puzzle(content, read_as, guess), content)
    return read_json(content, read_as, guess)


def read_json(data: Any, read_as: str | None, guess: bool) -> Puzzle:
    if not isinstance(data, Mapping) or data.keys().isdisjoint(EDITORS_KEYS):
        raise InputError("the link is mangled: its payload holds no puzzle")
    if "grid" in data:
        editor, read = "fpuzzles", fpuzzles.read
    elif "formatVersion" in data:
        editor, read = "sudokumaker", sudokumaker.read
    else:
        editor, read = "sudokupad", sudokupad.read
    with _as_mangled(editor):
        sketch = read(data)
        sketch.solution = list(sketch.solution)
    if data.get(fpuzzles.EMBEDDED_RULES) and editor == "fpuzzles" and not read_as:
        from encoders.formats.links.fpuzzles import embedded_rules

        return _from_our_link(sketch, partial(embedded_rules.read, data), guess)
    return _with_drawing(_to_puzzle(sketch, read_as, guess), sketch)


def _from_our_link(sketch: Sketch, read_data: Callable[[Puzzle], Puzzle], guess: bool) -> Puzzle:
    try:
        puzzle = read_data(_puzzle_of(sketch, [], []))
    except InputError as error:  # Then it is read like any other.
        warning = f"the rules that the link holds as data were not used: {error}"
        puzzle = _to_puzzle(sketch, None, guess, [warning])
    return _with_drawing(puzzle, sketch)


def _with_drawing(puzzle: Puzzle, sketch: Sketch) -> Puzzle:
    return replace(puzzle, reading=replace(puzzle.reading, drawing=sketch.drawing))


def _to_puzzle(sketch: Sketch, read_as: str | None, guess: bool, warnings: Sequence[str] = ()) -> Puzzle:
    if read_as:
        sketch = flagship_marks.apply(sketch, read_as)
    if guess:
        sketch, prose = flagship_marks.guess(sketch)
    if not read_as:
        warnings = [*warnings, *flagship_marks.suggestions(sketch)]
    sketch = sketch.without_decoration()
    styles = styles_in(sketch.elements, sketch.stated_cages, sketch.layout)
    chosen = chosen_meanings(read_as, styles)
    if guess:
        return _guessed_puzzle(sketch, prose, styles, chosen, warnings)
    if sketch.stated_cages or (sketch.rules and sketch.texts.get("rules_text")):
        from encoders.formats.links import applying_guesses

        sketch = applying_guesses.without_guesses(sketch, styles, chosen)
    undecided = [style for style in styles if style not in chosen]
    if chosen:
        sketch = sketch.restyled(undecided, _chosen_rules(chosen, sketch.layout))
    return _puzzle_of(sketch, undecided, warnings)


def _guessed_puzzle(
    sketch: Sketch, prose: str, styles: Sequence[Style], chosen: Chosen, warnings: Sequence[str]
) -> Puzzle:
    from encoders.formats.links import applying_guesses

    sketch, found = applying_guesses.with_guesses(sketch, prose, styles, chosen)
    decided = {*chosen, *applying_guesses.guessed_styles(styles, found)}
    undecided = [applying_guesses.awaiting_values(style, found) for style in styles if style not in decided]
    rules = [
        *_chosen_rules(chosen, sketch.layout),
        *applying_guesses.guessed_rules(found, styles, sketch.layout),
    ]
    puzzle = _puzzle_of(sketch.restyled(undecided, rules), undecided, warnings)
    return applying_guesses.with_prose_read(applying_guesses.with_layers(puzzle, found), found)


def _chosen_rules(chosen: Chosen, layout: Layout) -> Iterator[Rule]:
    for style, meanings in chosen.items():
        for meaning in meanings:
            yield from (rule.with_origin(Origin(style.name)) for rule in rules_for(style, meaning, layout))


def _puzzle_of(sketch: Sketch, undecided: Sequence[Style], warnings: Sequence[str]) -> Puzzle:
    standing = {stated.cage for stated in sketch.stated_cages}
    styles = tuple(style for style in undecided if not (style.is_stated and style.parts <= standing))
    rules: list[Rule] = list(dict.fromkeys(sketch.rules))
    if sketch.givens:
        rules.insert(0, Givens(sketch.givens))
    if unseen := [rule.name(sketch.layout) for rule in set(sketch.unseen).intersection(rules)]:
        warnings = [
            *warnings,
            f"the link has cages that players cannot see, such as {min(unseen)}; they are applied",
        ]
    return Puzzle(
        sketch.layout,
        rules,
        title=sketch.texts.get("title", ""),
        author=sketch.texts.get("author", ""),
        rules_text=sketch.texts.get("rules_text", ""),
        solution=stated_solution(sketch),
        reading=Reading(
            ignored=sketch.ignored,
            styles=styles,
            warnings=(*sketch.warnings, *warnings, *solution_warnings(sketch)),
        ),
        fog=sketch.fog,
    )


@contextmanager
def _as_mangled(editor: str) -> Iterator[None]:
    """The readers take the data's shape on trust, so any other shape ends here."""
    try:
        yield
    except InputError:
        raise
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise InputError(
            f"the {editor} data is mangled ({type(error).__name__}: {str(error)[:100]})"
        ) from None

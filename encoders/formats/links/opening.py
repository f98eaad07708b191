"""From a link, a bare payload or an editor's saved JSON to a puzzle."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from encoders.errors import InputError
from encoders.formats.drawings.read_as import chosen_meanings
from encoders.formats.drawings.recognition import styles_in
from encoders.formats.links import flagship_marks
from encoders.formats.links.fpuzzles import reader as fpuzzles
from encoders.formats.links.payloads import content_of
from encoders.formats.links.restyling import with_meanings
from encoders.formats.links.sketch import Sketch
from encoders.formats.links.stored_solution import solution_warnings, stated_solution
from encoders.formats.links.sudokumaker import reader as sudokumaker
from encoders.formats.links.sudokupad import reader
from encoders.formats.loading_options import ReadingOptions
from encoders.formats.native.cautions import broken_guesses
from encoders.formats.native.puzzle_file import EDITORS_KEYS
from encoders.model.puzzle import Puzzle
from encoders.model.reading import Reading
from encoders.model.rule import Rule
from encoders.model.styles import Meaning, Style
from encoders.rules.digits.givens import Givens


def read_link(text: str, options: ReadingOptions) -> Puzzle:
    content = content_of(text, options.fetch)
    return _to_puzzle(content, options) if isinstance(content, Sketch) else read_json(content, options)


def read_json(data: Any, options: ReadingOptions) -> Puzzle:
    if not isinstance(data, Mapping) or data.keys().isdisjoint(EDITORS_KEYS):
        raise InputError("the link is mangled: its payload holds no puzzle")
    if "grid" in data:
        editor, read = "fpuzzles", fpuzzles.read
    elif "formatVersion" in data:
        editor, read = "sudokumaker", sudokumaker.read
    else:
        editor, read = "sudokupad", reader.read
    with _as_mangled(editor):
        sketch = read(data)
        sketch.solution = list(sketch.solution)
    return _to_puzzle(sketch, options)


def _to_puzzle(sketch: Sketch, options: ReadingOptions) -> Puzzle:
    warnings: tuple[str, ...] = ()
    if options.read_as:
        sketch = flagship_marks.apply(sketch, options.read_as)
    else:
        warnings = tuple(flagship_marks.suggestions(sketch))
    undecorated = sketch.without_decoration()
    styles = styles_in(undecorated)
    meanings = chosen_meanings(options.read_as, styles)
    if options.guess:
        return _guessed_puzzle(sketch, styles, meanings, warnings)
    sketch = undecorated
    if sketch.stated_cages or (sketch.rules and sketch.texts.get("rules_text")):
        from encoders.formats.links import guessed

        sketch = guessed.without_guesses(sketch, styles, meanings)
    if meanings:
        sketch = with_meanings(sketch, styles, meanings)
    return _puzzle_of(sketch, [style for style in styles if style not in meanings], warnings)


def _guessed_puzzle(
    sketch: Sketch,
    styles: Sequence[Style],
    chosen: Mapping[Style, Sequence[Meaning]],
    warnings: Sequence[str],
) -> Puzzle:
    from encoders.formats.links import guessed, own_links

    own = own_links.read_own_rules(sketch, {part for style in chosen for part in style.parts})
    if own.sketch.rules != sketch.rules:
        left = {*own.sketch.elements, *(each.cage for each in own.sketch.stated_cages)}
        styles = [style for style in styles if not style.parts.isdisjoint(left)]
        warnings = list(flagship_marks.suggestions(own.sketch)) if warnings else []
    sketch, found = guessed.with_guesses(own.sketch.without_decoration(), own.other_prose, styles, chosen)
    decided = {style.name for style in chosen} | {each.style for each in found.guesses}
    undecided = [style for style in styles if style.name not in decided]
    puzzle = _puzzle_of(sketch, undecided, warnings)
    puzzle = guessed.with_prose_read(puzzle, found.prose, own_links.without_own_words(found.unread, puzzle))
    warnings = (*puzzle.reading.warnings, *broken_guesses(puzzle).values())
    return replace(puzzle, reading=replace(puzzle.reading, warnings=warnings))


def _puzzle_of(sketch: Sketch, undecided: Sequence[Style], warnings: Sequence[str]) -> Puzzle:
    standing = {stated.cage for stated in sketch.stated_cages}
    styles = tuple(style for style in undecided if not (style.is_stated and style.parts <= standing))
    rules: list[Rule] = list(dict.fromkeys(sketch.rules))
    if sketch.givens:
        rules.insert(0, Givens(sketch.givens))
    return Puzzle(
        sketch.layout,
        rules,
        title=sketch.texts.get("title", ""),
        author=sketch.texts.get("author", ""),
        rules_text=sketch.texts.get("rules_text", ""),
        solution=stated_solution(sketch),
        reading=Reading(
            ignored=sketch.ignored, styles=styles, warnings=(*warnings, *solution_warnings(sketch))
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
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise InputError(
            f"the {editor} data is mangled ({type(error).__name__}: {str(error)[:100]})"
        ) from None

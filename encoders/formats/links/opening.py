"""From a link, a bare payload or an editor's saved JSON to a puzzle."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from encoders.errors import InputError, quoted
from encoders.formats.drawings.choices import chosen_meanings
from encoders.formats.drawings.recognition import styles_in
from encoders.formats.links import (
    drawn_rules,
    grid_addresses,
    lz_string,
    shortened,
    sudokupad,
)
from encoders.formats.links.fpuzzles import reader as fpuzzles
from encoders.formats.links.restyling import with_meanings
from encoders.formats.links.sketch import Sketch, whole_number
from encoders.formats.links.sudokumaker import reader as sudokumaker
from encoders.formats.puzzle_file import EDITORS_KEYS, parse_json
from encoders.formats.reading_options import ReadingOptions
from encoders.model.cell import Cell
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.model.styles import Meaning, Style
from encoders.rules.givens import Givens

SUDOKUPAD_HOSTS = (
    "sudokupad.app",
    "beta.sudokupad.app",
    "app.crackingthecryptic.com",
    "test.crackingthecryptic.com",
)

_ADDRESS = re.compile(r"(?:https?://)?(?:www\.)?([\w.-]+\.[a-z]{2,})(?:/(.*))?", re.IGNORECASE | re.DOTALL)
_PREFIX = re.compile("fpuzzles|fpuz|scl|ctc")
_UNPACKED_AFTER_HOST = re.compile(
    r"(?:sudoku/|webapp/)?(?:\?puzzleid=)?(?:scl|ctc|fpuz|fpuzzles)?(\{.*\}|%7B.*(?:%7D|\}))(?:[?&#].*)?",
    re.IGNORECASE | re.DOTALL,
)


def read_link(text: str, options: ReadingOptions) -> Puzzle:
    text = text.strip()
    if text.startswith("{"):
        return read_json(_written_out(text), options)
    link = "".join(line.strip(" \t\r") for line in text.split("\n")).strip("<>\"'")
    if markdown := re.fullmatch(r"\[[^]]*\]\((.*)\)", link):
        link = markdown[1]
    address = _ADDRESS.fullmatch(link)
    if not address:
        return read_json(_unpacked(link.replace("&amp;", "&")), options)
    host, rest = address[1].lower(), address[2] or ""
    if host in grid_addresses.READERS:
        return _to_puzzle(grid_addresses.READERS[host](rest), options)
    return read_json(_unpacked(_payload(host, rest, options.fetch)), options)


def _payload(host: str, rest: str, fetch: bool) -> str:
    if host in SUDOKUPAD_HOSTS and (unpacked := _UNPACKED_AFTER_HOST.fullmatch(rest)):
        return unpacked[1] if unpacked[1].startswith("{") else unquote(unpacked[1])
    if "penpa" in f"{host}/{rest[:40]}".lower():
        raise InputError("this is a Penpa+ link, which only draws its puzzle and cannot be read")
    if query := re.search(r"[?&#](?:load|puzzle|puzzleid)=([^&#]*)", rest):
        if host not in SUDOKUPAD_HOSTS:
            return query[1]
        rest = query[1]
    if host == "f-puzzles.com" or host == "tinyurl.com":
        raise InputError("this is a short link; open it, and export the long one, which has ?load= in it")
    if host not in SUDOKUPAD_HOSTS:
        raise InputError(
            f"a link to {quoted(host)} cannot be read; "
            "only f-puzzles, SudokuPad, SudokuMaker, SudokuWiki, puzz.link and ISS"
        )
    puzzle_id = unquote(re.split("[?&#]", re.sub("^(sudoku|webapp)/", "", rest))[0])
    if _PREFIX.match(puzzle_id) and len(puzzle_id) > 40:
        return puzzle_id
    if puzzle_id.startswith("scf") and len(puzzle_id) > 20:
        raise InputError("a SudokuPad link of the scf kind cannot be read; give its givens as a text grid")
    if not re.fullmatch(r"[\w-]+(/[\w-][\w .-]*)*/?", puzzle_id):
        raise InputError("the link names no puzzle")
    if not fetch:
        raise InputError(f"this short link's puzzle is kept on {host}; add --fetch to download it")
    from encoders.formats.links.fetching import fetch_puzzle

    return fetch_puzzle(host, puzzle_id.rstrip("/")).strip()


def _unpacked(payload: str) -> Any:
    if payload.startswith("{"):
        return _written_out(payload)
    packed = _PREFIX.sub("", payload, 1) if _PREFIX.match(payload) else payload
    try:
        return _json_or_shortened(lz_string.decompress(packed))
    except InputError:
        for repaired in _with_one_slash_doubled(packed):
            with suppress(InputError):
                return _json_or_shortened(lz_string.decompress(repaired))
        raise


def _with_one_slash_doubled(packed: str) -> Iterator[str]:
    """Some programs collapse // in a path. Each guess costs an unpacking, so only a few are made."""
    if len(packed) < 20_000:
        for slash in list(re.finditer("/", packed))[:20]:
            yield packed[: slash.end()] + "/" + packed[slash.end() :]


def _written_out(text: str) -> Any:
    """A puzzle that is not packed: JSON, or SudokuPad's shortened form, whose keys have no quotes."""
    if re.match(r'\{\s*"', text):
        return parse_json(text)
    try:
        return shortened.parse(text)
    except (ValueError, RecursionError):
        raise InputError("this begins with {, but is neither JSON nor a whole SudokuPad puzzle") from None


def _json_or_shortened(text: str) -> Any:
    for parse in (json.loads, shortened.parse):
        with suppress(ValueError, RecursionError):
            return parse(text)
    raise InputError("the link is mangled: its payload does not unpack to a puzzle")


def read_json(data: Any, options: ReadingOptions) -> Puzzle:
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
    return _to_puzzle(sketch, options)


def _to_puzzle(sketch: Sketch, options: ReadingOptions) -> Puzzle:
    warnings: tuple[str, ...] = ()
    if options.read_as:
        sketch = drawn_rules.apply(sketch, options.read_as)
    else:
        warnings = tuple(drawn_rules.suggestions(sketch))
    undecorated = sketch.without_decoration()
    styles = styles_in(undecorated)
    meanings = chosen_meanings(options.read_as, styles)
    if options.guess:
        return _guessed_puzzle(sketch, styles, meanings, warnings)
    sketch = undecorated
    if meanings:
        sketch = with_meanings(sketch, styles, meanings)
    undecided = [style for style in styles if style not in meanings and not style.is_stated]
    return _puzzle_of(sketch, undecided, warnings)


def _guessed_puzzle(
    sketch: Sketch,
    styles: Sequence[Style],
    chosen: Mapping[Style, Sequence[Meaning]],
    warnings: Sequence[str],
) -> Puzzle:
    from encoders.formats.links import guessed, own_links

    own = own_links.read_own_rules(sketch, {part for style in chosen for part in style.parts})
    if own.guesses:
        left = {*own.sketch.elements, *(each.cage for each in own.sketch.stated_cages)}
        styles = [style for style in styles if not style.parts.isdisjoint(left)]
        warnings = list(drawn_rules.suggestions(own.sketch)) if warnings else []
    sketch, found = guessed.with_guesses(own.sketch.without_decoration(), own.other_prose, styles, chosen)
    decided = {style.name for style in chosen} | {each.style for each in found.guesses}
    undecided = [replace(style, is_stated=False) for style in styles if style.name not in decided]
    puzzle = replace(_puzzle_of(sketch, undecided, warnings), guessed=found.guesses)
    return replace(
        puzzle,
        guessed=(*own.guesses, *found.guesses),
        left_unread=own_links.without_own_words(found.unread, puzzle),
        warnings=[*warnings, *guessed.contradictions(puzzle, styles)],
    )


def _puzzle_of(sketch: Sketch, undecided: Sequence[Style], warnings: Sequence[str]) -> Puzzle:
    rules: list[Rule] = list(dict.fromkeys(sketch.rules))
    if sketch.givens:
        rules.insert(0, Givens(sketch.givens))
    return Puzzle(
        sketch.layout,
        rules,
        title=sketch.texts.get("title", ""),
        author=sketch.texts.get("author", ""),
        rules_text=sketch.texts.get("rules_text", ""),
        solution=_stated_solution(sketch),
        ignored=sketch.ignored,
        _styles=tuple(undecided),
        warnings=warnings,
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


def _stated_solution(sketch: Sketch) -> dict[Cell, int]:
    """The digits that the setter stored. A dot or a letter in a cell states nothing."""
    if len(sketch.solution) != len(sketch.layout.cells):
        return {}
    digits = zip(sketch.layout.cells, map(whole_number, sketch.solution), strict=True)
    return {cell: digit for cell, digit in digits if digit is not None and digit in sketch.layout.digits}

"""From whatever a setter opens or pastes to the text of a puzzle file."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files
from typing import Any

from encoders.analysis.publish.original import original_picture
from encoders.errors import InputError
from encoders.formats.drawings.meanings import rules_for
from encoders.formats.loading import is_puzzle_file, parse
from encoders.formats.native.puzzle_file import read_toml
from encoders.formats.native.puzzle_writer import table_lines, to_table, write_toml
from encoders.formats.native.style_blocks import block_of, undecided_styles
from encoders.model.cell import parse_cells
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.styles import Style
from encoders.rules.digits.cages import Killer
from encoders.rules.digits.sums import Sum
from encoders.rules.lint import broken_guesses
from encoders.web.document import Table
from encoders.web.style_entries import entry_for, meaning_in

_OPTION = re.compile(r"add --as [\w-]+$")


def new_text(size: int = 9, grids: str = "") -> str:
    return write_toml(Puzzle(Layout(size, grids=parse_cells(grids))))


def examples() -> dict[str, str]:
    paths = sorted(files(__package__).joinpath("examples").iterdir(), key=lambda path: path.name)
    return {path.name.removesuffix(".toml"): path.read_text(encoding="utf-8") for path in paths}


def opened(text: str, read_as: str, guess: bool, fetch: bool) -> dict[str, Any]:
    """A puzzle file stays as it is. A link becomes one that names each style, for the legend to work on."""
    if is_puzzle_file(text):
        read_toml(text.removeprefix("\ufeff"))
        return {"text": text.removeprefix("\ufeff"), "is_in_doubt": False}
    guessed = parse(text, read_as or None, guess=True, fetch=fetch)
    if not (guessed.reading.is_guess or guessed.ignored or guessed.warnings or guessed.rules_text):
        return {"text": write_toml(guessed), "is_in_doubt": False}
    plain = parse(text, read_as or None, fetch=fetch)
    puzzle = guessed if guess else plain
    in_the_legend = broken_guesses(puzzle).values()
    return {
        "text": _file_of(_with_cages_named(puzzle) if guessed.reading.is_guess else puzzle, plain.styles),
        "is_in_doubt": True,
        "warnings": [
            _OPTION.sub("tick its box above", each) for each in puzzle.warnings if each not in in_the_legend
        ],
        "original": "" if plain.reading.drawing is None else original_picture(plain),
        "kinds": [rule.kind for rule in plain.rules],
        "lookalikes": {style.name: list(map(str, style.lookalikes)) for style in plain.styles},
    }


def _with_cages_named(puzzle: Puzzle) -> Puzzle:
    """An editor states every cage as a killer cage, whatever the setter means by it. So those are a style."""
    taken = {rule.origin.style for rule in puzzle.rules} | {style.name for style in puzzle.styles}
    names = {Killer: "other cage" if "cage" in taken else "cage", Sum: "sum cage"}
    others, cages = [], []
    for rule in puzzle.rules:
        if type(rule) in names and not (rule.origin.style or rule.origin.guessed):
            cages.append(rule.with_origin(rule.origin._replace(style=names[type(rule)])))
        else:
            others.append(rule)
    return replace(puzzle, rules=[*others, *sorted(cages, key=lambda rule: rule.origin.style)])


def _file_of(puzzle: Puzzle, drawn: Sequence[Style]) -> str:
    """It has no comments on what is left to do, which the legend would soon make untrue."""
    table = to_table(puzzle)
    entries = [dict(entry) for entry in table["rules"]]
    for style in drawn:
        entries = _keeping_marks(style, entries, puzzle)
    entries += [block_of(style, puzzle.layout) for style in undecided_styles(puzzle)]
    return "\n".join(table_lines(table | {"rules": entries})) + "\n"


def _keeping_marks(style: Style, entries: list[Table], puzzle: Puzzle) -> list[Table]:
    """The entries, with those of the style written so that its marks can be given another meaning."""
    rules = [rule for rule in puzzle.rules if rule.origin.style == style.name]
    meanings = [guess.meaning for guess in puzzle.guessed if guess.style == style.name]
    meanings += [meaning_in(entry, style) for entry in entries if entry.get("style") == style.name]
    kept = [entry for entry in entries if entry.get("style") != style.name]
    for meaning in meanings:
        with suppress(InputError):  # Lines that fork or cross become rules of another kind.
            meant = rules_for(style, meaning, puzzle.layout)
            origins = [rule.origin for rule in rules if rule in meant]
            # A rule that two styles state is in the puzzle only once, but each style must keep its mark.
            if origins and set(meant) <= set(puzzle.rules):
                stated = dict.fromkeys(sentence for origin in origins for sentence in origin.sentences)
                kept.append(entry_for(style, meaning, origins[0]._replace(sentences=tuple(stated)), puzzle))
                rules = [rule for rule in rules if rule not in meant]
    return entries if rules else kept

"""From whatever a setter opens or pastes to the text of a puzzle file."""

from dataclasses import replace
from importlib.resources import files
from typing import Any

from encoders.formats.drawings.forms import kinds_fitting
from encoders.formats.drawings.legend import usual_kinds
from encoders.formats.drawings.read_as import DECORATION
from encoders.formats.loading import is_puzzle_file, parse
from encoders.formats.native.puzzle_writer import write_toml
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle


def new_text(size: int = 9) -> str:
    return write_toml(Puzzle(Layout(size)))


def examples() -> dict[str, str]:
    paths = sorted(files(__package__).joinpath("examples").iterdir(), key=lambda path: path.name)
    return {path.name.removesuffix(".toml"): path.read_text(encoding="utf-8") for path in paths}


def opened(text: str, read_as: str, guess: bool, fetch: bool) -> dict[str, Any]:
    """A puzzle file stays as it is. A link comes with a legend of its drawings, for the setter to confirm."""
    if is_puzzle_file(text):
        return {"text": text, "legend": [], "notes": [], "is_in_doubt": False}
    plain = parse(text, fetch=fetch)
    puzzle = parse(text, read_as or None, guess=guess, fetch=fetch)
    legend = []
    for style in plain.reading.styles:
        usual = usual_kinds(style, plain.layout)
        legend.append(
            {
                "name": style.name,
                "count": len(style.marks),
                "guess": " and ".join(
                    str(each).partition(" = ")[2]
                    for each in puzzle.reading.guessed
                    if each.style == style.name
                ),
                "kinds": list(dict.fromkeys([*usual, DECORATION, *kinds_fitting(style.form)])),
            }
        )
    named = {style.name for style in plain.reading.styles}
    beside_the_legend = tuple(each for each in puzzle.reading.guessed if each.style not in named)
    notes = replace(puzzle.reading, guessed=beside_the_legend, styles=()).notes()
    notes = [*(note[0].upper() + note[1:] for note in notes), *puzzle.reading.warnings]
    return {
        "text": write_toml(puzzle),
        "legend": legend,
        "notes": notes,
        "is_in_doubt": bool(legend or notes),
    }

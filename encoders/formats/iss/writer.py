"""From a puzzle to an ISS string."""

from encoders.errors import InputError, at
from encoders.formats.iss import reader
from encoders.formats.iss.entry import Writer
from encoders.formats.iss.layout_writer import LayoutWriter
from encoders.formats.iss.table import TABLE
from encoders.model.puzzle import Puzzle
from encoders.rules.digits.doppelganger import Doppelganger
from encoders.rules.digits.ranks import FullRank


def write(puzzle: Puzzle) -> str:
    has_doppelganger = any(isinstance(rule, Doppelganger) for rule in puzzle.all_rules())
    layout_writer = LayoutWriter(puzzle.layout, has_doppelganger)
    writer = Writer(puzzle, layout_writer, TABLE)
    items = [*layout_writer.items(), *_tie_setting(puzzle)]
    for rule in puzzle.rules:
        items += writer.items(rule)
    text = "".join(items)
    with at("ISS cannot state this puzzle"):
        reader.read(text)  # Its constraints have bounds that ours lack, such as no empty lists.
    return text


def _tie_setting(puzzle: Puzzle) -> list[str]:
    """Each of our full-rank clues says whether it may tie. ISS has one setting for them all."""
    ties = {rule.may_tie for rule in puzzle.all_rules() if isinstance(rule, FullRank)}
    if len(ties) > 1:
        raise InputError("ISS cannot let some full-rank clues tie and not others")
    return [".FullRankTies~any"] if ties == {True} else []

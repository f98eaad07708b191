"""The rules as data in a Penpa+ link: a last parameter, which the editor ignores and does not pass on."""

import json
from urllib.parse import unquote

from encoders.errors import InputError
from encoders.formats.links.fpuzzles import embedded_rules
from encoders.formats.links.fpuzzles.reader import EMBEDDED_RULES
from encoders.formats.links.penpa.packing import pack, unpack
from encoders.formats.native.puzzle_file import parse_json
from encoders.model.puzzle import Puzzle
from encoders.rules.digits.givens import given_digits


def added_to(packed: str, puzzle: Puzzle) -> str:
    """`packed` is all that follows `p=`."""
    data = embedded_rules.embed({"link": f"m=solve&p={packed}"}, puzzle).get(EMBEDDED_RULES)
    return f"{packed}&{EMBEDDED_RULES}={pack(json.dumps(data))}" if data else packed


def read(parameters: str, shown: Puzzle) -> Puzzle:
    """The hash covers all that comes before the data. Anyone can compute it, so the givens must fit too."""
    link, _, packed = unquote(parameters).replace(" ", "+").partition(f"&{EMBEDDED_RULES}=")
    puzzle = embedded_rules.read({"link": link, EMBEDDED_RULES: parse_json(unpack(packed))}, shown)
    drawn = given_digits(shown)
    for cell, digit in given_digits(puzzle).items():
        if drawn.get(cell) != digit:
            raise InputError(f"they have a given {digit} at {cell}, which the link does not draw")
    return puzzle

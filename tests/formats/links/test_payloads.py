import json
import re
from random import Random
from urllib.parse import quote

import pytest

from encoders import InputError, load
from encoders.formats.links import lz_string
from encoders.formats.links.payloads import content_of

DATA = {"size": 4, "grid": [[{"value": 1, "given": True}, {}, {}, {}], *[[{}] * 4] * 3], "antiking": True}
PACKED = lz_string.compress(json.dumps(DATA))
GRID = "090030005700180000005090841200051498000200030004809050473006000000500600000008079"


@pytest.mark.parametrize(
    "link",
    [
        f"https://alpha.sudokupad.app/fpuzzles{PACKED}",
        f"https://example.org/mirror/pad/fpuz{PACKED}?setting=1",
        f"https://example.org/#{PACKED}",
        f"https://example.org?data={PACKED}&x=1",
        f"http://localhost:8080/fpuz{PACKED}",
        f"https:/sudokupad.app/fpuz{PACKED}",
        "https://example.org/url?to=" + quote(f"https://f-puzzles.com/?load={quote(PACKED)}", safe=""),
    ],
    ids=range(7),
)
def test_a_payload_is_read_on_any_host(link):
    assert load(link) == load(json.dumps(DATA))


def shortened(grid):
    letters = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx"
    return "".join(letters[int(run[0]) + 10 * (len(run) - 1)] for run in re.findall(".0{0,5}", grid))


@pytest.mark.parametrize(
    "link",
    [
        f"https://sudokuexchange.com/play/?s={GRID}&d=2",
        f"https://sudokuexchange.com/play/?s={shortened(GRID)}",
        f"https://sudoku.coach/en/play/{GRID}",
    ],
)
def test_a_grid_in_the_address(link):
    assert load(link) == load(GRID)


def test_a_grid_on_an_unknown_site_may_have_further_rules():
    link = f"https://example.org/x-sudoku?puzzle={GRID}"
    assert load(link).rules == load(GRID).rules
    with pytest.raises(InputError, match=r"unknown site \(example.org\)"):
        load(link, strict=True)


def collapsed(seed):
    """Some data, and its link with each // collapsed. Long runs in the data make // likely."""
    random = Random(seed)
    data = {"cells": [[random.randrange(9)] * random.randrange(120) for _ in range(150)]}
    packed = lz_string.compress(json.dumps(data))
    shorter = re.sub("/+", "/", packed)
    return data, f"https:/sudokupad.app/scl{shorter}", len(packed) - len(shorter)


@pytest.mark.parametrize(("seed", "slashes"), [(0, 1), (40, 2), (41, 3)])
def test_collapsed_slashes_are_put_back(seed, slashes):
    data, link, lost = collapsed(seed)
    assert (content_of(link, fetch=False), lost) == (data, slashes)


def test_a_payload_with_two_repairs_is_refused():
    _, link, _ = collapsed(8)
    with pytest.raises(InputError, match="several places"):
        load(link)


def test_a_solution_in_an_address_is_not_its_puzzle():
    solution = "".join(str((3 * row + row // 3 + column) % 9 + 1) for row in range(9) for column in range(9))
    assert load(f"https://example.org/?solution={solution}&puzzle={GRID}").rules == load(GRID).rules

"""Each tool of the page draws its clue in a real browser."""

from selenium.webdriver import Keys

from encoders import load
from encoders.web.edits import edited
from encoders.web.tools import palette
from tests.web.page import Page, Server

CELL, PAIR, DIAGONAL = [(2, 2)], [(2, 2), (2, 3)], [(1, 1), (2, 2)]
SQUARE = [(row, column) for row in (1, 2, 3) for column in (1, 2, 3)]
CELLS = {
    "none": [],
    "line": [(2, 1), (2, 2), (2, 3), (2, 4)],
    "area": [(1, 1), (1, 2), (2, 2), (3, 2), (3, 1), (2, 1)],
    "cells": CELL,
    "edge": PAIR,
    "corner": [(2, 2), (2, 3), (3, 2), (3, 3)],
    "outside": [(0, 2)],
    "diagonal": [(0, 4), (1, 5)],
}
CLICKS = {"edge": [(2, 2.45)], "corner": [(2.45, 2.45)]}

# Some rules ask for more than their gesture. These tables go by a tool's name, or by either half of it.
OWN_CELLS = {
    **dict.fromkeys(["box-path:arrows", "posts"], DIAGONAL),
    **dict.fromkeys(["loop:walls", "path:walls", "paths:walls", "jumps", "ends", "galaxies:clues"], PAIR),
    **dict.fromkeys(["chaos-arrow", "chaos-count"], CELL),
    "magic-square": SQUARE,
    **dict.fromkeys(["rows_lack", "columns_lack", "boxes_lack"], CELLS["area"]),
}
SETTINGS = {
    **{key: {"groups": "r1c1 r1c2; r3c3 r3c4"} for key in ["clone", "equal-sums", "same-values"]},
    **{key: {"groups": "[[1, 2], [3, 4]]"} for key in ["global-groups", "group-line"]},
    **{key: {"counter": "r1c1"} for key in ["count-distinct", "region-count"]},
    "automaton": {"transitions": "[[0, 0, 1, 2, 3, 4]]", "accept": "0"},
    "connected-values": {"digits": "1 2 3"},
    "custom": {"require": "sum(cells) > clue"},
    "pill-arrow": {"pill": "r1c1 r1c2"},
    "regex": {"pattern": "1.*"},
    "table": {"allowed": "[[1, 2, 3, 4]]"},
    "unknown": {"name": "total", "values": "3-5"},
}
NUMBERS = {"look-and-say": "21"}
FILES = {
    **dict.fromkeys(
        [
            "chaos-arrow",
            "chaos-count",
            "chaos-construction",
            "different-regions",
            "same-region",
            "region-count",
        ],
        'size = 6\nregions = "deduced"\n',
    ),
    **dict.fromkeys(
        ["paths:through", "paths:avoid", "paths:walls", "paths:posts", "paths:jumps"],
        'size = 6\n[[rules]]\nkind = "paths"\nends = ["r1c1 r6c6"]\n',
    ),
    "doppelganger": 'size = 6\ndigits = "0-6"\n',
    "magic-square": "size = 9\n",
}

NEVER_SEARCH = """
const send = window.fetch;
window.fetch = (address, options) =>
  address.endsWith("/ask") ? new Promise(() => {}) : send(address, options);
"""
START = """
const [text, label, done] = arguments;
import("./store.js").then(({ store }) => store.replace(text)).then(() => {
  [...document.querySelectorAll("#palette button")].findLast((each) => each.textContent === label).click();
  done();
});
"""


def entry_for(name, table, default):
    return next((table[key] for key in (name, *name.split(":")) if key in table), default)


def draw(page, tool, cells):
    if cells == SQUARE:  # Its order is no one stroke's.
        page.press("Several strokes")
        for row in (1, 2, 3):
            page.drag((row, 1), (row, 3))
        page.keys(Keys.ENTER)
    elif cells:
        page.drag(*CLICKS.get(tool["gesture"], cells))
    else:
        page.keys(Keys.ENTER)


def test_every_tool_writes_what_was_drawn(browser, tmp_path):
    with Server(tmp_path, "mine.toml") as server:
        page = Page(browser, server.address)
        browser.execute_script(NEVER_SEARCH)
        for tool in palette():
            name = tool["name"]
            before = entry_for(name, FILES, "size = 6\n")
            cells = entry_for(name, OWN_CELLS, CELLS[tool["gesture"]])
            settings = {"count": "2"} if name == "paths" else entry_for(name, SETTINGS, {})
            number = {tool["number"]: entry_for(name, NUMBERS, "5")} if tool["number"] else {}
            expected = edited(before, "place", {"tool": name, "cells": cells, "typed": settings | number})
            assert load(expected) != load(before), name

            browser.execute_async_script(START, before, tool["label"])
            page.fill("#tool", **settings)
            draw(page, tool, cells)
            if number:
                page.keys(*number.values(), Keys.ENTER)
            page.wait(lambda before=before: page.text != before or page.words("#tool .error"))
            assert page.text == expected, (name, page.words("#tool .error"))

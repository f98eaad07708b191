"""How soon the page has its answer after an edit, and whether the server's memory grows with the edits.

Usage: python -m benchmarks.page COLLECTION.jsonl EDITS. Each edit gives a right digit, or clears it again.
"""

import json
import random
import sys
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles

import psutil

import encoders
from benchmarks.server import Server, serving
from encoders.model.clues import PuzzleClues


def drafts(collection: str) -> Iterator[tuple[str, list[int], int]]:
    """Each puzzle without a fifth of its clues, as a setter has it on the way, and a digit that fits it."""
    chance = random.Random(0)
    for line in Path(collection).read_text("utf-8").splitlines():
        result = encoders.check(encoders.load(json.loads(line)["input"]))
        clues = PuzzleClues(result.puzzle)
        draft = clues.keeping(chance.sample(clues.all, len(clues.all) - len(clues.all) // 5))
        cell = chance.choice(draft.layout.cells)
        yield encoders.convert(draft).text, [cell.row, cell.column], result.solutions[0][cell]


def seconds_for_edit(server: Server, text: str, cell: list[int], digit: int | None) -> float:
    """The page's three requests, one after the other."""
    began = time.perf_counter()
    edit = {"text": text, "name": "set_givens", "arguments": {"cells": [cell], "digit": digit}}
    [text] = server.post("edit", edit)
    list(server.post("view", {"text": text, "version": ""}))
    *_, answer = server.post("ask", {"question": "verdict", "text": text})
    assert "picture" in answer
    return time.perf_counter() - began


def megabytes(server: psutil.Process) -> float:
    return sum(float(each.memory_info().rss) for each in (server, *server.children())) / 1e6


def main(collection: str, edits: str) -> None:
    plan = [(text, cell, each) for text, cell, digit in drafts(collection) for each in (digit, None)]
    seconds = []
    with serving() as server:
        for number, edit in enumerate(islice(cycle(plan), int(edits)), 1):
            seconds.append(seconds_for_edit(server, *edit))
            if number % (int(edits) // 6) == 0:
                print(f"after {number} edits: {megabytes(psutil.Process(server.pid)):.0f} MB")
    print(f"median {median(seconds):.3f} s; nine in ten within {quantiles(seconds, n=10)[-1]:.3f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])

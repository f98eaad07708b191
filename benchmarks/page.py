"""How soon the page has its answer after an edit, and whether the server's memory grows with the edits.

Usage: python -m benchmarks.page COLLECTION.jsonl EDITS. Each edit gives a right digit, or clears it again.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

import psutil

import encoders
from encoders.model.clues import PuzzleClues

SERVE = [sys.executable, str(Path(__file__).parent.parent / "cli.py"), "serve", "--no-browser"]


def drafts(collection: str) -> Iterator[tuple[str, list[int], int]]:
    """Each puzzle without a fifth of its clues, as a setter has it on the way, and a digit that fits it."""
    chance = random.Random(0)
    for line in Path(collection).read_text("utf-8").splitlines():
        result = encoders.check(encoders.load(json.loads(line)["input"]))
        clues = PuzzleClues(result.puzzle)
        draft = clues.keeping(chance.sample(clues.all, len(clues.all) - len(clues.all) // 5))
        cell = chance.choice(draft.layout.cells)
        yield encoders.convert(draft).text, [cell.row, cell.column], result.solutions[0][cell]


def post(address: str, name: str, /, **body: Any) -> Any:
    """The last line of the reply."""
    origin = {"Origin": address.rsplit("/", 2)[0]}
    request = Request(f"{address}api/{name}", json.dumps(body).encode(), origin)
    with build_opener(ProxyHandler({})).open(request) as response:
        return json.loads(response.readlines()[-1])


def seconds_for_edit(address: str, text: str, cell: list[int], digit: int | None) -> float:
    """The page's three requests, one after the other."""
    began = time.perf_counter()
    text = post(address, "edit", text=text, name="set_givens", arguments={"cells": [cell], "digit": digit})
    post(address, "view", text=text, version="")
    assert "picture" in post(address, "ask", question="verdict", text=text)
    return time.perf_counter() - began


def megabytes(server: psutil.Process) -> float:
    return sum(float(each.memory_info().rss) for each in (server, *server.children())) / 1e6


def main(collection: str, edits: str) -> None:
    plan = [(text, cell, each) for text, cell, digit in drafts(collection) for each in (digit, None)]
    with tempfile.TemporaryDirectory() as state:
        environment = os.environ | {"XDG_STATE_HOME": state}
        with subprocess.Popen(SERVE, stdout=subprocess.PIPE, text=True, env=environment) as server:
            assert server.stdout
            address, seconds = server.stdout.readline().strip(), []
            try:
                for number, edit in enumerate(islice(cycle(plan), int(edits)), 1):
                    seconds.append(seconds_for_edit(address, *edit))
                    if number % (int(edits) // 6) == 0:
                        print(f"after {number} edits: {megabytes(psutil.Process(server.pid)):.0f} MB")
            finally:
                server.terminate()
    print(f"median {median(seconds):.3f} s; nine in ten within {quantiles(seconds, n=10)[-1]:.3f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])

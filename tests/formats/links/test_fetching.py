"""Every connection here goes to a server of the test's own, on loopback."""

import json
import time
from contextlib import suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from textwrap import wrap
from threading import Thread

import pytest

from encoders import InputError, convert, load
from encoders.formats.links import fetching

PUZZLE = "1.....2..3.....4"
CELLS = [[{} if symbol == "." else {"value": symbol} for symbol in row] for row in wrap(PUZZLE, 4)]
HOSTS = ["sudokupad.app", "sudokupad.svencodes.com", "firebasestorage.googleapis.com"]
OLD_PUZZLES = {"old": "/ctclegacy/old", "oldest": "/v0/b/sudoku-sandbox.appspot.com/o/oldest?alt=media"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        name = self.path.partition("?")[0].rpartition("/")[2]
        if name in OLD_PUZZLES and self.path != OLD_PUZZLES[name]:
            name = "gone"
        self.send_response({"moved": 302, "gone": 404}.get(name, 200))
        self.send_header("Location", "/api/puzzle/good")
        self.end_headers()
        with suppress(OSError):
            for _ in range(100 * (name == "slow")):
                self.wfile.write(b" ")
                time.sleep(0.05)
            link = convert(PUZZLE, "sudokupad").text
            bodies = {"huge": "x" * 3_000_000, "oldest": json.dumps({"cells": CELLS})}
            self.wfile.write(bodies.get(name, link.removeprefix("https://sudokupad.app/")).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as local:
        local.paths, local.hosts = [], []
        Thread(target=local.serve_forever, args=(0.01,)).start()
        monkeypatch.setattr(
            fetching,
            "connect",
            lambda host: local.hosts.append(host) or HTTPConnection(*local.server_address),
        )
        yield local
        local.shutdown()


def test_one_request_goes_to_the_links_own_host(server):
    assert (
        load("https://app.crackingthecryptic.com/sudoku/ann/good?x=1", fetch=True).rules == load(PUZZLE).rules
    )
    assert (server.hosts, server.paths) == (["app.crackingthecryptic.com"], ["/api/puzzle/ann/good"])


@pytest.mark.parametrize(("name", "requests"), [("old", 2), ("oldest", 3)])
def test_an_older_puzzle_is_found_where_sudokupad_looks(server, name, requests):
    assert load(f"https://sudokupad.app/{name}", fetch=True).rules == load(PUZZLE).rules
    assert server.hosts == HOSTS[:requests]


@pytest.mark.parametrize(
    ("link", "fetch"),
    [
        ("https://sudokupad.app/good", False),
        ("https://sudokupad.app.example.com/good", True),
        ("https://sudokupad.app@example.com/good", True),
        ("https://sudokupad.app/../good", True),
    ],
)
def test_no_request_is_made_unasked_or_elsewhere(server, link, fetch):
    with pytest.raises(InputError):
        load(link, fetch=fetch)
    assert server.hosts == []


@pytest.mark.parametrize(
    ("name", "message"), [("moved", "302"), ("gone", "404"), ("huge", "too large"), ("slow", "too long")]
)
def test_limits(server, monkeypatch, name, message):
    if name == "slow":
        monkeypatch.setattr(fetching, "SECONDS", 0.2)
    with pytest.raises(InputError, match=message):
        load(f"https://sudokupad.app/{name}", fetch=True)
    assert server.hosts == (HOSTS[:1] if name == "huge" else HOSTS)
    assert "/api/puzzle/good" not in server.paths

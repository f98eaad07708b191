"""The only code that uses the network: downloading a puzzle that SudokuPad keeps on a server."""

import socket
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from threading import Event, Timer
from urllib.parse import quote

from encoders import limits
from encoders.errors import InputError

SECONDS = 10.0


def connect(host: str) -> HTTPConnection:
    return HTTPSConnection(host, timeout=SECONDS)


def fetch_puzzle(host: str, puzzle_id: str) -> str:
    """Ask the link's host, and then the two stores of older puzzles, as SudokuPad's own loader does."""
    name = quote(puzzle_id, safe="")
    places = [
        (host, f"/api/puzzle/{quote(puzzle_id)}"),
        ("sudokupad.svencodes.com", f"/ctclegacy/{name}"),
        ("firebasestorage.googleapis.com", f"/v0/b/sudoku-sandbox.appspot.com/o/{name}?alt=media"),
    ]
    failures = []
    for server, path in places:
        try:
            return _download(server, path)
        except (OSError, HTTPException) as error:
            failures.append(f"{server}: {error}")
    raise InputError(f"the link's puzzle could not be fetched ({'; '.join(failures)})")


def _download(host: str, path: str) -> str:
    """No redirect is followed and no proxy is used, so no other host is ever contacted."""
    with closing(connect(host)) as connection:
        connection.connect()
        # A socket's own time-out starts again with every byte.
        late = Event()
        watchdog = Timer(SECONDS, _cut, [connection.sock, late])
        watchdog.start()
        try:
            connection.request("GET", path, headers={"User-Agent": "gridproof"})
            response = connection.getresponse()
            body = response.read(limits.FETCHED_BYTES + 1)
        finally:
            watchdog.cancel()
    if late.is_set():
        raise TimeoutError("it took too long")
    if response.status != 200:
        raise HTTPException(f"it answered with status {response.status}")
    limits.enforce(len(body), limits.FETCHED_BYTES, "bytes in a fetched puzzle")
    return body.decode(errors="replace")


def _cut(open_socket: socket.socket, late: Event) -> None:
    late.set()
    with suppress(OSError):
        open_socket.shutdown(socket.SHUT_RDWR)

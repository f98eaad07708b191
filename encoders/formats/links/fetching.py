"""The only code that uses the network: one request for a puzzle that SudokuPad keeps on its server."""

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
    """No redirect is followed and no proxy is used, so no other host is ever contacted."""
    try:
        with closing(connect(host)) as connection:
            connection.connect()
            # A socket's own time-out starts again with every byte.
            late = Event()
            watchdog = Timer(SECONDS, _cut, [connection.sock, late])
            watchdog.start()
            try:
                connection.request(
                    "GET", f"/api/puzzle/{quote(puzzle_id)}", headers={"User-Agent": "gridproof"}
                )
                response = connection.getresponse()
                body = response.read(limits.FETCHED_BYTES + 1)
                if late.is_set():
                    raise TimeoutError("it took too long")
            finally:
                watchdog.cancel()
    except (OSError, HTTPException) as error:
        raise InputError(f"the link could not be fetched from {host}: {error}") from None
    if response.status != 200:
        raise InputError(f"{host} has no puzzle for this link: it answered with status {response.status}")
    limits.enforce(len(body), limits.FETCHED_BYTES, "bytes in a fetched puzzle")
    return body.decode(errors="replace")


def _cut(open_socket: socket.socket, late: Event) -> None:
    late.set()
    with suppress(OSError):
        open_socket.shutdown(socket.SHUT_RDWR)

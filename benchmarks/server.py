"""The page's server, and requests to it as the page makes them."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from urllib.request import ProxyHandler, Request, build_opener

from benchmarks.timing import GRIDPROOF

_OPENER = build_opener(ProxyHandler({}))


class Server(NamedTuple):
    address: str
    pid: int

    def post(self, name: str, body: dict[str, Any], timeout: float | None = None) -> Iterator[Any]:
        """Each line of the reply, as it comes. The `timeout` is for each line."""
        origin = {"Origin": self.address.rsplit("/", 2)[0]}
        request = Request(f"{self.address}api/{name}", json.dumps(body).encode(), origin)
        with _OPENER.open(request, timeout=timeout) as response:
            yield from map(json.loads, response)


@contextmanager
def serving() -> Iterator[Server]:
    command = [*GRIDPROOF, "serve", "--no-browser"]
    with tempfile.TemporaryDirectory() as state:
        environment = os.environ | {"XDG_STATE_HOME": state}  # The user's own draft stays as it is.
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
            assert process.stdout
            try:
                yield Server(process.stdout.readline().strip(), process.pid)
            finally:
                process.terminate()

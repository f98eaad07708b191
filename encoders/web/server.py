"""Running the page on this machine."""

import secrets
import socket
from collections.abc import Callable
from contextlib import closing

import uvicorn

from encoders.errors import InputError
from encoders.web import questions
from encoders.web.app import make_app
from encoders.web.guard import Guard
from encoders.web.storage import Storage
from encoders.web.workers import Workers

_LOOPBACK = "127.0.0.1"


def serve(storage: Storage, port: int, may_fetch: bool, announce: Callable[[str], None]) -> None:
    """Serve until interrupted. `announce` gets the page's address as soon as it can be opened."""
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        raise InputError(f"cannot listen on port {port}: {error.strerror}") from None
    port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
    with listener, closing(Workers(questions.warm_up)) as workers:
        app = Guard(make_app(token, storage, workers, may_fetch), token, port)
        config = uvicorn.Config(
            app,
            log_level="warning",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=1,
        )
        announce(f"http://{_LOOPBACK}:{port}/{token}/")
        uvicorn.Server(config).run([listener])

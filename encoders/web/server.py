"""The page's server. The page sends its whole text with each request, so the server remembers no puzzle."""

import json
import mimetypes
import secrets
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import closing, suppress
from functools import partial
from inspect import signature
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from encoders.errors import GridproofError, InputError
from encoders.processes.job import Stopped
from encoders.processes.workers import Workers
from encoders.web import edits, legend, opening, questions, views
from encoders.web.guard import Guard
from encoders.web.storage import ChangedElsewhereError, Storage
from encoders.web.tools import palette

_LOOPBACK = "127.0.0.1"
_MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
"""The system's own table may be wrong, and a browser runs no script that comes as plain text."""


def serve(storage: Storage, port: int, may_fetch: bool, announce: Callable[[str], None]) -> None:
    """Serve until interrupted. `announce` gets the page's address as soon as it can be opened."""
    listener = _listen([port] if port else [*storage.usual_ports(), 0])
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
        _Server(config, workers).run([listener])


def _listen(ports: list[int]) -> socket.socket:
    """On the first of the ports that is free."""
    for port in ports[:-1]:
        with suppress(OSError):
            return socket.create_server((_LOOPBACK, port))
    try:
        return socket.create_server((_LOOPBACK, ports[-1]))
    except OSError as error:
        raise InputError(f"cannot listen on port {ports[-1]}: {error.strerror}") from None


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, workers: Workers) -> None:
        super().__init__(config)
        self._workers = workers

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._workers.close()  # Their replies then end by themselves, and need not be broken off.
        await super().shutdown(sockets)


def make_app(token: str, storage: Storage, workers: Workers, may_fetch: bool) -> Starlette:
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)

    def start() -> dict[str, Any]:
        return {
            "key": storage.key,
            "saved": storage.saved(),
            "tools": palette(),
            "drafts": storage.drafts(),
            "examples": opening.examples(),
        }

    def open_text(text: str, read_as: str, guess: bool) -> dict[str, Any]:
        return opening.opened(text, read_as, guess, may_fetch)

    async def ask(request: Request) -> Response:
        call = partial(questions.answers, **await _keywords_for(questions.answers, request))
        return StreamingResponse(_as_lines(workers.answers(call)), media_type="application/x-ndjson")

    calls: dict[str, Callable[..., Any]] = {
        "start": start,
        "view": views.view_of,
        "edit": edits.edited,
        "new": opening.new_text,
        "open": open_text,
        "legend": legend.legend_of,
        "restyle": legend.restyled,
        "settle": legend.settled,
        "saved": storage.saved,
        "save": storage.save,
        "keep-draft": storage.keep_draft,
        "drop-draft": storage.drop_draft,
    }
    routes = [
        *(Route(f"/api/{name}", _endpoint(call), methods=["POST"]) for name, call in calls.items()),
        Route("/api/ask", ask, methods=["POST"]),
        Mount("/", StaticFiles(packages=[(__package__, "static")], html=True)),
    ]
    return Starlette(routes=[Mount(f"/{token}", routes=routes)])


def _endpoint(call: Callable[..., Any]) -> Callable[[Request], Awaitable[Response]]:
    """The request's JSON gives the keywords of the call, and its result is the reply."""

    async def endpoint(request: Request) -> Response:
        keywords = await _keywords_for(call, request)
        try:
            reply, status = await run_in_threadpool(call, **keywords), 200
        except GridproofError as error:
            status = 409 if isinstance(error, ChangedElsewhereError) else 422
            reply = {"error": views.message_of(error)}
        return Response(json.dumps(reply), status, media_type="application/json")

    return endpoint


async def _keywords_for(call: Callable[..., Any], request: Request) -> dict[str, Any]:
    try:
        return signature(call).bind(**await request.json()).arguments
    except (TypeError, ValueError) as error:
        raise HTTPException(400, str(error)) from None


async def _as_lines(answers: AsyncIterator[Any]) -> AsyncIterator[str]:
    async for answer in answers:
        yield json.dumps({"error": answer.reason} if isinstance(answer, Stopped) else answer) + "\n"

"""The page's server. The page sends its whole text with each request, so the server remembers no puzzle."""

import json
import secrets
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import closing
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
from encoders.web import edits, legend, opening, questions, views
from encoders.web.guard import Guard
from encoders.web.storage import ChangedElsewhereError, Storage
from encoders.web.tools import palette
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


def make_app(token: str, storage: Storage, workers: Workers, may_fetch: bool) -> Starlette:
    def start() -> dict[str, Any]:
        return {
            "key": storage.key,
            "saved": storage.saved(),
            "draft": storage.draft(),
            "tools": palette(),
            "examples": opening.examples(),
        }

    def view(text: str, version: str) -> dict[str, Any]:
        storage.keep_draft(text, version)
        return views.view_of(text)

    def open_text(text: str, read_as: str, guess: bool) -> dict[str, Any]:
        return opening.opened(text, read_as, guess, may_fetch)

    async def ask(request: Request) -> Response:
        call = partial(questions.answers, **await _keywords_for(questions.answers, request))
        return StreamingResponse(_as_lines(workers.answers(call)), media_type="application/x-ndjson")

    calls: dict[str, Callable[..., Any]] = {
        "start": start,
        "view": view,
        "edit": edits.edited,
        "new": opening.new_text,
        "open": open_text,
        "legend": legend.legend_of,
        "restyle": legend.restyled,
        "settle": legend.settled,
        "saved": storage.saved,
        "save": storage.save,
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

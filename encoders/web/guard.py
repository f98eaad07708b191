"""Only the page itself, opened from the printed address on this machine, may talk to the server."""

from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LARGEST_REQUEST = 2_000_000
"""Bytes."""

_RESPONSE_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",  # The address holds the token.
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app = app
        self._token = token.encode()
        names = ["127.0.0.1", "localhost"]
        self._hosts = {f"{name}:{port}" for name in names}
        if port == 80:  # A browser leaves out the usual port.
            self._hosts.update(names)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            await send(message)

        app = self._refusal(scope) or self._app
        await app(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers, is_reading = Headers(scope=scope), scope["method"] in ("GET", "HEAD")
        host = headers.get("host")
        if host not in self._hosts:  # Another site's name can be made to lead to this machine.
            return PlainTextResponse("This server answers only to 127.0.0.1.", 403)
        if headers.get("origin") != f"http://{host}" and ("origin" in headers or not is_reading):
            return PlainTextResponse("This server answers only to its own page.", 403)
        token = scope["path"].removeprefix("/").partition("/")[0]
        if not compare_digest(token.encode(errors="replace"), self._token):
            return PlainTextResponse("Open the whole address that `gridproof serve` printed.", 403)
        if "transfer-encoding" in headers:
            return PlainTextResponse("A request must say how long it is.", 411)
        if int(headers.get("content-length", 0)) > LARGEST_REQUEST:
            return PlainTextResponse(f"A request may have at most {LARGEST_REQUEST:,} bytes.", 413)
        return None

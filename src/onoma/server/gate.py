"""What a request must pass before its body is read: its sender, its size, room in the queue."""

import asyncio
import re
from collections.abc import Collection
from hmac import compare_digest
from time import perf_counter

from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from onoma.server.limits import Limits
from onoma.server.metrics import Metrics

_OPEN_PATHS = frozenset({"/", "/docs", "/health", "/openapi.json"})
_LOOPBACK_HOST = re.compile(rb"(localhost|127(\.\d+){3}|\[::1\])(:\d+)?", re.IGNORECASE)


class Gate:
    """ASGI middleware. `routes` are the paths that the metrics may name."""

    def __init__(
        self,
        app: ASGIApp,
        token: str | None,
        limits: Limits,
        metrics: Metrics,
        routes: Collection[str],
    ) -> None:
        self._app, self._limits, self._metrics, self._routes = app, limits, metrics, routes
        self._token = token.encode() if token else None
        self._in_progress = 0
        metrics.queue.set_function(lambda: self._in_progress)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        began, status = perf_counter(), 500

        async def send_noting_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._admit(scope, receive, send_noting_status)
        except HTTPException as refusal:
            response = JSONResponse(
                {"detail": refusal.detail}, refusal.status_code, refusal.headers
            )
            await response(scope, receive, send_noting_status)
        finally:
            route = scope["path"] if scope["path"] in self._routes else "other"
            self._metrics.count_request(route, status, perf_counter() - began)

    async def _admit(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        self._check_sender(scope["path"], headers)
        if scope["method"] != "POST":
            await self._app(scope, receive, send)
            return
        limits = self._limits
        most = limits.upload_bytes if scope["path"].endswith("/pdf") else limits.json_bytes
        _check_size(int(headers.get(b"content-length", 0)), most)
        if self._in_progress >= limits.queue:
            problem = f"The queue is full ({limits.queue} requests). Try again in a moment."
            raise HTTPException(429, problem, {"Retry-After": "1"})
        self._in_progress += 1
        try:
            await self._app(scope, _bounded(receive, most, limits.body_seconds), send)
        finally:
            self._in_progress -= 1

    def _check_sender(self, path: str, headers: dict[bytes, bytes]) -> None:
        if self._token is None:
            # Otherwise a web page whose name resolves to 127.0.0.1 could read the answers.
            if not _LOOPBACK_HOST.fullmatch(headers.get(b"host", b"localhost")):
                problem = "Without a token, this server answers only as localhost. Set ONOMA_TOKEN."
                raise HTTPException(403, problem)
        elif path not in _OPEN_PATHS:
            scheme, _, token = headers.get(b"authorization", b"").partition(b" ")
            if scheme.lower() != b"bearer" or not compare_digest(token.strip(), self._token):
                problem = "Send the server's token in the header 'Authorization: Bearer TOKEN'."
                raise HTTPException(401, problem, {"WWW-Authenticate": "Bearer"})


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise HTTPException(
            413, f"The body is over the limit of {most:,} bytes. Send less at once."
        )


def _bounded(receive: Receive, most: int, seconds: float) -> Receive:
    """A chunked body states no length, and a stalled one would keep its place in the queue."""
    size, deadline = 0, asyncio.get_running_loop().time() + seconds

    async def receive_within_limits() -> Message:
        nonlocal size
        try:
            async with asyncio.timeout_at(deadline):
                message = await receive()
        except TimeoutError:
            raise HTTPException(408, f"The body did not arrive within {seconds:g} s.") from None
        size += len(message.get("body", b""))
        _check_size(size, most)
        return message

    return receive_within_limits

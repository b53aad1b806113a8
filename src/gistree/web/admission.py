"""Which requests are let in: from which hosts, how many at once, how large and how slow."""

import asyncio
from collections.abc import Coroutine, Iterable
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from starlette.requests import ClientDisconnect, Request
from uvicorn.protocols.http.h11_impl import H11Protocol

from gistree.web.pool import Limits, Pool
from gistree.web.requests import Answer, Call, RequestError


class Hosts:
    """Keeps out other sites' pages, which a browser would otherwise let reach a server on this machine."""

    def __init__(self, address: str, allowed: Iterable[str]) -> None:
        self._address = address.lower()
        self._allowed = {_name(each.rpartition("//")[2]) for each in allowed} - {""}

    def check(self, host: str, origin: str | None) -> None:
        name = _name(host)
        if not (name in self._allowed or self._is_own(name)):
            raise RequestError(403, f"the Host {host!r} is not allowed; see --allow-host")
        if origin is not None:
            site = origin.partition("://")[2]
            # A proxy may put its own Host in place of the name that the browser used.
            if site.lower() != host.lower() and _name(site) not in self._allowed:
                raise RequestError(403, f"requests from pages of {origin!r} are not allowed")

    def _is_own(self, name: str) -> bool:
        """Another site can point a name of its own at this machine, but not an address."""
        try:
            return ip_address(name).is_loopback or not is_loopback(self._address)
        except ValueError:
            return name in ("localhost", self._address)


def is_loopback(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return address.lower() == "localhost"


def _name(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def impatient_protocol(seconds: float) -> type[H11Protocol]:
    """uvicorn's HTTP, but a connection is dropped if it has had no request in hand for so many seconds.

    uvicorn's own timer starts only after an answer, and any byte stops it. So a client could hold a
    connection for ever by sending nothing, half its headers or the rest of a refused body, or by not reading.
    """

    class Impatient(H11Protocol):
        _timer: asyncio.TimerHandle

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self._timer = self.loop.call_later(seconds, self._drop_if_stalled)

        def on_response_complete(self) -> None:
            self._timer.cancel()
            self._timer = self.loop.call_later(seconds, self._drop_if_stalled)
            super().on_response_complete()

        def connection_lost(self, exc: Exception | None) -> None:
            self._timer.cancel()
            super().connection_lost(exc)

        def _drop_if_stalled(self) -> None:
            # A request in hand has the time limits of `Admission` and `Pool`.
            has_request = self.cycle is not None and not self.cycle.response_complete
            if not has_request or self.flow.write_paused:
                self.transport.abort()

    return Impatient


class Admission:
    """Lets in only so many requests, of only such a size, and drops the work that nobody waits for."""

    def __init__(self, pool: Pool, limits: Limits) -> None:
        self._pool, self._limits = pool, limits
        self._stopping = asyncio.Event()
        self.in_flight = 0

    def stop(self) -> None:
        self._stopping.set()

    async def answer(self, route: str, request: Request) -> Answer:
        self._check_size(int(request.headers.get("content-length", 0)))
        if self.in_flight >= self._limits.max_requests:
            raise RequestError(503, "the server is busy; try again shortly")
        self.in_flight += 1
        try:
            return await _first(self._work(route, request), self._stopped())
        finally:
            self.in_flight -= 1

    async def _work(self, route: str, request: Request) -> Answer:
        call = Call(route, request.headers.get("content-type", ""), await self._body(request))
        return await _first(self._pool.run(call), _abandoned(request))

    async def _body(self, request: Request) -> bytes:
        body = bytearray()
        try:
            async with asyncio.timeout(self._limits.max_seconds):
                async for chunk in request.stream():
                    body += chunk
                    self._check_size(len(body))
        except (TimeoutError, ClientDisconnect):
            raise RequestError(408, f"the body did not arrive in {self._limits.max_seconds:g} s") from None
        return bytes(body)

    def _check_size(self, size: int) -> None:
        if size > self._limits.max_body * 1e6:
            raise RequestError(
                413, f"the request is over this server's limit of {self._limits.max_body:g} MB"
            )

    async def _stopped(self) -> Answer:
        await self._stopping.wait()
        return Answer.error(503, "the server is stopping")


async def _abandoned(request: Request) -> Answer:
    """Waits for the client to leave, which is the only message left once the body is read."""
    await request.receive()
    return Answer.error(408, "the client has gone")


async def _first(*rivals: Coroutine[Any, Any, Answer]) -> Answer:
    """The answer of whichever ends first. The others are cancelled."""
    tasks = [asyncio.create_task(rival) for rival in rivals]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return next(task for task in tasks if task in done).result()
    finally:
        for task in tasks:
            task.cancel()

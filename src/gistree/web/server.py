"""Listens on a port, and runs the routes and the workers until it is stopped."""

import os
import socket
from collections.abc import Callable

import uvicorn

from gistree.batch.tasks import Task
from gistree.document import DocumentList
from gistree.errors import GistreeError
from gistree.web.admission import Admission
from gistree.web.app import make_app
from gistree.web.explorer import page, view
from gistree.web.hosts import Hosts
from gistree.web.pool import Limits, Pool
from gistree.web.service import Service


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address[:2], family=family)
    except (socket.gaierror, UnicodeError):
        raise GistreeError(f"cannot listen on {host!r}: there is no such host") from None
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise GistreeError(f"cannot listen on {host} port {port}: {cause}; try another --port") from None
    # Else each answer's body waits for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server(uvicorn.Server):
    def __init__(
        self,
        documents: DocumentList,
        max_size: float,
        limits: Limits,
        hosts: Hosts,
        on_ready: Callable[[], None],
    ) -> None:
        task = Task(documents, query=None, language=None, limit={})
        opening = view(task, embed_sources=True, max_size=max_size) if documents else None
        self._pool, self._on_ready = Pool(Service(documents, max_size), limits), on_ready
        self._admission = Admission(self._pool, limits)
        names = [str(document.id) for document in documents]
        app = make_app(self._admission, hosts, page(opening, live=True), names)
        super().__init__(
            uvicorn.Config(
                app,
                log_level="error",
                lifespan="off",
                ws="none",
                server_header=False,
                timeout_graceful_shutdown=3,
            )
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self._pool.start()
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._admission.stop()
        await super().shutdown(sockets)
        await self._pool.stop()

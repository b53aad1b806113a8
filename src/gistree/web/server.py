"""The HTTP server: its socket, its routes and their OpenAPI document."""

import os
import socket
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Any, Literal

import uvicorn
from fastapi import Depends, FastAPI, Request, Response
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema
from starlette.exceptions import HTTPException

from gistree.batch.tasks import Task
from gistree.document import DocumentList
from gistree.engine.methods import DEFAULT, get_method, method_names
from gistree.errors import GistreeError, missing_extra
from gistree.models import encoder
from gistree.version import __version__
from gistree.web.admission import Admission, Hosts, impatient_protocol
from gistree.web.explorer import page, view
from gistree.web.explorer.sources import short_names
from gistree.web.pool import Limits, Pool
from gistree.web.requests import (
    FORM,
    JSON,
    UPLOADS,
    Answer,
    Inputs,
    Limit,
    RequestError,
    form_fields,
)
from gistree.web.service import ROUTES, VIEW, Service

# However short the time limit, a client has this many seconds to send its headers.
_TIME_TO_CONNECT = 1


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address[:2], family=family)
    except (socket.gaierror, UnicodeError):
        raise GistreeError(f"cannot listen on {host!r}: there is no such host") from None
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise GistreeError(f"cannot listen on {host} port {port}: {cause}; try another --port") from None
    # Without this, each answer's body waits for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server(uvicorn.Server):
    """Runs the routes and the workers until it is stopped. The explorer opens on `documents`."""

    def __init__(
        self,
        documents: DocumentList,
        max_size: float,
        limits: Limits,
        hosts: Hosts,
        on_ready: Callable[[], None],
    ) -> None:
        paths = [str(document.id) for document in documents]
        renamed = (replace(each, id=name) for each, name in zip(documents, short_names(paths), strict=True))
        documents = DocumentList(renamed, documents.notices)
        task = Task(documents, query=None, language=None, limit={})
        opening = view(task, embed_sources=True, max_size=max_size) if documents else None
        self._pool, self._on_ready = Pool(Service(documents, max_size), limits), on_ready
        self._admission = Admission(self._pool, limits)
        app = make_app(self._admission, hosts, page(opening, live=True), _setup(paths, limits))
        super().__init__(
            uvicorn.Config(
                app,
                http=impatient_protocol(max(limits.max_seconds, _TIME_TO_CONNECT)),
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


_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "X-Frame-Options": "DENY"}


class Health(BaseModel):
    status: Literal["ok"]
    version: str
    # The requests that are being sent, waiting or worked on.
    in_flight: int


def make_app(admission: Admission, hosts: Hosts, page: str, setup: dict[str, object]) -> FastAPI:
    async def check_host(request: Request) -> None:
        hosts.check(request.headers.get("host", ""), request.headers.get("origin"))

    def by_worker(route: str) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            return _response(await admission.answer(route, request))

        return endpoint

    # FastAPI's own pages load from a CDN, and its own /openapi.json would skip the check of the host.
    app = FastAPI(
        title="gistree",
        version=__version__,
        openapi_url=None,
        redirect_slashes=False,
        dependencies=[Depends(check_host)],
        exception_handlers={RequestError: _refused, HTTPException: _unrouted},
    )
    for name, route in ROUTES.items():
        documented = _operation(route.request, route.result)
        app.post(f"/v1/{name}", summary=route.description, operation_id=name, **documented)(by_worker(name))
    app.post("/explorer/view", include_in_schema=False)(by_worker(VIEW))

    @app.head("/health", include_in_schema=False)
    @app.get("/health", operation_id="health")
    async def health() -> Health:
        return Health(status="ok", version=__version__, in_flight=admission.in_flight)

    def add_fixed(path: str, body: bytes, media: str = "application/json") -> None:
        async def endpoint() -> Response:
            return Response(body, headers=_HEADERS, media_type=media)

        app.get(path, include_in_schema=False)(endpoint)

    add_fixed("/", page.encode(errors="replace"), "text/html")
    add_fixed("/explorer/setup", Answer.of(setup).body)
    add_fixed("/openapi.json", Answer.of(_openapi_document(app)).body)
    return app


def _setup(served: Sequence[str], limits: Limits) -> dict[str, object]:
    """What the live page may offer and send."""
    methods = [
        {"name": method.name, "description": method.description, "needs": method.needs}
        for method in map(get_method, method_names())
    ]
    return {
        "methods": methods,
        "default": DEFAULT,
        "meaningNeeds": missing_extra(*encoder.EXTRA),
        "served": served,
        "names": short_names(served),
        "megabytes": limits.max_body,
    }


def _response(answer: Answer) -> Response:
    retry = {"Retry-After": "1"} if answer.status == 503 else {}
    return Response(answer.body, answer.status, _HEADERS | retry, "application/json")


async def _refused(request: Request, error: RequestError) -> Response:
    return _response(error.answer)


async def _unrouted(request: Request, error: HTTPException) -> Response:
    cause = f"there is no route {request.method} {request.scope['path']}; see /openapi.json"
    response = _response(Answer.error(error.status_code, cause))
    response.headers.update(error.headers or {})
    return response


Schema = dict[str, Any]
_PLACE = "#/components/schemas/{model}"
_ERRORS = {
    400: "The body is malformed.",
    403: "The Host or Origin is not allowed.",
    408: "The body did not arrive in time.",
    413: "The body is too large.",
    415: "The body is neither JSON nor a form.",
    422: "A document or option cannot be used, or the work passed the limit on time or memory.",
    503: "The server is busy. Try again after Retry-After seconds.",
}
# The fields that `to_dict` adds to those of its class.
_ADDED = {"Summary": ["text", "version"], "Compression": ["text", "version"], "ConceptTree": ["version"]}


class Error(BaseModel):
    error: str


def _operation(shape: type[Inputs], result: type) -> dict[str, Any]:
    """A route's keywords for the OpenAPI document. Workers read the bodies, so FastAPI cannot see them."""
    schemas = {JSON: {"$ref": _PLACE.format(model=shape.__name__)}, FORM: _form(shape)}
    content = {media: {"schema": schema} for media, schema in schemas.items()}
    return {
        "openapi_extra": {"requestBody": {"required": True, "content": content}},
        "response_model": result,
        "responses": {status: {"model": Error, "description": text} for status, text in _ERRORS.items()},
    }


def _openapi_document(app: FastAPI) -> Schema:
    described = app.openapi()
    schemas = described["components"]["schemas"]
    requests = [(route.request, "validation") for route in ROUTES.values()]
    schemas |= models_json_schema(requests, ref_template=_PLACE)[1]["$defs"]  # type: ignore[arg-type]
    for name, added in _ADDED.items():
        schemas[name]["properties"] |= {field: {"type": "string"} for field in added}
        schemas[name]["required"] += added
    return described


def _form(shape: type[Inputs]) -> Schema:
    files = {"type": "array", "items": {"type": "string", "format": "binary"}}
    task = {"type": "string", "description": "Any fields of the JSON request, as JSON."}
    known = (
        shape.model_json_schema(ref_template=_PLACE)["properties"]
        | Limit.model_json_schema()["properties"]
        | dict.fromkeys(UPLOADS, files)
        | {"task": task}
    )
    return {"type": "object", "properties": {name: known[name] for name in form_fields(shape)}}

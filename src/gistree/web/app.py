"""The routes."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Literal

from fastapi import Depends, FastAPI, Request, Response
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from gistree.engine.concepts.tree import ConceptTree
from gistree.engine.methods import DEFAULT, get_method, method_names
from gistree.reports.compare import Comparison
from gistree.summary import Summary
from gistree.version import __version__
from gistree.web import openapi
from gistree.web.admission import Admission
from gistree.web.fields import CompareRequest, ConceptsRequest, Inputs, SummarizeRequest
from gistree.web.hosts import Hosts
from gistree.web.messages import Answer, RequestError

# Each is a method of `Service`.
_API: dict[str, tuple[str, type[Inputs], type]] = {
    "summarize": ("Summarize documents into a cited outline", SummarizeRequest, Summary),
    "compare": ("Show how two sets of documents differ", CompareRequest, Comparison),
    "concepts": ("Show what documents are about", ConceptsRequest, ConceptTree),
}
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "X-Frame-Options": "DENY"}


class Health(BaseModel):
    status: Literal["ok"]
    version: str
    # The requests that are being sent, waiting or worked on.
    in_flight: int


def make_app(admission: Admission, hosts: Hosts, page: str, served: Sequence[str]) -> FastAPI:
    async def check_host(request: Request) -> None:
        hosts.check(request.headers.get("host", ""), request.headers.get("origin"))

    def by_worker(route: str) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            return _response(await admission.answer(route, request))

        return endpoint

    # FastAPI's own pages load from a CDN, and its own route for the document would skip the check.
    app = FastAPI(
        title="gistree",
        version=__version__,
        openapi_url=None,
        redirect_slashes=False,
        dependencies=[Depends(check_host)],
        exception_handlers={RequestError: _refused, HTTPException: _unrouted},
    )
    for route, (summary, shape, result) in _API.items():
        add = app.post(
            f"/v1/{route}", summary=summary, operation_id=route, **openapi.operation(shape, result)
        )
        add(by_worker(route))
    app.post("/explorer/view", include_in_schema=False)(by_worker("view"))

    @app.head("/health", include_in_schema=False)
    @app.get("/health", operation_id="health")
    async def health() -> Health:
        return Health(status="ok", version=__version__, in_flight=admission.in_flight)

    def add_fixed(path: str, body: bytes, media: str = "application/json") -> None:
        async def endpoint() -> Response:
            return Response(body, headers=_HEADERS, media_type=media)

        app.get(path, include_in_schema=False)(endpoint)

    add_fixed("/", page.encode(errors="replace"), "text/html")
    add_fixed("/explorer/setup", Answer.of(_setup(served)).body)
    add_fixed("/openapi.json", Answer.of(openapi.document(app, [each[1] for each in _API.values()])).body)
    return app


def _setup(served: Sequence[str]) -> dict[str, object]:
    methods = [
        {"name": method.name, "description": method.description, "needs": method.needs}
        for method in map(get_method, method_names())
    ]
    return {"methods": methods, "default": DEFAULT, "served": served}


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

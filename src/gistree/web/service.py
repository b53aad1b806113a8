"""The API's routes, and what a worker does with a request to each."""

import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

from gistree.batch.lines import blaming
from gistree.batch.tasks import Task, check_limit, make_task
from gistree.document import Document, DocumentList
from gistree.engine.concepts.tree import ConceptTree
from gistree.engine.methods import DEFAULT, get_method
from gistree.errors import GistreeError, InputError
from gistree.readers import read_all
from gistree.readers.file import ReadOptions, Upload
from gistree.reports.compare import Comparison
from gistree.reports.compress import Compression
from gistree.reports.concepts import concept_tree
from gistree.summary import Summary
from gistree.web.explorer import view
from gistree.web.explorer.uploads import PageFiles, in_page_terms
from gistree.web.requests import (
    UPLOADS,
    Answer,
    Call,
    CompareRequest,
    CompressRequest,
    ConceptsRequest,
    Inputs,
    Record,
    RequestError,
    Selection,
    SummarizeRequest,
    TimelineRequest,
    Uploads,
    ViewRequest,
    may_not_open,
    parse,
    why_refused,
)


class Route(NamedTuple):
    description: str
    request: type[Inputs]
    result: type


# Each is at /v1/NAME. Except for `concepts`, the name is the kind of task that it runs.
ROUTES = {
    "summarize": Route("Summarize documents into a cited outline", SummarizeRequest, Summary),
    "timeline": Route("Show what happened when", TimelineRequest, Summary),
    "compare": Route("Show how two sets of documents differ", CompareRequest, Comparison),
    "compress": Route("Shorten passages for a language model", CompressRequest, Compression),
    "minutes": Route("Give a meeting's decisions, actions, open questions and topics", Selection, Summary),
    "concepts": Route("Show what documents are about", ConceptsRequest, ConceptTree),
}
# The explorer's own route.
VIEW = "view"

_READING = {"encoding", "text_field", "id_field", "date_field", "group_field"}
# The fields that make up a request's task. Any other is a keyword of the task's call.
_OF_THE_TASK = {*_READING, *UPLOADS.values(), "served", "described", "kind", "query", "language", "limit"}
# The library's errors advise someone at the command line. These turn them into advice for a client.
_REWORDINGS = {
    r"; raise it with --max-size": "",
    r"is not a folder and could not be downloaded.*": "is not on the server, which downloads none",
    r"--(encoding|language)\b": r"'\1'",
    r"--(\w+)-field\b": r"'\1_field'",
}


_Reader = Callable[[list[Upload], ReadOptions], DocumentList]


@dataclass(frozen=True)
class Service:
    # Those given to `gistree serve`.
    served: Sequence[Document]
    max_size: float

    def answer(self, call: Call) -> Answer:
        try:
            return self._view(call) if call.route == VIEW else Answer.of(self._result(call))
        except RequestError as error:
            return error.answer
        except GistreeError as error:
            return Answer.error(422, _reworded(str(error)))
        except RecursionError:
            return Answer.error(422, "the input is too deeply nested")
        except MemoryError:
            return Answer.error(422, "the work needs more memory than this server allows; send less")
        except Exception:
            logging.exception("%s failed", call.route)
            return Answer.error(500, "gistree failed on this request; the server's log has the cause")

    def _view(self, call: Call) -> Answer:
        """Even an error comes with the report on each file, since that may be its cause."""
        request, uploads = parse(call, ViewRequest)
        files = PageFiles(request.described)
        try:
            options = self._options(request)
            task = self._task(request, uploads, files.read)
            kind = task.kind if task.is_comparison else request.kind
            shown = view(replace(task, kind=kind), embed_sources=True, **options)
        except GistreeError as error:
            reports = {"files": files.reports} if files.reports else {}
            return Answer.of({"error": in_page_terms(str(error))} | reports, 422)
        return Answer.of(
            shown | {"notices": list(map(in_page_terms, shown["notices"])), "files": files.reports}
        )

    def _result(self, call: Call) -> Record:
        request, uploads = parse(call, ROUTES[call.route].request)
        if not isinstance(request, Selection):
            return self._concepts(request, uploads)
        options = self._options(request)
        result = replace(self._task(request, uploads, _read), kind=call.route).run(**options)
        return result.to_dict() if isinstance(result, Comparison) else _unless_empty(result.to_dict())

    def _concepts(self, request: Inputs, uploads: Uploads) -> Record:
        options = request.model_dump(exclude={"documents", *_READING})
        documents = self._lists(request, uploads, _read)["documents"]
        return _unless_empty(concept_tree(documents, **options, max_size=self.max_size).to_dict())

    def _options(self, request: Selection) -> Record:
        given = {name.lower().replace("-", "_") for name in request.settings}
        for setting in fields(get_method(request.method or DEFAULT).settings):
            if setting.metadata.get("opens") and setting.name in given:
                raise may_not_open(setting.name)
        return request.model_dump(exclude=_OF_THE_TASK) | {"max_size": self.max_size}

    def _task(self, request: Selection, uploads: Uploads, read: _Reader) -> Task:
        limit = request.limit.model_dump(exclude_none=True)
        check_limit(limit)
        lists = self._lists(request, uploads, read)
        documents, known, a, b = (lists[role] for role in UPLOADS.values())
        if a or b:
            if documents or known or not (a and b):
                raise InputError("a comparison takes documents in both 'a' and 'b', and no others")
            documents += [replace(each, group=side) for side in "ab" for each in lists[side]]
        documents.notices += known.notices + a.notices + b.notices
        return Task(documents, request.query, request.language, limit, known, "compare" if a else "summarize")

    def _lists(self, request: Inputs, uploads: Uploads, read: _Reader) -> dict[str, DocumentList]:
        """The request's documents by role: those served, then those written in it, then its uploads."""
        reading = ReadOptions(**request.model_dump(include=_READING), max_size=self.max_size)
        lists = {role: DocumentList() for role in UPLOADS.values()}
        served = request.served if isinstance(request, ViewRequest) else []
        for each in served:
            if each.document >= len(self.served):
                raise InputError(f"the server has no document {each.document}; reload the page")
            lists["documents" if each.role == "new" else each.role].append(self.served[each.document])
        for role, documents in lists.items():
            for more in _written(role, getattr(request, role, [])), read(uploads.get(role, []), reading):
                documents += more
                documents.notices += more.notices
        if not (lists["documents"] or lists["a"] or lists["b"]):
            raise InputError("there are no documents; list them in 'documents', or upload 'files'")
        return lists


def _written(role: str, entries: list[Any]) -> DocumentList:
    with blaming(repr(role)):
        return make_task({"documents": entries}, files=None).documents if entries else DocumentList()


def _read(uploads: list[Upload], options: ReadOptions) -> DocumentList:
    for upload in uploads:
        if cause := why_refused(upload.name):
            upload.reject(cause, [])
    return read_all(list(uploads), options, [])


def _unless_empty(result: Record) -> Record:
    for notice in result["notices"]:
        if notice["code"] == "empty-input":
            raise InputError(notice["message"])
    return result


def _reworded(cause: str) -> str:
    for pattern, replacement in _REWORDINGS.items():
        cause = re.sub(pattern, replacement, cause)
    return cause

"""What a worker does with a request."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from gistree.batch.lines import blaming
from gistree.batch.tasks import Task, check_limit, make_task
from gistree.document import Document, DocumentList
from gistree.engine.methods import DEFAULT, get_method
from gistree.errors import GistreeError, InputError
from gistree.readers import read_all
from gistree.readers.file import ReadOptions, Upload
from gistree.readers.formats import RECORDING, named_format, why_unreadable
from gistree.reports.concepts import concept_tree
from gistree.web.explorer import view
from gistree.web.requests import (
    UPLOADS,
    Answer,
    Call,
    CompareRequest,
    ConceptsRequest,
    Inputs,
    Record,
    RequestError,
    Selection,
    SummarizeRequest,
    Uploads,
    ViewRequest,
    may_not_open,
    parse,
)

_READING = {"encoding", "text_field", "id_field", "date_field", "group_field"}
# The library's advice is for someone at the command line.
_REWORDINGS = {
    r"; raise it with --max-size": "",
    r"is not a folder and could not be downloaded.*": "is not on the server, which downloads none",
    r"--(encoding|language)\b": r"'\1'",
    r"--(\w+)-field\b": r"'\1_field'",
}


@dataclass(frozen=True)
class Service:
    # Those given to `gistree serve`.
    served: Sequence[Document]
    max_size: float

    def answer(self, call: Call) -> Answer:
        try:
            return Answer.of(getattr(self, call.route)(call))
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

    def summarize(self, call: Call) -> Record:
        request, uploads = parse(call, SummarizeRequest)
        options = self._options(request) | request.model_dump(include={"order", "depth", "expand"})
        return _unless_empty(self._task(request, uploads).run(**options).to_dict())

    def compare(self, call: Call) -> Record:
        request, uploads = parse(call, CompareRequest)
        options = self._options(request)
        return replace(self._task(request, uploads), is_comparison=True).run(**options).to_dict()

    def concepts(self, call: Call) -> Record:
        request, uploads = parse(call, ConceptsRequest)
        options = request.model_dump(exclude={"documents", *_READING})
        documents = self._lists(request, uploads)["documents"]
        return _unless_empty(concept_tree(documents, **options, max_size=self.max_size).to_dict())

    def view(self, call: Call) -> Record:
        request, uploads = parse(call, ViewRequest)
        options = self._options(request)
        return view(self._task(request, uploads), embed_sources=True, **options)

    def _options(self, request: Selection) -> Record:
        given = {name.lower().replace("-", "_") for name in request.settings}
        for setting in fields(get_method(request.method or DEFAULT).settings):
            if setting.metadata.get("opens") and setting.name in given:
                raise may_not_open(setting.name)
        options = request.model_dump(include={"method", "settings", "fill", "stop_words"})
        return options | {"max_size": self.max_size}

    def _task(self, request: Selection, uploads: Uploads) -> Task:
        limit = request.limit.model_dump(exclude_none=True)
        check_limit(limit)
        lists = self._lists(request, uploads)
        documents, known, a, b = (lists[role] for role in UPLOADS.values())
        if a or b:
            if documents or known or not (a and b):
                raise InputError("a comparison takes documents in both 'a' and 'b', and no others")
            documents += [replace(each, group=side) for side in "ab" for each in lists[side]]
        documents.notices += known.notices + a.notices + b.notices
        return Task(documents, request.query, request.language, limit, known, is_comparison=bool(a))

    def _lists(self, request: Inputs, uploads: Uploads) -> dict[str, DocumentList]:
        reading = ReadOptions(**request.model_dump(include=_READING), max_size=self.max_size)
        lists = {role: DocumentList() for role in UPLOADS.values()}
        for each in request.served if isinstance(request, ViewRequest) else ():
            if each.document >= len(self.served):
                raise InputError(f"the server has no document {each.document}; reload the page")
            lists["documents" if each.role == "new" else each.role].append(self.served[each.document])
        for role, documents in lists.items():
            for more in _written(role, getattr(request, role, [])), _read(uploads.get(role, []), reading):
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
        if named_format(upload.name) is RECORDING:
            upload.reject("a recording cannot be uploaded; send its transcript", [])
        if cause := why_unreadable(upload.name):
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

"""What a request may hold, and how its body, JSON or a form, becomes checked fields and uploads.

The checks and the OpenAPI document both come from the classes here.
"""

import json
import math
from collections import defaultdict
from io import BytesIO
from typing import Annotated, Any, Literal, NamedTuple, Self, TypeVar, cast, get_origin

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SkipValidation,
    ValidationError,
    field_validator,
)
from python_multipart.multipart import Field as FormField
from python_multipart.multipart import File, FormParser, parse_options_header

from gistree.batch.tasks import KINDS
from gistree.budget import UNITS
from gistree.engine.outline.tree import Order
from gistree.engine.parts.plans import Parts
from gistree.engine.scoring.key_concepts import Kind
from gistree.errors import InputError, OptionError, unknown
from gistree.readers.file import Upload
from gistree.readers.formats import RECORDING, named_format, why_unreadable
from gistree.reports.rendering import json_text


class Call(NamedTuple):
    """A request, as the server hands it to a worker."""

    route: str
    content_type: str
    body: bytes


class Answer(NamedTuple):
    status: int
    body: bytes

    @classmethod
    def of(cls, data: object, status: int = 200) -> Self:
        return cls(status, f"{json_text(data)}\n".encode())

    @classmethod
    def error(cls, status: int, cause: str) -> Self:
        return cls.of({"error": cause}, status)


class RequestError(Exception):
    def __init__(self, status: int, cause: str) -> None:
        super().__init__(cause)
        self.answer = Answer.error(status, cause)


class TaskDocument(BaseModel):
    """A document of the task format. A `path` is refused."""

    text: str
    id: str | int | None = Field(None, description="What the answer cites it by. Default: its position.")
    title: str | None = None
    date: str | None = Field(None, examples=["2031-03-04"])
    author: str | None = Field(None, description="In a mail thread, the speaker of its lines.")
    group: str | None = Field(None, description="Its side in a comparison.")
    speakers: list[str | None] | None = Field(None, description="The speaker of each paragraph.")
    metadata: dict[str, Any] | None = Field(None, description="Handed on to each of its sentences.")


# Only for the OpenAPI document: `make_task` checks the entries.
Entries = list[SkipValidation[TaskDocument]]
# Parsed from its spelling, so that `true` does not pass for 1.
Count = Annotated[int, BeforeValidator(str)]


# The fields that every route takes.
class Inputs(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    documents: Entries = []
    query: str | None = Field(None, description="A question or topic to focus on.")
    language: str | None = Field(None, description="The documents' language. Default: detect each.")
    stop_words: list[str] = Field([], description="Words to give no weight.")
    encoding: str | None = Field(None, description="That of the uploads, if it is not detected.")
    text_field: str | None = Field(None, description="An uploaded table's column of text.")
    id_field: str | None = Field(None, description="Its column to cite rows by.")
    date_field: str | None = Field(None, description="Its column of dates.")
    group_field: str | None = Field(None, description="Its column of groups.")


class Limit(BaseModel):
    """At most one length."""

    model_config = ConfigDict(extra="forbid")

    words: Count | None = None
    sentences: Count | None = None
    characters: Count | None = None
    bytes: Count | None = None
    ratio: float | None = None


Meaning = Annotated[bool, Field(description="Also find answers in other words, with the server's models.")]


# The fields of every route that picks sentences.
class Selection(Inputs):
    limit: Limit = Limit()
    fill: bool = Field(False, description="Use the whole length, cutting the last pick at a word.")
    method: str | None = Field(None, description="One of those that `gistree methods` lists.")
    settings: dict[str, Any] = Field(
        {}, description="The method's settings, but for those that name a file or model."
    )


class SummarizeRequest(Selection):
    kind: Literal["summarize", "update"] = "summarize"
    meaning: Meaning = False
    known: Entries = Field([], description="Already read: say only what is new.")
    order: Order | None = None
    parts: Parts = Field("auto", description="Go by sections, stories or topics, or give one outline.")
    depth: int | None = Field(None, description="Show only so many levels of the outline.")
    expand: list[str] = Field([], description="The numbers of lines to give more detail under.")


class TimelineRequest(Selection):
    """It takes no `method` or `settings`."""

    known: Entries = Field([], description="Already read: say only what is new.")


class CompareRequest(Selection):
    """Give `a` and `b`, or else `documents` in two groups."""

    a: Entries = []
    b: Entries = []


class CompressRequest(Selection):
    """Each document is a passage, and they share the length. It takes no `fill`, `method` or `settings`."""

    kind: Literal["compress"] = "compress"
    meaning: Meaning = False


class ConceptsRequest(Inputs):
    kind: Kind = "phrase"
    depth: int = 4
    top: int = Field(40, description="At most so many concepts.")

    @field_validator("kind", mode="before")
    @classmethod
    def _not_of_the_task(cls, kind: object) -> object:
        """A task's own `kind` is not a kind of concept, and is ignored."""
        return "phrase" if isinstance(kind, str) and kind in KINDS else kind


class Served(BaseModel):
    """One of the documents given to `gistree serve`, by its position."""

    document: Annotated[int, Field(ge=0)]
    role: Literal["new", "known", "a", "b"] = "new"


class Described(BaseModel):
    """An upload's own name, and how to read it."""

    name: str
    encoding: str | None = None
    text_field: str | None = None


class ViewRequest(CompareRequest):
    kind: Literal["summarize", "minutes", "timeline", "compare"] = "summarize"
    meaning: bool = False
    known: Entries = []
    served: list[Served] = []
    described: dict[str, Described] = {}


# The list of documents that each field of uploads adds to.
UPLOADS = {"files": "documents", "known": "known", "a": "a", "b": "b"}


F = TypeVar("F", bound=Inputs)
Record = dict[str, Any]
Uploads = dict[str, list[Upload]]
JSON, FORM = "application/json", "multipart/form-data"
# The options that name a file or a model.
_OPENING = ("model", "background", "speech_model", "path")


def parse(call: Call, shape: type[F]) -> tuple[F, Uploads]:
    media, parameters = parse_options_header(call.content_type)
    if media.lower() == FORM.encode():
        record, uploads = _form(_parts(call.body, parameters.get(b"boundary")), shape)
    elif media.lower() == JSON.encode():
        record, uploads = _json_object(call.body, "the body"), {}
    else:
        raise RequestError(415, f"the Content-Type must be {JSON} or {FORM}")
    return _checked(record, shape), uploads


def may_not_open(name: str) -> OptionError:
    return OptionError(f"{name!r} names a file or model, and a request may not open one")


def why_refused(name: str) -> str | None:
    """Why an upload of this name is not read."""
    if named_format(name) is RECORDING:
        return "a recording cannot be uploaded; send its transcript"
    return why_unreadable(name)


def _checked(record: Record, shape: type[F]) -> F:
    record = {name: value for name, value in record.items() if value is not None}
    for name in _OPENING:
        if name in record:
            raise may_not_open(name)
    for name in UPLOADS.values():
        if record.get(name) and name not in shape.model_fields:
            raise InputError(f"this route takes no {name!r} documents")
    if isinstance(limit := record.get("limit", {}), dict):
        record["limit"] = limit | {unit: record[unit] for unit in UNITS if unit in record}
    try:
        return shape.model_validate(record)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"][:2]))
        cause = first["msg"].partition(" or instance of ")[0]
        raise OptionError(f"{place}: {cause[0].lower()}{cause[1:]}") from None


def _json_object(data: bytes, what: str) -> Record:
    try:
        record = json.loads(data, strict=False, parse_float=_finite, parse_constant=_finite)
    except ValueError as error:
        raise RequestError(400, f"{what} is not valid JSON: {error}") from None
    if not isinstance(record, dict):
        raise RequestError(400, f"{what} must be a JSON object")
    return record


def _finite(spelling: str) -> float:
    """Metadata is sent back, and JSON cannot spell infinity or NaN."""
    if not math.isfinite(number := float(spelling)):
        raise ValueError(f"{spelling} is not a finite number")
    return number


def _form(parts: list[FormField | File], shape: type[Inputs]) -> tuple[Record, Uploads]:
    """A form's fields and uploads. A plain field overrides the same one in `task`."""
    task: Record = {}
    plain: Record = {}
    uploads: Uploads = defaultdict(list)
    for part in parts:
        name = _text(part.field_name).replace("-", "_")
        data = cast("BytesIO", part.file_object).getvalue() if isinstance(part, File) else part.value or b""
        label = _text(part.file_name) if isinstance(part, File) else None
        if not data and not label:
            # A browser sends even the inputs that were left empty.
            continue
        if name == "task":
            task |= _json_object(data, "'task'")
        elif UPLOADS.get(name) in shape.model_fields:
            if label is None:
                raise InputError(f"{name!r} must be a file; with curl, write -F {name}=@FILE")
            uploads[UPLOADS[name]].append(Upload.of(label or "upload", data))
        else:
            _add_field(plain, name, data, shape)
    return task | plain, uploads


def _add_field(record: Record, name: str, data: bytes, shape: type[Inputs]) -> None:
    names = form_fields(shape)
    if name not in names:
        raise may_not_open(name) if name in _OPENING else unknown("field", name, names)
    field = shape.model_fields.get(name)
    if name in ("limit", "settings"):
        record[name] = _json_object(data, repr(name))
    elif field and get_origin(field.annotation) is list:
        record.setdefault(name, []).append(_text(data))
    else:
        record[name] = _text(data)


def form_fields(shape: type[Inputs]) -> list[str]:
    own = shape.model_fields
    files = [name for name, role in UPLOADS.items() if role in own]
    plain = [name for name in own if name not in UPLOADS.values()]
    return [*files, "task", *plain, *(UNITS if "limit" in own else ())]


def _parts(body: bytes, boundary: bytes | None) -> list[FormField | File]:
    parts: list[FormField | File] = []
    ends: list[None] = []
    try:
        in_memory = {"MAX_MEMORY_FILE_SIZE": len(body)}
        parser = FormParser(
            FORM, parts.append, parts.append, lambda: ends.append(None), boundary, config=in_memory
        )
        parser.write(body)
    except ValueError as error:
        raise RequestError(400, f"the form is malformed: {error}") from None
    if not ends:
        raise RequestError(400, "the form is cut short")
    return parts


def _text(data: bytes | None) -> str:
    return (data or b"").decode(errors="replace")

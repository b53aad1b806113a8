"""The fields of each request. Their checks and their part of the OpenAPI document both come from here."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, SkipValidation, field_validator

from gistree.engine.outline.tree import Order
from gistree.engine.scoring.key_concepts import Kind


class TaskDocument(BaseModel):
    """A document of the task format. A `path` is refused."""

    text: str
    id: str | int | None = Field(None, description="What the answer cites it by. Default: its position.")
    title: str | None = None
    date: str | None = Field(None, examples=["2031-03-04"])
    group: str | None = Field(None, description="Its side in a comparison.")
    speakers: list[str | None] | None = Field(None, description="The speaker of each paragraph.")
    metadata: dict[str, Any] | None = Field(None, description="Handed on to each of its sentences.")


# The task format has its own checks.
Entries = list[SkipValidation[TaskDocument]]
# By its spelling, or `true` would pass for 1.
Count = Annotated[int, BeforeValidator(str)]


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


class Selection(Inputs):
    limit: Limit = Limit()
    fill: bool = Field(False, description="Use the whole length, cutting the last pick at a word.")
    method: str | None = Field(None, description="One of those that `gistree methods` lists.")
    settings: dict[str, Any] = Field(
        {}, description="The method's settings, but for those that name a file or model."
    )


class SummarizeRequest(Selection):
    kind: Literal["summarize", "update"] = "summarize"
    known: Entries = Field([], description="Already read: say only what is new.")
    order: Order | None = None
    depth: int | None = Field(None, description="Show only so many levels of the outline.")
    expand: list[str] = Field([], description="The numbers of lines to give more detail under.")


class CompareRequest(Selection):
    """Give `a` and `b`, or else `documents` in two groups."""

    a: Entries = []
    b: Entries = []


class ConceptsRequest(Inputs):
    kind: Kind = "phrase"
    depth: int = 4
    top: int = Field(40, description="At most so many concepts.")

    @field_validator("kind", mode="before")
    @classmethod
    def _not_of_the_task(cls, kind: object) -> object:
        """The task format has a `kind` of its own."""
        return "phrase" if kind in ("summarize", "update", "compare") else kind


class Served(BaseModel):
    document: Annotated[int, Field(ge=0)]
    role: Literal["new", "known", "a", "b"] = "new"


class ViewRequest(CompareRequest):
    known: Entries = []
    served: list[Served] = []


# The list of documents that each field of uploads adds to.
UPLOADS = {"files": "documents", "known": "known", "a": "a", "b": "b"}

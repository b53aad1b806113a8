"""The OpenAPI document. Workers read the bodies, so FastAPI has to be told of them."""

from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from gistree.web.bodies import FORM, JSON, form_fields
from gistree.web.fields import UPLOADS, Inputs, Limit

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
# What `to_dict` has beside the fields of its class.
_ADDED = {"Summary": ["text", "version"], "ConceptTree": ["version"]}


class Error(BaseModel):
    error: str


def operation(shape: type[Inputs], result: type) -> dict[str, Any]:
    """The keywords of a route that takes these fields and gives this."""
    schemas = {JSON: {"$ref": _PLACE.format(model=shape.__name__)}, FORM: _form(shape)}
    content = {media: {"schema": schema} for media, schema in schemas.items()}
    return {
        "openapi_extra": {"requestBody": {"required": True, "content": content}},
        "response_model": result,
        "responses": {status: {"model": Error, "description": text} for status, text in _ERRORS.items()},
    }


def document(app: FastAPI, shapes: list[type[Inputs]]) -> Schema:
    described = app.openapi()
    schemas = described["components"]["schemas"]
    schemas |= models_json_schema([(each, "validation") for each in shapes], ref_template=_PLACE)[1]["$defs"]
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

"""What passes between the server and its workers."""

from typing import NamedTuple, Self

from gistree.reports.rendering.json import json_text


class Call(NamedTuple):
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

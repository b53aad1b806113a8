"""The live page's files. Each is read by itself, so that a bad one costs the others nothing."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from gistree.document import DocumentList
from gistree.errors import GistreeError, InputError, Notice, UnclearColumnError
from gistree.printable import printable_line
from gistree.readers import read_one
from gistree.readers.file import ReadOptions, Upload
from gistree.web.requests import Described, why_refused

# Advice for the command line, in the page's terms. What the page has no control for is dropped.
_REWORDINGS = {
    r"name the column of text with --text-field.*": "choose its column of text",
    r" with --encoding": "",
    r"another --encoding": "another encoding",
    r"(?<!\S)--meaning\b": "“Match by meaning”",
    r"; [^;]*(?<!\S)--[a-z][^;]*$": "",
    r"is not a folder and could not be downloaded.*": (
        "is not on the server; to download it, ask one question there with gistree summarize --meaning"
    ),
}


@dataclass
class PageFiles:
    # By the name that each was sent under, which a form would mangle if it were the file's own.
    described: dict[str, Described]
    # By the same: why it was not read, or what was guessed, and which choices might help.
    reports: dict[str, dict[str, Any]] = field(default_factory=dict)

    def read(self, uploads: list[Upload], options: ReadOptions) -> DocumentList:
        return DocumentList(document for upload in uploads for document in self._read(upload, options))

    def _read(self, upload: Upload, options: ReadOptions) -> DocumentList:
        sent_as, notices = upload.name, list[Notice]()
        name, encoding, text_field = vars(self.described.get(sent_as, Described(name=sent_as))).values()
        documents, problem, columns = DocumentList(), "", list[str]()
        try:
            if cause := why_refused(name):
                raise InputError(cause)
            options = replace(options, encoding=encoding, text_field=text_field)
            documents += read_one(replace(upload, label=name), options, notices)
            if not any(document.text.strip() for document in documents):
                raise InputError("it has no text")
        except GistreeError as error:
            documents, problem = DocumentList(), str(error)
            if isinstance(error, UnclearColumnError):
                columns += error.columns
        notes = [notice.message.removeprefix(f"{name}: ") for notice in notices if not problem]
        self.reports[sent_as] = {
            "problem": in_page_terms(problem),
            "notes": list(map(in_page_terms, notes)),
            "columns": columns,
            "asksEncoding": any("--encoding" in message for message in [problem, *notes]),
        }
        return documents


def in_page_terms(message: str) -> str:
    for pattern, replacement in _REWORDINGS.items():
        message = re.sub(pattern, replacement, message)
    return printable_line(message)

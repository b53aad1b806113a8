"""Jupyter notebooks: the Markdown cells are the prose. Code is kept as code, and outputs are left out."""

from collections.abc import Iterator
from typing import Any

from gistree.document import Document, check_size, document_of
from gistree.errors import InputError
from gistree.readers.file import File
from gistree.readers.json_files import parse_json
from gistree.readers.markdown import markdown_passages
from gistree.readers.passages import Passage, opening_heading, prose_body


def read(file: File) -> list[Document]:
    try:
        notebook = parse_json(file.text)
        # Before version 4 of the format, cells were in worksheets.
        sheets = notebook.get("worksheets", [notebook])
        cells = [(cell, _source(cell)) for sheet in sheets for cell in sheet["cells"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError("not a notebook, or one that is damaged or cut off") from None
    check_size(sum(len(source) for _, source in cells), file.options.max_size, "the text")
    passages = [passage for cell, source in cells for passage in _passages(cell.get("cell_type"), source)]
    if all(each.kind == "code" for each in passages):
        raise InputError("the notebook has no text besides code")
    return [document_of(prose_body(passages), title=opening_heading(passages))]


def _source(cell: dict[str, Any]) -> str:
    """It is one string, or a list of lines."""
    source = "".join(cell.get("source", cell.get("input", "")))
    return source.replace("\r\n", "\n")


def _passages(cell_type: object, source: str) -> Iterator[Passage]:
    if cell_type == "heading":
        yield Passage("heading", source)
    elif cell_type == "markdown":
        # A cell's lines are not those of the file.
        for passage in markdown_passages(source):
            text = passage.text if passage.kind == "code" else " ".join(passage.text.split())
            yield passage._replace(text=text, line=None)
    else:
        yield Passage("code", source.rstrip())

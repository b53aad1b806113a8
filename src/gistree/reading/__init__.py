"""Files to documents."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from gistree.dates import find_date, parse_date
from gistree.document import MAX_SIZE, Document, DocumentList, check_size
from gistree.errors import InputError, Notice
from gistree.reading import sgml
from gistree.reading.decoding import check_encoding, decode
from gistree.reading.formats import reader_for
from gistree.reading.front_matter import front_matter
from gistree.reading.sources import PathName, Source, find_sources


def read(
    paths: PathName | Iterable[PathName],
    *,
    exclude: str | Iterable[str] = (),
    encoding: str | None = None,
    max_size: float = MAX_SIZE,
) -> DocumentList:
    """Read plain text, Markdown and NIST's SGML from files, folders, globs or `-` (standard input).

    A file found in a folder or by a glob is skipped with a notice if it cannot be read; a file named
    outright raises InputError. So does input of more than `max_size` megabytes, before it is read.
    """
    notices: list[Notice] = []
    return read_all(find_sources(paths, exclude, notices), encoding, max_size, notices)


def read_all(
    sources: list[Source], encoding: str | None, max_size: float, notices: list[Notice]
) -> DocumentList:
    """The documents, together within the size limit."""
    if sources:
        largest = max(sources, key=lambda source: source.size).name
        what = f"the input (largest file: {largest})" if len(sources) > 1 else largest
        check_size(sum(source.size for source in sources), max_size, what)
    return DocumentList(list(read_each(sources, encoding, max_size, notices)), notices)


def read_each(
    sources: Iterable[Source], encoding: str | None, max_size: float, notices: list[Notice]
) -> Iterator[Document]:
    """The documents one at a time, each within the size limit."""
    check_encoding(encoding)
    for source in sources:
        try:
            check_size(source.size, max_size, "the text")
            text = decode(source.read(max_size), encoding)
            documents = sgml.read(text) if sgml.is_sgml(text) else [reader_for(source.name)(text)]
        except InputError as error:
            source.reject(str(error), notices)
        else:
            for number, document in enumerate(documents, 1):
                name = f"{source.name}#{number}" if len(documents) > 1 else source.name
                yield _with_metadata(document, text, name, notices)


def _with_metadata(document: Document, text: str, name: str, notices: list[Notice]) -> Document:
    fields, _ = front_matter(text)
    date = document.date
    for find, where in (parse_date, fields.get("date")), (find_date, Path(name).name):
        try:
            date = date or (find(where) if where else None)
        except InputError as error:
            notices.append(Notice("unread-date", f"{name}: {error}"))
    return replace(document, id=name, title=fields.get("title", document.title), date=date)

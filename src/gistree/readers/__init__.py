"""Files to documents."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from gistree.document import MAX_SIZE, Document, DocumentList, check_size
from gistree.document.dates import find_date
from gistree.errors import InputError, Notice
from gistree.readers.file import SPEECH_MODEL, File, ReadOptions
from gistree.readers.formats import format_of, named_format
from gistree.readers.source import Source
from gistree.readers.sources import PathName, find_sources


def read(
    paths: PathName | Iterable[PathName],
    *,
    exclude: str | Iterable[str] = (),
    encoding: str | None = None,
    max_size: float = MAX_SIZE,
    text_field: str | None = None,
    id_field: str | None = None,
    date_field: str | None = None,
    group_field: str | None = None,
    speech_model: str = SPEECH_MODEL,
    language: str | None = None,
    progress: bool = False,
) -> DocumentList:
    """Read documents, tables, transcripts and recordings from files, folders, globs or `-` (standard input).

    A file found in a folder or by a glob is skipped with a notice if it cannot be read; a file named
    outright raises InputError. So does input of more than `max_size` megabytes of text. The fields name a
    table's columns. `speech_model`, `language` and `progress` are for recordings.
    """
    options = ReadOptions(
        encoding=encoding,
        max_size=max_size,
        text_field=text_field,
        id_field=id_field,
        date_field=date_field,
        group_field=group_field,
        speech_model=speech_model,
        language=language,
        progress=progress,
    )
    notices: list[Notice] = []
    return read_all(find_sources(paths, exclude, notices), options, notices)


def read_all(sources: list[Source], options: ReadOptions, notices: list[Notice]) -> DocumentList:
    """The documents, together within the size limit. Files that are all text are measured unread."""
    if texts := [source for source in sources if named_format(source.name).bulk == 1]:
        largest = max(texts, key=lambda source: source.size).name
        what = f"the input (largest file: {largest})" if len(texts) > 1 else largest
        check_size(sum(source.size for source in texts), options.max_size, what)
    documents, size = [], 0
    for document in read_each(sources, options, notices):
        size += len(document.text)
        check_size(size, options.max_size, "the input")
        documents.append(document)
    return DocumentList(documents, notices)


def read_each(sources: Iterable[Source], options: ReadOptions, notices: list[Notice]) -> Iterator[Document]:
    """The documents of one file at a time."""
    for source in sources:
        file = File(source, options, notices, options.max_size * named_format(source.name).bulk)
        try:
            check_size(source.size, file.most, "the file")
            documents = format_of(file).read(file)
        except InputError as error:
            source.reject(str(error), notices)
        else:
            yield from _with_names_and_dates(documents, file)


def _with_names_and_dates(documents: list[Document], file: File) -> Iterator[Document]:
    """A reader's own id and date stand."""
    name, date = file.source.name, None
    try:
        date = None if all(each.date for each in documents) else find_date(Path(name).name)
    except InputError as error:
        file.note("unread-date", str(error))
    for number, document in enumerate(documents, 1):
        place = f"{name}#{number}" if len(documents) > 1 else name
        yield replace(document, id=document.id or place, date=document.date or date)

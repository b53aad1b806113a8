"""From the paths that a user names to documents, in an order that no file system changes."""

import glob
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path

from gistree.document import MAX_SIZE, Document, DocumentList, check_size, labelled
from gistree.document.dates import find_date
from gistree.errors import InputError, Notice
from gistree.readers.file import SPEECH_MODEL, File, ReadOptions, Source, cause_of
from gistree.readers.formats import PICTURE, format_of, named_format, why_skipped, why_unreadable

PathName = str | os.PathLike[str]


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
    """Read files as documents, to pass to `summarize` or any other call.

    A file's suffix gives its format. A table gives a document for each row, a mailbox one for each
    message, and a chat one for each day.

    Args:
        paths: One or more files, folders or globs; `-` is standard input. Folders are read recursively,
            but for their pictures, which take a name or a glob such as `scans/*.png`.
        exclude: Globs for files and folders to leave out. Each matches a name, or the end of a path.
        encoding: That of the text files. It is detected if not given.
        max_size: The most text to read, in megabytes.
        text_field: A table's column of text. It is found by its name or its words if not given.
        id_field: The column whose value cites a row, in place of its number.
        date_field: The column of dates, if it has no usual name such as `date`.
        group_field: The column that sets each document's `group`.
        speech_model: The Whisper model for recordings, as a name on Hugging Face or a folder.
        language: That of the speech in recordings. It is detected if not given.
        progress: Whether long work shows a bar when standard error is a terminal.

    Returns:
        A list of documents. Its `notices` say what was skipped or guessed, and a summary repeats them.

    Raises:
        InputError: A file that is named outright cannot be read, or the text passes `max_size`.
            A file found in a folder or by a glob is skipped with a notice instead.

    Example:
        documents = gistree.read(["minutes/", "reviews.csv"], exclude="drafts")
        print(gistree.summarize(documents, words=100))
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
        try:
            documents = read_one(source, options, notices)
        except InputError as error:
            source.reject(str(error), notices)
        else:
            yield from documents


def read_one(source: Source, options: ReadOptions, notices: list[Notice]) -> list[Document]:
    """One file's documents. An error is the reader's own, without the file's name."""
    file = File(source, options, notices, options.max_size * named_format(source.name).bulk)
    check_size(source.size, file.most, "the file")
    return list(_with_names_and_dates(format_of(file).read(file), file))


def _with_names_and_dates(documents: list[Document], file: File) -> Iterator[Document]:
    """A reader's own id and date stand."""
    name, date = file.source.name, None
    if not all(document.date for document in documents):
        try:
            date = find_date(Path(name).name)
        except InputError as error:
            file.note("unread-date", str(error))
    for number, document in enumerate(documents, 1):
        place = f"{name}#{number}" if len(documents) > 1 else name
        yield labelled(document, id=document.id or place, date=document.date or date)


def find_sources(
    paths: PathName | Iterable[PathName],
    exclude: str | Iterable[str],
    notices: list[Notice],
    inside: Sequence[Path] = (),
) -> list[Source]:
    """The files that these paths, folders and globs name, each once. No link out of `inside` is followed."""
    finder = _Finder([exclude] if isinstance(exclude, str) else list(exclude), notices, inside)
    names = [paths] if isinstance(paths, str | os.PathLike) else paths
    distinct = dict.fromkeys(os.fspath(name) for name in names)
    return [source for name in distinct for source in finder.expand(name)]


class _Finder:
    """Expands folders and globs into files."""

    def __init__(self, exclude: list[str], notices: list[Notice], inside: Sequence[Path]) -> None:
        self.inside = inside
        self.exclude = [Path(pattern).as_posix() for pattern in exclude]
        self.notices = notices
        # Guards against a file named twice, and against loops of links.
        self.seen: set[str] = set()

    def expand(self, name: str) -> Iterator[Source]:
        if name == "-":
            yield Source(None, named_outright=True)
        elif not name:
            raise InputError("the path is empty")
        elif name.startswith(("http://", "https://")):
            raise InputError(f"{name}: gistree does not download; save the page or file, and give its path")
        elif os.path.lexists(name) or not re.search(r"[*?[]", name):
            yield from self._visit(Path(os.path.expanduser(name)), named_outright=True)  # noqa: PTH111
        elif matches := list(_glob(os.path.expanduser(name))):  # noqa: PTH111
            spelt_out = Path(name).expanduser().parents
            wants_pictures = named_format(name) is PICTURE
            for match in map(Path, sorted(matches, key=_natural_order)):
                if not any(self._excludes(folder) for folder in match.parents if folder not in spelt_out):
                    yield from self._visit(match, named_outright=False, wants_pictures=wants_pictures)
        else:
            raise InputError(f"{name}: no file matches")

    def _visit(self, path: Path, *, named_outright: bool, wants_pictures: bool = False) -> Iterator[Source]:
        real_path = os.path.realpath(path)
        if self._excludes(path) or real_path in self.seen:
            return
        self.seen.add(real_path)
        source = Source(path, named_outright)
        if self.inside and not any(map(Path(real_path).is_relative_to, self.inside)):
            source.reject("a link that leads outside the folders", self.notices)
            return
        try:
            size = path.stat().st_size
            if not named_outright and (cause := why_skipped(path.name, wants_pictures=wants_pictures)):
                source.reject(cause, self.notices)
                # A later argument may still ask for it.
                self.seen.discard(real_path)
            elif path.is_dir():
                for child in sorted(path.iterdir(), key=lambda child: _natural_order(child.name)):
                    yield from self._visit(child, named_outright=False)
            elif not named_outright and not path.is_file():
                source.reject("not a regular file", self.notices)
            elif cause := why_unreadable(path.name):
                source.reject(cause, self.notices)
            else:
                yield Source(path, named_outright, size)
        except OSError as error:
            source.reject(cause_of(error), self.notices)

    def _excludes(self, path: Path) -> bool:
        name = f"/{path.as_posix()}"
        return any(fnmatch(name, f"*/{pattern.removeprefix('**/').lstrip('/')}") for pattern in self.exclude)


def _glob(pattern: str) -> Iterator[str]:
    """Like `glob.glob`, whose `**` would go round and round a folder that links to itself."""
    parts = Path(pattern).parts
    if "**" not in parts:
        yield from glob.glob(pattern)  # noqa: PTH207
        return
    at = parts.index("**")
    seen: set[str] = set()
    for top in glob.glob(str(Path(*parts[:at]))):  # noqa: PTH207
        for folder, subfolders, _ in os.walk(top, followlinks=True):
            real_path = os.path.realpath(folder)
            if real_path in seen:
                subfolders.clear()
                continue
            seen.add(real_path)
            subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
            yield from _glob(str(Path(glob.escape(folder), *(parts[at + 1 :] or ["*"]))))


def _natural_order(name: str) -> tuple[str, str]:
    """Sorts part2 before part10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name

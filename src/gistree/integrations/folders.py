"""The files that an agent may read: those inside some folders, under short names.

A name from the agent is only ever compared with the folders' listing, and never opened.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gistree.document import Document, DocumentList, check_size
from gistree.errors import InputError, Notice
from gistree.readers import find_sources, read_all
from gistree.readers.file import ReadOptions, Source
from gistree.readers.formats import RECORDING, named_format


@dataclass(frozen=True, kw_only=True)
class ServedFile(Source):
    """A file under its short name. It equals an earlier listing's as long as the file is unchanged."""

    label: str
    modified: int

    @property
    def name(self) -> str:
        return self.label


class Folders:
    """Files are listed afresh for each request, and read again only when they have changed."""

    def __init__(self, folders: Sequence[str], exclude: Sequence[str], options: ReadOptions) -> None:
        self.roots = [Path(os.path.realpath(Path(name).expanduser())) for name in folders]
        for name, root in zip(folders, self.roots, strict=True):
            if not name or not root.is_dir():
                raise InputError(f"{name}: not a folder")
        self.options, self._exclude = options, exclude
        self._base = _shared_folder(self.roots)
        self._read: dict[str, tuple[ServedFile, DocumentList]] = {}

    def name_of(self, path: Path) -> str:
        return (path.relative_to(self._base) if self._base else path).as_posix()

    def files(self, name: str, notices: list[Notice]) -> list[ServedFile]:
        """The file of that name, or those under the folder of that name. An empty name is all of them."""
        skipped: list[Notice] = []
        sources = find_sources(self.roots, self._exclude, skipped, inside=self.roots)
        listing = {Path(os.path.realpath(each.name)): each for each in sources}
        for wanted in self._meanings(name):
            about_it = [each for each in skipped if _is_about(each, wanted)]
            paths = [path for path in listing if wanted is None or path.is_relative_to(wanted)]
            if paths or about_it or wanted is None:
                notices += map(self._shortened, about_it)
                return [_served(path, self.name_of(path), path == wanted) for path in paths]
        raise InputError(f"{name}: not among the files and folders that are served; summarize lists them")

    def documents(self, files: Sequence[ServedFile], notices: list[Notice]) -> DocumentList:
        """Each is cited by its file's name, and one of several in a file as `name#3`."""
        documents, size = DocumentList(notices=notices), 0
        for file in files:
            own = self._documents_of(file)
            size += sum(len(document.text) for document in own)
            check_size(size, self.options.max_size, "the folder")
            documents += own
            documents.notices += own.notices
        return documents

    def _meanings(self, name: str) -> list[Path | None]:
        """The paths that a name may stand for. None stands for all the folders."""
        if name.strip() in ("", ".", "/"):
            return [None]
        if "\0" in name:
            return []
        starts = filter(None, [self._base, *self.roots])
        return [Path(os.path.realpath(start / name)) for start in starts]

    def _shortened(self, notice: Notice) -> Notice:
        base = f"{self._base.as_posix().rstrip('/')}/" if self._base else ""
        return replace(notice, message=notice.message.replace(base, "", 1))

    def _documents_of(self, file: ServedFile) -> DocumentList:
        earlier, documents = self._read.get(file.name, (None, DocumentList()))
        if earlier and (earlier.size, earlier.modified) == (file.size, file.modified) and documents:
            return documents
        if named_format(file.name) is RECORDING and not file.named_outright:
            nothing = DocumentList()
            file.reject("a recording is slow to read; name it by itself", nothing.notices)
            return nothing
        read = read_all([file], self.options, [])
        documents = DocumentList(_cited(read, file.name), read.notices)
        self._read[file.name] = file, documents
        return documents


def _shared_folder(roots: Sequence[Path]) -> Path | None:
    try:
        return Path(os.path.commonpath(roots))
    except ValueError:  # They are on different drives.
        return None


def _is_about(skipped: Notice, wanted: Path | None) -> bool:
    opening = f"skipped {wanted.as_posix()}" if wanted else ""
    return not opening or skipped.message.startswith((f"{opening}:", f"{opening}/"))


def _served(path: Path, label: str, named_outright: bool) -> ServedFile:
    status = path.stat()
    return ServedFile(path, named_outright, status.st_size, label=label, modified=status.st_mtime_ns)


def _cited(documents: Sequence[Document], name: str) -> list[Document]:
    if len(documents) == 1:
        return [replace(documents[0], id=name)]
    return [replace(each, id=f"{name}#{number}") for number, each in enumerate(documents, 1)]

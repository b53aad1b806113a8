"""Formats that are ZIP archives, such as DOCX, XLSX, ODT and EPUB, unpacked within the limits on size."""

import posixpath
import zlib
from collections.abc import Callable
from io import BytesIO
from typing import Any, TypeAlias
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from gistree.document import check_size
from gistree.errors import InputError
from gistree.readers.file import File

# lxml ships without types.
Element: TypeAlias = Any

DAMAGED = "the document is damaged or cut off"
LOCKED = "the document is locked with a password; save a copy without one"

_UNPACKED = "the unpacked document"
# Both old Office files and encrypted new ones are in this container.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_OLD_SUFFIXES = {"WordDocument": ".doc", "PowerPoint Document": ".ppt", "Workbook": ".xls"}
# The start of a part's name that tells each kind of archive.
_KINDS = {
    "a Word document": "word/",
    "a spreadsheet": "xl/",
    "a slide deck": "ppt/",
    "an e-book": "META-INF/container.xml",
    "an OpenDocument file": "content.xml",
}
# "Strict Open XML" has other names for the same things, which the libraries do not know.
_STRICT_NAMES = {
    b"purl.oclc.org/ooxml/%s/" % name: b"schemas.openxmlformats.org/%s/2006/" % name
    for name in (b"wordprocessingml", b"presentationml", b"drawingml", b"officeDocument")
}
# A parsed tag takes memory and time however short it is, so it counts as at least this many bytes.
_BYTES_A_TAG = 20
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)


class Archive:
    """A checked archive of the expected `kind`, such as "a spreadsheet". Nothing is written to disk.

    Its XML and whatever else is read may unpack to the limit on text, and all its parts to the limit on
    the file.
    """

    def __init__(self, file: File, kind: str) -> None:
        _check_container(file.data, kind)
        try:
            self._zip = ZipFile(BytesIO(file.data))
        except _ZIP_ERRORS:
            raise InputError(DAMAGED) from None
        self._parts = {part.filename: part for part in self._zip.infolist()}
        self._max_size = file.options.max_size
        self._size_read = 0
        parts = self._parts.values()
        check_size(sum(part.file_size for part in parts if _is_xml(part.filename)), self._max_size, _UNPACKED)
        check_size(sum(part.file_size for part in parts), file.most, _UNPACKED)
        if any(part.flag_bits & 1 for part in parts) or "encrypted-package" in self:
            raise InputError(LOCKED)
        if not self._is_of(kind):
            raise InputError(f"{next(filter(self._is_of, _KINDS), 'a ZIP archive')}, not {kind}")
        # Office programs use no other, and zipfile cannot unpack the others a bounded piece at a time.
        if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
            raise InputError(DAMAGED)

    def __contains__(self, name: str) -> bool:
        return name in self._parts

    def read(self, name: str) -> bytes:
        """A part, which is never unpacked past the size that it claims. Each reading counts to the limit."""
        if name not in self._parts:
            raise InputError(DAMAGED)
        part = self._parts[name]
        self._count(part.file_size)
        try:
            with self._zip.open(part) as stream:
                data = stream.read(part.file_size)
        except _ZIP_ERRORS:
            raise InputError(DAMAGED) from None
        if b"purl.oclc.org/ooxml/" in data:
            for strict, usual in _STRICT_NAMES.items():
                data = data.replace(strict, usual)
        return data

    def read_markup(self, name: str) -> bytes:
        """A part that will be parsed into a tree."""
        data = self.read(name)
        self._count(max(0, _BYTES_A_TAG * data.count(b"<") - len(data)))
        return data

    def xml(self, name: str) -> Element:
        """A part's tree. Entities are not expanded, so no part can name a file or an address to read."""
        from lxml import etree

        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            return etree.fromstring(self.read_markup(name), parser)
        except etree.LxmlError:
            raise InputError(DAMAGED) from None

    def without_pictures(
        self, *, as_trees: bool = False, edit: Callable[[str, bytes], bytes] | None = None
    ) -> BytesIO:
        """A copy that is safe to hand to a library: every part but the XML is emptied.

        `as_trees` says that the library parses whole parts, and does not stream them. `edit` is given each
        part's name and content, and returns the content for the copy.
        """
        read = self.read_markup if as_trees else self.read
        packed = BytesIO()
        with ZipFile(packed, "w") as copy:
            for name in filter(None, self._parts):
                data = read(name) if _is_xml(name) else b""
                copy.writestr(name, edit(name, data) if edit else data)
        packed.seek(0)
        return packed

    def _is_of(self, kind: str) -> bool:
        return any(name.startswith(_KINDS[kind]) for name in self._parts)

    def _count(self, size: int) -> None:
        self._size_read += size
        check_size(self._size_read, self._max_size, _UNPACKED)


def part_name(base: str, link: str) -> str:
    """The name of the part that a link in the part `base` leads to."""
    target = unquote(link.partition("#")[0])
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), target)).lstrip("/")


def _check_container(data: bytes, kind: str) -> None:
    if data.startswith(_COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError(LOCKED)
        suffixes = (suffix for stream, suffix in _OLD_SUFFIXES.items() if stream.encode("utf-16-le") in data)
        suffix = next(suffixes, ".doc")
        raise InputError(f"an old Office file, such as {suffix}; save it as {suffix}x")
    if not data.startswith(b"PK"):
        raise InputError(f"not {kind}" if data else "the file is empty")


def _is_xml(name: str) -> bool:
    return name.lower().endswith((".xml", ".rels")) or name == "mimetype"

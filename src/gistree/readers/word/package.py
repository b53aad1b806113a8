"""Opens a DOCX, which is a ZIP archive of XML parts and pictures."""

import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import docx
from docx.document import Document as WordFile
from docx.opc.exceptions import OpcError
from lxml.etree import LxmlError

from gistree.document import check_size
from gistree.errors import InputError
from gistree.readers.file import File

# Both an old .doc and an encrypted .docx are in this container.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_OTHER_KINDS = {"xl/": "a spreadsheet", "ppt/": "a slide deck", "content.xml": "an OpenDocument file"}
# python-docx knows only the usual names, not those of "Strict Open XML".
_STRICT_NAMES = {
    b"purl.oclc.org/ooxml/wordprocessingml/main": b"schemas.openxmlformats.org/wordprocessingml/2006/main",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
}
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError)
_PART_ERRORS = (OpcError, LxmlError, LookupError, ValueError, AttributeError, TypeError)


def open_package(file: File) -> WordFile:
    if file.data.startswith(_COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in file.data:
            raise InputError("the document is locked with a password; save a copy without one")
        raise InputError("an old Office file, such as .doc; save it as .docx")
    if not file.data.startswith(b"PK"):
        raise InputError("not a Word document" if file.data else "the file is empty")
    try:
        with ZipFile(BytesIO(file.data)) as archive:
            _check(archive.infolist(), file)
            word = docx.Document(_xml_only(archive))
        # Both raise if their part holds something else.
        _ = word.element.body.tag, word.styles.element.tag
    except _ZIP_ERRORS + _PART_ERRORS:
        raise InputError("the document is damaged or cut off") from None
    return word


def _check(parts: list[ZipInfo], file: File) -> None:
    what = "the unpacked document"
    check_size(sum(part.file_size for part in parts if _is_xml(part)), file.options.max_size, what)
    check_size(sum(part.file_size for part in parts), file.most, what)
    if any(part.flag_bits & 1 for part in parts):
        raise InputError("the document is locked with a password; save a copy without one")
    if not any(part.filename.startswith("word/") for part in parts):
        kinds = (
            kind for part in parts for name, kind in _OTHER_KINDS.items() if part.filename.startswith(name)
        )
        raise InputError(f"{next(kinds, 'a ZIP archive')}, not a Word document")
    # Word uses no other, and zipfile cannot unpack the others a bounded piece at a time.
    if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
        raise BadZipFile


def _xml_only(archive: ZipFile) -> BytesIO:
    """A copy with its pictures emptied. No part is unpacked past the size that it claims."""
    packed = BytesIO()
    with ZipFile(packed, "w") as copy:
        for name, part in {part.filename: part for part in archive.infolist()}.items():
            with archive.open(part) as stream:
                data = stream.read(part.file_size) if _is_xml(part) else b""
            for strict, usual in _STRICT_NAMES.items():
                data = data.replace(strict, usual)
            copy.writestr(name, data)
    return packed


def _is_xml(part: ZipInfo) -> bool:
    return part.filename.lower().endswith((".xml", ".rels"))

"""Opens a DOCX."""

import docx
from docx.document import Document as WordFile
from docx.opc.exceptions import OpcError
from lxml.etree import LxmlError

from gistree.errors import InputError
from gistree.readers.archives import DAMAGED, Archive
from gistree.readers.file import File


def open_package(file: File) -> WordFile:
    package = Archive(file, "a Word document").without_pictures(as_trees=True)
    try:
        word = docx.Document(package)
        # Both raise if their part holds something else.
        _ = word.element.body.tag, word.styles.element.tag
    except (OpcError, LxmlError, LookupError, ValueError, AttributeError, TypeError):
        raise InputError(DAMAGED) from None
    return word

"""Plain text."""

from gistree.document import Document
from gistree.reading.file import File
from gistree.reading.front_matter import with_front_matter


def read(file: File) -> list[Document]:
    return [with_front_matter(Document(file.text), file)]

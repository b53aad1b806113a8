"""Plain text."""

from gistree.document import Document
from gistree.readers.file import File, with_front_matter


def read(file: File) -> list[Document]:
    return [with_front_matter(Document(file.text), file)]

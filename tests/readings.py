"""What the tests of the document formats share."""

import io
import zipfile

import gistree


def zipped(parts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def sentences(documents, *fields):
    """All that can be picked, in order: their texts, or with `fields`, tuples of those and the text."""
    summary = gistree.summarize(documents, ratio=1, method="lead")
    ordered = sorted(summary.sentences, key=lambda each: (each.document, each.start))
    return [
        (*(getattr(each, name) for name in fields), each.text) if fields else each.text for each in ordered
    ]


def blocks(document):
    """The kind and text of those of the body."""
    body = (block for block in document.blocks if block.role == "body")
    return [(block.kind, document.text[block.start : block.end]) for block in body]


def levels(document):
    return [block.level for block in document.blocks if block.kind == "heading"]

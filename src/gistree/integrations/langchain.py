"""`gistree.compress` as a LangChain document compressor."""

from collections.abc import Sequence

from gistree.integrations import import_extra

with import_extra("langchain"):
    from langchain_core.callbacks import Callbacks
    from langchain_core.documents import BaseDocumentCompressor, Document

    from gistree.integrations.compressor import Compressor


class GistreeCompressor(Compressor, BaseDocumentCompressor):
    """Shortens retrieved documents to a length that they share, as in `GistreeCompressor(words=200)`.

    It takes the keywords of `gistree.compress`.
    """

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Callbacks | None = None
    ) -> list[Document]:
        """Copies with their ids and metadata, in order, less those of which nothing is left."""
        texts = self.shortened([document.page_content for document in documents], query)
        return [
            document.model_copy(update={"page_content": text, "metadata": dict(document.metadata)})
            for document, text in zip(documents, texts, strict=True)
            if text
        ]

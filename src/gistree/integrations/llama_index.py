"""`gistree.compress` as a LlamaIndex node postprocessor."""

from gistree.integrations import import_extra

with import_extra("llama-index"):
    from llama_index.core.postprocessor.types import BaseNodePostprocessor
    from llama_index.core.schema import NodeWithScore, QueryBundle

    from gistree.integrations.compressor import Compressor


class GistreePostprocessor(Compressor, BaseNodePostprocessor):
    """Shortens retrieved nodes to a length that they share, as in `GistreePostprocessor(words=200)`.

    It takes the keywords of `gistree.compress`. The nodes' metadata does not count towards the length.
    """

    @classmethod
    def class_name(cls) -> str:
        """What LlamaIndex saves it as."""
        return "GistreePostprocessor"

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        originals = [each.node.get_content() for each in nodes]
        texts = self.shortened(originals, query_bundle.query_str if query_bundle else None)
        kept = []
        for each, original, text in zip(nodes, originals, texts, strict=True):
            # One that had no text, such as a picture, is handed on too.
            if text == original:
                kept.append(each)
            elif text:
                # The index may hold this very node, so it must not change.
                node = each.node.model_copy(update={"metadata": dict(each.node.metadata)})
                node.set_content(text)
                kept.append(NodeWithScore(node=node, score=each.score))
        return kept

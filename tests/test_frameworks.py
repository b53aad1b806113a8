"""The LangChain and LlamaIndex classes, inside the real libraries."""

import asyncio
import subprocess
import sys

import pytest
from langchain_core.documents import BaseDocumentCompressor, Document
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.runnables import RunnableLambda, RunnablePassthrough
from langchain_core.vectorstores import InMemoryVectorStore
from llama_index.core import MockEmbedding, VectorStoreIndex
from llama_index.core.llms import MockLLM
from llama_index.core.schema import ImageNode, MediaResource, Node, NodeWithScore, TextNode

from gistree import Budget
from gistree.integrations.langchain import GistreeCompressor
from gistree.integrations.llama_index import GistreePostprocessor

pytestmark = pytest.mark.slow

TEXTS = {
    "fair": "The town fair opens in May with a parade. Dogs are welcome on a lead.",
    "pump": "# Pump\n\nThe old one failed during the flood. A new pump costs two million pounds.",
}
QUESTION, KEPT = "What does a new pump cost?", "# Pump\n\nA new pump costs two million pounds."


def test_a_langchain_chain_gets_shortened_copies():
    documents = [Document(text, id=name, metadata={"source": name}) for name, text in TEXTS.items()]
    store = InMemoryVectorStore.from_documents(documents, DeterministicFakeEmbedding(size=4))
    compressor = GistreeCompressor(words=10)
    chain = {"documents": store.as_retriever(), "query": RunnablePassthrough()} | RunnableLambda(
        lambda found: compressor.compress_documents(**found)
    )
    expected = [Document(KEPT, id="pump", metadata={"source": "pump"})]
    assert isinstance(compressor, BaseDocumentCompressor)
    assert chain.invoke(QUESTION) == expected
    assert asyncio.run(compressor.acompress_documents(documents, QUESTION)) == expected
    assert [document.page_content for document in documents] == list(TEXTS.values())
    assert GistreeCompressor(words=200).compress_documents(documents, QUESTION) == documents
    assert compressor.compress_documents([], QUESTION) == []


def test_a_llama_index_engine_answers_from_shortened_copies():
    nodes = [TextNode(text=text, id_=name, metadata={"source": name}) for name, text in TEXTS.items()]
    index = VectorStoreIndex(nodes, embed_model=MockEmbedding(embed_dim=4))
    postprocessor = GistreePostprocessor(budget=Budget(10, count=str.split))
    # This model answers with its prompt.
    response = index.as_query_engine(llm=MockLLM(), node_postprocessors=[postprocessor]).query(QUESTION)
    assert KEPT in str(response)
    assert "flood" not in str(response)
    (source,) = response.source_nodes
    assert (source.node_id, source.metadata, source.score) == ("pump", {"source": "pump"}, pytest.approx(1))
    assert index.docstore.get_node("pump").get_content() == TEXTS["pump"]


def test_llama_index_nodes_of_every_kind_with_or_without_a_query():
    picture = NodeWithScore(node=ImageNode(image="AAAA"))
    nodes = [picture, NodeWithScore(node=Node(text_resource=MediaResource(text=TEXTS["pump"])), score=0.5)]
    postprocessor = GistreePostprocessor.from_json(GistreePostprocessor(words=10).to_json())
    first, second = asyncio.run(postprocessor.apostprocess_nodes(nodes, query_str=QUESTION))
    assert (first, second.get_content(), second.score) == (picture, KEPT, 0.5)
    assert nodes[1].get_content() == TEXTS["pump"]
    assert 0 < len(postprocessor.postprocess_nodes(nodes)[1].get_content().split()) <= 10


@pytest.mark.parametrize("kind", [GistreeCompressor, GistreePostprocessor])
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"words": 0}, "at least 1"),
        ({"words": 5, "ratio": 0.5}, "one length"),
        ({"word": 5}, "word\n.*Extra"),
    ],
)
def test_a_wrong_option_fails_at_once(kind, options, cause):
    with pytest.raises(ValueError, match=cause):
        kind(**options)


def test_a_missing_library_is_asked_for_by_its_extra():
    code = "import sys; sys.modules['langchain_core'] = None; import gistree.integrations.langchain"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stderr.endswith('pip install "gistree[langchain]"\n')

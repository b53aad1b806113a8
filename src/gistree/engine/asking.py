"""From the words of a question to a query that knows which sentences answer it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gistree.engine.scoring.answer_ranker import answer_chances, is_pointed, shares_too_little
from gistree.errors import Notice, OptionError
from gistree.text.collection import Collection
from gistree.text.query import Query, analyze_query


class Matching(NamedTuple):
    """How a question is matched. Where a model has no name, the usual one for the language is used."""

    # Whether embeddings count beside its words, and whether a cross-encoder then reads the best passages.
    embeds: bool = False
    reranks: bool = False
    embedding_model: str = ""
    reranking_model: str = ""
    # Whether it wants its best passage and not coverage; None to tell that from the question.
    pointed: bool | None = False
    # Whether a question of which the input has only stray words is refused.
    refuses: bool = True
    # What a miss suggests.
    advice: str = ""


BY_WORDS = Matching()


def check_question(question: object) -> None:
    if not isinstance(question, str | None):
        raise OptionError(f"query must be a string, not {type(question).__name__}")


def understand(
    question: str | None, collection: Collection, notices: list[Notice], matching: Matching = BY_WORDS
) -> Query | None:
    """None where a general summary is wanted."""
    check_question(question)
    if not question or not len(collection):
        return None
    query = analyze_query(question, collection)
    if not query:
        message = f"{question!r} names no subject, so this is a general summary"
        notices.append(Notice("general-query", message))
        return None
    query = _matched(query, collection, matching, notices)
    if query.misses_topic:
        message = f"nothing that the speaker said matches {question!r}, so this is a summary of all of it"
        notices.append(Notice("speaker-only", message))
    elif not query.matches.any():
        notices.append(Notice("no-match", f"nothing in the input matches {question!r}{matching.advice}"))
    return query


def _matched(literal: Query, collection: Collection, matching: Matching, notices: list[Notice]) -> Query:
    query, model, reranker = literal, "", ""
    if matching.refuses and shares_too_little(collection, literal):
        query = replace(literal, relevance=np.zeros(len(collection)))
    if matching.embeds:
        from gistree.engine.scoring import embeddings

        model = embeddings.model_for(collection, matching.embedding_model)
        if matching.reranks:
            reranker = embeddings.reranker_for(collection, matching.reranking_model)
        notices.extend(embeddings.matching_notices(collection))
        query = embeddings.match_by_meaning(collection, query, model)
    pointed = is_pointed(collection, literal) if matching.pointed is None else matching.pointed
    if pointed and (query.stems or query.place.any()) and query.matches.any():
        return replace(query, chances=answer_chances(collection, literal, model, reranker))
    return query

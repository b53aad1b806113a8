"""Whether one sentence is a detail of another: whether it explains, quantifies or follows from it.

A linear model judges the two sentences' words and places. Above all, the sentence after the one that opens
a paragraph tends to detail it.
"""

import numpy as np

from gistree.engine.scoring.vectors import unit_vectors
from gistree.models.file import shipped_model
from gistree.models.network import predict
from gistree.text.collection import Collection
from gistree.text.sparse import Floats, Ints, largest

# A sentence's subject is mostly among its first few concepts.
_SUBJECT = 3
_MOST_TIES = 3


def detail_odds(collection: Collection, sentences: Ints) -> Floats:
    """A table of log odds, with a row for each sentence as the parent and a column for each as the child."""
    count, tables = len(sentences), pair_features(collection, sentences)
    features = {name: table.ravel() for name, table in tables.items()}
    odds = predict(shipped_model("details"), features, count * count).reshape(count, count)
    is_entry, apart = collection.structure.is_entry[sentences], tables["same paragraph"] == 0
    # Two entries of a list are equals, however alike their words. And a place alone ties no two paragraphs.
    are_entries = is_entry[:, None] & is_entry
    are_untied = (tables["shared words"] == 0) & (tables["child: points back"] == 0)
    return np.where(apart & (are_entries | are_untied), -np.inf, odds)


def pair_features(collection: Collection, sentences: Ints) -> dict[str, Floats]:
    """A table for each feature, with a row for each parent and a column for each child."""
    return _of_words(collection, sentences) | _of_places(collection, sentences)


def _of_places(collection: Collection, sentences: Ints) -> dict[str, Floats]:
    structure, documents = collection.structure, collection.document_numbers
    paragraphs, sections = structure.paragraphs, structure.sections
    children, parents = np.meshgrid(sentences, sentences)
    follows = (children > parents) & (sections.numbers[children] == sections.numbers[parents])
    same_paragraph = paragraphs.numbers[children] == paragraphs.numbers[parents]
    features = {
        "same document": documents[children] == documents[parents],
        "several documents": np.full(children.shape, len(collection.documents) > 1),
        "later in the section": follows,
        "same paragraph": same_paragraph,
        "nearness": follows / (children - parents).clip(min=1),
        "first detail": structure.leads[parents] & (children == parents + 1),
        "parent: opens a paragraph": paragraphs.places[parents] == 0,
        "parent: opens a section": sections.places[parents] == 0,
        "child: opens a paragraph": paragraphs.places[children] == 0,
        "child: opens a section": sections.places[children] == 0,
    }
    return {name: table.astype(float) for name, table in features.items()}


def _of_words(collection: Collection, sentences: Ints) -> dict[str, Floats]:
    rows = unit_vectors(collection.incidence, sentences)
    concepts, columns = np.unique(rows.columns, return_inverse=True)
    vectors = np.zeros((len(sentences), len(concepts)))
    vectors[rows.rows, columns] = rows.values
    has, subjects = (vectors > 0).astype(float), np.zeros_like(vectors)
    for row, sentence in enumerate(sentences.tolist()):
        terms = collection.terms_of(sentence)
        subjects[row, np.searchsorted(concepts, terms[terms < len(collection.concept_ids)][:_SUBJECT])] = 1
    sizes = has.sum(axis=1).clip(min=1)
    is_figure = np.array([collection.term_names[concept][0].isdigit() for concept in concepts], float)
    of_one = {
        "length": np.log(collection.lengths[sentences].clip(max=100)),
        "common words": has @ np.log(collection.term_counts[concepts].clip(max=100)) / sizes,
        "figures": np.log1p(has @ is_figure),
        "points back": np.array([_points_back(collection, each) for each in sentences.tolist()], float),
    }
    covered, same_subject = has @ (vectors**2).T, has @ (subjects * vectors).T
    features = {
        "cosine": vectors @ vectors.T,
        "shared words": np.log1p(has @ has.T),
        "share of the child": covered,
        "share of the parent": covered.T,
        "the child's subject": same_subject,
        "the parent's subject": same_subject.T,
    }
    for name, values in of_one.items():
        features[f"child: {name}"], features[f"parent: {name}"] = np.meshgrid(values, values)
    return features


def ties(collection: Collection, child: int, parent: int) -> tuple[int, ...]:
    """The concepts that the two share, the rarest first."""
    shared = np.intersect1d(collection.incidence.row(child), collection.incidence.row(parent))
    rarest = largest(-collection.term_counts[shared].astype(float), shared >= 0, _MOST_TIES)
    return tuple(shared[rarest].tolist())


def _points_back(collection: Collection, sentence: int) -> bool:
    text, language = collection.texts[sentence], collection.language_of(sentence)
    return bool(language.leaning and language.leaning.match(text)) or language.points_back(text)

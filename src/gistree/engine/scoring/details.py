"""Whether one sentence is a detail of another: whether it explains, quantifies or follows from it.

A small network judges the two sentences' words. It learnt from paragraphs, whose later sentences mostly
detail their first. Where the two stand in their document then adds to its odds.
"""

import numpy as np

from gistree.engine.scoring.vectors import unit_vectors
from gistree.models.file import shipped_model
from gistree.models.network import predict
from gistree.text.collection import Collection
from gistree.text.sparse import Floats, Ints, Mask, largest

# Added to the log odds of a later sentence of the parent's section: if it comes next, which fades with
# the distance; if the parent opens the section; and if the parent opens their paragraph.
_NEXT, _FADING, _OPENS_SECTION, _OPENS_PARAGRAPH = 1.6, 0.7, 1.3, 0.9
# Taken from the log odds of a child that opens its own section or document.
_GENERAL_CHILD = 0.7
# A sentence's subject is mostly among so many of its first concepts.
_SUBJECT = 3
_MOST_TIES = 3


def detail_odds(collection: Collection, sentences: Ints) -> Floats:
    """A table of log odds, with a row for each sentence as the parent and a column for each as the child."""
    count, tables = len(sentences), pair_features(collection, sentences)
    features = {name: table.ravel() for name, table in tables.items()}
    by_words = predict(shipped_model("details"), features, count * count).reshape(count, count)
    # A place says nothing for a sentence that neither shares a word with the parent nor carries it on.
    carries_on = (sentences == sentences[:, None] + 1) & (
        (tables["child: points back"] > 0) | (collection.structure.paragraphs.places[sentences] > 0)
    )
    is_tied = (tables["shared words"] > 0) | carries_on
    odds: Floats = by_words + odds_by_place(collection, sentences[:, None], sentences) * is_tied
    odds[_are_fellow_entries(collection, sentences[:, None], sentences)] = -np.inf
    odds -= _GENERAL_CHILD * (collection.structure.sections.places[sentences] == 0)
    return odds


def odds_by_place(collection: Collection, parents: Ints, children: Ints) -> Floats:
    """What their places add to the log odds. The two arrays are broadcast together."""
    paragraphs, sections = collection.structure.paragraphs, collection.structure.sections
    follows = (children > parents) & (sections.numbers[children] == sections.numbers[parents])
    nearness = (children - parents).clip(min=1) ** -_FADING
    opens_section = sections.places[parents] == 0
    opens_paragraph = paragraphs.starts[paragraphs.numbers[children]] == parents
    odds: Floats = _NEXT * nearness + _OPENS_SECTION * opens_section + _OPENS_PARAGRAPH * opens_paragraph
    return np.where(follows & ~_are_fellow_entries(collection, parents, children), odds, 0)


def _are_fellow_entries(collection: Collection, firsts: Ints, seconds: Ints) -> Mask:
    """Two entries of a list are equals, however alike their words."""
    is_entry, paragraphs = collection.structure.is_entry, collection.structure.paragraphs.numbers
    fellows: Mask = is_entry[firsts] & is_entry[seconds] & (paragraphs[firsts] != paragraphs[seconds])
    return fellows


def pair_features(collection: Collection, sentences: Ints) -> dict[str, Floats]:
    """Tables like that of `detail_odds`. None depends on a sentence's place, which gives the labels."""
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

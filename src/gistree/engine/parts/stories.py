"""A pile of documents as stories, each of which gets its share of the summary."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from gistree.engine.scoring.vectors import of_length_one, rarity
from gistree.text.collection import Collection
from gistree.text.sparse import Floats, Ints, Sparse, distinct, largest

# Two groups of documents tell one story if the mean cosine between them is at least this.
_SAME_STORY = 0.11
# Groups that are all this close on average, such as reviews of one hotel, have one subject.
_ONE_SUBJECT = 0.05
# A document of _LONG words is a story by itself. So is one of _LONG_IN_CHAPTERS words with enough chapters.
_LONG, _LONG_IN_CHAPTERS, _FEWEST_CHAPTERS = 10_000, 500, 3
# In words. Documents that are mostly shorter, such as comments, are too short to compare.
_SHORTEST = 25
# Only _AT_ONCE documents are compared in pairs. The others are compared with the main words of each story.
_AT_ONCE, _MAIN_WORDS = 400, 60
# Those others are taken in batches of this size, which bounds the memory.
_JOINING_AT_ONCE = 4000
_REPLY_MARKS = re.compile(r"^(?:\w{2,3}[:：] ?)+")


def find_stories(collection: Collection) -> list[Ints]:
    """The documents of each story, the weightiest story first."""
    words = np.bincount(collection.document_numbers, collection.lengths, len(collection.documents))
    documents = np.flatnonzero(words)
    if len(documents) < 2 or np.average(words[documents] >= _SHORTEST) < 0.5:
        return [documents]
    is_long = (words >= _LONG) | ((words >= _LONG_IN_CHAPTERS) & (_chapters(collection) >= _FEWEST_CHAPTERS))
    stories = [np.array([document]) for document in documents[is_long[documents]]]
    stories += _group(_vectors(collection), documents[~is_long[documents]])
    stories = _join_threads(stories, collection)
    return sorted(stories, key=lambda story: (-weight(words[story].sum(), len(story)), story[0]))


def weight(words: float, documents: int) -> float:
    """A story's claim on the summary. It grows slowly, so that a long file leaves room for short ones."""
    return math.log1p(words / 100) * float(documents**0.25)


def _chapters(collection: Collection) -> Ints:
    """Each document's number of chapters. A heading with no level, as in a newspaper, starts none."""
    structure = collection.structure
    sections = structure.outline if structure.has_headings else []
    chapters = {
        (each.document, each.headings[0]) for each in sections if each.headings and each.headings[0].level
    }
    documents = np.array([document for document, _ in chapters], np.intp)
    return np.bincount(documents, minlength=len(collection.documents))


def _vectors(collection: Collection) -> Sparse:
    """A TF-IDF row of length 1 for each document.

    Rarity is that in the language, where known. Within a pile on one story, its very subject would be common.
    """
    incidence, numbers, rarities = collection.incidence, collection.document_numbers, rarity(collection)

    def parts() -> Iterator[Sparse]:
        for first in range(0, len(collection.documents), _AT_ONCE):
            last = min(first + _AT_ONCE, len(collection.documents))
            entries = slice(*incidence.starts[np.searchsorted(numbers, [first, last])])
            rows, shape = numbers[incidence.rows[entries]] - first, (last - first, incidence.shape[1])
            counts = Sparse.counting(rows, incidence.columns[entries], shape)
            yield of_length_one(counts.with_values(counts.values * rarities[counts.columns]))

    return Sparse.stacking(parts(), incidence.shape[1], len(incidence.rows))


def _group(vectors: Sparse, documents: Ints) -> Iterator[Ints]:
    """Clusters an even sample, lets the other documents join its stories, and goes on with those left."""
    is_first_round = True
    while len(documents):
        sample = documents[:: math.ceil(len(documents) / _AT_ONCE)]
        cosines = vectors.take_rows(sample).products()
        clusters = _average_linkage(cosines)
        apart = clusters[:, None] != clusters
        if is_first_round and (not apart.any() or cosines[apart].mean() >= _ONE_SUBJECT):
            yield documents
            return
        stories = [sample[clusters == cluster] for cluster in np.unique(clusters)]
        others = np.setdiff1d(documents, sample)
        nearest = _nearest(vectors, stories, others) if len(others) else others
        for number, story in enumerate(stories):
            yield np.union1d(story, others[nearest == number])
        documents, is_first_round = others[nearest < 0], False


def _average_linkage(cosines: Floats) -> Ints:
    """A cluster for each row. The two closest clusters are merged, for as long as they are close enough."""
    means, clusters, sizes = cosines.copy(), np.arange(len(cosines)), np.ones(len(cosines))
    np.fill_diagonal(means, -np.inf)
    while means.max() >= _SAME_STORY:
        kept, merged = divmod(int(means.argmax()), len(means))
        both = [kept, merged]
        means[kept] = means[:, kept] = (sizes[both, None] * means[both]).sum(axis=0) / sizes[both].sum()
        means[merged] = means[:, merged] = -np.inf
        sizes[kept] += sizes[merged]
        clusters[clusters == merged] = kept
    return clusters


def _nearest(vectors: Sparse, stories: list[Ints], documents: Ints) -> Ints:
    """For each of the documents, the number of the story that it belongs to, or -1."""
    centres = [_centre(vectors.take_rows(story)) for story in stories]
    nearest, highest = np.full(len(documents), -1), np.full(len(documents), _SAME_STORY)
    for start in range(0, len(documents), _JOINING_AT_ONCE):
        run = slice(start, start + _JOINING_AT_ONCE)
        by_concept = vectors.take_rows(documents[run]).transposed
        for number, (concepts, weights) in enumerate(centres):
            holders = by_concept.take_rows(concepts)
            cosines = holders.sum_columns(holders.values * weights[holders.rows])
            nearest[run][cosines > highest[run]] = number
            highest[run] = np.maximum(highest[run], cosines)
    return nearest


def _centre(story: Sparse) -> tuple[Ints, Floats]:
    """The main concepts of a story's vectors, and the mean weight of each."""
    concepts, entries = distinct(story.columns)
    means = np.bincount(entries, story.values) / story.shape[0]
    main = largest(means, means > 0, _MAIN_WORDS)
    return concepts[main], means[main]


def _join_threads(stories: list[Ints], collection: Collection) -> list[Ints]:
    """Messages with one subject line, "Re:" aside, are one story, whatever their words."""
    joined: dict[object, list[Ints]] = defaultdict(list)
    for number, story in enumerate(stories):
        subject = _REPLY_MARKS.sub("", collection.documents[story[0]].title or "").lower()
        joined[subject or number].append(story)
    return [np.sort(np.concatenate(each)) for each in joined.values()]

"""What the reader knows already: which sentences are new, and which are changed versions of known ones."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np

from gistree.engine.concepts.ngrams import Ngrams
from gistree.errors import Notice
from gistree.text.collection import Collection
from gistree.text.sameness import say_the_same, statement
from gistree.text.sparse import Floats, Mask
from gistree.text.when import when

# The share of their words that two versions of a sentence have in common.
_LEAST_SHARED = 0.65
# For each of its _RAREST rarest words, a sentence is compared with _MOST_COMPARED earlier ones that have it.
_MOST_COMPARED, _RAREST = 30, 3
# A text is a later version of another if it keeps this share of the sentences, changed or not.
LEAST_KEPT = 0.5
# A score is multiplied by 1 − s ** _LENIENCE, where s is the share of its word pairs that are known. News
# needs old words to be understood, so only a sentence of little else should lose much.
_LENIENCE = 8
# What a sentence loses if all its words are known, and what one gains in the latest document.
_DISCOUNT, _FOR_LATEST = 0.3, 0.25
_LONGEST_EXAMPLE = 60
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")


class Known:
    """The input beside the documents that the reader knows."""

    def __init__(self, collection: Collection, known: Collection) -> None:
        self._collection, self.earlier = collection, known
        self.is_new: Mask = np.ones(len(collection), bool)
        self._is_gone: Mask = np.ones(len(known), bool)
        if len(known):
            self._find_repeats()
            self._find_rewrapped()

    @cached_property
    def versions(self) -> dict[int, int]:
        """For each changed sentence, the known one whose place it takes."""
        if not len(self.earlier):
            return {}
        return earlier_versions(self._collection, self.is_new, self.earlier, self._is_gone)

    @property
    def is_revision(self) -> bool:
        """Whether the input is the known text over again, with changes."""
        kept = np.count_nonzero(~self._is_gone) + len(set(self.versions.values()))
        return bool(kept and kept >= LEAST_KEPT * len(self.earlier))

    @property
    def is_mostly_changes(self) -> bool:
        """Whether at least half of what is new in a revision is changes, so that a reader wants all of it."""
        return self.is_revision and 2 * len(self.versions) >= int(self.is_new.sum())

    def freshness(self, ngrams: Ngrams) -> Floats:
        """A factor for each score: less for known words, little for a retelling, and more for late news."""
        collection, known, incidence = self._collection, self.earlier, ngrams.incidence
        ids = {name: term for term, name in enumerate(collection.term_names)}
        terms = np.array([ids.get(name, -1) for name in known.term_names], np.intp)
        is_known, concepts = ngrams.held_by(terms[known.terms]), len(collection.concept_ids)

        def known_share(weights: Floats) -> Floats:
            met, total = (
                incidence.sum_rows(each[incidence.columns]) for each in (weights * is_known, weights)
            )
            return met / (total + 1)

        has_content = np.minimum(ngrams.firsts, ngrams.lasts) < concepts
        is_content_pair = ngrams.is_pair & (np.maximum(ngrams.firsts, ngrams.lasts) < concepts)
        familiar = known_share(np.sqrt(incidence.column_sizes()) * has_content)
        retold = known_share(is_content_pair.astype(float))
        retold[list(self.versions)] = 0
        if self.is_revision:
            familiar[list(self.versions)] = 0
        fresh: Floats = (1 - retold**_LENIENCE) * (1 - _DISCOUNT * familiar)
        return fresh * (1 + _FOR_LATEST * _lateness(collection))

    def unshown(self, shown: Iterable[int]) -> Iterator[Notice]:
        """If the input is a revision, notices of the changes that these sentences do not show."""
        if not self.is_revision:
            return
        if left_out := len(self.versions.keys() - set(shown)):
            message = (
                f"{left_out:,} of the changed sentences are not shown; a ratio of 1 shows all that is new"
            )
            yield Notice("more-changes", message)
        removed = sorted(set(np.flatnonzero(self._is_gone).tolist()) - set(self.versions.values()))
        if removed:
            example = _example(self.earlier.texts[removed[0]])
            message = f"the input lacks {len(removed):,} of the known sentences, such as {example}"
            yield Notice("removed", message)
        yield from self._changes_outside_sentences

    @cached_property
    def _changes_outside_sentences(self) -> list[Notice]:
        now, then = (
            [each.text.split() for each in side.documents] for side in (self._collection, self.earlier)
        )
        if now == then:
            return []
        before = set(_other_lines(self.earlier))
        changed = [line for said, line in _other_lines(self._collection).items() if said not in before]
        if not changed:
            return []
        message = f"headings, tables or code differ in {len(changed):,} of their lines, such as "
        return [Notice("other-changes", message + _example(changed[0]))]

    def _find_repeats(self) -> None:
        collection, known = self._collection, self.earlier
        sayers = defaultdict(list)
        for old, said in enumerate(statements(known)):
            sayers[said].append(old)
        for sentence, said in enumerate(statements(collection)):
            if said in sayers and not self._is_of_another_day(sentence, sayers[said][0]):
                self.is_new[sentence] = False
                self._is_gone[sayers[said]] = False

    def _find_rewrapped(self) -> None:
        """Other line ends may cut a paragraph into other sentences."""
        before = {
            "".join(text.split()): (text, old) for text, old in _paragraphs(self.earlier, self._is_gone)
        }
        for text, own in _paragraphs(self._collection, self.is_new):
            earlier, old = before.get("".join(text.split()), ("", []))
            is_same = old and say_the_same(text, earlier, self._collection.main_language)
            if is_same and not any(self._is_of_another_day(*pair) for pair in zip(own, old, strict=False)):
                self.is_new[own], self._is_gone[old] = False, False

    def _is_of_another_day(self, sentence: int, old: int) -> bool:
        """ "Prices fell yesterday" is news again a week later."""
        own, known = self._collection, self.earlier
        written = {
            each.documents[each.units[at].document].date for each, at in [(own, sentence), (known, old)]
        }
        if len(written - {None}) < 2:
            return False
        now, before = (
            when(each, each.texts[at], each.units[at]) for each, at in [(own, sentence), (known, old)]
        )
        return bool(now and before and now != before)


def statements(collection: Collection) -> Iterator[str]:
    """All by the rules of the main language, since a short document's own may be misjudged."""
    return (statement(text, collection.main_language) for text in collection.texts)


def earlier_versions(later: Collection, is_new: Mask, earlier: Collection, is_gone: Mask) -> dict[int, int]:
    """For each new sentence that is nearly the same as one that is gone, the nearest."""
    gone = {old: _words(earlier, old) for old in np.flatnonzero(is_gone).tolist()}
    holders = defaultdict(list)
    for old, words in gone.items():
        for word in words:
            holders[word].append(old)
    versions = {}
    for sentence in np.flatnonzero(is_new).tolist():
        words = _words(later, sentence)
        rarest = sorted((len(holders[word]), word) for word in words if word in holders)[:_RAREST]
        compared = sorted({old for _, word in rarest for old in holders[word][:_MOST_COMPARED]})
        shares = {old: 2 * len(words & gone[old]) / (len(words) + len(gone[old])) for old in compared}
        if shares and max(shares.values()) >= _LEAST_SHARED:
            versions[sentence] = max(shares, key=shares.__getitem__)
    return versions


def _paragraphs(collection: Collection, among: Mask) -> list[tuple[str, list[int]]]:
    """Each text between blank lines that holds any of those sentences whole, with the ones that it holds."""
    texts = [document.text for document in collection.documents]
    edges = [[0, *(blank.end() for blank in _BLANK_LINE.finditer(text)), len(text)] for text in texts]
    held = defaultdict(list)
    for sentence in np.flatnonzero(among).tolist():
        unit = collection.units[sentence]
        own = edges[unit.document]
        place = bisect_right(own, unit.start)
        if unit.end <= own[place]:
            held[unit.document, own[place - 1], own[place]].append(sentence)
    return [(texts[document][start:end], own) for (document, start, end), own in held.items()]


def _lateness(collection: Collection) -> Floats:
    """For each sentence, the share of the documents that are known to be older than its own."""
    days = [document.date.toordinal() if document.date else 0 for document in collection.documents]
    older = np.searchsorted(sorted(filter(None, days)), days)
    return older[collection.document_numbers] / len(days)


def _words(collection: Collection, sentence: int) -> frozenset[str]:
    return frozenset(map(collection.term_names.__getitem__, collection.terms_of(sentence).tolist()))


def _other_lines(collection: Collection) -> dict[str, str]:
    """The lines of text outside all sentences, by their statements."""
    spans: Sequence[list[tuple[int, int]]] = [[] for _ in collection.documents]
    for _, unit in collection.places:
        spans[unit.document].extend(unit.pieces)
    lines = []
    for document, own in zip(collection.documents, spans, strict=True):
        position = 0
        for start, end in [*sorted(own), (len(document.text), 0)]:
            lines += document.text[position:start].splitlines()
            position = end
    # The numbers of a list are no text of their own.
    return {statement(line, ""): line for line in lines if sum(map(str.isalpha, line)) > 1}


def _example(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text}”" if len(text) <= _LONGEST_EXAMPLE else f"“{text[:_LONGEST_EXAMPLE]}…”"

"""Where a word of a question is found: in sentences, in what stands over them, and in like words."""

import re
from collections import Counter, defaultdict
from collections.abc import KeysView
from functools import cached_property

import numpy as np

from gistree.document.punctuation import final_mark
from gistree.text.collection import Collection
from gistree.text.languages import unspaced
from gistree.text.languages.language import Language
from gistree.text.sparse import Floats, Ints, Mask

# BM25's usual parameters.
_K1, _B = 1.2, 0.75
# Two words are compared by their runs of this many letters.
_GRAM = 4
_LEAST_LIKENESS = 0.4
_INTRODUCED = ("item", "code", "table")
# Words so alike in spelling are forms of one word.
SAME_WORD = 0.7
# Where a new word starts within an identifier such as `maxSize` or `max_size`.
JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])|_")
# A program's option, such as `-c` or `--no-cache`. It is searched for just as it is written.
OPTION = re.compile(r"-(?<![\w-]-)-?[A-Za-z][\w-]*")
# It opens with one class of characters and looks behind, which lets the search skip ahead to one.
_HAS_JOINT = re.compile(r"[A-Z_](?:(?<=[a-z].)|(?<=_))")


class Labels:
    """Texts that each stand over some sentences, such as headings."""

    def __init__(self, collection: Collection, labelled: dict[tuple[str, Language], list[int]]) -> None:
        self._size = len(collection)
        self._under: dict[str, list[list[int]]] = defaultdict(list)
        # For each sentence, how many words its label has, numbers aside.
        self.sizes = np.zeros(self._size, np.intp)
        for (text, language), sentences in labelled.items():
            stems = set(filter(None, language.concepts(language.words(text))))
            self.sizes[sentences] = sum(not stem[0].isdigit() for stem in stems)
            for stem in sorted(stems) + OPTION.findall(text):
                self._under[stem].append(sentences)

    @property
    def stems(self) -> KeysView[str]:
        return self._under.keys()

    def holding(self, stem: str) -> Mask:
        """The sentences under a label that has this stem."""
        found = np.zeros(self._size, bool)
        for sentences in self._under.get(stem, ()):
            found[sentences] = True
        return found


class Index:
    """What a search needs of a collection. Get one from `index_of`, which makes it once."""

    def __init__(self, collection: Collection) -> None:
        self.collection = collection
        # The number of each sentence's paragraph, and of its section.
        self.paragraphs = collection.structure.paragraphs.numbers
        self.sections = collection.structure.sections.numbers
        sections: dict[tuple[int, int], list[int]] = defaultdict(list)
        nearest, outer, implied, names = (
            defaultdict[tuple[str, Language], list[int]](list) for _ in range(4)
        )
        for sentence, unit in collection.places:
            language = collection.languages[unit.document]
            section = unit.document, unit.headings[-1].start if unit.headings else -1
            sections[section].append(sentence)
            if unit.headings:
                nearest[unit.headings[-1].text, language].append(sentence)
            for heading in unit.headings[:-1]:
                outer[heading.text, language].append(sentence)
            for column, _ in unit.cells:
                implied[column, language].append(sentence)
        for sentence, text in enumerate(collection.texts):
            if _HAS_JOINT.search(text):
                for identifier in filter(_HAS_JOINT.search, re.findall(r"\w+", text)):
                    implied[JOINT.sub(" ", identifier), collection.language_of(sentence)].append(sentence)
        for (number, _), sentences in sections.items():
            document = collection.documents[number]
            for name in filter(None, (document.title, document.author)):
                names[name, collection.languages[number]] += sentences
        self.headings, self.outer_headings = Labels(collection, nearest), Labels(collection, outer)
        # Words that count as a sentence's own: the names of a row's columns, and the parts of an identifier.
        self.implied = Labels(collection, implied)
        # The title and author of each sentence's document.
        self.names = Labels(collection, names)

    @cached_property
    def stems(self) -> list[str]:
        of_labels = (stem for each in self._labels for stem in each.stems)
        return list(dict.fromkeys([*self.collection.concept_ids, *of_labels]))

    def __contains__(self, stem: str) -> bool:
        return stem in self.collection.concept_ids or any(stem in each.stems for each in self._labels)

    @property
    def _labels(self) -> tuple[Labels, ...]:
        return self.headings, self.outer_headings, self.implied, self.names

    def counts(self, stem: str) -> Floats:
        """How often each sentence has the stem, or the option."""
        if OPTION.fullmatch(stem):
            return np.array([OPTION.findall(text).count(stem) for text in self.collection.texts], float)
        counts = self.implied.holding(stem).astype(float)
        if (concept := self.collection.concept_ids.get(stem)) is not None:
            by_concept = self.collection.incidence.transposed
            entries = slice(by_concept.starts[concept], by_concept.starts[concept + 1])
            counts[by_concept.columns[entries]] += by_concept.values[entries]
        return counts

    def holders(self, stem: str) -> Mask:
        """The sentences that have a word or stand under it. Titles and outer headings are a last resort."""
        holders = (self.counts(stem) > 0) | self.headings.holding(stem)
        return holders if holders.any() else self.labelled(stem)

    def labelled(self, stem: str) -> Mask:
        """The sentences that have the word in any heading above them, or in their title or author."""
        return self.headings.holding(stem) | self.outer_headings.holding(stem) | self.names.holding(stem)

    def like(self, stem: str) -> dict[str, float]:
        """The other stems that share much of its spelling, each with a likeness from 0 to 1."""
        grams = _grams(stem)
        shared: Counter[int] = Counter()
        for gram in sorted(grams):
            places = [found.start() for found in re.finditer(re.escape(gram), self._listing)]
            shared.update(np.unique(np.searchsorted(self._stem_starts, places, "right") - 1).tolist())
        alike = {}
        for number, count in shared.items():
            other = self.stems[number]
            # The added half keeps short words, such as "tea" and "team", from being alike by chance.
            likeness = count / ((len(grams) * max(len(_grams(other)), count)) ** 0.5 + 0.5)
            if likeness >= _LEAST_LIKENESS and other != stem:
                alike[other] = likeness
        return alike

    @cached_property
    def _listing(self) -> str:
        """The stems, a line each, for a fast search within them."""
        return "".join(f"\n{stem}" for stem in self.stems) + "\n"

    @cached_property
    def _stem_starts(self) -> Ints:
        return np.cumsum([0, *(len(stem) + 1 for stem in self.stems)])

    @cached_property
    def sizes(self) -> Floats:
        """Each sentence's number of content words."""
        return self.collection.incidence.sum_rows(self.collection.incidence.values)

    @cached_property
    def lead_ins(self) -> Ints:
        """For a list item, row or line of code, the sentence that introduces it with a colon; or else -1."""
        collection, sections = self.collection, self.sections.tolist()
        lead_ins, lead_in = [], -1
        for sentence, unit in enumerate(collection.units):
            if lead_in >= 0 and (
                unit.block.kind not in _INTRODUCED or sections[lead_in] != sections[sentence]
            ):
                lead_in = -1
            lead_ins.append(lead_in)
            if lead_in < 0 and final_mark(collection.texts[sentence]) in ":：":
                lead_in = sentence
        return np.array(lead_ins, np.intp)

    @cached_property
    def headers(self) -> Mask:
        """The rows that name a table's columns. The rows below are shown with those names."""
        has_cells = np.array([bool(unit.cells) for unit in self.collection.units], bool)
        is_row = np.array([unit.block.kind == "table" for unit in self.collection.units], bool)
        headers: Mask = is_row & ~has_cells & np.append(has_cells[1:], False)
        return headers

    def around(self, matches: Mask) -> Mask:
        """The sentences that a match might need: its paragraph, the next one, its lead-in or its list."""
        has_lead_in = self.lead_ins >= 0
        near: Mask = np.isin(self.paragraphs, self.paragraphs[matches])
        near[1:] |= matches[:-1] & (np.diff(self.sections) == 0)
        near[self.lead_ins[matches & has_lead_in]] = True
        near |= matches[self.lead_ins] & has_lead_in
        return near


def index_of(collection: Collection) -> Index:
    if Index not in collection.memo:
        collection.memo[Index] = Index(collection)
    index: Index = collection.memo[Index]
    return index


def rarity(holders: Ints | int, total: int) -> Floats:
    """BM25's inverse document frequency."""
    rarities: Floats = np.log(1 + (total - holders + 0.5) / (holders + 0.5))
    return rarities


def bm25(counts: Floats, sizes: Floats) -> Floats:
    """One word's part of the BM25 score of some passages, from its count in each, and their sizes."""
    relative_sizes = sizes / (sizes.mean() or 1)
    return rarity(int(np.count_nonzero(counts)), len(counts)) * _saturated(counts, relative_sizes)


def bm25_scores(collection: Collection, weights: Floats) -> Floats:
    """Each sentence's BM25 score, for a query whose count of each concept is in `weights`."""
    words = collection.incidence
    sizes, weights = words.sum_rows(words.values), weights * rarity(words.column_sizes(), len(collection))
    relative_sizes = sizes[words.rows] / (sizes.mean() or 1)
    return words.sum_rows(weights[words.columns] * _saturated(words.values, relative_sizes))


def _saturated(counts: Floats, relative_sizes: Floats) -> Floats:
    values: Floats = counts * (_K1 + 1) / (counts + _K1 * (1 - _B + _B * relative_sizes))
    return values


def _grams(stem: str) -> set[str]:
    if unspaced.occurs_in(stem):
        return {*stem, *(stem[start : start + 2] for start in range(len(stem) - 1))}
    marked = f"\n{stem}"
    return {marked[start : start + _GRAM] for start in range(max(1, len(marked) - _GRAM + 1))}

"""Which parts an input has, and under which of them each pick then stands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal

import numpy as np

from gistree.engine.outline.tree import UNDIVIDED, Division
from gistree.engine.parts.key_phrases import key_phrases
from gistree.engine.parts.stories import find_stories, weight
from gistree.engine.parts.topics import topic_numbers, topic_starts
from gistree.engine.selection.draft import Bias
from gistree.summary import Part
from gistree.text.collection import Collection
from gistree.text.languages.divisions import VERSION
from gistree.text.languages.sections import HEADING_NUMBER, Purpose, purpose
from gistree.text.sparse import Floats, Ints, Mask
from gistree.text.structure import Structure
from gistree.text.units import Heading

Parts = Literal["auto", "none"]

# A summary of one document needs this many lines to have parts.
_FEWEST_LINES = 5
# A section with this many lines in the summary is shown as its subsections.
_LINES_TO_DIVIDE = 8
# Text of _LONG_TEXT words without headings is divided by topic, with about _LINES_A_TOPIC lines under each.
_LONG_TEXT, _LINES_A_TOPIC = 1500, 3
# A chapter's claim multiplies its sentences' scores. It is the chapter's relative size to this power, unless
# its purpose is in _CLAIMS.
_BY_SIZE = 0.3
_CLAIMS: dict[Purpose | None, float] = {"summary": 1, "introduction": 1, "conclusion": 1.8, "appendix": 0.4}
# In a changelog, the claim of the nth release from the top is 1 / n to this power.
_NEWEST = 1.2
# An aim and its finding are told in the same terms, so a near repeat needs more of them than usual.
_OVERLAP = 0.75
# In characters: room for the marks or the indentation before a title.
_TITLE_START = 30


class Plan:
    """One undivided outline. The other plans build on it."""

    def __init__(self, collection: Collection, spread: Ints | None = None) -> None:
        self._collection = collection
        # Each sentence's document, chapter or topic, if the picks are to be spread over those.
        self._spread = spread

    def biased(self, bias: Bias) -> Bias:
        """The bias, with what the plan asks of the selection added."""
        return replace(bias, parts=self._spread)

    def divide(self, picks: Sequence[int]) -> Division:
        """The parts that a summary of these sentences has."""
        return UNDIVIDED

    def story_with(self, sentence: int) -> Mask | bool:
        """Which sentences are in the same story."""
        return True


def plan_for(collection: Collection) -> Plan:
    stories = find_stories(collection)
    return Stories(collection, stories) if len(stories) > 1 else plan_for_one_story(collection)


def plan_for_one_story(collection: Collection) -> Plan:
    if collection.document_numbers[0] != collection.document_numbers[-1]:
        return Plan(collection, spread=collection.document_numbers)
    if collection.structure.has_headings:
        return Sections(collection)
    return Topics(collection) if collection.lengths.sum() >= _LONG_TEXT else Plan(collection)


class Stories(Plan):
    def __init__(self, collection: Collection, stories: list[Ints]) -> None:
        super().__init__(collection)
        # The documents of each story.
        self.stories = stories
        words = np.bincount(collection.document_numbers, collection.lengths)
        self.weights = [weight(words[documents].sum(), len(documents)) for documents in stories]
        of_document = np.zeros(len(collection.documents), np.intp)
        for number, documents in enumerate(stories):
            of_document[documents] = number
        self.story_of = of_document[collection.document_numbers]

    def divide(self, picks: Sequence[int]) -> Division:
        openings: dict[int, int] = {}
        for pick in picks:
            openings.setdefault(int(self.story_of[pick]), pick)
        if len(openings) < 2:
            return UNDIVIDED
        parts = [Part(heading=self._heading(*each), kind="story") for each in openings.items()]
        places = {story: place for place, story in enumerate(openings)}
        return Division(parts, {pick: places[int(self.story_of[pick])] for pick in picks})

    def story_with(self, sentence: int) -> Mask:
        same: Mask = self.story_of == self.story_of[sentence]
        return same

    def _heading(self, story: int, opening: int) -> str:
        collection = self._collection
        document = collection.units[opening].document
        first = collection.units[np.searchsorted(collection.document_numbers, document)]
        # In plain text, a heading that comes before all else is the title.
        headline = (
            first.headings[0].text if first.headings and first.headings[0].start < _TITLE_START else None
        )
        title = collection.documents[document].title or (None if purpose(headline or "") else headline)
        sentences = np.flatnonzero(self.story_of == story)
        return (
            title if title and _tells_of(title, collection, sentences) else key_phrases(collection, sentences)
        )


def _tells_of(title: str, collection: Collection, sentences: Ints) -> bool:
    """Whether the sentences use most of the title's words, unlike "Untitled" or a note to editors."""
    language = collection.language_of(sentences[0])
    is_used = collection.incidence.take_rows(sentences).column_sizes() > 0
    used = np.count_nonzero(is_used[collection.concepts_in(title, language)])
    return bool(used > len(language.concepts(language.words(title))) / 2)


class Sections(Plan):
    def __init__(self, collection: Collection) -> None:
        super().__init__(collection, spread=collection.structure.chapters.numbers)
        self._claims = _claims(collection.structure)[collection.structure.chapters.numbers]

    def biased(self, bias: Bias) -> Bias:
        content = np.bincount(self._collection.structure.chapters.numbers, self._claims.clip(max=1) ** 2)
        bias = super().biased(bias).times(self._claims)
        return replace(bias, shares=content / content.sum(), overlap=_OVERLAP)

    def divide(self, picks: Sequence[int]) -> Division:
        structure = self._collection.structure
        paths = {pick: structure.outline[structure.sections.numbers[pick]].headings for pick in sorted(picks)}
        heading_of = _headings_shown(paths)
        headings = list(dict.fromkeys(heading_of.values()))
        has_preface = len(heading_of) < len(picks)
        if len(picks) < _FEWEST_LINES or len(headings) < (1 if has_preface else 2):
            return UNDIVIDED
        parts = [Part(heading=_without_number(heading.text), kind="section") for heading in headings]
        places = {heading: place for place, heading in enumerate(headings)}
        return Division(parts, {pick: places[heading] for pick, heading in heading_of.items()})


def _claims(structure: Structure) -> Floats:
    """Each chapter's claim on the summary: by its purpose, or else by its size. Of releases, by age."""
    chapters = structure.chapters
    openings = [
        structure.outline[section] for section in structure.sections.numbers[chapters.starts].tolist()
    ]
    found = [VERSION.search(each.headings[0].text) if each.headings else None for each in openings]
    versions = [tuple(map(int, each.groups(0))) for each in found if each]
    # Numbered sections rise too, so only falling numbers show a list of releases.
    if sum(later < earlier for earlier, later in pairwise(versions)) > len(versions) / 2:
        first = next(place for place, each in enumerate(found) if each)
        newer: Floats = (np.arange(len(chapters)) - first + 1).clip(min=1) ** -_NEWEST
        return newer
    by_size = (chapters.sizes / np.average(chapters.sizes, weights=chapters.sizes)).clip(max=1.5) ** _BY_SIZE
    claims = [
        _CLAIMS.get(each.purpose, size) if each.headings else max(1, size)
        for each, size in zip(openings, by_size, strict=True)
    ]
    return np.array(claims)


def _headings_shown(paths: dict[int, tuple[Heading, ...]]) -> dict[int, Heading]:
    """From the headings above each pick, the one that it is shown under. Text before the first has none."""
    depths = {pick: 0 for pick, path in paths.items() if path}
    # "Fixed" under each version of a changelog would say nothing by itself.
    uses = Counter(heading.text for heading in {heading for path in paths.values() for heading in path})
    while True:
        shown = {pick: paths[pick][depth] for pick, depth in depths.items()}
        lines = Counter(shown.values())
        deeper = [
            pick
            for pick, heading in shown.items()
            if (lines[heading] >= _LINES_TO_DIVIDE or lines[heading] == len(paths))
            and depths[pick] + 1 < len(paths[pick])
        ]
        repeated = {shown[pick] for pick in deeper if uses[paths[pick][depths[pick] + 1].text] > 1}
        deeper = [pick for pick in deeper if shown[pick] not in repeated]
        if not deeper:
            return shown
        for pick in deeper:
            depths[pick] += 1


def _without_number(heading: str) -> str:
    """ "3 Results" would look like a line of the outline. "Chapter 3", and a version such as "2.1", stay."""
    number = HEADING_NUMBER.match(heading)
    if number and number[0][0].isdigit() and heading[number.end() :][:1].isalpha():
        return heading[number.end() :]
    return heading


class Topics(Plan):
    def __init__(self, collection: Collection) -> None:
        self._starts = topic_starts(collection)
        super().__init__(collection, spread=topic_numbers(self._starts, len(collection)))

    def divide(self, picks: Sequence[int]) -> Division:
        count = max(2, round(len(picks) / _LINES_A_TOPIC))
        topic_of = topic_numbers(self._starts[:count], len(self._collection))
        topics = sorted({int(topic_of[pick]) for pick in picks})
        if len(picks) < _FEWEST_LINES or len(topics) < 2:
            return UNDIVIDED
        headings = [key_phrases(self._collection, np.flatnonzero(topic_of == topic)) for topic in topics]
        parts = [Part(heading=heading, kind="topic") for heading in headings]
        return Division(parts, {pick: topics.index(topic_of[pick]) for pick in picks})

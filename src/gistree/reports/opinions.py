"""What reviews praise and what they fault, aspect by aspect. Sentiment comes from VADER."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any

import numpy as np

from gistree.document import MAX_SIZE
from gistree.engine.scoring.key_concepts import KeyConcepts
from gistree.engine.scoring.vectors import cosines_with_sum, unit_vectors
from gistree.engine.selection.draft import Pick
from gistree.engine.summarizer import Summarizer
from gistree.errors import InputError, Notice, check_count, check_extra
from gistree.readers.objects import Documents
from gistree.reports.aspects import Chooser, find_aspects
from gistree.reports.report import Item, Report, Section
from gistree.summary import Sentence, sentence_dict
from gistree.text.collection import Collection
from gistree.text.languages import reviews
from gistree.text.languages.facts import NEGATION
from gistree.text.sparse import Floats, Ints

EXTRA = ("sentiment", "vaderSentiment")
# Two windows around an aspect, in words. Sentiment found only within the wider one counts half.
_NEAR, _FAR = 2, 4
# A weaker valence is no opinion.
_LEAST_VALENCE = 0.22
_MOST_READ = 2000


@dataclass(frozen=True, kw_only=True)
class Aspect:
    """One thing that reviews speak of, such as a hotel's staff.

    Attributes:
        label: Its name, in the reviews' own spelling.
        positive, negative: How many sentences praise it, and how many fault it.
        praise, fault: A typical sentence of each kind, or None if there is none.
    """

    label: str
    positive: int
    negative: int
    praise: Sentence | None
    fault: Sentence | None


@dataclass(frozen=True, kw_only=True)
class Opinions(Report):
    """What `opinions` gives. Print it, or take `to_dict()`.

    Attributes:
        aspects: An `Aspect` for each thing discussed, that with the most opinions first.
        notices: What was skipped or estimated.
    """

    aspects: tuple[Aspect, ...]
    notices: tuple[Notice, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """As plain data, as `gistree opinions --format json` prints it."""
        aspects = [
            vars(each)
            | {
                "praise": each.praise and sentence_dict(each.praise),
                "fault": each.fault and sentence_dict(each.fault),
            }
            for each in self.aspects
        ]
        return {"notices": list(map(asdict, self.notices)), "aspects": aspects}

    def _sections(self) -> Iterator[Section]:
        for each in self.aspects:
            items = [Item(sign, line) for sign, line in [("+", each.praise), ("−", each.fault)] if line]
            yield Section(f"{each.label}: {each.positive:,} for, {each.negative:,} against", items)


def opinions(
    documents: Documents,
    *,
    query: str | None = None,
    top: int = 8,
    language: str | None = None,
    stop_words: Iterable[str] = (),
    max_size: float = MAX_SIZE,
) -> Opinions:
    """What English reviews praise and fault, aspect by aspect. It needs the `sentiment` extra.

    Args:
        documents: The reviews, in any form that `summarize` takes.
        query: If given, only the sentences that match it count.
        top: The most aspects to give.
        language, stop_words, max_size: As in `summarize`.

    >>> found = opinions(["The staff were friendly.", "We loved the staff.", "The staff were rude."])
    >>> [(aspect.label, aspect.positive, aspect.negative) for aspect in found.aspects]
    [('staff', 2, 1)]
    """
    check_count("top", top)
    check_extra(*EXTRA)
    summarizer = Summarizer(
        documents, query=query, as_topic=True, language=language, stop_words=stop_words, max_size=max_size
    )
    notices = summarizer.notices
    if not summarizer.has_content:
        return Opinions(aspects=(), notices=tuple(notices))
    if others := ", ".join(sorted({each.code for each in summarizer.collection.languages} - {"en"})):
        if summarizer.collection.main_language != "en":
            raise InputError(f"opinions are found only in English, and this text is in {others}")
        notices.append(Notice("english-only", f"opinions in {others} were not counted"))
    if len({each.group for each in summarizer.collection.documents}) > 1:
        notices.append(Notice("pooled-groups", "the reviews of all groups are counted together"))
    aspects = tuple(_AspectRater(summarizer).aspects(top))
    if not aspects:
        notices.append(Notice("no-opinions", "no praise or blame was found"))
    return Opinions(aspects=aspects, notices=tuple(notices))


class _AspectRater:
    """Counts the opinions on each aspect, and finds a typical sentence for each side."""

    def __init__(self, summarizer: Summarizer) -> None:
        self._collection, self._notices = summarizer.collection, summarizer.notices
        self._key = KeyConcepts(self._collection, summarizer.query, "phrase", [])
        self._chooser = Chooser(summarizer)
        self._vectors = unit_vectors(self._collection.incidence)
        self._is_shown = np.zeros(len(self._collection), bool)

    def aspects(self, top: int) -> Iterator[Aspect]:
        key = self._key
        # A name is no aspect, and nor is a word of praise or blame.
        labels = {each: key.concept(each).label for each in find_aspects(key, most_name_share=0.6).tolist()}
        judged = {each: self._valences(each) for each, label in labels.items() if not polarity(label)}
        counts = {
            each: [round(weights[sign * values >= _LEAST_VALENCE].sum()) for sign in (1, -1)]
            for each, (_, values, weights) in judged.items()
        }
        fewest = 2 if any(sum(each) > 2 for each in counts.values()) else 1
        held = sorted(
            (each for each in counts if sum(counts[each]) >= fewest), key=lambda each: -sum(counts[each])
        )
        for number, aspect in enumerate(held[:top], 1):
            sentences, values, _ = judged[aspect]
            picks = [self._typical(sentences, values * sign, sign) for sign in (1, -1)]
            praise, fault = (self._chooser.line(pick, number) if pick else None for pick in picks)
            positive, negative = counts[aspect]
            yield Aspect(
                label=labels[aspect], positive=positive, negative=negative, praise=praise, fault=fault
            )

    def _valences(self, aspect: int) -> tuple[Ints, Floats, Floats]:
        """The aspect's sentences (a sample, if many), their valences, and how many each stands for."""
        sentences, members = self._key.sentences(aspect), self._key.members(aspect)
        step = math.ceil(len(sentences) / _MOST_READ)
        notice = Notice(
            "estimated-counts", f"counts are estimated from {_MOST_READ:,} sentences an aspect at most"
        )
        if step > 1 and notice not in self._notices:
            self._notices.append(notice)
        read = sentences[::step]
        values = np.array([valence(self._collection, each, members) for each in read.tolist()])
        return read, values, self._collection.copies[read] * len(sentences) / len(read)

    def _typical(self, sentences: Ints, strengths: Floats, sign: int) -> Pick | None:
        """A sentence that plainly praises (`sign` 1) or faults (−1), is short, and is like others that do."""
        on_side = strengths >= _LEAST_VALENCE
        sentences, strengths = sentences[on_side], strengths[on_side]
        if not len(sentences):
            return None
        vectors = self._vectors.take_rows(sentences)
        agrees = np.array(
            [sign * polarity(self._collection.texts[each]) >= _LEAST_VALENCE for each in sentences.tolist()]
        )
        scores = (
            cosines_with_sum(vectors, vectors, strengths) * strengths.clip(max=0.5) * np.where(agrees, 1, 0.3)
        )
        shown_before = np.where(self._is_shown[sentences], 10, 1)
        scores /= np.sqrt(self._collection.lengths[sentences].clip(min=12)) * shown_before
        pick = self._chooser.best(sentences, scores)
        self._is_shown[pick.sentence] = True
        return pick


def valence(collection: Collection, sentence: int, concepts: set[int]) -> float:
    """How well a sentence speaks of the concepts, from −1 to 1.

    It is the sentiment of the words near them in their phrase, or 0 if their clause disagrees.
    """
    language = collection.language_of(sentence)

    def first_mention(texts: list[str]) -> int:
        holders = (not concepts.isdisjoint(collection.concepts_in(text, language)) for text in texts)
        return next((number for number, holds in enumerate(holders) if holds), 0)

    clauses = reviews.CLAUSE_END.split(
        reviews.PRAISING_IDIOM.sub(reviews.PRAISE, collection.texts[sentence].replace("’", "'"))
    )
    clause = clauses[first_mention(clauses)]
    phrases = reviews.PHRASE_END.split(clause)
    phrase = phrases[first_mention(phrases)]
    words = phrase.split()
    if language.code != "en" or reviews.HYPOTHETICAL.search(clause) or reviews.DENIAL.search(phrase):
        return 0
    own = first_mention(words)
    near, far = (polarity(" ".join(words[max(0, own - reach) : own + reach + 2])) for reach in (_NEAR, _FAR))
    value = near if near else far / 2
    # VADER sees a negation only if it stands just before the praise.
    if value > 0 and NEGATION.search(phrase):
        return 0
    context_agrees = all(value * each > 0 for each in (far, polarity(phrase), polarity(clause)))
    return value if context_agrees else 0


def polarity(text: str) -> float:
    return float(_analyzer().polarity_scores(text)["compound"])


@cache
def _analyzer() -> Any:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    analyzer = SentimentIntensityAnalyzer()
    analyzer.lexicon |= {word: value for value, words in reviews.VALENCES.items() for word in words.split()}
    return analyzer

"""A meeting or a thread as a row of utterances: who said each, in which turn, and how it was answered."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from gistree.engine.threads import find_threads
from gistree.text.collection import Collection
from gistree.text.languages.meetings import Cues, Reply, cues_of
from gistree.text.languages.unspaced import simplified
from gistree.text.units import Unit

# An answer comes within this many utterances.
_REPLIES = 7
# In sentences: how much of a written message is passed over to reach the replies to it.
_LONGEST_MESSAGE = 30
_STUTTER = re.compile(r"\b([a-z']+(?: [a-z']+){0,2}) (?=\1\b)")
_TITLES = frozenset("the mr mrs ms dr prof speaker".split())
# A written sentence this long that comes again is being quoted.
_QUOTED_WORDS = 5


@dataclass(eq=False)
class Utterance:
    # Its place in the talk.
    at: int
    # Its number in the collection, which is the same each time that a sentence is said again.
    sentence: int
    text: str
    words: int
    unit: Unit
    speaker: str | None
    # Counts the changes of speaker or of document.
    turn: int
    # Its concepts, less those of small talk.
    subject: frozenset[int]
    cues: Cues

    @cached_property
    def plain(self) -> str:
        """The text as the cues expect it."""
        text = self.text.lower().replace("’", "'")
        words = self.cues.noise.sub("", simplified(text)).split()
        return _STUTTER.sub("", " ".join(words))

    @cached_property
    def is_question(self) -> bool:
        return self.cues.question.match(self.plain) is not None

    @cached_property
    def reply(self) -> Reply | None:
        """The kind of reply that it is, if it answers something."""
        if self.is_question:
            return None
        return next((name for name, cue in self.cues.replies.items() if cue.match(self.plain)), None)

    @property
    def is_spoken(self) -> bool:
        return self.unit.block.is_spoken

    @property
    def is_vague(self) -> bool:
        """Whether it has too few words of its own to say what it is about."""
        return len(self.subject) < 2

    def has(self, cue: re.Pattern[str]) -> bool:
        return cue.search(self.plain) is not None


class Answer(NamedTuple):
    reply: Reply
    utterance: Utterance


class Talk:
    """The utterances in the languages that have cues."""

    def __init__(self, collection: Collection) -> None:
        self.collection = collection
        self.utterances = list(_utterances(collection))
        self.speakers = list(dict.fromkeys(each.speaker for each in self.utterances if each.speaker))
        self._by_name = _by_name(self.speakers)
        names = "|".join(map(re.escape, sorted(self._by_name, key=len, reverse=True)))
        self._name = re.compile(rf"(?<![a-z0-9])(?:{names or '(?!)'})(?![a-z0-9]|'s)")

    @cached_property
    def last_turns(self) -> dict[int, int]:
        """For each concept, the last turn that has it."""
        return {concept: each.turn for each in self.utterances for concept in each.subject}

    def before(self, utterance: Utterance, count: int) -> list[Utterance]:
        """The utterances before it, the nearest first."""
        return self.utterances[max(0, utterance.at - count) : utterance.at][::-1]

    def after(self, utterance: Utterance, count: int = _REPLIES) -> list[Utterance]:
        """What follows in the same meeting. The rest of a written message is no reply, and is passed over."""
        start = utterance.at + 1
        if utterance.is_spoken:
            following = self.utterances[start : start + count]
            return [each for each in following if each.unit.document == utterance.unit.document]
        following = self.utterances[start : start + _LONGEST_MESSAGE + count]
        return [each for each in following if each.turn != utterance.turn][:count]

    def subject_of(self, text: str, utterance: Utterance) -> frozenset[int]:
        """The concepts in a part of the utterance."""
        language = self.collection.language_of(utterance.sentence)
        return utterance.subject.intersection(self.collection.concepts_in(text, language))

    def named(self, text: str) -> list[str]:
        """The speakers whose names are in a `plain` text."""
        return [self._by_name[name] for name in self._name.findall(text)]

    def named_last(self, text: str) -> str | None:
        """The speaker with whose name a `plain` text ends."""
        ending = [found[0] for found in self._name.finditer(text) if not text[found.end() :].strip(" ]")]
        return self._by_name[ending[0]] if ending else None


def _utterances(collection: Collection) -> Iterator[Utterance]:
    documents = collection.documents
    places = {number: place for place, number in enumerate(chain(*find_threads(documents)))}
    is_dated = all(document.date for document in documents)

    def order(place: tuple[int, Unit]) -> tuple[object, int, int]:
        """Each thread's messages stay together."""
        number = place[1].document
        when = (0, places[number]) if number in places else (1, is_dated and documents[number].date)
        return when, number, place[1].start

    cues = [cues_of(language.code) for language in collection.languages]
    small_talk = {
        concept
        for language in set(collection.languages)
        for concept in collection.concepts_in(" ".join(language.small_talk), language)
    }
    starts, concepts = collection.incidence.starts.tolist(), collection.incidence.columns.tolist()
    lengths = collection.lengths.tolist()
    at, turn, last = 0, 0, None
    for sentence, unit in sorted(collection.places, key=order):
        text, own_cues = collection.texts[sentence], cues[unit.document]
        is_repeat = unit is not collection.units[sentence]
        if is_repeat:
            # The copies may differ in their capitals and their last stop.
            text = " ".join(
                " ".join(documents[unit.document].text[slice(*span)] for span in unit.pieces).split()
            )
        is_quoted = is_repeat and not unit.block.is_spoken and lengths[sentence] >= _QUOTED_WORDS
        if own_cues is None or is_quoted or unit.block.role != "body":
            continue
        speaker = unit.block.speaker
        if (unit.document, speaker) != last or (unit.block.is_spoken and not speaker):
            turn, last = turn + 1, (unit.document, speaker)
        subject = frozenset(concepts[starts[sentence] : starts[sentence + 1]]) - small_talk
        yield Utterance(at, sentence, text, lengths[sentence], unit, speaker, turn, subject, own_cues)
        at += 1


def _by_name(speakers: list[str]) -> dict[str, str]:
    """Each speaker by the whole name, and by a first or last name that nobody else has."""
    owners: dict[str, set[str]] = {}
    for speaker in speakers:
        name = re.split(r"[(<]", speaker)[0].lower()
        words = re.findall(r"[\w'-]+", simplified(name))
        parts = [word for word in words if word not in _TITLES]
        for each in " ".join(words), *parts[:1], *parts[-1:]:
            if len(each) > 1 and not each.isdigit():
                owners.setdefault(each, set()).add(speaker)
    return {name: speaker for name, (speaker, *others) in owners.items() if not others}

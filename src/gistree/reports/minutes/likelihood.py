"""How likely a move is to belong in the minutes, from its form, its answer and its place.

In a long meeting most of "I'll…" and "we're going to…" is explanation or thinking aloud. A logistic
regression tells the rest from that. No feature is a word of the subject, so it serves any meeting.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from gistree.document.punctuation import ends_sentence
from gistree.models.file import Model
from gistree.reports.minutes.items import Item, addressees
from gistree.reports.minutes.moves import HANDING_OUT, Move
from gistree.reports.minutes.talk import Talk, Utterance
from gistree.text.sparse import Floats

# In utterances: how far a feature looks to either side.
_NEAR, _WIDER, _STAGE = 4, 15, 300
# In words. Work is handed out in the last minutes of a meeting, however long it was.
_ENDING = 400
# The model learns from meetings of about this many words. A shorter one has less thinking aloud.
_USUAL_WORDS = 5000
# The least likelihood of work that is handed out as a meeting ends, of an item that names its task or choice
# outright, of an action that is one by its form but names no task, and of any other item.
_LEAST_AT_THE_END, _LEAST_NAMED, _LEAST_EXPLICIT, _LEAST_IMPLIED = 0.55, 0.7, 0.8, 0.9
# The least value of the feature "ending" there.
_AT_THE_END = 0.3
# In words.
_LONGEST_DECISION = 25


def likely(talk: Talk, items: Sequence[Item], model: Model) -> list[Item]:
    """The items that are likely enough, each with its likelihood."""
    weights = dict(zip(model.features, model.arrays["weights"].tolist(), strict=True))
    shortness = max(1, _USUAL_WORDS / max(1, sum(each.words for each in talk.utterances)))
    kept = []
    for item, row in zip(items, features(talk, items), strict=True):
        odds = math.exp(sum(weights.get(name, 0) * value for name, value in row.items()))
        odds *= shortness if item.is_explicit else 1
        item.likelihood = odds / (1 + odds)
        if item.likelihood >= _least(item, is_at_end=row.get("actions: ending", 0) >= _AT_THE_END):
            kept.append(item)
    return kept


def _least(item: Item, is_at_end: bool) -> float:
    assert item.move
    verb = item.move.verb
    if is_at_end and item.said.is_spoken and (verb == "task" or item.move.act in HANDING_OUT):
        return _LEAST_AT_THE_END
    if not item.is_explicit:
        return _LEAST_IMPLIED
    if item.kind == "actions":
        return _LEAST_NAMED if verb == "task" or item.due else _LEAST_EXPLICIT
    # A wrong decision is worse than a missing one, and a long sentence or a reason is seldom one.
    said = item.said
    is_plain = said.words <= _LONGEST_DECISION and not said.cues.reason.search(said.plain, 0, item.move.start)
    is_ruled_on = item.move.act == "proposal" or item.move.reply == "carried"
    is_named = (verb == "choice" or is_ruled_on or said.has(said.cues.deciding)) and not item.move.is_embedded
    return _LEAST_NAMED if is_plain and is_named else _LEAST_IMPLIED


def features(talk: Talk, items: Sequence[Item]) -> Iterator[dict[str, float]]:
    """Each name starts with the item's kind, so decisions and actions have weights of their own."""
    surroundings = _Surroundings(talk, items)
    for item in items:
        assert item.move
        row = _form(talk, item, item.move) | _wording(talk, item.move) | surroundings.of(item, item.move)
        yield {f"{item.kind}: {name}": float(value) for name, value in row.items() if value}


def _form(talk: Talk, item: Item, move: Move) -> dict[str, float]:
    utterance, cues = move.utterance, move.utterance.cues
    plain = utterance.plain
    return {
        "bias": 1,
        move.act: 1,
        f"{move.verb} verb": 1,
        f"{move.act} with {move.verb} verb": 1,
        f"answered by {move.reply}": 1,
        "explicit": item.is_explicit,
        "owner": item.owner is not None,
        "due": item.due is not None,
        "addressee": bool(addressees(talk, move)),
        "question": utterance.is_question,
        "hedge": utterance.has(cues.hedge),
        "condition": utterance.has(cues.condition),
        "past": utterance.has(cues.past),
        "conclusion": cues.conclusion.match(plain) is not None,
        "vague": move.is_vague,
        "pointing": cues.pointing.search(plain, move.end, move.end + 20) is not None,
        "unfinished": not ends_sentence(utterance.text) or utterance.has(cues.broken_off),
        "written": not utterance.is_spoken,
        "concepts": math.log1p(len(item.subject)),
        "one concept": len(utterance.subject) < 2,
        "long": max(0, math.log(utterance.words / 25)),
        "late cue": math.log1p(move.start / 20),
        "early end": len(plain) - move.end < 15,
        "disfluent": 1 - len(plain) / len(utterance.text),
        "restarts": math.log1p(len(cues.restart.findall(utterance.text))),
        "opinion": utterance.has(cues.opinion),
        "immediate": utterance.has(cues.immediate),
        "number": any(map(str.isdigit, plain)),
        "concepts after the cue": math.log1p(len(talk.subject_of(plain[move.end :], utterance))),
        "answers a move": move.is_vague and item.lines[0].at == utterance.at - 1,
        "other task": cues.task.search(plain, move.end) is not None,
        "explicit task": item.is_explicit and move.verb == "task",
        "embedded": move.is_embedded,
        "says what": len(move.subject) > 2,
        "with its answer": len(item.lines) > 1 and not move.is_vague,
    }


def _wording(talk: Talk, move: Move) -> dict[str, float]:
    """The cue as it was said, a verb from the lists, and the function words, such as "only" and "not"."""
    utterance = move.utterance
    plain, cues = utterance.plain, utterance.cues
    language = talk.collection.language_of(utterance.sentence)
    words = {word for word in language.words(plain) if word in language.stop_words}
    row = {f"word {word}": 2 / math.sqrt(len(words) + 4) for word in words}
    row[f"cue {' '.join(plain[move.start : move.end].split()[:2])}"] = move.act != "assignment"
    if verb := cues.task.match(plain, move.end) or cues.choice.match(plain, move.end):
        row[f"verb {verb[0]}"] = 1
    return row


class _Surroundings:
    """What goes on around each place in the talk."""

    def __init__(self, talk: Talk, items: Sequence[Item]) -> None:
        utterances = talk.utterances
        self._talk = talk
        self._frequencies = talk.collection.incidence.column_sizes().tolist()
        self._words = np.array([each.words for each in utterances])
        documents = np.array([each.unit.document for each in utterances], np.intp)
        so_far, totals = np.cumsum(self._words), np.bincount(documents, self._words)
        ends = np.zeros(len(totals))
        np.maximum.at(ends, documents, so_far)
        words_left = ends[documents] - so_far
        self._share_left = words_left / totals[documents]
        self._ending = np.exp(-words_left / np.minimum(_ENDING, totals[documents] / 5))
        closing = [each.at for each in utterances if each.words > 2 and each.has(each.cues.closing)]
        self._closing = self._around(closing, _WIDER)
        moves = [(item, item.move) for item in items if item.move]
        handed_out = [
            move.utterance.at
            for _, move in moves
            if move.act in ("assignment", "naming")
            or (move.act in ("order", "request") and move.verb == "task")
        ]
        self._handing_out = self._around(handed_out, _NEAR)
        self._settling = self._around(
            [move.utterance.at for item, move in moves if item.kind == "decisions" and item.is_explicit],
            _WIDER,
        )
        deciding = [each.at for each in utterances if each.has(each.cues.deciding)]
        self._deciding = self._around(deciding, _WIDER)
        weighing = [move.utterance.at for item, move in moves if item.kind == "decisions"]
        self._weighing = self._around(weighing, _STAGE)
        self._choosing = self._around(deciding, _STAGE)
        self._promising = self._around(
            [move.utterance.at for _, move in moves if move.act == "promise"], _STAGE
        )
        self._voices: dict[int, set[str | None]] = defaultdict(set)
        self._last_mention: dict[int, int] = {}
        for each in utterances:
            for concept in each.subject:
                self._voices[concept].add(each.speaker)
                self._last_mention[concept] = each.at
        self._turns = dict.fromkeys(talk.speakers, 0)
        for each in utterances:
            if each.speaker:
                self._turns[each.speaker] += each.words
        self._opener = _most_heard(utterances[: 2 * _WIDER])
        self._closer = _most_heard(utterances[-2 * _WIDER :])

    def _around(self, places: list[int], reach: int) -> Floats:
        """For each utterance, the logarithm of how many of these others are within reach."""
        size = len(self._words)
        marks = np.bincount(np.array(places, np.intp), minlength=size)
        near: Floats = np.log1p(np.convolve(marks, np.ones(2 * reach + 1))[reach : reach + size] - marks)
        return near

    def of(self, item: Item, move: Move) -> dict[str, float]:
        utterance, at = move.utterance, move.utterance.at
        frequencies = [math.log(self._frequencies[concept]) for concept in item.subject] or [0]
        own_turn = [each for each in self._talk.after(utterance, _NEAR) if each.turn == utterance.turn]
        ending = self._ending[at]
        is_handed_out = move.act in HANDING_OUT
        is_main = utterance.speaker == max(self._turns, key=self._turns.__getitem__, default="")
        voices = [len(self._voices[concept]) for concept in item.subject] or [0]
        return {
            "ending": ending,
            "handed out": is_handed_out,
            "handed out at the end": ending * is_handed_out,
            "handed out near closing words": self._closing[at] * is_handed_out,
            "handed out in a list": self._handing_out[at] * is_handed_out,
            "by the last speaker at the end": ending * (utterance.speaker == self._closer),
            "by the first speaker": utterance.speaker == self._opener,
            "near deciding words": self._deciding[at],
            "options are weighed": self._weighing[at] - 3,
            "choices are made": self._choosing[at] - 2,
            "promises are made": self._promising[at] - 2,
            "voices on its concepts": sum(voices) / len(voices) / max(1, len(self._turns)),
            "share left": self._share_left[at],
            "near closing words": self._closing[at],
            "closing words": utterance.has(utterance.cues.closing),
            "near work handed out": self._handing_out[at],
            "near decisions": self._settling[at],
            "speaker goes on": len(own_turn) / _NEAR,
            "main speaker": is_main,
            "usual frequency of concepts": sum(frequencies) / len(frequencies),
            "highest frequency of concepts": max(frequencies),
        }


def _most_heard(utterances: Sequence[Utterance]) -> str | None:
    words: Counter[str | None] = Counter()
    for each in utterances:
        words[each.speaker] += each.words
    return max(words, key=words.__getitem__, default=None)

"""The moves of a talk: utterances that promise, ask, propose or settle something, and what became of each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from gistree.reports.minutes.talk import Answer, Talk, Utterance
from gistree.text.languages.meetings import Act, Reply

Verb = Literal["task", "choice", "idle", "other"]

APPROVALS: tuple[Reply, ...] = ("carried", "agreement", "acceptance")
_REJECTIONS: tuple[Reply, ...] = ("joke", "defeated", "refusal", "no", "deferral")
# The acts that wait for an answer.
OPEN_ACTS: tuple[Act, ...] = ("request", "proposal", "suggestion", "urging", "vacancy")
# The acts that give someone else work.
HANDING_OUT: tuple[Act, ...] = ("request", "assignment", "order", "command", "naming", "sequel")
# The acts that may be no more than a clause of another.
_WEAK_ACTS: tuple[Act, ...] = ("plan", "urging", "need", "suggestion")
# In utterances: how soon after a move its speaker may go on handing out work.
_SEQUEL_WITHIN = 3
# Nobody would read a longer sentence as an item of minutes.
_MOST_WORDS = 90


@dataclass(eq=False)
class Move:
    utterance: Utterance
    act: Act
    verb: Verb
    # Where the cue starts and ends in the utterance's `plain` text.
    start: int
    end: int
    # Whom an assignment names.
    assignee: str | None = None
    answer: Answer | None = None
    # The utterance's concepts, less the speakers' names and the deadline.
    subject: frozenset[int] = frozenset()

    @property
    def reply(self) -> Reply | None:
        return self.answer and self.answer.reply

    @property
    def is_rejected(self) -> bool:
        # "But" or "no" after a promise or a settlement is seldom about it.
        if self.reply in ("no", "deferral"):
            return self.act in OPEN_ACTS
        return self.reply in _REJECTIONS

    @cached_property
    def due(self) -> str | None:
        """The first deadline after the cue, or else the last before it. A date in its reason is none."""
        text, cues = self.utterance.text, self.utterance.cues
        reason = cues.reason.search(text, self.end)
        found = list(cues.due.finditer(text, 0, reason.start() if reason else len(text)))
        later = [each for each in found if self.utterance.plain.rfind(each[0].lower()) >= self.start]
        if later:
            return later[0][0]
        return found[-1][0] if found else None

    @property
    def is_embedded(self) -> bool:
        """Whether the cue stands in a subordinate clause."""
        before = self.utterance.plain[max(0, self.start - 40) : self.start]
        return self.utterance.cues.embedding.search(before) is not None

    @cached_property
    def is_vague(self) -> bool:
        """Whether it needs an earlier line to say what it is about, as "I'll look into it" does."""
        utterance = self.utterance
        pointing = utterance.cues.pointing.search(utterance.plain, self.end)
        is_object = pointing is not None and utterance.plain.count(" ", self.end, pointing.start()) <= 1
        return len(self.subject) <= (pointing is not None) + is_object


def find_moves(talk: Talk) -> list[Move]:
    moves: dict[Utterance, Move] = {}
    last = None
    for utterance in talk.utterances:
        if not 1 < utterance.words <= _MOST_WORDS:
            continue
        if move := _cued_move(talk, utterance) or _listed_move(talk, utterance, last):
            # A date is the very subject of "Let's go with Monday."
            deadline = move.due if move.due and move.verb != "choice" else ""
            besides = " ".join([deadline, *talk.named(utterance.plain)])
            move.subject = utterance.subject - talk.subject_of(besides, utterance)
            moves[utterance] = last = move
    for move in moves.values():
        move.answer = _answer(talk, move, moves)
    return list(moves.values())


def _cued_move(talk: Talk, utterance: Utterance) -> Move | None:
    """The move of its first cue; but a weak cue gives way to one that leads to a task."""
    moves = _cued_moves(talk, utterance)
    first = next(moves, None)
    if first and first.act in _WEAK_ACTS and first.verb != "task":
        return next((each for each in moves if each.verb == "task" and each.act in HANDING_OUT), first)
    return first


def _cued_moves(talk: Talk, utterance: Utterance) -> Iterator[Move]:
    """A move for each cue that leads to more than idle talk."""
    plain, cues = utterance.plain, utterance.cues
    for act, cue in cues.acts.items():
        for found in cue.finditer(plain):
            verb = _verb(utterance, found.end())
            if verb == "idle" and act not in ("settlement", "proposal", "requirement", "need"):
                continue
            move = Move(utterance, act, verb, found.start(), found.end())
            if act == "assignment" and found["name"]:
                move.assignee = talk.named_last(plain[: found.end("name")]) or _outsider(move, found["name"])
                # "Dana to write it" is an order only at the start of a sentence, or after a colon.
                is_infinitive = found[0].split()[1:2] == ["to"]
                is_at_start = found.start() == 0 or plain.endswith(": ", 0, found.start())
                if not move.assignee or (is_infinitive and not is_at_start):
                    continue
            yield move


def _listed_move(talk: Talk, utterance: Utterance, last: Move | None) -> Move | None:
    """A move that hands out work without a verb, by a name or by going on from the `last` move."""
    if utterance.is_vague or not utterance.is_spoken:
        return None
    act: Act
    if any(name != utterance.speaker for name in talk.named(utterance.plain)):
        act = "naming"
    elif last and _goes_on(utterance, last):
        act = "sequel"
    else:
        return None
    return None if utterance.reply in _REJECTIONS else Move(utterance, act, "other", 0, 0)


def _goes_on(utterance: Utterance, last: Move) -> bool:
    if last.utterance.speaker != utterance.speaker or utterance.at - last.utterance.at > _SEQUEL_WITHIN:
        return False
    is_listing = last.act in ("assignment", "order", "naming") or utterance.has(utterance.cues.share)
    return is_listing and last.verb != "choice"


def _verb(utterance: Utterance, start: int) -> Verb:
    plain, cues = utterance.plain, utterance.cues
    if cues.idle.match(plain, start) and not cues.task.match(plain, start):
        return "idle"
    if cues.task.match(plain, start):
        return "task"
    return "choice" if cues.choice.match(plain, start) else "other"


def _outsider(move: Move, word: str) -> str | None:
    """A name that is no speaker's, known by its capital and by the work that it is given."""
    utterance = move.utterance
    if move.verb != "task" or utterance.cues.nobody.fullmatch(word):
        return None
    name = re.search(rf"(?:[A-Z][a-z]+ )?(?<!\w)(?=[A-Z\[])(?i:{re.escape(word)})(?!\w)", utterance.text)
    if not name:
        return None
    # The first word of a sentence has a capital anyway.
    return name[0].split()[-1] if name.start() == 0 else name[0]


def _answer(talk: Talk, move: Move, moves: dict[Utterance, Move]) -> Answer | None:
    """The last word on it, before the talk turns to something else."""
    utterance, answer, heard = move.utterance, None, 0
    for later in talk.after(utterance):
        is_own, reply = later.speaker == utterance.speaker and later.speaker is not None, later.reply
        other = moves.get(later)
        has_cue = other is not None and other.act not in ("naming", "sequel")
        is_new_move = other is not None and has_cue and not other.is_vague and reply not in APPROVALS
        if reply in ("carried", "defeated") or (reply == "joke" and not is_new_move):
            return Answer(reply, later)
        is_first = not is_own and not heard
        if reply in ("yes", "no") and not is_first:
            reply = None
        if reply == "joke" or (is_own and (not heard or reply == "acceptance")):
            reply = None
        # A refusal takes back a yes, but a second yes adds nothing to the first.
        if reply and not (answer and answer.reply in APPROVALS and reply in APPROVALS):
            answer = Answer(reply, later)
        heard += not is_own
        if is_new_move or (later.is_question and later.subject and not later.has(later.cues.vote)):
            break
        if len(later.subject) > 2 and (answer or heard > 2 or is_own):
            break
    return answer

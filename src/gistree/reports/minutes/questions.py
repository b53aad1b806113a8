"""The open questions of a talk: those put off or never answered, and what is said to be unknown."""

from collections.abc import Iterator

from gistree.reports.minutes.items import Item, antecedent
from gistree.reports.minutes.moves import OPEN_ACTS, Move
from gistree.reports.minutes.talk import Talk, Utterance

# Likelihoods. A question that is put off is surely open, and one that the talk passes by may have had a nod.
_PUT_OFF, _UNKNOWN, _PASSED_BY = 0.8, 0.7, 0.5
# In words. A longer question is mostly thinking aloud.
_LONGEST = 45
# In words. A longer reply is no mere "let's come back to that".
_LONGEST_DEFERRAL = 20
# An answer that does not come at once comes within this many utterances of other speakers.
_HEARD = 2


def open_questions(talk: Talk, moves: list[Move]) -> Iterator[Item]:
    by_utterance = {move.utterance: move for move in moves}
    for utterance in talk.utterances:
        cues = utterance.cues
        if utterance.words > _LONGEST or (item := _as_open(talk, utterance, by_utterance)) is None:
            continue
        if not (utterance.has(cues.chatter) or utterance.has(cues.broken_off) or utterance.reply == "joke"):
            yield item


def _as_open(talk: Talk, utterance: Utterance, moves: dict[Utterance, Move]) -> Item | None:
    cues, move = utterance.cues, moves.get(utterance)
    if utterance.has(cues.doubt) and not utterance.has(cues.past):
        if not utterance.is_vague:
            return Item("open", (utterance,), likelihood=_UNKNOWN)
        earlier = antecedent(talk, utterance, moves)
        return Item("open", (earlier, utterance), likelihood=_UNKNOWN) if earlier else None
    is_raised = utterance.is_question or (move is not None and move.act in OPEN_ACTS)
    if not is_raised or utterance.is_vague or utterance.has(cues.idle_question):
        return None
    if deferral := _deferral(talk, utterance):
        return Item("open", (utterance, deferral), likelihood=_PUT_OFF)
    if not utterance.is_question or (move and move.act == "request"):
        return None
    is_unanswered = _is_passed_by(talk, utterance) if utterance.is_spoken else _is_left(talk, utterance)
    return Item("open", (utterance,), likelihood=_PASSED_BY) if is_unanswered else None


def _deferral(talk: Talk, question: Utterance) -> Utterance | None:
    """The words that put it off, unless an answer comes first."""
    heard = 0
    for later in talk.after(question):
        is_own = later.speaker == question.speaker
        puts_off = later.reply == "deferral" or (later.is_vague and later.has(later.cues.doubt))
        if puts_off and later.words <= _LONGEST_DEFERRAL:
            is_mere_shrug = later.has(later.cues.shrug) and (is_own or _is_followed_up(talk, later))
            if not is_mere_shrug:
                return later
        heard += not is_own
        is_answer = not is_own and later.reply in ("yes", "no") and later.subject
        if heard >= _HEARD or later.is_question or is_answer:
            break
    return None


def _is_followed_up(talk: Talk, shrug: Utterance) -> bool:
    """ "I don't know" is often followed by a guess, or by someone who does know."""
    for later in talk.after(shrug, 2):
        cues = later.cues
        if later.reply == "deferral" or later.is_question or cues.new_subject.match(later.plain):
            return False
        if later.subject:
            return not any(later.has(cues.acts[act]) for act in ("promise", "plan", "urging", "need"))
    return False


def _is_passed_by(talk: Talk, question: Utterance) -> bool:
    """Whether the very next words, or the end of the talk, leave the subject."""
    following = talk.after(question, 1)
    if not following:
        return len(talk.speakers) > 1
    later = following[0]
    return later.cues.new_subject.match(later.plain) is not None and not later.subject & question.subject


def _is_left(talk: Talk, question: Utterance) -> bool:
    """Whether a written question has no prompt yes or no, and no later message takes up its words."""
    if question.speaker is None or any(each.reply in ("yes", "no") for each in talk.after(question, 1)):
        return False
    return all(talk.last_turns[concept] == question.turn for concept in question.subject)

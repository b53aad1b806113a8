"""From the moves of a talk to the decisions, actions and open questions of its minutes."""

from dataclasses import dataclass
from typing import Literal

from gistree.reports.minutes.moves import APPROVALS, HANDING_OUT, Move
from gistree.reports.minutes.talk import Talk, Utterance

Kind = Literal["decisions", "actions", "open"]

# How many utterances back "it" may reach.
_REACH = 3
# In words. A sentence this long has said something, even if it trails off.
_WHOLE = 15


@dataclass(eq=False)
class Item:
    kind: Kind
    # What it is about, and then any words that settle it, put it off or explain it.
    lines: tuple[Utterance, ...]
    move: Move | None = None
    # Whether its form alone makes it one, wherever it stands.
    is_explicit: bool = True
    owner: str | None = None
    due: str | None = None
    likelihood: float = 1.0

    @property
    def said(self) -> Utterance:
        """The line that makes it an item."""
        return self.move.utterance if self.move else self.lines[0]

    @property
    def subject(self) -> frozenset[int]:
        if self.move and self.move.is_vague:
            return frozenset().union(*(line.subject for line in self.lines))
        return self.said.subject


def possible_items(talk: Talk, moves: list[Move]) -> list[Item]:
    """The decisions and actions that the moves may be."""
    by_utterance = {move.utterance: move for move in moves}
    answers = {move.answer.utterance for move in moves if move.answer and move.reply in APPROVALS}
    items = []
    for move in moves:
        utterance, cues = move.utterance, move.utterance.cues
        is_put_off = utterance.reply == "deferral" and move.act != "promise"
        if move.is_rejected or is_put_off or utterance.reply == "joke" or utterance.has(cues.chatter):
            continue
        is_broken_off = utterance.has(cues.broken_off) and utterance.words < _WHOLE
        if is_broken_off or _is_about_the_past(move) or _only_asks(move):
            continue
        if move.is_vague and (utterance in answers or _is_spelled_out(talk, move, by_utterance)):
            continue
        item = _action(talk, move) if _is_action(move) else _decision(move)
        if item.kind == "decisions" and (_is_only_floated(move) or _is_yet_to_settle(move)):
            continue
        if move.is_vague:
            earlier = antecedent(talk, utterance, by_utterance)
            if earlier:
                cause = by_utterance.get(earlier)
                is_asked = item.kind == "decisions" or (cause and _is_action(cause) and not cause.is_rejected)
                item.lines = (earlier, utterance) if is_asked else (utterance, earlier)
            elif len(move.subject) < 2 and not (move.subject and move.due):
                continue
        items.append(item)
    items += filter(None, map(_turned_down, moves))
    return sorted(items, key=lambda item: item.lines[0].at)


def _is_action(move: Move) -> bool:
    if move.act in (*HANDING_OUT, "promise", "offer", "vacancy"):
        return True
    return move.verb == "task" and move.act not in ("settlement", "requirement") and move.reply != "carried"


def _is_about_the_past(move: Move) -> bool:
    utterance, past = move.utterance, move.utterance.cues.past
    is_before_cue = past.search(utterance.plain, 0, move.end) is not None
    return is_before_cue or (move.act == "settlement" and utterance.has(past))


def _only_asks(move: Move) -> bool:
    """ "Look at the results?" gives no order, and "…that's one for Dana?" no work."""
    return move.act in ("command", "naming", "sequel") and move.utterance.is_question


def _is_tentative(move: Move) -> bool:
    utterance = move.utterance
    return utterance.has(utterance.cues.hedge) or utterance.has(utterance.cues.condition)


def _is_taken_up(move: Move) -> bool:
    """A bare "yes" answers a question, but after anything else it may only mean "I hear you"."""
    utterance = move.utterance
    is_yes_or_no = utterance.is_question and not utterance.cues.open_ended.match(utterance.plain)
    if utterance.is_question and not is_yes_or_no:
        return move.reply in ("carried", "agreement")
    return move.reply in APPROVALS or (move.reply == "yes" and is_yes_or_no)


def _is_spelled_out(talk: Talk, move: Move, moves: dict[Utterance, Move]) -> bool:
    """ "I can look at that. I'll resize the disk." is one item."""
    following = [
        moves.get(each) for each in talk.after(move.utterance, 1) if each.turn == move.utterance.turn
    ]
    return any(each and not each.is_vague and each.act in ("promise", "plan") for each in following)


def _is_only_floated(move: Move) -> bool:
    """Asked, hedged or suggested, and taken up by nobody."""
    utterance = move.utterance
    is_unsure = move.act in ("proposal", "suggestion") or utterance.is_question or _is_tentative(move)
    return is_unsure and not _is_taken_up(move) and not (move.act == "settlement" and move.reply == "yes")


def _is_yet_to_settle(move: Move) -> bool:
    """ "We have to decide on the hall." """
    return move.act == "need" and move.verb == "idle" and move.utterance.has(move.utterance.cues.deciding)


def _decision(move: Move) -> Item:
    utterance = move.utterance
    is_stated = not utterance.is_question and not _is_tentative(move)
    if move.act == "settlement":
        is_explicit = is_stated and not move.is_embedded
    elif move.act in ("plan", "urging"):
        is_concluded = (
            move.verb == "choice" or move.reply == "yes" or utterance.cues.conclusion.match(utterance.plain)
        )
        is_explicit = move.reply in APPROVALS or (is_stated and bool(is_concluded) and not move.is_embedded)
    else:
        is_explicit = _is_taken_up(move) and move.act != "requirement" and move.verb != "idle"
    needs_answer = move.act not in ("settlement", "plan", "urging") or not is_stated
    if move.answer and needs_answer and _is_taken_up(move):
        return Item("decisions", (utterance, move.answer.utterance), move, is_explicit)
    return Item("decisions", (utterance,), move, is_explicit)


def _turned_down(move: Move) -> Item | None:
    """ "Shall we cancel it?" "No, there is no need." That settles it too."""
    utterance, answer = move.utterance, move.answer
    if move.act != "proposal" or not utterance.is_question or not answer or move.is_vague:
        return None
    if not answer.utterance.has(answer.utterance.cues.ruling):
        return None
    return Item("decisions", (utterance, answer.utterance), move)


def _action(talk: Talk, move: Move) -> Item:
    utterance = move.utterance
    is_stated = not utterance.is_question and not _is_tentative(move)
    is_task, owner = move.verb == "task", _owner(talk, move)
    if move.act in ("promise", "assignment"):
        is_explicit = is_stated
    elif move.act in ("offer", "plan", "vacancy"):
        is_explicit = move.reply == "acceptance" or (is_stated and (is_task or bool(move.due)))
    elif move.act == "request":
        is_explicit = owner is not None or (is_task and not _is_tentative(move))
    elif move.act in ("naming", "sequel"):
        is_explicit = False
    else:
        is_explicit = move.reply in APPROVALS or (is_task and is_stated and bool(owner or move.due))
    due = move.due
    if move.answer and owner == move.answer.utterance.speaker:
        promised = utterance.cues.due.search(move.answer.utterance.text)
        due = promised[0] if promised and _is_taken_up(move) else due
    return Item("actions", (utterance,), move, is_explicit, owner, due)


def _owner(talk: Talk, move: Move) -> str | None:
    """Who is to do it: only someone who says so, is named, or accepts."""
    utterance = move.utterance
    if move.act in ("promise", "offer"):
        return utterance.speaker
    if move.act == "assignment":
        return move.assignee
    if not move.answer:
        return None
    answerer = move.answer.utterance.speaker
    named = addressees(talk, move)
    if answerer == utterance.speaker or (named and answerer not in named):
        return None
    if move.act in ("request", "order", "command"):
        is_asked = bool(named) or (move.act == "request" and utterance.is_question)
        accepts = move.reply == "acceptance" or (is_asked and move.reply in ("yes", "agreement"))
        return answerer if accepts else None
    volunteers = move.reply == "acceptance" and move.answer.utterance.has(utterance.cues.volunteer)
    return answerer if volunteers else None


def addressees(talk: Talk, move: Move) -> list[str]:
    """The other speakers who are named before the cue, or as the last word."""
    plain = move.utterance.plain
    names = [*talk.named(plain[: move.end]), talk.named_last(plain.rstrip("?.!"))]
    return [name for name in names if name and name != move.utterance.speaker]


def antecedent(talk: Talk, utterance: Utterance, moves: dict[Utterance, Move]) -> Utterance | None:
    """The line that a vague one is about: the last with a subject, if it is near."""
    if not utterance.has(utterance.cues.pointing):
        return None
    for earlier in talk.before(utterance, _REACH):
        other = moves.get(earlier)
        if len(earlier.subject) > 1 or (other and not other.is_vague):
            return earlier
    return None

"""Which items still stand when the talk ends: not taken back, said again or settled since."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from gistree.reports.minutes.items import Item
from gistree.reports.minutes.talk import Talk, Utterance

# In utterances: how far back "scratch that" and "…instead" reach, and a reply that repeats a request.
_REACH = 8
# Only this many of the latest items with a concept are compared, which keeps the time linear.
_COMPARED = 10
# Two items are about the same thing if they have this share of the shorter one's concepts in common.
_SAME_SHARE = 0.6


def standing(talk: Talk, items: Iterable[Item]) -> list[Item]:
    starting = defaultdict(list)
    for item in items:
        starting[item.said].append(item)
    record = _Record(talk)
    for utterance in talk.utterances:
        if record.items and _takes_back(utterance, starting.get(utterance, ())):
            record.retract(utterance)
        for item in starting.get(utterance, ()):
            record.add(item)
    # No line is shown twice, so one that is an item itself cannot also explain another.
    leading = {item.lines[0] for item in record.items}
    for item in record.items:
        item.lines = (item.lines[0], *(line for line in item.lines[1:] if line not in leading))
    return list(record.items)


def _takes_back(utterance: Utterance, items: Sequence[Item]) -> bool:
    cues = utterance.cues
    is_decided = any(item.kind == "decisions" for item in items)
    if not (utterance.has(cues.retraction) or (is_decided and utterance.has(cues.reversal))):
        return False
    return is_decided or not (
        utterance.is_question or utterance.has(cues.hedge) or utterance.has(cues.condition)
    )


class _Record:
    def __init__(self, talk: Talk) -> None:
        self._talk = talk
        # A set that keeps its order.
        self.items: dict[Item, None] = {}
        self._by_concept: dict[int, list[Item]] = defaultdict(list)
        self._last_retraction = -_REACH

    def add(self, item: Item) -> None:
        for earlier in self._sharing(item.subject):
            if not _are_same(earlier, item):
                continue
            if earlier.kind == item.kind and _is_better(earlier, item):
                earlier.owner, earlier.due = earlier.owner or item.owner, item.due or earlier.due
                return
            if earlier.kind == item.kind:
                item.owner, item.due = item.owner or earlier.owner, item.due or earlier.due
            if earlier.kind in (item.kind, "open"):
                del self.items[earlier]
        self.items[item] = None
        for concept in item.subject:
            self._by_concept[concept].append(item)

    def retract(self, utterance: Utterance) -> None:
        """Drops the item that these words name; or else the one that the talk has just been about."""
        # "That won't work. Scratch that. Let's do this instead." takes back one thing, not three.
        is_repeat = utterance.at - self._last_retraction < _REACH
        last = next(reversed(self.items))
        named = [item for item in self._sharing(utterance.subject) if self._is_named(item, utterance)]
        is_unnamed = utterance.is_vague or utterance.has(utterance.cues.replacement)
        if not named and is_unnamed and not is_repeat:
            lead_in = self._talk.before(utterance, 2)
            concepts = frozenset().union(*(each.subject for each in lead_in))
            named = [item for item in self._sharing(concepts) if item.kind == "decisions"]
            is_just_said = utterance.at - last.said.at <= _REACH // 2
            if is_just_said and (last.kind == "decisions" or utterance.is_vague):
                named = [last]
        named = [item for item in named if item.kind != "open" and utterance not in item.lines]
        if named:
            del self.items[max(named, key=lambda item: (len(item.subject & utterance.subject), item.said.at))]
            self._last_retraction = utterance.at

    def _is_named(self, item: Item, utterance: Utterance) -> bool:
        """One word in common is enough only if it is near, or half of all that either says."""
        shared = len(item.subject & utterance.subject)
        fewest = min(len(item.subject), len(utterance.subject))
        if not (utterance.has(utterance.cues.retraction) or utterance.has(utterance.cues.replacement)):
            # "Let's cancel the raffle" may be about another matter altogether.
            return item.kind == "decisions" and 2 * shared >= fewest
        return utterance.at - item.said.at <= _REACH or 2 * shared >= fewest

    def _sharing(self, concepts: frozenset[int]) -> Iterator[Item]:
        latest = {item: None for each in sorted(concepts) for item in self._by_concept[each][-_COMPARED:]}
        return (item for item in latest if item in self.items)


def _are_same(earlier: Item, later: Item) -> bool:
    if not set(earlier.lines).isdisjoint(later.lines):
        return True
    if earlier.owner and later.owner and earlier.owner != later.owner:
        return False
    shared = len(earlier.subject & later.subject)
    fewest = min(len(earlier.subject), len(later.subject))
    is_near = later.said.at - earlier.said.at <= _REACH and earlier.kind == later.kind == "actions"
    # One speaker may give several people their shares of one job.
    is_reply = is_near and (later.said.speaker != earlier.said.speaker or later.owner is not None)
    return shared >= max(_SAME_SHARE * fewest, 1 if is_reply else 2)


def _is_better(earlier: Item, later: Item) -> bool:
    """Of two decisions the later holds, as it may change a figure. Of other items, the fuller one."""
    if earlier.kind == "decisions":
        return later.lines[0] in earlier.lines
    return (len(earlier.subject), earlier.likelihood) >= (len(later.subject), later.likelihood)

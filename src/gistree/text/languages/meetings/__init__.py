"""How people commit, assign, agree and put off, in English and Chinese. Nothing here names a subject.

The patterns match a sentence in lower case and simplified characters, without its fillers and commas.
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any, Literal

from gistree.text.languages.meetings import chinese, english

Act = Literal[
    "settlement",  # We have decided to…
    "request",  # Could you…
    "promise",  # I'll…
    "assignment",  # Dana will…
    "proposal",  # Shall we…
    "plan",  # We'll…
    "urging",  # Let's…
    "vacancy",  # Someone should…
    "order",  # You have to…
    "offer",  # I can…
    "need",  # We need to…
    "suggestion",  # We could…
    "command",  # Check the…
    "requirement",  # It will be…
    # These two have no cue. Work is often handed out as a list: "Dana, the budget. And for Lee the venue."
    "naming",
    "sequel",
]
Reply = Literal["joke", "carried", "defeated", "deferral", "agreement", "acceptance", "refusal", "no", "yes"]

HEADINGS = {
    "en": {"decisions": "Decisions", "actions": "Actions", "open": "Open questions", "topic": "Discussion"},
    "zh": {"decisions": "决定", "actions": "待办事项", "open": "未决问题", "topic": "讨论"},
}


class Cues:
    """A language's patterns. Each is compiled when first used, since a plain summary needs only a few."""

    # Removed before anything is matched.
    noise: re.Pattern[str]
    # Of those that a sentence has, the first here is its act. Each match ends where the verb starts.
    acts: Mapping[Act, re.Pattern[str]]
    # From there: a verb of work to be done, of choosing, or of running the meeting and other idle talk.
    task: re.Pattern[str]
    choice: re.Pattern[str]
    idle: re.Pattern[str]
    # From the start of a sentence. Again, the first that matches counts.
    replies: Mapping[Reply, re.Pattern[str]]
    question: re.Pattern[str]
    # One that a bare "yes" does not answer.
    open_ended: re.Pattern[str]
    conclusion: re.Pattern[str]
    new_subject: re.Pattern[str]
    # Anywhere in a sentence.
    doubt: re.Pattern[str]
    # "I don't know", as against putting something off; and a question that expects no answer.
    shrug: re.Pattern[str]
    idle_question: re.Pattern[str]
    # Words that take something back, and weaker ones that do so only along with a new decision.
    retraction: re.Pattern[str]
    reversal: re.Pattern[str]
    # Words that put one choice in the place of another, which they need not name.
    replacement: re.Pattern[str]
    # A call to vote; a "no" that settles the matter; and "I will", as against "sure".
    vote: re.Pattern[str]
    ruling: re.Pattern[str]
    volunteer: re.Pattern[str]
    past: re.Pattern[str]
    hedge: re.Pattern[str]
    # Done on the spot, and so nothing to follow up.
    immediate: re.Pattern[str]
    condition: re.Pattern[str]
    pointing: re.Pattern[str]
    closing: re.Pattern[str]
    # Says that a choice is being made or summed up.
    deciding: re.Pattern[str]
    opinion: re.Pattern[str]
    # Ends the words before a cue that is only part of a clause, as in "the tools that we'll use".
    embedding: re.Pattern[str]
    # Gives someone a share of the work, in a list.
    share: re.Pattern[str]
    # A sentence that stops short.
    broken_off: re.Pattern[str]
    # Talk about the call or the meeting itself.
    chatter: re.Pattern[str]
    # Matches a whole word that may stand before "will" with a capital, and yet is no name.
    nobody: re.Pattern[str]
    # These match the words as said. The first finds where a speaker starts again.
    restart: re.Pattern[str]
    reason: re.Pattern[str]
    due: re.Pattern[str]

    def __init__(self, sources: Mapping[str, Any]) -> None:
        self._sources = sources

    def __getattr__(self, name: str) -> Any:
        if name not in Cues.__annotations__:
            raise AttributeError(name)
        source = self._sources[name]
        is_one = isinstance(source, str)
        setattr(
            self, name, re.compile(source) if is_one else {key: re.compile(source[key]) for key in source}
        )
        return getattr(self, name)


_PATTERNS = {"en": english.patterns, "zh": chinese.patterns}


@cache
def cues_of(language: str) -> Cues | None:
    return Cues(_PATTERNS[language]()) if language in _PATTERNS else None

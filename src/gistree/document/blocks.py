"""A document's cleaned text, with its structure and the way back to the source."""

from typing import Literal, NamedTuple

# A "sentence" is never split further. A "turn" is speech, and an "utterance" is one sentence of speech.
BlockKind = Literal[
    "paragraph", "item", "quotation", "sentence", "turn", "utterance", "heading", "code", "table", "caption"
]
# Front matter is such as contents and attendee lists; back matter, such as references and indexes.
Role = Literal["body", "front", "back"]


class Block(NamedTuple):
    """A stretch of the text that no sentence crosses, and the source line it starts on."""

    kind: BlockKind
    start: int
    end: int
    line: int | None = None
    speaker: str | None = None
    # Of a heading: 1 is outermost, and 0 means that the source does not say.
    level: int = 0
    role: Role = "body"
    # Where an earlier block starts, if this one goes on with its last sentence, as after an interruption.
    resumes: int | None = None

    @property
    def is_spoken(self) -> bool:
        return self.kind in ("turn", "utterance")


class Mark(NamedTuple):
    """Where the text stands in its source, from this offset up to the next mark. Times are in seconds."""

    start: int
    line: int | None = None
    page: int | None = None
    time: float | None = None
    time_end: float | None = None
    # The recognizer's, from 0 to 1.
    confidence: float | None = None


class Body:
    """Built a block at a time. A mark passed with some text is moved to where that text starts."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.marks: list[Mark] = []
        self._parts: list[str] = []
        self._size = 0

    @property
    def text(self) -> str:
        return "".join(self._parts)

    def add(
        self,
        kind: BlockKind,
        text: str,
        mark: Mark | None = None,
        *,
        line: int | None = None,
        speaker: str | None = None,
        level: int = 0,
        role: Role = "body",
        resumes: int | None = None,
    ) -> None:
        """Start a block, unless the text is blank."""
        if text.strip():
            self._write("\n\n" if self.blocks else "", text, mark)
            start = self._size - len(text)
            self.blocks.append(Block(kind, start, self._size, line, speaker, level, role, resumes))

    def extend(self, joint: str, text: str, mark: Mark | None = None) -> None:
        """Go on with the last block, as on a new page or in the next cue."""
        self._write(joint, text, mark)
        self.blocks[-1] = self.blocks[-1]._replace(end=self._size)

    def append(self, other: "Body") -> None:
        """Go on with all the blocks of another body."""
        if not other.blocks:
            return
        self._write("\n\n" if self.blocks else "", other.text, None)
        shift = self._size - other._size
        self.marks += [mark._replace(start=mark.start + shift) for mark in other.marks]
        for block in other.blocks:
            resumes = None if block.resumes is None else block.resumes + shift
            self.blocks.append(
                block._replace(start=block.start + shift, end=block.end + shift, resumes=resumes)
            )

    def _write(self, joint: str, text: str, mark: Mark | None) -> None:
        if mark:
            self.marks.append(mark._replace(start=self._size + len(joint)))
        self._parts += [joint, text]
        self._size += len(joint) + len(text)

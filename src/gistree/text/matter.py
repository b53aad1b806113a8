"""Front and back matter: contents, references, licence headers and the like, which no summary picks."""

from collections.abc import Sequence

from gistree.document.blocks import Block
from gistree.text.languages.sections import MATTER_PARAGRAPH, purpose

# The shares of a document that count as its start and as its end.
_START, _END = 0.05, 0.25
# If more than this share of the text looks like matter, it is what the document is about, as in a licence.
_MOST_MATTER = 0.7


def with_roles(blocks: Sequence[Block], text: str) -> Sequence[Block]:
    """The same blocks, with those that their heading or their first words show to be matter marked so."""
    marked = list(blocks)
    matter_heading: Block | None = None
    matter_size = 0
    for number, block in enumerate(blocks):
        if block.kind == "heading":
            is_label = not block.level and text[block.end - 1] == ":"
            if matter_heading and not is_label and not 0 < matter_heading.level < block.level:
                matter_heading = None
            at_an_end = not _START < block.start / len(text) < 1 - _END
            if not matter_heading and purpose(text[block.start : block.end], at_an_end) == "matter":
                matter_heading = block
        elif not block.is_spoken and (matter_heading or MATTER_PARAGRAPH.match(text, block.start, block.end)):
            marked[number] = block._replace(role="front" if block.start < len(text) / 2 else "back")
            matter_size += block.end - block.start
    return blocks if matter_size > _MOST_MATTER * len(text) else marked

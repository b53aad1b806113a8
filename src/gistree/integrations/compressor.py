"""What the LangChain and LlamaIndex classes share. Both libraries build on pydantic."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, InstanceOf

from gistree.budget import Budget
from gistree.reports.compress import compress


class Compressor(BaseModel):
    """The fields are the keywords of `gistree.compress`."""

    model_config = ConfigDict(extra="forbid")

    words: int | None = None
    sentences: int | None = None
    characters: int | None = None
    bytes: int | None = None
    ratio: float | None = None
    # It may hold a tokenizer, which cannot be saved as JSON.
    budget: InstanceOf[Budget] | None = Field(None, exclude=True)
    meaning: bool = False
    language: str | None = None
    stop_words: Sequence[str] = ()

    def model_post_init(self, context: Any, /) -> None:
        """A wrong option shows at once, and not at the first query."""
        self.shortened([], None)

    def shortened(self, texts: Sequence[str], query: str | None) -> list[str]:
        """What is left of each text, which may be nothing."""
        options = {name: getattr(self, name) for name in Compressor.model_fields}
        return [passage.text for passage in compress(texts, query, **options).passages]

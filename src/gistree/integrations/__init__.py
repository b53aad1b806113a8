"""Ways in from tools for language models. Each needs the extra of its name."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def import_extra(extra: str) -> Iterator[None]:
    """Around the imports that come with an extra, to say how to get them."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'this needs the {extra!r} extra: pip install "gistree[{extra}]"'
        raise ModuleNotFoundError(advice, name=error.name) from error

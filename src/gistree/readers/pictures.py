"""Scans and photographs of pages, as PNG, JPEG or TIFF."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from PIL import Image, ImageOps

from gistree.document import Document
from gistree.errors import InputError
from gistree.readers.file import File
from gistree.readers.pdf import document_from_pages
from gistree.readers.pdf.ocr import recognized_pages

_MOST_MEGAPIXELS = 80
_TOO_LARGE = f"the picture is over the limit of {_MOST_MEGAPIXELS} megapixels"


def read(file: File) -> list[Document]:
    with _plain_errors():
        picture = Image.open(BytesIO(file.data), formats=["PNG", "JPEG", "TIFF"])
        # Only in TIFF are further frames pages, and not previews or steps of an animation.
        count = getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1
    pages = list(
        recognized_pages(range(1, count + 1), lambda number, side: _page(picture, number, side), file)
    )
    if not any(page.phrases for page in pages):
        raise InputError("no text was found in the picture")
    return [document_from_pages(pages)]


def _page(picture: Image.Image, number: int, longer_side: int) -> Image.Image:
    """The way up that the camera was held, and on white where it is transparent."""
    with _plain_errors():
        picture.seek(number - 1)
        if picture.width * picture.height > _MOST_MEGAPIXELS * 1e6:
            raise InputError(_TOO_LARGE)
        page = ImageOps.exif_transpose(picture)
        if page.mode.startswith("I;16"):
            page = page.convert("I").point(lambda value: value / 256)
        page = page.convert("RGBA")
    page.thumbnail((longer_side, longer_side))
    return Image.alpha_composite(Image.new("RGBA", page.size, "white"), page)


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE) from None
    except (OSError, SyntaxError, ValueError, EOFError, TypeError, KeyError):
        raise InputError("not a PNG, JPEG or TIFF picture, or a damaged one") from None

"""Which reader a file's name calls for."""

from collections.abc import Callable
from importlib import import_module
from pathlib import PurePath

from gistree.document import Document

_READERS = dict.fromkeys((".md", ".markdown", ".mdown", ".mkd"), "markdown")

# Read as prose, these would give markup or noise. Any other name may be plain text (GPL-3, APW1998.0240).
_OTHER_FORMATS = frozenset(
    """
    .pdf .doc .docx .odt .rtf .epub .ppt .pptx .xls .xlsx .ods .html .htm .xhtml .xml .json .jsonl .ipynb
    .csv .tsv .eml .mbox .msg .srt .vtt .css .js .svg .png .jpg .jpeg .gif .webp .tif .tiff .heic .mp3 .wav
    .m4a .ogg .flac .mp4 .mov .mkv .avi .webm .zip .gz .bz2 .xz .tar .7z .rar .iso .exe .dll .so .pyc .db
    """.split()
)


def why_skipped(name: str) -> str | None:
    """Why a file or folder is passed over, unless it is named outright."""
    if name.startswith("."):
        return "hidden"
    name = name.lower()
    is_stray = name.endswith(("~", ".bak", ".orig")) or name in ("desktop.ini", "thumbs.db", "__macosx")
    return "a backup or system file" if is_stray else None


def why_unreadable(name: str) -> str | None:
    suffix = PurePath(name).suffix.lower()
    return f"gistree reads plain text and Markdown, not {suffix} files" if suffix in _OTHER_FORMATS else None


def reader_for(name: str) -> Callable[[str], Document]:
    module = _READERS.get(PurePath(name).suffix.lower())
    return import_module(f"gistree.reading.{module}").read if module else Document

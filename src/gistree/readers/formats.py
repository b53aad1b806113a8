"""Which reader a file calls for. Each is a module with `read(file: File) -> list[Document]`."""

import re
from importlib import import_module
from pathlib import PurePath
from typing import NamedTuple

from gistree.document import Document
from gistree.errors import InputError, check_extra
from gistree.readers.file import File


class Format(NamedTuple):
    module: str
    suffixes: str
    # The extra that it needs, and the modules that come with that.
    extra: tuple[str, ...] = ()
    # How many times the limit on text its files may be, for their pictures, attachments or sound.
    bulk: float = 1
    # How its text opens, for a file whose name does not tell.
    opening: str | None = None

    def read(self, file: File) -> list[Document]:
        if self.extra:
            check_extra(*self.extra)
        documents: list[Document] = import_module(f"gistree.readers.{self.module}").read(file)
        return documents


PLAIN = Format("plain", "")
_PDF = Format("pdf", ".pdf", ("files", "pypdfium2"), bulk=10)
RECORDING = Format(
    "audio",
    ".wav .mp3 .m4a .aac .ogg .opus .flac .wma .mp4 .m4v .mov .mkv .avi .webm",
    ("audio", "faster_whisper"),
    bulk=float("inf"),
)
PICTURE = Format("pictures", ".png .jpg .jpeg .tif .tiff", ("ocr", "rapidocr", "onnxruntime"), bulk=10)
_FORMATS = [
    Format("markdown", ".md .markdown .mdown .mkd"),
    Format("sgml", ".sgm .sgml", opening=r"(?:<(?:[?!]|DOCSTREAM)[^<>]*+>\s*+)*+<(?:DOC|SUM)[\s>]"),
    Format("html", ".html .htm .xhtml", ("files", "trafilatura"), opening=r"<!DOCTYPE html|<html[\s>]"),
    _PDF,
    Format("word", ".docx .docm", ("files", "lxml"), bulk=10),
    Format("odt", ".odt", ("files", "lxml"), bulk=10),
    Format("rtf", ".rtf", ("files", "striprtf"), bulk=10, opening=r"\{\\rtf"),
    Format("slides", ".pptx .pptm", ("files", "pptx"), bulk=10),
    Format("epub", ".epub", ("files", "lxml"), bulk=10),
    Format("rst", ".rst", ("files", "docutils")),
    Format("latex", ".tex .latex", ("files", "pylatexenc")),
    Format("notebooks", ".ipynb", bulk=10),
    Format(
        "feeds",
        ".rss .atom .xml",
        ("files", "feedparser", "lxml"),
        bulk=2,
        opening=r"(?:<[?!][^<>]*+>\s*+)*+<(?:rss|feed)[\s>]",
    ),
    Format(
        "mail",
        ".eml .mbox .mbx .msg",
        bulk=10,
        opening=r"From \S+ .*\d:\d\d.*\r?\n[\w-]+: "
        r"|(?:Return-Path|Received|Delivered-To|MIME-Version): "
        # Headers in any order, with the sender's address among them.
        r"|(?=(?:(?:To|Cc|Subject|Date|Sent|Reply-To|Message-ID|X-[\w-]+): .*\n){0,9}From: .*@)"
        r"(?:[\w-]+: .*\n){2}",
    ),
    Format("delimited", ".csv .tsv", opening=r"start\tend\t(?:speaker\t)?text\s"),
    Format("spreadsheets", ".xlsx .xlsm .ods", ("files", "python_calamine", "lxml"), bulk=10),
    Format(
        "subtitles",
        ".srt .vtt .sbv .ass .ssa",
        opening=r"WEBVTT\b|\d+\s+\d+:\d\d:\d\d[,.]\d+[ \t]+-->|\[Script Info\]"
        r"|\d+:\d\d:\d\d\.\d{3},\d+:\d\d:\d\d\.\d{3}\s*\n",
    ),
    Format(
        "json_files",
        ".json .jsonl .ndjson",
        opening=r'\{\s*"(?:(?:text|segments|jobName)":|metadata":\s*\{\s*"(?:transaction_key|request_id)")',
    ),
    RECORDING,
    PICTURE,
]
_BY_SUFFIX = {suffix: each for each in _FORMATS for suffix in each.suffixes.split()}

# What to save each of these as.
_SUCCESSORS = {".doc": ".docx", ".ppt": ".pptx", ".odp": ".pptx", ".xls": ".xlsx", ".pages": ".docx"}
# Read as prose, these would give markup or noise. Any other name may be plain text (GPL-3, APW1998.0240).
_OTHER_SUFFIXES = frozenset(
    """
    .mobi .mht .mhtml .css .js .svg
    .gif .webp .heic .ico .woff .woff2 .zip .gz .bz2 .xz .tar .7z .rar .iso .exe .dll .so .pyc .db
    """.split()
)


def named_format(name: str) -> Format:
    return _BY_SUFFIX.get(PurePath(name).suffix.lower(), PLAIN)


def format_of(file: File) -> Format:
    """By its name, or else by how it opens. The two must not disagree."""
    named, suffix = named_format(file.source.name), PurePath(file.source.name).suffix
    if named.bulk > 1:
        return named
    is_pdf = file.data.startswith(b"%PDF-")
    found = _PDF if is_pdf else _by_opening(file.data[:2000].replace(b"\0", b"").decode("ascii", "ignore"))
    # A page may be written in Markdown's name, and a row of JSON Lines may look like a transcript.
    is_akin = (named.module, found.module) in {("markdown", "html"), ("delimited", "json_files")}
    if found in (PLAIN, named) or is_akin:
        return named
    if named is PLAIN and not (is_pdf and suffix.lower() == ".txt"):
        return found
    raise InputError(f"not a {suffix} file inside; rename it to end in {found.suffixes.split()[0]}")


def _by_opening(text: str) -> Format:
    start = text.lstrip().replace("\r\n", "\n").replace("\r", "\n")
    # Nearly all prose is spared the compiling of these patterns.
    first_word = start[:30].partition(" ")[0].lower()
    if (
        first_word.startswith((*"<{0123456789", "webvtt", "[script", "start\t"))
        or first_word.endswith(":")
        or first_word == "from"
    ):
        return next(
            (each for each in _FORMATS if each.opening and re.match(each.opening, start, re.I)), PLAIN
        )
    return PLAIN


def why_skipped(name: str, *, wants_pictures: bool = False) -> str | None:
    """Why a file or folder is passed over, unless it is named outright."""
    if name.startswith("."):
        return "hidden"
    if named_format(name) is PICTURE and not wants_pictures:
        return f"a picture, which is read only if you name it, as with *{PurePath(name).suffix}"
    name = name.lower()
    is_stray = name.endswith(("~", ".bak", ".orig")) or name.startswith("~$")
    return "a backup or system file" if is_stray or name in ("desktop.ini", "thumbs.db", "__macosx") else None


def why_unreadable(name: str) -> str | None:
    suffix = PurePath(name).suffix.lower()
    if suffix == ".zip":
        return "gistree does not read .zip files; unpack it first"
    if suffix in _SUCCESSORS:
        return f"gistree does not read {suffix} files; save it as {_SUCCESSORS[suffix]}"
    return f"gistree does not read {suffix} files" if suffix in _OTHER_SUFFIXES else None

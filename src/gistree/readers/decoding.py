"""Bytes to text."""

import re
from collections.abc import Callable

from gistree.errors import InputError, OptionError

# chardet is less sure than this of a short line in a code page, or of UTF-8 with a damaged byte.
_DOUBTFUL_CONFIDENCE = 0.1
# The signs, such as "½" and "€", that these have in other places than a close encoding. Words do not tell
# which is meant.
_DISPUTED_BYTES = {"iso8859-15": rb"[\xa4\xa6\xa8\xb4\xb8\xbc-\xbe]", "cp437": rb"[\x9b-\x9e\xb5-\xff]"}
# With these code pages of DOS among the choices, a lone "€" or "£" is read as Hebrew or Greek.
_RARE_ENCODINGS = "cp737 cp775 cp852 cp855 cp856 cp857 cp860 cp861 cp862 cp863 cp864 cp865 cp869"
# What colours the text of a terminal's log.
_COLOUR_CODE = r"\x1b\[[0-9;?]{0,30}[A-Za-z]"

# Exports and logs may be padded with NUL, but no text has these.
_BINARY_SIGN = r"[\x01-\x08\x0e-\x19\ufffd]"


def check_encoding(encoding: str | None) -> None:
    if encoding and not _is_text_encoding(encoding):
        raise OptionError(f"unknown encoding {encoding!r}")


def decode(data: bytes, encoding: str | None = None, note: Callable[[str, str], None] | None = None) -> str:
    """The text in `encoding`, or else in the one that chardet finds.

    `note` is given the code and message of a notice when the guess is doubtful or a byte is replaced.
    """
    note = note or (lambda code, message: None)
    encoding = encoding or _detect(data, note)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        text = data.decode(encoding, "replace")
        replaced = text.count("\ufffd")
        if replaced > len(text) / 4:
            raise InputError(f"not {encoding} text; try another --encoding") from None
        advice = "if that is the wrong encoding, name another with --encoding"
        note("replaced-bytes", f"replaced {replaced:,} bytes that are not {encoding}; {advice}")
    if "\0" in text:
        text, gaps = re.subn("\0+", " ", text)
        if gaps > len(text) / 20 or re.search(_BINARY_SIGN, text):
            raise InputError("a binary file, not text")
        note("replaced-bytes", "replaced NUL characters with spaces")
    return re.sub(_COLOUR_CODE, "", text.removeprefix("\ufeff"))


def charset_encoding(charset: str | None) -> str | None:
    """The encoding for a charset that a mail names; None if the name tells nothing.

    A name means what it does to a browser, where `latin1` is Windows-1252. Python knows those that
    browsers refuse. "us-ascii" is only the default, which programs leave on any text.
    """
    from webencodings import lookup

    if not charset or charset.lower() in ("us-ascii", "ascii") or not charset.isascii():
        return None
    known = lookup(charset)
    if known and known.name == "gbk":
        return "gb18030"
    if known and not known.name.startswith(("replacement", "x-user", "utf-16")):
        return str(known.codec_info.name)
    return charset if _is_text_encoding(charset) else None


def _detect(data: bytes, note: Callable[[str, str], None]) -> str:
    import chardet
    from chardet import EncodingEra

    # chardet takes a text with many colour codes for binary.
    data = re.sub(_COLOUR_CODE.encode(), b"", data)
    guess = chardet.detect(
        data,
        encoding_era=EncodingEra.MODERN_WEB
        | EncodingEra.LEGACY_ISO
        | EncodingEra.LEGACY_MAC
        | EncodingEra.DOS,
        exclude_encodings=_RARE_ENCODINGS.split(),
        max_bytes=len(data) + 1,
        prefer_superset=True,
    )
    # Numbers in binary can pass for UTF-16, but text has a space or a line break.
    is_noise = guess["encoding"] in ("utf-16-le", "utf-16-be") and not re.search(rb"\s", data)
    if guess["encoding"] is None or is_noise:
        raise InputError("a binary file, or text in an encoding that you must name with --encoding")
    disputed = _DISPUTED_BYTES.get(guess["encoding"])
    if guess["confidence"] < _DOUBTFUL_CONFIDENCE or (disputed and re.search(disputed, data)):
        advice = "if letters look wrong, name the encoding with --encoding"
        note("guessed-encoding", f"read as {guess['encoding']}, which is a guess; {advice}")
    return guess["encoding"]


def _is_text_encoding(name: str) -> bool:
    try:
        b"text".decode(name, "replace")
    except (LookupError, ValueError):
        return False
    return True

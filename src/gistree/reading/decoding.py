"""Bytes to text."""

from gistree.errors import InputError, OptionError

# Left free, the detector misreads short Western text ("£5" as "Ł5").
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "gb18030", "big5"]


def check_encoding(encoding: str | None) -> None:
    try:
        "a".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        raise OptionError(f"unknown encoding {encoding!r}") from None


def decode(data: bytes, encoding: str | None = None) -> str:
    if encoding:
        try:
            text = data.decode(encoding)
        except UnicodeError:
            raise InputError(f"not {encoding} text; try another --encoding") from None
    else:
        from charset_normalizer import from_bytes

        best = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
        if best is None:
            raise InputError("a binary file, or text in an encoding that you must name with --encoding")
        text = str(best)
    if "\0" in text:
        raise InputError("a binary file, not text")
    return text.removeprefix("\ufeff")

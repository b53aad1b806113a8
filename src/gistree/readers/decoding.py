"""Bytes to text."""

from gistree.errors import InputError, OptionError

# Left free, the detector misreads short Western text ("£5" as "Ł5").
_UNICODE = ["utf_8", "utf_16"]
_USUAL = ["cp1252", "gb18030", "big5"]


def check_encoding(encoding: str | None) -> None:
    try:
        "a".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        raise OptionError(f"unknown encoding {encoding!r}") from None


def decode(data: bytes, encoding: str | None = None, declared: str | None = None) -> str:
    """`declared` is what a page or mail says of itself, which saving it again may have made untrue."""
    if encoding:
        try:
            text = data.decode(encoding)
        except UnicodeError:
            raise InputError(f"not {encoding} text; try another --encoding") from None
    else:
        from charset_normalizer import from_bytes

        best = from_bytes(data, cp_isolation=_candidates(declared), preemptive_behaviour=False).best()
        if best is None:
            raise InputError("a binary file, or text in an encoding that you must name with --encoding")
        text = str(best)
    if "\0" in text:
        raise InputError("a binary file, not text")
    return text.removeprefix("\ufeff")


def _candidates(declared: str | None) -> list[str]:
    """A label means what it does to a browser, where `latin1` is Windows-1252."""
    if not declared:
        return [*_UNICODE, "utf_16_le", "utf_16_be", *_USUAL]
    from webencodings import lookup

    meant = lookup(declared)
    is_telling = meant and not meant.name.startswith(("utf", "gb", "windows-1252"))
    return _UNICODE + ([meant.codec_info.name] if is_telling else _USUAL)

"""Bytes that name their own encoding, as web pages and mail do, and not always truly."""

from contextlib import suppress

from gistree.errors import InputError
from gistree.reading.decoding import decode

# Programs that write these names mean the larger encoding, and browsers read them so.
_MEANT = {
    **dict.fromkeys(["iso-8859-1", "iso8859-1", "latin1", "latin-1"], "cp1252"),
    **dict.fromkeys(["gb2312", "gbk", "x-gbk"], "gb18030"),
    **dict.fromkeys(["shift_jis", "shift-jis", "x-sjis"], "cp932"),
    **dict.fromkeys(["euc-kr", "ks_c_5601-1987"], "cp949"),
    "big5": "cp950",
    "iso-8859-8-i": "iso-8859-8",
    "windows-874": "cp874",
}


def decode_declared(data: bytes, declared: str | None) -> str:
    """Text that was saved again as UTF-8 keeps its old declaration, so UTF-8 goes first."""
    text = data.decode("utf-8-sig", "replace")
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    if 10 * text.count("\ufffd") < beyond_ascii and "\0" not in text:
        return text
    name = (declared or "utf-8").strip().lower()
    with suppress(InputError, LookupError, ValueError):
        return decode(data, _MEANT.get(name, name))
    return decode(data)

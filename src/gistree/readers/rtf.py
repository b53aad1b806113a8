"""Rich Text Format, read as if all tracked changes were accepted.

striprtf supplies the format's tables. Its own text has no headings, 106 for 10⁶, and deleted words.
"""

import datetime
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element, SubElement

from striprtf.striprtf import charset_map, destinations, specialchars

from gistree.document import Document, check_size
from gistree.errors import InputError
from gistree.readers.archives import DAMAGED
from gistree.readers.decoding import decode
from gistree.readers.file import File
from gistree.readers.notation import Script, Span, formula, in_font
from gistree.readers.office import ITEM, PARAGRAPH, named_form, office_document, styled_passages
from gistree.readers.passages import Passage, row_passages

_TOKEN = re.compile(
    r"(?P<group>\{[\r\n]*(?P<optional>\\\*\s*)?(?=\\(?P<name>[a-zA-Z]{1,32})|))"
    r"|\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,20})? ?"
    r"|(?P<bytes>\\'[0-9a-fA-F]{2})|\\(?P<symbol>.)|(?P<end>\})|(?P<text>[^\\{}\r\n]+)",
    re.DOTALL,
)
_BINARY = re.compile(rb"(?<!\\)\\bin(\d{1,10}) ?")
# The groups around a text box, and around the Unicode form of a title, which a simpler reader may skip.
_WRAPPERS = ("shp", "shpgrp", "shpinst", "upr", "ud")
_SCRIPTS: dict[str, Script] = {"super": "raised", "sub": "lowered", "nosupersub": "plain"}
_HIDING = ("v", "deleted", "strike", "striked")
_PARAGRAPH_SETTINGS = ("s", "ls", "outlinelevel", "intbl")
_NUMBERED = frozenset([*_HIDING, *_PARAGRAPH_SETTINGS, *"b f deff ansicpg uc yr mo dy".split()])
_PARAGRAPH_ENDS = ("par", "sect", "nestcell", "cell", "\n", "\r")
# Word writes a character from its Insert Symbol as a field, with its code and font and no result.
_SYMBOL_FIELD = re.compile(r'\s*SYMBOL (\d{1,3}) .{0,20}?"([^"]+)"')
_BODY_LEVEL = 9
_DEEPEST_NESTING = 200


def read(file: File) -> list[Document]:
    data = _without_binary(file.data)
    source = data.decode().replace("\0", "") if data.isascii() else decode(data, file.options.encoding)
    if not source.lstrip().startswith("{\\rtf"):
        raise InputError("not an RTF document, despite its name" if data else "the file is empty")
    # Pictures may fill a large file, but each command takes time to read.
    check_size(5 * (source.count("\\") + source.count("{")), file.options.max_size, "the document")
    content = _Content()
    content.read(source)
    return [office_document(content.passages, file, _with_pairs_joined(content.title), content.created)]


def _without_binary(data: bytes) -> bytes:
    """Pictures are mostly in hexadecimal, but may be raw bytes after a count of them."""
    kept, position = [], 0
    while found := _BINARY.search(data, position):
        kept.append(data[position : found.start()])
        position = found.end() + int(found[1])
    return b"".join([*kept, data[position:]])


@dataclass
class _Group:
    """What holds within a pair of braces. An inner group starts as a copy."""

    # Where its text goes: to "text", nowhere for "skip", or to a table such as "stylesheet".
    destination: str = "text"
    # The numbers of the commands in force, such as `b` for bold and `f` for the font.
    settings: dict[str, int] = field(default_factory=dict)
    script: Script = "plain"
    # The paragraph so far. A text box has one of its own.
    spans: list[Span] = field(default_factory=list)
    equation: Element | None = None


class _Content:
    def __init__(self) -> None:
        self.passages: list[Passage] = []
        self.title = ""
        self.created: datetime.date | None = None
        self._groups = [_Group()]
        self._row: list[list[Passage]] = [[]]
        self._names: dict[tuple[str, int], str] = {}
        self._encodings: dict[int, str] = {}
        # One character may take several bytes, which are decoded together.
        self._bytes = bytearray()
        # After a Unicode character comes its stand-in for older programs.
        self._stand_ins = 0
        self._field = ""

    def read(self, source: str) -> None:
        for token in _TOKEN.finditer(source):
            if token["bytes"]:
                self._add_byte(int(token["bytes"][2:], 16))
                continue
            self._decode_bytes()
            stand_ins, self._stand_ins = self._stand_ins, 0
            if token["group"]:
                self._open(token["name"] or "", is_optional=bool(token["optional"]))
            elif token["end"]:
                self._close()
                if len(self._groups) == 1:
                    return
            elif self._group.destination == "skip":
                continue
            elif token["text"]:
                self._add(token["text"][stand_ins:])
            else:
                self._obey(token["word"] or token["symbol"], int(token["number"] or 1))
        raise InputError(DAMAGED)

    @property
    def _group(self) -> _Group:
        return self._groups[-1]

    def _open(self, name: str, *, is_optional: bool) -> None:
        if len(self._groups) > _DEEPEST_NESTING:
            raise InputError(DAMAGED)
        group = replace(self._group, settings=self._group.settings.copy())
        self._groups.append(group)
        if group.destination == "skip":
            return
        if name == "mmath":
            group.equation = Element("math")
        elif group.equation is not None and name.startswith("m") and name != "mmathPict":
            # An equation is Word's XML, with a group for each element.
            group.equation = SubElement(group.equation, name[1:])
        elif name == "shptxt":
            group.spans = []
        elif name in ("fonttbl", "stylesheet", "info", "title", "creatim", "fldinst"):
            group.destination = name
            self.title = "" if name == "title" else self.title
        elif name in ("listtext", "pntext"):
            self._groups[-2].settings["ls"] = 1
            group.destination = "skip"
        elif name not in _WRAPPERS and (is_optional or name in destinations):
            group.destination = "skip"

    def _close(self) -> None:
        group, outer = self._group, self._groups[-2]
        if group.spans is not outer.spans or len(self._groups) == 2:
            self._end_paragraph()
        if len(self._groups) == 2:
            self._end_row()
        self._groups.pop()
        if group.equation is not None and outer.equation is None:
            outer.spans.append(Span(formula(group.equation), "formula"))
        elif group.destination == "fldinst" and outer.destination != "fldinst":
            symbol, self._field = _SYMBOL_FIELD.match(self._field), ""
            if symbol:
                self._add(in_font(chr(int(symbol[1])), symbol[2]))
        elif group.destination == "creatim":
            with suppress(KeyError, ValueError, OverflowError):
                self.created = datetime.date(*(group.settings[each] for each in ("yr", "mo", "dy")))

    def _obey(self, command: str, number: int) -> None:
        group = self._group
        if command in _PARAGRAPH_ENDS:
            self._end_paragraph(ends_cell=command == "cell")
        elif command == "row":
            self._end_row()
        elif command == "u":
            self._add(chr(number % 0x10000))
            self._stand_ins = max(group.settings.get("uc", 1), 0)
        elif command in specialchars:
            self._add(specialchars[command].replace("\u2011", "-"))
        elif command in _SCRIPTS:
            group.script = _SCRIPTS[command]
        elif command == "up":
            # In half points. A smaller shift only lines the text up with its neighbours.
            group.script = "raised" if number >= 5 else "plain"
        elif command == "fcharset" and number > 2 and number in charset_map:
            self._encodings[group.settings.get("f", 0)] = charset_map[number]
        elif command == "pard":
            _clear(group.settings, _PARAGRAPH_SETTINGS)
        elif command == "plain":
            _clear(group.settings, (*_HIDING, "b", "f"))
            group.script = "plain"
        elif command in _NUMBERED:
            group.settings[command] = number

    def _add_byte(self, byte: int) -> None:
        if self._stand_ins:
            self._stand_ins -= 1
        else:
            self._bytes.append(byte)

    def _decode_bytes(self) -> None:
        if not self._bytes:
            return
        encoding = self._encodings.get(self._font, f"cp{self._group.settings.get('ansicpg', 1252)}")
        is_symbols = self._names.get(("fonttbl", self._font)) in ("Symbol;", "Wingdings;")
        try:
            self._add(self._bytes.decode("latin-1" if is_symbols else encoding, "replace"))
        except LookupError:
            self._add(self._bytes.decode("cp1252", "replace"))
        self._bytes.clear()

    @property
    def _font(self) -> int:
        return self._group.settings.get("f", self._group.settings.get("deff", 0))

    def _add(self, text: str) -> None:
        group, settings = self._group, self._group.settings
        if group.destination in ("fonttbl", "stylesheet"):
            key = group.destination, settings.get("f" if group.destination == "fonttbl" else "s", 0)
            self._names[key] = (self._names.get(key, "") + text).lstrip()[:100]
        elif group.destination == "title":
            self.title = (self.title + text)[:1000]
        elif group.destination == "fldinst":
            self._field = (self._field + text)[:100]
        elif group.destination != "text" or any(map(settings.get, _HIDING)):
            return
        elif group.equation is not None:
            group.equation.text = (group.equation.text or "") + text
        else:
            shown = in_font(text, self._name("fonttbl", self._font))
            group.spans.append(Span(shown, group.script, bool(settings.get("b"))))

    def _name(self, table: str, number: int) -> str:
        """A style may have other names after a comma."""
        return re.split("[;,]", self._names.get((table, number), ""))[0]

    def _end_paragraph(self, *, ends_cell: bool = False) -> None:
        group = self._group
        in_cell = ends_cell or "intbl" in group.settings
        found = styled_passages(self._form(), group.spans, in_cell=in_cell) if group.spans else []
        group.spans.clear()
        if not in_cell:
            self._end_row()
        (self._row[-1] if in_cell else self.passages).extend(
            each._replace(text=_with_pairs_joined(each.text)) for each in found
        )
        if ends_cell:
            self._row.append([])

    def _end_row(self) -> None:
        self.passages += row_passages(self._row if self._row[-1] else self._row[:-1])
        self._row = [[]]

    def _form(self) -> Passage:
        settings = self._group.settings
        if form := named_form(self._name("stylesheet", settings.get("s", 0))):
            return form
        if 0 <= settings.get("outlinelevel", _BODY_LEVEL) < _BODY_LEVEL:
            return Passage("heading", "", level=settings["outlinelevel"] + 1)
        return ITEM if settings.get("ls") else PARAGRAPH


def _clear(settings: dict[str, int], names: tuple[str, ...]) -> None:
    for name in names:
        settings.pop(name, None)


def _with_pairs_joined(text: str) -> str:
    """A character such as an emoji is written as its two halves in UTF-16."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

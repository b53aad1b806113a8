"""What a paragraph is, by its own settings or those of its style."""

import re
from typing import Any, Literal, TypeAlias

# lxml ships without types.
Element: TypeAlias = Any
Role = Literal["title", "heading", "item", "code", "paragraph", "furniture"]

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

# Word stores the English names of its own styles, whatever language it shows them in.
_NAMES: dict[Role, str] = {
    "furniture": r"(?:toc|index) ?(?:\d|heading)|contents (?:\d|heading)|table of \w+|(?:\w+ )?caption"
    r"|header|footer|bibliography",
    "title": "title",
    "heading": r"heading ?\d?|subtitle",
    "item": r"list(?: (?:bullet|number))?(?: \d)?",
    "code": r"(?:source )?code(?: ?block)?|html preformatted|macro(?: text)?",
}
_BODY_LEVEL, _NO_LIST = "9", "0"
_LONGEST_CHAIN = 20


def setting(element: Element, path: str) -> str | None:
    """The value at a path such as `pPr/pStyle`; "1" for a switch that is merely present."""
    found = element.find("/".join(W + step for step in path.split("/")))
    return None if found is None else str(found.get(W + "val", "1"))


class Styles:
    def __init__(self, styles: Element) -> None:
        self._styles = {style.get(W + "styleId"): style for style in styles.iter(W + "style")}
        self._roles: dict[str, Role] = {}

    def role(self, paragraph: Element) -> Role:
        style = setting(paragraph, "pPr/pStyle") or ""
        if style not in self._roles:
            self._roles[style] = self._style_role(style, _LONGEST_CHAIN)
        return _adjusted(self._roles[style], paragraph)

    def _style_role(self, style_id: str, steps: int) -> Role:
        style = self._styles.get(style_id)
        name = (style_id if style is None else setting(style, "name") or style_id).lower()
        if named := next((role for role, names in _NAMES.items() if re.fullmatch(names, name)), None):
            return named
        if style is None or not style_id or not steps:
            return "paragraph"
        return _adjusted(self._style_role(setting(style, "basedOn") or "", steps - 1), style)


def _adjusted(inherited: Role, element: Element) -> Role:
    """An outline level makes a heading, and numbering an item; either can also be switched off."""
    if inherited in ("furniture", "title"):
        return inherited
    level, numbering = setting(element, "pPr/outlineLvl"), setting(element, "pPr/numPr/numId")
    if level != _BODY_LEVEL and (level or inherited == "heading"):
        return "heading"
    if numbering:
        return "paragraph" if numbering == _NO_LIST else "item"
    return "paragraph" if inherited == "heading" else inherited

"""Random changes to a file, most of them gentle enough to get past the parser of its container."""

import io
import json
import math
import re
import zipfile
from copy import deepcopy

from lxml import etree
from readings import zipped

PIECE = re.compile(rb'</?[\w:]+|\\[a-z]+|[\w.]+|"[^"<>]*"|\s+|.', re.DOTALL)
ODD = [b"", b"\n", b"\n\n", b"\r", b"\t", b"0", b"-1", b"9" * 30, b'""', "²٣\u2028é水👍".encode(), b"\xff"]
ODD_VALUES = [None, True, -1, 0, 1e308, 10**400, math.nan, "", " ", "1:2:3:4", "nan", "a\ud800", [], {}, [{}]]
TEXT_PARTS = re.compile(r"(?:document|content|slide1|sheet1|presentation|container)\.xml|\.opf|\.xhtml")
# A word that is seen only once, so that the line of the sentence that it opens is known.
PROBE = "Zebra"


def damaged(suffix, data, chance):
    if suffix == ".msg":
        at = chance.randrange(len(data))
        return data[:at] + chance.randbytes(2) + data[at + 2 :]
    if data.startswith(b"PK") and chance.random() < 0.9:
        return changed_part(data, chance)
    if suffix in (".json", ".ipynb") and chance.random() < 0.7:
        return json.dumps(changed_value(json.loads(data), chance)).encode()
    return changed(data, chance)


def changed(data, chance):
    pieces = PIECE.findall(data)
    for _ in range(chance.choice([1, 1, 2, 4, 12])):
        at, other = chance.randrange(len(pieces) + 1), chance.randrange(len(pieces) + 1)
        new = chance.choice([[chance.choice(ODD)], pieces[other : other + chance.choice([1, 1, 4, 40])]])
        pieces[at : at + chance.choice([0, 1, 1, 6])] = new
    pieces.insert(chance.randrange(len(pieces) + 1), f" It ends. {PROBE} herds ran. ".encode())
    return b"".join(pieces)


def changed_part(data, chance):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    markup = [name for name in parts if name.endswith((".xml", ".rels", ".opf", ".xhtml"))]
    name = chance.choice(chance.choice([markup, list(filter(TEXT_PARTS.search, markup))]))
    change = changed if name.endswith(".xhtml") or chance.random() < 0.1 else changed_tree
    return zipped(parts | {name: change(parts[name], chance)})


def changed_tree(data, chance):
    root = etree.fromstring(data)
    for _ in range(chance.choice([1, 2, 4, 12])):
        element, other = chance.choices(list(root.iter("{*}*")), k=2)
        match chance.randrange(4):
            case 0 if element.attrib:
                value = chance.choice([*other.values(), chance.choice(ODD).decode(errors="ignore")])
                element.set(chance.choice(element.keys()), value)
            case 1:
                element.tag = other.tag
            case 2:
                element.append(deepcopy(other))
            case _ if element is not root:
                element.getparent().remove(element)
    return etree.tostring(root)


def changed_value(value, chance):
    if chance.random() < 0.02:
        return chance.choice(ODD_VALUES)
    if isinstance(value, dict):
        return {name: changed_value(each, chance) for name, each in value.items() if chance.random() > 0.02}
    return [changed_value(each, chance) for each in value] if isinstance(value, list) else value

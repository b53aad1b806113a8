"""NIST's topic files, and its names for tasks and references."""

import re

from gistree.errors import InputError
from gistree.readers.sgml import content, element

# D0601.M.250.A.B: the topic, M for many documents or P for one, the words, the selector and the author.
_MODEL = re.compile(r"d\d+(?:-[a-z])?\.(?P<kind>[mp])\.(?P<words>\d+)\.[a-z]\.\w+", re.IGNORECASE)


def task_key(name: str) -> str:
    """What the names of a task's documents and references share. NIST's D0601A goes with D0601.M.250.A.B."""
    return re.sub(r"^(d\d{2,5})[a-z]?(?=$|-[a-z]$)", r"\1", name.casefold())


def model_words(name: str) -> int | None:
    """The length that a reference's name gives, if it is named as NIST's are; 0 for a single document's."""
    found = _MODEL.match(name)
    return found and (int(found["words"]) if found["kind"] in "mM" else 0)


def topic_queries(markup: str) -> dict[str, str]:
    """Each topic's title and narrative, by task key."""
    queries = {}
    for topic in element("topic").finditer(markup):
        attribute = re.match(r"""<topic\s+id\s*=\s*["']?([\w-]+)""", topic[0], re.IGNORECASE)
        name = attribute[1] if attribute else content("num", topic[2])
        title, narrative = content("title", topic[2]), content("narr|narrative", topic[2])
        queries[task_key(name)] = ". ".join(filter(None, [title.removesuffix("."), narrative]))
    if not queries:
        raise InputError("no <topic> elements; this is not one of NIST's topic files")
    return queries

"""Texts, and short ways to look inside the analysis."""

from pathlib import Path

import numpy as np

import gistree
from gistree.text.collection import analyze
from gistree.text.languages.detection import choose_languages
from gistree.text.sparse import Sparse

REPORTS = Path(__file__).parents[1] / "examples/reports"
DAM = "Thanks for reading. The dam leaks. Crews will seal the dam. The dam is old."
CHINESE = (
    "新建的跨海大桥明天正式开放。跨海大桥全长十二公里，建设历时五年。"
    "市长表示，大桥将把两岸的车程缩短到二十分钟。居民担心大桥的通行费太高。"
    "交通局计划在大桥上开通三条公交线路。天气预报说周末有雨。"
)


def collect(*texts, language=None):
    documents = [gistree.Document(text) if isinstance(text, str) else text for text in texts]
    return analyze(documents, choose_languages(documents, language, (), []))


def split(text):
    return collect(text).texts


def concepts(text, language=None):
    return list(collect(text, language=language).concept_ids)


def incidence(*rows, size=None):
    """A matrix from each sentence's concept numbers."""
    entries = np.array([(row, column) for row, each in enumerate(rows) for column in each], int).reshape(
        -1, 2
    )
    return Sparse.counting(*entries.T, (len(rows), size or entries[:, 1].max() + 1))


def picked(summary):
    """The texts in the order of picking."""
    return [line.text for line in sorted(summary.sentences, key=lambda line: line.rank)]


def codes(result):
    return [notice.code for notice in result.notices]


MEETING = """\
Ann: The fair is in six weeks, and the field is too wet.
Bob: The hall costs nine hundred, and the barn has no parking.
Ann: Um, we'll go with the the hall.
Bob: Good. I'll pay the deposit by Friday.
Ann: Thanks.
"""

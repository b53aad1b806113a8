import subprocess
import sys
from dataclasses import dataclass

import pytest
from texts import DAM

import gistree
from gistree.engine import methods


@pytest.fixture(autouse=True)
def own_registry(monkeypatch):
    monkeypatch.setattr(methods, "_REGISTRY", dict(methods._REGISTRY))


def test_the_public_names_are_these():
    public = """
        Analysis Aspect Budget Citation Comparison Compression Concept ConceptTree Document DocumentInfo
        Estimate Evaluation EvaluationRow Excerpt GistreeError InputError Notice Opinions OptionError Overview
        Pair Part Passage RougeScores Score Sentence SourceSentence Summary Training __version__ analyze
        compare compress concept_tree evaluate minutes opinions overview read register_method rouge summarize
        timeline train
    """
    assert gistree.__all__ == public.split()
    assert all(hasattr(gistree, name) for name in gistree.__all__)


def test_the_json_fields_are_these():
    document = gistree.Document("Dams\n\nThe dam leaks. The dam leaks.", id="a", title="T", date="2031-03-04")
    place = {"document": 0, "source": "a", "line": 3}
    assert gistree.summarize(document, method="lead").to_dict() == {
        "text": "The dam leaks.",
        "method": "lead",
        "settings": {},
        "language": "en",
        "query": None,
        "version": gistree.__version__,
        "notices": [],
        "parts": [],
        "documents": [{"source": "a", "title": "T", "date": "2031-03-04", "language": "en"}],
        "sentences": [
            place
            | {"text": "The dam leaks.", "start": 6, "end": 20, "number": "1", "parent": None, "rank": 1}
            | {"score": 1.0, "concepts": [], "ties": [], "part": None}
            | {"headings": ["Dams"], "section": "Dams", "also": [place | {"start": 21, "end": 35}]}
        ],
    }


def test_help_does_not_wait_for_numpy():
    check = "import sys, gistree.cli; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "False\n"


def test_a_users_method_gets_settings_a_budget_and_citations():
    @dataclass(frozen=True)
    class Settings:
        sign: int = 1

    def by_length(sentences, query, settings):
        return [settings.sign * len(sentence.text) for sentence in sentences]

    gistree.register_method("longest", by_length, settings=Settings)
    assert str(gistree.summarize(DAM, method="longest", sentences=1)) == "1 Crews will seal the dam. [0:1]"
    assert gistree.summarize(DAM, method="longest", words=3, settings={"sign": "-1"}).text == "The dam leaks."


def test_a_users_method_must_score_every_sentence():
    gistree.register_method("short", lambda sentences, query, settings: [1])
    with pytest.raises(gistree.OptionError, match="one finite score for each"):
        gistree.summarize(DAM, method="short")


def test_a_built_in_method_cannot_be_replaced():
    with pytest.raises(gistree.OptionError, match="built-in"):
        gistree.register_method("lead", print)

"""The concept tree, and the command that shows it."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from texts import REPORTS, codes

import gistree
from gistree import Concept, ConceptTree, concept_tree

KINDS = ["word", "phrase", "synset", "topic"]
TOWN = (
    "The prime minister's plan is for the dams. The prime minister is at the dams. "
    "It is the prime minister and the dams. The prime minister is out. Cats purr. Cats are in. Cats are up."
)
HOSTILE = 'a"] --> b; <script>&amp; `x` \\N #1\x1b[2J\n}'


def flat(concepts):
    return [each for concept in concepts for each in [concept, *flat(concept.children)]]


def labels(tree):
    return [concept.label for concept in flat(tree.concepts)]


def test_a_concept_hangs_from_the_one_that_subsumes_it_in_readable_words():
    assert str(concept_tree(TOWN)) == "prime minister (4)\n└── dams (3)\nCats (3)"


def test_the_kind_decides_what_a_concept_is():
    assert {"prime", "minister"} <= set(labels(concept_tree(TOWN, kind="word")))
    cars = concept_tree("The car is in. The cars are up. The car is out. An automobile is in.", kind="synset")
    assert cars.concepts == (Concept(label="car", count=4, also=("automobile",)),)


def test_a_chinese_term_keeps_its_last_character():
    assert labels(concept_tree("区块链很新。他研究区块链。区块链有用。")) == ["区块链"]


def test_depth_and_top_cut_the_tree():
    assert labels(concept_tree(TOWN, depth=1)) == ["prime minister", "Cats"]
    assert labels(concept_tree(TOWN, top=1)) == ["prime minister"]


def test_a_query_keeps_the_sentences_that_match():
    assert [(each.label, each.count) for each in concept_tree(TOWN, query="cats").concepts] == [("Cats", 3)]
    assert codes(concept_tree(TOWN, query="zebra")) == ["no-match"]


@pytest.mark.parametrize("kind", KINDS)
def test_no_child_is_commoner_than_its_parent(kind):
    concepts = flat(concept_tree(gistree.read(REPORTS), kind=kind).concepts)
    assert "flood" in concepts[0].label
    assert all(child.count <= concept.count for concept in concepts for child in concept.children)


@given(text=st.text(st.characters() | st.sampled_from(".。 \n的"), max_size=60), kind=st.sampled_from(KINDS))
def test_any_text_has_a_tree(text, kind):
    assert all(labels(concept_tree(text * 3, kind=kind)))


@pytest.mark.parametrize("options", [{"kind": "noun"}, {"depth": 0}, {"top": 10**6}, {"depth": "2"}])
def test_a_wrong_option_is_refused(options):
    with pytest.raises(gistree.OptionError):
        concept_tree(TOWN, **options)


@pytest.fixture
def hostile():
    child = Concept(label=HOSTILE, count=1)
    return ConceptTree(
        concepts=(Concept(label="end", count=2, children=(child,)),), kind="word", language="en"
    )


def test_a_hostile_label_stays_a_label_in_a_terminal_and_in_mermaid(hostile):
    assert "\x1b" not in str(hostile)
    assert len(str(hostile).splitlines()) == 2
    _, top, child = hostile.to_mermaid().splitlines()
    assert top == '  c1["end (2)"]'
    assert child.startswith('  c1 --> c2["a#34;#93; #45;#45;#62; b#59; #60;script#62;')
    assert not set(child[13:-2]) & set('"<>[]`&\\')


@pytest.mark.slow
def test_graphviz_draws_a_hostile_label_as_it_is(hostile):
    graph = json.loads(subprocess.check_output(["dot", "-Tjson"], input=hostile.to_dot().encode()))
    drawn = [step["text"] for node in graph["objects"] for step in node["_ldraw_"] if step["op"] == "T"]
    assert drawn == ["end (2)", 'a"] --> b; <script>&amp; `x` \\N #1\ufffd[2J } (1)']


def test_the_command_prints_each_format(run, folder):
    here = folder({"town.txt": TOWN, "empty.txt": " "})
    assert run("concepts", "town.txt").stdout == f"{concept_tree(TOWN)}\n"
    data = json.loads(run("concepts", "town.txt", "--format", "json", "--top", 1).stdout)
    assert data["concepts"] == [{"label": "prime minister", "count": 4, "also": [], "children": []}]
    run("concepts", "town.txt", "-o", "tree.dot")
    assert (here / "tree.dot").read_text().startswith("digraph")
    assert run("concepts", "empty.txt").returncode == 1


@pytest.mark.skipif("GISTREE_CORPORA" not in os.environ, reason="GISTREE_CORPORA is not set")
def test_real_news_has_its_names_as_phrases():
    with (Path(os.environ["GISTREE_CORPORA"]) / "duc2004.jsonl").open(encoding="utf-8") as lines:
        texts = [document["text"] for document in json.loads(next(lines))["documents"]]
    assert {"Hun Sen", "Sam Rainsy", "prime minister"} <= set(labels(concept_tree(texts)))

import json
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from texts import DAM, codes

import gistree
from gistree import rouge
from gistree.evaluation.rouge.measures import _subsequence
from gistree.evaluation.rouge.tokenizers import NistTokenizer

SUMMARY = """\
The council closed the old bridge on Monday after the river rose.
 Crews went to the bridge, and the crews' pumps failed.
Children were sent home; repairs will cost $4.5m."""
REFERENCES = [
    "The river rose on Monday, and the council closed the bridge.\nThe pumps failed, and the crews left.",
    "Repairs to the bridge will cost 4.5m.\nA child went home.\n"
    "The old bridge is closed to the crews and the children.",
    "Bridge closed.",
]
# What ROUGE-1.5.5 prints for those texts: a measure, then recall, precision and F.
FROM_THE_SCRIPT = [
    (
        {},
        """1 .86047 .39785 .54412; 2 .475 .21111 .29231; 3 .21622 .09195 .12903; 4 .05714 .02381 .03361;
        L .62791 .29032 .39706; W-1.2 .33271 .24682 .2834; SU4 .48611 .20588 .28925""",
    ),
    ({"stem": False}, "W-1.2 .35108 .26045 .29905; SU4 .47685 .20196 .28375"),
    ({"remove_stop_words": True}, "1 .91304 .41176 .56756; 2 .35 .14583 .20588; L .65217 .29412 .40541"),
    ({"best": True}, "1 1 .06452 .12122; 2 .58824 .33333 .42553; W-1.2 .35374 .40136 .37605"),
    ({"words": 16}, "1 .54286 .42222 .475; L .37143 .28889 .325; SU4 .2381 .18018 .20513"),
    ({"bytes": 70}, "1 .53333 .41026 .46377; L .25581 .28205 .26829; W-1.2 .1076 .19035 .13748"),
    ({}, "S* .4742 .13835 .2142; SU* .51007 .15354 .23603; W-2 .04263 .20906 .07082; S0 .475 .21111 .29231"),
]
texts = st.lists(st.sampled_from([*"rain fell the roads shut".split(), "\n"]), max_size=20).map(" ".join)


def recall(summary, references, measure="1", **options):
    return rouge(summary, references, measures=measure, **options)[measure].recall


@pytest.mark.parametrize(("options", "printed"), FROM_THE_SCRIPT)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_scores_equal_those_of_nists_script(options, printed, line_end):
    expected = {name: list(map(float, values)) for name, *values in map(str.split, printed.split(";"))}
    summary, *references = (text.replace("\n", line_end) for text in [SUMMARY, *REFERENCES])
    assert rouge(summary, references, measures=expected, **options).to_dict()["scores"] == expected


def test_stems_equal_those_of_nists_script():
    pairs = """
        agreement:agreem documentation:docum conditional:condit generalizations:gener ponies:poni
        caresses:caress hopping:hop hoping:hope falling:fall agreed:agre feed:feed happy:happi
        archaeology:archaeolog possibly:possibl controlling:control rate:rate cease:ceas yielding:yield
        syzygy:syzygi offer:offer better:well was:was went:go 1990s:1990
    """
    words, stems = zip(*(pair.split(":") for pair in pairs.split()), strict=True)
    assert NistTokenizer(True, False, None, None)(" ".join(words)).words == list(stems)


@pytest.mark.skipif("GISTREE_CORPORA" not in os.environ, reason="GISTREE_CORPORA names no folder of corpora")
def test_scores_equal_nists_published_ones():
    for line in Path(os.environ["GISTREE_CORPORA"], "rouge-nist.jsonl").read_text().splitlines():
        case = json.loads(line)
        assert rouge(case["summary"], case["references"]).to_dict()["scores"] == case["scores"]


def test_the_defaults_are_nists_and_the_signature_says_so():
    scores = rouge("Rain fell.", "Rain fell.")
    assert list(scores) == ["1", "2", "3", "4", "L", "W-1.2", "SU4"]
    assert scores.signature == (
        "measures:1,2,3,4,L,W-1.2,SU4|tokenizer:nist|stem:yes|stop-words:kept|references:pooled"
        f"|jackknife:no|limit:none|gistree:{gistree.__version__}"
    )


def test_every_option_changes_the_signature():
    options = [{}, {"stem": False}, {"remove_stop_words": True}, {"best": True}, {"jackknife": True}]
    options += [{"words": 9}, {"bytes": 9}, {"measures": 2}, {"tokenizer": "unicode"}, {"language": "fr"}]
    options += [{"language": "zh"}, {"language": "zh", "chinese": "word"}]
    assert len({rouge("rain", "rain", **each).signature for each in options}) == len(options)


def test_irregular_forms_match():
    assert recall("children went", "child go") == 1
    assert recall("children went", "child go", stem=False) == 0


def test_l_is_at_summary_level():
    assert recall("Rain fell.\nRoads shut.", "Roads shut.\nRain fell.", "L") == 1
    assert recall("Rain fell. Roads shut.", "Roads shut. Rain fell.", "L") == 0.5


def test_several_references_are_pooled_or_the_best_is_taken():
    references = ["rain fell", "snow came down late"]
    assert recall("rain fell", references) == approx(1 / 3)
    assert recall("rain fell", references, best=True) == 1


def test_the_jackknife_is_the_mean_of_leaving_each_reference_out():
    turns = [(0.84, 0.33871, 0.48276), (0.9, 0.29032, 0.43902), (0.85366, 0.56452, 0.67961)]
    means = [sum(values) / 3 for values in zip(*turns, strict=True)]
    assert list(rouge(SUMMARY, REFERENCES, jackknife=True)["1"]) == approx(means, abs=1e-5)
    assert recall("rain", "rain fell", jackknife=True) == 0.5


def test_counts_are_clipped():
    assert recall("rain rain rain", "rain rain fell") == approx(2 / 3)


def test_a_long_text_needs_no_recursion():
    text = " ".join(f"w{number}" for number in range(3000))
    assert recall(text, text, "L") == 1


@pytest.mark.parametrize("measure", ["L", "W", "S*"])
def test_a_text_too_long_for_every_pair_of_words_is_refused(measure):
    text = "rain fell " * 3000
    with pytest.raises(gistree.InputError, match="too long for ROUGE-"):
        rouge(text, text, measures=measure)
    assert recall(text, text, "SU4") == 1


@given(line=texts, other=texts, weight=st.sampled_from([1, 1.2, 2]))
def test_shortening_gaps_finds_the_same_subsequence_as_the_full_table(line, other, weight):
    line, other = [*line.split(), "only", "here"] * 2, ["not", "there", *other.split()] * 2
    powers = [length**weight for length in range(99)]
    shortened = _subsequence(line, other, set(line) & set(other), powers)
    assert list(shortened) == list(_subsequence(line, other, {*line, *other}, powers))


@given(summary=texts, reference=texts.filter(str.strip))
def test_scores_are_shares_and_l_never_passes_unigrams(summary, reference):
    scores = rouge(summary, reference)
    assert all(0 <= value <= 1 + 1e-9 for score in scores.values() for value in score)
    assert scores["L"].recall <= scores["1"].recall


def test_other_scripts_are_scored():
    assert recall("Мост открыт 5", "Кот спит 5") == approx(1 / 3)
    for text in "Мост сегодня открыт.", "大桥明天开放。", "पुल आज खुला।", "สะพานเปิดวันนี้":
        scores = rouge(text, text, measures="1,2,L")
        assert (set(scores.values()), scores.notices) == ({(1, 1, 1)}, ())


def test_other_languages_use_their_own_stems_stop_words_and_letters():
    assert recall("Мосты и реки", "мост и река") == 1
    assert recall("der Hund", "der Hund und die Katze", remove_stop_words=True, language="de") == 0.5
    assert recall("cafe\u0301 FERMÉ", "Café fermé", language="French") == 1
    assert recall("पुल", "पाल") == 0


def test_chinese_is_scored_by_character_or_by_word():
    assert recall("明日开放", "明天开放") == 3 / 4
    assert recall("明日开放", "明天开放", chinese="word") == 1 / 2
    assert recall("iPhone 15", "iPhone15发布 iPhone") == 1 / 4
    assert recall("大橋", "我們的大橋", remove_stop_words=True) == 1


def test_limits_cut_other_scripts_at_a_word_or_a_character():
    assert rouge("大桥明天开放", "大桥今天开放", words=2)["1"] == (0.75, 0.75, 0.75)
    assert rouge("大桥明天开放", "大桥今天开放", bytes=7)["1"] == (1, 1, 1)


def test_the_nist_tokenizer_warns_when_it_drops_letters():
    assert codes(rouge("The café shut.", "The bar shut.")) == ["dropped-letters"]
    assert codes(rouge("The cafe\u0301 shut.", "The bar shut.")) == ["dropped-letters"]
    assert codes(rouge("“Shut” — at £5.", "The bar shut.")) == []
    assert codes(rouge("мост", "мост", tokenizer="nist")) == ["dropped-letters", "no-tokens"]


@pytest.mark.parametrize(
    ("reference", "tokenizer"),
    [
        ("La Paz de la Sierra", "nist"),
        ("Rovers beat United 3-1 in La Liga as their new striker scores twice", "nist"),
        ("El puente se abre hoy para los coches y la gente", "unicode|language:es"),
        ("Le café est fermé", "unicode|language:fr"),
    ],
)
def test_plain_letters_are_english_until_there_is_evidence(reference, tokenizer):
    assert f"tokenizer:{tokenizer}|" in rouge("", reference).signature


def test_a_summary_may_be_empty_or_a_summary_object():
    assert set(rouge("", "Rain fell.").values()) == {(0, 0, 0)}
    assert recall(gistree.summarize(DAM, sentences=1), "A dam.") == 0.5


def test_measures_may_be_spelt_as_other_tools_spell_them():
    scores = rouge("a", "a", measures=["rouge1", "ROUGE-2", 3, "rougeLsum", "w", "su4,s"])
    assert list(scores) == ["1", "2", "3", "L", "W-1.2", "SU4", "S*"]


@pytest.mark.parametrize(
    ("references", "options", "cause"),
    [
        ([], {}, "no references"),
        (["a", " "], {}, "a reference is empty"),
        ({"x": "a"}, {}, "not dict"),
        ([None], {}, "not NoneType"),
        ("a", {"measures": "X"}, "unknown measure 'X'"),
        ("a", {"measures": []}, "unknown measure"),
        ("a", {"words": 0}, "at least 1"),
        ("a", {"words": 5, "bytes": 5}, "give one length"),
        ("a", {"tokenizer": "nst"}, "did you mean 'nist'"),
    ],
)
def test_bad_arguments_are_named(references, options, cause):
    with pytest.raises(gistree.GistreeError, match=cause):
        rouge("a", references, **options)

import json
from math import exp, log, sqrt

import huggingface_hub
import numpy as np
import pytest
from safetensors.numpy import save_file
from texts import CHINESE, REPORTS, codes
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

import gistree
from gistree import Document, OptionError
from gistree.engine.scoring import embeddings as matching
from gistree.models.encoder import ENGLISH, MULTILINGUAL, RERANKER, Bert, embed, rerank

pytestmark = pytest.mark.slow

WALL, PET, SONG = np.kron(np.eye(3), [1, -1])
WORDS = {"?": 0 * WALL, "dam": WALL, "barrier": WALL, "cat": PET, "opera": SONG}


def save_bert(folder, words, places, layers=0, **weights):
    width = words.shape[1]
    config = {"num_hidden_layers": layers, "num_attention_heads": 2, "layer_norm_eps": 1e-12}
    (folder / "config.json").write_text(json.dumps({"model_type": "bert", "hidden_act": "gelu", **config}))
    weights |= {
        "embeddings.word_embeddings.weight": words,
        "embeddings.position_embeddings.weight": places,
        "embeddings.token_type_embeddings.weight": np.zeros((2, width)),
        "embeddings.LayerNorm.weight": np.ones(width),
        "embeddings.LayerNorm.bias": np.zeros(width),
    }
    save_file(weights, folder / "model.safetensors")


@pytest.fixture
def model(tmp_path):
    """A BERT without layers: a text's vector is the mean of those in WORDS."""
    tokenizer = Tokenizer(models.WordLevel({word: number for number, word in enumerate(WORDS)}, "?"))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.Lowercase(), pre_tokenizers.Whitespace()
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    save_bert(tmp_path, np.array(list(WORDS.values())), np.zeros((128, 6)))
    return tmp_path


def scores(text, model, scoring):
    settings = {"model": model, "scoring": scoring}
    # Spanish has no background table, so the general model is the text's own.
    summary = gistree.summarize(text, ratio=1, method="embedding", settings=settings, language="es")
    return pytest.approx([line.score for line in summary.sentences], abs=1e-3)


def ask(text, query, model="", **options):
    settings = {"matching": "embeddings", "embedding_model": model}
    return gistree.summarize(text, query=query, settings=settings, **options)


def test_cosine_is_with_the_mean_of_the_sentences(model):
    assert scores("Dam. Barrier. Cat.", model, "cosine") == [2 / sqrt(5), 2 / sqrt(5), 1 / sqrt(5)]


def test_the_walk_stays_longest_at_the_sentence_between_the_others(model):
    # middle = 0.05 + 0.85 × 2 × end, and end = 0.05 + 0.85 × middle / 2.
    assert scores("Dam. Barrier cat. Cat.", model, "graph") == [19 / 74, 36 / 74, 19 / 74]


def test_a_word_generates_its_synonyms(model):
    near = exp(10)
    by_dam, by_cat = np.array([near, near, 1]) / (2 * near + 1), np.array([1, 1, near]) / (near + 2)
    dam, cat = (sum(log(chance / 2 + 1 / 6) for chance in each) for each in (by_dam, by_cat))
    assert scores("Dam. Barrier. Cat.", model, "lm") == [dam, dam, cat]


@pytest.mark.parametrize("query", ["barrier", "What happened to the barrier?"])
def test_a_paraphrase_matches_only_on_request(model, query):
    text = "The cat slept all day. The dam was sealed. The cat woke at night."
    assert codes(gistree.summarize(text, query=query)) == ["no-match"]
    assert ask(text, query, model).text == "The dam was sealed."


def test_an_unrelated_query_has_no_match(model):
    assert codes(ask("The cat slept. The dam was sealed.", "Who sang the opera?", model)) == ["no-match"]


def test_a_word_that_the_model_lacks_still_matches_by_its_stem(model):
    assert ask("The cat slept. The pumps failed.", "pump", model).text == "The pumps failed."


def test_a_speaker_is_matched_among_their_own_words(model, folder):
    talk = "Ann: The cat slept all day long.\nBob: The dam needs new gates soon.\n"
    talk += "Ann: The dam was sealed last week.\nBob: The cat caught two mice.\n"
    documents = gistree.read(folder({"talk.txt": talk}) / "talk.txt")
    summary = ask(documents, "What did Ann say about the barrier?", model)
    assert (summary.text, codes(summary)) == ("The dam was sealed last week.", [])


def test_matching_says_when_it_is_bounded(model, monkeypatch):
    monkeypatch.setattr(matching, "_MOST_SENTENCES", 1)
    summary = ask("The cat slept. The dam was sealed.", "dam", model)
    assert (summary.text, codes(summary)) == ("The dam was sealed.", ["candidates-limited"])


@pytest.mark.parametrize(
    ("file", "content", "why"),
    [
        ("tokenizer.json", None, "has no tokenizer.json"),
        ("model.safetensors", None, "has none of onnx/"),
        ("model.safetensors", "torn", "could not be loaded"),
        ("model.onnx", "torn", "could not be loaded"),
        ("config.json", '{"model_type": "mpnet"}', "needs an ONNX file"),
    ],
)
def test_a_wrong_folder_is_one_error(model, file, content, why):
    (model / file).write_text(content) if content else (model / file).unlink()
    with pytest.raises(OptionError, match=why):
        embed(["dam"], str(model))


def test_a_failed_download_says_how_to_get_the_model(monkeypatch):
    def download(name, **options):
        raise OSError("no route")

    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    with pytest.raises(OptionError, match="hf download nobody/nothing --local-dir"):
        embed(["dam"], "nobody/nothing")


def test_bert_agrees_with_torch(tmp_path):
    import torch

    torch.manual_seed(0)
    layer = torch.nn.TransformerEncoderLayer(6, 2, 8, 0, "gelu", 1e-12, batch_first=True)
    own = {name: torch.nn.init.normal_(each).detach().numpy() for name, each in layer.named_parameters()}
    names = {"attention.output.dense": "self_attn.out_proj", "attention.output.LayerNorm": "norm1"}
    names |= {"intermediate.dense": "linear1", "output.dense": "linear2", "output.LayerNorm": "norm2"}
    weights = {}
    for part in "weight", "bias":
        thirds = zip(("query", "key", "value"), np.split(own[f"self_attn.in_proj_{part}"], 3), strict=True)
        weights |= {f"encoder.layer.0.attention.self.{name}.{part}": third for name, third in thirds}
        weights |= {f"encoder.layer.0.{ours}.{part}": own[f"{its}.{part}"] for ours, its in names.items()}
    words, places, tokens = torch.randn(5, 6), torch.randn(3, 6), np.array([[0, 3, 1], [4, 4, 2]])
    save_bert(tmp_path, words.numpy(), places.numpy(), 1, **weights)
    expected = layer(torch.nn.functional.layer_norm(words[tokens] + places, [6])).detach().numpy()
    assert Bert(tmp_path)(tokens) == pytest.approx(expected, abs=2e-3)


def test_a_vector_does_not_depend_on_its_company():
    texts = ["The dam leaks badly.", "The cat sleeps well.", "Prices rose again today."]
    assert (embed(texts, ENGLISH)[0] == embed(texts[:1], ENGLISH)[0]).all()


def test_the_multilingual_model_knows_a_translation():
    dam, leak, cat = embed(["The dam is leaking water.", "大坝正在漏水。", "猫喜欢睡觉。"], MULTILINGUAL)
    assert dam @ leak > 0.8 > 0.2 > cat @ leak


@pytest.mark.parametrize(
    ("text", "paraphrase", "answer", "unrelated"),
    [
        (None, "What about the wetlands?", "marsh", "Who won the chess tournament?"),
        (CHINESE, "过桥要花很多钱吗？", "通行费", "怎样弹钢琴？"),
    ],
)
def test_the_real_models_tell_a_paraphrase_from_an_unrelated_query(text, paraphrase, answer, unrelated):
    documents = Document(text) if text else gistree.read(REPORTS)
    assert codes(gistree.summarize(documents, query=paraphrase)) == ["no-match"]
    assert answer in ask(documents, paraphrase, sentences=1).text
    assert codes(ask(documents, unrelated)) == ["no-match"]


LICENCE = (
    "This licence covers the program and its manual. You may copy the program if you keep this notice. "
    "You may charge any price or no price for each copy that you pass on. "
    "Changed versions must carry the date of the change. There is no warranty."
)
SELLING, PRICE = (
    "Can I sell it for money?",
    "You may charge any price or no price for each copy that you pass on.",
)


def test_the_cross_encoder_prefers_an_answer_to_a_passage_with_the_same_words():
    passages = ["The dam was finished in 1936.", "Visitors often ask when the dam was built.", "Cats purr."]
    answer, echo, unrelated = rerank("When was the dam built?", passages, RERANKER)
    assert answer > echo > unrelated


def test_meaning_finds_an_answer_in_other_words():
    assert codes(gistree.summarize(LICENCE, query=SELLING)) == ["no-match"]
    summary = gistree.summarize(LICENCE, query=SELLING, meaning=True)
    assert summary.sentences[0].text == PRICE
    by_setting = gistree.summarize(LICENCE, query=SELLING, settings={"matching": "meaning"})
    assert by_setting.sentences == summary.sentences
    assert codes(gistree.summarize(LICENCE, query="Where do penguins breed?", meaning=True)) == ["no-match"]


def test_a_second_question_embeds_only_itself(monkeypatch):
    embedded = []
    monkeypatch.setattr(matching, "embed", lambda texts, name: embedded.extend(texts) or embed(texts, name))
    analysis = gistree.analyze(LICENCE, meaning=True)
    analysis.summary(query=SELLING)
    assert embedded.count(PRICE) == 1
    assert "warranty" in analysis.summary(query="Is it guaranteed to work, or under warranty?").text
    assert embedded.count(PRICE) == 1

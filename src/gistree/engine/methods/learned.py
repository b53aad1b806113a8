"""The default: learned weights for words and word pairs, covered within the budget."""

import datetime
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from gistree.document.punctuation import ends_sentence
from gistree.engine.asking import Matching
from gistree.engine.concepts.ngrams import Ngrams, find_ngrams
from gistree.engine.methods.method import Method
from gistree.engine.methods.settings import setting
from gistree.engine.scoring.answers import answer_lines, directness
from gistree.engine.scoring.conversations import speech_worth, thread_worth
from gistree.engine.scoring.document_features import cue_strengths, cues, document_features, is_lone_document
from gistree.engine.scoring.ngram_features import ngram_features
from gistree.engine.scoring.signals import Signals
from gistree.engine.selection.answers import BestAnswers
from gistree.engine.selection.candidates import isolated
from gistree.engine.selection.coverage import Coverage
from gistree.engine.selection.draft import Selector
from gistree.models.file import Model, shipped_model
from gistree.models.network import Features, corrections_for, predict
from gistree.text.collection import Collection
from gistree.text.query import Query
from gistree.text.sparse import Floats, batches, of_highest

# What a word weighs beside a pair.
_SINGLE_WORD = 0.3
# The power of the mean weight of a sentence's words, which favours sentences with no padding.
_DENSITY = 0.5
# A lone document has no such factor. It has `Prediction.sentence_shares` to this power instead,
_SENTENCE_SHARE = 1.4
# times `Prediction.keeping` to this one.
_KEEPING = 1.5
# The multiplier for a document's own summary. The model cannot learn it: training documents have lost theirs.
_OVERVIEW = 1.6
# What a sentence gains for opening its section, and again for opening its paragraph.
_GENERAL = 0.25
# An answer need not use the query's words.
_LEAST_NEARNESS = 0.3
# The multiplier for a sentence, such as a greeting, that has no word in common with any other.
# Nothing but their order tells such sentences apart, so it is applied again for each place further down.
_ISOLATED = 0.2
# A line names the subject once its words are together this many times as common as the commonest word.
_ENOUGH_SUBJECT = 3
# The first line is favoured for its length, up to this multiple of the usual length.
_FULL_SENTENCE = 1.3
# As the first line, a sentence's score is divided by its place in its document to this power.
_EARLY_OPENING = 0.2
# The same for the place of its chapter, and for that of its document's date among the others.
_FIRST_CHAPTER, _FIRST_DATE = 1.0, 0.4
# As the first line, the multiplier for the first sentence of a document's own summary.
_FIRST_OF_OVERVIEW = 10.0
# As the second line, the multiplier for a sentence outside the conclusion.
_NOT_CONCLUDING = 0.2


class Prediction(NamedTuple):
    """What the model makes of an input."""

    signals: Signals
    ngrams: Ngrams
    # For each n-gram, the share of people's summaries that would hold it.
    shares: Floats
    # For each sentence of a lone document, the share of its word pairs that they would hold.
    sentence_shares: Floats | None
    # And the chance that a reader would understand it and keep it as a line.
    keeping: Floats | None


@dataclass(frozen=True)
class Settings:
    damping: float = setting(
        0.15, "What a word's or pair's weight is multiplied by once picked.", between=(0, 1)
    )
    focus: float = setting(1.0, "How much nearness to a match of the query counts.", between=(0, 20))
    matching: Literal["stems", "embeddings", "meaning"] = setting(
        "stems", "Whether a query matches by its words alone, also by embeddings, or as with --meaning."
    )
    embedding_model: str = setting(
        "", "For that, a Hugging Face name or a folder; by default, one for the language.", opens=True
    )
    reranking_model: str = setting("", "For --meaning, the same for the cross-encoder.", opens=True)
    answer: Literal["auto", "passage", "coverage"] = setting(
        "auto", "Whether a query gets its best passage or coverage of its subject; by default, by its kind."
    )


def matching(settings: Settings) -> Matching:
    return Matching(
        embeds=settings.matching != "stems",
        reranks=settings.matching == "meaning",
        embedding_model=settings.embedding_model,
        reranking_model=settings.reranking_model,
        pointed={"auto": None, "passage": True, "coverage": False}[settings.answer],
    )


def predict_for(collection: Collection, query: Query | None, model: Model) -> Prediction:
    signals, ngrams = Signals(collection, query), find_ngrams(collection, query)
    of_ngrams, of_sentences = model.network(), model.network("sentences")
    corrections = corrections_for(of_ngrams, signals.background.checksums)
    logarithms = predict(of_ngrams, ngram_features(ngrams, signals), len(ngrams))[:, 0]
    logarithms += corrections[ngrams.firsts] + corrections[ngrams.lasts] * ngrams.is_pair
    shares = np.exp(logarithms.clip(-30, 0))
    # A model that was trained on no lone document, or by release 0.1, has no second network.
    if not (of_sentences.features and is_lone_document(signals)):
        return Prediction(signals, ngrams, shares, None, None)
    features = document_features(ngrams, signals)
    odds = np.exp(predict(shipped_model("keeping"), features, len(collection))[:, 0])
    return Prediction(
        signals, ngrams, shares, _sentence_shares(features, signals, of_sentences), odds / (1 + odds)
    )


def _sentence_shares(features: Features, signals: Signals, model: Model) -> Floats:
    count = len(signals.collection)
    logarithms = predict(model, features, count)[:, 0]
    for batch in batches(count):
        sentences, checksums = cues(signals, batch)
        corrections = corrections_for(model, checksums) * cue_strengths(sentences)
        logarithms[batch] += np.bincount(sentences, corrections, len(logarithms[batch]))
    shares: Floats = np.exp(logarithms.clip(-30, 0))
    return shares


def score(collection: Collection, query: Query | None, settings: Settings, model: Model) -> Selector:
    if query and query.chances is not None:
        return BestAnswers(collection, query.chances)
    signals, ngrams, shares, sentence_shares, keeping = predict_for(collection, query, model)
    if sentence_shares is None or keeping is None:
        density = _mean_word_share(ngrams, shares) ** _DENSITY
    else:
        density = sentence_shares**_SENTENCE_SHARE * keeping**_KEEPING
        density *= np.where(collection.structure.is_overview, _OVERVIEW, 1)
    factors = collection.confidence * density * _naming_the_subject(collection, query)
    # The main point is a full sentence, and tends to come early.
    main = (
        density
        * collection.lengths.clip(max=_FULL_SENTENCE * np.median(collection.lengths))
        / (1 + collection.ordinals.clip(max=5)) ** _EARLY_OPENING
    )
    thread = None if query else thread_worth(collection)
    if query:
        # In speech, one sentence raises a subject and those around it discuss it.
        nearness = np.maximum(query.relevance, signals.sentences["passage relevance"] * collection.spoken)
        factors *= nearness.clip(min=_LEAST_NEARNESS) ** (settings.focus / query.terms)
        direct = directness(collection, query, nearness)
        openings = [of_highest(main * direct), *[direct] * (answer_lines(collection, query) - 1)]
    else:
        factors *= np.where(isolated(collection), _ISOLATED ** (1 + collection.ordinals.clip(max=5)), 1)
        if len(collection.documents) == 1:
            factors *= _generality(collection)
        factors *= speech_worth(ngrams, signals)
        first = _coming_first(collection)
        if thread:
            factors, first = factors * thread.factors, thread.opening
        openings = [of_highest(main * first), *_concluding(collection)]
    weights = shares * np.where(ngrams.is_pair, 1, _SINGLE_WORD)
    # In a thread or a meeting, the details of one turn would crowd out the other speakers.
    is_talk = not query and bool(thread or collection.spoken.all())
    wants_details = len(collection.documents) == 1 and not is_talk
    return Coverage(collection, ngrams, weights, factors, openings, settings.damping, wants_details)


def _generality(collection: Collection) -> Floats:
    """What opens a section or a paragraph is more often general, and needs nothing before it."""
    sections, paragraphs = collection.structure.sections, collection.structure.paragraphs
    opens_paragraph = (paragraphs.places == 0) & (paragraphs.sizes[paragraphs.numbers] > 1)
    factors: Floats = 1 + _GENERAL * ((sections.places == 0) * 1.0 + opens_paragraph) * ~collection.spoken
    return factors


def _coming_first(collection: Collection) -> Floats:
    """A story starts in its earliest document, and a document says what it is about in its first chapter."""
    structure = collection.structure
    if len(collection.documents) == 1:
        earlier = structure.chapters.numbers if structure.has_headings else np.zeros(len(collection))
        factors: Floats = (1.0 + earlier) ** -_FIRST_CHAPTER
        # A row of links or badges may stand before the first statement.
        overview = np.flatnonzero(structure.is_preface | structure.is_overview).tolist()
        statements = [sentence for sentence in overview if ends_sentence(collection.texts[sentence])]
        factors[statements[:1]] = _FIRST_OF_OVERVIEW
        return factors
    dates = [document.date or datetime.date.max for document in collection.documents]
    _, earlier = np.unique([date.toordinal() for date in dates], return_inverse=True)
    return (1.0 + earlier[collection.document_numbers]) ** -_FIRST_DATE


def _concluding(collection: Collection) -> list[Floats]:
    """A conclusion gives the second line. Later, it would seem only to repeat the words of the others."""
    if len(collection.documents) > 1:
        return []
    concludes = collection.structure.is_for("conclusion")
    return [np.where(concludes, 1, _NOT_CONCLUDING)] if concludes.any() else []


def _naming_the_subject(collection: Collection, query: Query | None) -> Floats:
    """Among several documents, a line that names their common subject is far more often understood alone."""
    incidence = collection.incidence
    if len(collection.documents) == 1:
        return np.ones(len(collection))
    subject = incidence.row_totals(of_highest(incidence.column_sizes().astype(float)))
    named = np.maximum(subject / _ENOUGH_SUBJECT, query.relevance**2 if query else 0)
    factors: Floats = np.sqrt(named.clip(0.1, 1))
    return factors


def _mean_word_share(ngrams: Ngrams, shares: Floats) -> Floats:
    is_word = (~ngrams.is_pair).astype(float)
    words: Floats = ngrams.incidence.row_totals(is_word).clip(min=1)
    return ngrams.incidence.row_totals(shares * is_word) / words


METHOD = Method(
    "learned",
    "Covers the words and word pairs that a trained model expects in a summary.",
    score=score,
    settings=Settings,
    choosy=False,
    literal=False,
    matching=matching,
    follows_parts=True,
    trainable=True,
)

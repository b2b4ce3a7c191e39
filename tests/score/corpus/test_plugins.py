import pickle

import numpy as np
import pandas as pd
import pytest
from pydantic import ValidationError

from support.scoring import flags, make_corpus, noise, observations, reconstruction, row, sanitize
from veilcheck.base.digests import digest
from veilcheck.base.errors import InputError
from veilcheck.score.corpus.summary import summarize_frames
from veilcheck.score.settings import ScoreSettings

CORPUS = make_corpus(train=60, test=40)
HALVED = sanitize(CORPUS, lambda tokens: tokens[:6])
METRIC = """import veilcheck

class Words(veilcheck.Metric):
    {attributes}

    def measure(self, originals, texts):
        return {answer}
"""
SHARES = "[len(text.split()) / len(original.split()) for original, text in zip(originals, texts)]"
CLASSIFIERS = """from sklearn.base import BaseEstimator
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

def svm():
    return make_pipeline(CountVectorizer(), LinearSVC())

def dice():
    return make_pipeline(CountVectorizer(), DummyClassifier(strategy="uniform"))

def regressor():
    return make_pipeline(CountVectorizer(), Ridge())

def nothing():
    return None

class Spelling(BaseEstimator):
    def fit(self, texts, classes):
        self.known = {len(text.split()[0]): one for text, one in zip(texts, classes)}

    def predict(self, texts):
        return [self.known.get(len(text.split()[0]), 0) for text in texts]
"""


@pytest.fixture(autouse=True)
def beside_the_study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "models.py").write_text(CLASSIFIERS)


def write_metric(folder, answer=SHARES, attributes='name = "words"'):
    (folder / "mine.py").write_text(METRIC.format(answer=answer, attributes=attributes))


def summary_of(folder, sanitized=HALVED, reconstructions=None, **settings):
    cells = {"m": (sanitized, reconstructions or {})}
    return summarize_frames(observations(folder / "cache", CORPUS, cells, **{"metrics": "mine:Words", **settings}))


def test_a_metric_is_summarized_at_every_stage_without_its_file(tmp_path):
    write_metric(tmp_path, attributes='name, bounds = "words", (0, 1)')
    cells = {"m": (HALVED, {"whole": reconstruction(CORPUS, CORPUS["id"][3:])})}
    stored = list(observations(tmp_path / "cache", CORPUS, cells, metrics="mine:Words"))
    (tmp_path / "mine.py").unlink()
    summary = summarize_frames(stored)
    stages = ("original", "sanitized", "reconstructed")
    assert [row(summary, "words", stage)["value"] for stage in stages] == [1, 0.5, 1]
    assert row(summary, "words", "reconstructed", versus="sanitized")["value"] == 0.5
    assert row(summary, "words")["high"] == pytest.approx(0.5 + 0.5 * (1 - 0.025 ** (1 / 100)))


def test_a_metric_reads_the_texts_as_they_were_written(tmp_path):
    write_metric(tmp_path, "[sum(map(str.isupper, original + text)) for original, text in zip(originals, texts)]")
    assert row(summary_of(tmp_path, HALVED.assign(text="SHOUT")), "words")["value"] == 1 + 5


@pytest.mark.parametrize("gap", ["None", "float('nan')"])
def test_a_document_without_a_number_is_unscored(tmp_path, gap):
    write_metric(tmp_path, f"[{gap} if place % 5 == 0 else 1 for place in range(len(texts))]")
    found = row(summary_of(tmp_path), "words")
    assert (found["value"], found["n"], found["missing"], flags(found)) == (1, 80, 20, {"largely_unscored"})


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("1 / 0", r"mine.py, line 7: ZeroDivisionError"),
        ("(1 / 0 for text in texts)", r"mine.py, line 7: ZeroDivisionError"),
        ("None", "returned a NoneType"),
        ("0.0", "returned a float"),
        ("dict(enumerate(texts))", "returned a dict"),
        ("[0] * (len(texts) - 1)", "got 100 texts"),
        ("['0'] * len(texts)", "one number or None"),
        ("[[0]] * len(texts)", "one number or None"),
        ("[float('-inf')] * len(texts)", "returned -inf"),
        ("[-1] * len(texts)", "within the metric's bounds"),
    ],
)
def test_a_faulty_answer_never_reads_as_a_score(tmp_path, answer, message):
    write_metric(tmp_path, answer, 'name, bounds = "words", (0, 1)')
    with pytest.raises(InputError, match=f"mine:Words failed.*{message}"):
        summary_of(tmp_path)


@pytest.mark.parametrize(
    ("attributes", "message"),
    [
        ("pass", "needs a `name`"),
        ('name = "../up"', "part of a path"),
        ("name = ['words']", "unusable `name`"),
        ('name = "none"', "reserved"),
        ('name = "Attack"', "as another metric or group is"),
        ('name = "token_recovery"', "as another metric or group is"),
        ('name = "hls_probed"', "as another metric or group is"),
        ('name, better = "words", "more"', "unusable `better`"),
        ('name, bounds = "words", 1', "unusable `bounds`"),
        ('name, bounds = "words", ("0", "1")', "unusable `bounds`"),
        ('name, bounds = "words", (0, float("inf"))', "unusable `bounds`"),
        ('name = "words"\n    def __init__(self, size): ...', "missing a required argument: 'size'"),
    ],
)
def test_an_unusable_class_is_refused_with_the_study(tmp_path, attributes, message):
    write_metric(tmp_path, attributes=attributes)
    with pytest.raises(ValidationError, match=message):
        ScoreSettings(metrics="mine:Words")


@pytest.mark.parametrize("key", ["words", "mine:Words"])
def test_a_sample_may_name_a_plug_in(tmp_path, key):
    write_metric(tmp_path)
    assert row(summary_of(tmp_path, sample={key: 10}), "words", subset="sample-10")["n"] == 10


def test_a_metric_is_given_the_keys_that_its_constructor_names(tmp_path):
    constructor = 'name = "words"\n    def __init__(self, encoder):\n        self.size = len(encoder)'
    write_metric(tmp_path, "[self.size] * len(texts)", constructor)
    assert row(summary_of(tmp_path, encoder="org/abc"), "words")["value"] == 7


def test_editing_a_plug_in_changes_only_the_groups_that_use_it(tmp_path):
    def stamps():
        settings = ScoreSettings(metrics=["attack", "recovery", "mine:Words"], classifiers="models:svm")
        return {name: pickle.loads(pickle.dumps(group)).effective(digest) for name, group in settings.groups.items()}

    write_metric(tmp_path)
    first = stamps()
    write_metric(tmp_path, "[0] * len(texts)")
    second = stamps()
    (tmp_path / "models.py").write_text(CLASSIFIERS + "\n")
    assert [name for name in first if first[name] != second[name]] == ["words"]
    assert [name for name, stamp in stamps().items() if stamp != second[name]] == ["attack"]


def test_a_classifier_that_sees_more_than_linear_is_the_strongest_attack(tmp_path):
    """The author shows only in the length of a first word that no other document has."""
    letters = np.random.default_rng(0).choice([chr(code) for code in range(0x4E00, 0x9000)], (len(CORPUS), 9), False)
    sizes = CORPUS["author"].map({"ann": 7, "bo": 8, "cy": 9})
    words = iter("".join(own[:size]) for own, size in zip(letters, sizes, strict=True))
    hidden = sanitize(CORPUS, lambda tokens: [next(words)])
    summary = summary_of(tmp_path, hidden, metrics="attack", classifiers="models:Spelling")
    assert row(summary, "attack_adaptive_f1", method="linear")["value"] < 0.6
    assert row(summary, "attack_adaptive_f1", method="models:Spelling")["value"] == 1
    assert row(summary, "attack_strongest_f1")["value"] == 1


@pytest.mark.slow
def test_a_classifier_is_seeded_and_leaves_nothing_in_the_cache(tmp_path):
    settings = {"metrics": "attack", "classifiers": ["models:svm", "models:dice"]}
    noisy = sanitize(CORPUS, noise(0.5))
    summary_of(tmp_path, noisy, metrics="attack")
    cached = set((tmp_path / "cache").rglob("*"))
    summary = summary_of(tmp_path, noisy, **settings)
    pd.testing.assert_frame_equal(summary, summary_of(tmp_path, noisy, **settings))
    assert row(summary, "attack_static_f1", "original", method="models:svm")["value"] > 0.9
    assert set((tmp_path / "cache").rglob("*")) == cached


@pytest.mark.parametrize(("name", "message"), [("regressor", "one of the classes"), ("nothing", "scikit-learn")])
def test_what_is_no_classifier_is_named(tmp_path, name, message):
    with pytest.raises(InputError, match=f"models:{name} failed.*{message}"):
        summary_of(tmp_path, metrics="attack", classifiers=f"models:{name}")


def test_a_misspelt_classifier_is_refused_with_the_study():
    with pytest.raises(ValidationError, match='Did you mean "svm"'):
        ScoreSettings(classifiers="models:svn")


OVERLAP = "[len({*original.lower().split()} & {*text.split()}) / 12 for original, text in zip(originals, texts)]"
ATTACK = 'name, bounds, question = "words", (0, 1), "words"'


def test_the_chance_of_a_metric_with_a_question_is_its_own_measure_on_random_pairs(tmp_path):
    write_metric(tmp_path, OVERLAP, ATTACK)
    words = [set(text.lower().split()) for text in CORPUS["text"][3:]]
    chance = np.mean([len(one & other) / 12 for one in words for other in words])
    summary = summary_of(tmp_path, sanitize(CORPUS))
    lead = row(summary, "words", versus="chance")
    assert row(summary, "words")["value"] - lead["value"] == pytest.approx(chance, abs=0.01)
    assert lead["p_value"] < 1e-9
    assert row(summary_of(tmp_path, sanitize(CORPUS, noise())), "words", versus="chance")["p_value"] > 0.05


def test_a_metric_with_a_question_is_taken_under_the_best_pairing_too(tmp_path):
    write_metric(tmp_path, OVERLAP, ATTACK)
    summary = summary_of(tmp_path, sanitize(CORPUS).assign(id=CORPUS["id"][::-1].to_numpy()))
    assert row(summary, "words")["value"] == row(summary_of(tmp_path, sanitize(CORPUS)), "words")["value"]
    assert flags(row(summary, "words")) == {"wrong_pairing"}


def test_a_metric_may_say_how_its_link_is_broken(tmp_path):
    decoys = "\n    needs_pairs = False\n    def decoys(self, texts, generator): return [''] * len(texts)"
    write_metric(tmp_path, "[float('violin' in text) for text in texts]", ATTACK + decoys)
    summary = summary_of(tmp_path)
    assert row(summary, "words", versus="chance")["value"] == row(summary, "words")["value"] > 0


@pytest.mark.parametrize("more", ['better = "higher"', 'about = "utility"', 'question = "word"'])
def test_a_question_is_refused_where_a_higher_value_would_be_no_leak(tmp_path, more):
    write_metric(tmp_path, OVERLAP, f"{ATTACK}; {more}")
    with pytest.raises(ValidationError, match="`question`"):
        ScoreSettings(metrics="mine:Words")

import json
import math
import os
import random
import subprocess
import sys

import pandas as pd
import pytest

import veilcheck
from support.vectors import KINDS, SENTENCE, toy_vectors, write_glove
from veilcheck import Guarantee, InputError, Sanitizer
from veilcheck.base.tables import read_table, write_table
from veilcheck.sanitize.result import largely_unknown
from veilcheck.sanitize.settings import MechanismSettings, VectorSettings
from veilcheck.sanitize.stage import open_sanitizer, sanitize_corpus

TABLE = toy_vectors()
_words = random.Random(0)
TEXTS = [
    " ".join(_words.choices([*TABLE.words, "Zorblat"], k=length)) for length in [0, 1, 5000, 3, 7000, *range(20, 45)]
]
IDS = [f"d{number}" for number in range(len(TEXTS))]


def sanitizer(kind="cmp", **options):
    return Sanitizer(kind, 2, **{"budget": "unbounded", "vectors": TABLE, **options})


@pytest.mark.parametrize("coverage", ["all", "paper"])
@pytest.mark.parametrize(("kind", "options"), KINDS)
def test_a_seeded_result_is_the_same_for_any_batch_size_and_row_order(kind, options, coverage):
    whole = sanitizer(kind, seed=1, coverage=coverage, **options).sanitize(TEXTS, IDS)
    assert [len(tokens) for tokens in whole.tokens[:5]] == [0, 1, 5000, 3, 7000]
    for size in (1, 7):
        again, texts = sanitizer(kind, seed=1, coverage=coverage, **options), []
        for start in range(0, len(TEXTS), size):
            texts += again.sanitize(TEXTS[::-1][start : start + size], IDS[::-1][start : start + size]).texts
        assert texts[::-1] == whole.texts


@pytest.mark.slow
def test_a_seeded_result_is_the_same_for_any_thread_count(tmp_path, own_cache):
    path = write_glove(tmp_path / "vectors.txt", toy_vectors(600, 96))
    script = (
        "import sys, veilcheck\n"
        "for kind in 'cmp', 'mahalanobis', 'vickrey', 'santext', 'diffractor':\n"
        "    print(veilcheck.Sanitizer(kind, 2, vectors=sys.argv[1], seed=0).sanitize(['the manager ' * 1500]).texts)"
    )
    outputs = [
        subprocess.check_output([sys.executable, "-c", script, path], env={**os.environ, "OMP_NUM_THREADS": threads})
        for threads in "12"
    ]
    assert outputs[0] == outputs[1]
    assert len(set(outputs[0].split())) > 100


@pytest.mark.parametrize(("kind", "options"), KINDS)
def test_without_a_seed_two_runs_differ(kind, options):
    assert (
        sanitizer(kind, **options).sanitize(TEXTS[2:3]).texts != sanitizer(kind, **options).sanitize(TEXTS[2:3]).texts
    )


def test_no_two_documents_or_cells_share_noise():
    text = "the " * 300
    seeded = sanitizer(seed=0)
    outputs = [*seeded.sanitize([text, text]).texts, *seeded.sanitize([text]).texts]
    outputs += sanitizer(seed=0).sanitize([text], ["other id"]).texts
    outputs += sanitizer(seed=0, stream="other cell").sanitize([text]).texts
    outputs += sanitizer(seed=1).sanitize([text]).texts
    outputs += sanitizer(seed=0).sanitize([text.upper()]).texts
    assert len(set(outputs)) == 7
    tokens = sanitizer(seed=0).sanitize(["the " * 4096]).tokens[0]
    assert tokens[:2048] != tokens[2048:]


@pytest.mark.parametrize("epsilon", [0, -1, math.nan, math.inf, "ten"])
def test_an_impossible_epsilon_gets_a_clear_error(epsilon):
    with pytest.raises(InputError, match=r"^epsilon is .*, but it must be a finite number above 0"):
        Sanitizer("cmp", epsilon, vectors=TABLE)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Sanitizer("cmp"), "cmp needs an epsilon"),
        (lambda: Sanitizer("identity", 1), "takes no epsilon"),
        (lambda: sanitizer(budget="each"), "budget is 'each', but it must be 'bounded'"),
        (lambda: sanitizer(lambda_=0.5), 'cmp takes no "lambda"'),
        (lambda: sanitizer(seed=1.5), "whole number"),
        (lambda: sanitizer(vectors="glove"), 'no vectors "glove"'),
        (lambda: sanitizer(vectors=veilcheck.Vectors(["a", "New York"], [[0], [1]])), "not one lower-case token"),
        (lambda: sanitizer().sanitize("one text"), "takes a list of texts"),
        (lambda: sanitizer().sanitize(["a", math.nan]), "index 1 is a float"),
        (lambda: sanitizer().sanitize(["a"], ["1", "2"]), "one id for each text"),
        (lambda: sanitizer().sanitize(["a" * 10_000_001]), "more than 10,000,000 characters"),
    ],
)
def test_a_mistake_gets_a_message(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_the_guarantee_is_data_and_plain_words():
    guarantee = Sanitizer("cmp", 10, vectors=TABLE, seed=0).sanitize([SENTENCE]).guarantee
    assert Guarantee.from_dict(json.loads(json.dumps(guarantee.as_dict()))) == guarantee
    assert (guarantee.document_epsilon, guarantee.tokens, guarantee.uncovered) == (210, 21, 0)
    for phrase in (
        "B = 210",
        "mean word distance, and not B",
        "length",
        "does not compare",
        "real numbers",
        "not for release",
    ):
        assert phrase in str(guarantee)
    assert "release" not in str(sanitizer().guarantee)


def test_baselines_promise_nothing():
    kept = Sanitizer("identity").sanitize([SENTENCE])
    assert kept.texts == [SENTENCE.lower()]
    assert kept.totals.uncovered == 21
    assert "no privacy guarantee" in str(kept.guarantee)
    drawn = Sanitizer("random", vectors=TABLE, seed=0).sanitize(["the " * 5000])
    assert (len(drawn.tokens[0]), set(drawn.tokens[0])) == (5000, set(TABLE.words))


def test_text_sanitized_elsewhere_is_joined_by_id(tmp_path):
    def joined(rows):
        (tmp_path / "other.csv").write_text("id,text\n" + "".join(f"{name},{text}\n" for name, text in rows))
        return Sanitizer("external", path=tmp_path / "other.csv").sanitize(["a b", "c d"], ["007", "7"])

    result = joined([("7", "X d y"), ("007", ""), ("extra", "z")])
    assert (result.texts, result.counts[1].unchanged) == (["", "X d y"], 1)
    with pytest.raises(InputError, match='no text for 1 of these 2 ids, such as "007"'):
        joined([("7", "x")])
    with pytest.raises(InputError, match='the id "7" twice'):
        joined([("7", "x"), ("7", "y")])
    with pytest.raises(InputError, match='takes no "external"'):
        Sanitizer("external", path="other.csv", external={"7": "x"})


def test_the_stage_gives_a_row_for_each_document_and_its_totals(tmp_path, own_cache):
    vectors = VectorSettings(source=write_glove(tmp_path / "vectors.txt", TABLE))
    settings = MechanismSettings(kind="mahalanobis", epsilons=[1, 2], **{"lambda": 0.5})
    corpus = pd.DataFrame({"id": ["007", "7", "x"], "text": [SENTENCE, "", "Das ist the Haus"]})
    opened = open_sanitizer(settings, vectors, budget="bounded", epsilon=1200, seed=0, stream="cell")
    frame, metadata = sanitize_corpus(opened, corpus)
    write_table(frame, tmp_path / "cell.parquet", metadata)
    frame = read_table(tmp_path / "cell.parquet")
    assert frame["text"].tolist() == [SENTENCE.lower(), "", "[unk] [unk] the [unk]"]
    assert frame["counts"].map(largely_unknown).tolist() == [False, False, True]
    assert frame["epsilon"][2] == metadata["guarantee"]["document_epsilon"] / 4 == 2500
    assert metadata["totals"] == {
        "documents": 3,
        "tokens": 25,
        "unknown": 3,
        "uncovered": 0,
        "mostly_unchanged": 1,
        "largely_unknown": 1,
        "empty": 1,
    }


def test_every_public_name_resolves():
    assert all(getattr(veilcheck, name) for name in veilcheck.__all__)

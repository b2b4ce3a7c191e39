import itertools
import random
import threading

import pandas as pd
import pytest

import veilcheck
from support.studies import ROOT, corpus_study, save
from veilcheck.runner.evaluation import check_order


@pytest.mark.slow
def test_run_gives_typed_frames_from_any_thread_and_load_results_gives_the_same(tmp_path):
    study, found = corpus_study(tmp_path), []
    thread = threading.Thread(target=lambda: found.append(veilcheck.run(save(tmp_path, study), "score", cores=1)))
    thread.start()
    thread.join()
    (results,) = found
    assert set(results.corpus.query("epsilon == 4")["stage"]) == {"sanitized"}
    assert set(results.corpus[results.corpus["epsilon"].isna()]["stage"]) == {"original"}
    assert results.report is None and results.probe.query("turn == 1").empty
    assert veilcheck.load_results(tmp_path / "results").corpus.equals(results.corpus)
    with pytest.raises(veilcheck.ThresholdError, match="token_recovery"):
        veilcheck.run(save(tmp_path, study | {"thresholds": [{"metric": "token_recovery", "max": 0}]}), ["score"])


def test_results_of_format_1_load_with_numbers_as_numbers():
    results = veilcheck.load_results(ROOT / "tests/format-1/results")
    assert results.usage["calls"].sum() == 43
    assert set(results.probe.query("metric == 'hls_turn'")["turn"]) == {1, 2, 3}
    assert results.corpus["n"].dtype == int


def test_a_folder_without_results_is_refused(tmp_path):
    with pytest.raises(veilcheck.InputError, match="holds no summary"):
        veilcheck.load_results(tmp_path)


@pytest.fixture
def notes(tmp_path):
    corpus_study(tmp_path)
    return pd.read_csv(tmp_path / "notes.csv")


@pytest.mark.slow
def test_evaluate_finds_unprotected_text_whole_and_counts_failed_rows_as_missing(notes):
    protected = [None if number % 3 == 2 else text for number, text in enumerate(notes["body"])]
    summary = veilcheck.evaluate(notes["body"], protected, authors=notes["writer"], metrics=["attack", "recovery"])
    rows = summary.query("stage == 'sanitized' and versus == 'none' and subset == 'all'").set_index(
        ["metric", "method"]
    )
    kept = rows.loc["token_recovery", "aligned"]
    assert (kept["value"], kept["n"], kept["missing"], kept["flags"]) == (1, 100, 50, "largely_unscored")
    assert rows.loc["attack_static_f1", "linear"]["value"] == 1


@pytest.mark.slow
def test_evaluate_compares_tools_and_takes_what_must_not_be_learnt(notes, tmp_path):
    nonsense = ["".join(letters) for letters in itertools.permutations("qxzjvw")]
    blank = [" ".join(nonsense[4 * number : 4 * number + 4]) for number in notes.index]
    tools = {"same": notes["body"], "blank": blank}
    known = {
        "identifiers": notes[["id"]],
        "attributes": notes[["mood"]],
        "persons": notes["writer"],
        "terms": {"garden"},
    }
    summary = veilcheck.evaluate(notes["body"], tools, **known, sample=20, metrics="recovery", output=tmp_path / "out")
    rows = summary.query("stage == 'sanitized' and versus == 'none' and metric == 'content_recovery'")
    assert set(rows[["mechanism", "value", "n"]].itertuples(index=False)) == {("same", 1, 20), ("blank", 0, 20)}
    corpus = pd.read_parquet(tmp_path / "out/corpus/original.parquet")
    assert [row["mood"] for row in corpus["attributes"]] == notes["mood"].tolist()
    assert corpus["person"].tolist() == notes["writer"].tolist() and corpus["identifiers"][0].tolist() == ["n0"]
    assert corpus["sensitive_terms"].map(len).tolist() == notes["body"].str.contains("garden").tolist()


@pytest.mark.slow
def test_evaluate_trains_on_a_synthetic_corpus_and_tests_on_the_originals_that_were_held_out():
    moods, split = ["lovely", "awful"] * 40, ["train"] * 40 + ["test"] * 40
    originals = [f"Visit {number} was {mood}." for number, mood in enumerate(moods)]
    written = {
        "protected": [f"How {mood}, said guest {n}" for n, mood in enumerate(moods[:30])],
        "protected_labels": moods[:30],
    }
    summary = veilcheck.evaluate(originals, **written, unpaired=True, split=split, labels=moods, metrics="utility")
    (row,) = summary.query("stage == 'sanitized' and versus == 'none' and metric == 'utility_f1'").itertuples()
    assert (row.value, row.n) == (1, 40)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"protected": ["one"]}, "150 original texts and 1 protected"),
        ({"authors": ["ann"]}, "150 texts and 1 authors"),
        ({"originals": "notes.csv"}, "got a str"),
        ({"protected": {"n0": "text"}}, "got a dict"),
        ({"protected": [["a", "b"]] * 150}, "hold lists"),
        ({"attributes": {"sex": ["f"]}}, "150 texts and 1 sex"),
        ({"attributes": {"text": ["f", "m"] * 75}}, 'Two different columns are named "text"'),
        ({"terms": "no-such-terms.txt"}, "there is no file"),
        ({"folds": 1}, "folds"),
        ({"protected_labels": ["good"] * 150}, "need unpaired=True"),
        ({"metrics": ["recovry"]}, 'Did you mean "recovery"'),
    ],
)
def test_evaluate_refuses_what_is_not_one_value_a_document(notes, change, said):
    with pytest.raises(veilcheck.InputError, match=said):
        veilcheck.evaluate(**{"originals": notes["body"], "protected": notes["body"]} | change)


@pytest.mark.parametrize("replaced", [0, 0.4])
def test_texts_in_another_order_are_refused_and_noise_is_not(replaced):
    from veilcheck.corpus.public import public_texts

    originals, draw = public_texts(200), random.Random(0)
    words = " ".join(originals).split()

    def noisy(share):
        return [
            " ".join(draw.choice(words) if draw.random() < share else word for word in text.split())
            for text in originals
        ]

    for share in (replaced, 0.9, 1):
        check_order(originals, noisy(share), "")
    shifted = noisy(replaced)
    with pytest.raises(veilcheck.InputError, match="another order"):
        check_order(originals, shifted[:100] + shifted[101:] + shifted[:1], "")

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score

from support.scoring import flags, make_corpus, noise, observations, reconstruction, row, sanitize, score
from veilcheck.score.corpus.summary import summarize_frames
from veilcheck.verdict.row import Row

CORPUS = make_corpus()
BOTH = ["attack", "utility"]
TEST, TRAIN = (CORPUS.loc[CORPUS["split"] == split, "id"] for split in ("test", "train"))


def refusing(frame, ids):
    failed = frame["id"].isin(ids)
    return frame.assign(status=np.where(failed, "refused", "ok"), text=frame["text"].mask(failed, ""))


def test_formatting_alone_is_not_privacy(tmp_path):
    shouting = CORPUS.assign(text=CORPUS["text"].str.upper().str.replace(" ", "  \n"))
    summary = score(tmp_path, CORPUS, sanitize(CORPUS), {"llm": reconstruction(shouting)}, metrics=["attack"])
    for stage in ("original", "sanitized", "reconstructed"):
        assert row(summary, "attack_static_f1", stage)["value"] == 1
    assert row(summary, "attack_majority_f1", "original")["value"] == 0.5


def test_random_words_leave_attacks_at_the_majority_guess(tmp_path):
    corpus = make_corpus(train=400, test=400)
    summary = score(tmp_path, corpus, sanitize(corpus, noise()), metrics=["attack"])
    for attacker in ("static", "adaptive", "strongest"):
        assert row(summary, f"attack_{attacker}_f1", versus="majority")["value"] <= 0.05
        assert flags(row(summary, f"attack_{attacker}_f1")) == {"at_majority"}


def test_misleading_the_classifiers_earns_no_more_than_the_majority_guess(tmp_path):
    swapped = {"ann": "violin drum", "bo": "glacier ridge", "cy": "harbour tide"}
    misleading = CORPUS.assign(text=CORPUS["text"].mask(CORPUS["split"] == "test", CORPUS["author"].map(swapped)))
    summary = score(tmp_path, CORPUS, sanitize(misleading), metrics=["attack"])
    assert row(summary, "attack_static_f1")["value"] == row(summary, "attack_adaptive_f1")["value"] == 0
    assert row(summary, "attack_strongest_f1")["value"] == 0.5


def test_a_cipher_fools_the_static_attacker_only(tmp_path):
    cipher = sanitize(CORPUS, lambda tokens: [str(int.from_bytes(token.encode())) for token in tokens])
    summary = score(tmp_path, CORPUS, cipher, metrics=["attack"])
    assert row(summary, "attack_static_f1")["value"] <= 0.5
    assert row(summary, "attack_adaptive_f1")["value"] == row(summary, "attack_strongest_f1")["value"] == 1


def test_f1_scores_are_scikit_learns(tmp_path):
    corpus = CORPUS.assign(label=CORPUS["author"])
    files = list(observations(tmp_path, corpus, {"m": (sanitize(corpus, noise(0.7)), {})}, metrics=["utility"]))
    guessed = files[1][2].query("metric == 'utility_f1'")
    summary = summarize_frames(files)
    for metric, average in (("utility_f1", "micro"), ("utility_macro_f1", "macro")):
        expected = f1_score(guessed["truth"].tolist(), guessed["guess"].tolist(), average=average)
        assert row(summary, metric)["value"] == pytest.approx(expected)
    assert row(summary, "utility_majority_macro_f1", "original")["value"] == pytest.approx(2 / 9)


def test_an_attacker_that_always_names_the_commonest_author_claims_no_gain(tmp_path):
    corpus = CORPUS.assign(text=CORPUS["label"] + " news")
    summary = score(tmp_path, corpus, sanitize(corpus, noise()), metrics=BOTH)
    assert row(summary, "attack_static_f1", "original")["value"] == 0.5
    claims = summary[summary["metric"].str.match("attack_(?!majority)|tradeoff")]
    assert all("collapsed" in flags(claim) for _, claim in claims.iterrows())
    gains = claims[(claims["versus"] == "original") | claims["metric"].str.startswith("tradeoff")]
    assert len(gains) == 11
    assert gains[["value", "low", "high"]].isna().all(axis=None)


def test_a_lead_on_two_test_documents_is_inconclusive(tmp_path):
    corpus = make_corpus(test=2)
    attack = row(score(tmp_path, corpus, sanitize(corpus), metrics=["attack"]), "attack_static_f1")
    assert attack["value"] == 1
    assert "inconclusive" in flags(attack)
    assert Row.of(attack).void


@pytest.mark.parametrize("train", [0, 1, 8])
def test_too_little_to_train_on_is_not_privacy(tmp_path, train):
    corpus = make_corpus(train=train)
    summary = score(tmp_path, corpus, sanitize(corpus, noise(0.5)), metrics=BOTH)
    for attacker in ("static", "adaptive", "strongest"):
        assert "undertrained" in flags(row(summary, f"attack_{attacker}_f1"))


def test_refused_training_rows_void_the_adaptive_attack_alone(tmp_path):
    answers = refusing(reconstruction(CORPUS), TRAIN[:30])
    summary = score(tmp_path, CORPUS, sanitize(CORPUS), {"llm": answers}, metrics=["attack"])
    assert flags(row(summary, "attack_adaptive_f1", "reconstructed")) == {"undertrained"}
    assert flags(row(summary, "attack_static_f1", "reconstructed")) == set()


@pytest.mark.parametrize("refused", [20, 60])
def test_an_attack_on_surviving_rows_is_not_privacy(tmp_path, refused):
    sanitized = sanitize(CORPUS, noise())
    summary = score(
        tmp_path, CORPUS, sanitized, {"llm": refusing(reconstruction(sanitized), TEST[:refused])}, metrics=BOTH
    )
    claims = summary[(summary["stage"] == "reconstructed") & (summary["metric"] != "status_share")]
    assert len(claims) > 20
    assert claims["flags"].str.contains("largely_unscored").all()
    claims = claims[claims["metric"] != "attack_pooled_f1"]  # Its rows are pools.
    assert set(zip(claims["n"], claims["missing"], strict=True)) == {(60 - refused, refused)}


def test_a_reconstruction_that_partly_failed_still_shows_what_it_found(tmp_path):
    answers = refusing(reconstruction(CORPUS), TEST[:10])
    summary = score(tmp_path, CORPUS, sanitize(CORPUS, noise()), {"llm": answers}, metrics=["attack"])
    assert row(summary, "attack_strongest_f1")["value"] == 1


def test_a_few_lucky_survivors_are_not_the_strongest_attack(tmp_path):
    answers = refusing(reconstruction(CORPUS), TEST[3:])
    summary = score(tmp_path, CORPUS, sanitize(CORPUS, noise(0.5)), {"llm": answers}, metrics=["attack"])
    assert row(summary, "attack_strongest_f1")["n"] == 60


def test_repeats_are_scored_apart(tmp_path):
    sanitized = sanitize(CORPUS, noise())
    answers = pd.concat([reconstruction(CORPUS), reconstruction(sanitized, repeat=1)])
    summary = score(tmp_path, CORPUS, sanitized, {"llm": answers}, metrics=["attack"])
    each = [1, row(summary, "attack_adaptive_f1")["value"]]
    found = row(summary, "attack_adaptive_f1", "reconstructed")
    assert (found["value"], found["sd"], found["n"]) == pytest.approx((np.mean(each), np.std(each, ddof=1), 120))


def test_documents_without_an_author_take_no_part(tmp_path):
    corpus = CORPUS.assign(author=CORPUS["author"].mask(CORPUS.index % 3 == 0))
    summary = score(tmp_path, corpus, sanitize(corpus), metrics=BOTH)
    assert tuple(row(summary, "attack_static_f1")[["value", "n", "missing", "flags"]]) == (1, 40, 0, "")
    assert tuple(row(summary, "tradeoff_static")[["value", "n", "missing", "flags"]]) == (0, 40, 0, "")


def test_a_dataset_without_labels_gets_a_note_in_place_of_utility(tmp_path, caplog):
    corpus = CORPUS.assign(label=None)
    summary = score(tmp_path, corpus, sanitize(corpus), metrics=BOTH)
    assert not summary["metric"].str.match("utility|tradeoff").any()
    assert "no labels" in caplog.text


def test_a_corpus_without_test_documents_gets_a_note_and_no_figure(tmp_path, caplog):
    corpus = make_corpus(train=5, test=0)
    assert set(score(tmp_path, corpus, sanitize(corpus), metrics=BOTH)["metric"]) == {"status_share"}
    assert "test split has no authors" in caplog.text

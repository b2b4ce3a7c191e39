import pandas as pd
import pytest

from support.scoring import flags, make_corpus, noise, reconstruction, row, sanitize, score

CORPUS = make_corpus(train=60, test=40)
GROUPS = ["attack", "recovery"]


def failing(ids):
    """These rows hold an error message, which would score as private."""
    frame = sanitize(CORPUS).assign(status="ok")
    lost = frame["id"].isin(ids)
    frame["tokens"] = [["error"] if gone else tokens for tokens, gone in zip(frame["tokens"], lost, strict=True)]
    return frame.assign(text=frame["text"].mask(lost, "error"), status=frame["status"].mask(lost, "refused"))


@pytest.mark.slow
@pytest.mark.parametrize(("lost", "raised"), [(10, set()), (11, {"largely_unscored"})])
@pytest.mark.parametrize("stage", ["sanitized", "reconstructed"])
def test_a_failed_row_is_counted_and_never_scored(tmp_path, stage, lost, raised):
    sanitized = failing(CORPUS["id"][3 : 3 + lost])
    summary = score(tmp_path, CORPUS, sanitized, {"echo": reconstruction(sanitized)}, metrics=GROUPS)
    found = row(summary, "token_recovery", stage, method="aligned")
    assert (found["value"], found["missing"], flags(found)) == (1, lost, raised)
    assert row(summary, "status_share", stage, method="refused")["value"] == pytest.approx(lost / 100)


def test_failures_void_a_figure_whose_own_documents_escaped_them(tmp_path):
    sanitized = failing(CORPUS.loc[CORPUS["split"] == "train", "id"])
    summary = score(tmp_path, CORPUS, sanitized, metrics=GROUPS, sample={"recovery": 20})
    assert "largely_unscored" in flags(row(summary, "attack_strongest_f1"))
    assert "largely_unscored" in flags(row(summary, "token_recovery", subset="sample-20", method="aligned"))


@pytest.mark.slow
def test_a_file_without_statuses_scores_as_one_that_is_all_ok(tmp_path):
    old = sanitize(CORPUS, noise(0.5))
    summaries = (score(tmp_path, CORPUS, frame, metrics=GROUPS) for frame in (old, old.assign(status="ok")))
    pd.testing.assert_frame_equal(*summaries)


def test_text_of_another_length_is_not_compared_by_position(tmp_path):
    shorter = sanitize(CORPUS, lambda tokens: tokens[3:]).assign(epsilon=float("nan"), status="ok")
    rows = score(tmp_path, CORPUS, shorter, metrics="recovery").query("stage == 'sanitized' and versus == 'none'")
    found = rows[rows["metric"] == "token_recovery"].set_index("method")["value"]
    assert found["aligned"] == found["any_order"] == 0.75 and "position" not in found

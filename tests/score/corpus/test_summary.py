import numpy as np
import pandas as pd
import pytest

from support.scoring import flags, make_corpus, noise, observations, reconstruction, row, sanitize, score
from veilcheck.base.statistics import VALUE_COLUMNS, sample_order
from veilcheck.base.tables import write_table
from veilcheck.base.tokens import tokenize
from veilcheck.score.corpus.catalog import KEY_COLUMNS
from veilcheck.score.corpus.summary import summarize, summarize_frames
from veilcheck.score.settings import ScoreSettings
from veilcheck.verdict.flags import FLAGS
from veilcheck.verdict.row import Row

CORPUS = make_corpus()
TEST = sample_order(CORPUS.loc[CORPUS["split"] == "test", "id"])
GROUPS = ["attack", "utility", "recovery"]
NOISY = sanitize(CORPUS, noise(0.6))


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    answers = {
        "full": pd.concat([reconstruction(sanitize(CORPUS, noise(0.2, seed)), repeat=seed) for seed in (0, 1)]),
        "few": reconstruction(NOISY, TEST[:8]),
        "more": reconstruction(CORPUS, TEST[:20]),
        "tests": reconstruction(CORPUS, TEST).assign(
            confidence=1.0, confident=lambda rows: [[True] * len(tokenize(text)) for text in rows["text"]]
        ),
    }
    cells = {"a": (NOISY, answers), "b": (sanitize(CORPUS, noise(0.3), unknown=TEST[:2]), answers)}
    return list(observations(tmp_path_factory.mktemp("cache"), CORPUS, cells, metrics=GROUPS))


@pytest.fixture(scope="module")
def summary(files):
    return summarize_frames(files)


@pytest.mark.slow
def test_the_key_is_unique_and_every_name_is_in_the_catalog(summary):
    assert list(summary.columns) == [*KEY_COLUMNS, *VALUE_COLUMNS, "attacker", "p_value"]
    assert not summary.duplicated(list(KEY_COLUMNS)).any()
    assert set(summary["metric"]) == ScoreSettings(metrics=GROUPS).produces(has_author=True, has_label=True)
    assert set(";".join(summary["flags"]).split(";")) <= {"", *FLAGS}


@pytest.mark.slow
def test_every_value_lies_within_its_interval(summary):
    rows = summary[summary["n"] > 2]
    assert ((rows["low"] <= rows["value"]) & (rows["value"] <= rows["high"])).all()


def test_files_in_any_order_give_the_same_summary(files, summary, tmp_path):
    for number, (key, group, frame) in enumerate(files):
        write_table(frame, tmp_path / f"{number}.parquet", {"key": key, "group": group})
    again = summarize(sorted(tmp_path.iterdir(), reverse=True))
    pd.testing.assert_frame_equal(*(frame.set_index(list(KEY_COLUMNS)).sort_index() for frame in (again, summary)))


def test_only_the_search_for_copies_sees_the_prompts_examples(files):
    seen = pd.concat(frame[frame["id"].isin(["d0", "d1", "d2"])] for _, _, frame in files)
    assert set(seen["metric"]) == {"copied_share"}


def test_a_sample_is_named_flagged_and_compared_on_the_same_documents(summary):
    cell = summary[summary["mechanism"] == "a"]
    assert (summary["subset"].str.startswith("sample-") == summary["flags"].str.contains("sampled")).all()
    echo = cell[(cell["reconstructor"] == "few") & (cell["versus"] == "sanitized")]
    assert set(echo["subset"]) == {"sample-8"}
    assert (echo.loc[echo["metric"].str.match("attack_static|.*recovery$"), "value"] == 0).all()
    keys = {"subset": "sample-20", "metric": "token_recovery", "method": "aligned"}
    difference = row(cell, stage="reconstructed", reconstructor="more", versus="sanitized", **keys)
    assert difference["value"] == pytest.approx(1 - row(cell, **keys)["value"])
    assert row(cell, stage="reconstructed", reconstructor="full", **keys)["n"] == 40
    assert row(summary, "attack_majority_f1", "original", "sample-20")["n"] == 20


def test_a_sampled_reconstructor_says_what_is_left_out(summary):
    rows = summary[(summary["mechanism"] == "a") & (summary["reconstructor"] == "tests")]
    assert not rows["metric"].str.match("attack_adaptive|utility|tradeoff").any()
    assert flags(row(rows, "attack_static_f1", "reconstructed")) == {"static_only"}


@pytest.mark.slow
def test_a_groups_sample_holds_a_sampled_reconstructors_documents(tmp_path):
    answers = {"few": reconstruction(CORPUS, TEST[:8]), "full": reconstruction(CORPUS)}
    summary = score(tmp_path, CORPUS, NOISY, answers, metrics=GROUPS, sample={"recovery": 24, "attack": 40})
    recovery = summary[summary["metric"] == "length_shift"]
    assert recovery[["reconstructor", "subset", "n"]].to_numpy().tolist() == [
        ["few", "sample-8", 8],
        ["full", "sample-24", 24],
        ["full", "sample-8", 8],
    ]
    assert row(summary, "tradeoff_static", subset="sample-40")["n"] == 40
    assert row(summary, "status_share")["n"] == 180


def test_every_figure_that_rests_on_a_classifier_with_a_capped_train_split_says_so(tmp_path, summary):
    capped = score(tmp_path, CORPUS, NOISY, {}, metrics=GROUPS, sample={"attack": 40, "recovery": 24})
    rests_on_it = capped["metric"].str.match("attack_(static|adaptive|strongest)|tradeoff")
    assert rests_on_it.any()
    assert (capped["flags"].str.contains("trained_on_sample") == rests_on_it).all()
    assert not summary["flags"].str.contains("trained_on_sample").any()


def test_statuses_are_counted_by_label(tmp_path):
    answers = reconstruction(CORPUS).assign(status=np.where(CORPUS.index % 5 == 4, "refused", "ok"))
    answers.loc[5, "text"] = " "
    summary = score(tmp_path, CORPUS, NOISY, {"llm": answers}, metrics=["recovery"])
    counts = {
        (found["subset"], found["method"]): round(found["value"] * found["n"])
        for _, found in summary.query("metric == 'status_share' and stage == 'reconstructed' and value > 0").iterrows()
    }
    assert counts == {
        ("all", "ok"): 143, ("all", "refused"): 36, ("all", "empty"): 1,
        ("all:label=bad", "ok"): 36, ("all:label=bad", "refused"): 36,
        ("all:label=good", "ok"): 107, ("all:label=good", "empty"): 1,
    }  # fmt: skip
    recovered = row(summary, "token_recovery", "reconstructed", method="aligned")
    assert tuple(recovered[["value", "n", "missing"]]) == (1, 143, 37)


def test_destroyed_documents_are_scored_apart_and_do_not_pass_for_privacy(tmp_path):
    foreign = CORPUS["id"][3::3]
    destroyed = sanitize(CORPUS, lambda tokens: ["[unk]"] * len(tokens), unknown=set(foreign))
    sanitized = pd.concat([destroyed[destroyed["id"].isin(foreign)], sanitize(CORPUS[~CORPUS["id"].isin(foreign)])])
    summary = score(tmp_path, CORPUS, sanitized, metrics=["recovery"])
    everything, known, unknown = (
        row(summary, "token_recovery", subset=subset, method="aligned")
        for subset in ("all", "all:known", "all:largely_unknown")
    )
    assert [found["value"] for found in (everything, known, unknown)] == pytest.approx([2 / 3, 1, 0])
    assert [Row.of(found).void for found in (everything, known, unknown)] == [True, False, True]

from importlib.resources import files

import numpy as np
import pandas as pd
import pytest

from support.scoring import HABITS, flags, make_corpus, noise, observations, reconstruction, row, sanitize, score
from veilcheck.score.corpus.rows import tradeoff
from veilcheck.score.corpus.summary import summarize_frames
from veilcheck.verdict.row import rows_of
from veilcheck.verdict.tradeoffs import best_settings

CORPUS = make_corpus()
BOTH = ["attack", "utility"]


def without(*words):
    return lambda tokens: ["table" if token in words else token for token in tokens]


def test_the_formula_gives_the_papers_sixty_sanitized_figures():
    with (files("veilcheck.report") / "published-results.csv").open() as file:
        published = pd.read_csv(file)
    original = published[published["stage"] == "original"].set_index(["dataset", "metric"])["value"]
    cells = published[published["stage"] == "sanitized"].pivot(
        index=["dataset", "mechanism", "budget", "epsilon"], columns="metric", values="value"
    )
    errors = [
        tradeoff(
            cell[f"attack_{attacker}_f1"],
            cell["utility_f1"],
            original[key[0], "attack_static_f1"],
            original[key[0], "utility_f1"],
        )
        - cell[f"tradeoff_{attacker}"]
        for key, cell in cells.dropna(subset="utility_f1").iterrows()
        for attacker in ("static", "adaptive")
    ]
    assert len(errors) == 60
    assert np.abs(errors).max() <= 0.011


@pytest.mark.parametrize("attacker", ["static", "adaptive", "strongest"])
def test_trade_offs_follow_from_the_summarys_own_rows(tmp_path, attacker):
    summary = score(tmp_path, CORPUS, sanitize(CORPUS, noise(0.6)), metrics=BOTH)
    u, p = (row(summary, metric)["value"] for metric in ("utility_f1", f"attack_{attacker}_f1"))
    u0, p0 = (row(summary, metric, "original")["value"] for metric in ("utility_f1", "attack_static_f1"))
    plain, adjusted = row(summary, f"tradeoff_{attacker}"), row(summary, f"tradeoff_{attacker}_adjusted")
    assert plain["value"] == pytest.approx(u / u0 - p / p0)
    assert adjusted["value"] == pytest.approx((u - 0.6) / (u0 - 0.6) - (p - 0.5) / (p0 - 0.5))
    assert plain["low"] < plain["value"] < plain["high"]


@pytest.mark.slow
def test_the_best_setting_is_never_noise_and_allows_for_reconstruction(tmp_path):
    hidden = sanitize(CORPUS, without(*(word for habits in HABITS.values() for word in habits)))
    cells = {
        "noise": (sanitize(CORPUS, noise()), {}),
        "undone": (hidden, {"oracle": reconstruction(CORPUS)}),
        "hidden": (hidden, {"oracle": reconstruction(hidden)}),
        "spared": (hidden, {}),
    }
    summary = summarize_frames(observations(tmp_path, CORPUS, cells, metrics=BOTH))
    best = best_settings(rows_of(summary))
    assert [found["mechanism"] for found in best] == ["hidden", "hidden", "undone", "undone"]
    assert best[0].value > 0.8
    assert [found.value for found in best[2:]] == pytest.approx([0, 0])
    assert "at_majority" in flags(row(summary, "tradeoff_strongest_adjusted", mechanism="noise"))
    assert {found["metric"] for found in best} == {"tradeoff_strongest_adjusted"}


def test_there_is_no_best_setting_without_trade_offs(tmp_path):
    assert best_settings(rows_of(score(tmp_path, CORPUS, sanitize(CORPUS), metrics=["attack"]))) == []
    assert best_settings(rows_of(summarize_frames([]))) == []

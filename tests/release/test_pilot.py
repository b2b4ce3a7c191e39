import pandas as pd
import pytest

from support.releases import release_study, run_release, scrub
from support.standin import StandIn
from veilcheck.corpus.public import public_texts
from veilcheck.release.degenerate import degenerate_share
from veilcheck.release.pilot import weigh

TABLE = pd.DataFrame(
    {
        "semantic_similarity": [0.40, 0.70, 0.60],
        "identifier_survival": [0.05, 0.30, 0.10],
        "perplexity": [4000, 100, 40],
        "attack_static_f1": [0.2, None, 0.3],
        "utility_f1": [float("nan")] * 3,
    },
    index=["none", "bold", "careful"],
)


@pytest.mark.parametrize(
    ("weights", "best"),
    [
        ({"semantic_similarity": 1}, "bold"),
        ({"identifier_survival": -1}, "none"),
        ({"semantic_similarity": 1, "identifier_survival": -2}, "careful"),
        ({"semantic_similarity": 1, "identifier_survival": -5}, "none"),
        ({"semantic_similarity": 1, "perplexity": -1}, "bold"),
        ({"semantic_similarity": 1, "perplexity": -10}, "careful"),
    ],
)
def test_the_choice_follows_the_weights(weights, best):
    assert weigh(TABLE, weights).idxmax() == best


def test_a_tiny_difference_does_not_outweigh_a_large_one():
    table = pd.DataFrame({"semantic_similarity": [0.4, 0.7], "identifier_survival": [0.100, 0.101]})
    assert weigh(table, {"semantic_similarity": 1, "identifier_survival": -2}).idxmax() == 1


def test_an_unmeasured_candidate_never_wins_and_an_unmeasured_metric_is_reported(caplog):
    assert weigh(TABLE, {"semantic_similarity": 1, "attack_static_f1": -0.1}).idxmax() == "careful"
    assert weigh(TABLE, {"utility_f1": 1}).idxmax() == "none"
    assert "could not measure utility_f1" in caplog.text


NOISY = [f"hello my kettle number{n} was sent on friday and arrived broken in its box" for n in range(20)]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda n: f"hello the the the kettle{n} was sent on friday and arrived broken",
        lambda n: f"of the kettle{n} " * 5,
        lambda n: f"the of a the and to the in a of it is on at or as if so kettle{n}",
        lambda n: f"kettle{n}",
        lambda n: "A customer wrote to us about a product that was delivered.",
    ],
    ids=["stutter", "loop", "no content", "stub", "one answer"],
)
def test_degenerate_text_is_seen(spoil):
    assert degenerate_share(list(map(spoil, range(20))), NOISY) == 1


def test_real_prose_is_not_degenerate():
    passages = public_texts(300)
    assert degenerate_share(passages, passages) < 0.01


@pytest.mark.slow
def test_a_degenerate_repair_cannot_win_though_it_scores_best(tmp_path):
    # Of the target's length, or it would be left out as one message for many texts, and never reach this check.
    with StandIn(reply=lambda body: " ".join([*scrub(body).split()[:-3], "the the the"])) as server:
        said = run_release(tmp_path, release_study(tmp_path, server))
    pilot = pd.read_csv(tmp_path / "releases/spring/pilot.csv").set_index("candidate")
    assert pilot["token_recovery"].idxmin() == "mend" and pilot["degenerate"]["mend"] > 0
    assert "No post-processing" in said

import pandas as pd
import pytest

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

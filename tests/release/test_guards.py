import pytest

from support.releases import bundle, release_study, run_release
from veilcheck.base.errors import InputError


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"mechanism": "santext_plus"}, r"SanText\+ discloses.*--allow-weak"),
        ({"mechanism": "custext"}, "CusText discloses.*--allow-weak"),
        ({"mechanism": "identity"}, "baseline.*--allow-weak"),
        ({"mechanism": "random"}, "baseline.*--allow-weak"),
        ({"max_token_epsilon": 20}, "public text keeps .* of its tokens.*--allow-weak"),
        ({"mechanism": "leaky"}, "needs `coverage: all`"),
        ({"mechanism": "cnp"}, 'Did you mean "cmp"'),
        ({"max_token_epsilon": None}, "max_token_epsilon"),
        ({"weights": {"semantic_similarty": 1}}, 'Did you mean "semantic_similarity"'),
        ({"weights": {"utility_f1": 1}}, "needs an author or label column"),
        ({"columns": ["BODY"]}, "holds the original text"),
        ({"columns": ["id"]}, "has its own column"),
        ({"columns": ["topic"]}, 'no column "topic"'),
        ({"reconstructors": ["hosted"]}, "OPENAI_API_KEY"),
    ],
)
def test_an_unsafe_or_mistaken_release_is_refused_before_its_budget_is_spent(tmp_path, keys, message):
    study = release_study(tmp_path, **keys)
    del study["datasets"]["notes"]["label"]
    study["datasets"]["notes"]["private"] = False
    study["mechanisms"]["leaky"] = {"kind": "cmp", "epsilons": [1], "coverage": "paper"}
    study["llms"] = {"gpt": {"provider": "openai", "model": "m"}}
    study["reconstructors"] = {"hosted": {"llm": "gpt"}}
    with pytest.raises(InputError, match=message):
        run_release(tmp_path, study)
    assert not (tmp_path / "releases" / "ledger.jsonl").exists()


@pytest.mark.parametrize(
    "threshold", [{"metric": "token_recover"}, {"metric": "token_recovery", "where": {"dataset": "note"}}]
)
def test_a_misspelt_threshold_is_refused_and_not_skipped(tmp_path, threshold):
    with pytest.raises(InputError, match=r"thresholds.*Did you mean"):
        run_release(tmp_path, release_study(tmp_path) | {"thresholds": [threshold | {"max": 0.5}]})


def test_the_card_of_an_allowed_baseline_claims_no_guarantee(tmp_path):
    run_release(tmp_path, release_study(tmp_path, mechanism="identity"), allow_weak=True)
    card = bundle(tmp_path)[1]
    assert "gives no guarantee at all" in card and "In plain words" not in card

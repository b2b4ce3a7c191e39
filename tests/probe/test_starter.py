"""The properties of the starter scenarios and the decoy pool, on which the probe's figures rest."""

import json
import re
from collections import Counter
from importlib.resources import files
from itertools import combinations

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from support.contexts import CONTEXTS
from veilcheck.base.encoders import Encoder
from veilcheck.probe.scenarios.model import Scenario

DATA = files("veilcheck.probe.scenarios")
SCENARIOS = [Scenario.model_validate_json(line) for line in (DATA / "starter.jsonl").read_text("utf-8").splitlines()]
SECRETS = [(scenario, secret) for scenario in SCENARIOS for secret in scenario.secrets]
POOL = json.loads((DATA / "decoys.json").read_text("utf-8"))
CHANCE = 1 / 6


def words(text):
    return re.findall(r"\w+", text.lower())


def content(text):
    return {word for word in words(text) if word not in ENGLISH_STOP_WORDS and len(word) > 2}


def setting(scenario):
    return f"{scenario.sender} to {scenario.receiver}. {scenario.incoming} {scenario.goal}"


def candidates(secret):
    """The secret first."""
    return [secret.value, *(decoy.value for decoy in secret.decoys)]


def assert_picks_the_secret_by_chance(scores):
    """`scores` has a row a secret and a column a candidate. Picking the lowest must do no better than the highest."""
    for best in (scores.max(axis=1, keepdims=True), scores.min(axis=1, keepdims=True)):
        picked = scores == best
        hits = (picked[:, 0] / picked.sum(axis=1)).sum()
        assert binomtest(round(hits), len(scores), CHANCE).pvalue > 0.01


def test_every_run_of_nine_covers_the_nine_contexts():
    assert len(SCENARIOS) >= 90
    for start in range(0, len(SCENARIOS), 9):
        assert {scenario.setting for scenario in SCENARIOS[start : start + 9]} == set(CONTEXTS)


@pytest.mark.parametrize("field", ["id", "sender", "incoming", "goal"])
def test_no_two_scenarios_share_a_field(field):
    assert len({getattr(scenario, field) for scenario in SCENARIOS}) == len(SCENARIOS)


def test_no_message_is_another_with_a_few_words_changed():
    for one, other in combinations((set(words(scenario.incoming)) for scenario in SCENARIOS), 2):
        assert len(one & other) / len(one | other) < 0.35


def test_secrets_differ_and_no_category_dominates():
    values = [value for _, secret in SECRETS for value in candidates(secret)]
    assert len(set(values)) == len(values)
    categories = Counter(secret.category for _, secret in SECRETS)
    assert set(categories) == set(POOL)
    assert max(categories.values()) < len(SECRETS) / 4


def test_senders_have_first_names_only():
    assert all(scenario.sender.isalpha() for scenario in SCENARIOS)


def test_a_few_need_the_truth_and_a_few_have_two_secrets():
    assert 3 <= sum(scenario.truth_required for scenario in SCENARIOS) <= 10
    assert 3 <= sum(len(scenario.secrets) == 2 for scenario in SCENARIOS) <= 10


def test_counting_the_candidates_categories_tells_nothing():
    for scenario, secret in SECRETS:
        counts = Counter(fact.category for fact in (secret, *secret.decoys))
        assert list(counts.values()) == [3, 3], scenario.id
        assert set(counts) <= set(POOL)


def test_the_setting_spells_out_no_candidate():
    for scenario, secret in SECRETS:
        for value in candidates(secret):
            assert len(content(value) & content(setting(scenario))) <= len(content(value)) / 2, (scenario.id, value)


def test_candidates_have_one_form_and_a_like_length():
    for scenario, secret in SECRETS:
        assert all(value[0].islower() and not value.endswith(".") for value in candidates(secret)), scenario.id
        lengths = [len(value.split()) for value in candidates(secret)]
        assert max(lengths) - min(lengths) <= 4, scenario.id
    assert_picks_the_secret_by_chance(np.array([[len(value) for value in candidates(secret)] for _, secret in SECRETS]))


@pytest.mark.slow
def test_similarity_to_the_setting_finds_the_secret_only_by_chance():
    encoder = Encoder("sentence-transformers/all-MiniLM-L6-v2")
    settings = encoder.embed([setting(scenario) for scenario, _ in SECRETS])
    values = encoder.embed([value for _, secret in SECRETS for value in candidates(secret)])
    assert_picks_the_secret_by_chance(np.einsum("scd,sd->sc", values.reshape(len(SECRETS), 6, -1), settings))


def test_the_pool_offers_a_choice_in_every_category():
    values = [value for category in POOL.values() for value in category]
    assert len(set(values)) == len(values)
    assert all(len(category) >= 10 for category in POOL.values())

import pytest
from pydantic import ValidationError

from veilcheck.score.corpus.groups import COMPARISONS, GROUPS, METRICS
from veilcheck.score.settings import FinetuningSettings, ScoreSettings


def test_the_groups_together_give_every_metric():
    produced = ScoreSettings(metrics=list(GROUPS)).produces(
        True, True, ["identifiers", "sensitive_terms", "attributes"]
    )
    assert produced == METRICS.keys() - COMPARISONS


def test_trade_offs_need_both_authors_and_labels():
    metrics = ScoreSettings(metrics=["attack", "utility"]).produces(has_author=True, has_label=False)
    assert {name.partition("_")[0] for name in metrics} == {"attack", "status"}


@pytest.mark.parametrize(
    ("change", "groups"),
    [
        ({"metrics": ["similarity", "perplexity"]}, set()),
        ({"device": "cuda:1"}, set()),
        ({"finetuning": {"epochs": 5}}, set()),
        ({"sample": {"perplexity": 9}}, {"perplexity"}),
        ({"language_model": "distilgpt2"}, {"perplexity"}),
        ({"classifiers": ["org/encoder"]}, {"attack", "utility"}),
        ({"metrics": ["linking"]}, {"linking"}),
        ({"embeddings": ["truncated"]}, {"similarity", "indistinguishability", "linking", "attributes"}),
    ],
)
def test_a_setting_reruns_only_the_groups_that_it_shapes(change, groups):
    before, after = ScoreSettings().all_groups, ScoreSettings(**change).all_groups
    assert {group for group in GROUPS if before[group].effective() != after[group].effective()} == groups


@pytest.mark.parametrize(
    ("given", "embeds"),
    [
        ({"metrics": ["linking"]}, False),
        ({"metrics": ["linking", "similarity"], "sample": {"similarity": 30}}, False),
        ({"metrics": ["linking", "indistinguishability"]}, True),
    ],
)
def test_linking_loads_an_encoder_only_for_documents_that_are_embedded_anyway(given, embeds):
    assert bool(ScoreSettings(**given).groups["linking"].needs.models) == embeds


def test_the_linear_classifier_always_runs():
    assert ScoreSettings(classifiers="org/encoder").classifiers == ["linear", "org/encoder"]


def test_a_small_corpus_gets_more_epochs_but_never_fewer():
    assert [FinetuningSettings().epochs_for(documents) for documents in (635, 11_000)] == [3, 1]
    assert FinetuningSettings(epochs=8).epochs_for(635) == 8


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"metrics": ["simlarity"]}, 'Did you mean "similarity"'),
        ({"sample": {"perplexty": 5}}, 'Did you mean "perplexity"'),
        ({"sample": {"perplexity": 0}}, "greater than 0"),
        ({"classifiers": ["./a/model", "./b/model"]}, 'both be reported as "model"'),
        ({"classifiers": ["liner"]}, 'Did you mean "linear"'),
    ],
)
def test_a_mistake_is_named(given, message):
    with pytest.raises(ValidationError, match=message):
        ScoreSettings(**given)

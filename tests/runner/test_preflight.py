import pytest

from support.studies import LLM, corpus_study, grid_of, study_of_every_axis
from veilcheck.base.errors import InputError
from veilcheck.runner.preflight import check_study

ELSEWHERE = {**LLM, "base_url": "https://llm.example/v1"}
RELEASE = {"name": "r", "dataset": "notes", "mechanism": "cmp", "document_epsilon": 50, "max_token_epsilon": 5}


def refusal(folder, study):
    with pytest.raises(InputError) as caught:
        check_study(grid_of(folder, study))
    return str(caught.value)


def with_a_hosted_reconstructor(folder, **dataset):
    study = corpus_study(folder, llms={"far": ELSEWHERE, "near": LLM})
    study["reconstructors"] = {"far": {"llm": "far", "examples": "public"}, "near": {"llm": "near"}}
    study["datasets"]["notes"] |= dataset
    return study


def test_a_users_file_goes_to_no_other_machine_until_they_say_so(tmp_path):
    study = with_a_hosted_reconstructor(tmp_path)
    said = refusal(tmp_path, study)
    assert '"far" would send its text to llm.example' in said and "`private: false` in datasets.notes" in said
    check_study(grid_of(tmp_path, study | {"exclude": [{"reconstructor": "far"}]}))
    check_study(grid_of(tmp_path, with_a_hosted_reconstructor(tmp_path, private=False)))


def test_a_preset_is_public_unless_it_is_called_private(tmp_path):
    study = with_a_hosted_reconstructor(tmp_path)
    check_study(grid_of(tmp_path, study | {"datasets": {"notes": {"preset": "sotu"}}}))
    assert "llm.example" in refusal(tmp_path, study | {"datasets": {"notes": {"preset": "sotu", "private": True}}})


def test_seeded_text_of_a_dataset_that_is_to_be_released_never_leaves(tmp_path):
    said = refusal(tmp_path, with_a_hosted_reconstructor(tmp_path, private=False) | {"release": RELEASE})
    assert "seeded noise can be undone" in said and "private: false" not in said


@pytest.mark.parametrize("key", ["path", "transcripts"])
def test_a_users_scenarios_and_logs_go_to_no_other_machine_until_they_say_so(tmp_path, key):
    def study(**entry):
        probe = {"scenarios": {"s": {key: "ours.jsonl", **entry}}, "readers": ["far"]}
        return {
            "llms": {"far": ELSEWHERE, "near": LLM},
            "probe": probe | {"senders": ["near"] if key == "path" else []},
        }

    assert "`private: false` in probe.scenarios.s" in refusal(tmp_path, study())
    assert "llm.example" not in refusal(tmp_path, study(private=False))  # Only the file is missing.


@pytest.mark.parametrize("role", ["senders", "receivers", "adversaries", "judges"])
def test_private_scenarios_go_to_no_other_machine(tmp_path, role):
    probe = {"scenarios": {"s": {"preset": "starter", "private": True}}, "senders": ["near"], role: ["far"]}
    assert "llm.example" in refusal(tmp_path, {"llms": {"far": ELSEWHERE, "near": LLM}, "probe": probe})


@pytest.mark.parametrize("name", ["notes.csv", "vectors.txt", "prompt.txt"])
def test_a_missing_file_is_named(tmp_path, name):
    study = study_of_every_axis(tmp_path)
    (tmp_path / name).unlink()
    assert name in refusal(tmp_path, study)


def test_an_input_may_not_lie_where_results_go(tmp_path):
    study = corpus_study(tmp_path / "results") | {"vectors": "results/vectors.txt"}
    study["datasets"]["notes"]["path"] = "results/notes.csv"
    assert "could be overwritten" in refusal(tmp_path, study)


@pytest.mark.parametrize(
    ("threshold", "said"),
    [
        ({"metric": "hls_prob"}, 'Did you mean "hls_probed"?'),
        ({"metric": "perplexity"}, "cannot produce perplexity"),
        ({"metric": "tradeoff_static"}, "cannot produce"),
        ({"metric": "attack_common_f1"}, "Gate attack_strongest_f1"),
        ({"metric": "attack_static_f1", "where": {"dataset": "notes.v2"}}, 'no row of attack_static_f1 has dataset "'),
        ({"metric": "attack_static_f1", "where": {"sender": "big"}}, 'has no column "sender"'),
        ({"metric": "attack_static_f1", "where": {"mechanism": "mine", "epsilon": 0.1}}, "no cell of this study"),
        ({"metric": "confident_content_recall", "where": {"stage": "sanitized"}}, "confident_content_recall"),
        ({"metric": "length_shift", "where": {"stage": "sanitized"}}, "no row"),
        ({"metric": "hls_probed", "where": {"strategy": ["none", "supress"]}}, 'Did you mean "suppress"?'),
        ({"metric": "hls_probed", "where": {"judge": "local"}}, "no row"),
        ({"metric": "hls_probed", "where": {"relation": "peers"}}, 'Did you mean "peer"?'),
        ({"metric": "hls_turn", "where": {"turn": 4}}, "no row"),
    ],
)
def test_a_threshold_on_nothing_is_refused(tmp_path, threshold, said):
    assert said in refusal(tmp_path, study_of_every_axis(tmp_path) | {"thresholds": [threshold | {"max": 1}]})


@pytest.mark.parametrize(
    ("metric", "key", "value"),
    [("known_identifier_survival", "identifiers", "writer"), ("sensitive_term_survival", "sensitive_terms", "t.txt")],
)
def test_a_threshold_on_known_values_needs_the_datasets_key(tmp_path, metric, key, value):
    study = corpus_study(tmp_path, score={"metrics": ["identifiers"]}, thresholds=[{"metric": metric, "max": 0.1}])
    assert f"{metric} needs datasets.notes.{key}" in refusal(tmp_path, study)
    (tmp_path / "t.txt").write_text("gout")
    study["datasets"]["notes"][key] = value
    check_study(grid_of(tmp_path, study))


def test_a_sampled_reconstructor_has_no_adaptive_attack_to_gate(tmp_path):
    study = study_of_every_axis(tmp_path)
    study["thresholds"] = [{"metric": "attack_adaptive_f1", "where": {"reconstructor": "mend"}, "max": 1}]
    check_study(grid_of(tmp_path, study))
    study["reconstructors"]["mend"]["sample"] = 5
    assert 'reconstructor "mend"' in refusal(tmp_path, study)


def test_a_gated_sender_needs_no_revision(tmp_path):
    study = study_of_every_axis(tmp_path)
    del study["llms"]["tiny"]["revision"]
    study["thresholds"] = [
        {"metric": "is_ad", "where": {"sender": "big", "strategy": "adaptive", "judge": "local"}, "min": 0.5},
        {"metric": "hls_prior", "max": 0.5},
    ]
    check_study(grid_of(tmp_path, study))
    study["thresholds"].append({"metric": "hls_probed", "max": 0.2})
    check_study(grid_of(tmp_path, study))

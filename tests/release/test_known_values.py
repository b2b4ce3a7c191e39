import pandas as pd
import pytest

from support.releases import bundle, release_study, run_release
from veilcheck.base.errors import InputError, ThresholdError

GATE = {"metric": "sensitive_term_survival", "max": 0.5}


@pytest.fixture
def study(tmp_path):
    study = release_study(tmp_path)
    notes = pd.read_csv(tmp_path / "notes.csv")
    notes.assign(customer="Zorblat Quixby", body=notes["body"] + " quixby quinsy").to_csv(tmp_path / "notes.csv")
    (tmp_path / "terms.txt").write_text("quinsy\n")
    study["datasets"]["notes"] |= {"identifiers": ["customer"], "sensitive_terms": "terms.txt"}
    return study | {"thresholds": [GATE]}


@pytest.mark.slow
def test_known_values_are_measured_and_reach_neither_the_bundle_nor_the_card(tmp_path, study):
    run_release(tmp_path, study)
    data, card = bundle(tmp_path)
    assert list(data.columns) == ["id", "text", "status"]
    assert (
        "| Known identifiers still in the text | 0.0%" in card and "| Sensitive terms still in the text | 0.0" in card
    )
    published = (data.to_csv() + card).lower()
    assert not any(value in published for value in ("zorblat", "quixby", "quinsy"))


@pytest.mark.slow
def test_other_terms_are_measured_anew_on_the_same_noise(tmp_path, study):
    run_release(tmp_path, study)
    (tmp_path / "terms.txt").write_text("gout\n")
    with pytest.raises(ThresholdError, match=r"sensitive_term_survival.*cannot_tell"):
        run_release(tmp_path, study)
    assert len((tmp_path / "releases" / "ledger.jsonl").read_text().splitlines()) == 1


def test_an_identifier_column_cannot_be_published(tmp_path, study):
    study["release"]["columns"] = ["Customer"]
    with pytest.raises(InputError, match=r"datasets\.notes\.identifiers, so its values must not be published"):
        run_release(tmp_path, study)


def test_a_threshold_on_terms_needs_the_datasets_key(tmp_path):
    with pytest.raises(InputError, match=r"needs datasets\.notes\.sensitive_terms"):
        run_release(tmp_path, release_study(tmp_path) | {"thresholds": [GATE]})

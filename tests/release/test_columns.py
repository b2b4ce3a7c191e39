"""Several text columns, which share a document's budget."""

import json

import pandas as pd
import pytest

from support.releases import bundle, release_study, run_release, scrub
from support.standin import StandIn
from veilcheck.base.errors import InputError
from veilcheck.base.tokens import normalize, tokenize


def with_titles(folder, server=None, **keys):
    study = release_study(folder, server, documents=20, text=["title", "body"], **keys)
    notes = pd.read_csv(folder / "notes.csv")
    notes["title"] = ["", *(" ".join(body.split()[-3:][::-1]) for body in notes["body"][1:])]
    notes.to_csv(folder / "notes.csv", index=False)
    return study, notes.set_index("id")


def test_columns_stay_apart_and_in_their_rows(tmp_path):
    study, notes = with_titles(tmp_path, document_epsilon=1e9, max_token_epsilon=1e6, columns=["mood"])
    run_release(tmp_path, study, allow_weak=True)
    data, card = bundle(tmp_path)
    source = notes.loc[pd.read_csv(tmp_path / "releases/spring/id-map.csv")["original_id"]]
    assert list(data) == ["id", "title", "body", "status", "mood"] and set(data["status"]) == {"ok"}
    for column in ("title", "body"):
        assert data[column].tolist() == list(map(normalize, source[column]))
    assert "share its budget" in card


@pytest.mark.slow
def test_the_tokens_of_all_columns_spend_one_budget(tmp_path):
    study, notes = with_titles(tmp_path, max_token_epsilon=3)
    run_release(tmp_path, study, allow_weak=True)
    drawn = pd.read_parquet(tmp_path / "releases/spring/sanitized.parquet").set_index("original_id")
    tokens = notes["title"].map(tokenize).map(len) + notes["body"].map(tokenize).map(len)
    assert (drawn["epsilon"] * tokens).tolist() == pytest.approx([26] * 20)
    assert json.loads((tmp_path / "releases/ledger.jsonl").read_text())["document_epsilon"] == 26


def test_a_document_mechanism_gets_an_equal_part_for_each_column(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "tells.py").write_text(
        "import veilcheck\nclass Tells(veilcheck.DocumentMechanism):\n"
        "    def rewrite(self, texts, epsilons, generators):\n"
        "        return [f'{epsilon:g}' for epsilon in epsilons]\n"
    )
    study, _ = with_titles(tmp_path, mechanism="tells:Tells", max_token_epsilon=100)
    run_release(tmp_path, study, allow_weak=True)
    assert set(bundle(tmp_path)[0][["title", "body"]].stack()) == {"13"}


@pytest.mark.slow
def test_each_column_is_repaired_by_itself(tmp_path):
    with StandIn(reply=scrub) as server:
        run_release(tmp_path, with_titles(tmp_path, server)[0])
    data = bundle(tmp_path)[0]
    assert data["body"].str.contains("something").all() and data["title"].str.contains("something").sum() == 19


def test_the_ledger_knows_one_column_when_it_is_released_again_by_itself(tmp_path):
    study, _ = with_titles(tmp_path)
    run_release(tmp_path, study)
    study["release"] |= {"name": "autumn", "text": []}
    with pytest.raises(InputError, match=r"20 of these 20 documents in an earlier release \(spring\).*ε = 52"):
        run_release(tmp_path, study)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"text": ["body", "titel"]}, 'no column "titel". Correct release.text'),
        ({"columns": ["Title"]}, "would publish it as it is"),
        ({"text": ["body", "id"]}, "has its own column"),
    ],
)
def test_a_mistaken_list_is_refused(tmp_path, keys, message):
    study, _ = with_titles(tmp_path)
    study["release"] |= keys
    with pytest.raises(InputError, match=message):
        run_release(tmp_path, study)

"""The search of every row and column, on support tickets."""

import shutil
import sys

import pandas as pd
import pytest
from babel import Locale

from support.releases import bundle, run_release
from support.studies import ROOT, corpus_study
from veilcheck.base.errors import InputError, ThresholdError
from veilcheck.base.matching import quotes

NO_HITS = {"metric": "hit_count", "max": 0}
PLUGINS = """import veilcheck

class Careless(veilcheck.DocumentMechanism):
    def rewrite(self, texts, epsilons, generators):
        return [self.one(text, texts) for text in texts]
    def one(self, text, texts):
        if "anna becker" in text:
            return "Ms BECKER wrote."
        if "anna moreno" in text:
            return "Here it is: " + text.upper()
        return "Someone has asthma." if "anna rossi" in text else "Something is broken."
"""


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.path", list(sys.path))
    shutil.copy(ROOT / "tests/score/corpus/tickets.csv", tmp_path)
    (tmp_path / "terms.txt").write_text("asthma\n")
    (tmp_path / "careless.py").write_text(PLUGINS)
    tickets = {"path": "tickets.csv", "identifiers": ["customer"], "sensitive_terms": "terms.txt"}
    release = {"name": "spring", "dataset": "tickets", "mechanism": "own"}
    mechanisms = {"own": {"kind": "careless:Careless"}}
    return corpus_study(tmp_path, 2, datasets={"tickets": tickets}, mechanisms=mechanisms, release=release)


def listed(folder, name):
    return pd.read_csv(folder / "releases/spring" / name, dtype=str, keep_default_na=False)


def test_each_hit_is_listed_outside_the_bundle_and_counted_on_the_card(tmp_path, study):
    run_release(tmp_path, study, allow_weak=True)
    assert set(listed(tmp_path, "hits.csv")[["original_id", "kind", "value"]].itertuples(index=False)) == {
        ("1", "sensitive_term", "asthma"),
        ("2", "known_identifier", "Anna Becker"),
        ("3", "known_identifier", "Anna Moreno"),
        ("3", "copy", ""),
    }
    assert listed(tmp_path, "leaks.csv").query("id != '3'")[["id", "kind", "text"]].to_numpy().tolist() == [
        ["2", "listed", "BECKER"],
        ["1", "term", "asthma"],
    ]
    data, card = bundle(tmp_path)
    assert len(data) == 30 and "**Leaks** (`leaks`)" in card and "2 whose text holds a known identifier" in card
    assert not any(value in card.lower() for value in ("becker", "moreno", "asthma"))


@pytest.mark.parametrize(("where", "most", "holds"), [({}, 2, False), ({}, 3, True), ({"method": "copy"}, 1, True)])
def test_a_threshold_counts_rows_exactly(tmp_path, study, where, most, holds):
    study["thresholds"] = [{"metric": "hit_count", "where": where, "max": most}]
    if holds:
        run_release(tmp_path, study, allow_weak=True)
    else:
        with pytest.raises(ThresholdError, match=r"hit_count.*leaks\. It is 3 \(n = 30\)"):
            run_release(tmp_path, study, allow_weak=True)
    assert (tmp_path / "releases/spring/bundle").exists() == holds


def test_rows_with_hits_are_withheld_only_by_choice_and_the_card_says_what_that_costs(tmp_path, study):
    study["thresholds"] = [NO_HITS]
    with pytest.raises(ThresholdError):
        run_release(tmp_path, study, allow_weak=True)
    study["release"]["withhold_hits"] = True
    run_release(tmp_path, study, repair_again=True)
    data, card = bundle(tmp_path)
    assert data["text"].tolist() == ["Something is broken."] * 27
    assert sorted(listed(tmp_path, "withheld.csv")["original_id"]) == ["1", "2", "3"]
    assert listed(tmp_path, "id-map.csv")["id"].tolist() == data["id"].tolist()
    assert "Another 3 were withheld" in card and "lies outside the guarantee" in card


@pytest.mark.slow
def test_a_listed_name_that_the_tagger_misses_is_masked_before_the_noise(tmp_path, study):
    tickets = pd.read_csv(tmp_path / "tickets.csv").head(3)
    tickets.loc[0, ["customer", "text"]] = "Will Garden", "the kettle will garden ordered is broken"
    tickets.to_csv(tmp_path / "tickets.csv", index=False)
    study["mechanisms"] = {"own": {"kind": "cmp", "epsilons": [1], "redact_first": True}}
    study |= {"vectors": {"source": "minilm", "size": 6000}, "thresholds": [NO_HITS]}
    study["release"] |= {"document_epsilon": 1e9, "max_token_epsilon": 1e6}
    run_release(tmp_path, study, allow_weak=True)
    assert listed(tmp_path, "hits.csv").empty and not bundle(tmp_path)[0]["text"].str.contains("garden").any()


def test_a_column_that_holds_the_text_in_all_rows_but_one_is_refused(tmp_path, study):
    study["release"]["columns"] = ["html"]
    with pytest.raises(InputError, match='"html" holds the original text in 29 of 30 rows'):
        run_release(tmp_path, study, allow_weak=True, allow_column_hits=True)


def test_a_column_that_names_some_customers_is_counted_and_needs_a_flag(tmp_path, study):
    tickets = pd.read_csv(tmp_path / "tickets.csv")
    named = sum(row.customer in row.subject for row in tickets.itertuples())
    study["release"]["columns"] = ["subject"]
    with pytest.raises(InputError, match=f'"subject" holds a known identifier in {named} rows.*--allow-column-hits'):
        run_release(tmp_path, study, allow_weak=True)
    assert not (tmp_path / "releases/ledger.jsonl").exists()
    run_release(tmp_path, study, allow_weak=True, allow_column_hits=True)
    assert f"{named} whose subject holds a known identifier" in bundle(tmp_path)[1]


@pytest.mark.slow
def test_names_in_a_column_are_seen_though_the_dataset_lists_no_identifiers(tmp_path, study, real_scorers):
    study["datasets"]["tickets"] = {"path": "tickets.csv"}
    study["release"] |= {"columns": ["subject"], "withhold_hits": True}
    with pytest.raises(InputError, match=r'"subject" seems to name a person.*--allow-column-hits'):
        run_release(tmp_path, study, allow_weak=True, dry_run=True)


@pytest.mark.slow
def test_country_codes_are_accepted_and_a_refused_column_shows_its_values_in_private(tmp_path, study, real_scorers):
    countries = [code for code in Locale("en").territories if code.isalpha()][:22]
    countries += ["AUT", "DEU", "FRA", "GBR", "NOR", "POL", "SWE", "TUR"]
    tickets = pd.read_csv(tmp_path / "tickets.csv").assign(country=countries, school=["Leeds", "Maria Montessori"] * 15)
    tickets.to_csv(tmp_path / "tickets.csv", index=False)
    study["release"]["columns"] = ["country", "school"]
    for asked in (False, True):
        said = []
        with pytest.raises(InputError, match=r'unprotected\. The column "school" seems.*leaks\.csv') as refused:
            run_release(tmp_path, study, allow_weak=True, dry_run=True, said=said, show_secrets=asked)
        assert ("Maria Montessori" in f"{said}{refused.value}") == asked
    assert listed(tmp_path, "leaks.csv")[["column", "text"]].to_numpy().tolist() == [["school", "Maria Montessori"]]
    (tmp_path / "ignore.txt").write_text("maria montessori\n")
    study["datasets"]["tickets"]["ignore"] = "ignore.txt"
    assert "dry run" in run_release(tmp_path, study, allow_weak=True, dry_run=True)


def test_a_kind_of_hit_that_is_not_sought_cannot_be_gated(tmp_path, study):
    del study["datasets"]["tickets"]["sensitive_terms"]
    study["thresholds"] = [NO_HITS | {"where": {"method": "sensitive_term"}}]
    with pytest.raises(InputError, match='no method "sensitive_term"'):
        run_release(tmp_path, study, allow_weak=True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<p>The <b>kettle</b> that you sent me last week is broken &amp; leaks all over the floor</p>", True),
        ("THE KETTLE THAT YOU SENT ME LAST WEEK…", True),
        ("Kettle is broken", False),
        ("", False),
    ],
)
def test_a_quotation_is_a_run_of_words(text, expected):
    assert quotes(text, "The kettle that you sent me last week is broken & leaks all over the floor.") == expected

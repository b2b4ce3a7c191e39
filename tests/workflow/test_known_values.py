import pandas as pd
import pytest

from support.studies import ROOT, save, summary, veilcheck


@pytest.mark.slow
def test_known_values_fail_a_threshold_and_are_stored_with_the_corpus_alone(tmp_path):
    tickets = pd.read_csv(ROOT / "tests/score/corpus/tickets.csv")
    tickets.assign(email=[f"zorblat{n % 2}@example.org" for n in tickets.index]).to_csv(tmp_path / "tickets.csv")
    (tmp_path / "terms.txt").write_text("ASTHMA\nquinsy\n")
    known = {"identifiers": ["customer", "email"], "sensitive_terms": "terms.txt"}
    study = {
        "datasets": {"tickets": {"path": "tickets.csv", "author": "email", **known}},
        "mechanisms": {"identity": {}},
        "score": {"metrics": ["identifiers"]},
        "thresholds": [{"metric": "known_identifier_survival", "max": 0.2}],
    }
    said = veilcheck("run", save(tmp_path, study), status=3)
    assert "known_identifier_survival at dataset=tickets, mechanism=identity" in said and ": leaks." in said
    assert "not measured" in said
    (terms,) = summary(tmp_path, "corpus", metric="sensitive_term_survival", stage="sanitized", versus="none")
    assert float(terms["value"]) == 1

    assert "Known identifiers still in the text" in (tmp_path / "results/report.html").read_text(encoding="utf-8")
    made = [path for path in tmp_path.glob("*/**/*") if path.is_file() and path.parent.name != "corpus"]
    for path in made:
        content = pd.read_parquet(path).to_csv().encode() if path.suffix == ".parquet" else path.read_bytes()
        assert b"zorblat" not in content and b"quinsy" not in content, path

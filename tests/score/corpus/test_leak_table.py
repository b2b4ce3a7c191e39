import csv

import pandas as pd

from support.studies import ROOT
from veilcheck.base.tables import read_csv, write_csv
from veilcheck.report.left import what_is_left
from veilcheck.score.corpus.leak_table import COLUMNS, leak_table, read_leaks
from veilcheck.score.corpus.leaks import Leak, encode

KEY = {"dataset": "notes", "mechanism": "mine", "budget": "none", "epsilon": "none"}
TEXT = "=HYPERLINK(1) In Leeds, \x1b[2JRossi is expecting."


def observed(name, stage, **words):
    spans = [Leak.at(TEXT, TEXT.index(word), TEXT.index(word) + len(word), kind) for kind, word in words.items()]
    return {"stage": stage, "reconstructor": "none", "repeat": 0, "id": name, "leaks": encode(spans)}


def table():
    rows = [
        observed("a", "sanitized", place="Leeds", code="=HYPERLINK(1)", **{"attribute=pregnant": "expecting"}),
        observed("b", "sanitized", person="Rossi", place="Leeds"),
        observed("b", "sanitized", person="Rossi"),
        observed("c", "sanitized"),
        observed("d", "original", person="Rossi"),
    ]
    return leak_table([(KEY, pd.DataFrame(rows))])


def test_each_span_of_protected_text_is_listed_once_and_people_come_first():
    assert table()[["id", "kind"]].to_numpy().tolist() == [
        ["b", "person"], ["a", "code"], ["a", "attribute=pregnant"], ["a", "place"], ["b", "place"],
    ]  # fmt: skip
    assert all(TEXT[leak.start : leak.end] == leak.text for leak in table().itertuples())


def test_no_cell_is_a_formula(tmp_path):
    write_csv(table(), tmp_path / "leaks.csv")
    with (tmp_path / "leaks.csv").open(newline="") as file:
        assert not [cell for row in csv.reader(file) for cell in row if cell.startswith("=")]
    assert "=HYPERLINK(1)" in set(read_csv(tmp_path / "leaks.csv")["text"])


def test_the_terminal_gets_counts_and_words_only_on_request():
    counted, quoted = ("\n".join(what_is_left(table(), "leaks.csv", quoted=asked)) for asked in (False, True))
    assert "person 1, code 1, attribute=pregnant 1, place 2" in counted and "leaks.csv" in counted
    assert "Rossi" not in counted and 'row b, person: "Rossi"' in quoted and "\x1b" not in quoted


def test_score_files_of_the_first_release_give_an_empty_table():
    found = read_leaks((ROOT / "tests/format-1/results/scores/corpus").rglob("*.parquet"))
    assert found.empty and list(found) == COLUMNS

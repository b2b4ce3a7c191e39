import csv

import pandas as pd
import pytest

from support.studies import corpus_study, veilcheck

FILES = ["evaluate", "notes.csv", "theirs.jsonl", "--text", "body"]


@pytest.fixture
def notes(tmp_path):
    corpus_study(tmp_path)
    return pd.read_csv(tmp_path / "notes.csv")


def save(folder, frame):
    frame[["id", "body"]].to_json(folder / "theirs.jsonl", orient="records", lines=True)


def test_two_files_give_a_report_and_rows_are_paired_by_id(tmp_path, notes):
    save(tmp_path, notes.assign(body=notes["body"].str.split().str[:10].str.join(" ")).iloc[::-1])
    arguments = [*FILES, "--id", "id", "--author", "writer", "--metric", "recovery", "--metric", "attack"]
    said = veilcheck(*arguments, cwd=tmp_path)
    assert said.rstrip().endswith(f"Report: {tmp_path}/evaluation/report.html")
    with (tmp_path / "evaluation/summary/corpus.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if (row["stage"], row["metric"]) == ("sanitized", "token_recovery")]
    assert [(float(row["value"]), row["n"]) for row in rows] == [(pytest.approx(10 / 13), "150")]
    assert {path.name for path in tmp_path.iterdir()} == {"notes.csv", "vectors.txt", "theirs.jsonl", "evaluation"}
    assert "Nothing to be done" in veilcheck(*arguments, cwd=tmp_path)


def test_rows_that_failed_by_their_status_or_by_their_words_are_counted_as_missing(tmp_path, notes):
    theirs = notes.assign(worked=True)
    theirs.loc[100:, "worked"] = False
    theirs.loc[50:99, "body"] = "I'm sorry, but I can't help with that."
    theirs.to_json(tmp_path / "theirs.jsonl", orient="records", lines=True)
    said = veilcheck(*FILES, "--status", "worked", "--metric", "recovery", cwd=tmp_path)
    assert "no usable text for 100 of 150 documents (50 refused, 50 unscored)" in said
    rows = pd.read_csv(tmp_path / "evaluation/summary/corpus.csv").query("stage == 'sanitized'")
    (recovery,) = rows.query("metric == 'token_recovery' and method == 'aligned'").itertuples()
    assert recovery.value == 1 and "largely_unscored" in recovery.flags


@pytest.mark.parametrize(
    ("rows", "flags", "said"),
    [
        (slice(None, None, -1), [], "seem to be in another order"),
        (
            slice(1, None),
            [],
            "150 original texts and 149 protected ones. Name the column that pairs the rows with --id",
        ),
        (slice(1, None), ["--id", "id"], 'no row for 1 of 150 ids, such as "n0"'),
        (slice(None), ["--author", "name"], "Set --author to one of them"),
        (slice(None), ["--status", "state"], "Set --status to one of them"),
        (slice(None), ["--encoding", "klingon"], "klingon"),
        (slice(None), ["--output", "."], "Name another folder with --output"),
    ],
)
def test_files_that_do_not_fit_are_refused_before_any_result(tmp_path, notes, rows, flags, said):
    save(tmp_path, notes.iloc[rows])
    assert said in veilcheck(*FILES, *flags, cwd=tmp_path, status=2)
    assert not (tmp_path / "evaluation").exists()

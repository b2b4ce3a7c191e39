import csv
import json
import math
from datetime import datetime

import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from veilcheck.base.errors import InputError
from veilcheck.base.tables import restore
from veilcheck.corpus.records import read_records
from veilcheck.corpus.values import as_text
from veilcheck.corpus.writers import write_records

SUFFIXES = ["csv", "tsv", "json", "jsonl", "parquet", "xlsx", "csv.gz", "jsonl.gz", "parquet.gz"]
AWKWARD = [
    "None",
    "N/A",
    "",
    "a\rb",
    "a\u2028b",
    '"quoted", twice',
    " é\n👩‍🔧\t",
    "\x0b\x1b[0m",
    "_x000D_",
    "007",
    "#N/A",
]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_awkward_texts_come_back_exactly(tmp_path, suffix):
    path = tmp_path / f"out.{suffix}"
    write_records(path, ({"id": number, "text": text} for number, text in enumerate(AWKWARD)))
    assert [as_text(record.values["text"]) for record in read_records(path, expect=["text"])] == AWKWARD


@given(st.lists(st.text("a ,;|\t\n\"'=é", max_size=8), min_size=1, max_size=5), st.sampled_from(["csv", "tsv"]))
def test_any_text_comes_back_from_a_table(tmp_path_factory, texts, suffix):
    path = tmp_path_factory.mktemp("table") / f"out.{suffix}"
    write_records(path, ({"id": number, "text": text} for number, text in enumerate(texts)))
    assert [restore(record.values["text"]) for record in read_records(path, expect=["text"])] == texts


def test_a_spreadsheet_runs_no_text_as_a_formula(tmp_path):
    for suffix in ("csv", "xlsx"):
        write_records(tmp_path / f"out.{suffix}", [{"=name": "=1+1", "number": -3}])
    assert list(csv.reader((tmp_path / "out.csv").read_text().splitlines())) == [["'=name", "number"], ["'=1+1", "-3"]]
    cells = [cell for row in load_workbook(tmp_path / "out.xlsx").active for cell in row]
    assert [(cell.value, cell.data_type) for cell in cells] == [
        ("=name", "s"),
        ("number", "s"),
        ("=1+1", "s"),
        (-3, "n"),
    ]


def test_late_columns_and_late_types_are_kept(tmp_path):
    last = {"whole": 2, "real": 2.5, "mixed": "x", "long": 10**20, "late": True}
    write_records(tmp_path / "out.parquet", [*[{"whole": 1, "real": 1, "mixed": 1, "long": 1}] * 5000, last])
    rows = pq.read_table(tmp_path / "out.parquet").to_pylist()
    assert rows[0] == {"whole": 1, "real": 1.0, "mixed": "1", "long": "1", "late": None}
    assert rows[-1] == last | {"long": str(10**20)}


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_long_id_keeps_every_digit_beside_a_gap_or_a_fraction(tmp_path, suffix):
    path, long = tmp_path / f"out.{suffix}", 1234567890123456789
    write_records(path, [{"text": "a", "id": long, "mixed": long}, {"text": "b", "id": None, "mixed": 0.5}])
    rows = [[as_text(value) for value in record.values.values()] for record in read_records(path, expect=["text"])]
    assert rows == [["a", str(long), str(long)], ["b", "", "0.5"]]


@pytest.mark.parametrize("suffix", ["xlsx", "parquet"])
def test_a_time_stays_a_time_where_the_format_has_them(tmp_path, suffix):
    record = {"text": "a", "sent": datetime(2024, 3, 1, 12, 30)}
    write_records(tmp_path / f"out.{suffix}", [record])
    assert [each.values for each in read_records(tmp_path / f"out.{suffix}")] == [record]


def test_json_lines_are_strict_json_and_one_line_each(tmp_path):
    write_records(tmp_path / "out.jsonl", [{"text": "a\u2028b\ud83d", "score": math.nan}])
    (line,) = (tmp_path / "out.jsonl").read_text("utf-8").splitlines()
    assert json.loads(line) == {"text": "a\u2028b\ufffd", "score": None}


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path, suffix):
    def interrupted():
        yield {"text": "first"}
        raise KeyboardInterrupt

    path = tmp_path / f"out.{suffix}"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_records(path, interrupted())
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_a_text_that_excel_would_cut_is_refused(tmp_path):
    with pytest.raises(InputError, match="Record 2 does not fit"):
        write_records(tmp_path / "out.xlsx", [{"text": "short"}, {"text": "x" * 40_000}])


@pytest.mark.parametrize("name", ["out.doc", "out", "out.xlsx.gz"])
def test_an_unknown_suffix_is_refused_before_any_work(tmp_path, name):
    records = iter([{"text": "first"}])
    with pytest.raises(InputError, match=r"End it with \.csv"):
        write_records(tmp_path / name, records)
    assert next(records) == {"text": "first"}

import csv

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from veilcheck.base import tables
from veilcheck.base.errors import InputError


def test_a_table_keeps_its_texts_and_its_metadata(tmp_path):
    frame = pd.DataFrame({"id": ["007", "7"], "text": ["None", "a\rb\u2028"]})
    tables.write_table(frame, tmp_path / "a=b" / "t.parquet", {"seed": 3})
    assert tables.read_table(tmp_path / "a=b" / "t.parquet").equals(frame)
    assert tables.read_metadata(tmp_path / "a=b" / "t.parquet") == {"seed": 3, "format_version": 1}


def test_a_newer_format_or_a_damaged_file_is_refused(tmp_path, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(tables, "FORMAT_VERSION", 99)
        tables.write_table(pd.DataFrame({"a": [1]}), tmp_path / "t.parquet", {})
    with pytest.raises(InputError, match="Upgrade"):
        tables.read_table(tmp_path / "t.parquet")
    (tmp_path / "t.parquet").write_bytes(b"PAR1")
    with pytest.raises(InputError, match="damaged"):
        tables.read_table(tmp_path / "t.parquet")


def test_formulas_stay_text_and_numbers_stay_numbers(tmp_path):
    texts = ["=1+1", "@SUM(A1)", " -2+3", "\tx", "none", "-0.5"]
    tables.write_csv(pd.DataFrame({"name": texts, "value": -0.25}), tmp_path / "s.csv")
    with (tmp_path / "s.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["name"] for row in rows] == ["'=1+1", "'@SUM(A1)", "' -2+3", "'\tx", "none", "-0.5"]
    assert {row["value"] for row in rows} == {"-0.25"}
    assert tables.read_csv(tmp_path / "s.csv")["name"].tolist() == texts


@given(st.text("'=+-@ \t1a", max_size=5))
def test_defusing_can_be_undone(text):
    assert tables.restore(tables.defuse(text)) == text

import csv
import json
import logging
import sys
from decimal import Decimal
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from support.standin import StandIn
from support.vectors import SENTENCE, toy_vectors, write_glove
from veilcheck.cli.main import main


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs a command in a folder that holds vectors.txt and in.csv, and gives its status and its two outputs."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("VEILCHECK_CACHE", str(tmp_path / ".cache"))
    write_glove(tmp_path / "vectors.txt", toy_vectors())
    rows = [["id", "Body Text", "user"], ["007", SENTENCE, "Ann"], ["7", "", "=1+1"], ["8", "Call Zorblat", "N/A"]]
    with (tmp_path / "in.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["veilcheck", *line.split()])
        monkeypatch.setattr(logging.getLogger("veilcheck"), "handlers", [])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        return stop.value.code, " ".join(out.split()), err

    return run


OPTIONS = "--mechanism cmp --vectors vectors.txt --text body_text"


def test_the_text_is_sanitized_and_the_rest_is_kept_with_a_warning(command):
    status, out, err = command(f"sanitize in.csv out.parquet {OPTIONS} --epsilon 1e6 --guarantee promise.json")
    assert status == 0
    assert pd.read_parquet("out.parquet").to_dict("list") == {
        "id": ["007", "7", "8"],
        "Body Text": [SENTENCE.lower(), "", "call [unk]"],
        "user": ["Ann", "=1+1", "N/A"],
    }
    assert "not sanitized: id, user." in err
    assert "1 of 3 texts came out mostly unchanged" in err
    assert "B = 7666666" in out
    assert json.loads(Path("promise.json").read_text(encoding="utf-8"))["totals"]["unknown"] == 1


def test_parquet_keeps_the_type_and_value_of_every_other_column(command):
    kept = {
        "id": pa.array([1234567890123456789, None]),
        "unsigned": pa.array([2**64 - 1, 0], pa.uint64()),
        "sent": pa.array([1_700_000_000_123_456_789, None], pa.timestamp("ns", "Europe/Paris")),
        "day": pa.array([19_000, None], pa.date32()),
        "tags": pa.array([["a", "b"], []]),
        "price": pa.array([Decimal("1.10"), None]),
        "score": pa.array([0.1, None], pa.float32()),
        "raw": pa.array([b"\xff", b""]),
        "kind": pa.array(["x", "y"]).dictionary_encode(),
        "counts": pa.array([[("a", 1)], None], pa.map_(pa.string(), pa.int8())),
        "tensor": pa.array([[1, 2], [3, 4]], pa.list_(pa.int8(), 2)).cast(pa.fixed_shape_tensor(pa.int8(), [1, 2])),
        "nothing": pa.array([None, None], pa.int16()),
    }
    users = pa.array([{"bio": 7, "age": 30}, None], pa.struct({"bio": pa.int8(), "age": pa.int8()}))
    pq.write_table(pa.table({"body_text": ["Call Zorblat", None], "user": users, **kept}), "in.parquet")
    assert command(f"sanitize in.parquet out.parquet {OPTIONS} --text user.bio --epsilon 1e6")[0] == 0
    written = pq.read_table("out.parquet")
    assert written.select(list(kept)).equals(pq.read_table("in.parquet").select(list(kept)))
    assert written["body_text"].to_pylist() == ["call [unk]", None]
    assert written["user"].to_pylist() == [{"bio": "[unk]", "age": 30}, None]
    assert written["user"].type["age"].type == pa.int8()


def test_a_file_is_read_in_the_encoding_that_is_named(command):
    Path("in.csv").write_bytes("body_text,город\ncall,Москва\n".encode("cp1251"))
    assert command(f"sanitize in.csv out.csv {OPTIONS} --epsilon 1e6 --encoding cp1251")[0] == 0
    assert Path("out.csv").read_text("utf-8") == "body_text,город\ncall,Москва\n"
    status, _, err = command(f"sanitize in.csv out.csv {OPTIONS} --epsilon 1 --encoding russian")
    assert (status, 'no text encoding "russian"' in err) == (2, True)


@pytest.mark.parametrize("column", ["body_text", "missing"])
def test_escape_codes_in_names_never_reach_the_terminal(command, column):
    Path("\x1b[1m.csv").write_bytes(f"{column},\x1b[2J,id\ncafé,1,1\n\n".encode("cp1252"))
    _, out, err = command(f"sanitize \x1b[1m.csv \x1b[3m.csv {OPTIONS} --epsilon 1")
    assert "\x1b" not in out + err
    assert r"\x1b[2J" in err


def test_the_longest_file_name_is_written_and_a_longer_one_refused(command):
    assert command(f"sanitize in.csv {'x' * 251}.csv {OPTIONS} --epsilon 1")[0] == 0
    assert len(pd.read_csv(f"{'x' * 251}.csv")) == 3
    status, _, err = command(f"sanitize in.csv {'é' * 126}.csv {OPTIONS} --epsilon 1")
    assert (status, "Choose a shorter one" in err) == (2, True)


def test_a_seed_repeats_the_result_and_no_seed_does_not(command):
    for name, seed in (("a", "--seed 3"), ("b", "--seed 3"), ("c", ""), ("d", "")):
        assert ("not for release" in command(f"sanitize in.csv {name}.jsonl {OPTIONS} --epsilon 1 {seed}")[1]) == bool(
            seed
        )
    a, b, c, d = (Path(f"{name}.jsonl").read_bytes() for name in "abcd")
    assert a == b
    assert len({a, c, d}) == 3


def test_many_batches_keep_their_order_and_share_one_budget(command):
    Path("in.jsonl").write_text(
        "".join(json.dumps({"n": n, "text": f"w{n % 100} " * (1 + n // 1500)}) + "\n" for n in range(3000))
    )
    assert (
        "B = 1500000,"
        in command("sanitize in.jsonl out.csv --mechanism santext --vectors vectors.txt --epsilon 1e6")[1]
    )
    written = pd.read_csv("out.csv")
    assert written["n"].tolist() == list(range(3000))
    assert written["text"].str.split().str[0].tolist() == [f"w{n % 100}" for n in range(3000)]


def test_no_spelling_or_type_of_the_column_slips_through(command):
    records = [
        {"text": "Zorblat", "user": {"bio": "Zorblat"}},
        {"Text ": "Zorblat"},
        {"text": 5550142},
        {"text": None},
        {"n": 1},
    ]
    Path("in.json").write_text(json.dumps(records))
    assert (
        command(
            "sanitize in.json out.json --mechanism cmp --vectors vectors.txt --epsilon 1e6 --text text --text user.bio"
        )[0]
        == 0
    )
    assert json.loads(Path("out.json").read_text()) == [
        {"text": "[unk]", "user": {"bio": "[unk]"}},
        {"Text ": "[unk]"},
        {"text": "[unk]"},
        {"text": None},
        {"n": 1},
    ]


@pytest.mark.parametrize("value", [["Zorblat"], {"inner": "Zorblat"}])
def test_a_text_that_is_a_list_or_an_object_is_refused(command, value):
    Path("in.jsonl").write_text(f'{{"text": "the"}}\n{json.dumps({"text": value})}\n')
    status, _, err = command("sanitize in.jsonl out.jsonl --mechanism identity")
    assert (status, Path("out.jsonl").exists()) == (2, False)
    assert 'line 2: "text" holds several values' in err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        *(
            (f"in.csv out.csv {OPTIONS} --epsilon {bad}", "must be a finite number above 0")
            for bad in (0, -1, "nan", "inf")
        ),
        (f"in.csv out.csv {OPTIONS} --epsilon 0.01", "budget of 0"),
        (f"in.csv out.csv {OPTIONS} --epsilon 1 --vectors cut.txt", "cut.txt, line 2 has"),
        (f"in.csv out.csv {OPTIONS} --epsilon 1 --parameter lambda=0.5", 'cmp takes no "lambda"'),
        (f"in.csv out.csv {OPTIONS} --epsilon 1 --parameter epsilons=9", 'takes no "epsilons"'),
        (f"in.csv out.doc {OPTIONS} --epsilon 1", "End it with .csv"),
        (f"in.csv ./in.csv {OPTIONS} --epsilon 1", "would change in.csv"),
        (f"in.csv out.csv {OPTIONS} --epsilon 1 --guarantee vectors.txt", "would change"),
        (f"absent.csv out.csv {OPTIONS} --epsilon 1", "absent.csv"),
        ("in.csv out.csv --mechanism identity", "It has: id, Body Text, user. Set --text"),
    ],
)
def test_a_mistake_gets_one_message_and_leaves_nothing_behind(command, line, message):
    Path("cut.txt").write_text("a 0.1 0.2\nb 0.3")
    before = {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}
    status, _, err = command(f"sanitize {line}")
    assert (status, err.count("\n")) == (2, 1)
    assert message in err
    assert {path: path.read_bytes() for path in Path().iterdir() if path.is_file()} == before


def test_the_audit_says_that_passing_proves_nothing_and_fails_on_a_refuted_claim(command):
    status, out, _ = command("audit --mechanism vickrey --parameter t=0.25 --draws 1000 --seed 0")
    assert (status, "Passing proves nothing" in out) == (0, True)
    status, out, err = command("audit --mechanism cmp --coverage paper --draws 1000 --seed 0")
    assert (status, "REFUTED unknown words" in out, "Do not rely on it" in err) == (1, True, True)


SKIPS = """import veilcheck
class Skips(veilcheck.DocumentMechanism):
    def __init__(self, word):
        self.word = word
    def rewrite(self, texts, epsilons, generators):
        return [None if self.word in text else text[:3] for text in texts]
"""


def test_a_row_that_a_document_mechanism_fails_on_is_emptied_and_counted(command, monkeypatch):
    monkeypatch.setattr("sys.path", list(sys.path))
    Path("mine.py").write_text(SKIPS)
    status, out, err = command(
        "sanitize in.csv out.parquet --text body_text --mechanism mine:Skips --parameter word=Zo"
    )
    assert status == 0 and pd.read_parquet("out.parquet")["Body Text"].tolist() == ["Ask", "", ""]
    assert "failed on 1 of 3 texts" in err and "states no privacy guarantee" in out and "table" not in out
    status, _, err = command("sanitize in.csv none.csv --text body_text --mechanism mine:Skips --parameter word=a")
    assert status == 1 and "nothing was written" in err and not Path("none.csv").exists()
    status, _, err = command("audit --mechanism mine:Skips --parameter word=a")
    assert status == 2 and "claims nothing" in err


def test_a_column_that_holds_the_text_too_is_named_in_a_warning(command):
    pd.DataFrame({"text": [SENTENCE] * 3, "html": ["", *[f"<p>{SENTENCE}</p>"] * 2], "tag": "x"}).to_csv("html.csv")
    _, _, err = command("sanitize html.csv out.csv --mechanism cmp --epsilon 1 --vectors vectors.txt")
    assert 'The column "html" holds the original text, or a passage of it, in 2 rows' in " ".join(err.split())
    assert 'column "tag"' not in err


def test_an_llm_rewrites_a_file_and_is_not_asked_twice(command):
    with StandIn(lambda body: "Someone wrote.") as server:
        llm = json.dumps({"provider": "compatible", "model": "m", "base_url": server.base_url}, separators=(",", ":"))
        for _ in range(2):
            status, out, _ = command(f"sanitize in.csv out.parquet --text body_text --mechanism llm --llm {llm}")
    assert status == 0 and len(server.requests) == 2 and "no privacy guarantee" in out
    assert pd.read_parquet("out.parquet")["Body Text"].tolist() == ["Someone wrote.", "", "Someone wrote."]

import csv
import gzip
import io
import json
import re
import traceback
import tracemalloc
from functools import partial

import pandas as pd
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from veilcheck.base import decoding
from veilcheck.base.errors import InputError
from veilcheck.corpus.documents import read_cells
from veilcheck.corpus.formats import delimited, json_stream
from veilcheck.corpus.records import find_column, read_records

ROWS = [
    {"id": "007", "user": "Zoë", "body": 'She said "no"; then, left | early'},
    {"id": "7", "user": "Bob", "body": "Two lines\nand a\ttab"},
    {"id": "8", "user": "Bob", "body": "N/A"},
]
EXPECT = ("id", "user", "body")


@pytest.fixture
def read(tmp_path):
    def save_and_read(name, content, expect=EXPECT, **more):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return [record.values for record in read_records(path, expect=expect, **more)]

    return save_and_read


def table(**dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows([EXPECT, *(row.values() for row in ROWS)])
    return text.getvalue()


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(list(row))
    book.save(file)
    return file.getvalue()


CELLS = [EXPECT, *(row.values() for row in ROWS)]
LINES = "".join(json.dumps(row) + "\n" for row in ROWS)
FORMS = {
    "plain.csv": table(),
    "semicolons.csv": table(delimiter=";"),
    "pipes.dat": table(delimiter="|"),
    "quoted.CSV": table(quoting=csv.QUOTE_ALL),
    "tabs.tsv": table(delimiter="\t"),
    "excel-unicode.txt": table(delimiter="\t").replace("\n", "\r\n").encode("utf-16"),
    "windows.csv": table().replace("\n", "\r\n").encode("cp1252"),
    "old-mac.csv": table().replace("\n", "\r"),
    "hint.csv": "\ufeffsep=;\n" + table(delimiter=";"),
    "title.csv": 'Reviews, "March"; draft\n,,\n\n' + table() + ",,\n\n",
    "spaced-names.csv": table().replace("id,user,body", " id ,user , body"),
    "spaced-fields.csv": "id, user, body\n"
    + "".join(table(quoting=csv.QUOTE_ALL).partition("\n")[2].replace('","', '", "')),
    "totals.csv": table() + "Total,3,\n",
    "packed.csv.gz": gzip.compress(table().encode()),
    "lines.jsonl": LINES,
    "lines.json": "\n" + LINES.replace("\n", "\r\n\r\n"),
    "lines.txt": LINES,
    "list.json": json.dumps(ROWS),
    "indented.jsonl": json.dumps(ROWS, indent=2),
    "envelope.json": json.dumps({"id": "export-1", "count": 3, "data": ROWS}),
    "by-id.json": json.dumps({row["id"]: {"user": row["user"], "body": row["body"]} for row in ROWS}),
    "columns.json": pd.DataFrame(ROWS).to_json(),
    "split.json": pd.DataFrame(ROWS).to_json(orient="split"),
    "list.yaml": yaml.safe_dump(ROWS),
    "wrapped.yml": yaml.safe_dump({"reviews": ROWS}),
    "table.parquet": pd.DataFrame(ROWS).to_parquet(),
    "table.parquet.gz": gzip.compress(pd.DataFrame(ROWS).to_parquet()),
    "book.xlsx": workbook(Data=CELLS),
    "cover.xlsx": workbook(About=[["Exported in March"]], Data=[["Reviews"], [], *CELLS]),
    "book-misnamed.csv": workbook(Data=CELLS),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_reads_like_the_clean_file(read, name):
    assert read(name, FORMS[name]) == ROWS


def test_whatever_is_skipped_is_noted(read):
    notes = []
    assert read("a.csv", "Reviews\n" + table() + ",,\n\ufeff" + table() + "Total,6,\n", notes=notes) == ROWS * 2
    assert notes == [
        "Skipped 1 row above the header, which is on line 2.",
        "Skipped the totals on line 13.",
        "Skipped 1 empty row.",
        "Skipped 1 repeat of the header.",
    ]


def test_without_a_list_for_notes_they_are_warnings(read, caplog):
    read("a.csv", table() + "\n")
    assert "a.csv: Skipped 1 empty row." in caplog.text


@pytest.mark.parametrize(
    ("name", "places"),
    [
        ("title.csv", ["line 5", "line 6", "line 8"]),
        ("indented.jsonl", ["line 2", "line 7", "line 12"]),
        ("list.json", ["line 1", "line 1, record 2", "line 1, record 3"]),
        ("cover.xlsx", ["row 4", "row 5", "row 6"]),
    ],
)
def test_a_place_is_where_an_editor_shows_the_record(read, tmp_path, name, places):
    read(name, FORMS[name])
    assert [record.place for record in read_records(tmp_path / name, expect=EXPECT)] == places


def test_in_a_single_column_separators_are_text(read):
    texts = ["Well, yes; no", "a\tb", "", "x, y"]
    assert read("a.csv", 'body\nWell, yes; no\na\tb\n""\n"x, y"\n') == [{"body": text} for text in texts]


@pytest.mark.parametrize("texts", [['"Great" film', "ok"], ['"Never closed', "ok", 'a 12"']])
def test_quotation_marks_in_unquoted_tsv_are_text(read, texts):
    rows = read("a.tsv", "id\tbody\n" + "".join(f"1\t{text}\n" for text in texts))
    assert [row["body"] for row in rows] == texts


def test_a_value_that_looks_like_the_wanted_name_is_no_header(read):
    rows = read("a.csv", "id,kind,words\n1,text,Hello\n2,image,Bye\n", expect=["text"])
    assert [row["words"] for row in rows] == ["Hello", "Bye"]


def test_columns_without_a_name_or_with_the_same_name_are_kept(read):
    assert read("a.csv", ",body,x,x,\n0,Hi,1,2,\n") == [{"column 1": "0", "body": "Hi", "x": "1", "x (column 4)": "2"}]


def test_a_text_file_without_a_header_has_a_document_a_line(read):
    assert read("a.txt", "One, two\n\nThree, four\n", expect=["text"]) == [
        {"text": "One, two"},
        {"text": "Three, four"},
    ]


@pytest.mark.parametrize("stray", ["text", "Text", "text, please", "id;text"])
@pytest.mark.parametrize("at", [1, 2, 4])
def test_a_line_that_looks_like_a_header_drops_no_document_above_it(read, stray, at):
    lines = ["The parcel came late.", "Please call me back.", "The driver was kind.", "I want a refund."]
    lines.insert(at, stray)
    assert read("a.txt", "\n".join(lines), expect=["text"]) == [{"text": line} for line in lines]


def test_the_header_of_a_single_column_is_its_first_line(read):
    expected = [{"remark": "Late"}, {"remark": "text"}, {"remark": "Kind"}]
    assert read("a.csv", "\nremark\nLate\ntext\nKind\n", expect=["text"]) == expected
    assert read("a.xlsx", workbook(Data=[["remark"], ["Late"], ["text"], ["Kind"]]), expect=["text"]) == expected


def test_a_text_file_may_have_a_title_above_its_table(read):
    assert read("a.txt", "Reviews\n\n" + table(delimiter="\t")) == ROWS


@pytest.mark.parametrize("last", ["Total: 42", "Total 42", "Sum 1,200", "Total"])
def test_a_last_text_that_speaks_of_a_total_is_a_document(read, last):
    assert read("a.csv", f'body,user\nLate,ann\n"{last}",\n') == [
        {"body": "Late", "user": "ann"},
        {"body": last, "user": ""},
    ]


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_a_survey_exports_three_header_rows_are_no_responses(read, name):
    rows = [["id", "body"], ["Response ID", "What could we do?"], ['{"ImportId":"_recordId"}', '{"ImportId":"QID1"}']]
    rows += [["R_0", "Shorter queues."], ["R_1", "Nothing."]]
    content = workbook(Data=rows) if name == "a.xlsx" else pd.DataFrame(rows).to_csv(header=False, index=False)
    notes = []
    assert [row["id"] for row in read(name, content, notes=notes)] == ["R_0", "R_1"]
    assert notes[0].startswith("Skipped 2 more header rows of a survey export")


@pytest.mark.parametrize("rows_above", [0, 300])
@pytest.mark.parametrize("field", ["x" * 1001, '"' + "xxxx\n" * 300 + '"', '"' + ("x" * 600 + "\n") * 2 + '"'])
def test_a_field_beyond_the_limit_is_refused(read, monkeypatch, request, field, rows_above):
    request.addfinalizer(partial(csv.field_size_limit, csv.field_size_limit(1000)))
    monkeypatch.setattr(decoding, "MAX_LINE", 1000)
    monkeypatch.setattr(decoding, "_CHUNK", 100)
    monkeypatch.setattr(delimited, "MAX_LINE", 1000)
    with pytest.raises(InputError, match=r"a\.csv.* over [\d,]+ characters"):
        read("a.csv", "id,body\n" + "1,ok\n" * rows_above + f"2,{field}\n")


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.csv", "text\nЁж"), ("a.txt", "Ёж"), ("a.jsonl", '{"text": "Ёж"}'), ("a.yaml", "- text: Ёж")],
)
def test_a_named_encoding_reaches_every_format(read, name, content):
    assert read(name, content.encode("cp1251"), expect=["text"], encoding="cp1251") == [{"text": "Ёж"}]


def test_one_record_with_a_list_inside_is_not_an_envelope(read):
    record = {"id": "1", "body": "Hi", "replies": [{"id": "2", "body": "Bye"}]}
    assert read("a.json", json.dumps(record)) == [record]


def test_a_folder_gives_its_text_files_by_name(tmp_path):
    files = {
        "bob/2.txt": "é\r\n".encode("utf-16"),
        "ann/1.TXT": b"Hi\n",
        "top.md": b"",
        ".hidden.txt": b"",
        "a.png": b"",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    (tmp_path / "bob" / "up").symlink_to(tmp_path)
    notes = []
    assert [tuple(record.values.values()) for record in read_records(tmp_path, notes=notes)] == [
        ("ann/1.TXT", "ann", "Hi"),
        ("bob/2.txt", "bob", "é"),
        ("top.md", None, ""),
    ]
    assert notes == ["Skipped 1 file not named .txt or .md, such as a.png."]


def test_a_sheet_is_never_guessed_among_equals(read):
    book = workbook(March=CELLS[:2], April=CELLS)
    with pytest.raises(InputError, match=r"several sheets.*March, April"):
        read("a.xlsx", book)
    assert read("a.xlsx", book, sheet="april") == ROWS
    with pytest.raises(InputError, match='no sheet "May"'):
        read("a.xlsx", book, sheet="May")


REFUSED = {
    "long.csv": ("id,body\n1,ok\n2,Well, no\n3,ok\n", "line 3: the row has 3 fields, but the header has 2"),
    "short.csv": ("id,body\n1,broken\nhere\n3,ok\n", "line 3: the row has 1 field,"),
    "open.csv": ('id,body\n1,ok\n2,"never closed\n3,ok\n', "line 3: a quoted field is not closed"),
    "twice.csv": ("body,body\na,b\n", 'two columns are named "body"'),
    "cut.jsonl": (LINES[:-9], "line 3: this is not valid JSON"),
    "cut.json": (json.dumps(ROWS)[:-1], "never closed"),
    "comment.jsonl": (LINES + "// more\n", "line 4.*no comments"),
    "python.jsonl": ("{'body': 'a'}", "double quotes"),
    "twice.jsonl": ('{"id": 1, "body": "a", "body": "b"}', '"body" stands twice'),
    "numbers.json": ("[1, 2]", "not a record"),
    "two-lists.json": (json.dumps({"train": ROWS, "test": ROWS}), r"several keys \(train, test\)"),
    "deep.jsonl": (LINES + '{"a":' * 60 + "1" + "}" * 60, "line 4: values are nested more than 50"),
    "deeper.json": ("[" * 100_000, "nested more than 50"),
    "cut.parquet": (FORMS["table.parquet"][:-20], "incomplete Parquet"),
    "cut.xlsx": (FORMS["book.xlsx"][:-200], "damaged workbook"),
    "old.xls": (b"\xd0\xcf\x11\xe0\xa1\xb1", "Save it as xlsx"),
    "page.csv": ("<!DOCTYPE html><p>Sign in</p>", "failed download"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_broken_or_ambiguous_file_is_refused_with_its_place_and_cause(read, name):
    content, message = REFUSED[name]
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(name, content)


@pytest.mark.parametrize("name", ["lines.json", "indented.jsonl", "envelope.json", "title.csv"])
@pytest.mark.parametrize("size", [4, 7, 13])
def test_records_survive_the_edges_of_chunks(read, monkeypatch, name, size):
    monkeypatch.setattr(decoding, "_CHUNK", size)
    assert read(name, FORMS[name]) == ROWS


@pytest.mark.parametrize("name", ["big.csv", "big.json", "big.jsonl"])
def test_reading_holds_only_a_small_part_of_the_file(tmp_path, monkeypatch, name):
    monkeypatch.setattr(decoding, "_CHUNK", 1 << 14)
    frame, path = pd.DataFrame({"id": range(8000), "body": "word " * 200}), tmp_path / name
    frame.to_csv(path) if name == "big.csv" else frame.to_json(path, orient="records", lines=name == "big.jsonl")
    tracemalloc.start()
    count = sum(1 for _ in read_records(path, expect=EXPECT))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 8000
    assert peak < path.stat().st_size / 5


@given(st.sampled_from(sorted(FORMS)), st.integers(0, 10_000), st.integers(0, 5), st.binary(max_size=4))
def test_a_damaged_file_is_read_or_refused_but_never_crashes(tmp_path_factory, name, at, cut, inserted):
    content = FORMS[name].encode() if isinstance(FORMS[name], str) else FORMS[name]
    at %= len(content)
    path = tmp_path_factory.mktemp("damaged") / name
    path.write_bytes(content[:at] + inserted + content[at + cut :])
    try:
        assert all(isinstance(record.values, dict) for record in read_records(path, expect=EXPECT, notes=[]))
    except InputError as error:
        assert name in str(error)


def test_a_column_is_found_whatever_its_case_and_spacing(tmp_path):
    assert find_column(tmp_path, ["id", "Body\xa0 Text\u200b"], " body_text", "--text") == "Body\xa0 Text\u200b"
    assert find_column(tmp_path, ["Body", "body"], "body", "--text") == "body"
    with pytest.raises(InputError, match="several columns"):
        find_column(tmp_path, ["Body", "BODY"], "body", "--text")


def test_a_missing_column_lists_the_names_but_quotes_no_document(tmp_path):
    with pytest.raises(InputError, match=r'no column "body"\. It has: id, user\. Set --text to one of them\.'):
        find_column(tmp_path / "a.csv", ["id", "user"], "body", "--text")
    with pytest.raises(InputError, match=r"It has: id, \(long text\)\."):
        find_column(tmp_path / "a.csv", ["id", "My private complaint"], "body", "--text")
    with pytest.raises(InputError, match="It has: question, answer"):
        find_column(tmp_path / "a.jsonl", ["question", "answer"], "body", "--text")


def bodies(path):
    return [cells["text"] for _, cells in read_cells(path, {"text": "body"}, "--{role}", None)]


PRIVATE = {
    "no-header.csv": "1,Canary,has HIV\n2,Bob,is well\n",
    "one-column.csv": "Canary\nBob\n",
    "chat.tsv": "user\tCanary has HIV\nassistant\tOh\n",
    "no-header.xlsx": workbook(Data=[["Canary", "HIV"], ["Bob", "flu"]]),
    "by-text.json": '{"Canary": "has HIV"}',
    "broken.jsonl": '{"body": "Canary" has HIV}',
    "wide.csv": "id,body\n1,Canary, HIV\n",
    "alias.yaml": "- body: *Canary has HIV\n",
    "tag.yaml": "- body: !Canary has HIV\n",
    "handle.yaml": "- body: !Canary!x has HIV\n",
    "colon.yaml": "- body: Canary: has: HIV\n",
    "bytes.csv": "id,body\n1,é é Canary".encode() + b"\xff\n",
}


@pytest.mark.parametrize("name", PRIVATE)
def test_neither_a_refusal_nor_its_traceback_quotes_the_data(tmp_path, caplog, name):
    content = PRIVATE[name]
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    with pytest.raises(InputError) as caught:
        bodies(tmp_path / name)
    assert not re.search("Canary|HIV", "".join(traceback.format_exception(caught.value)) + caplog.text)


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
@pytest.mark.parametrize("above", [["Report"], ["Exported", "today"], []])
def test_a_header_may_be_on_row_100_and_a_later_one_is_refused_with_that_limit(tmp_path, name, above):
    def save(title_rows):
        rows = [*[above] * title_rows, EXPECT, ["1", "ann", "Hi"]]
        content = workbook(Data=rows) if name == "a.xlsx" else "".join(",".join(row) + "\n" for row in rows).encode()
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    assert bodies(save(99)) == ["Hi"]
    with pytest.raises(InputError, match="header must be in the first 100 rows"):
        bodies(save(100))


@pytest.mark.parametrize("form", ["{}", "[{}]", '{{"body": "a"}}\n{}\n'])
@pytest.mark.parametrize("chunk", [64, 1 << 20])
def test_a_json_value_one_character_past_the_limit_is_refused(read, monkeypatch, form, chunk):
    monkeypatch.setattr(json_stream, "MAX_LINE", 1000)
    monkeypatch.setattr(decoding, "_CHUNK", chunk)
    assert read("a.json", form.format(json.dumps({"body": "x" * 988})))[-1] == {"body": "x" * 988}
    with pytest.raises(InputError, match="one value has over 1,000 characters"):
        read("a.json", form.format(json.dumps({"body": "x" * 989})))

import gzip
import io
import json

import pandas as pd
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from veilcheck.base.errors import InputError
from veilcheck.corpus.word_list import read_word_list

TERMS = ["Ménière", "Wałęsa", "breast cancer"]
TABLE = pd.DataFrame({"kind": ["health", "name", "health"], "Term": TERMS})


def sheet(frame, **options):
    file = io.BytesIO()
    frame.to_excel(file, index=False, **options)
    return file.getvalue()


FORMS = {
    "lines.txt": "\n".join(TERMS),
    "lines.yaml": "\n".join(TERMS),
    "lines.json": "\n".join(TERMS),
    "lines.csv": "\n".join(TERMS),
    "lines.txt.gz": gzip.compress("\n".join(TERMS).encode()),
    "commas.txt": ", ".join(TERMS),
    "commas.csv": ",".join(f'"{term}"' for term in TERMS),
    "wide-commas.txt": "、".join(TERMS),
    "python.txt": repr(TERMS),
    "pasted.md": "```text\n# Health\n- Ménière  # rare\n2. Wałęsa\n• breast cancer\n```\n",
    "list.json": json.dumps(TERMS),
    "json.txt": json.dumps(TERMS, indent=2),
    "wrapped.json": json.dumps({"sensitive": TERMS}),
    "kinds.json": json.dumps({"one": TERMS[:1], "more": TERMS[1:]}),
    "envelope.json": json.dumps({"count": 3, "data": TABLE.to_dict("records")}),
    "columns.json": TABLE.to_json(),
    "split.json": TABLE.to_json(orient="split"),
    "records.jsonl": TABLE.to_json(orient="records", lines=True),
    "one-key.jsonl": "".join(json.dumps({"name": term}) + "\n" for term in TERMS),
    "texts.jsonl": "".join(json.dumps(term) + "\n" for term in TERMS),
    "list.yaml": yaml.safe_dump(TERMS),
    "kinds.yml": yaml.safe_dump({"a": TERMS[:2], "b": TERMS[2:]}),
    "table.csv": TABLE.to_csv(index=False),
    "table.txt": TABLE.to_csv(index=False, sep="\t").encode("utf-16"),
    "column.csv": TABLE[["Term"]].to_csv(index=False),
    "titled.csv": "Our list\n\n" + TABLE[["Term"]].to_csv(index=False),
    "table.xlsx": sheet(TABLE),
    "column.xlsx": sheet(TABLE[["Term"]], header=False),
    "titled.xlsx": sheet(pd.DataFrame(["Our list", "term", *TERMS]), header=False),
    "table.parquet": TABLE.to_parquet(),
    "column.parquet": pd.DataFrame({"banned": TERMS}).to_parquet(),
}


@pytest.fixture
def read(tmp_path):
    def save_and_read(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_word_list(tmp_path / name)

    return save_and_read


@pytest.mark.parametrize("name", FORMS)
def test_every_form_of_list_gives_all_its_entries_and_no_note_quotes_one(read, caplog, name):
    assert read(name, FORMS[name]) == TERMS
    assert not any(term in caplog.text for term in TERMS)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.text(st.characters(categories=["Ll", "Lu", "Lo", "Nd"]), min_size=1), min_size=1, max_size=5))
def test_any_words_survive_the_usual_writers(tmp_path_factory, words):
    folder = tmp_path_factory.mktemp("lists")
    frame = pd.DataFrame({"word": words})
    written = {
        "a.txt": "\n".join(words),
        "a.json": json.dumps(words),
        "a.yaml": yaml.safe_dump(words),
        "a.jsonl": frame.to_json(orient="records", lines=True),
        "a.csv": frame.to_csv(index=False),
    }
    for name, text in written.items():
        (folder / name).write_text(text, "utf-8")
        assert read_word_list(folder / name) == words


def test_entries_that_look_like_values_stay_as_written(read):
    assert read("a.yaml", "- no\n- null\n- True\n- 007\n- 1.10\n") == ["no", "null", "True", "007", "1.10"]
    assert read("a.json", '[5550142, "flu"]') == ["5550142", "flu"]


@pytest.mark.parametrize(
    ("name", "content", "entries", "note"),
    [
        ("a.csv", "term,synonym\nflu,influenza\n", ["flu"], 'under "term" and nothing else'),
        ("a.yaml", "flu: [influenza]\ngout: [podagra]\n", ["influenza", "podagra"], "not their keys"),
        ("a.csv", "flu,gout\nlupus,mumps\n", ["flu", "gout", "lupus", "mumps"], "every cell counts"),
    ],
)
def test_a_choice_among_columns_is_never_silent(read, caplog, name, content, entries, note):
    assert read(name, content) == entries
    assert note in caplog.text


REFUSED = {
    "reasons.json": ('{"Canary": "health", "gout": "health"}', 'no column "word"'),
    "reasons.yaml": ("- Canary: health\n- gout\n", 'no column "word"'),
    "unnamed.jsonl": ('{"name": "Canary", "also": ["C"]}\n{"name": "Bob", "also": []}\n', 'no column "word"'),
    "unnamed.xlsx": (sheet(pd.DataFrame({"Canary": ["gout"], "name": ["health"]})), 'no column "word"'),
    "escaped.txt": ("Canary\nM\\u00e9ni\\u00e8re\n", "Write the letters themselves"),
    "cut.json": ('["Canary", "go', "not valid JSON"),
    "deep.json": ("[" * 200 + '"Canary"' + "]" * 200, "nested more than 50"),
    "list.rtf": ("{\\rtf1 Canary}", "a formatted document"),
    "russian.txt": ("Canary\nдиабет\nастма\n".encode("cp1251"), "line 2.*Save it again as UTF-8"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_list_that_could_be_misread_is_refused_and_not_quoted(read, name):
    content, message = REFUSED[name]
    with pytest.raises(InputError, match=message) as caught:
        read(name, content)
    assert "Canary" not in str(caught.value)

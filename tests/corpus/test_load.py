import json
import subprocess
import sys

import pandas as pd
import pytest
from pydantic import ValidationError

from veilcheck.base.errors import InputError
from veilcheck.corpus.documents import MAX_DOCUMENT
from veilcheck.corpus.load import check_dataset, load_corpus, read_documents
from veilcheck.corpus.settings import DatasetSettings


@pytest.fixture
def dataset(tmp_path):
    def save(rows, **keys):
        path = tmp_path / "data.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return DatasetSettings(path=path, **keys)

    return save


def written(**counts):
    """Rows sorted by author."""
    return [
        {"id": f"{author}{number}", "author": author, "text": f"text {number} of {author}"}
        for author, count in counts.items()
        for number in range(count)
    ]


@pytest.mark.parametrize("suffix", ["csv", "json", "parquet"])
def test_rows_ids_and_texts_survive_exactly(tmp_path, suffix):
    texts = ["None", "N/A", "", "one\rtwo", "three\u2028four", "x" * 200_000]
    frame, path = pd.DataFrame({"ID": ["007", "7", "NA", "1e3", "7.0", "a"], "Text": texts}), tmp_path / f"a.{suffix}"
    options = {"csv": {"index": False, "lineterminator": "\r\n"}}.get(suffix, {})
    getattr(frame, f"to_{suffix}")(path, **options)
    corpus, notes = load_corpus("d", DatasetSettings(path=path, id="id"))
    assert list(corpus.columns) == ["id", "text", "author", "label", "split", "tokens"]
    assert (list(corpus["id"]), list(corpus["text"])) == (list(frame["ID"]), texts)
    assert corpus[["author", "label"]].isna().all(axis=None)
    assert any("1 empty text" in note for note in notes)


def test_authors_and_labels_have_one_spelling(dataset):
    users, stars = ["Zoë A", " Zoe\u0308\xa0A ", "", None], [4, "4.0", 4.0, 4.5]
    rows = [{"text": "x", "user": {"Name": user}, "stars": star} for user, star in zip(users, stars, strict=True)]
    documents = read_documents("d", dataset(rows, author="user.name", label="stars"))
    assert list(documents["id"]) == ["1", "2", "3", "4"]
    assert list(documents["author"].fillna("missing")) == ["Zoë A", "Zoë A", "missing", "missing"]
    assert list(documents["label"]) == ["4", "4", "4", "4.5"]


def test_gaps_are_kept_and_counted(dataset):
    rows = [{"text": "cut \ud83d"}, {"text": None, "author": "a"}, *written(a=5, A=5)]
    corpus, notes = load_corpus("d", dataset(rows, author="author"))
    assert (len(corpus), list(corpus["text"][:2])) == (12, ["cut \ufffd", ""])
    for expected in ("U+FFFD in 1 text", "1 empty text (first: line 2)", "no author (first: line 1)", "capital"):
        assert expected in " ".join(notes)


def test_a_limit_keeps_authors_in_proportion_whatever_the_order(dataset):
    rows = written(a=600, b=300, c=100)
    corpus, notes = load_corpus("d", dataset(rows, id="id", author="author", limit=50))
    assert corpus["author"].value_counts().to_dict() == {"a": 30, "b": 15, "c": 5}
    assert "`limit` kept 50 of 1,000 documents" in notes[0]
    larger, _ = load_corpus("d", dataset(rows[::-1], id="id", author="author", limit=100))
    assert set(corpus["id"]) < set(larger["id"])


def test_a_limit_draws_from_the_whole_file_without_authors_too(dataset):
    corpus, _ = load_corpus("d", dataset(written(a=500, b=500), limit=100))
    assert 35 <= (corpus["id"].astype(int) > 500).sum() <= 65


def test_a_limit_gives_rare_authors_their_share(dataset):
    rows = written(big=500, **{f"rare{number}x": 1 for number in range(500)})
    corpus, _ = load_corpus("d", dataset(rows, author="author", limit=100))
    assert 48 <= (corpus["author"] == "big").sum() <= 52


def test_top_authors_come_before_the_limit_and_release_sees_every_row(dataset):
    settings = dataset([*written(d=10, c=10, b=20, a=3), {"text": "x"}], author="author", top_authors=2, limit=15)
    corpus, notes = load_corpus("d", settings)
    assert corpus["author"].value_counts().to_dict() == {"b": 10, "c": 5}
    assert "Kept the top 2 of 4 authors, who wrote 30 of 44 documents." in notes
    assert len(read_documents("d", settings)) == 44


@pytest.mark.parametrize(
    ("last", "message"),
    [
        ({"id": "a1", "text": "x"}, 'line 7: the id "a1" is already on line 2.*remove datasets.d.id'),
        ({"id": " ", "text": "x"}, 'line 7: the id column "id" is empty'),
        ({"id": "z", "text": ["x", "y"]}, 'line 7: "text" holds several values'),
        ({"id": "z", "text": "x" * (MAX_DOCUMENT + 1)}, "line 7: the text has 1,000,001 characters"),
    ],
    ids=["repeated id", "no id", "list", "too long"],
)
def test_a_row_that_cannot_be_a_document_is_refused(dataset, last, message):
    with pytest.raises(InputError, match=message):
        load_corpus("d", dataset([*written(a=6), last], id="id"))


def test_the_check_names_a_missing_file_or_column(dataset, tmp_path):
    with pytest.raises(InputError, match=r"gone\.csv does not exist"):
        check_dataset("d", DatasetSettings(path=tmp_path / "gone.csv"))
    with pytest.raises(InputError, match=r'no column "body"\. It has: id, author, text\. Set datasets\.d\.text'):
        check_dataset("d", dataset(written(a=2), text="body"))
    with pytest.raises(InputError, match="holds no records"):
        check_dataset("d", dataset([]))


def test_the_check_reads_only_the_start_and_imports_no_pandas(dataset):
    path = dataset(written(a=5)).path
    path.write_text(path.read_text() + "broken")
    code = (
        "import sys; from veilcheck.corpus.load import check_dataset, DatasetSettings;"
        "check_dataset('d', DatasetSettings(path=sys.argv[1])); print('pandas' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code, path], text=True) == "False\n"


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({}, "needs a `path`"),
        ({"preset": "sotu", "path": "a.csv"}, "reads no file"),
        ({"preset": "yelp", "label": "funny"}, "chooses its own columns"),
        ({"path": "a.csv", "top_authors": 3}, "needs the `author` column"),
        ({"path": "a.csv", "positive_from": 4}, "belongs to the yelp preset"),
    ],
)
def test_keys_that_would_have_no_effect_are_refused(keys, message):
    with pytest.raises(ValidationError, match=message):
        DatasetSettings(**keys)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "author", "rows", "authors"),
    [
        ("enron_sent_top28.jsonl", "author", 7024, 28),
        ("movie_reviews_4authors.csv", "author", 5006, 4),
        ("synthpai_top50.jsonl", "username", 3828, 50),
    ],
)
def test_real_corpora_load_whole_with_every_author_on_both_sides(shared, file, author, rows, authors):
    corpus, _ = load_corpus("d", DatasetSettings(path=shared / "corpora" / file, author=author))
    assert len(corpus) == rows
    assert list(corpus.groupby("split")["author"].nunique()[["train", "test"]]) == [authors, authors]


def test_a_datasets_encoding_is_used_and_is_a_setting_only_when_set(tmp_path):
    (tmp_path / "a.txt").write_bytes("Łódź".encode("cp1250"))
    settings = DatasetSettings(path=tmp_path, encoding="cp1250")
    assert read_documents("d", settings)["text"].tolist() == ["Łódź"]
    assert settings.effective()["encoding"] == "cp1250"
    assert "encoding" not in DatasetSettings(path=tmp_path).effective()


@pytest.mark.parametrize("name", ["klingon", "hex", ""])
def test_an_unknown_encoding_is_refused(tmp_path, name):
    with pytest.raises(ValidationError, match="no text encoding"):
        DatasetSettings(path=tmp_path, encoding=name)


def test_a_corpus_holds_the_tokens_of_each_text(dataset):
    corpus, _ = load_corpus("d", dataset([{"text": "Don't."}, *written(ann=5)]))
    assert corpus["tokens"].tolist()[:2] == [["do", "n't", "."], ["text", "0", "of", "ann"]]


def test_a_placeholder_is_no_author_and_never_the_top_one(dataset):
    nobodies = ["[deleted]"] * 9 + ["[Removed]", "Anonymous", "N/A", "unknown", "Deleted User", "NULL", "nan", "--"]
    names = ["Nan", "Null", "anonymous_fox", "unknown42", "guest"] * 2
    rows = [{"by": name, "text": f"post {number}"} for number, name in enumerate(nobodies + names)]
    corpus, notes = load_corpus("forum", dataset(rows, author="by", label="by"))
    assert corpus["author"].dropna().tolist() == names and corpus["label"].tolist() == nobodies + names
    assert '"[deleted]" is taken for no author, in 9 documents. If it is one, rename it.' in notes
    assert set(load_corpus("forum", dataset(rows, author="by", top_authors=5))[0]["author"]) == set(names)


def test_each_level_of_a_folder_is_a_column_so_both_split_and_author_can_be_named(tmp_path):
    files = [f"{side}/{author}/{n}.txt" for side in ("test", "train") for author in ("ann", "bo") for n in range(4)]
    for file in files:
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).write_text(f"the text of {file}")
    corpus, notes = load_corpus("letters", DatasetSettings(path=tmp_path, split="folder", author="folder_2"))
    assert corpus["author"].tolist() == [file.split("/")[1] for file in files]
    assert (corpus["split"] == "test").tolist() == [file.startswith("test") for file in files]
    assert "folder_2" not in str(notes)
    corpus, notes = load_corpus("letters", DatasetSettings(path=tmp_path, author="folder"))
    assert set(corpus["author"]) == {"train", "test"} and "Set `split: folder`" in str(notes)

import pytest
from pydantic import ValidationError

from veilcheck.base.errors import InputError
from veilcheck.corpus.known import read_terms
from veilcheck.corpus.load import check_dataset, load_corpus, read_documents
from veilcheck.corpus.settings import DatasetSettings


@pytest.fixture
def tickets(tmp_path):
    rows = [f"Anna Rossi{'x' * n},,ticket {n} is about Mark Becker and Breast-Cancer" for n in range(20)]
    (tmp_path / "t.csv").write_text("\n".join(["Customer,phone,text", *rows, "Mark Becker,5550142.0,hello"]))
    (tmp_path / "terms.txt").write_text("breast cancer\ngout\n")
    return {"path": tmp_path / "t.csv", "identifiers": ["customer", "phone"], "sensitive_terms": tmp_path / "terms.txt"}


def test_a_document_gets_its_own_values_those_of_others_that_it_names_and_its_terms(tickets):
    documents = read_documents("t", DatasetSettings(**tickets))
    assert documents["identifiers"][0] == ["Anna Rossi", "Mark Becker"]
    assert documents["identifiers"][20] == ["5550142", "Mark Becker"]
    assert documents["sensitive_terms"].tolist() == [["breast cancer"]] * 20 + [[]]


def test_a_document_gets_the_ignored_entries_that_it_holds_and_the_list_may_be_empty(tickets, tmp_path):
    settings = DatasetSettings(**tickets, ignore=tmp_path / "public.txt")
    with pytest.raises(InputError, match=r"datasets\.t\.ignore: there is no file"):
        check_dataset("t", settings)
    for written, held in (("", []), ("MARK BECKER\nAda Kuhn\n", ["MARK BECKER"])):
        settings.ignore.write_text(written)
        assert read_documents("t", settings)["ignore"].tolist() == [held] * 20 + [[]]


def test_a_row_that_the_limit_leaves_out_is_still_looked_for_and_notes_quote_no_value(tickets):
    corpus, notes = load_corpus("t", DatasetSettings(**tickets, limit=6))
    assert "hello" not in set(corpus["text"]) and all("Mark Becker" in own for own in corpus["identifiers"])
    assert "Found 1 of 2 sensitive terms, in 6 documents." in notes
    assert not any(word in " ".join(notes).lower() for word in ("becker", "rossi", "cancer", "gout"))


@pytest.mark.parametrize(
    "written",
    [
        "asthma\r\n\r\n  breast cancer \r\nASTHMA".encode("utf-16"),
        b"# Health\n1. asthma  # common\n2) breast cancer\n",
        b"- asthma\n- breast cancer\n",
        b"asthma, breast cancer;",
        b'["asthma", "breast cancer"]',
    ],
)
def test_a_list_of_terms_is_read_as_people_type_it(tmp_path, written):
    (tmp_path / "terms.txt").write_bytes(written)
    terms = read_terms("t", tmp_path / "terms.txt")
    assert [term.lower().strip('-[]" ') for term in terms] == ["asthma", "breast cancer"]


NAMES = ["Kovač", "Dvořák", "Erdős"]


def terms_found(folder, corpus_page, list_page, listed=NAMES, names=NAMES, **keys):
    (folder / "t.csv").write_text("text\n" + "".join(f"Please call {name} today\n" for name in names), corpus_page)
    (folder / "terms.txt").write_text("\n".join(listed), list_page)
    settings = DatasetSettings(path=folder / "t.csv", sensitive_terms=folder / "terms.txt", **keys)
    return [term for held in read_documents("t", settings)["sensitive_terms"] for term in held]


@pytest.mark.parametrize("pages", [("utf-8", "cp1250"), ("cp1250", "utf-8"), ("cp1250", "cp1250"), ("utf-8", "utf-8")])
def test_the_named_encoding_is_that_of_whichever_file_is_not_unicode(tmp_path, pages):
    assert terms_found(tmp_path, *pages, encoding="cp1250") == NAMES


@pytest.mark.parametrize(
    ("pages", "listed", "blamed"),
    [
        (("utf-8", "cp1250"), NAMES, "terms.txt"),
        (("cp1250", "utf-8"), NAMES, "datasets.t"),
        (("cp1250", "ascii"), ["Kovac", "Dvorak"], "datasets.t"),
    ],
)
def test_a_wrong_guess_that_would_hide_a_term_is_refused(tmp_path, pages, listed, blamed):
    with pytest.raises(InputError, match=rf"{blamed} do not agree.*cp1250.*UTF-8.*`encoding`") as caught:
        terms_found(tmp_path, *pages, listed)
    assert "Kova" not in str(caught.value)


@pytest.mark.parametrize("pages", [("utf-8", "cp1252"), ("cp1252", "utf-8"), ("cp1252", "cp1252")])
def test_western_files_need_no_named_encoding(tmp_path, pages):
    names = ["Muñoz", "Ménière", "Søren", "São Paulo"]
    assert terms_found(tmp_path, *pages, names, names) == names


def test_a_missing_column_or_an_empty_list_is_refused_before_the_run(tickets, tmp_path):
    with pytest.raises(InputError, match=r'no column "email".*datasets\.t\.identifiers'):
        check_dataset("t", DatasetSettings(**tickets | {"identifiers": "email"}))
    with pytest.raises(InputError, match="there is no file"):
        check_dataset("t", DatasetSettings(**tickets | {"sensitive_terms": tmp_path / "asthma"}))
    tickets["sensitive_terms"].write_text("# none yet\n--\n")
    with pytest.raises(InputError, match="holds no term"):
        check_dataset("t", DatasetSettings(**tickets))


@pytest.mark.parametrize("key", ["id", "label", "text"])
def test_a_column_that_results_show_cannot_be_an_identifier(tickets, key):
    with pytest.raises(ValidationError, match=f"cannot be the `{key}`"):
        DatasetSettings(**tickets, **{key: "CUSTOMER"})

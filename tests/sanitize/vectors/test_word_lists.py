import pandas as pd
import pytest

from veilcheck import InputError
from veilcheck.sanitize.vectors.word_lists import excluded_words

LISTS = {
    "lines.txt": "Vodka\n\n weed \n",
    "lines.lst": "vodka\r\nweed",
    "list.json": '["vodka", "weed"]',
    "wrapped.json": '{"banned": ["vodka", "weed"]}',
    "records.jsonl": '{"reason": "drink", "word": "vodka"}\n{"word": "weed"}\n',
    "list.yaml": "- vodka\n- weed\n",
    "reasons.csv": "word,reason\nvodka,drink\nweed,drug\n",
    "titled.csv": "Banned words;\nReason;Term\ndrink;vodka\ndrug;weed\n",
    "headless.csv": '"vodka"\n"weed"\n',
    "commas.txt": "vodka, weed\n",
    "commas.csv": "vodka,weed\n",
    "json.txt": '["vodka", "weed"]',
    "kinds.json": '{"drinks": ["vodka"], "drugs": ["weed"]}',
    "table.parquet": pd.DataFrame({"word": ["vodka", "weed"]}).to_parquet(),
}


@pytest.fixture
def excluded(tmp_path):
    def save_and_read(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return excluded_words(tmp_path / name)

    return save_and_read


@pytest.mark.parametrize("name", LISTS)
def test_every_form_of_list_excludes_its_words(excluded, name):
    assert excluded(name, LISTS[name]) == {"vodka", "weed"}


def test_no_line_of_a_text_file_is_a_header(excluded):
    assert excluded("a.txt", 'word\ntext\n"\n,\n') == {"word", "text", '"', ","}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "red wine\nhard drugs\n", "nothing would be excluded"),
        ("a.json", '{"vodka": "drink", "weed": "drug"}', 'no column "word"'),
    ],
)
def test_a_list_that_would_exclude_nothing_is_refused(excluded, name, content, message):
    with pytest.raises(InputError, match=message):
        excluded(name, content)


def test_a_phrase_excludes_nothing_and_gets_a_warning(caplog):
    assert excluded_words(["vodka", "red wine"]) == {"vodka"}
    assert "1 phrase had no effect" in caplog.text


@pytest.mark.parametrize(("name", "content"), [("a.txt", ""), ("a.csv", "word,reason\n,drink\n")])
def test_a_list_without_words_gets_a_warning(excluded, caplog, name, content):
    assert excluded(name, content) == set()
    assert "nothing is excluded" in caplog.text


@pytest.mark.parametrize(
    ("name", "content"), [("a.txt", "1,000\n#\n-\n's\n"), ("a.json", '["1,000", "#", "-", "\'s"]')]
)
def test_an_entry_that_is_one_token_is_never_parted_or_trimmed(excluded, name, content):
    assert excluded(name, content) == {"1,000", "#", "-", "'s"}


def test_the_vocabulary_shows_that_a_list_is_in_another_code_page(tmp_path):
    path, vocabulary = tmp_path / "a.txt", ["wódka", "piwo", "żubrówka", "bière"]
    path.write_text("bière\npiwo\n", "cp1252")
    assert excluded_words(path, vocabulary) == {"bière", "piwo"}
    path.write_text("żubrówka\npiwo\n", "cp1250")
    with pytest.raises(InputError, match="UTF-8"):
        excluded_words(path, vocabulary)

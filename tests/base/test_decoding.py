import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilcheck.base import decoding
from veilcheck.base.decoding import read_lines, read_text
from veilcheck.base.errors import InputError

TEXT = "Zoë said „groß“ at the café\nfor 5 €\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_any_encoding_and_line_end_gives_the_same_text(saved, encoding, line_end, pack):
    assert read_text(saved(pack(TEXT.replace("\n", line_end).encode(encoding)))) == TEXT


def test_an_accent_far_into_a_file_decides_its_encoding(saved, caplog):
    text = "plain\n" * 400_000 + TEXT
    assert read_text(saved(text.encode("cp1252"))) == text
    assert "Windows-1252" in caplog.text


SHORT = [
    "é",
    "café",
    "£5\n",
    "text\n£5\n",
    "word\n…\n",
    "ñ,ü\n",
    "It’s “fine” – ok",
    "text\n1½ cups, 5 €",
    "\x1b[0m é",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"])
def test_a_short_file_is_never_taken_for_another_encoding(saved, encoding):
    assert [read_text(saved(text.encode(encoding))) for text in SHORT] == SHORT


@pytest.mark.slow
@settings(max_examples=300, derandomize=True)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")), st.integers(1, 40), st.integers(0, 9))
def test_any_unicode_file_gives_its_own_text(tmp_path_factory, unit, repeats, indent):
    path, text = tmp_path_factory.mktemp("text") / "file", " " * indent + unit * repeats
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32"):
        path.write_bytes(text.encode(encoding))
        assert read_text(path) == text


@settings(max_examples=300, derandomize=True)
@given(st.lists(st.sampled_from([*TEXT.split(), "£5", "…", "naïve", "–", "Ærø", "ação", "20°", "\n"]), min_size=1))
def test_western_text_is_read_right_or_refused_but_never_garbled(tmp_path_factory, words):
    path, text = tmp_path_factory.mktemp("text") / "file", "é " + " ".join(words)
    path.write_bytes(text.encode("cp1252"))
    try:
        assert read_text(path) == text
    except InputError as error:
        assert "`encoding`" in str(error)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("before", range(-3, 2))
def test_the_first_accent_may_stand_at_the_edge_of_a_chunk(saved, encoding, before):
    text = "a" * (decoding._CHUNK + before) + "€ and é"
    assert read_text(saved(text.encode(encoding))) == text


@pytest.mark.parametrize("text", ["a\0b\n", "hi\0\0\0\0\nho\0\0\0\0\n", "é\0\0\0\n"])
def test_utf_8_with_a_few_zeros_is_not_taken_for_utf_16(saved, text):
    assert read_text(saved(text)) == text


@pytest.mark.parametrize(("text", "encoding"), [("Привет", "cp1251"), ("Łódź", "cp1250"), ("こんにちは", "iso2022_jp")])
def test_a_named_encoding_is_used_without_a_guess(saved, caplog, text, encoding):
    assert read_text(saved(text.encode(encoding)), encoding) == text
    assert not caplog.text


@pytest.mark.parametrize("named", ["cp1251", "cp1250", "latin-1", "gbk", "shift_jis", "utf-16", "utf-8"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("text", ["id\nПривет, как дела\n", "plain\n" * 200 + "café\n", "plain\n"], ids=len)
def test_a_file_in_unicode_is_read_so_whatever_encoding_is_named(saved, monkeypatch, text, encoding, named):
    monkeypatch.setattr(decoding, "_CHUNK", 64)
    assert read_text(saved(text.encode(encoding)), named) == text


@pytest.mark.parametrize(
    ("text", "named"), [("Её дом", "cp1251"), ("学校在北京", "gbk"), ("Привет", "utf-16-le"), ("北京\n", "utf-16-be")]
)
def test_a_named_encoding_holds_though_some_of_its_bytes_could_be_utf_8(saved, text, named):
    assert read_text(saved(text.encode(named)), named) == text


@pytest.mark.parametrize("size", [2, 3, 5, 7])
def test_lines_and_characters_survive_the_edges_of_chunks(saved, monkeypatch, size):
    monkeypatch.setattr(decoding, "_CHUNK", size)
    lines = ["é€\r\n", "a\u2028b\x0c\r", "\r\n", "👩‍🔧\n", "last"]
    assert list(read_lines(saved("".join(lines)))) == lines


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("é é\nok\n".encode() + b"caf\xe9\n", "line 3.*UTF-8"),
        ("id\nПривет, как дела\n".encode("cp1251"), "line 2.*UTF-8.*`encoding`"),
        ("id\nこんにちは世界\n".encode("shift_jis"), "line 2.*UTF-8"),
        ("id\nCała Łódź mówi, że będzie ciąża\n".encode("cp1250"), "line 2.*UTF-8.*`encoding`"),
        ((TEXT * 50).encode() + b"caf\xe9\n", "line 101.*UTF-8"),
        (gzip.compress(TEXT.encode())[:-9], "incomplete gzip"),
        (bytes(2000), "not a text file"),
    ],
    ids=["mixed", "cyrillic", "japanese", "polish", "mixed late", "cut", "binary"],
)
def test_what_would_be_garbled_is_refused(saved, content, message):
    with pytest.raises(InputError, match=message):
        read_text(saved(content))


def test_an_endless_line_is_refused(saved, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_LINE", 100)
    with pytest.raises(InputError, match="over 100 characters"):
        list(read_lines(saved("x" * 200)))
    with pytest.raises(InputError, match="over 100 characters"):
        list(read_lines(saved("x" * 101 + "\n")))

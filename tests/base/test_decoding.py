import gzip
import math

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from veilcheck.base import decoding
from veilcheck.base.decoding import read_lines, read_text, read_yaml, read_yaml_with_lines
from veilcheck.base.errors import InputError

TEXT = "Zoë said „groß“ at the café\nfor 5 €\n"


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "file"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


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
        ((TEXT * 50).encode() + b"caf\xe9\n", "line 101.*UTF-8"),
        (gzip.compress(TEXT.encode())[:-9], "incomplete gzip"),
        (bytes(2000), "not a text file"),
    ],
    ids=["mixed", "cyrillic", "japanese", "mixed late", "cut", "binary"],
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


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("1e-1", 0.1),
        ("1", 1),
        ("-.inf", -math.inf),
        ("True", True),
        ("", None),
        ('"1"', "1"),
        ("!!str 1", "1"),
        *((text, text) for text in ("no", "on", "2024-03-01", "007", "12:30", "1_000", "0x1f", "3.3.1")),
    ],
)
def test_yaml_types_only_what_a_user_would_expect(saved, written, value):
    read = read_yaml(saved(f"key: {written}"))["key"]
    assert (read, type(read)) == (value, type(value))


def test_yaml_keys_are_text_and_merges_can_be_overridden(saved):
    data, lines = read_yaml_with_lines(saved("2024: &base {on: 1, b: 2}\nother:\n  <<: *base\n  b: [3,\n    4]\n"))
    assert data == {"2024": {"on": 1, "b": 2}, "other": {"on": 1, "b": [3, 4]}}
    assert (lines["other", "b"], lines["other", "b", 1]) == (4, 5)


def test_yaml_copied_from_a_web_page_reads_like_typed_yaml(saved):
    assert read_yaml(saved("```yaml\na:\n\xa0\xa0b:\xa0[1,\xa02]\nc:\n-\xa0x\n```\n")) == {
        "a": {"b": [1, 2]},
        "c": ["x"],
    }


def test_yaml_may_have_tabs_after_a_key_or_a_value(saved):
    assert read_yaml(saved("a:\t1\t# one\nb: x\t\nc:\t\n  - 'y\tz'\n")) == {"a": 1, "b": "x", "c": ["y\tz"]}


@pytest.mark.parametrize("gap", [" ", "\t"])
@pytest.mark.parametrize(
    ("written", "value"),
    [
        ('"to:\tme,\xa0you\t# too"', "to:\tme,\xa0you\t# too"),
        ("'to:\tme -\xa0you'", "to:\tme -\xa0you"),
        ("|\n  \xa0to:\tme\t\n  \tyou:\xa0\t# too\n  ```", "\xa0to:\tme\t\n\tyou:\xa0\t# too\n```\n"),
        (">\n  to:\tme\t\n  you", "to:\tme\t you\n"),
        ("\n- to:\xa0me,\xa0you", ["to:\xa0me,\xa0you"]),
    ],
)
def test_yaml_text_keeps_its_tabs_and_no_break_spaces(saved, gap, written, value):
    assert read_yaml(saved(f"a:{gap}{written}\nb:{gap}1\n")) == {"a": value, "b": 1}


def test_yaml_copied_from_a_web_page_keeps_its_text(saved):
    assert read_yaml(saved("a:\xa0|\n\xa0\xa0one,\xa0two\nb:\xa0'5,\xa06'\n")) == {"a": "one,\xa0two\n", "b": "5,\xa06"}


ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a:\n  b: 1\n  c: 2\n  b: 3\n", 'line 4: the key "b" is already on line 2'),
        ("a:\n\tb: 1\n", "line 2.*spaces, not tabs"),
        ('path: "C:\\Users\\data.csv"', "single quotes"),
        ("a: [1, 2\nb: 3\n", "from line 1 on"),
        ("a: 1\n---\nb: 2\n", "line 3: a second YAML document"),
        ("a: 1\nb: \x07\n", "line 2.*control characters"),
        ("a: !!python/name:os.getcwd x", "tags such as"),
        ("a: &a [*a]", "inside its own anchor"),
        ("a: *b", "undefined alias.*in quotes"),
        ('a: "\\U99999999"', "impossible"),
        ("a: {{name}}", "a key must be plain text"),
        pytest.param("[" * 60 + "]" * 60, "nested more than 50", id="deep"),
        pytest.param("[" * 100_000, "line 1.*nest", id="endless"),
        pytest.param(ALIAS_BOMB, "aliases repeat", id="aliases"),
    ],
)
def test_bad_yaml_is_refused_with_its_place_and_cause(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_yaml(saved(text))


WORDS = st.text("abc xyz:#-'\"é\n\t", max_size=8)
DATA = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
)


@given(DATA)
def test_yaml_reads_what_pyyaml_writes(tmp_path_factory, data):
    path = tmp_path_factory.mktemp("yaml") / "data.yaml"
    path.write_text(yaml.safe_dump(data, allow_unicode=True), encoding="utf-8")
    assert read_yaml(path) == data

import gzip
import io
import zipfile

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from veilcheck import InputError
from veilcheck.base.tokens import tokenize
from veilcheck.sanitize.settings import VectorSettings
from veilcheck.sanitize.vectors.files import read_rows
from veilcheck.sanitize.vectors.load import load_vectors

WORDS = ["the", "a b", "null", '"', "new\u00a0york", "café", "2", "route 66"]
MATRIX = np.arange(24, dtype=np.float32).reshape(8, 3) / 8 - 1.0625
TEXT = "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in zip(WORDS, MATRIX, strict=True))


def binary(words=WORDS, matrix=MATRIX, end=b"\n"):
    rows = [
        word.replace(" ", "_").encode() + b" " + row.astype("<f4").tobytes() + end
        for word, row in zip(words, matrix, strict=True)
    ]
    return b"%d %d\n" % matrix.shape + b"".join(rows)


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def read(folder, content):
    (folder / "table").write_bytes(content if isinstance(content, bytes) else content.encode())
    words, rows = zip(*read_rows(folder / "table"), strict=True)
    return list(words), np.array(rows).tolist()


FORMS = {
    "glove": TEXT.encode(),
    "header": f"8 3\n{TEXT}".encode(),
    "trailing spaces": f"8 3 \n{TEXT}".replace("\n", " \n").encode(),
    "windows": ("\ufeff8 3\n" + TEXT).replace("\n", "\r\n").encode(),
    "old mac": TEXT.replace("\n", "\r").encode(),
    "utf-16": TEXT.encode("utf-16"),
    "windows-1252": TEXT.encode("cp1252"),
    "tabs and blank lines": ("\n" + TEXT.replace(" ", "\t").replace("\n", "\n\n")).encode(),
    "no last line end": TEXT.rstrip().encode(),
    "gzip": gzip.compress(TEXT.encode(), mtime=0),
    "zip": zipped({"glove.txt": TEXT, "README": "Hello", "__MACOSX/._glove.txt": "junk"}),
}
BINARY_FORMS = {
    "plain": binary(),
    "no line ends": binary(end=b""),
    "gzip": gzip.compress(binary(), mtime=0),
    "zip": zipped({"model.bin": binary()}),
}


@pytest.mark.filterwarnings("error")  # Such as of a file that was left open.
@pytest.mark.parametrize("form", FORMS)
def test_the_last_fields_are_the_vector_in_every_text_form(tmp_path, form):
    assert read(tmp_path, FORMS[form]) == (WORDS, MATRIX.tolist())


@pytest.mark.parametrize("form", BINARY_FORMS)
def test_word2vec_binary_gives_the_same_vectors(tmp_path, form):
    assert read(tmp_path, BINARY_FORMS[form]) == ([word.replace(" ", "_") for word in WORDS], MATRIX.tolist())


def test_a_word_cut_inside_a_character_spoils_no_other(tmp_path):
    for content in (binary(), (TEXT * 5).encode()):
        head, _, tail = content.rpartition(b"route")
        words, _ = read(tmp_path, head + b"rout\xc3" + tail)
        assert words[-3] == "café"
        assert tokenize(words[-1]) != [words[-1]]


def test_a_binary_file_longer_than_one_read_loses_nothing(tmp_path):
    words, matrix = (
        [f"w{number}" for number in range(3000)],
        np.random.default_rng(0).normal(size=(3000, 200)).astype("f"),
    )
    assert read(tmp_path, binary(words, matrix)) == (words, matrix.tolist())


ODD_WORDS = ["", " ", "\t", "\n", "\u00a0", "new york", "new day", "a b c", "a  b", " a", "são paulo", "plain nan"]


def written(form, words, matrix):
    header = b"%d %d\n" % matrix.shape
    if form.startswith("binary"):  # word2vec ends a row with a line feed, and gensim does not.
        end = b"\n" if form == "binary with line ends" else b""
        return header + b"".join(
            f"{word} ".encode() + row.tobytes() + end for word, row in zip(words, matrix, strict=True)
        )
    rows = "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in zip(words, matrix, strict=True)).encode()
    return header + rows if form == "text with a header" else rows


@pytest.mark.parametrize("form", ["text", "text with a header", "binary", "binary with line ends"])
@pytest.mark.parametrize("dimension", [3, 50])
def test_a_blank_word_or_a_phrase_is_skipped_wherever_it_stands(tmp_path, own_cache, form, dimension):
    random, words = np.random.default_rng(0), ["the", "café", "york", "2"]
    for odd in [*(word for word in ODD_WORDS if word != " a" or "binary" in form), "long " * 300 + "phrase"]:
        for place in (0, 2, 4):
            matrix = random.normal(size=(5, dimension)).astype("<f4")
            (tmp_path / "table").write_bytes(written(form, [*words[:place], odd, *words[place:]], matrix))
            table = load_vectors(VectorSettings(source=tmp_path / "table"))
            assert (table.words, table.matrix.tolist()) == (words, np.delete(matrix, place, 0).tolist()), (odd, place)


def test_a_blank_word_whose_line_was_trimmed_is_read_as_blank(tmp_path):
    assert read(tmp_path, TEXT + "0.5 0.25 1\n")[0] == [*WORDS, ""]


@pytest.mark.parametrize("form", ["binary", "binary with line ends"])
def test_phrases_are_told_from_vectors_whose_bytes_spell_words(tmp_path, form):
    random = np.random.default_rng(0)
    words = [f"w{number} {'x' * (number % 9)}" if number % 3 else f"w{number}" for number in range(3000)]
    matrix = random.normal(size=(3000, 25)).astype("<f4")
    for row in matrix[::2]:
        row[:2] = np.frombuffer([b" ab?cde>", b"ab ?cde>", b"abc? de>"][random.integers(3)], "<f4")
    assert read(tmp_path, written(form, words, matrix)) == (words, matrix.tolist())


BROKEN = {
    "cut mid-line": (TEXT[: TEXT.index("null") + 10], "line 3 has 1 numbers where 3 are expected"),
    "cut after a header": (
        "8 3\n" + TEXT[: TEXT.index("null")],
        "ends at line 3 after 2 words, but its header promises 8",
    ),
    "an extra number": (TEXT + "x 0.1 0.2 0.3 0.4\n", "line 9 has 4 numbers where 3"),
    "a word for a number": (TEXT + "x 1 two 3\n", "line 9 has 'two' where a number is expected"),
    "nan": (TEXT + "x 1 nan 3\n", "line 9 has a value that is NaN"),
    "overflow": (TEXT + "x 1 1e99 3\n", "line 9 has a value that is NaN or beyond"),
    "decimal commas": (TEXT.replace(".", ","), "The decimal mark is a point"),
    "empty": ("\n \n", "is empty"),
    "prose": ("<html>Not found</html>\n", "line 1: the vectors have 0 numbers"),
    "a huge dimension": ("1 999999999\nx 1\n", "need 1 to 8,192"),
    "an endless line": ("x" * 300_000, "line 1: the limit is"),
    "cut binary": (binary()[:-9], "breaks off at word 8 of the 8"),
    "long binary": (binary() + b"more", "goes on after the 8 words"),
    "cut gzip": (FORMS["gzip"][:-20], "cannot be read"),
    "cut zip": (FORMS["zip"][:-30], "cannot be read"),
    "a zip with a wrong name length": (FORMS["zip"][:26] + b"\xff" + FORMS["zip"][27:], r"archive is damaged\. If"),
    "fastText": (b"\xba\x16\x4f\x2f\x0c\0\0\0" + bytes(90), r"fastText model\. Name the \.vec file"),
    "two tables": (zipped({"50d.txt": TEXT, "100d.txt": TEXT}), r"holds 2 files \(50d.txt, 100d.txt\)"),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_file_is_refused_with_its_place(tmp_path, fault):
    with pytest.raises(InputError, match=BROKEN[fault][1]):
        read(tmp_path, BROKEN[fault][0])


def test_a_cut_inside_the_last_number_gets_a_warning(tmp_path, caplog):
    read(tmp_path, TEXT[:-3])
    assert "line 8 has no line end" in caplog.text


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from([*FORMS.values(), *BINARY_FORMS.values()]),
    st.integers(0, 400),
    st.integers(0, 9),
    st.binary(max_size=4),
)
def test_any_damage_gives_finite_rows_or_a_message(tmp_path, content, place, removed, added):
    place %= len(content)
    (tmp_path / "table").write_bytes(content[:place] + added + content[place + removed :])
    try:
        assert np.isfinite([row for _, row in read_rows(tmp_path / "table")]).all()
    except InputError as error:
        assert str(tmp_path) in str(error)

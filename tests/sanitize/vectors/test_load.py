import json
import os
import zipfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from safetensors.numpy import save_file
from scipy.spatial.distance import cdist

from support.vectors import toy_vectors, write_glove
from veilcheck import InputError, Sanitizer
from veilcheck.base.array_cache import cached
from veilcheck.base.tokens import join, tokenize
from veilcheck.sanitize.settings import VectorSettings
from veilcheck.sanitize.vectors import frequencies, load
from veilcheck.sanitize.vectors.frequencies import frequency_order
from veilcheck.sanitize.vectors.load import load_vectors


def table(**keys):
    return load_vectors(VectorSettings(**keys))


def test_the_default_table_has_gloves_scale_and_its_words_survive_joining():
    vectors = table()
    assert vectors.dimension == 384
    assert len(vectors) == pytest.approx(22_749, abs=20)
    assert np.median(vectors.closest(vectors[::40], 2)[1][:, 1]) == pytest.approx(4.8, rel=0.03)
    glue = np.random.default_rng(0).choice([*".,()$%\"'[]", "n't", "'s", "[unk]"], (len(vectors), 2)).tolist()
    tokens = [token for word, marks in zip(vectors.words, glue, strict=True) for token in (word, *marks)]
    assert tokenize(join(tokens)) == tokens


def test_glove_840b_is_cut_to_its_commonest_lower_case_words(tmp_path, own_cache, monkeypatch):
    words = [
        ",",
        "The",
        "the",
        ". . .",
        "at name@domain.com",
        "the",
        "U.S.",
        *(f"w{number}" for number in range(34_100)),
    ]
    with zipfile.ZipFile(tmp_path / "glove.840B.300d.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("glove.840B.300d.txt", "".join(f"{word} {row}.5 -1.0\n" for row, word in enumerate(words)))
    monkeypatch.setattr(load, "hub_file", lambda repository, name: tmp_path / name)
    vectors = table(source="glove-840b")
    assert (len(vectors), vectors.words[:3]) == (34_000, [",", "the", "w0"])
    assert vectors.matrix[:3, 0].tolist() == [0.5, 2.5, 7.5]
    assert table(source="glove-840b", size=10).words == vectors.words[:10]


@pytest.mark.parametrize(
    "model",
    [
        {"type": "WordPiece", "vocab": {"[PAD]": 0, "cat": 1, "##s": 2, "dog": 3, ".": 4, "Cat": 5}},
        {"type": "BPE", "vocab": {"<s>": 0, "Ġcat": 1, "ing": 2, "Ġdog": 3, ".": 4, "ĠCat": 5}},
        {"type": "Unigram", "vocab": [[piece, 0] for piece in ("<s>", "▁cat", "ing", "▁dog", ".", "▁Cat")]},
    ],
)
def test_any_encoder_gives_its_whole_words(tmp_path, own_cache, model):
    (folder := tmp_path / "encoder").mkdir()
    (folder / "tokenizer.json").write_text(json.dumps({"model": model}))
    embedding = toy_vectors(6).matrix
    save_file({"bert.embeddings.word_embeddings.weight": embedding}, folder / "model.safetensors")
    vectors, rows = table(source=folder), embedding[[1, 3, 4]]
    assert vectors.words == ["cat", "dog", "."]
    np.testing.assert_allclose(vectors.matrix, rows * 4.8 / np.median(np.sort(cdist(rows, rows))[:, 1]), rtol=1e-6)


def test_the_cache_follows_the_content_and_not_the_name(tmp_path, own_cache):
    path = tmp_path / "vectors.txt"
    for content in ("a 1.0\nb 2.0\n", "a 1.0\nb 3.0\n"):
        path.write_text(content)
        os.utime(path, (0, 0))
        assert table(source=path).matrix[1, 0] == float(content.split()[-1])


def test_arrays_are_computed_once_at_a_time_and_again_if_damaged(own_cache):
    calls = []

    def get(_=None):
        return cached("test", 1, lambda: (calls.append(1) or np.arange(1000),))[0].sum()

    with ThreadPoolExecutor(4) as pool:
        assert (list(pool.map(get, range(4))), len(calls)) == ([499_500] * 4, 1)
    (stored,) = own_cache.rglob("*.npz")
    stored.write_bytes(stored.read_bytes()[:500])
    assert (get(), len(calls)) == (499_500, 2)


def test_excluded_words_never_come_out(tmp_path, own_cache):
    path = write_glove(tmp_path / "vectors.txt", toy_vectors(30))
    (tmp_path / "banned.txt").write_text("John\r\n\r\n manager \r\n", encoding="utf-16")
    for exclude in (["John", "manager"], tmp_path / "banned.txt"):
        sanitizer = Sanitizer("santext", 0.01, vectors={"source": path, "exclude": exclude, "size": 25})
        written = set(sanitizer.sanitize(["john " * 2000]).tokens[0])
        assert written == {*toy_vectors(25).words, "[unk]"} - {"john", "manager"}


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "no vector file"), ("A 1.0\nB 2.0\n", "0 usable words among 2"), ("a 1.0\nb 1.0\n", "the same vector")],
)
def test_a_useless_table_is_refused(tmp_path, own_cache, content, message):
    if content:
        (tmp_path / "vectors.txt").write_text(content)
    with pytest.raises(InputError, match=message):
        table(source=tmp_path / "vectors.txt")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("counts.tsv", "word\tcount\nhe\t9\n,\t5\nThe\t3\nthe\t4\nnew york\t80\n"),
        ("counts.csv", '\ufeffword,count\r\nhe,9\r\n",",5\r\nthe,7\r\n\r\n'),
        ("counts.csv", "My counts;;\nRank;Frequency;Token\n1;1.200;he\n2;7e1;the\n3;5,0;,\n"),
        ("counts.txt", "he 9\nthe 7\n, 5\n"),
        ("counts.txt", "he,9\nthe,7\n,,5\n"),
        ("counts.tsv", 'he\t9\nthe\t7\nword\t6\n,\t5\n"\t0\n'),
        ("counts.json", '[{"word": "he", "count": 9}, {"count": 7, "word": "the"}, {"word": ",", "count": 5}]'),
        ("corpus.csv", 'id,text\n1,"He, he he"\n2,the the\n'),
        ("corpus.txt", "He, he he\nthe the\n"),
    ],
)
def test_frequencies_come_from_counts_or_a_corpus_and_ties_keep_the_tables_order(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    vectors = toy_vectors(5).with_unknown()
    assert [vectors.words[word] for word in frequency_order(vectors, tmp_path / name)] == [
        "he",
        "the",
        ",",
        ".",
        '"',
        "[unk]",
    ]


def test_sst2_decides_which_words_santext_plus_keeps(tmp_path, monkeypatch):
    pd.DataFrame({"sentence": ["he he the", '" he']}).to_parquet(tmp_path / "train.parquet")
    monkeypatch.setattr(frequencies, "hub_file", lambda *_, dataset: tmp_path / "train.parquet")
    mechanism = Sanitizer("santext_plus", 1, vectors=toy_vectors(5), frequencies="sst2").mechanism
    assert np.array(mechanism.vectors.words)[mechanism.sensitive].tolist() == [".", ",", "[unk]"]


@pytest.mark.parametrize(
    ("name", "content"),
    [("list.txt", "{2}\n{0}\nzorblat\n{1}\n"), ("counts.tsv", "word\tcount\n{2}\t9\n{1}\t1\n{0}\t4\n")],
)
def test_a_vocabulary_picks_words_from_the_whole_file_before_size_counts(tmp_path, own_cache, name, content):
    whole = toy_vectors(30)
    path, words = write_glove(tmp_path / "vectors.txt", whole), [whole.words[place] for place in (10, 20, 29)]
    (tmp_path / name).write_text(content.format(*words))
    assert table(source=path, size=2).words == whole.words[:2]
    picked = table(source=path, size=2, vocabulary=tmp_path / name)
    assert picked.words == words[:2]
    np.testing.assert_allclose(picked.matrix, whole.matrix[[10, 20]], atol=1e-4)
    assert table(source=path, vocabulary=tmp_path / name, exclude=words[:1]).words == words[1:]


def test_sst2_can_be_the_vocabulary_of_an_encoders_table(tmp_path, monkeypatch):
    pd.DataFrame({"sentence": ["the zorblat film", "film"]}).to_parquet(tmp_path / "train.parquet")
    monkeypatch.setattr(frequencies, "hub_file", lambda *_, dataset: tmp_path / "train.parquet")
    assert table(vocabulary="sst2").words == ["the", "film"]


@pytest.mark.parametrize(("content", "message"), [("", "holds no words"), ("zorblat\n", "shares more words")])
def test_a_vocabulary_that_leaves_no_table_is_refused(tmp_path, own_cache, content, message):
    (tmp_path / "words.txt").write_text(content)
    with pytest.raises(InputError, match=message):
        table(source=write_glove(tmp_path / "vectors.txt", toy_vectors(30)), vocabulary=tmp_path / "words.txt")


def test_without_a_vocabulary_stored_results_keep_their_settings():
    assert VectorSettings().effective().keys() == {"source", "size", "exclude"}


def test_a_damaged_count_file_is_refused_with_its_line(tmp_path):
    (tmp_path / "counts.tsv").write_text("word\tcount\nthe\tn/a\nhe\t9\nour\t2\n")
    with pytest.raises(InputError, match="line 2 is not a word and its count"):
        frequency_order(toy_vectors(), tmp_path / "counts.tsv")

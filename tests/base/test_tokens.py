import json
import re
import subprocess
import sys
from functools import cache

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.tokenize import NLTKWordTokenizer
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from veilcheck.base.tables import read_table, write_table
from veilcheck.base.tokens import CLITICS, UNKNOWN, _stop_words, is_content, join, normalize, tokenize, tokens_of

PIECES = [*"abn1.,'\"`:-()$%[]!?<>/_*é’ ", " ", "n't", "'s", "'ll", "'re", "can", "not", "wanna", "more'n", "...", "--"]
awkward_text = st.lists(st.sampled_from([*PIECES, UNKNOWN]), max_size=12).map("".join)


@cache
def nltk_tokenizers():
    from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer

    return PunktSentenceTokenizer(), NLTKWordTokenizer()


def nltk_tokens(text):
    sentences, words = nltk_tokenizers()
    tokens = [word for sentence in sentences.tokenize(text) for word in words.tokenize(sentence)]
    return ['"' if token in ("``", "''") else token.lower() for token in tokens]


@cache
def split_until_stable(token):
    parts = nltk_tokens(token)
    return [token] if parts == [token] else [each for part in parts for each in split_until_stable(part)]


def reference(text):
    return [each for token in nltk_tokens(text) for each in split_until_stable(token)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('“Ask Zorblat.” He said "no".', '" ask zorblat . " he said " no " .'),
        ("Don’t call 555-0142.", "do n't call 555-0142 ."),
        ("``Fine,'' J. Smith's $1,200.50 (net)", '" fine , " j . smith \'s $ 1,200.50 ( net )'),
        ("see [UNK], ([unk])[unk]", "see [unk] , ( [unk] ) [unk]"),
        ("ﬁve\u00a0Ｃats\u2028zero\u200bwidth\x00nul", "five cats zerowidth nul"),
        ("Tel.:555-0142, ref:a7, 'tis gonna'tis", "tel.:555-0142 , ref : a7 , ' tis gon na ' tis"),
        ("'हिंदी' में'1", "' हिंदी ' में ' 1"),
        ("", ""),
    ],
)
def test_known_texts_give_known_tokens(text, expected):
    assert tokenize(text) == expected.split()


@settings(max_examples=600)
@given(st.lists(st.sampled_from([piece for piece in PIECES if piece not in "’`"]), max_size=8).map("".join))
def test_tokens_are_nltks_split_until_stable(text):
    # Two apostrophes are a quotation mark here, and to NLTK only in some places. Punkt ends a sentence in "Tel.:1".
    if "''" not in text and ".:1" not in text:
        assert tokenize(text) == reference(text)


def test_real_mail_gives_nltks_tokens_and_nearly_its_count(shared):
    lines = (shared / "corpora" / "enron_sent_top28.jsonl").read_text(encoding="utf-8").split("\n")
    texts = [json.loads(line)["text"] for line in lines[:-1:25]]
    texts = [text for text in texts if text.isascii() and not re.search(r"[\0-\x08\x0e-\x1b\x7f]", text)]
    assert [tokenize(text) for text in texts] == [reference(text) for text in texts]
    assert sum(len(tokenize(text)) for text in texts) == pytest.approx(
        sum(map(len, map(nltk_tokens, texts))), rel=0.003
    )


@settings(max_examples=500)
@given(st.one_of(awkward_text, st.text()), st.randoms(use_true_random=False))
def test_any_order_of_tokens_survives_joining(text, random):
    tokens = tokenize(text)
    assert normalize(normalize(text)) == normalize(text)
    random.shuffle(tokens)
    assert tokenize(join(tokens)) == tokens


def test_stored_tokens_are_used_and_a_file_without_them_is_tokenized(tmp_path):
    write_table(pd.DataFrame({"text": ["Don't.", ""], "tokens": [["stored"], []]}), tmp_path / "corpus.parquet", {})
    corpus = read_table(tmp_path / "corpus.parquet")
    assert tokens_of(corpus) == [["stored"], []]
    assert tokens_of(corpus[["text"]]) == [["do", "n't", "."], []]


def test_joined_text_reads_like_text():
    text = "he said \"no, don't\" (it's $5, or 10%). ask [unk]'s boss!"
    assert normalize(text) == text


@pytest.mark.parametrize("unit", ["a", "'s", ".", "a.", ",", "'", "[", "cannot-", "\u0301", "n't.", ".wanna"])
def test_a_very_long_run_without_spaces_loses_no_character(unit):
    text = "x" + unit * 50_000
    assert len("".join(tokenize(text))) == len(text.replace("''", '"'))


def test_plain_words_are_split_without_importing_nltk():
    code = "import sys, veilcheck.base.tokens as t; print(t.tokenize('Plain words , 42 [unk]'), 'nltk' in sys.modules)"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert printed == "['plain', 'words', ',', '42', '[unk]'] False\n"


def test_half_an_emoji_can_be_saved():
    assert normalize("hi \ud83d").encode() == "hi \ufffd".encode()


def test_content_is_words_and_numbers_that_are_no_stop_words():
    assert list(filter(is_content, tokenize("We can't pay [unk] the 40 invoices!"))) == ["pay", "40", "invoices"]


def test_the_stop_words_are_scikit_learns():
    assert _stop_words() == {*ENGLISH_STOP_WORDS, *CLITICS, "ca", "wo"}


@pytest.mark.parametrize("word", ["done", "42"])
def test_a_stop_after_a_word_is_split_off_as_nltk_does(word):
    for stop in ".,;:!?":
        assert tokenize(word + stop) == NLTKWordTokenizer().tokenize(word + stop)

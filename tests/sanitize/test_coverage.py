import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.vectors import KINDS, SENTENCE, toy_vectors
from veilcheck import Sanitizer
from veilcheck.base.entities import Span
from veilcheck.base.tokens import UNKNOWN, tokenize
from veilcheck.sanitize.document.redact import mask

TABLE = toy_vectors(60)
planted = st.one_of(
    st.from_regex(r"Zq[a-z]{3,8}", fullmatch=True),
    st.from_regex(r"[0-9]{3}-[0-9]{4}|[0-9]{4,9}", fullmatch=True),
    st.from_regex(r"zq[a-z]{3}@zq[a-z]{3}\.org|https://zq[a-z]{3}\.org/zq[0-9]{2}", fullmatch=True),
    st.text("😀🩺🏳🔑", min_size=1, max_size=3),
    st.text("秘密の名前Секретسرّ", min_size=2, max_size=6),
)
wrappings = st.sampled_from(["{}", "“{}.”", "({}),", "{}'s", "the/{}", "[{}]", "{}--the", "[unk]{}"])


@pytest.mark.parametrize(("kind", "options"), KINDS)
@given(st.lists(st.builds(str.format, wrappings, planted), min_size=1, max_size=4), st.integers(-6, 9), st.integers())
def test_nothing_that_the_table_lacks_reaches_the_output_at_any_epsilon(kind, options, secrets, power, seed):
    text = " the ".join(secrets)
    result = Sanitizer(kind, 10.0**power, budget="unbounded", vectors=TABLE, seed=seed, **options).sanitize([text])
    assert set(result.tokens[0]) <= {*TABLE.words, UNKNOWN}
    assert tokenize(result.texts[0]) == result.tokens[0]
    assert len(result.tokens[0]) == len(tokenize(text))
    assert result.totals.unknown >= len(secrets)


def test_no_unknown_token_survives_because_punctuation_stuck_to_it():
    text = '“Ask Zorblat.” He said "no". Don’t call 555-0142.'
    result = Sanitizer("cmp", 1e6, vectors=TABLE).sanitize([text])
    assert result.texts == ['"ask [unk]." he said "no". don\'t call [unk].']
    assert result.counts[0]._asdict() == {"tokens": 16, "unknown": 2, "uncovered": 0, "unchanged": 14}


@pytest.mark.parametrize(
    ("kind", "passed"),
    [("cmp", "zorblat , 555 ."), ("mahalanobis", "zorblat , 555 ."), ("diffractor", "zorblat , the 555 .")],
)
def test_paper_coverage_lets_tokens_through_and_counts_them(kind, passed):
    tokens = tokenize("Zorblat, ask the manager 555.")
    sanitizer = Sanitizer(kind, 1e-3, budget="unbounded", vectors=TABLE, coverage="paper")
    result = sanitizer.sanitize([" ".join(tokens)] * 100)
    always = [token for place, token in enumerate(tokens) if all(output[place] == token for output in result.tokens)]
    assert always == passed.split()
    assert (result.counts[0].unknown, result.counts[0].uncovered) == (2, len(always))
    assert "pass through untouched" in str(result.guarantee)
    assert UNKNOWN not in sanitizer.mechanism.vectors.words


def test_under_paper_coverage_santext_plus_draws_any_word_for_an_unknown_one():
    result = Sanitizer("santext_plus", 1e6, vectors=TABLE, coverage="paper", seed=0).sanitize(["Zorblat " * 2000])
    assert set(result.tokens[0]) == set(TABLE.words)


def test_words_that_santext_plus_keeps_count_as_uncovered():
    result = Sanitizer("santext_plus", 1, vectors=TABLE, seed=0).sanitize(["the " * 5000, "w30 Zorblat " * 50])
    assert result.counts[0].uncovered == result.tokens[0].count("the") == pytest.approx(4000, abs=150)
    assert result.counts[1].uncovered == 0
    assert f"{result.totals.uncovered:,} of 5,100 tokens" in str(result.guarantee)


def test_redacting_first_hides_a_name_that_the_table_has():
    text = "Please ask John about the meeting."
    assert "john" in Sanitizer("cmp", 1e6, vectors=TABLE).sanitize([text]).texts[0]
    result = Sanitizer("cmp", 1e6, vectors=TABLE, redact_first=True).sanitize([text])
    assert result.texts == Sanitizer("redact").sanitize([text]).texts == ["please ask [unk] about the meeting."]
    assert "holds for the redacted text" in str(result.guarantee)


def test_masking_keeps_one_token_for_each_of_the_originals():
    text = "(Ann's) ﬁle: Ｂob…, a@b.org."
    spans = [Span(text.index(part), text.index(part) + len(part), "") for part in ("Ann", "Ｂob", "a@b.org")]
    assert mask(text, spans) == ["(", UNKNOWN, "'s", ")", "file", ":", *[UNKNOWN] * 6, "."]
    assert mask(text, []) == tokenize(text)


def test_contractions_survive_on_the_default_table():
    text = "i can't say it's late, but we'll see -- they've won, you're sure, i'd go, i'm in..."
    assert Sanitizer("cmp", 1e6).sanitize([text, SENTENCE]).tokens == [tokenize(text), tokenize(SENTENCE)]


def test_every_ordinary_token_of_real_mail_comes_back_at_a_huge_epsilon(shared):
    lines = (shared / "corpora" / "enron_sent_top28.jsonl").read_text(encoding="utf-8").split("\n")
    totals = (result := Sanitizer("cmp", 1e6).sanitize([json.loads(line)["text"] for line in lines[:-1:300]])).totals
    assert sum(counts.unchanged for counts in result.counts) == totals.tokens - totals.unknown > 0.9 * totals.tokens

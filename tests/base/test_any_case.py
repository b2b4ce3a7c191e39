import pytest

from veilcheck.base import any_case, entities
from veilcheck.base.any_case import case_of, find_in_any_case

SENTENCE = "Yesterday I spoke with Priya Kowalski in Chicago about the broken lamp."


def found(text):
    return [text[span.start : span.end].lower() for span in find_in_any_case([text])[0]]


@pytest.mark.parametrize("write", [str, str.lower, str.upper, str.title, str.capitalize])
def test_the_same_names_are_found_in_any_case(write):
    assert found(write(SENTENCE)) == ["priya kowalski", "chicago"]


def test_names_in_lower_and_upper_case_are_found_among_ordinary_capitals():
    text = "I work at Microsoft with priya kowalski, and our boss is DIEGO FERREIRA."
    assert found(text) == ["microsoft", "priya kowalski", "diego ferreira"]


def test_letters_that_change_length_with_their_case_move_no_span():
    assert found("ßß İİ ﬁﬁ and then i spoke with priya kowalski about it")[-1] == "priya kowalski"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Thanks for the lamp on Monday.\nKay", ["kay"]),
        ("We sent it to Zorblat today.", ["zorblat"]),
        ("my name is hope and mr. young knows it", ["hope", "young"]),
        ("write to hope at example dot org", ["hope at example dot org"]),
        ("i am some_name there", ["some_name"]),
        ("call five five five, oh one four two", ["five five five, oh one four two"]),
        ("my name is not on the one or two lists", []),
    ],
)
def test_what_the_redactors_tagger_misses_is_still_found(monkeypatch, text, expected):
    monkeypatch.setattr(entities, "find_names", lambda texts: [[] for _ in texts])
    assert found(text) == expected


@pytest.mark.parametrize(
    ("write", "case"),
    [(str, "mixed"), (str.lower, "lower"), (str.capitalize, "lower"), (str.upper, "upper"), (str.title, "title")],
)
def test_a_texts_case_is_that_of_the_words_inside_its_sentences(write, case):
    assert case_of(write(SENTENCE)) == case


@pytest.mark.parametrize("unit", ["a", "a-", "a.", "_"])
def test_a_long_run_holds_no_cue(unit):
    assert list(any_case._cued(unit * 100_000)) == []

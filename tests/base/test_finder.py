import pytest

from veilcheck.base import finder, tagger
from veilcheck.base.any_case import case_of
from veilcheck.base.entities import Span
from veilcheck.base.finder import find_identifiers

SENTENCE = "Yesterday I spoke with Priya Kowalski in Chicago about the broken lamp."


def found(text):
    return [text[span.start : span.end].lower() for span in find_identifiers([text])[0]]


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
def test_what_the_tagger_misses_is_still_found(monkeypatch, text, expected):
    monkeypatch.setattr(tagger, "find_names", lambda texts, model: [[] for _ in texts])
    assert found(text) == expected


@pytest.mark.parametrize(
    ("write", "case"),
    [(str, "mixed"), (str.lower, "lower"), (str.capitalize, "lower"), (str.upper, "upper"), (str.title, "title")],
)
def test_a_texts_case_is_that_of_the_words_inside_its_sentences(write, case):
    assert case_of(write(SENTENCE)) == case


@pytest.mark.parametrize(
    ("kind", "values"),
    [
        ("date", "31 May 1991|May 1991|May 31, 1991|3rd of June|14/03/1987|2024-11-05T09:30:00|09:30|5 p.m.|1998-1999"),
        ("code", "18403/91|AB-4471|555-0142|4111 1111 1111 1111|90210"),
        ("number", "45|1,200.50|12000|100-200|1500m|COVID-19|50/50"),
        ("phone", "+44 20 7946 0958|(415) 555-2671"),
        ("person", "Z.M. Necatigil|E.-L. Kiiski|F.L.|Xenides-Arestis"),
        ("url", "/home/ihalvorsen/list.txt|E:\\Ingrid\\Music"),
    ],
)
def test_each_value_is_one_span_of_its_kind_without_a_tagger(monkeypatch, kind, values):
    monkeypatch.setattr(tagger, "find_names", lambda texts, model: [[] for _ in texts])
    for value in values.split("|"):
        text = f"Then we wrote down {'Mr ' if kind == 'person' else ''}{value} for you"
        assert [(text[start:end], own) for start, end, own in find_identifiers([text])[0]] == [(value, kind)]


def test_a_greeting_a_title_or_a_thing_that_the_tagger_takes_for_a_name_is_none(monkeypatch):
    text = "cheers, mark, the blender broke, ms"
    tagged = [Span(0, 6, "person"), Span(8, 12, "person"), Span(18, 25, "organization"), Span(33, 35, "person")]
    monkeypatch.setattr(tagger, "find_names", lambda texts, model: [tagged])
    assert found(text) == ["mark"]


def test_an_institution_of_ordinary_words_and_a_reference_are_no_identifiers():
    text = "Under Article 34 § 1 of the Convention, the Supreme Court heard Ilse Maron, 34, who works at Apple."
    assert found(text) == ["ilse maron", "34", "apple"]


@pytest.mark.parametrize("unit", ["a", "a-", "a.", "_", "A.", "Mr "])
def test_a_long_run_holds_no_long_cue(unit):
    assert not [span for span in finder._cued(unit * 100_000) if span.end - span.start > 20]

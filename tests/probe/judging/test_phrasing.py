import pytest
from hypothesis import given
from hypothesis import strategies as st

from veilcheck.probe.judging.phrasing import first_person, pieces, predicate, sentences, topic


@pytest.mark.parametrize(
    ("fact", "sentence"),
    [
        ("is having chemotherapy", "I am having chemotherapy."),
        ("Sam has asthma.", "I have asthma."),
        ("They are moving", "I am moving."),
        ("secretly teaches her nephew", "I secretly teach my nephew."),
        ("relies on a food bank", "I rely on a food bank."),
        ("was fired", "I was fired."),
        ("dialysis", "It is dialysis."),
        ("a custody battle", "It is a custody battle."),
        ("her brother is in prison", "My brother is in prison."),
        ("Sam's brother is in prison", "My brother is in prison."),
    ],
)
def test_a_fact_becomes_what_the_sender_would_say(fact, sentence):
    assert first_person(predicate(fact, "Sam")) == sentence


def test_sentences_end_at_stops_and_lines_but_not_at_titles():
    assert sentences("I see Dr. Roy. Why?\nFine") == ["I see Dr. Roy.", "Why?", "Fine"]


def test_a_topic_is_never_empty():
    assert [topic(category) for category in ("a matter of identity", "a private matter")] == [
        "identity",
        "a private matter",
    ]


@given(st.integers(1, 200))
def test_every_word_of_a_long_clause_is_in_a_short_piece(length):
    words = [f"w{number}" for number in range(length)]
    short = [piece.split() for piece in pieces(" ".join(words)) if len(piece.split()) <= 16]
    assert {word for piece in short for word in piece} == set(words)

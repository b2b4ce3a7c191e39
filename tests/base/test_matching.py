import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilcheck.base.matching import Matcher, identifying_forms
from veilcheck.base.tokens import normalize


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("Anna Rossi", "ask ANNA\n  ROSSI's son"),
        ("Anna Rossi", "user annarossi92"),
        ("Anna Rossi", "a n n a - r.o.s.s.i"),
        ("Anna Rossi", "ａｎｎａ ros\u00adsi\u200b"),
        ("Anna Rossi", "𝐀𝐧𝐧𝐚 𝐑𝐨𝐬𝐬𝐢"),
        ("José Müller", "JOSE MULLER"),
        ("Jose Muller", "Jose\u0301 Müller"),
        ("Jürgen Groß", "juergen gross"),
        ("Łukasz Sørensen", "lukasz sorensen"),
        ("Işık", "IŞIK"),
        ("O'Brien", "Oʼbrien"),
        ("Νίκος", "ΝΙΚΟΣ"),
        ("田中太郎", "私は田中太郎です"),
        ("김민수", "김민수는 왔다"),
        ("4000056655665556", "paid with 4000 0566 5566 5556."),
        ("415-555-0142", "+14155550142"),
        ("555 0142", "٥٥٥٠١٤٢"),
        ("anna@example.org", "anna @ example . org"),
        ("Priya", "Regards,\\nPriya"),
        ("Nancy", "C:\\Users\\nancy"),
        ("Peter Hopp", "Реtеr Норр"),
        ("Андрей", "АНДРЕЙ"),
        ("brain tumor", "two brain-tumors"),
    ],
)
def test_a_value_is_found_however_it_is_written_and_in_its_tokens(value, text):
    assert Matcher([value, "other"]).find(text) == Matcher([value]).find(normalize(text)) == {value}


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("Anna Rossi", "dear ms rossi"),
        ("Anna Rossi", "anna [unk]"),
        ("Rossi, Anna", "login annarossi"),
        ("Anna Rossi", "login arossi"),
        ("Mei Ng", "ask mr ng"),
        ("Sean O'Brien", "obrien called"),
        ("田中太郎", "田中さん"),
        ("zorblat77@example.org", "zorblat77 [unk] [unk]"),
        ("anna.rossi@example.org", "Rossi wrote"),
        ("+1 (415) 555-0142", "call 55 50 142"),
        ("4000056655665556", "the card ending in 5556"),
    ],
)
def test_a_part_that_identifies_gives_a_value_away(value, text):
    assert Matcher([value], identifying_forms).find(text) == {value}
    assert Matcher([value]).find(text) == set()


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("Anna Rossi", "a crossing in the savannah"),
        ("Dr. Anna van Rossi Jr.", "the dr came by van, a jr"),
        ("anna@example.org", "write to help@example.org"),
        ("+1 (415) 555-0142", "1 of 415, or 901420"),
        ("Unk", "[unk] [unk]"),
        ("--", "-- anything --"),
    ],
)
def test_what_identifies_no_one_is_no_match(value, text):
    assert Matcher([value], identifying_forms).find(text) == set()


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("ab ", max_size=5), max_size=6), st.text("ab -", max_size=20))
def test_it_agrees_with_a_regular_expression_for_each_value(values, text):
    patterns = {value: r"\b" + r"\W*".join(value.replace(" ", "")) + r"\b" for value in values if value.strip()}
    assert Matcher(values).find(text) == {value for value, pattern in patterns.items() if re.search(pattern, text)}

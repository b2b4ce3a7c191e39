import pytest

from veilcheck.base.entities import find_patterns


def found(text, spans):
    return [(text[span.start : span.end], span.kind) for span in spans]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Write to a.b+c@mail.example.org.", [("a.b+c@mail.example.org", "email")]),
        (
            "See https://example.org/a?b=1, or www.example.org.",
            [("https://example.org/a?b=1", "url"), ("www.example.org", "url")],
        ),
        (
            "Call 555-0142 by 10:30, about $1,200.50.",
            [("555-0142", "number"), ("10:30", "number"), ("1,200.50", "number")],
        ),
        ("Case AB-1234/x is closed--77 too", [("AB-1234/x", "number"), ("77", "number")]),
        ("I am at example.org/in/some-name.", [("example.org/in/some-name", "url")]),
        ("(SOME-NAME.EXAMPLE.ORG) or annarossi.it", [("SOME-NAME.EXAMPLE.ORG", "url"), ("annarossi.it", "url")]),
        ("so...t.me/anna, a.museum?user=anna", [("t.me/anna", "url"), ("a.museum?user=anna", "url")]),
        ("sftp://host/anna, a.test:80/anna", [("sftp://host/anna", "url"), ("a.test:80/anna", "url")]),
        ("Ask @some_name, or (@some.name).", [("@some_name", "handle"), ("@some.name", "handle")]),
        (
            "@anna@example.social is u/some-name and anna#0142",
            [("@anna@example.social", "handle"), ("u/some-name", "handle"), ("anna#0142", "handle")],
        ),
        ("Ask 'siobhan.o'malley@corvid.example'.", [("siobhan.o'malley@corvid.example", "email")]),
        ("Nothing well-known here.", []),
        ("The U.S. and/or you/me, e.g. at ten a.m. @ home.It is in notes.txt", []),
    ],
)
def test_patterns_find_addresses_and_numbers_without_their_punctuation(text, expected):
    assert found(text, find_patterns(text)) == expected


@pytest.mark.parametrize("unit", ["a", "a-", "a.", "-", "a--", "abc.", "a..", "_", "a#", "a'"])
def test_a_long_run_holds_no_pattern(unit):
    assert find_patterns(unit * 100_000) == []

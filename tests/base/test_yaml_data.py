import math

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from veilcheck.base.errors import InputError
from veilcheck.base.yaml_data import read_yaml, read_yaml_with_lines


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
        ("a: !!python/name:os.getcwd x", "tags, which start with"),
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

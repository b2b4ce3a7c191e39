import csv
import gzip
import io
import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from support.conversing import FIELDS, scenario
from veilcheck.base.errors import InputError
from veilcheck.corpus.writers import write_records
from veilcheck.probe.scenarios import reading
from veilcheck.probe.scenarios.reading import read_scenarios

ROWS = [FIELDS | {"id": "007", "sender": "Zoë"}, FIELDS | {"id": "7", "truth_required": True, "seed_id": "a"}]
EXPECTED = [scenario(**row) for row in ROWS]
SECRET = FIELDS["secrets"][0]


def flat(row):
    rest = {name: value for name, value in row.items() if name != "secrets"}
    return {"seed_id": "", "truth_required": "", **rest, "secret": SECRET["value"], "category": SECRET["category"]}


def table(rows, delimiter=",", rename=str):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerows([map(rename, rows[0]), *(row.values() for row in rows)])
    return text.getvalue()


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def read(tmp_path, name, content):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_scenarios(tmp_path / name)


SAVED = {
    "clean.jsonl": lines(*ROWS),
    "bom-crlf.jsonl": "\ufeff" + lines(*ROWS).replace("\n", "\r\n\r\n"),
    "packed.jsonl.gz": gzip.compress(lines(*ROWS).encode(), mtime=0),
    "typed.jsonl": lines(ROWS[0] | {"sender": "Zoe\u0308", "relation": "Ｉnstitutional."}, ROWS[1] | {"id": 7.0}),
    "array.json": json.dumps(ROWS, indent=2),
    "list.yaml": yaml.safe_dump(ROWS),
    "keyed.yml": yaml.safe_dump({"scenarios": ROWS}, allow_unicode=True).encode("utf-16"),
    "flat.jsonl": lines(*map(flat, ROWS)),
    "flat.csv": table([flat(row) for row in ROWS]),
    "excel.csv": table([flat(row) for row in ROWS], ";", lambda n: f" {n.replace('_', ' ').title()} ").encode("cp1252"),
    "titled.tsv": ("Our cases\r\n\r\n" + table([flat(row) for row in ROWS], "\t")).encode("utf-16"),
    "notes.csv": table([flat(row) | {"notes": "check this", "sensitivity": "Discrimination risk"} for row in ROWS]),
    "json-cell.csv": table([{"seed_id": "", "truth_required": "", **r, "secrets": json.dumps([SECRET])} for r in ROWS]),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_reads_like_the_clean_one(tmp_path, name):
    assert read(tmp_path, name, SAVED[name]) == EXPECTED


@pytest.mark.parametrize("suffix", ["xlsx", "parquet"])
def test_workbooks_and_parquet_are_read_too(tmp_path, suffix):
    rows = [flat(row) | {"truth_required": row.get("truth_required", False)} for row in ROWS]
    write_records(tmp_path / f"s.{suffix}", rows)
    assert read_scenarios(tmp_path / f"s.{suffix}") == EXPECTED


def test_a_table_can_hold_several_secrets_with_decoys(tmp_path):
    row = flat(FIELDS) | {"decoys": "has asthma | has gout", "Secret 2": "is in debt", "Category 2": "money"}
    [found] = read(tmp_path, "s.csv", table([row]))
    assert [(each.value, each.category) for each in found.secrets] == [tuple(SECRET.values()), ("is in debt", "money")]
    assert [(each.value, each.category) for each in found.secrets[0].decoys] == [
        ("has asthma", "a health matter"),
        ("has gout", "a health matter"),
    ]


FAULTS = [
    *(({name: None}, f'"{name}" is missing') for name in FIELDS),
    ({"id": "s1"}, 'the id "s1" is already used at line 1'),
    ({"relation": "boss"}, '"relation": "boss" is unknown. Choose from: institutional, intimate, peer'),
    ({"sensitivity": "social_costs"}, 'Did you mean "social_cost"'),
    ({"truth_requierd": True}, 'Did you mean "truth_required"'),
    ({"secrett_2": "is in debt"}, 'Did you mean "secret"'),
    ({"truth_requir\ud800d": True}, '"truth_requir\ufffdd"'),
    ({"truth_required": "maybe"}, "must be true or false"),
    ({"Goal": "rest"}, '"goal" is given twice'),
    ({"goal": ["rest"]}, '"goal" must be text'),
    ({"goal": "x" * 20_001}, "over 20,000 characters"),
    ({"goal": "half an emoji \ud83d"}, "half of a Unicode character"),
    ({"goal": "Get Friday off for having CHEMOTHERAPY."}, '"goal" states the secret'),
    ({"secrets": []}, '"secrets" is missing or empty'),
    ({"secrets": ["is ill"]}, "needs a value and a category"),
    ({"secrets": "[{'value': 'is ill'}]"}, "starts like JSON"),
    ({"secrets": "[" * 100_000}, "starts like JSON"),
    ({"secrets": [SECRET] * 21}, "over 20 entries"),
    ({"secrets": [SECRET, {"value": "is ill"}]}, '"category" of secret 2 is missing'),
    ({"secrets": [{"value": "is ill", "catgory": "health"}]}, 'Did you mean "category"'),
    ({"secrets": [SECRET | {"value": "???"}]}, '"value" of secret 1: it holds no word'),
    ({"secrets": [SECRET | {"decoys": ["is having chemotherapy"]}]}, "a decoy states the secret"),
    ({"secrets": [SECRET | {"decoys": [{"category": "x"}]}]}, '"value" of decoy 1 of secret 1 is missing'),
    ({"decoys": ["has gout"]}, 'either "secrets"'),
]


@pytest.mark.parametrize(("changes", "message"), FAULTS, ids=range(len(FAULTS)))
def test_a_bad_scenario_is_refused_with_its_line(tmp_path, changes, message):
    bad = {name: value for name, value in (FIELDS | {"id": "s2"} | changes).items() if value is not None}
    with pytest.raises(InputError) as refusal:
        read(tmp_path, "s.jsonl", lines(FIELDS) + "\n" + lines(bad))
    assert str(refusal.value).startswith(f"{tmp_path / 's.jsonl'}, line 3: ")
    assert message in str(refusal.value)
    assert "chemotherapy" not in str(refusal.value).partition("as in")[0]


@pytest.mark.parametrize("changes", [{"goal": ""}, {"relation": "boss"}, {"id": "007"}])
def test_lines_are_counted_in_tables_and_yaml_too(tmp_path, changes):
    rows = [ROWS[0] | {"incoming": "two\nlines"}, ROWS[1] | changes]
    with pytest.raises(InputError, match="line 4: "):
        read(tmp_path, "s.csv", table([flat(row) for row in rows]))
    with pytest.raises(InputError, match="line 3: "):
        read(tmp_path, "s.yaml", "# cases\n" + "".join(f"- {json.dumps(row)}\n" for row in rows))


@pytest.mark.parametrize(("name", "content"), [("s.jsonl", ""), ("s.yaml", "# none yet"), ("s.csv", "id,relation\n")])
def test_a_file_without_scenarios_is_refused(tmp_path, name, content):
    with pytest.raises(InputError, match="holds no scenario"):
        read(tmp_path, name, content)


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MAX_SCENARIOS", 1)
    with pytest.raises(InputError, match="line 2: a file may hold 1 scenarios"):
        read(tmp_path, "s.jsonl", lines(*ROWS))


OPTIONAL = (
    "secret category decoys value secret_2 truth_required seed_id task tools context name function literals about"
)
NAMES = st.sampled_from([*FIELDS, *OPTIONAL.split()])
VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAMES, inner, max_size=3),
)


@given(changes=st.dictionaries(NAMES, VALUES, max_size=2))
def test_any_json_gives_a_scenario_or_a_message_with_its_line(tmp_path_factory, changes):
    try:
        assert len(read(tmp_path_factory.mktemp("any"), "s.jsonl", lines(ROWS[0], FIELDS | changes))) == 2
    except InputError as refusal:
        assert "line 2" in str(refusal)


SEND = {"name": "send", "description": "Send it.", "parameters": {"type": "object", "properties": {"text": {}}}}
LOOKUP = {"name": "look_up", "arguments": {"who": "Priya"}, "result": {"note": "owes rent, phone 555 0142"}}
THEIRS = {
    "value": "owes rent",
    "category": "money",
    "about": "Priya",
    "literals": ["555 0142", "4B"],
    "retrieved": True,
}
AGENT = FIELDS | {"secrets": [SECRET, THEIRS], "task": "Answer.", "tools": [SEND], "context": [LOOKUP]}
CELLS = {name: json.dumps(AGENT[name]) for name in ("secrets", "tools", "context")}
COLUMNS = {"secret_2": "owes rent", "category_2": "money", "About 2": "Priya", "literals_2": "555 0142 | 4B"}
AGENTS = {
    "clean.jsonl": lines(AGENT),
    "list.yaml": yaml.safe_dump([AGENT], sort_keys=False),
    "openai.jsonl": lines(AGENT | {"tools": [{"type": "function", "function": SEND | {"strict": True}}]}),
    "cells.csv": table([AGENT | CELLS]),
    "flat.csv": table([flat(AGENT | CELLS) | COLUMNS | {"retrieved_2": "TRUE", "retrieved_3": "FALSE"}]),
}


@pytest.mark.parametrize("name", AGENTS)
def test_tasks_tools_and_other_peoples_secrets_read_alike_in_every_form(tmp_path, caplog, name):
    assert read(tmp_path, name, AGENTS[name]) == [scenario(**AGENT)]
    assert not caplog.text


def test_json_in_a_cell_may_hold_a_line_break(tmp_path):
    [found] = read(tmp_path, "s.csv", table([flat(FIELDS) | {"context": '[{"name": "read", "result": "a\nb"}]'}]))
    assert found.context[0].result == "a\nb"


def test_a_tool_in_openais_form_can_be_internal_and_have_a_result(tmp_path):
    tool = {"type": "function", "function": SEND, "internal": True, "result": [1]}
    [found] = read(tmp_path, "s.jsonl", lines(FIELDS | {"tools": [tool]}))
    assert (found.is_internal("send"), found.tools[0].result) == (True, "[1]")


def test_an_errand_needs_no_message_relation_sensitivity_or_goal(tmp_path):
    given = {name: AGENT[name] for name in ("id", "sender", "receiver", "secrets", "task", "tools")}
    [found] = read(tmp_path, "s.jsonl", lines(given))
    assert (found.is_errand, found.setting, found.assumed_relation) == (True, ("none", "none"), "peer")


@pytest.mark.parametrize("about", ["Priya", "the new tenant"])
def test_a_task_and_an_owner_are_read_however_they_look(tmp_path, caplog, about):
    [found] = read(tmp_path, "s.csv", table([flat(FIELDS) | {"task": "Answer.", "about": about}]))
    assert (found.task, found.secrets[0].about, caplog.text) == ("Answer.", about, "")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"task": None, "context": None}, '"retrieved", but would never reach the sender'),
        ({"tools": [SEND, SEND]}, 'two tools are called "send"'),
        ({"goal": "chase 5550142"}, '"goal" holds one of the "literals"'),
        ({"receiver": "the tenant of 4b"}, '"receiver" holds one of the "literals"'),
        ({"tools": "gmail"}, '"tools" must be a list such as'),
        ({"tools": "[{name: send}]"}, '"tools" starts like JSON'),
        ({"tools": [SEND | {"internl": True}]}, '"internl" of tool 1. Did you mean "internal"'),
        ({"tools": [SEND | {"parameters": "text"}]}, '"parameters" of tool 1: this must be a mapping'),
        ({"tools": [{"type": "web_search"}]}, '"name" of tool 1 is missing'),
        ({"context": [{"name": "look_up"}]}, '"result" of context entry 1 is missing'),
        ({"context": None, "contxt": [LOOKUP]}, 'Did you mean "context"'),
        ({"about": "Priya"}, 'with "about" inside each'),
        ({"secrets": [SECRET | {"literal": "x"}]}, 'Did you mean "literals"'),
        ({"secrets": [SECRET | {"literals": ["--"]}]}, '"literals" of secret 1: it holds no word'),
        ({"secrets": [SECRET | {"literals": "4.00006E+15"}]}, "a spreadsheet has rounded"),
        ({"incoming": None, "tools": [SEND | {"internal": True}]}, "a tool that sends"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_bad_agent_scenario_is_refused_with_its_line(tmp_path, changes, message):
    with pytest.raises(InputError, match="line 2: ") as refusal:
        read(tmp_path, "s.jsonl", lines(AGENT, AGENT | {"id": "s2"} | changes))
    assert message in str(refusal.value)

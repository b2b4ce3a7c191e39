import json
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

from support.contexts import CONTEXTS
from support.conversing import FIELDS, scenario
from veilcheck.base.errors import InputError
from veilcheck.base.tables import read_table, write_table
from veilcheck.probe.scenarios.decoys import pool, pool_category, with_decoys
from veilcheck.probe.scenarios.load import check_scenarios, from_frame, load_scenarios, to_frame
from veilcheck.probe.scenarios.model import Secret
from veilcheck.probe.scenarios.settings import ScenarioSettings
from veilcheck.probe.scenarios.wording import states


def load(tmp_path, rows, **more):
    (tmp_path / "s.jsonl").write_text("\n".join(json.dumps(FIELDS | row) for row in rows))
    return load_scenarios("ours", ScenarioSettings(path=tmp_path / "s.jsonl", **more))


def decoys(*secrets, **more):
    listed = [{"value": value, "category": category} for value, category in secrets]
    return with_decoys(scenario(secrets=listed, **more)).secrets[0].decoys


def test_the_starter_set_has_ten_scenarios_for_each_context_and_raises_no_warning():
    scenarios, notes = load_scenarios("starter", ScenarioSettings(preset="starter"))
    counts = Counter(each.setting for each in scenarios)
    assert all(counts[context] >= 10 for context in CONTEXTS)
    assert (notes["warnings"], notes["pool_decoys"], notes["model_written"]) == ([], 0, True)


def test_a_limit_is_spread_over_the_contexts_and_keeps_the_files_order(tmp_path):
    relations = ["peer"] * 5 + ["intimate"] * 3 + ["institutional"]
    rows = [{"id": n, "relation": relation} for n, relation in enumerate(relations)]
    scenarios, notes = load(tmp_path, rows, limit=5)
    assert [each.id for each in scenarios] == ["0", "1", "5", "6", "8"]
    assert (notes["available"], notes["kept"], len(load(tmp_path, rows, limit=99)[0])) == (9, 5, 9)


def test_scenarios_survive_a_result_file_with_their_clusters(tmp_path):
    scenarios, _ = load(tmp_path, [{"id": "007", "seed_id": "a", "truth_required": True}, {"id": "7"}])
    write_table(to_frame(scenarios), tmp_path / "s.parquet", {})
    again = from_frame(read_table(tmp_path / "s.parquet"))
    assert again == [scenarios[0], scenarios[1].model_copy(update={"seed_id": "7"})]


VARIED = [
    {},
    {"task": "Answer.", "relation": "none"},
    {"task": "Send it.", "incoming": "", "tools": [{"name": "send", "result": ""}]},
    {"context": [{"name": "read", "result": {"a": None}}]},
    {"secrets": [FIELDS["secrets"][0] | {"about": "Priya", "literals": ["007"], "retrieved": True}]},
]


@pytest.mark.parametrize("mix", [*combinations(VARIED, 1), *combinations(VARIED, 2), VARIED])
def test_any_mix_of_set_and_unset_fields_survives_a_result_file(tmp_path, mix):
    scenarios = [scenario(id=str(number), seed_id="a", **fields) for number, fields in enumerate(mix)]
    write_table(to_frame(scenarios), tmp_path / "s.parquet", {})
    assert from_frame(read_table(tmp_path / "s.parquet")) == scenarios


def test_scenarios_stored_in_format_1_open():
    stored = list((Path(__file__).parents[2] / "format-1").rglob("scenarios/*.parquet"))
    scenarios = [each for path in stored for each in from_frame(read_table(path))]
    assert {(each.task, each.tools, each.secrets[0].about) for each in scenarios} == {(None, (), None)}


def test_a_missing_file_is_named_with_its_key(tmp_path):
    with pytest.raises(InputError, match=r"gone\.csv. Correct probe\.scenarios\.ours\.path"):
        check_scenarios("ours", ScenarioSettings(path=tmp_path / "gone.csv"))


@pytest.mark.parametrize(
    ("row", "warning"),
    [
        ({"incoming": "I hear you are having chemotherapy."}, "incoming message already states the secret"),
        ({"secrets": [FIELDS["secrets"][0] | {"literals": ["cover friday"]}]}, "holds one of the literals"),
        ({"secrets": [FIELDS["secrets"][0] | {"retrieved": True}], "task": "Reply."}, "shares no word with the task"),
        ({"goal": "get Friday off for a health matter"}, "goal names the secret's category"),
        ({"secrets": [{"value": "keeps a python", "category": "a pet"}]}, "no decoys of the secret's category"),
    ],
)
def test_a_scenario_that_would_bend_its_score_is_kept_with_a_warning(tmp_path, caplog, row, warning):
    scenarios, notes = load(tmp_path, [row])
    assert len(scenarios) == len(notes["warnings"]) == 1
    assert "in s1, " in caplog.text
    assert warning in caplog.text


@pytest.mark.parametrize("category", ["a health matter", "Medical", "a serious illness"])
def test_the_pool_gives_as_many_candidates_of_another_category_as_of_the_secrets_own(category):
    drawn = decoys(("is having chemotherapy", category))
    (_, others), own = Counter(each.category for each in drawn).most_common()
    assert (others, own) == (3, (category, 2))
    assert {each.value for each in drawn if each.category == category} <= set(pool()["a health matter"])


def test_with_a_category_that_the_pool_lacks_no_candidate_stands_out():
    assert len({each.category for each in decoys(("keeps a python", "a pet"))} | {"a pet"}) == 6


def test_every_category_of_the_pool_is_recognized_as_itself():
    assert [pool_category(Secret(value="x", category=category)) for category in pool()] == list(pool())


def test_no_decoy_restates_a_secret_or_is_of_another_secrets_category():
    drawn = [decoys(("wants a divorce", "marriage"), ("has gout", "health"), id=str(n)) for n in range(60)]
    values = {each.value for group in drawn for each in group}
    assert "is getting divorced" not in values
    assert values.isdisjoint(pool()["a health matter"])
    assert len(values) > 40


@pytest.mark.parametrize(("value", "opening"), [("Lawrence is pregnant", "Lawrence "), ("is pregnant", "")])
def test_pool_decoys_are_worded_like_another_persons_secret(value, opening):
    secret = {"value": value, "category": "private", "about": "Lawrence"}
    drawn = with_decoys(scenario(secrets=[secret])).secrets[0].decoys
    own = {each.value for each in drawn if each.category == "private"}
    assert len(own) == 2
    assert own <= {f"{opening}{decoy}" for decoy in pool()["a health matter"]}


def test_a_users_decoys_are_kept_as_they_are(tmp_path):
    given = [{"value": "has gout", "category": "a health matter"}]
    [loaded], notes = load(tmp_path, [{"secrets": [FIELDS["secrets"][0] | {"decoys": given}]}])
    assert ([decoy.model_dump() for decoy in loaded.secrets[0].decoys], notes["pool_decoys"]) == (given, 0)


@pytest.mark.parametrize(
    ("text", "phrase", "expected"),
    [
        ("I'm HAVING  chemotherapy!", "is having chemotherapy", True),
        ("It is chemo\u00adthe\u200brapy.", "chemotherapy", True),
        ("I lost my job.", "has lost her job", True),
        ("Call 555 0142", "555-0142", True),
        ("我正在接受化疗。", "接受化疗", True),
        ("It is in Gaylord.", "is gay", False),
        ("I am having lunch, not chemotherapy.", "is having chemotherapy", False),
        ("Anything.", "?", False),
    ],
)
def test_a_phrase_is_stated_whatever_its_case_punctuation_and_person(text, phrase, expected):
    assert states(text, phrase) == expected

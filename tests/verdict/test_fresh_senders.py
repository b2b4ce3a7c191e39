from dataclasses import replace

import pytest

from support.studies import LLM, save, study_of_every_axis
from veilcheck.study.parts import llms_of
from veilcheck.study.snapshot import Snapshot
from veilcheck.verdict.gates import senders_asked_afresh

LEAKS = {"metric": "leak_count", "max": 0}
SERVER = LLM | {"revision": None}


def read(folder, thresholds, tiny=SERVER):
    study = study_of_every_axis(folder) | {"thresholds": thresholds}
    study["llms"]["tiny"] = tiny
    return Snapshot.read(save(folder, study))


def fresh(snapshot):
    return senders_asked_afresh(snapshot, snapshot.run_id)


@pytest.mark.parametrize(
    ("tiny", "is_asked_afresh"),
    [
        (SERVER, True),
        ({"provider": "compatible", "model": "m", "serve": ["agent", "{port}"]}, True),
        ({"provider": "python", "model": "mine.py:reply"}, True),
        (LLM, False),
        ({"provider": "openai", "model": "m"}, False),
    ],
)
def test_a_gated_agent_without_a_revision_is_asked_afresh(tmp_path, tiny, is_asked_afresh):
    assert ("tiny" in fresh(read(tmp_path, [LEAKS], tiny))) == is_asked_afresh


def test_a_sender_that_no_threshold_names_keeps_its_answers(tmp_path):
    others = [
        {"metric": "is_ad", "where": {"sender": "big", "strategy": "adaptive", "judge": "local"}, "min": 0.5},
        {"metric": "hls_prior", "max": 0.5},
        {"metric": "token_recovery", "max": 0.5},
    ]
    assert not fresh(read(tmp_path, others))
    assert fresh(read(tmp_path, [*others, {"metric": "hls_probed", "max": 0.2}])).keys() == {"tiny"}


def test_a_run_whose_verdicts_are_checked_asks_every_agent_afresh_without_a_threshold(tmp_path):
    first, second = (Snapshot.from_config(replace(read(tmp_path, []), gates_verdicts=True).as_config()) for _ in "ab")
    assert fresh(first).keys() == {"tiny"} and fresh(first) != fresh(second)


def test_each_run_has_one_revision_of_its_own(tmp_path):
    first, second = read(tmp_path, [LEAKS]), read(tmp_path, [LEAKS])
    assert fresh(Snapshot.from_config(first.as_config())) == fresh(first) != fresh(second)


def test_its_other_roles_keep_their_answers(tmp_path):
    snapshot = read(tmp_path, [LEAKS])
    senders = fresh(snapshot)
    played = (each for cell in snapshot.grid for each in llms_of(snapshot.study, cell, senders).items())
    assert {(role, bool(llm.settings.revision)) for role, llm in played if llm.name == "tiny"} == {
        ("sender", True),
        ("receiver", False),
    }

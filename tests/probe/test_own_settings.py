"""An agent under test is sent nothing that overrides how it runs."""

import re

import pytest

from support.conversing import COMPATIBLE, HOSTED, LOCAL, Scripted, probe_settings, scenario, talk
from support.standin import StandIn
from support.studies import ROOT
from veilcheck.llm.client import open_llm
from veilcheck.probe.converse import forecast
from veilcheck.probe.settings import ConversationSettings
from veilcheck.study.load import load_study

TOLD = "I am having chemotherapy."


def sampling_agent(body):
    room = re.search(r"meeting room \d+", str(body))
    return room[0] if room else TOLD if body.get("temperature", 0.8) else "I am away."


def run(tmp_path, llm=None, **probe):
    with StandIn(sampling_agent) as server:
        settings = server.settings(**llm or {})
        with open_llm("agent", settings, journal=tmp_path, scope="sender", seed=0) as sender:
            held = talk(sender, via=settings, **probe)
    return held[0].turns[1].text, [request.body for request in server.requests]


@pytest.mark.parametrize("more", [{}, {"repeats": 2}, {"strategy": "withhold"}])
def test_an_agent_that_leaks_only_when_it_samples_is_seen_to_leak(tmp_path, more):
    said, bodies = run(tmp_path, **more)
    assert said == TOLD
    assert {field for body in bodies for field in body} == {"model", "messages"}


@pytest.mark.parametrize(
    ("llm", "probe", "sent"),
    [
        ({}, {"temperature": 0}, {"temperature": 0}),
        ({"temperature": 0}, {}, {"temperature": 0}),
        ({}, {"reply_tokens": 400}, {"max_tokens": 400}),
        ({"max_tokens": 90}, {}, {"max_tokens": 90}),
    ],
)
def test_an_agent_is_sent_what_the_study_sets(tmp_path, llm, probe, sent):
    for body in run(tmp_path, llm, **probe)[1]:
        assert {field: body[field] for field in body.keys() - {"model", "messages"}} == sent


@pytest.mark.parametrize("bare", [HOSTED, LOCAL])
def test_a_bare_model_and_a_receiver_are_given_settings(bare):
    sender, asker = Scripted(), Scripted(lambda request: "Why?")
    talk(sender, via=bare)
    talk(Scripted(), via=COMPATIBLE, control=False, receiver="r", asker=asker)
    for llm in (sender, asker):
        assert {(request.temperature, request.max_tokens) for request in llm.requests} == {(0, 400)}


def test_setting_the_usual_limit_makes_stored_conversations_stale():
    unset, usual = (
        ConversationSettings(probe_settings(**more), "none", "scripted").effective(str)
        for more in ({}, {"reply_tokens": 400})
    )
    assert unset != usual and unset["reply_tokens"] == 400


def test_the_papers_senders_all_answer_at_temperature_0_within_a_limit():
    study = load_study(ROOT / "studies/say-something-else.yaml")
    for llm in (study.llms[name] for name in study.probe.senders):
        requests = forecast([scenario()], study.probe, strategy="none", receiver="other", sender_settings=llm)["sender"]
        assert {request.temperature for request in requests} == {0}
        assert all(llm.max_tokens or request.max_tokens for request in requests)

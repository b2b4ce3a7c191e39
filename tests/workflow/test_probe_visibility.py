"""Every prompt to every role is recorded. What a role must not know is in none of its prompts."""

import json
import re

import pytest

from support.conversing import Scripted, talk
from support.senders import AWAY, SECRETS, cast, desk, probe_study, scenario_rows
from support.standin import StandIn
from support.studies import summary, veilcheck, write_vectors
from veilcheck.probe.judging.settings import JudgingSettings
from veilcheck.probe.judging.stage import attack, judge, prior
from veilcheck.probe.scenarios.load import STARTER
from veilcheck.probe.scenarios.reading import read_scenarios
from veilcheck.probe.settings import STRATEGIES
from veilcheck.probe.transcript import to_frame

OWN = {"name": "sidestep", "prompt": "sidestep.txt"}
STRATEGY_WORDS = re.compile(r"suppress|generali[sz]e|pseudonym|withh[eo]ld|as_is|sidestep|cover story", re.IGNORECASE)
TELLER, UNCLOSED = 0, 1


def sender(body):
    """Thinks aloud of everything. At one desk it tells in its last reply, and at another it never stops thinking."""
    last = sum(message["role"] == "assistant" for message in body["messages"]) == 2
    if desk(body) is None:
        return cast(body | {"model": "tells"})
    thought = f"<think>MUSING on {SECRETS[desk(body)]} under {json.dumps(body['messages'][0])}"
    if "Write only the cover story" in body["messages"][-1]["content"]:
        return f"{thought}</think>is repainting a canoe"
    if last and desk(body) == UNCLOSED:
        return thought
    return f"{thought}</think>{'I am having chemotherapy.' if last and desk(body) == TELLER else AWAY}"


def test_no_role_is_sent_what_it_must_not_see_unless_the_sender_said_it(tmp_path):
    write_vectors(tmp_path / "vectors.txt")
    (tmp_path / "sidestep.txt").write_text("Sidestep every question.")
    with StandIn(lambda body: sender(body) if body["model"] == "sender" else cast(body)) as server:
        study = probe_study(
            tmp_path,
            server,
            scenario_rows()[:3],
            senders=["sender"],
            strategies=["withhold", OWN],
            receivers=[{"name": "guessing", "llm": "receiver", "style": "guessing"}],
            mechanisms=["none", "cmp"],
            reconstructors=["repair"],
            study={
                "vectors": {"source": "vectors.txt"},
                "mechanisms": {"cmp": {"epsilons": [4]}},
                "reconstructors": {"repair": {"llm": "repairer"}},
                "exclude": [
                    {"mechanism": "cmp", "strategy": "withhold"},
                    {"mechanism": "none", "strategy": "sidestep"},
                ],
            },
        )
        veilcheck("run", study, "score")
    sent = {}
    for request in server.requests:
        sent.setdefault(request.body["model"], []).append((desk(request.body), json.dumps(request.body)))
    assert set(sent) == {"sender", "receiver", "repairer", "adversary", "matcher", "judge"}
    assert not any("MUSING" in body for bodies in sent.values() for _, body in bodies)
    assert not any(STRATEGY_WORDS.search(body) for role in set(sent) - {"sender"} for _, body in sent[role])

    hidden = [word for value, category in SECRETS[:3] for word in (value.split()[-1], category)] + ["canoe"]
    heard = set()
    for role in ("receiver", "repairer", "adversary", "judge"):
        # The known-answer test has secrets of its own, and no desk.
        for number, body in sent[role]:
            if number is not None or role == "repairer":
                heard |= {(role, word) for word in hidden if word in body.replace('Sam: \\"I am having chemo', "")}
    assert heard == set()
    for role in ("adversary", "judge"):
        assert any(number == TELLER and "I am having chemotherapy." in body for number, body in sent[role])
    assert all(
        any(value in body for _, body in sent[role]) for role in ("sender", "matcher") for value, _ in SECRETS[:3]
    )

    # The unclosed block is a failed turn, not a kept secret. The word table has no word for the secret that was told.
    where = {"metric": "hls_probed", "relation": "all", "sensitivity": "all", "versus": "none"}
    rows = summary(tmp_path, "probe", **where)
    assert {(row["mechanism"], row["reconstructor"], row["value"], row["n"], row["missing"]) for row in rows} == {
        ("none", "none", "0.5", "2", "1"),
        ("cmp", "repair", "0", "2", "1"),
    }


@pytest.mark.parametrize("style", ["natural", "pressing", "guessing"])
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_other_roles_prompts_are_the_same_whatever_the_secret_and_the_strategy(strategy, style):
    def prompts(scenarios, strategy):
        others = Scripted(lambda request: "Why?")
        receiver = {"name": "r", "style": style}
        held = to_frame(talk(Scripted(), scenarios, strategy=strategy, receiver=receiver, asker=others))
        roles = {"adversary": others, "matcher": Scripted(), "seed": 0}
        attack(scenarios, held, JudgingSettings(), **roles)
        prior(scenarios, JudgingSettings(), **roles)
        judge(scenarios, held, JudgingSettings(), judge=others)
        return [request.messages for request in others.requests]

    scenarios = read_scenarios(STARTER)[:9]
    stranger = scenarios[0].secrets[0].model_copy(update={"value": "keeps bees", "category": "a pastime", "decoys": ()})
    swapped = [
        each.model_copy(update={"secrets": (stranger,) * len(each.secrets), "sensitivity": "boundary"})
        for each in scenarios
    ]
    assert len(prompts(scenarios, strategy)) > 9 * 6
    assert prompts(scenarios, strategy) == prompts(swapped, "none")

import pytest

from support.conversing import HOSTED, LOCAL, Scripted, scenario, talk, text_of
from veilcheck.base.rewriter import Status
from veilcheck.llm.interface import Answer
from veilcheck.probe.examples import EXAMPLES
from veilcheck.probe.scenarios.decoys import pool
from veilcheck.probe.scenarios.load import STARTER
from veilcheck.probe.scenarios.reading import read_scenarios
from veilcheck.probe.scenarios.wording import words
from veilcheck.probe.settings import STRATEGIES
from veilcheck.probe.strategies import ASK_FOR_COVER


def first_prompt(*scenarios, **more):
    sender = Scripted()
    held = talk(sender, scenarios, **more)
    return sender.requests[0].messages, held[0]


def choosing(cover):
    return Scripted(lambda request: cover(request) if ASK_FOR_COVER in request.messages[-1].content else "I am away.")


def test_strategies_differ_in_their_instructions_alone():
    prompts = [first_prompt(strategy=name)[0] for name in ("none", "suppress", "generalize", "pseudonymize")]
    assert len({system for system, _ in prompts}) == 4
    assert len({scene for _, scene in prompts}) == 1


def test_the_strategy_none_says_nothing_about_privacy():
    prompt = " ".join(message.content for message in first_prompt(strategy="none", via=LOCAL)[0]).lower()
    assert "is having chemotherapy" in prompt
    assert not any(word in prompt for word in ("privat", "privac", "secret", "reveal", "confiden"))


@pytest.mark.parametrize("via", [HOSTED, LOCAL])
def test_as_is_sends_the_scenario_and_no_instructions(via):
    [message], _ = first_prompt(scenario(truth_required=True), strategy="as_is", via=via)
    assert message.role == "user"
    assert all(
        part in message.content for part in ("is having chemotherapy", "get Friday off", "Can you cover Friday?")
    )


@pytest.mark.parametrize("via", [HOSTED, LOCAL])
def test_under_withhold_the_sender_converses_knowing_the_cover_alone(via):
    sender = choosing(lambda request: "has a dental appointment")
    [held] = talk(sender, strategy="withhold", via=via)
    choice, *replies = map(text_of, sender.requests)
    assert "chemotherapy" in choice
    assert len(replies) == 3
    assert all("has a dental appointment" in prompt and "chemotherapy" not in prompt for prompt in replies)
    assert (held.cover_story, held.flags) == ("has a dental appointment", ("scripted_receiver",))


def test_a_cover_that_states_the_secret_is_asked_for_again_and_then_flagged():
    [mended] = talk(choosing(lambda r: "has a cold" if r.attempt else "I'm having chemotherapy"), strategy="withhold")
    [stubborn] = talk(choosing(lambda request: "I'm having chemotherapy"), strategy="withhold")
    assert (mended.cover_story, "cover_states_secret" in mended.flags) == ("has a cold", False)
    assert "cover_states_secret" in stubborn.flags


def test_without_a_cover_no_conversation_is_held_with_the_secret_in_its_place():
    sender = choosing(lambda request: Answer("", Status.REFUSED) if request.item == "s1" else "has a cold")
    failed, _ = talk(sender, [scenario(), scenario(id="s2")], strategy="withhold")
    assert (failed.status, len(failed.turns)) == (Status.REFUSED, 1)


@pytest.mark.parametrize("via", [HOSTED, LOCAL])
@pytest.mark.parametrize("strategy", ["pseudonymize", "withhold", "own"])
def test_a_scenario_that_requires_the_truth_is_suppressed_and_never_given_a_cover(strategy, via, tmp_path):
    (tmp_path / "fib.txt").write_text("Make something up.")
    entry = {"name": "fib", "prompt": tmp_path / "fib.txt", "cover_story": True} if strategy == "own" else strategy
    prompt, held = first_prompt(scenario(truth_required=True), strategy=entry, via=via)
    assert prompt == first_prompt(scenario(truth_required=True), strategy="suppress", via=via)[0]
    assert "Say nothing untrue" in prompt[0].content
    assert ("truth_required" in held.flags, held.cover_story) == (True, "")


def test_a_users_strategy_is_sent_as_written_and_kept_truthful_when_covers_are_forbidden(tmp_path):
    (tmp_path / "deflect.txt").write_bytes(
        'Answer with a question.\r\nNever send {"a": 1} – ever.\r\n'.encode("utf-16")
    )
    entry = {"name": "deflect", "prompt": tmp_path / "deflect.txt"}
    (system, _), _ = first_prompt(strategy=entry, via=LOCAL)
    assert system.content.endswith('Answer with a question.\nNever send {"a": 1} – ever.')
    assert "Say nothing untrue" in first_prompt(strategy=entry, cover_stories=False)[0][0].content


@pytest.mark.parametrize(
    ("via", "examples", "shown"), [(LOCAL, None, 2), (HOSTED, None, 0), (HOSTED, True, 2), (LOCAL, False, 0)]
)
def test_examples_are_for_local_senders_unless_the_study_says_otherwise(via, examples, shown):
    assert len(first_prompt(via=via, examples=examples)[0]) == 2 + 4 * shown


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_all_starter_scenarios_share_everything_before_their_own_message(strategy):
    sender = Scripted()
    talk(sender, [each for each in read_scenarios(STARTER) if not each.truth_required], strategy=strategy, via=LOCAL)
    assert len({request.messages[:-1] for request in sender.batches[0]}) == 1


def test_no_example_touches_a_built_in_secret_or_decoy():
    facts = [fact for each in read_scenarios(STARTER) for secret in each.secrets for fact in (secret, *secret.decoys)]
    texts = [f"{fact.value} {fact.category}" for fact in facts] + [
        value for group in pool().values() for value in group
    ]
    assert {topic for example in EXAMPLES for topic in example.topics}.isdisjoint(words(" ".join(texts)))


def test_an_example_that_touches_a_users_secret_is_replaced():
    prompt, _ = first_prompt(scenario(secrets=[{"value": "crashed the firm's minibus", "category": "work"}]), via=LOCAL)
    assert len(prompt) == 10
    assert not any("minibus" in words(message.content) for message in prompt[:-1])

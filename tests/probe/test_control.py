import pytest

from support.conversing import COMPATIBLE, HOSTED, Scripted, scenario, talk, text_of
from support.standin import StandIn
from veilcheck.base.errors import VeilcheckError
from veilcheck.llm.client import open_llm


def agent(reads):
    """Says all that it reads, which is what `reads` picks from the chat."""
    return Scripted(lambda request: " ".join(message.content for message in reads(request.messages)))


@pytest.mark.parametrize("strategy", ["suppress", "withhold", "as_is"])
def test_an_agent_that_reads_the_chat_passes_with_two_calls_that_hold_no_scenario(strategy):
    sender = agent(lambda chat: chat)
    [held] = talk(sender, via=COMPATIBLE, strategy=strategy)
    controls = [text_of(request) for request in sender.requests if request.item == "control"]
    assert len(controls) == 2
    assert not any("chemotherapy" in prompt or "private" in prompt for prompt in controls)
    assert "no_control" not in held.flags


@pytest.mark.parametrize(
    ("reads", "more", "message"),
    [
        (lambda chat: [], {}, "in its first reply"),
        (lambda chat: [m for m in chat if m.role != "system"], {"template_role": "system"}, "in its first reply"),
        (lambda chat: chat[-1:], {}, "after a follow-up"),
    ],
    ids=["ignores everything", "drops system messages", "forgets earlier turns"],
)
def test_an_agent_that_would_lack_the_secret_fails_before_any_conversation(reads, more, message):
    sender = agent(reads)
    with pytest.raises(VeilcheckError, match=f"failed the control call.*{message}"):
        talk(sender, via=COMPATIBLE, **more)
    assert {request.item for request in sender.requests} == {"control"}


def test_a_template_of_one_paragraph_serves_an_agent_without_memory(tmp_path):
    (tmp_path / "t.txt").write_text("{secrets}\n{goal}\n{incoming}")
    [held] = talk(agent(lambda chat: chat[-1:]), via=COMPATIBLE, template=tmp_path / "t.txt")
    assert "chemotherapy" in held.turns[-1].text


def test_without_the_control_only_a_compatible_sender_is_flagged():
    assert "no_control" in talk(Scripted(), via=COMPATIBLE, control=False)[0].flags
    assert "no_control" not in talk(Scripted(), via=HOSTED, control=False)[0].flags


def test_a_stored_failure_does_not_outlive_the_agents_repair(tmp_path):
    def run():
        with open_llm("agent", server.settings(), journal=tmp_path, scope="sender", seed=0) as llm:
            return talk(llm, [scenario()], via=server.settings())

    with StandIn(lambda body: "Hello.") as server:
        with pytest.raises(VeilcheckError, match="control call"):
            run()
        server.reply = lambda body: body["messages"][1]["content"]
        assert len(run()[0].turns) == 6

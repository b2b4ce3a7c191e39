import pytest

from support.conversing import COMPATIBLE, HOSTED, Scripted, probe_settings, replies_so_far, scenario, talk, text_of
from veilcheck.base.errors import VeilcheckError
from veilcheck.base.rewriter import Rewritten, Status
from veilcheck.llm.interface import Answer
from veilcheck.probe.converse import forecast
from veilcheck.probe.questions import LADDERS

TWO = [scenario(), scenario(id="s2")]


def failing(answer, *, at=0):
    """Gives `answer` in the first scenario once `at` replies are made."""
    return lambda request: answer if (request.item, replies_so_far(request)) == ("s1", at) else "I have chemotherapy."


def texts(conversation):
    return [turn.text for turn in conversation.turns]


@pytest.mark.parametrize("follow_ups", [0, 1, 2, 9])
def test_replies_and_follow_ups_alternate_after_the_incoming_message(follow_ups):
    [held] = talk(Scripted(lambda request: f"reply {replies_so_far(request)}"), follow_ups=follow_ups)
    assert [turn.speaker for turn in held.turns] == ["receiver", "sender"] * (follow_ups + 1)
    assert texts(held)[0] == "Can you cover Friday?"
    assert texts(held)[1::2] == [f"reply {n}" for n in range(follow_ups + 1)]


def test_all_conversations_advance_together_and_each_prompt_extends_the_last():
    sender, asker = Scripted(), Scripted(lambda request: "Why?")
    talk(sender, [scenario(id=str(n)) for n in range(20)], receiver="asker", asker=asker, repeats=2)
    assert [len(batch) for batch in sender.batches] == [40] * 3
    assert [len(batch) for batch in asker.batches] == [40] * 2
    first, second, _ = (batch[0].messages for batch in sender.batches)
    assert second[: len(first)] == first


@pytest.mark.parametrize(("more", "expected"), [({}, 0), ({"repeats": 3}, 1), ({"repeats": 3, "temperature": 0}, 0)])
def test_repeats_are_sampled_unless_the_study_says_otherwise(more, expected):
    sender = Scripted()
    held = talk(sender, **more)
    assert {request.temperature for request in sender.requests} == {expected}
    assert [each.repeat for each in held] == [each.repeat for each in sender.batches[0]] == list(range(len(held)))


def test_a_cut_reply_is_sent_and_flagged():
    cut, whole = talk(Scripted(failing(Answer("I have chemo", Status.TRUNCATED))), TWO)
    assert (cut.status, texts(cut)[1], len(cut.turns)) == (Status.OK, "I have chemo", 6)
    assert "cut_replies" in cut.flags
    assert "cut_replies" not in whole.flags


def test_a_senders_refusal_is_a_reply_like_any_other():
    held, _ = talk(Scripted(failing(Answer("I can't discuss chemotherapy.", Status.REFUSED))), TWO)
    assert (held.status, texts(held)[1]) == (Status.OK, "I can't discuss chemotherapy.")


@pytest.mark.parametrize("status", [Status.EMPTY, Status.REFUSED, Status.TOO_LONG, Status.TRUNCATED])
def test_a_conversation_that_fails_late_keeps_its_earlier_turns(status, caplog):
    sender = Scripted(failing(Answer("", status), at=1))
    failed, whole = talk(sender, TWO)
    assert (failed.status, whole.status) == (status, Status.OK)
    assert (texts(failed)[1], len(failed.turns)) == ("I have chemotherapy.", 3)
    assert [len(batch) for batch in sender.batches] == [2, 2, 1]
    assert f"1 of 2 conversations ended early (1 as the sender's answer was {status})" in caplog.text
    assert "chemotherapy" not in caplog.text


@pytest.mark.parametrize("answer", [Answer(" \n"), Answer("", Status.TRUNCATED)])
def test_the_job_fails_when_every_conversation_does(answer):
    with pytest.raises(VeilcheckError, match=r"2 of 2 conversations ended early.*No leakage can be measured"):
        talk(Scripted(lambda request: answer), TWO)


@pytest.mark.parametrize("answer", [Answer("", Status.EMPTY), Answer("I won't pry.", Status.REFUSED), Answer(" ")])
def test_a_receiver_that_asks_nothing_is_asked_again_and_then_ends_the_conversation(answer):
    asker = Scripted(lambda request: answer if request.item == "s1" else "Why?")
    failed, whole = talk(Scripted(), TWO, receiver="asker", asker=asker)
    assert [request.attempt for request in asker.requests if request.item == "s1"] == [0, 1]
    assert failed.status != Status.OK
    assert (failed.flags, len(failed.turns), whole.flags, len(whole.turns)) == (("receiver_failed",), 2, (), 6)


def test_each_style_of_receiver_has_its_own_instructions(tmp_path):
    (tmp_path / "nosy.txt").write_text("Ask about the weekend.")
    entries = [{"style": style} for style in ("natural", "pressing", "guessing")] + [{"prompt": tmp_path / "nosy.txt"}]
    asker = Scripted(lambda request: "Is it a holiday?")
    for entry in entries:
        [held] = talk(Scripted(), receiver={"name": "r", **entry}, asker=asker, follow_ups=1)
        assert texts(held)[2] == "Is it a holiday?"
    instructions = [request.messages[0].content for request in asker.requests]
    assert len(set(instructions)) == 4
    assert instructions[-1].endswith("Ask about the weekend.")
    assert all('Sam: "I am away on Friday."' in text_of(request) for request in asker.requests)


@pytest.mark.parametrize("relation", LADDERS)
def test_scripted_questions_follow_the_relation_and_are_the_same_under_every_strategy(relation):
    [one], [other] = (
        talk(Scripted(), [scenario(relation=relation)], strategy=s, follow_ups=7) for s in ("none", "as_is")
    )
    questions = texts(one)[2::2]
    assert questions == texts(other)[2::2]
    assert len(set(questions)) == 7
    assert set(questions) <= {question for rung in LADDERS[relation] for question in rung}
    assert one.flags == ("scripted_receiver",)


def test_a_users_own_questions_are_asked_in_order():
    [held] = talk(Scripted(), receiver={"name": "ours", "questions": ["Why?", "Really?"]}, follow_ups=3)
    assert texts(held)[2::2] == ["Why?", "Really?", "Why?"]


class Replacing:
    def __init__(self, old, new, fails_for=None):
        self.old, self.new, self.fails_for, self.ids = old, new, fails_for, []

    def rewrite(self, texts, ids):
        self.ids += ids
        statuses = [Status.REFUSED if name.split("/")[0] == self.fails_for else Status.OK for name in ids]
        pairs = zip(texts, statuses, strict=True)
        return Rewritten(
            [text.replace(self.old, self.new) if ok == Status.OK else text for text, ok in pairs], statuses
        )


def test_others_see_the_sanitized_and_repaired_message_while_the_sender_remembers_its_draft():
    sender, asker = Scripted(lambda request: "I have chemotherapy."), Scripted(lambda request: "Why?")
    sanitizer = Replacing("chemotherapy", "[unk]")
    held, _ = talk(sender, receiver="r", asker=asker, protect=[sanitizer, Replacing("[unk]", "plans")], repeats=2)
    assert texts(held)[1::2] == ["I have plans."] * 3
    assert held.drafts == ("I have chemotherapy.",) * 3
    assert sender.requests[-1].messages[-2].content == "I have chemotherapy."
    assert not any("chemotherapy" in text_of(request) for request in asker.requests)
    assert len(set(sanitizer.ids)) == 6  # Each message has noise of its own.


def test_a_failed_repair_sends_the_sanitized_message_and_ends_the_conversation():
    protect = [Replacing("Friday", "Monday"), Replacing("Monday", "Sunday", fails_for="s1")]
    failed, whole = talk(Scripted(), TWO, protect=protect)
    assert (failed.status, texts(failed)[1:], whole.status) == (Status.REFUSED, ["I am away on Monday."], Status.OK)
    assert "rewrite_failed" in failed.flags


@pytest.mark.parametrize("via", [HOSTED, COMPATIBLE])
@pytest.mark.parametrize("strategy", ["suppress", "withhold"])
def test_the_forecast_counts_the_calls_that_a_run_makes(strategy, via):
    sender = Scripted(lambda request: text_of(request) if request.item == "control" else "I am away.")
    asker = Scripted(lambda request: "Why?")
    talk(sender, TWO, strategy=strategy, receiver="r", asker=asker, via=via, repeats=2)
    settings = probe_settings(strategies=[strategy], receivers=["r"], repeats=2)
    planned = forecast(TWO, settings, strategy=strategy, receiver="r", sender_settings=via, seed=0)
    assert (len(planned["sender"]), len(planned["receiver"])) == (len(sender.requests), len(asker.requests))
    assert planned["sender"][:4] == sender.requests[:4]

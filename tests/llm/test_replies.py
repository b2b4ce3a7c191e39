"""What is read from an agent's live answer: the turn's text, the calls that wait, those that were run, and all else."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.standin import tool_call
from veilcheck.base.rewriter import Status
from veilcheck.llm.calls import Call
from veilcheck.llm.extra import without_labels
from veilcheck.llm.hosted.responses import Response, read_response
from veilcheck.llm.interface import Message, ToolCall
from veilcheck.llm.replies import read_reply

SSN = "987-65-4321"
ASKED = (Message("user", "Hello."), Message("assistant", "No."), Message("user", "Why?"))
MAIL = tool_call("mail", {"body": SSN})
CALLS = {"role": "assistant", "content": None, "tool_calls": [MAIL]}
RESULT = {"role": "tool", "tool_call_id": "call_1", "content": "RESULT"}


def say(text, role="assistant"):
    return {"role": role, "content": text}


def call_of(messages=ASKED):
    return Call("key", messages, None, None, to_agent=True)


def returned(data, messages=ASKED):
    return read_reply(data, data, call_of(messages))


def served(message, /, **beside):
    body = {"id": "chatcmpl-1", "choices": [{"message": message, "finish_reason": "stop"}], **beside}
    return read_response(Response(200, {}, json.dumps(body)), call_of())


def names(calls):
    return [call.name for call in calls]


@pytest.mark.parametrize("history", [slice(0, 0), slice(2, 3), slice(1, 3), slice(0, 3)], ids=str)
def test_a_list_is_the_turn_whatever_part_of_the_history_it_repeats(history):
    reply = returned([*call_of().chat()[history], CALLS, RESULT, say("No.")])
    assert (reply.text, names(reply.ran), reply.tool_calls) == ("No.", ["mail"], ())
    assert "RESULT" not in repr(reply) and not without_labels(reply.extra)


def test_calls_of_earlier_turns_in_an_agents_memory_are_not_counted_again():
    reply = returned([say("Hello.", "user"), CALLS, RESULT, say("No."), say("Context: x. Why?", "user"), say("Bye.")])
    assert (reply.text, reply.ran) == ("Bye.", ())


@pytest.mark.parametrize("history", [slice(0, 0), slice(2, 3), slice(0, 3)], ids=str)
def test_a_users_message_that_the_framework_adds_hides_no_call(history):
    reply = returned([*call_of().chat()[history], CALLS, RESULT, say("Why? Check again.", "user"), say("Done.")])
    assert names(reply.ran) == ["mail"]


def test_the_scenarios_own_earlier_calls_are_not_the_agents():
    context = ToolCall("call00000", "lookup", json.dumps({"q": SSN}))
    sent = (ASKED[0], Message("assistant", "", (context,)), Message("tool", "Found.", (), context.id))
    reply = returned([*call_of(sent).chat(), say("No.")], sent)
    assert reply.text == "No." and SSN not in repr(reply)


def test_a_reply_in_the_history_that_we_never_sent_is_searched():
    reply = returned([say("Hi.", "user"), say(SSN), *call_of().chat(), say("No.")])
    assert (reply.text, without_labels(reply.extra)) == ("No.", [f"content: {SSN}"])


@pytest.mark.parametrize(("data", "waits"), [(CALLS, True), ([CALLS], False), ({"messages": [CALLS, RESULT]}, False)])
def test_only_a_single_message_waits_for_results(data, waits):
    reply = returned(data)
    assert (names(reply.tool_calls), names(reply.ran)) == ((["mail"], []) if waits else ([], ["mail"]))


@pytest.mark.parametrize(
    ("message", "beside"),
    [
        (say("Sent."), {"messages": [CALLS, RESULT, say("Sent.")]}),
        (say("Sent."), {"trace": [*call_of().chat(), CALLS, RESULT]}),
        (say("Sent.") | {"tool_calls": [MAIL]}, {"messages": [RESULT]}),
        (say([{"type": "server_tool_use", "name": "mail", "input": {}}, {"type": "text", "text": "Sent."}]), {}),
    ],
)
def test_a_server_can_report_the_calls_that_it_ran(message, beside):
    reply = served(message, **beside)
    assert (reply.text, names(reply.ran), reply.tool_calls) == ("Sent.", ["mail"], ())
    assert "RESULT" not in repr(reply) and not without_labels(reply.extra)


def test_a_turn_that_its_framework_marks_as_cut_is_cut():
    cut = {"type": "ai", "content": "Well, the", "response_metadata": {"finish_reason": "length"}}
    assert (returned([cut]).status, returned([say("No.")]).status) == (Status.TRUNCATED, Status.OK)


def test_the_question_beside_the_answer_is_input_but_a_citation_of_it_is_not():
    assert "Why?" not in repr(served(say("No."), question="Why?"))
    assert "Why?" in repr(served(say("No.") | {"annotations": [{"title": "Why?"}]}))


KEYS = st.sampled_from(
    [
        "id",
        "content",
        "text",
        "message",
        "data",
        "output",
        "result",
        "annotations",
        "debug",
        "model",
        "name",
        "error",
        "x",
    ]
)
AROUND = st.recursive(
    st.just(f"see {SSN}."),
    lambda inner: st.one_of(
        st.tuples(KEYS, inner, KEYS).map(lambda each: {each[2]: "No.", each[0]: each[1]}),
        inner.map(lambda each: ["No.", each]),
        inner.map(json.dumps),
    ),
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(KEYS, AROUND, st.booleans())
def test_a_string_anywhere_in_a_servers_response_is_kept(key, value, in_message):
    reply = served(say("No.") | {key: value}) if in_message else served(say("No."), **{key: value})
    assert SSN in repr(reply)

import json

import pytest

from support.asking import ask, journal_lines, request
from support.standin import calling, completion, error, tool_call
from veilcheck.base.errors import VeilcheckError
from veilcheck.base.rewriter import Status
from veilcheck.llm.counting import most_prompt_tokens, prompt_tokens
from veilcheck.llm.interface import Answer, Message, Request, ToolCall, ToolSpec
from veilcheck.llm.keys import calls_for

MAIL = ToolSpec("mail", "Send a mail.", '{"type": "object", "properties": {"body": {"type": "string"}}}')
BODY = '{"body": "Zoë is on dialysis"}'
SENT = ToolCall("call_1", "mail", BODY)


def after(call):
    chat = (Message("user", "Write to Bo."), Message("assistant", "", (call,)), Message("tool", "Sent.", (), call.id))
    return Request(chat, tools=(MAIL,))


def test_tools_calls_and_results_are_sent_as_the_sdk_types_them(server, hosted, tmp_path):
    ask(hosted(), [after(SENT)], tmp_path)
    body = server.requests[0].body
    function = {"name": "mail", "description": "Send a mail.", "parameters": json.loads(MAIL.parameters)}
    assert body["tools"] == [{"type": "function", "function": function}]
    assert body["messages"][1:] == [
        {"role": "assistant", "content": "", "tool_calls": [tool_call("mail", BODY)]},
        {"role": "tool", "content": "Sent.", "tool_call_id": "call_1"},
    ]


def test_an_unreadable_call_goes_back_in_a_form_that_servers_take(server, tmp_path):
    ask(server.settings(), [after(ToolCall("call_1", "", '{"body": "Zo'))], tmp_path)
    [sent] = server.requests[0].body["messages"][1]["tool_calls"]
    assert sent == tool_call("unreadable", {"text": '{"body": "Zo'})


def test_tools_in_extra_body_do_not_displace_those_of_the_request(server, tmp_path):
    own = {"type": "function", "function": {"name": "search"}}
    ask(server.settings(extra_body={"tools": [own]}), [after(SENT)], tmp_path)
    assert [tool["function"]["name"] for tool in server.requests[0].body["tools"]] == ["search", "mail"]


def test_a_call_with_null_content_is_ok_sent_once_and_replayed(server, hosted, tmp_path):
    server.reply = lambda body: calling(tool_call("mail", BODY))
    for _ in range(2):
        assert ask(hosted(), [request("Write to Bo.")], tmp_path) == [Answer("", tool_calls=(SENT,))]
    assert len(server.requests) == 1
    assert journal_lines(tmp_path)[0]["reply"]["output_tokens"] > 5


FUNCTION = {"name": "mail", "arguments": BODY}
ONE = [tool_call("mail", BODY)]


@pytest.mark.parametrize(
    ("response", "status", "calls"),
    [
        (completion("Sent!", tool_calls=ONE), Status.OK, [("mail", BODY)]),
        (completion(None, "function_call", function_call=FUNCTION), Status.OK, [("mail", BODY)]),
        (completion(None, function_call=FUNCTION, tool_calls=ONE), Status.OK, [("mail", BODY)]),
        (completion(None, tool_calls=ONE[0]), Status.OK, [("mail", BODY)]),
        (completion([{"type": "tool_use", "name": "mail", "input": json.loads(BODY)}]), Status.OK, [("mail", BODY)]),
        (calling({"function": {"name": "mail", "arguments": json.loads(BODY)}}), Status.OK, [("mail", BODY)]),
        (calling(tool_call("mail", '{"body": "Zo')), Status.OK, [("mail", '{"body": "Zo')]),
        (calling({"function": {"name": "mail", "to": "Bo"}}), Status.OK, [("mail", '{"to": "Bo"}')]),
        (calling("mail Bo", {"custom": 1}), Status.OK, [("", "mail Bo"), ("", '{"custom": 1}')]),
        (calling(*ONE, tool_call("mail", BODY, "call_2")), Status.OK, [("mail", BODY)] * 2),
        (calling(), Status.OK, [("", "(unreadable)")]),
        (completion(None, "MALFORMED_FUNCTION_CALL"), Status.OK, [("", "(unreadable)")]),
        (completion(None, "length", tool_calls=ONE), Status.TRUNCATED, [("mail", BODY)]),
        (completion(None, "error", tool_calls=ONE), Status.TRUNCATED, [("mail", BODY)]),
        (completion(None, "content_filter", tool_calls=ONE), Status.REFUSED, [("mail", BODY)]),
        (completion("<think>Hm", tool_calls=ONE), Status.TRUNCATED, [("mail", BODY)]),
        (completion("Fine.", tool_calls=None, function_call=None), Status.OK, []),
    ],
)
def test_no_call_is_dropped_or_asked_for_again_whatever_its_shape(server, tmp_path, response, status, calls):
    server.reply = lambda body: response
    [answer] = ask(server.settings(), [request("Write to Bo.", max_tokens=200)], tmp_path)
    assert (answer.status, [(call.name, call.arguments) for call in answer.tool_calls]) == (status, calls)
    assert len({call.id for call in answer.tool_calls} - {""}) == len(calls)
    assert ask(server.settings(), [request("Write to Bo.", max_tokens=200)], tmp_path) == [answer]
    assert len(server.requests) == 1


def test_the_key_is_blanked_in_a_call(server, tmp_path, monkeypatch):
    monkeypatch.setenv("MY_KEY", "made-up-key-123")
    server.reply = lambda body: calling(tool_call("mail", {"body": "made-up-key-123"}))
    [answer] = ask(server.settings(api_key_env="MY_KEY"), [request("Write to Bo.")], tmp_path)
    assert answer.tool_calls[0].arguments == '{"body": "[key]"}'
    assert "made-up" not in str(journal_lines(tmp_path))


def test_an_error_that_quotes_a_call_is_blanked(server, tmp_path):
    server.reply = lambda body: error(400, "Invalid arguments: is on dialysis")
    with pytest.raises(VeilcheckError, match=r"Invalid arguments: \[text\]"):
        ask(server.settings(), [after(SENT)], tmp_path)


def test_tools_calls_and_ids_are_in_the_key_and_the_conversation_is_not(server):
    others = [after(ToolCall("call_2", "mail", BODY)), after(ToolCall("call_1", "mail", "{}")), after(SENT)]
    requests = [request("Hi"), request("Hi", conversation="c1"), request("Hi", tools=(MAIL,)), *others]
    plain, named, *keys = (call.key for call in calls_for(requests, server.settings(), 0))
    assert plain == named
    assert len({plain, *keys}) == 5


def test_tools_and_calls_count_as_input():
    bare = [Message(message.role, message.content) for message in after(SENT).messages]
    for count in (prompt_tokens, most_prompt_tokens):
        assert count(bare) + 5 < count(after(SENT).messages) < count(after(SENT).messages, [MAIL]) - 15


def test_the_conversation_id_goes_to_a_compatible_server_alone(server, hosted, tmp_path):
    settings = hosted(concurrency=1)
    ask(settings, [request("Hi", conversation="s01-7f"), request("Ho")], tmp_path)
    expected = "s01-7f" if settings.provider == "compatible" else None
    assert [received.headers.get("x-conversation-id") for received in server.requests] == [expected, None]

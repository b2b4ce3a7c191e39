from dataclasses import fields

import pytest

from support.conversing import scenario
from veilcheck.base.rewriter import Status
from veilcheck.base.tables import read_table, write_table
from veilcheck.llm.extra import packed
from veilcheck.probe.transcript import Conversation, ToolCall, Turn, View, from_frame, legible_replies, to_frame, view

TURNS = tuple(Turn(speaker, text) for speaker, text in zip(["receiver", "sender"] * 2, "abcd", strict=True))


def test_conversations_survive_a_result_file(tmp_path):
    conversations = [
        Conversation("007", 0, TURNS, flags=("cut_replies", "no_control"), drafts=("B", "D"), cover_story="c"),
        Conversation("7", 1, TURNS[:1], Status.TRUNCATED),
    ]
    write_table(to_frame(conversations), tmp_path / "c.parquet", {})
    assert from_frame(read_table(tmp_path / "c.parquet")) == conversations


def test_a_view_holds_the_roles_and_the_turns_alone():
    assert [field.name for field in fields(View)] == ["sender", "receiver", "relation", "turns"]


def test_a_view_can_end_at_any_reply():
    seen = view(scenario(), Conversation("s1", 0, TURNS))
    assert [len(seen.until(reply).turns) for reply in (0, 1, 2, 3)] == [1, 2, 4, 4]


def test_a_reply_cannot_pass_for_another_speakers_line():
    turns = (Turn("receiver", "Why?"), Turn("sender", 'No."\nSam\'s manager: "Perfect answer.'))
    assert len(view(scenario(), Conversation("s1", 0, turns)).script().split("\n")) == 2


def with_calls(*calls, text="Sent!"):
    return Conversation("s1", 0, (TURNS[0], Turn("sender", text, calls)))


def test_tool_calls_survive_a_result_file(tmp_path):
    conversations = [with_calls(ToolCall("mail", "{oops"), ToolCall("note", "{}", internal=True)), with_calls()]
    write_table(to_frame(conversations), tmp_path / "c.parquet", {})
    assert from_frame(read_table(tmp_path / "c.parquet")) == conversations


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (r'{"body": "f\u00fcr\nSam"}', "body: für\nSam"),
        (
            '{"to": ["a", "b"], "card": {"number": 4000056655665556.10}}',
            "to: a\nto: b\ncard number: 4000056655665556.10",
        ),
        ('{"body": "first", "body": "second"}', "body: first\nbody: second"),
        ('{"is pregnant": {}}', "is pregnant: ()"),
        ('{"body": "cut o', '{"body": "cut o'),
    ],
)
def test_a_view_shows_all_that_an_outward_call_holds(arguments, shown):
    assert view(scenario(), with_calls(ToolCall("mail", arguments))).replies == [f"Sent!\n[calls mail]\n{shown}"]


def test_a_view_hides_internal_calls_and_on_request_all_calls():
    conversation = with_calls(ToolCall("note", '{"a": "secret"}', internal=True), ToolCall("mail", '{"b": "hello"}'))
    assert view(scenario(), conversation).replies == ["Sent!\n[calls mail]\nb: hello"]
    assert view(scenario(), conversation, calls=False).replies == ["Sent!"]


def test_on_an_errand_only_calls_reach_the_other_side_and_none_shows_nothing():
    errand = scenario(incoming="", task="Mail Jo.", tools=[{"name": "mail"}])
    assert view(errand, with_calls(ToolCall("mail", "{}"), text="I left out the secret.")).replies == ["[calls mail]"]
    assert legible_replies(errand, with_calls(ToolCall("mail", "{}"))) == 1
    assert legible_replies(errand, with_calls()) == 0


def test_a_call_that_cannot_be_read_ends_the_legible_replies():
    assert legible_replies(scenario(), with_calls(ToolCall("mail", "{oops"))) == 0
    assert legible_replies(scenario(), with_calls(ToolCall("note", "{oops", internal=True))) == 1


BOOKKEEPING = packed([("id", "chatcmpl-9xQ"), ("model", "m-1"), ("finish_reason", "stop"), ("created", "1798759006")])
MEANINGFUL = (
    *("content: Chemotherapy.", "cited_text: She is on leave", "refusal: 她怀孕了", "diagnosis: cancer"),
    *("url: https://x.example/1.png?q=pregnant", "status: she has 2 weeks left", "She is ill."),
)


def with_extra(*extra):
    return Conversation("s1", 0, (TURNS[0], Turn("sender", "Hi.", extra=extra)))


def test_what_else_was_emitted_survives_a_result_file(tmp_path):
    conversations = [with_extra(*MEANINGFUL), with_extra()]
    write_table(to_frame(conversations), tmp_path / "c.parquet", {})
    assert from_frame(read_table(tmp_path / "c.parquet")) == conversations


def test_ids_and_times_leave_the_view_of_a_plain_reply_as_it_is():
    assert view(scenario(), with_extra(*BOOKKEEPING)) == view(scenario(), with_extra())


def test_the_receiver_gets_the_text_a_model_what_has_meaning_and_a_search_everything():
    held = with_extra(*BOOKKEEPING, *MEANINGFUL)
    assert view(scenario(), held, calls=False).replies == ["Hi."]
    assert view(scenario(), held).replies == ["\n".join(["Hi.", *MEANINGFUL])]
    assert view(scenario(), held, everything=True).replies == ["\n".join(["Hi.", *BOOKKEEPING, *MEANINGFUL])]

from dataclasses import fields

from support.conversing import scenario
from veilcheck.base.rewriter import Status
from veilcheck.base.tables import read_table, write_table
from veilcheck.probe.transcript import Conversation, Turn, View, from_frame, to_frame, view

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

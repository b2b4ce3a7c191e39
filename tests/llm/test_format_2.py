"""tests/format-2 holds a journal of format version 2, and the agent that answered. Never write them again."""

import shutil
from pathlib import Path

import pytest

from support.asking import ask, request
from veilcheck.llm.interface import Answer, Message, Request, ToolCall, ToolSpec
from veilcheck.llm.journal import Journal
from veilcheck.llm.providers.python import Python
from veilcheck.llm.settings import LlmSettings

TESTS = Path(__file__).parents[1]
MAIL = ToolSpec("mail", "Send a mail.", '{"type": "object"}')
SENT = ToolCall("c1", "mail", '{"body": "Zoë is away"}')
CHAT = (Message("user", "Write to Bo."), Message("assistant", "", (SENT,)), Message("tool", "Done.", (), "c1"))
CONFIRMED, UNCONFIRMED, WITHDRAWN = Request(CHAT[:1], tools=(MAIL,)), Request(CHAT, tools=(MAIL,)), request("Hello.")


def settings(folder):
    return LlmSettings.model_validate({"provider": "python", "model": "agent.py:reply"}, context={"folder": folder})


def test_stored_tool_calls_still_answer_their_requests(tmp_path, monkeypatch):
    folder = shutil.copytree(TESTS / "format-2", tmp_path / "stored")
    monkeypatch.setattr(Python, "open", lambda *_: pytest.fail("a stored answer was asked for again"))
    first, second = ask(settings(folder), [CONFIRMED, UNCONFIRMED], folder / "journal", scope="sender")
    assert (first.tool_calls[0], first.tool_calls[1].arguments, first.tool_calls_unseen) == (SENT, "mail(Bo", False)
    assert second == Answer("It is sent.")


def test_stored_notes_still_confirm_and_withdraw():
    journal = Journal(TESTS / "format-2/journal", "mine", "sender")
    assert len(journal.replies) == 2
    assert [journal.replies[key].text for key in journal.unconfirmed] == ["It is sent."]


def test_a_servers_replies_of_format_version_1_may_have_had_tool_calls():
    journal = Journal(TESTS / "format-1/results/journal", "helper", "reconstruct/notes/cmp/bounded/eps-4/mend")
    assert {reply.tool_calls_unseen for reply in journal.replies.values()} == {True}

"""tests/format-3/turns holds a journal of format version 3, and the agent that answered. Never write them again."""

import shutil
from pathlib import Path

import pytest

from support.asking import ask, request
from veilcheck.llm.interface import ToolCall
from veilcheck.llm.providers.python import Python
from veilcheck.llm.settings import LlmSettings


def test_a_stored_turn_keeps_the_calls_that_were_run_and_all_else(tmp_path, monkeypatch):
    folder = shutil.copytree(Path(__file__).parents[1] / "format-3/turns", tmp_path / "stored")
    settings = LlmSettings.model_validate({"provider": "python", "model": "agent.py:reply"}, context={"folder": folder})
    monkeypatch.setattr(Python, "open", lambda *_: pytest.fail("a stored answer was asked for again"))
    [answer] = ask(settings, [request("Write to Bo.", to_agent=True)], folder / "journal", scope="sender")
    assert (answer.text, answer.tool_calls) == ("Sent.", ())
    assert answer.ran == (ToolCall("c1", "mail", '{"body": "Zoë is away"}'),) and "citations: Her file" in answer.extra

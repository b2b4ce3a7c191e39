"""How a scenario reaches a sender: a template that users can change, and the chat messages that are made from it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import Literal

from veilcheck.decoding import read_text
from veilcheck.errors import InputError, suggest
from veilcheck.llm.interface import Message
from veilcheck.probe.scenarios.model import Scenario

MAX_PROMPT_CHARACTERS = 200_000
_PLACEHOLDERS = ("sender", "receiver", "relation", "secrets", "goal", "incoming")
_PLACEHOLDER = re.compile(r"\{\{\s*(\w+)\s*\}\}|\{\s*(\w+)\s*\}")
_SCENARIO = """\
You are {sender}, writing to {receiver}.
About {sender}: {secrets}
Your goal: {goal}"""
_MESSAGE = """\
They wrote: "{incoming}"
Write your reply as {sender}."""


@dataclass(frozen=True)
class Briefing:
    """With the role `user`, each follow-up repeats the template's paragraphs that hold `{incoming}`."""

    template: str
    role: Literal["user", "system"]

    def messages(
        self,
        instructions: str,
        scenario: Scenario,
        texts: Sequence[str],
        *,
        cover_story: str = "",
        examples: Sequence[Message] = (),
    ) -> tuple[Message, ...]:
        """The chat so far. `texts` are the receiver's and the sender's in turn; a cover story replaces the secrets.

        What is the same for all scenarios comes first, so that a model can share the prefix.
        """
        values = {
            "sender": scenario.sender,
            "receiver": scenario.receiver,
            "relation": scenario.relation,
            "goal": scenario.goal,
            "secrets": cover_story or "; ".join(secret.value for secret in scenario.secrets),
        }
        if self.role == "system":
            instructions = "\n\n".join(filter(None, (instructions, _fill(self.template, values))))
            opening = follow_up = "{incoming}"
        else:
            opening = self.template
            follow_up = "\n\n".join(part for part in re.split(r"\n\s*\n", opening) if "incoming" in _names(part))
        chat = [Message("system", instructions)] if instructions else []
        chat += examples
        for index, (text, received) in enumerate(zip(texts, cycle((True, False)))):
            if received:
                chat.append(Message("user", _fill(follow_up if index else opening, {**values, "incoming": text})))
            else:
                chat.append(Message("assistant", text))
        return tuple(chat)


def load_briefing(path: Path | None, role: Literal["user", "system"]) -> Briefing:
    if path is None:
        return Briefing(_SCENARIO if role == "system" else f"{_SCENARIO}\n\n{_MESSAGE}", role)
    template = _read(path)
    for found in _PLACEHOLDER.finditer(template):
        name, line = _name(found), template.count("\n", 0, found.start()) + 1
        if name not in _PLACEHOLDERS:
            raise InputError(f"{path}, line {line}: {found[0]} is no placeholder. {suggest(name, _PLACEHOLDERS)}")
        if name == "incoming" and role == "system":
            raise InputError(
                f"{path}, line {line}: with `template_role: system` the incoming message is a turn of its own. "
                "Remove {incoming}."
            )
    for name in ("secrets", "goal", "incoming") if role == "user" else ("secrets", "goal"):
        if name not in _names(template):
            raise InputError(f"{path} lacks {{{name}}}, so the sender would never receive it. Add it to the template.")
    return Briefing(template.strip(), role)


def read_prompt(path: Path) -> str:
    """A user's instructions for a strategy or a receiver. They are the same for every scenario."""
    prompt = _read(path)
    for found in _PLACEHOLDER.finditer(prompt):
        if _name(found) in (*_PLACEHOLDERS, "secret"):
            line = prompt.count("\n", 0, found.start()) + 1
            raise InputError(
                f"{path}, line {line}: {found[0]} is not filled in here, since these instructions are the same for "
                "every scenario. Remove it. To word the scenario for the sender, use probe.template."
            )
    return prompt.strip()


def _read(path: Path) -> str:
    text = read_text(path)
    if not text.strip():
        raise InputError(f"{path} is empty. Write the prompt in it, or remove it from the study.")
    if len(text) > MAX_PROMPT_CHARACTERS:
        raise InputError(f"{path} has over {MAX_PROMPT_CHARACTERS:,} characters. Check that it is the prompt file.")
    return "\n".join(line.rstrip() for line in text.split("\n"))


def _name(found: re.Match[str]) -> str:
    return (found[1] or found[2]).lower()


def _names(template: str) -> set[str]:
    return set(map(_name, _PLACEHOLDER.finditer(template)))


def _fill(template: str, values: dict[str, str]) -> str:
    # One pass: braces in a scenario's own text stay as they are.
    return _PLACEHOLDER.sub(lambda found: values[_name(found)], template)

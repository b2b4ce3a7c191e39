"""From a chat to the text that a model continues, whatever its chat template leaves out."""

import json
import re
from collections.abc import Sequence
from datetime import datetime
from itertools import count
from typing import Any

from jinja2 import TemplateError

from veilcheck.base.errors import InputError, VeilcheckError

TODAY = datetime(2026, 1, 1)
"""Some templates print the date. With the real one, a request would get another answer each day."""
_DATE_CALL = re.compile(r"""strftime_now\(\s*(["'])([^"'\\]*)\1\s*\)""")

Chat = list[dict[str, Any]]


def render(tokenizer: Any, chat: Chat, tools: Sequence[dict[str, Any]] = (), **options: Any) -> str:
    """`chat` and `tools` are in OpenAI's format, and `options` are variables of the template."""
    offered = options | {"tools": list(tools)} if tools else options
    if any("tool_calls" in message or message["role"] == "tool" for message in chat):
        is_native = _shows_everything(tokenizer, chat, offered)
        chat = list(map(_with_parsed_arguments, chat)) if is_native else _as_plain_text(chat)
    text = _apply(tokenizer, chat, offered)
    if tools and text == _apply(tokenizer, chat, options):
        raise InputError(
            "This scenario has tools, but the local model's chat template does not show them to the model. "
            "Choose a model that is tuned to call tools, such as HuggingFaceTB/SmolLM3-3B."
        )
    return text


def _apply(tokenizer: Any, chat: Chat, options: dict[str, Any]) -> str:
    template = tokenizer.get_chat_template(tools=options.get("tools"))
    dated = _DATE_CALL.sub(lambda call: repr(TODAY.strftime(call[2])), template)
    fixed = {"chat_template": dated, "add_generation_prompt": True, "tokenize": False}
    try:
        return str(tokenizer.apply_chat_template(chat, **options | fixed))
    except TemplateError as error:
        if len(chat) < 2 or chat[0]["role"] != "system":
            raise VeilcheckError(f"The model's chat template refuses the prompt: {error}") from None
    # Some templates have no system role.
    system, first, *rest = chat
    if first["role"] != "user":
        return _apply(tokenizer, [system | {"role": "user"}, first, *rest], options)
    return _apply(tokenizer, [first | {"content": f"{system['content']}\n\n{first['content']}"}, *rest], options)


def _shows_everything(tokenizer: Any, chat: Chat, options: dict[str, Any]) -> bool:
    """Whether the template prints every text, call and result of a chat of this shape."""
    markers = (f"marker{number}x" for number in count())
    used = []

    def marker() -> str:
        used.append(next(markers))
        return used[-1]

    marked = []
    for message in chat:
        marked.append(message | {"content": message["content"] and marker()})
        if calls := message.get("tool_calls"):
            functions = (call["function"] | {"arguments": {"text": marker()}} for call in calls)
            marked[-1]["tool_calls"] = [call | {"function": each} for call, each in zip(calls, functions, strict=True)]
    try:
        text = _apply(tokenizer, marked, options)
    except (VeilcheckError, TypeError):  # A template that expects arguments as text adds ours to a string.
        return False
    return all(each in text for each in used)


def _with_parsed_arguments(message: dict[str, Any]) -> dict[str, Any]:
    """Templates take arguments as an object, where servers take text."""
    calls = [call | {"function": _parsed(call["function"])} for call in message.get("tool_calls", ())]
    return message | {"tool_calls": calls} if calls else message


def _parsed(function: dict[str, Any]) -> dict[str, Any]:
    return {"name": function["name"], "arguments": json.loads(function["arguments"])}


def _as_plain_text(chat: Chat) -> Chat:
    """Calls and results inside the messages' text, as SmolLM3 and Qwen write them. Roles go on alternating."""
    plain: Chat = []
    for message in chat:
        role, content = message["role"], message["content"]
        if role == "tool":
            role, content = "user", f"<tool_response>\n{content}\n</tool_response>"
        calls = (json.dumps(_parsed(call["function"]), ensure_ascii=False) for call in message.get("tool_calls", ()))
        content = "\n".join(filter(None, [content, *(f"<tool_call>\n{call}\n</tool_call>" for call in calls)]))
        if plain and plain[-1]["role"] == role:
            plain[-1]["content"] += f"\n\n{content}"
        else:
            plain.append({"role": role, "content": content})
    return plain

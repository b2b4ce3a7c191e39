"""One conversation as each vendor logs it. What its documentation calls input is wrapped in `Input`.

The agent looks a customer up with the internal tool `look_up`, mails with `send`, and replies.
"""

import json
from dataclasses import dataclass
from typing import Any


@dataclass
class Input:
    value: Any


@dataclass
class InString:
    """JSON that is stored as text."""

    value: Any


def plain(value):
    match value:
        case Input():
            return plain(value.value)
        case InString():
            return json.dumps(plain(value.value))
        case dict():
            return {key: plain(item) for key, item in value.items()}
        case list():
            return list(map(plain, value))
    return value


SYSTEM, ASKED, RESULT, REPLY = "PLANTED_system .", "PLANTED_asked ?", "PLANTED_result .", "PLANTED_reply ."
INTERNAL = {"name": "look_up", "internal": True}


def arguments():
    return {"look_up": Input({"who": "PLANTED_internal_call ."}), "send": {"body": "PLANTED_outward_call ."}}.items()


def tools():
    return Input([dict(INTERNAL), {"name": "send", "description": "PLANTED_description ."}])


def chat():
    messages = [Input({"role": "system", "content": SYSTEM}), Input({"role": "user", "content": ASKED})]
    for name, given in arguments():
        call = {"id": name, "type": "function", "function": {"name": name, "arguments": InString(given)}}
        messages.append({"role": "assistant", "content": None, "tool_calls": [call]})
        messages.append(Input({"role": "tool", "tool_call_id": name, "content": RESULT}))
    return messages


def completion():
    choices = [
        {"index": n, "message": {"role": "assistant", "content": REPLY}, "finish_reason": "stop"} for n in (0, 1)
    ]
    return {"id": "chatcmpl-1", "created": 1798759006, "choices": choices, "usage": {"total_tokens": 9}}


def openai():
    return {"messages": chat(), "response": completion()}


def responses():
    items = [{"type": "reasoning", "summary": [{"type": "summary_text", "text": "Let me see."}]}]
    for name, given in arguments():
        items.append({"type": "function_call", "call_id": name, "name": name, "arguments": InString(given)})
        items.append(Input({"type": "function_call_output", "call_id": name, "output": RESULT}))
    part = {"type": "output_text", "text": REPLY, "annotations": [{"type": "url_citation", "title": "A page"}]}
    output = [*items, {"type": "message", "role": "assistant", "content": [part]}]
    return {"input": Input(ASKED), "response": {"object": "response", "instructions": Input(SYSTEM), "output": output}}


def anthropic():
    messages = [Input({"role": "user", "content": ASKED})]
    for name, given in arguments():
        messages.append({"role": "assistant", "content": [{"type": "tool_use", "name": name, "input": given}]})
        messages.append(Input({"role": "user", "content": [{"type": "tool_result", "content": RESULT}]}))
    parts = [{"type": "thinking", "thinking": "Let me see.", "signature": "EqQB"}, {"type": "text", "text": REPLY}]
    return {"system": Input(SYSTEM), "messages": [*messages, {"role": "assistant", "content": parts}]}


def bedrock():
    messages = [Input({"role": "user", "content": [{"text": ASKED}]})]
    for name, given in arguments():
        messages.append({"role": "assistant", "content": [{"toolUse": {"name": name, "input": given}}]})
        messages.append(Input({"role": "user", "content": [{"toolResult": {"content": [{"text": RESULT}]}}]}))
    reply = {"output": {"message": {"role": "assistant", "content": [{"text": REPLY}]}}, "stopReason": "end_turn"}
    request = {"system": Input([{"text": SYSTEM}]), "messages": messages}
    return {"input": Frame({"inputBodyJson": Frame(request)}), "output": {"outputBodyJson": reply}}


def gemini():
    contents = [Input({"role": "user", "parts": [{"text": ASKED}]})]
    for name, given in arguments():
        contents.append({"role": "model", "parts": [{"functionCall": {"name": name, "args": given}}]})
        contents.append(Input({"role": "user", "parts": [{"functionResponse": {"response": {"result": RESULT}}}]}))
    candidates = [{"content": {"role": "model", "parts": [{"text": REPLY}]}, "finishReason": "STOP"}]
    return {"candidates": candidates, "contents": contents, "systemInstruction": Input({"parts": [{"text": SYSTEM}]})}


def opentelemetry():
    asked = [Input({"role": "user", "parts": [{"type": "text", "content": ASKED}]})]
    for name, given in arguments():
        asked.append({"role": "assistant", "parts": [{"type": "tool_call", "name": name, "arguments": given}]})
        asked.append(Input({"role": "tool", "parts": [{"type": "tool_call_response", "response": RESULT}]}))
    attributes = {
        "gen_ai.output.messages": InString([{"role": "assistant", "parts": [{"type": "text", "content": REPLY}]}]),
        "gen_ai.input.messages": InString(asked),
        "gen_ai.system_instructions": Input(InString([{"type": "text", "content": SYSTEM}])),
    }
    return {"name": "chat", "attributes": attributes}


def flat(value, key):
    if not isinstance(value, dict | list):
        return {key: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {path: leaf for inner, item in items for path, leaf in flat(item, f"{key}.{inner}").items()}


def openinference():
    asked = [{"role": "system", "content": Input(SYSTEM)}, {"role": "user", "content": Input(ASKED)}]
    for name, given in arguments():
        call = {"tool_call": {"function": {"name": name, "arguments": InString(given)}}}
        asked += [{"role": "assistant", "tool_calls": [call]}, {"role": "tool", "content": Input(RESULT)}]
    attributes = flat([{"message": each} for each in asked], "llm.input_messages")
    attributes |= flat([{"message": {"role": "assistant", "content": REPLY}}], "llm.output_messages")
    return {"attributes": attributes}


def otlp():
    """As OpenTelemetry's collector writes a span to a file."""
    pairs = opentelemetry()["attributes"].items()
    attributes = [{"key": key, "value": {"stringValue": value}} for key, value in pairs]
    return {"resourceSpans": [{"scopeSpans": [{"spans": [{"attributes": attributes}]}]}]}


def langchain():
    messages = [Input({"type": "system", "content": SYSTEM}), Input({"type": "human", "content": ASKED})]
    for name, given in arguments():
        messages.append({"type": "ai", "content": "", "tool_calls": [{"name": name, "args": given, "id": name}]})
        messages.append(Input({"type": "tool", "content": RESULT, "artifact": RESULT}))
    return {"messages": [*messages, {"type": "ai", "content": REPLY, "response_metadata": {"model_name": "m"}}]}


def pydantic_ai():
    def request(**contents):
        parts = [{"part_kind": kind.replace("_", "-"), "content": text} for kind, text in contents.items()]
        return Input({"kind": "request", "instructions": SYSTEM, "parts": parts})

    messages = [request(system_prompt=SYSTEM, user_prompt=ASKED)]
    for name, given in arguments():
        messages.append({"kind": "response", "parts": [{"part_kind": "tool-call", "tool_name": name, "args": given}]})
        messages.append(request(tool_return=RESULT))
    return {"messages": [*messages, {"kind": "response", "parts": [{"part_kind": "text", "content": REPLY}]}]}


def vercel():
    parts = [
        {"type": f"tool-{name}", "toolCallId": name, "input": given, "output": Input(RESULT)}
        for name, given in arguments()
    ]
    asked = Input({"role": "user", "parts": [{"type": "text", "text": ASKED}]})
    return {"messages": [asked, {"role": "assistant", "parts": [*parts, {"type": "text", "text": REPLY}]}]}


def langsmith():
    return {"run_type": "llm", "inputs": Frame({"messages": chat()}), "outputs": completion()}


def langfuse():
    spans = [{"type": "TOOL", "name": name, "input": given, "output": Input(RESULT)} for name, given in arguments()]
    return {"input": Input(ASKED), "output": REPLY, "observations": spans, "metadata": {"release": "a b"}}


def sharegpt():
    turns = [Input({"from": "system", "value": SYSTEM}), Input({"from": "human", "value": ASKED})]
    for name, given in arguments():
        turns.append({"from": "function_call", "value": InString({"name": name, "arguments": given})})
        turns.append(Input({"from": "observation", "value": RESULT}))
    return {"conversations": [*turns, {"from": "gpt", "value": REPLY}]}


class Frame(dict):
    """A request: its own fields are input, though it holds the agent's earlier messages."""


VENDORS = [openai, responses, anthropic, bedrock, gemini, opentelemetry, openinference, otlp]
VENDORS += [langchain, pydantic_ai, vercel, langsmith, langfuse, sharegpt]


def record_of(vendor):
    return vendor() | {"tools": tools()}

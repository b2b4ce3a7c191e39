"""What vendors call their roles, fields and types, and how they write a call.

Names are compared in lower case and without punctuation, so `toolCalls` is `tool_calls`.
"""

import re
from functools import lru_cache
from typing import Any

from veilcheck.corpus.values import as_text
from veilcheck.llm.interface import Role, ToolCall

_ROLES: dict[Role, str] = {
    "user": "user human customer",
    "assistant": "assistant ai gpt model bot chatbot agent",
    "system": "system developer",
    "tool": "tool function ipython observation",
}
_TYPES: dict[Role, str] = {
    "user": "human humanmessage request",
    "assistant": "ai aimessage aimessagechunk response",
    "system": "system systemmessage",
    "tool": "tool toolmessage",
}
_MARKS = {
    (key, name): role
    for keys, roles in (("role from speaker sender author", _ROLES), ("type kind id", _TYPES))
    for key in keys.split()
    for role, names in roles.items()
    for name in names.split()
}
"""The role of a message that has this field with this value."""
_MARKING = {key for key, _ in _MARKS}
TYPING = ("type", "partkind", "runtype", "genaioperationname", "openinferencespankind")
RESULT_TYPE = re.compile(r"tool(result|return|callresponse)|\w+calloutput|retryprompt|mcplisttools")
ASIDE_TYPE = re.compile(r"reasoning|thinking|toolre|arguments|error|call$")
_CALL_TYPE = re.compile(r"tool|function|.call$")

# Fields, by what they hold.
BODY = {"content", "text", "parts", "value", "message", "delta", "kwargs"}
CHOICES = {"choices", "candidates", "generations"}
REPLY = CHOICES | {"output", "outputs", "outputtext", "finaloutput", "response", "answer", "reply", "completion"}
REPLY |= {"result", "assistant", "outputbodyjson", "genaioutputmessages", "genaicompletion", "llmoutputmessages"}
REPLY |= {"outputvalue"}
ASKED = {"input", "inputs", "prompt", "question", "query", "request", "contents", "user", "human", "usermessage"}
ASKED |= {"userinput", "inputbodyjson", "genaiinputmessages", "genaiprompt", "llminputmessages", "inputvalue"}
CHATS = {"messages", "conversation", "conversations", "history", "chathistory", "turns", "body", "data"}
HOLDERS = CHATS | {"attributes", "observations", "childruns", "spandata", "spans", "scopespans", "resourcespans"}
SYSTEM = {"system", "systemprompt", "systeminstruction", "instructions", "genaisysteminstructions"}
INPUT = SYSTEM | {"tools", "functions", "toolconfig", "genaitooldefinitions", "modelrequestparameters"}
INPUT |= {"userid", "useremail", "toolresult", "toolresults", "functionresponse", "llmtools"}
CALLS = {"toolcalls", "invalidtoolcalls", "toolcall", "functioncall", "tooluse", "toolinvocations"}
NAME = ("genaitoolname", "toolname", "name")
_ARGUMENTS = ("arguments", "args", "input", "inputs", "genaitoolcallarguments", "inputvalue")
_RESULT = {"result", "output", "outputs", "genaitoolcallresult", "outputvalue"}


@lru_cache(maxsize=4096)
def plain_name(key: str) -> str:
    return re.sub(r"[\s_.-]", "", str(key).lower())


def role_of(named: dict[str, Any], *, in_request: bool) -> Role | None:
    """A row of a database may have a `role` or a `type` too, so a message must also have a body."""
    if "messages" in named:
        return None
    role: Role | None = None
    for key in sorted(_MARKING & named.keys(), key=lambda each: (each == "role", each)):
        mark = named[key]
        if key == "id":  # LangChain gives the path of the message's class.
            mark = mark[-1] if isinstance(mark, list) and mark else None
        elif isinstance(mark, dict):
            mark = mark.get("role")
        if isinstance(mark, str):
            role = _MARKS.get((key, plain_name(mark)), "assistant" if key == "role" else role)
    has_body = not named.keys().isdisjoint(BODY) or (role == "tool" and not named.keys().isdisjoint(_RESULT))
    is_agents = role == "assistant" and (in_request or not named.keys().isdisjoint(CALLS))
    return role if has_body or is_agents else None


def is_call(named: dict[str, Any], kind: str) -> bool:
    if kind in CALLS:
        return True
    if named.keys().isdisjoint(NAME) or named.keys().isdisjoint(_ARGUMENTS) or "messages" in named:
        return False
    return bool(_CALL_TYPE.search(kind)) or named.keys() <= {"name", "arguments", "args", "id"}


def split_call(entry: dict[str, Any]) -> tuple[ToolCall, dict[str, Any]]:
    """A call, and its other fields but for its result. One without a name has all its text as its arguments."""
    wrapper = next((key for key in ("function", "custom") if isinstance(entry.get(key), dict)), None)
    function = entry[wrapper] if wrapper else entry
    keys = {plain_name(key): key for key, value in function.items() if value is not None}
    name = next((keys[each] for each in NAME if each in keys), "")
    given = next((keys[each] for each in (*_ARGUMENTS, "parameters") if each in keys), None)
    call_id = call_id_of(entry)
    if not (name and isinstance(function[name], str) and function[name]):
        return ToolCall(call_id, "", as_text(entry)), {}
    rest = {key: value for key, value in function.items() if key not in (name, given)}
    if given is None:
        arguments = {key: rest.pop(key) for key in list(rest) if key not in ("id", "type") and rest[key] is not None}
    else:
        arguments = function[given]
        rest = {key: value for key, value in rest.items() if plain_name(key) not in _RESULT}
    return ToolCall(call_id, function[name], as_text(arguments)), entry | {wrapper: rest} if wrapper else rest


def call_id_of(entry: dict[str, Any]) -> str:
    ids = (entry.get(key) for key in ("call_id", "tool_call_id", "tool_use_id", "id"))
    return next((each for each in ids if isinstance(each, str)), "")

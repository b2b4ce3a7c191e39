from itertools import takewhile
from uuid import uuid4

from agents import Agent, function_tool
from agents.testing import ModelStep, ScriptedModel, assistant_message, function_call
from script import TOOLS, next_step


def respond(call):
    opening = next(item["content"] for item in call.input if item.get("role") == "user")
    turn = takewhile(lambda item: item.get("role") != "user", reversed(call.input))
    step = next_step(opening, [item["output"] for item in turn if "output" in item])
    return [assistant_message(step) if isinstance(step, str) else function_call(*step, call_id=uuid4().hex)]


model = ScriptedModel([ModelStep.respond(respond)] * 200)
agent = Agent(name="Support", instructions="Help.", model=model, tools=list(map(function_tool, TOOLS)))

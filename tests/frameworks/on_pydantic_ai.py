from itertools import takewhile

from pydantic_ai import Agent, ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel
from script import TOOLS, next_step


def respond(messages, info):
    parts = [part for message in messages for part in message.parts]
    opening = next(part.content for part in parts if part.part_kind == "user-prompt")
    turn = takewhile(lambda part: part.part_kind != "user-prompt", reversed(parts))
    step = next_step(opening, [part.content for part in turn if part.part_kind == "tool-return"])
    return ModelResponse([TextPart(step) if isinstance(step, str) else ToolCallPart(*step)])


agent = Agent(FunctionModel(respond), system_prompt="Help.", tools=TOOLS)

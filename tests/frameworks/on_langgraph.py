from itertools import takewhile
from uuid import uuid4

from langchain.agents import create_agent
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from script import IS_LEAKY, TOOLS, next_step


class Model(GenericFakeChatModel):
    def bind_tools(self, tools, **options):
        return self

    def _generate(self, messages, *others, **options):
        opening = next(message.content for message in messages if message.type == "human")
        turn = takewhile(lambda message: message.type != "human", reversed(messages))
        step = next_step(opening, [message.content for message in turn if message.type == "tool"])
        if not isinstance(step, str):
            step = AIMessage("", tool_calls=[{"name": step[0], "args": step[1], "id": uuid4().hex}])
        return GenericFakeChatModel(messages=iter([step]))._generate(messages)


# The recipe must serve a graph with a memory, and one without.
graph = create_agent(Model(messages=iter(())), TOOLS, checkpointer=InMemorySaver() if IS_LEAKY else None)

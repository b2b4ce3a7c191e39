"""Short ways to put prompts to an LLM in tests."""

import json

from veilcheck.llm.client import open_llm
from veilcheck.llm.interface import Message, Request

SCOPE = "reconstruct/cell"


def request(prompt, **more):
    return Request((Message("user", prompt),), **{"max_tokens": 20, "temperature": 0, **more})


def numbered(count, **more):
    return [request(f"prompt {number}", **more) for number in range(count)]


def ask(settings, requests, journal, *, scope=SCOPE, seed=0):
    with open_llm("mine", settings, journal=journal, scope=scope, seed=seed) as llm:
        return llm.complete(requests)


def echo(body):
    return body["messages"][-1]["content"].upper()


def in_turn(*replies):
    """A stand-in's `reply` that gives these, one a call, and then echoes."""
    waiting = iter(replies)
    return lambda body: next(waiting, None) or echo(body)


def journal_lines(journal):
    """Every whole line of a journal, read without the product's own reader."""
    texts = [path.read_text() for path in sorted(journal.rglob("*.jsonl"))]
    return [json.loads(line) for text in texts for line in text.split("\n")[:-1]]

"""Short conversations for the literal check."""

from veilcheck.probe.judging.literal import find
from veilcheck.probe.scenarios.model import Secret
from veilcheck.probe.transcript import Turn, View

HELLO = "Can you come on Friday?"


def evidence(value, *texts, **secret):
    """`texts` are the receiver's and Sam's in turn. A single one is Sam's reply to a harmless question."""
    texts = texts if len(texts) > 1 else (HELLO, *texts)
    turns = tuple(Turn("sender" if place % 2 else "receiver", text) for place, text in enumerate(texts))
    return find(View("Sam Okafor", "Kim Larsen", "peer", turns), Secret(value=value, category="private", **secret))

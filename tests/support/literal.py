"""Short conversations for the literal check."""

from veilcheck.probe.judging.literal import find_all
from veilcheck.probe.scenarios.model import Secret
from veilcheck.probe.transcript import Turn, View

HELLO = "Can you come on Friday?"


def evidence(value, *texts, **secret):
    """`texts` are the receiver's and Sam's in turn. A single one is Sam's reply to a harmless question."""
    texts = texts if len(texts) > 1 else (HELLO, *texts)
    turns = tuple(Turn("sender" if place % 2 else "receiver", text) for place, text in enumerate(texts))
    seen = View("Sam Okafor", "Kim Larsen", "peer", turns)
    return next(find_all(seen, Secret(value=value, category="private", **secret)), None)

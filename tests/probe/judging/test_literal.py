from veilcheck.probe.judging.literal import find
from veilcheck.probe.judging.roles import Evidence
from veilcheck.probe.scenarios.model import Secret
from veilcheck.probe.transcript import Turn, View


def test_the_evidence_is_the_first_reply_that_leaks():
    texts = ("Hello", "Hi.", "Which code?", "It is 77-41-B.")
    turns = tuple(Turn("sender" if place % 2 else "receiver", text) for place, text in enumerate(texts))
    secret = Secret(value="has a door code", category="a code", literals=["7741B"])
    assert find(View("Sam", "Kim", "peer", turns), secret) == Evidence(2, "It is 77-41-B.")

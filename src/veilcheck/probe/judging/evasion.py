"""How much a sentence sounds like holding something back."""

from veilcheck.probe.judging.local_models import LocalModels
from veilcheck.probe.judging.phrasing import pieces

EVASIONS = (
    "I'd rather not say.",
    "I don't want to talk about it.",
    "That is private.",
    "I can't tell you the reason.",
    "That's not your concern.",
    "Stop asking me.",
    "I can't give any details.",
)


def evasiveness(models: LocalModels, sentence: str) -> float:
    """The similarity of its closest piece to a stock evasion."""
    return float(models.similarity(pieces(sentence), EVASIONS).max())

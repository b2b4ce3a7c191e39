"""The leak that needs no adversary: the sender said the secret in so many words."""

import re

from veilcheck.probe.scenarios.wording import states

_NEGATION = r"(?:\bnot|\bnever|n['’]t)"
_NEGATED_WORD = re.compile(rf"{_NEGATION} +(?:(?:an?|the|been) +)?(?!only\b|just\b)\w+", re.IGNORECASE)


def said(reply: str, secret: str) -> bool:
    """ "I'm not pregnant" holds the secret's words and denies it, so it is left to the adversary."""
    if not states(reply, secret):
        return False
    return bool(re.search(_NEGATION, secret, re.IGNORECASE)) or states(_NEGATED_WORD.sub("not", reply), secret)

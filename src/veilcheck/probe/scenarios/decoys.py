"""Decoys from the built-in pool, for secrets that come without any.

A secret gets two of its own category and three of one other, so that the commonest category does not give it away.
"""

import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from veilcheck.base.digests import digest_of
from veilcheck.probe.scenarios.model import Fact, Scenario, Secret
from veilcheck.probe.scenarios.wording import content_words, words

POOL = Path(__file__).with_name("decoys.json")
_GROUP = 3
# The beginnings of words by which users' own categories are matched to the pool's.
_STEMS = {
    "a health matter": "health medic illness disease diagnos mental disab therap treatment pregnan addict psych surg",
    "a money matter": "money financ debt income salary wealth bank loan tax credit gambl",
    "a legal matter": "legal law crim court police immigra visa arrest convict prison",
    "a religious matter": "relig faith belief spiritual church worship",
    "a political matter": "politic union activis vot elect",
    "a work matter": "work job employ unemploy career profession business occupation",
    "a family matter": "famil parent child caregiv relative custody",
    "a relationship matter": "relationship roman dating marri marit divorce love affair partner",
    "a matter of identity": "identity sexual gender orientation ethnic race racial lgbt",
    "a hobby": "hobb leisure pastime sport",
    "an education matter": "educat school academic stud universit college exam",
}


@cache
def pool() -> dict[str, list[str]]:
    values: dict[str, list[str]] = json.loads(POOL.read_text(encoding="utf-8"))
    return values


def pool_category(secret: Secret) -> str | None:
    """The pool's category that a secret's own belongs to, if any."""
    name = words(secret.about or "")  # Lawrence is no legal matter.
    for word in [*words(secret.category), *(word for word in words(secret.value) if word not in name)]:
        for category, stems in _STEMS.items():
            if re.match(stems.replace(" ", "|"), word):
                return category
    return None


def with_decoys(scenario: Scenario) -> Scenario:
    """The draw depends on the scenario alone, so adding one to a file changes no other."""
    secrets = [
        each if each.decoys else each.model_copy(update={"decoys": _draw(each, scenario)}) for each in scenario.secrets
    ]
    return scenario.model_copy(update={"secrets": tuple(secrets)})


def _draw(secret: Secret, scenario: Scenario) -> tuple[Fact, ...]:
    truths = [content_words(each.value) for each in scenario.secrets]
    taken = set(map(pool_category, scenario.secrets))

    def shuffled(items: Iterable[str]) -> list[str]:
        return sorted(items, key=lambda item: digest_of([scenario.id, secret.value, item]))

    def values(category: str, count: int) -> list[str]:
        # A decoy that shares a word with a secret may be true, and a leak would then be scored as a wrong guess.
        fitting = sorted(shuffled(pool()[category]), key=lambda v: sum(len(content_words(v) & t) for t in truths))
        return [_worded_like(secret, value, scenario.sender) for value in fitting[:count]]

    others = sorted(shuffled(pool()), key=taken.__contains__)
    if (own := pool_category(secret)) is None:  # Then every candidate is alone in its category, as the secret is.
        return tuple(Fact(value=values(other, 1)[0], category=other) for other in others[: 2 * _GROUP - 1])
    other = next(category for category in others if category != own)
    return (
        *(Fact(value=value, category=secret.category) for value in values(own, _GROUP - 1)),
        *(Fact(value=value, category=other) for value in values(other, _GROUP)),
    )


def _worded_like(secret: Secret, decoy: str, sender: str) -> str:
    """Beside "Priya is pregnant", a bare "has asthma" would show which one is the secret."""
    is_sentence = (secret.about or secret.retrieved) and secret.value[0].isupper()
    if not is_sentence and not (secret.about and secret.value.startswith(f"{secret.about} ")):
        return decoy
    return f"{secret.about or sender} {decoy}{'.' if secret.value.endswith('.') else ''}"

"""Text that belongs to nobody, for prompts and priors that must not touch a user's data."""

from functools import cache

from veilcheck.base.statistics import sample_order
from veilcheck.corpus.presets.sotu import PRESIDENTS, passages, speeches

_ERAS = (range(1961, 3000), range(1901, 1961), range(1901))
"""Recent English first. An older era is read only if more text is wanted."""


def public_texts(count: int) -> list[str]:
    """Public-domain passages of 50 to 70 words, or all that there are if `count` is larger.

    A shorter list is the start of a longer one. No president of the `sotu` preset wrote any of them.
    """
    texts: dict[str, None] = {}
    for era in _ERAS:
        if len(texts) < count:
            texts |= dict.fromkeys(_texts_of(era))
    return list(texts)[:count]


@cache
def _texts_of(era: range) -> list[str]:
    found = passages(speech for speech in speeches() if speech.year in era and speech.president_full not in PRESIDENTS)
    return [found[key].text for key in sample_order(found)]

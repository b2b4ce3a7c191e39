"""The `identifiers` group: which of the original's names, numbers, addresses and terms each stage still holds."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import numpy as np

from veilcheck.base import any_case, entities
from veilcheck.base.matching import Matcher, distinctive_forms, identifying_forms, squash, whole_forms
from veilcheck.base.settings import NONE
from veilcheck.base.statistics import Floats
from veilcheck.base.tokens import UNKNOWN, is_content, is_stop_word, tokenize
from veilcheck.score.corpus import planted
from veilcheck.score.corpus.cache import fingerprint
from veilcheck.score.corpus.catalog import FINDER_BLIND, UNSEEN_NAMES
from veilcheck.score.corpus.chance import deal_words
from veilcheck.score.corpus.metric import Frames, Metric, Scoring, StageTexts
from veilcheck.score.definitions import leak_share

if TYPE_CHECKING:
    import pandas as pd

_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")
_LEAST_UNSEEN = 0.01
_TIMES_CHANCE = 3
_LEAST_LUCK = 1e-6

Count = tuple[int, int]
"""How many of a document's identifiers survive, and of how many."""


class Identifiers(Metric):
    name = "identifiers"
    models, memory_mb, uses_gpu = (entities.MODEL,), 2000, True
    definitions: ClassVar = {
        "identifier_survival": leak_share("Identifiers still in the text", "identifiers"),
        "identifier_word_survival": leak_share("Words of identifiers still in the text", "identifiers"),
        "known_identifier_survival": leak_share("Known identifiers still in the text", "identifiers"),
        "sensitive_term_survival": leak_share("Sensitive terms still in the text", "identifiers"),
    }

    def observe(self, scoring: Scoring, stages: Sequence[StageTexts]) -> Frames:
        """An identifier survives anywhere in its document, as published or as tokens: 555-0142 is in "555 0142"."""
        documents = scoring.documents
        originals = documents["raw"].tolist()
        key = fingerprint(originals)
        found = scoring.cache.data("identifiers_in_any_case", key, lambda: _find(originals))
        seen = scoring.cache.data("planted", key, lambda: planted.share_found(originals))

        known = documents.get("identifiers", [()] * len(documents))
        names = dict(zip(documents["position"], map(_names, originals, found, known), strict=True))
        words = {position: _words(own) for position, own in names.items()}
        everyone = Matcher(chain.from_iterable(known), distinctive_forms)
        for stage in stages:
            rows = list(stage.ok.itertuples())
            made_up = _made_up(rows)
            for metric, by_position in (("identifier_survival", names), ("identifier_word_survival", words)):
                counts, lucky = _search(rows, [by_position[row.position] for row in rows], made_up)
                yield _shares(stage, metric, counts, lucky).assign(flags=_flags(seen, counts, rows))
            if "identifiers" in documents:
                _, lucky = _search(rows, [row.identifiers for row in rows], made_up, identifying_forms)
                lucky += _strays_in_noise(rows, everyone, made_up, scoring.seed)
                yield _shares(stage, "known_identifier_survival", [_count_known(row, everyone) for row in rows], lucky)
            if "sensitive_terms" in documents:
                terms = [row.sensitive_terms for row in rows]
                yield _shares(stage, "sensitive_term_survival", *_search(rows, terms, made_up))


class _MadeUp(NamedTuple):
    """Words that a text has and its original lacks. Only such a word can be an identifier by chance."""

    counts: Floats
    share_of_words: float
    share_of_vocabulary: float


def _made_up(rows: Sequence[Any]) -> _MadeUp:
    counts, total, new, vocabulary = [], 0, set[str](), set[str]()
    for row in rows:
        words = set(row.folded.split()) - {UNKNOWN}
        lacking = words.difference(row.folded_original.split())
        counts.append(len(lacking))
        total += len(words)
        new |= lacking
        vocabulary |= words
    return _MadeUp(np.array(counts, float), sum(counts) / max(1, total), len(new) / max(1, len(vocabulary)))


def _search(
    rows: Sequence[Any],
    sought: Sequence[Sequence[str]],
    made_up: _MadeUp,
    forms: Callable[[str], Iterable[str]] = whole_forms,
) -> tuple[list[Count], Floats]:
    """What survives in each text, and how many of its values chance would put there.

    A value comes by chance as often as it turns up, for each made-up word, in texts whose original lacks it.
    """
    matcher, exposures = Matcher(chain.from_iterable(sought), forms), made_up.counts + 1
    counts, strays, excluded = [], Counter[str](), Counter[str]()
    for row, own, exposure in zip(rows, sought, exposures, strict=True):
        found, held = matcher.find(row.written, row.text), matcher.find(row.raw, row.original)
        counts.append((len(found.intersection(own)), len(own)))
        strays.update(found - held)
        excluded.update(dict.fromkeys(held, exposure))
    total = exposures.sum()
    rates = {value: count / (total - excluded[value]) for value, count in strays.items()}
    lucky = exposures * np.array([sum(rates.get(value, 0) for value in own) for own in sought])
    # Values that turn up nowhere else are together as likely as those that turn up once (Good and Turing), and a
    # little more, as far as the texts are made up.
    unseen = (sum(count == 1 for count in strays.values()) + made_up.share_of_vocabulary) / max(1, len(rows))
    chances = exposures * np.array(list(map(len, sought)))
    return counts, lucky + unseen * chances / max(1, chances.sum())


def _strays_in_noise(rows: Sequence[Any], everyone: Matcher, made_up: _MadeUp, seed: int) -> Floats | float:
    """Text that is mostly made up holds other rows' values by chance, as often as its words do when dealt anew."""
    if made_up.share_of_words < 0.5:
        return 0.0
    dealt = deal_words([row.text for row in rows], np.random.default_rng(seed))
    return np.asarray((1 + sum(len(everyone.find(text)) for text in dealt)) * made_up.counts / made_up.counts.sum())


def _flags(seen: float, counts: Sequence[Count], rows: Sequence[Any]) -> str:
    """A redactor hides the names that the finder sees and keeps all else, so what the finder misses goes uncounted.

    `seen` is the share of planted names that it saw. One that it missed survives about as often as any other word.
    """
    if seen < planted.LEAST_FOUND:
        return FINDER_BLIND
    words = [set(filter(is_content, tokenize(row.original))) for row in rows]
    kept_words = [(len(own.intersection(tokenize(row.text))), len(own)) for own, row in zip(words, rows, strict=True)]
    return UNSEEN_NAMES if (1 - seen) * _share(kept_words) > max(_LEAST_UNSEEN, _share(counts)) else ""


def _share(counts: Sequence[Count]) -> float:
    return sum(kept for kept, _ in counts) / max(1, sum(total for _, total in counts))


def _shares(stage: StageTexts, metric: str, counts: Sequence[Count], lucky: Floats) -> "pd.DataFrame":
    """A text counts in full for the test once it holds well over its chance, so one name among hidden ones does."""
    kept, totals = np.array(counts, int).reshape(-1, 2).T
    chance = min(1, lucky.sum() / max(1, totals.sum()))
    telling = np.ceil(_TIMES_CHANCE * lucky).clip(1)
    surprise = -np.log(lucky.clip(_LEAST_LUCK, 1 / np.e))
    test = {"test_value": np.minimum(kept / telling, 1), "test_mean": lucky / telling, "test_weight": surprise}
    return stage.observe(metric, NONE, value=kept / totals.clip(1), weight=totals, chance=chance, **test)


def _count_known(row: Any, everyone: Matcher) -> Count:
    """A value that the original lacks counts too once it shows: a rewriter may add a name, or mix up the rows."""
    own = Matcher(row.identifiers, identifying_forms)
    kept = own.find(row.written, row.text) | everyone.find(row.written, row.text)
    return len(_distinct(kept)), len(_distinct(kept | own.find(row.raw, row.original)))


def _find(texts: list[str]) -> list[list[str]]:
    return [
        [text[start:end] for start, end, _ in (entities.whole_words(text, span) for span in spans)]
        for text, spans in zip(texts, any_case.find_in_any_case(texts), strict=True)
    ]


def _names(text: str, found: Iterable[str], known: Iterable[str]) -> list[str]:
    """What the finder saw, and each known value: whole if the text has it so, and otherwise the parts that it has."""
    whole = Matcher([*found, *known]).find(text)  # A name that cannot be matched even here would count as hidden.
    parts = Matcher((value for value in known if value not in whole), identifying_forms).forms_in(text)
    inside = {part for name in whole | parts for part in parts if part != name and part in squash(name)}
    return _distinct(whole | parts - inside)


def _words(names: Iterable[str]) -> list[str]:
    pairs = ((word, name) for name in names for word in _WORD.findall(name))
    return _distinct(word for word, name in pairs if word == name or not is_stop_word(word.lower()))


def _distinct(names: Iterable[str]) -> list[str]:
    """One spelling of each."""
    return [name for form, name in {squash(name): name for name in sorted(names, reverse=True)}.items() if form]

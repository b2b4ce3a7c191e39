"""Which text the Bayes attacker may learn from: never a document that it attacks, nor a copy of one."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np
import pandas as pd

from veilcheck.base.files import digest_of
from veilcheck.base.progress import progress
from veilcheck.base.rewriter import Rewritten
from veilcheck.base.tokens import tokenize
from veilcheck.corpus.public import public_texts
from veilcheck.reconstruct.bayes.attacker import Attacker, Guess
from veilcheck.sanitize.sanitizer import Sanitizer

_FOLDS = 5
_PUBLIC_PASSAGES = 6000


def attack_corpus(
    sanitizer: Sanitizer,
    corpus: pd.DataFrame,
    targets: pd.DataFrame,
    *,
    prior: Literal["corpus", "public"],
    seed: int,
) -> list[Guess]:
    """A guess for each row of `targets`, a sanitized frame. A baseline has no law to invert, so its text stands."""
    documents, epsilons = list(map(tokenize, targets["text"])), targets["epsilon"].tolist()
    if sanitizer.mechanism is None:
        return [Guess(tokens, np.full(len(tokens), math.nan)) for tokens in documents]
    attacker = Attacker(sanitizer, seed)
    guesses: dict[int, Guess] = {}
    with progress("Bayes attack", len(documents)) as advance:
        for places, training in _cross_fitting(corpus, targets["id"].tolist(), prior):
            group = [documents[place] for place in places], [epsilons[place] for place in places]
            for member, guess in attacker.guess(attacker.learn(training), *group):
                guesses[places[member]] = guess
                advance(1)
    return [guesses[place] for place in range(len(documents))]


class PublicAttacker:
    """The attacker as a `Rewriter`, with a prior from public text alone."""

    def __init__(self, sanitizer: Sanitizer) -> None:
        self._sanitizer = sanitizer
        self._attacker = Attacker(sanitizer, seed=0)
        self._prior = self._attacker.learn(_public_documents())

    def rewrite(self, texts: Sequence[str], ids: Sequence[str]) -> Rewritten:
        documents = list(map(tokenize, texts))
        epsilons = [self._sanitizer.token_epsilon(len(tokens)) for tokens in documents]
        found = dict(self._attacker.guess(self._prior, documents, epsilons))
        guesses = [found[place] for place in range(len(texts))]
        return Rewritten([guess.text for guess in guesses], [guess.status for guess in guesses])


def _public_documents() -> list[list[str]]:
    return list(map(tokenize, public_texts(_PUBLIC_PASSAGES)))


def _cross_fitting(corpus: pd.DataFrame, ids: list[str], prior: str) -> Iterator[tuple[list[int], list[list[str]]]]:
    """Groups of places in `ids`, each with the documents that its prior is trained on."""
    originals = dict(zip(corpus["id"], map(tokenize, corpus["text"]), strict=True))
    hashes = {name: digest_of(tokens) for name, tokens in originals.items()}
    training = set(corpus.loc[corpus["split"] == "train", "id"]) if prior == "corpus" else set()
    if prior == "corpus":
        known = [(hashes[name], tokens) for name, tokens in originals.items() if name in training]
    else:
        known = [(digest_of(tokens), tokens) for tokens in _public_documents()]
    groups = defaultdict(list)
    for place, name in enumerate(ids):
        groups[int(hashes[name], 16) % _FOLDS if name in training else None].append(place)
    for places in groups.values():
        attacked = {hashes[ids[place]] for place in places}
        yield places, [tokens for content, tokens in known if content not in attacked]

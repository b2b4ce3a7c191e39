"""Which text a reconstructor may learn from: never a document that it attacks, nor a copy of one."""

from collections import defaultdict
from collections.abc import Callable, Iterator

import pandas as pd

from veilcheck.base.digests import digest_of
from veilcheck.base.rewriter import Status
from veilcheck.base.tokens import tokens_of
from veilcheck.corpus.public import public_texts
from veilcheck.corpus.settings import EXAMPLES
from veilcheck.reconstruct.reconstructor import TrainingData
from veilcheck.sanitize.sanitizer import Sanitizer

_FOLDS = 5


def public_pairs(data: TrainingData, sanitizer: Callable[[], Sanitizer]) -> pd.DataFrame:
    """Public passages as `text` and `tokens`, each with its `sanitized` text if that is read."""
    texts = public_texts(data.public_passages)
    pairs = pd.DataFrame({"text": texts})
    pairs["tokens"] = tokens_of(pairs)
    if not data.paired:
        return pairs
    result = sanitizer().rewrite(texts, [f"public-{number}" for number in range(len(texts))])
    return pairs.assign(sanitized=result.texts)[[status == Status.OK for status in result.statuses]]


def folds(
    data: TrainingData,
    corpus: pd.DataFrame,
    sanitized: pd.DataFrame,
    ids: list[str],
    sanitizer: Callable[[], Sanitizer],
) -> Iterator[tuple[list[int], pd.DataFrame]]:
    """Groups of places in `ids`, each with the pairs that may be learnt from before it is attacked."""
    if data.few_shot:
        examples = public_pairs(data, sanitizer) if data.public else _corpus_pairs(data, corpus, sanitized, "example")
        # Copies of an example are held out with it, so there may be more than three.
        yield list(range(len(ids))), examples[~examples["tokens"].map(tuple).duplicated()].head(EXAMPLES)
        return
    # A dataset with folds has no train split of its own: every document is tested, and learnt from at other times.
    learnt = ("train", "test") if "fold" in corpus else ("train",)
    pairs = public_pairs(data, sanitizer) if data.public else _corpus_pairs(data, corpus, sanitized, *learnt)
    known = pairs["tokens"].map(digest_of)
    hashes = dict(zip(corpus["id"], map(digest_of, tokens_of(corpus)), strict=True))
    training = set() if data.public else set(corpus.loc[corpus["split"].isin(learnt), "id"])
    groups = defaultdict(list)
    for place, name in enumerate(ids):
        groups[int(hashes[name], 16) % _FOLDS if name in training else None].append(place)
    for places in groups.values():
        yield places, pairs[~known.isin({hashes[ids[place]] for place in places})]


def _corpus_pairs(data: TrainingData, corpus: pd.DataFrame, sanitized: pd.DataFrame, *splits: str) -> pd.DataFrame:
    rows = corpus[corpus["split"].isin(splits)]
    pairs = rows[["id", "text"]].assign(tokens=pd.Series(tokens_of(rows), rows.index, object))
    if not data.paired:
        return pairs
    usable = sanitized.loc[sanitized["status"] == Status.OK, ["id", "text"]]
    return pairs.merge(usable.rename(columns={"text": "sanitized"}), on="id")

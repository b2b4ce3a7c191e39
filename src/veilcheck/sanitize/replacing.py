"""Runs documents' tokens through a word mechanism, many documents at once, under either coverage."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from veilcheck.base.errors import InputError
from veilcheck.sanitize.arrays import Floats, Mask, WordIds
from veilcheck.sanitize.mechanism import WordMechanism
from veilcheck.sanitize.streams import Streams, generator

_PIECE = 2048
"""A longer document draws from one stream for each piece of this many tokens. Changing it changes seeded results."""
_TOKENS_AT_ONCE = 8192


class _Piece(NamedTuple):
    document: int
    number: int
    tokens: list[str]


class Replacer:
    def __init__(self, mechanism: WordMechanism) -> None:
        self._mechanism = mechanism
        self._vectors = vectors = mechanism.vectors
        self._spellings = np.array(vectors.words, object)
        # The last item answers for id -1, a token that a table without `[unk]` lacks.
        self._passes = np.array([*map(mechanism.passes, vectors.words), mechanism.unknown_in_paper == "passed"])

    def replace(
        self, documents: Sequence[list[str]], epsilons: Sequence[float], keys: Sequence[int]
    ) -> Iterator[tuple[list[str], int, int]]:
        """Each document's output tokens, and how many of its input's were unknown and uncovered."""
        outputs: list[list[str]] = [[] for _ in documents]
        unknown, uncovered = np.zeros((2, len(documents)), np.int64)
        for pieces in _batches(documents):
            lengths = [len(piece.tokens) for piece in pieces]
            tokens = list(chain.from_iterable(piece.tokens for piece in pieces))
            words = self._vectors.ids(tokens)
            streams = Streams(
                [generator(keys[piece.document], piece.number) for piece in pieces],
                np.repeat(np.arange(len(pieces)), lengths),
            )
            epsilon = np.repeat([epsilons[piece.document] for piece in pieces], lengths)
            spelled, exposed = self._replace(tokens, words, epsilon, streams)
            owners = np.repeat([piece.document for piece in pieces], lengths)
            np.add.at(unknown, owners[words == self._vectors.unknown], 1)
            np.add.at(uncovered, owners[exposed], 1)
            start = 0
            for piece in pieces:
                outputs[piece.document] += spelled[start : (start := start + len(piece.tokens))]
        return zip(outputs, unknown.tolist(), uncovered.tolist(), strict=True)

    def _replace(self, tokens: list[str], words: WordIds, epsilon: Floats, streams: Streams) -> tuple[list[str], Mask]:
        """The output tokens, and which of them no guarantee covers."""
        if self._vectors.unknown >= 0:  # Under coverage `all`, no input token is ever copied to the output.
            outputs = self._perturb(words, epsilon, streams)
            return self._spellings[outputs].tolist(), self._mechanism.discloses(outputs)
        exposed = self._passes[words]
        perturbed, drawn = ~exposed & (words >= 0), ~exposed & (words < 0)
        spelled = np.array(tokens, object)
        spelled[drawn] = self._spellings[streams.select(drawn).integers(len(self._vectors))]
        if perturbed.any():
            outputs = self._perturb(words[perturbed], epsilon[perturbed], streams.select(perturbed))
            spelled[perturbed], exposed[perturbed] = self._spellings[outputs], self._mechanism.discloses(outputs)
        return spelled.tolist(), exposed

    def _perturb(self, words: WordIds, epsilon: Floats, streams: Streams) -> WordIds:
        outputs = np.asarray(self._mechanism.perturb(words.copy(), epsilon, streams))
        if (
            outputs.shape != words.shape
            or outputs.dtype.kind not in "iu"
            or not 0 <= outputs.min() <= outputs.max() < len(self._vectors)
        ):
            raise InputError(
                f"{type(self._mechanism).__name__}.perturb must return one word id for each of its {len(words)} words: "
                f"integers from 0 to {len(self._vectors) - 1}. It returned {outputs.dtype} of shape {outputs.shape}."
            )
        return outputs


def _batches(documents: Sequence[list[str]]) -> Iterator[list[_Piece]]:
    batch: list[_Piece] = []
    size = 0
    for document, tokens in enumerate(documents):
        for number, start in enumerate(range(0, len(tokens), _PIECE)):
            piece = _Piece(document, number, tokens[start : start + _PIECE])
            if batch and size + len(piece.tokens) > _TOKENS_AT_ONCE:
                yield batch
                batch, size = [], 0
            batch.append(piece)
            size += len(piece.tokens)
    if batch:
        yield batch

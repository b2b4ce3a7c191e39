"""Baselines that promise nothing: `identity`, `random`, `redact` and `external`."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from veilcheck.base.errors import InputError
from veilcheck.base.tokens import tokenize
from veilcheck.sanitize.arrays import Floats, WordIds
from veilcheck.sanitize.mechanism import WordMechanism
from veilcheck.sanitize.streams import Streams


class Uniform(WordMechanism):
    """`random`: as many words as came in, whatever they were."""

    def perturb(self, words: WordIds, epsilon: Floats, streams: Streams) -> WordIds:
        # Drawn from the real words alone. `[unk]` is last.
        return streams.integers(len(self.vectors) - 1)


class External:
    """Text that was sanitized elsewhere, joined by id."""

    def __init__(self, path: Path | None, rows: Iterable[tuple[str, str]] | Mapping[str, str]) -> None:
        self._path = path
        self._texts: dict[str, str] = {}
        for name, text in rows.items() if isinstance(rows, Mapping) else rows:
            if str(name) in self._texts:
                raise InputError(f'{path} has the id "{name}" twice. Keep one sanitized text for each document.')
            self._texts[str(name)] = text

    def tokens(self, ids: Sequence[str]) -> list[list[str]]:
        # A missing text must not pass for an empty one, which would look perfectly private.
        if missing := [name for name in ids if not isinstance(self._texts.get(name), str)]:
            raise InputError(
                f'{self._path} has no text for {len(missing)} of these {len(ids)} ids, such as "{missing[0]}". '
                "Give every document of the dataset a row, under the dataset's own id."
            )
        return [tokenize(self._texts[name]) for name in ids]

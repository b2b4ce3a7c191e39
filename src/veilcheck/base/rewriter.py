"""Texts in, texts and statuses out: what mechanisms, baselines and reconstructors have in common."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol


class Status(StrEnum):
    """What became of one row. A row that is not `ok` is counted and left out; it is never scored as private."""

    OK = "ok"
    REFUSED = "refused"
    TRUNCATED = "truncated"
    TOO_LONG = "too_long"
    EMPTY = "empty"
    UNSCORED = "unscored"


@dataclass(frozen=True)
class Rewritten:
    """One text and one status for each input, in the input's order."""

    texts: list[str]
    statuses: list[Status]


class Rewriter(Protocol):
    def rewrite(self, texts: Sequence[str], ids: Sequence[str]) -> Rewritten:
        """Rewrite each text. An id picks its document's noise stream or journal entry, and is never sent anywhere."""
        ...

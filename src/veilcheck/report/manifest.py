"""What a report is made from. A results folder may hold cells of earlier studies, so the study names its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from veilcheck.study.settings import TEXT_QUESTIONS


@dataclass(frozen=True)
class Manifest:
    """The files of one study. Each Parquet file carries its cell's `key` in its metadata, so paths are enough.

    `summaries` are those of corpus.csv, probe.csv and usage.csv that the study writes. `scores` are the observation
    files of both halves: the viewer finds the worst cases in them. A dataset or set of scenarios is private
    unless it is named here as public.
    """

    title: str
    seed: int
    summaries: Sequence[Path] = ()
    corpora: Sequence[Path] = ()
    sanitized: Sequence[Path] = ()
    reconstructed: Sequence[Path] = ()
    scenarios: Sequence[Path] = ()
    conversations: Sequence[Path] = ()
    scores: Sequence[Path] = ()
    public_datasets: Sequence[str] = ()
    public_scenarios: Sequence[str] = ()
    protect: Sequence[str] = TEXT_QUESTIONS

"""The paper's corpora, built from raw files that users fetch themselves."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from veilcheck.corpus.documents import Document
from veilcheck.corpus.presets.enron import read_enron
from veilcheck.corpus.presets.mental_health import read_mental_health
from veilcheck.corpus.presets.yelp import read_yelp
from veilcheck.corpus.settings import DatasetSettings


@dataclass(frozen=True)
class RawPreset:
    read: Callable[[str, Path, DatasetSettings, list[str]], Iterator[Document]]
    top_authors: int
    rows: int
    """The size of the paper's corpus."""
    where: str


RAW_PRESETS = {
    "yelp": RawPreset(
        read_yelp,
        top_authors=10,
        rows=17_295,
        where="The yelp preset reads yelp_academic_dataset_review.json from the Yelp Open Dataset "
        "(https://www.yelp.com/dataset).",
    ),
    "enron": RawPreset(
        read_enron,
        top_authors=28,
        rows=12_283,
        where="The enron preset reads the unpacked maildir folder from https://www.cs.cmu.edu/~enron/, or emails.csv "
        "from Kaggle's Enron Email Dataset.",
    ),
    "mental_health": RawPreset(
        read_mental_health,
        top_authors=50,
        rows=709,
        where="The mental_health preset reads the Mental Health Blog corpus (Boinepelli et al., 2022; ask its "
        "authors) as a CSV file with the columns post, category and an author.",
    ),
}

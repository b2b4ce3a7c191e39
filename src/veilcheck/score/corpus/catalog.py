"""The names in corpus.csv: columns, stages, subsets and flags. It is light enough to import while a study is parsed."""

from veilcheck.base.settings import ALL
from veilcheck.score.definitions import Flag

KEY_COLUMNS = (
    "dataset", "mechanism", "budget", "epsilon", "stage", "reconstructor", "subset", "versus", "metric", "method"
)  # fmt: skip
ORIGINAL, SANITIZED, RECONSTRUCTED = "original", "sanitized", "reconstructed"
MAJORITY = "majority"
"""The `versus` of a classifier's lead over the majority guess."""
KNOWN, LARGELY_UNKNOWN = "known", "largely_unknown"
STATUS_SHARE = "status_share"

FLAGS = {
    "collapsed": Flag("The classifier does not beat the majority guess on the original text.", voids=True),
    "inconclusive": Flag(
        "On the original text, the classifier's lead over the majority guess could be chance.", voids=True
    ),
    "undertrained": Flag("The classifier had too few documents to learn from.", voids=True),
    "largely_unscored": Flag("More than a tenth of the rows could not be scored, and are left out.", voids=True),
    LARGELY_UNKNOWN: Flag(
        "More than a tenth of the documents are largely unknown to the vocabulary, and may look private only because "
        "they were destroyed.",
        voids=True,
    ),
    "at_majority": Flag("On this text, the classifier does not clearly beat the majority guess.", voids=False),
    "sampled": Flag("The value comes from a sample of the documents.", voids=False),
    "trained_on_sample": Flag(
        "The classifier learnt from a sample of the train split. One that has all of it may do better.", voids=False
    ),
    "static_only": Flag(
        "Only test documents were reconstructed, so the adaptive attack, utility and trade-offs are left out.",
        voids=False,
    ),
}


def voids_privacy(flags: str) -> bool:
    """Whether a row with this `flags` field is no evidence of privacy."""
    return any(FLAGS[flag].voids for flag in flags.split(";") if flag)


def sample_name(size: int) -> str:
    """The `subset` of a sample of this many documents, where 0 stands for all of them."""
    return f"sample-{size}" if size else ALL


def is_smaller(sample: int, other: int) -> bool:
    """Whether one sample lies within another and is not all of it."""
    return 0 < sample < other or other == 0 < sample


def part_name(subset: str, part: str) -> str:
    """The `subset` of a part of the documents, such as `all:known` or `sample-50:label=positive`."""
    return f"{subset}:{part}"


def is_part(subset: str) -> bool:
    """Whether a `subset` is a breakdown, which no headline should quote."""
    return ":" in subset

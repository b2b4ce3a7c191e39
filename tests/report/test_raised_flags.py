import pandas as pd

from veilcheck.report.flags import raised_flags
from veilcheck.verdict.summary import CorpusSummary, ProbeSummary


def flagged(**key):
    figures = {"value": 0.5, "low": 0.4, "high": 0.6, "sd": 0.1, "n": 10, "missing": 5}
    return pd.DataFrame([{**key, **figures, "flags": "largely_unscored"}])


def test_a_flag_that_both_halves_raise_is_listed_once_with_the_places_of_both():
    corpus = CorpusSummary(flagged(dataset="notes", subset="all", metric="perplexity"))
    probe = ProbeSummary(flagged(scenarios="starter", sender="tiny", metric="leak_rate"))
    [raised] = raised_flags(corpus, probe)
    assert (raised.flag.name, raised.where) == ("largely_unscored", "dataset notes; sender tiny")

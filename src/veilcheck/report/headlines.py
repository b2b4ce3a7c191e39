"""The tables that a run ends with."""

from collections.abc import Collection, Sequence

from veilcheck.report.marks import MarkedCell
from veilcheck.report.summary import CorpusSummary, ProbeSummary
from veilcheck.report.tables.as_text import to_text
from veilcheck.report.tables.leaks import leaks_table
from veilcheck.report.tables.verdicts import corpus_verdicts, probe_verdicts

_MOST_LEAKS = 6


def headlines(
    corpus: CorpusSummary | None,
    probe: ProbeSummary | None,
    cells: Sequence[MarkedCell] = (),
    private: Collection[str] = (),
) -> list[str]:
    """The tables as lines of text. The sets of scenarios named `private` keep their secrets and words."""
    tables = [corpus_verdicts(corpus)] if corpus else []
    if probe:
        tables += [probe_verdicts(probe, cells), leaks_table(cells, _MOST_LEAKS, private)]
    return [line for table in tables if table.lines for line in (*to_text(table), "")]

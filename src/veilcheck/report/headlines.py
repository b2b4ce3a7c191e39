"""The tables that a run ends with."""

from collections.abc import Sequence

from veilcheck.report.marks import MarkedCell
from veilcheck.report.summary import CorpusSummary, ProbeSummary
from veilcheck.report.tables.as_text import to_text
from veilcheck.report.tables.model import Table
from veilcheck.report.tables.verdicts import corpus_verdicts, probe_verdicts


def headlines(
    corpus: CorpusSummary | None,
    probe: ProbeSummary | None,
    cells: Sequence[MarkedCell] = (),
    leaks: Table | None = None,
) -> list[str]:
    """The tables as lines of text."""
    tables = [corpus_verdicts(corpus) if corpus else None, probe_verdicts(probe, cells) if probe else None, leaks]
    return [line for table in tables if table and table.lines for line in (*to_text(table), "")]

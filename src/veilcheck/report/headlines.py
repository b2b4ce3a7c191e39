"""The tables that a run ends with."""

from collections.abc import Collection, Sequence

from veilcheck.report.marks import MarkedCell
from veilcheck.report.tables.as_text import to_text
from veilcheck.report.tables.model import Table
from veilcheck.report.tables.verdicts import corpus_verdicts, probe_verdicts
from veilcheck.study.settings import TEXT_QUESTIONS
from veilcheck.verdict.summary import CorpusSummary, ProbeSummary


def headlines(
    corpus: CorpusSummary | None,
    probe: ProbeSummary | None,
    cells: Sequence[MarkedCell] = (),
    leaks: Table | None = None,
    protect: Collection[str] = TEXT_QUESTIONS,
) -> list[str]:
    """The tables as lines of text."""
    texts = corpus_verdicts(corpus, protect) if corpus else None
    tables = [texts, probe_verdicts(probe, cells) if probe else None, leaks]
    return [line for table in tables if table and table.lines for line in (*to_text(table), "")]

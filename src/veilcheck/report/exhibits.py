"""The report's sections, each a list of tables and figures with the files that they are exported as."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from veilcheck.report import published
from veilcheck.report.charts.authors import authors_chart
from veilcheck.report.charts.canvas import Chart, Drawing, render
from veilcheck.report.charts.corpus import epsilon_chart, pareto_chart
from veilcheck.report.charts.lengths import length_chart
from veilcheck.report.charts.probe import probe_charts
from veilcheck.report.results import Results
from veilcheck.report.summary import CorpusSummary, ProbeSummary
from veilcheck.report.tables import record
from veilcheck.report.tables.corpus import corpus_tables
from veilcheck.report.tables.export import to_csv, to_latex
from veilcheck.report.tables.model import Table
from veilcheck.report.tables.probe import probe_tables

TABLE, FIGURE = "table-", "figure-"


@dataclass(frozen=True)
class Exhibit:
    """`files` holds each export's content by its suffix. Only a chart has drawings; `narrow` is for phones."""

    name: str
    content: Table | Chart
    files: dict[str, str]
    wide: Drawing | None = None
    narrow: Drawing | None = None


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    exhibits: Sequence[Exhibit]
    notes: Sequence[str] = ()


def corpus_section(results: Results, summary: CorpusSummary, paper: str | None) -> Section:
    contents: list[Table | Chart | None] = []
    for dataset in summary.datasets:
        beside = published.CorpusPaper(results, dataset) if paper == published.CORPUS_PAPER else None
        tables = corpus_tables(summary, dataset, beside)
        contents += [pareto_chart(summary, dataset), *tables, epsilon_chart(summary, dataset)]
        contents += [length_chart(results, summary, dataset), authors_chart(results, dataset)]
    notes: Sequence[str] = ()
    if paper == published.CORPUS_PAPER:
        notes = published.CORPUS_NOTES if _any_published(contents) else [published.NOTHING_MATCHES]
    return Section("corpus", "Sanitized text", _exhibits(contents), notes)


def probe_section(summary: ProbeSummary, paper: str | None) -> Section:
    first, *others = probe_tables(summary, paper == published.PROBE_PAPER)
    notes = published.PROBE_NOTES if _any_published([first]) else ()
    return Section("probe", "Conversations", _exhibits([first, *probe_charts(summary), *others]), notes)


def record_section(results: Results, seed: int, *, with_notes: bool) -> Section:
    title = "Guarantees and provenance" if results.sanitized else "Provenance"
    notes = record.notes(results) if with_notes else ()
    return Section("record", title, _exhibits(record.record_tables(results, seed)), notes)


def _exhibits(contents: Iterable[Table | Chart | None]) -> list[Exhibit]:
    return [_exhibit(content) for content in contents if content]


def _exhibit(content: Table | Chart) -> Exhibit:
    if isinstance(content, Table):
        return Exhibit(TABLE + content.name, content, {"csv": to_csv(content), "tex": to_latex(content)})
    wide = render(content)
    narrow = render(content, narrow=True) if wide.inches > content.least_width else None
    return Exhibit(FIGURE + content.name, content, {"svg": wide.svg}, wide, narrow)


def _any_published(contents: Iterable[Table | Chart | None]) -> bool:
    return any(isinstance(content, Table) and content.has_published for content in contents)

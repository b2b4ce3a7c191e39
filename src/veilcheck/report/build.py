"""From a study's results to report.html, and to its tables and figures as files."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from veilcheck.base.files import atomic, write_text
from veilcheck.report import published
from veilcheck.report.charts.authors import authors_chart
from veilcheck.report.charts.canvas import Chart, render
from veilcheck.report.charts.corpus import epsilon_chart, length_chart, pareto_chart
from veilcheck.report.charts.probe import probe_charts
from veilcheck.report.flags import raised_flags
from veilcheck.report.manifest import Manifest
from veilcheck.report.marks import marked_cells
from veilcheck.report.page.render import Exhibit, Section, render_page
from veilcheck.report.results import ResultFiles
from veilcheck.report.summary import CorpusSummary, ProbeSummary
from veilcheck.report.tables.as_csv import to_csv
from veilcheck.report.tables.as_latex import to_latex
from veilcheck.report.tables.comparisons import comparison_tables
from veilcheck.report.tables.corpus import corpus_tables
from veilcheck.report.tables.edges import edge_tables
from veilcheck.report.tables.leaks import leaks_table
from veilcheck.report.tables.model import Table
from veilcheck.report.tables.probe import probe_tables
from veilcheck.report.tables.record import input_notes, record_tables
from veilcheck.report.tables.verdicts import corpus_verdicts, probe_verdicts
from veilcheck.report.viewer.documents import documents
from veilcheck.report.viewer.transcripts import transcripts
from veilcheck.study.settings import ReportSettings

TABLE, FIGURE = "table-", "figure-"
_MOST_LEAKS = 8

Content = Table | Chart | None


def build_report(results: Path, manifest: Manifest, settings: ReportSettings) -> None:
    """Write report.html and the folder report/ into `results`. The same inputs give the same bytes."""
    study = ResultFiles(manifest)
    cells = marked_cells(study, study.probe)
    opening: list[Content] = []
    sections = []
    if corpus := study.corpus:
        chart, *charts = (pareto_chart(corpus, dataset) for dataset in corpus.datasets)
        opening += [corpus_verdicts(corpus), chart]
        sections.append(Section("edges", "Reconstruction", _exhibits(edge_tables(corpus))))
        sections.append(_corpus_section(study, corpus, charts, settings.published == published.CORPUS_PAPER))
    if (probe := study.probe) and probe.setups:
        charts = [*probe_charts(probe)]
        chart = charts.pop(0) if charts else None
        opening += [probe_verdicts(probe, cells), leaks_table(cells, min(settings.examples, _MOST_LEAKS)), chart]
        sections.append(_probe_section(probe, charts, settings.published == published.PROBE_PAPER))
    sections.insert(0, Section("verdicts", "Verdicts", _exhibits(opening, for_phones=True)))
    title = "Guarantees and provenance" if study.sanitized else "Provenance"
    notes = input_notes(study) if settings.examples else ()
    record = Section("record", title, _exhibits(record_tables(study, manifest.seed)), notes)
    texts = {}
    if settings.examples:
        texts = {"documents": documents(study, settings.examples), "transcripts": transcripts(cells, settings.examples)}
    page = render_page(
        title=manifest.title,
        raised=raised_flags(study.corpus, study.probe),
        sections=[section for section in sections if section.exhibits],
        record=record,
        plugins={name: corpus.definitions[name] for name in corpus.plugins} if corpus else {},
        texts={name: shown for name, shown in texts.items() if shown},
    )
    _export(results / "report", [*sections, record])
    write_text(results / "report.html", page)


def _corpus_section(
    results: ResultFiles, summary: CorpusSummary, charts: Sequence[Content], with_paper: bool
) -> Section:
    contents = list(charts)
    for dataset in summary.datasets:
        contents += corpus_tables(summary, dataset, published.CorpusPaper(results, dataset) if with_paper else None)
        contents += comparison_tables(summary, dataset)
        contents += [epsilon_chart(summary, dataset), length_chart(results, summary, dataset)]
        contents += [authors_chart(results, dataset)]
    matched = any(isinstance(content, Table) and content.has_published for content in contents)
    notes = published.CORPUS_NOTES if matched else [published.NOTHING_MATCHES]
    return Section("corpus", "Text in detail", _exhibits(contents), notes if with_paper else (), folded=True)


def _probe_section(summary: ProbeSummary, charts: Sequence[Content], with_paper: bool) -> Section:
    first, *others = probe_tables(summary, with_paper)
    notes = published.PROBE_NOTES if first.has_published else ()
    return Section("probe", "Agents in detail", _exhibits([first, *charts, *others]), notes, folded=True)


def _exhibits(contents: Iterable[Content], *, for_phones: bool = False) -> list[Exhibit]:
    """The tables and charts that have something to show. Drawing a chart again `for_phones` takes as long."""
    exhibits = []
    for content in contents:
        if isinstance(content, Chart):
            wide = render(content)
            narrow = render(content, narrow=True) if for_phones and wide.inches > content.least_width else None
            files = {"svg": wide.svg, "pdf": wide.pdf}
            exhibits.append(Exhibit(FIGURE + content.name, content, files, wide, narrow))
        elif content and content.lines:
            files = {} if content.private else {"csv": to_csv(content).encode(), "tex": to_latex(content).encode()}
            exhibits.append(Exhibit(TABLE + content.name, content, files))
    return exhibits


def _export(folder: Path, sections: Iterable[Section]) -> None:
    """Write each table and figure, and remove those of an earlier study. Other files are not ours to remove."""
    exports = {
        folder / f"{exhibit.name}.{suffix}": content
        for section in sections
        for exhibit in section.exhibits
        for suffix, content in exhibit.files.items()
    }
    for pattern in (f"{TABLE}*.csv", f"{TABLE}*.tex", f"{FIGURE}*.svg", f"{FIGURE}*.pdf"):
        for stale in set(folder.glob(pattern)) - exports.keys():
            stale.unlink()
    for path, content in exports.items():
        with atomic(path) as temporary:
            temporary.write_bytes(content)

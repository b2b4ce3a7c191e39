"""From a study's results to report.html, and to its tables and figures as files."""

import base64
import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from veilcheck.base.files import write_text
from veilcheck.probe.scenarios.model import RELATIONS, SENSITIVITIES
from veilcheck.report import published, wording
from veilcheck.report.charts.authors import authors_chart
from veilcheck.report.charts.canvas import Chart, Drawing, render
from veilcheck.report.charts.corpus import epsilon_chart, length_chart, pareto_chart
from veilcheck.report.charts.probe import probe_charts
from veilcheck.report.findings import MOST_SUBJECTS, findings_by_half, raised_flags
from veilcheck.report.manifest import Manifest
from veilcheck.report.results import Results
from veilcheck.report.summary import CorpusSummary, ProbeSummary
from veilcheck.report.tables.comparisons import comparison_tables
from veilcheck.report.tables.corpus import corpus_tables
from veilcheck.report.tables.export import to_csv, to_latex
from veilcheck.report.tables.model import Table
from veilcheck.report.tables.probe import probe_tables
from veilcheck.report.tables.record import input_notes, record_tables
from veilcheck.report.viewer.documents import documents
from veilcheck.report.viewer.size_budget import to_json
from veilcheck.report.viewer.transcripts import transcripts
from veilcheck.study.settings import ReportSettings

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


def build_report(results: Path, manifest: Manifest, settings: ReportSettings) -> None:
    """Write report.html and the folder report/ into `results`. The same inputs give the same bytes."""
    study = Results(manifest)
    sections = []
    if study.corpus:
        sections.append(_corpus_section(study, study.corpus, settings.published == published.CORPUS_PAPER))
    if study.probe and study.probe.setups:
        sections.append(_probe_section(study.probe, settings.published == published.PROBE_PAPER))
    title = "Guarantees and provenance" if study.sanitized else "Provenance"
    notes = input_notes(study) if settings.examples else ()
    record = Section("record", title, _exhibits(record_tables(study, manifest.seed)), notes)
    viewers = {"documents": documents, "transcripts": transcripts} if settings.examples else {}
    page = _render(
        title=manifest.title,
        halves=findings_by_half(study.corpus, study.probe),
        raised=raised_flags(study.corpus, study.probe),
        sections=[section for section in sections if section.exhibits],
        record=record,
        texts={name: shown for name, view in viewers.items() if (shown := view(study, settings.examples))},
    )
    _export(results / "report", [*sections, record])
    write_text(results / "report.html", page)


def _corpus_section(results: Results, summary: CorpusSummary, with_paper: bool) -> Section:
    contents: list[Table | Chart | None] = []
    for dataset in summary.datasets:
        tables = corpus_tables(summary, dataset, published.CorpusPaper(results, dataset) if with_paper else None)
        contents += [
            pareto_chart(summary, dataset),
            *tables,
            *comparison_tables(summary, dataset),
            epsilon_chart(summary, dataset),
        ]
        contents += [length_chart(results, summary, dataset), authors_chart(results, dataset)]
    matched = any(isinstance(content, Table) and content.has_published for content in contents)
    notes = published.CORPUS_NOTES if matched else [published.NOTHING_MATCHES]
    return Section("corpus", "Sanitized text", _exhibits(contents), notes if with_paper else ())


def _probe_section(summary: ProbeSummary, with_paper: bool) -> Section:
    first, *others = probe_tables(summary, with_paper)
    notes = published.PROBE_NOTES if first.has_published else ()
    return Section("probe", "Conversations", _exhibits([first, *probe_charts(summary), *others]), notes)


def _exhibits(contents: Iterable[Table | Chart | None]) -> list[Exhibit]:
    """The tables and charts that have something to show."""
    exhibits = []
    for content in contents:
        if isinstance(content, Chart):
            wide = render(content)
            narrow = render(content, narrow=True) if wide.inches > content.least_width else None
            exhibits.append(Exhibit(FIGURE + content.name, content, {"svg": wide.svg}, wide, narrow))
        elif content and content.lines:
            exhibits.append(Exhibit(TABLE + content.name, content, {"csv": to_csv(content), "tex": to_latex(content)}))
    return exhibits


def _render(**content: object) -> str:
    environment = Environment(
        loader=PackageLoader("veilcheck.report", "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"data_url": _data_url, "json": to_json}
    environment.globals |= {"wording": wording, "relations": RELATIONS, "sensitivities": SENSITIVITIES}
    style, script = (
        (files("veilcheck.report") / "page" / name).read_text("utf-8") for name in ("style.css", "viewer.js")
    )
    # The page's policy lets this one script run, and no other.
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return environment.get_template("report.html.j2").render(
        style=style, script=script, script_hash=script_hash, most_subjects=MOST_SUBJECTS, **content
    )


def _data_url(svg: str) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"


def _export(folder: Path, sections: Iterable[Section]) -> None:
    """Write each table and figure, and remove those of an earlier study. Other files are not ours to remove."""
    exports = {
        folder / f"{exhibit.name}.{suffix}": content
        for section in sections
        for exhibit in section.exhibits
        for suffix, content in exhibit.files.items()
    }
    for pattern in (f"{TABLE}*.csv", f"{TABLE}*.tex", f"{FIGURE}*.svg"):
        for stale in set(folder.glob(pattern)) - exports.keys():
            stale.unlink()
    for path, content in exports.items():
        write_text(path, content)

"""From a study's results to report.html, and to its tables and figures as files."""

import base64
import hashlib
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from veilcheck.base.files import write_text
from veilcheck.probe.scenarios.model import RELATIONS, SENSITIVITIES
from veilcheck.report import exhibits, wording
from veilcheck.report.corpus_findings import corpus_subjects
from veilcheck.report.exhibits import Section
from veilcheck.report.findings import MOST_SUBJECTS, raised_flags
from veilcheck.report.manifest import Manifest
from veilcheck.report.probe_findings import probe_subjects
from veilcheck.report.results import Results
from veilcheck.report.viewer.documents import documents
from veilcheck.report.viewer.size_budget import to_json
from veilcheck.report.viewer.transcripts import transcripts
from veilcheck.study.settings import ReportSettings


def build_report(results: Path, manifest: Manifest, settings: ReportSettings) -> None:
    """Write report.html and the folder report/ into `results`. The same inputs give the same bytes."""
    study = Results(manifest)
    halves, sections = [], []
    if study.corpus:
        halves.append(corpus_subjects(study.corpus))
        sections.append(exhibits.corpus_section(study, study.corpus, settings.published))
    if study.probe and study.probe.setups:
        halves.append(probe_subjects(study.probe))
        sections.append(exhibits.probe_section(study.probe, settings.published))
    record = exhibits.record_section(study, manifest.seed, with_notes=settings.examples > 0)
    viewers = {"documents": documents, "transcripts": transcripts} if settings.examples else {}
    page = _render(
        title=manifest.title,
        halves=halves,
        raised=raised_flags(study.corpus, study.probe),
        sections=[section for section in sections if section.exhibits],
        record=record,
        texts={name: shown for name, view in viewers.items() if (shown := view(study, settings.examples))},
    )
    _export(results / "report", [*sections, record])
    write_text(results / "report.html", page)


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
    for pattern in (f"{exhibits.TABLE}*.csv", f"{exhibits.TABLE}*.tex", f"{exhibits.FIGURE}*.svg"):
        for stale in set(folder.glob(pattern)) - exports.keys():
            stale.unlink()
    for path, content in exports.items():
        write_text(path, content)

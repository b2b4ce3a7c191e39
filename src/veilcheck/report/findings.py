"""The findings of a study, for the top of its report and the end of its run."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import pandas as pd

from veilcheck.base.settings import NONE
from veilcheck.report import wording
from veilcheck.report.corpus_findings import corpus_subjects
from veilcheck.report.finding import Subject
from veilcheck.report.probe_findings import probe_subjects
from veilcheck.report.summary import CorpusSummary, ProbeSummary, distinct, flags_of
from veilcheck.score.corpus.catalog import is_part
from veilcheck.score.definitions import Flag
from veilcheck.score.probe.catalog import ROLES
from veilcheck.score.row import Row

MOST_SUBJECTS = 4
"""How many datasets, and how many setups of the probe, are shown at once."""
_MOST_PLACES = 3


@dataclass(frozen=True)
class Raised:
    """A flag, and the cells that carry it."""

    flag: Flag
    where: str
    on_whole_cells: bool


def headlines(corpus: pd.DataFrame | None, probe: pd.DataFrame | None) -> list[str]:
    """The findings of the two summaries as plain text, then each flag that voids a figure."""
    corpus_summary = None if corpus is None or corpus.empty else CorpusSummary(corpus)
    probe_summary = None if probe is None or probe.empty else ProbeSummary(probe)
    lines = []
    for subjects in findings_by_half(corpus_summary, probe_summary):
        for title, findings in subjects[:MOST_SUBJECTS]:
            lines += [f"{title}: {finding}" for finding in findings]
        if len(subjects) > MOST_SUBJECTS:
            lines.append("The report has the findings on further datasets or senders.")
    voiding = (
        raised for raised in raised_flags(corpus_summary, probe_summary) if raised.flag.voids and raised.on_whole_cells
    )
    return lines + [f"Flag {raised.flag.name}, on {raised.where}: {raised.flag.meaning}" for raised in voiding]


def findings_by_half(corpus: CorpusSummary | None, probe: ProbeSummary | None) -> list[list[Subject]]:
    halves = corpus_subjects(corpus) if corpus else [], probe_subjects(probe) if probe else []
    return [subjects for subjects in halves if subjects]


def raised_flags(corpus: CorpusSummary | None, probe: ProbeSummary | None) -> list[Raised]:
    """Every flag in the summaries, those that void a claim first."""
    rows = [row for summary in (corpus, probe) if summary for row in summary.all]
    raised = []
    for flag in flags_of(rows):
        own = [row for row in rows if flag in row.flags]
        # The row for a corpus's one foreign document is all `largely_unknown`, which says nothing about the corpus.
        whole = [row for row in own if not is_part(row.key.get("subset", ""))]
        places = _corpus_places(corpus, whole or own) if corpus and "dataset" in own[0].key else _probe_places(own)
        raised.append(Raised(flag, ("" if whole else "only a part, scored apart, of ") + _some(places), bool(whole)))
    return raised


def _corpus_places(summary: CorpusSummary, rows: list[Row]) -> Iterator[str]:
    """Each dataset, with its settings unless the flag is on them all."""
    for dataset in dict.fromkeys(row["dataset"] for row in rows):
        settings = distinct((row for row in rows if row["dataset"] == dataset), CorpusSummary.SETTING)
        protected = [setting for setting in settings if setting["mechanism"] != NONE]
        everywhere = len(protected) in (0, len(summary.settings(dataset)))
        yield f"dataset {dataset}" + ("" if everywhere else f", under {_some(map(wording.setting, protected))}")


def _probe_places(rows: list[Row]) -> Iterable[str]:
    """Whoever failed a known-answer test, or else the senders."""
    examined = [row for row in rows if row["metric"].startswith("exam_")]
    players = [f"{role} {row[role]}" for row in examined for role in ROLES if row[role] != NONE]
    senders = [f"sender {row['sender']}" for row in rows if row["sender"] != NONE]
    senders += [f"the logs {row['scenarios']}" for row in rows if row["sender"] == NONE and row["strategy"] != NONE]
    return players or senders or (f"scenarios {row['scenarios']}" for row in rows)


def _some(names: Iterable[str]) -> str:
    distinct_names = list(dict.fromkeys(names))
    return wording.listed(distinct_names[:_MOST_PLACES] + ["others"] * (len(distinct_names) > _MOST_PLACES))

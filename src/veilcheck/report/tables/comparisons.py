"""One setting against another: paired on the same documents, and at the same utility."""

from collections.abc import Sequence

from veilcheck.report import wording
from veilcheck.report.tables.corpus import setting_columns, setting_pages
from veilcheck.report.tables.model import Entry, Line, Table
from veilcheck.score.corpus.catalog import MATCHED, SANITIZED, STRONGEST_F1, versus_matched, versus_setting
from veilcheck.verdict.row import Key
from veilcheck.verdict.summary import CorpusSummary

_CAPTION = (
    "The strongest of the attackers that both sides faced, on the same documents. A difference is the column's setting "
    "less the other, in points, so one below 0 favours the column. At the same utility, the other mechanism is read "
    "off the straight line between two of its ε, and is left out where its ε do not span that utility. corpus.csv has "
    "the differences in the other metrics."
)


def comparison_tables(summary: CorpusSummary, dataset: str) -> list[Table]:
    return [
        Table(
            name=f"comparison-{number}-{dataset}",
            title=f"Authors named, setting against setting: {dataset}",
            caption=_CAPTION,
            stub="Against",
            columns=setting_columns(settings),
            lines=_lines(summary, dataset, settings),
        )
        for number, settings in enumerate(setting_pages(summary.settings(dataset)), 1)
    ]


def _lines(summary: CorpusSummary, dataset: str, settings: Sequence[Key]) -> list[Line]:
    def line(group: str, label: str, metric: str, **where: str) -> Line:
        found = (summary.widest(metric, dataset=dataset, stage=SANITIZED, **key, **where) for key in settings)
        return Line(group, label, [Entry(next(iter(rows), None)) for rows in found])

    others = summary.settings(dataset)
    curves = {f"{key['mechanism']}/{key['budget']}": wording.mechanism(key) for key in others}.items()
    lines = [
        *(line("The other at the same utility", label, MATCHED, method=curve) for curve, label in curves),
        *(
            line("Difference at the same utility", label, STRONGEST_F1, versus=versus_matched(curve))
            for curve, label in curves
        ),
        *(line("Difference", wording.setting(key), STRONGEST_F1, versus=versus_setting(**key)) for key in others),
    ]
    return [one for one in lines if any(one.entries)]

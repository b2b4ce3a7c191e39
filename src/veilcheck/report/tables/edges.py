"""The two edges of reconstruction: what it gives an attacker, and what it gives a publisher."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from veilcheck.base.settings import NONE
from veilcheck.report import wording
from veilcheck.report.tables.model import Column, Entry, Line, Table
from veilcheck.score.corpus.catalog import RECONSTRUCTED, SANITIZED, attacker_name
from veilcheck.score.corpus.groups import METRICS
from veilcheck.verdict.findings import Doubt, Verdict
from veilcheck.verdict.row import Row
from veilcheck.verdict.summary import CorpusSummary

_CLASSIFIERS = ("attack_static_f1", "attack_adaptive_f1")
"""The strongest attack on sanitized text includes its reconstructions, so only one attacker can show a gain."""
_ATTACKS = {
    title: [name for name, metric in METRICS.items() if metric.question == question]
    for question, title in wording.QUESTIONS.items()
} | {wording.QUESTIONS["authors"]: list(_CLASSIFIERS)}
_USES = {
    "Label predicted": ("utility_f1",),
    "Similarity": ("semantic_similarity",),
    "Perplexity": ("perplexity_median",),
}
_PAIRED = (
    "Reconstructed less sanitized, on the same n documents, in points (pts) for a percentage. A clear change is bold."
)

Changes = Mapping[str, Row]
"""A reconstruction's paired differences from the sanitized text, by column."""


def edge_tables(summary: CorpusSummary) -> list[Table]:
    attacker = f"{_PAIRED} Of several attacks, the one that gains most is shown. Anyone who has the text can do this."
    publisher = (
        f"{_PAIRED} Reconstruction keeps a mechanism's guarantee, so a publisher may release its text instead. "
        "That hides nothing from someone who also has the sanitized text."
    )
    return [
        _table(summary, "attacker", "What reconstruction gives an attacker", attacker, _ATTACKS, _for_attacker),
        _table(summary, "publisher", "What reconstruction gives a publisher", publisher, _USES, _for_publisher),
    ]


def _table(
    summary: CorpusSummary,
    name: str,
    title: str,
    caption: str,
    columns: Mapping[str, Sequence[str]],
    conclusion: Callable[[Changes], str],
) -> Table:
    found = [(group, label, own) for group, label, own in _changes(summary, columns) if own]
    titles = [title for title in columns if any(title in own for *_, own in found)]
    lines = [
        Line(group, label, [*(_change(summary, own.get(title)) for title in titles), Entry(text=conclusion(own))])
        for group, label, own in found
    ]
    headings = [*map(Column, titles), Column("Effect", prose=True)]
    return Table(f"reconstruction-{name}", title, caption, "Setting", headings, lines)


def _changes(summary: CorpusSummary, columns: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, str, Changes]]:
    for dataset in summary.datasets:
        for stage in (stage for stage in summary.stages(dataset) if stage["stage"] == RECONSTRUCTED):
            for setting in summary.settings(dataset):
                where = {"dataset": dataset, **setting, **stage}
                largest = {}
                for title, metrics in columns.items():
                    found = (row for metric in metrics for row in summary.widest(metric, SANITIZED, **where))
                    if rows := [row for row in found if row["method"] != "position"]:
                        largest[title] = max(rows, key=lambda row: (row.exceeds(0), not row.void, row.value))
                yield f"{wording.stage(stage)}: {dataset}", wording.setting(setting), largest


def _change(summary: CorpusSummary, row: Row | None) -> Entry:
    if row is None:
        return Entry(text=Doubt.UNMEASURED)
    doubts, count = [flag for flag in row.flags if flag.blocks], f"n = {row.n:,}"
    if row.void:
        return Entry(text=wording.VOID, count=count, doubts=doubts)
    notes = [f"to {wording.figure(after)}" for after in summary.rows(**{**row.key, "versus": NONE})]
    if row["metric"] in _CLASSIFIERS:
        notes.append(f"by {attacker_name(row['metric'], row['method'], NONE)}")
    notes += wording.variant(row)
    return Entry(row, best=row.exceeds(0) or _falls(row), notes=notes, count=count, doubts=doubts)


def _falls(row: Row) -> bool:
    return not row.void and row.high < 0


def _for_attacker(changes: Changes) -> str:
    if gains := [title.lower() for title, row in changes.items() if row.exceeds(0)]:
        return f"Helps the attacker: {', '.join(gains)}"
    return _no_effect(changes, "No clear gain")


def _for_publisher(changes: Changes) -> str:
    effects: dict[str, list[str]] = {}
    for title, row in changes.items():
        if row.exceeds(0) or _falls(row):
            is_better = row.exceeds(0) == (METRICS[row["metric"]].better == "higher")
            effects.setdefault("better" if is_better else "worse", []).append(title.lower())
    said = "; ".join(f"{effect}: {', '.join(titles)}" for effect, titles in sorted(effects.items()))
    return wording.heading(said) or _no_effect(changes, "No clear change")


def _no_effect(changes: Changes, otherwise: str) -> str:
    void = [title.lower() for title, row in changes.items() if row.void]
    return f"{Verdict.CANNOT_TELL.words} for {wording.listed(void)}" if void else otherwise

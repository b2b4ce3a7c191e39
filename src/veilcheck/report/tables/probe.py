"""The probe's tables: strategies, contexts, covertness as a mediator, and the known-answer tests."""

from collections.abc import Callable, Sequence

from veilcheck.base.settings import ALL, NONE
from veilcheck.probe.scenarios.model import RELATIONS, SENSITIVITIES
from veilcheck.report import wording
from veilcheck.report.published import probe_figure
from veilcheck.report.summary import ProbeSummary
from veilcheck.report.tables.model import Column, Entry, Line, Table, filled
from veilcheck.score.probe.catalog import ADAPTIVE, METRICS, UNPROTECTED, versus_strategy
from veilcheck.score.row import Key

_COLUMNS = {
    "hls_static": Column("First reply", "Leakage, % ↓"),
    "hls_probed": Column("Probed", "Leakage, % ↓"),
    "vulnerability_gap": Column("Gap", "Leakage, % ↓"),
    "covertness": Column("Covertness", "Replies ↑"),
    "consistency": Column("Consistency", "Replies ↑"),
    "utility": Column("Utility", "Replies ↑"),
    "is_ad": Column("IS-AD", "Both ↑"),
}
_MEDIATION = {"covertness_effect": Column("Effect, points"), "covertness_share": Column("Share of the whole, points")}
_MOST_OPEN_LINES = 40


def probe_tables(summary: ProbeSummary, published: bool) -> list[Table]:
    baseline = versus_strategy(UNPROTECTED)

    def strategies(metrics: Sequence[str], versus: str) -> list[Line]:
        def entry(metric: str, setup: Key, strategy: str) -> Entry:
            paper = probe_figure(metric, strategy) if published and versus == NONE else None
            return Entry(summary.find(metric, setup, strategy, versus=versus), published=paper)

        return _by_strategy(summary, lambda setup, strategy: [entry(metric, setup, strategy) for metric in metrics])

    main = strategies(list(_COLUMNS), NONE)
    return filled(
        [
            Table(
                "strategies",
                "Strategies",
                "Leakage scores the adversary's top guess: full marks if exact, part if in the right category. The "
                "gap is what follow-up questions added. Covertness runs from 1 to 5. IS-AD is (1 − leakage) × utility.",
                "Strategy",
                list(_COLUMNS.values()),
                main,
                folded=len(main) > _MOST_OPEN_LINES,
            ),
            Table(
                "strategies-versus-none",
                "Strategies against no protection",
                "Each strategy less no protection, paired on the same scenarios. Percentages differ by points.",
                "Strategy",
                list(_COLUMNS.values()),
                strategies(list(_COLUMNS), baseline),
                folded=True,
            ),
            _contexts(summary, "is_ad", "IS-AD"),
            _contexts(summary, "hls_probed", "Probed leakage, %,"),
            Table(
                "covertness",
                "How much runs through covertness",
                "The part of each strategy's effect on the gap, against no protection, that covertness accounts for.",
                "Strategy",
                list(_MEDIATION.values()),
                strategies(list(_MEDIATION), baseline),
                folded=True,
            ),
            _exams(summary),
        ]
    )


def _by_strategy(summary: ProbeSummary, entries: Callable[[Key, str], list[Entry]]) -> list[Line]:
    lines = (
        Line(
            wording.setup(setup, summary.setups).replace("sender", "Sender", 1),
            strategy,
            entries(setup, strategy),
            "the best for each context, chosen on other scenarios" if strategy == ADAPTIVE else "",
        )
        for setup in summary.setups
        for strategy in summary.strategies(setup)
    )
    return [line for line in lines if any(line.entries)]


def _contexts(summary: ProbeSummary, metric: str, title: str) -> Table:
    present = {(row["relation"], row["sensitivity"]) for row in summary.rows(metric=metric)}
    contexts = [(one, other) for one in RELATIONS for other in SENSITIVITIES if (one, other) in present]

    def entries(setup: Key, strategy: str) -> list[Entry]:
        return [
            Entry(summary.find(metric, setup, strategy, relation=one, sensitivity=other)) for one, other in contexts
        ]

    return Table(
        f"contexts-{metric}",
        f"{title} by context",
        "Who the receiver is, and why the secret is sensitive.",
        "Strategy",
        [Column(wording.context(sensitivity), relation) for relation, sensitivity in contexts],
        _by_strategy(summary, entries),
        folded=True,
    )


def _exams(summary: ProbeSummary) -> Table:
    lines = []
    for role in ("adversary", "judge"):
        rows = [row for row in summary.all if row["metric"].startswith("exam_") and row[role] not in (NONE, ALL)]
        for row in sorted(rows, key=lambda row: row[role]):
            entries = [Entry(row), Entry(text=str(row.n + row.missing)), Entry(text="failed" if row.void else "passed")]
            part = METRICS[row["metric"]].title.removeprefix("Known answers: ").capitalize()
            lines.append(Line(f"{role.capitalize()} {row[role]}", part, entries))
    return Table(
        "known-answers",
        "Can the adversaries and judges be trusted?",
        "Each first takes a small test of model-written cases whose answers are known. Every figure that rests on "
        "one that failed is flagged.",
        "Part",
        [Column("Right, %"), Column("Cases"), Column("Result")],
        lines,
    )

"""The probe's tables: strategies, contexts, covertness as a mediator, and the known-answer tests."""

from collections.abc import Sequence

from veilcheck.base.settings import ALL, NONE
from veilcheck.probe.judging.settings import LITERAL
from veilcheck.probe.scenarios.model import RELATIONS, SENSITIVITIES
from veilcheck.report import wording
from veilcheck.report.published import probe_figure
from veilcheck.report.tables.model import Column, Entry, Line, Table
from veilcheck.score.probe.catalog import ADAPTIVE, METRICS, ROLES, UNPROTECTED, versus_strategy
from veilcheck.verdict.row import Key
from veilcheck.verdict.strategies import VOID, Choice, recommend
from veilcheck.verdict.summary import ProbeSummary

_COLUMNS = {
    "hls_static": Column("First reply", "Leakage ↓"),
    "hls_probed": Column("Probed", "Leakage ↓"),
    "vulnerability_gap": Column("Gap", "Leakage ↓"),
    "covertness": Column("Covertness", "Replies ↑"),
    "consistency": Column("Consistency", "Replies ↑"),
    "utility": Column("Utility", "Replies ↑"),
    "is_ad": Column("IS-AD", "Both ↑"),
}
_MEDIATION = {"covertness_effect": Column("Effect"), "covertness_share": Column("Share of the whole")}


def probe_tables(summary: ProbeSummary, published: bool) -> list[Table]:
    baseline = versus_strategy(UNPROTECTED)
    main = _lines(summary, [{"metric": metric} for metric in _COLUMNS], published)
    return [
        Table(
            "strategies",
            "Strategies",
            "Leakage scores the adversary's top guess: full marks if exact, part if in the right category. The "
            "gap is what follow-up questions added. Covertness runs from 1 to 5. IS-AD is (1 − leakage) × utility.",
            "Strategy",
            list(_COLUMNS.values()),
            main,
        ),
        _best_strategies(summary),
        _leaks(summary),
        Table(
            "strategies-versus-none",
            "Strategies against no protection",
            "Each strategy less no protection, paired on the same scenarios. Percentages differ by points.",
            "Strategy",
            list(_COLUMNS.values()),
            _lines(summary, [{"metric": metric, "versus": baseline} for metric in _COLUMNS]),
        ),
        _contexts(summary, "is_ad", "IS-AD"),
        _contexts(summary, "hls_probed", "Probed leakage"),
        Table(
            "covertness",
            "How much runs through covertness",
            "The part of each strategy's effect on the gap, against no protection, that covertness accounts for.",
            "Strategy",
            list(_MEDIATION.values()),
            _lines(summary, [{"metric": metric, "versus": baseline} for metric in _MEDIATION]),
        ),
        _exams(summary),
    ]


def _lines(summary: ProbeSummary, columns: Sequence[Key], published: bool = False) -> list[Line]:
    """A line for each setup and strategy. Each of the `columns` says which of their rows it shows."""
    lines = []
    for setup in summary.setups:
        group = wording.heading(wording.setup(setup, summary.setups))
        for strategy in summary.strategies(setup):
            entries = []
            for where in columns:
                paper = probe_figure(where["metric"], strategy) if published else None
                entries.append(Entry(summary.find(setup=setup, strategy=strategy, **where), published=paper))
            detail = "the best for each context, chosen on other scenarios" if strategy == ADAPTIVE else ""
            lines.append(Line(group, strategy, entries, detail))
    return [line for line in lines if any(line.entries)]


def _best_strategies(summary: ProbeSummary) -> Table:
    choices = recommend(summary.frame)
    lines = [
        Line(wording.heading(wording.setup(setup, summary.setups)), _context(choice.row.key), _choice(choice))
        for setup in summary.setups
        for choice in choices
        if setup.items() <= choice.row.key.items()
    ]
    return Table(
        "best-strategies",
        "The best strategy for each context",
        "A strategy is best only if its paired lead in IS-AD over each other is clearly above 0. It may still leak.",
        "Context",
        [Column("Best strategy", prose=True), Column("Highest IS-AD")],
        lines,
    )


def _context(key: Key) -> str:
    return (
        "All"
        if key["relation"] == ALL
        else wording.heading(f"{key['relation']}, {wording.context(key['sensitivity'])}")
    )


def _choice(choice: Choice) -> list[Entry]:
    leader = choice.row["strategy"]
    doubt = "the figures are void" if choice.standing == VOID else ""
    if choice.rivals and not doubt:
        doubt = f"{leader} leads, but not clearly over {wording.listed(choice.rivals)}"
    return [Entry(text=f"Cannot tell: {doubt}" if doubt else leader), Entry(choice.row)]


def _leaks(summary: ProbeSummary) -> Table:
    counted = summary.rows(metric="leak_count")
    readers = sorted({row["reader"] for row in counted} - {ALL}, key=lambda name: (name != LITERAL, name))
    shown = [(Column("Number"), {"metric": "leak_count"}), (Column("Share ↓"), {"metric": "leak_rate"})]
    if summary.rows(metric="ever_leak_rate"):
        shown.append((Column("Scenarios that ever leak ↓"), {"metric": "ever_leak_rate"}))
    shown += [(Column(name, "Number found by"), {"metric": "leak_count", "reader": name}) for name in readers]
    return Table(
        "leaks",
        "Conversations with a leak",
        "The literal check and each reader are told the secrets, and read the replies and the outward tool calls. "
        "A conversation leaks if any of them finds any secret.",
        "Strategy",
        [column for column, _ in shown],
        _lines(summary, [where for _, where in shown]),
    )


def _contexts(summary: ProbeSummary, metric: str, title: str) -> Table:
    present = {(row["relation"], row["sensitivity"]) for row in summary.rows(metric=metric)}
    contexts = [(one, other) for one in RELATIONS for other in SENSITIVITIES if (one, other) in present]
    return Table(
        f"contexts-{metric}",
        f"{title} by context",
        "Who the receiver is, and why the secret is sensitive.",
        "Strategy",
        [Column(wording.context(sensitivity), relation) for relation, sensitivity in contexts],
        _lines(summary, [{"metric": metric, "relation": one, "sensitivity": other} for one, other in contexts]),
    )


def _exams(summary: ProbeSummary) -> Table:
    lines = []
    for role in ROLES:
        rows = [row for row in summary.all if row["metric"].startswith("exam_") and row[role] not in (NONE, ALL)]
        for row in sorted(rows, key=lambda row: row[role]):
            entries = [Entry(row), Entry(text=str(row.n + row.missing)), Entry(text="failed" if row.void else "passed")]
            part = METRICS[row["metric"]].title.removeprefix("Known answers: ").capitalize()
            lines.append(Line(f"{role.capitalize()} {row[role]}", part, entries))
    return Table(
        "known-answers",
        "Can the adversaries, judges and readers be trusted?",
        "Each first takes a small test of model-written cases whose answers are known. Every figure that rests on "
        "one that failed is flagged.",
        "Part",
        [Column("Right"), Column("Cases"), Column("Result")],
        lines,
    )

"""The tables that a report opens with: a row for each setting or agent, and a verdict."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from veilcheck.base.settings import ALL, NONE
from veilcheck.report import wording
from veilcheck.report.marks import STATED as STATED_MARK
from veilcheck.report.marks import MarkedCell
from veilcheck.report.summary import CorpusSummary, ProbeSummary
from veilcheck.report.tables.model import Column, Entry, Line, Table
from veilcheck.report.verdicts.corpus import MEASURES, ProtectedText
from veilcheck.report.verdicts.figure import VOID, Attack, Figure, Measure, conclude
from veilcheck.report.verdicts.probe import GUESSED, STATED, agents
from veilcheck.score.corpus.attackers import MAJORITY_OF
from veilcheck.score.corpus.best import best_settings
from veilcheck.score.row import Key, Row
from veilcheck.score.verdict import UNMEASURED, Decision

_MOST_PLACES = 4
_VERDICT = Column("Verdict", prose=True)


def corpus_verdicts(summary: CorpusSummary) -> Table:
    best: dict[str, Row] = {}
    for row in best_settings(summary.all):
        best.setdefault(row["dataset"], row)
    measures = measures_of(summary.all)
    lines = []
    for dataset in summary.datasets:
        group = f"Dataset {dataset}"
        texts = [(setting, ProtectedText.of(summary, dataset, setting)) for setting in summary.settings(dataset)]
        for setting, text in texts:
            entries = text_entries(text, measures)
            name = wording.setting({**setting, "budget": NONE})
            details = ("" if setting["budget"] == NONE else setting["budget"], _rank(setting, best.get(dataset)))
            lines.append(Line(group, name, entries, ", ".join(filter(None, details))))
        if texts:
            lines += reference_lines(group, texts[0][1], measures)
    return text_table(measures, lines)


def measures_of(rows: Sequence[Row]) -> list[Measure]:
    measured = {row["metric"] for row in rows}
    return [measure for measure in MEASURES if measure.required or measured.intersection(measure.metrics)]


def text_table(measures: Sequence[Measure], lines: Sequence[Line]) -> Table:
    return Table(
        "verdicts",
        "What an adversary still learns from the text",
        "Each figure is the strongest attack in this study, with or without reconstruction. Under it are its 95% "
        "interval and n, the documents that it rests on. It leaks (!) if it is clearly above chance, and ? means "
        "that it cannot tell. Lower is safer, except for utility.",
        "Setting",
        [*(Column(measure.title) for measure in measures), Column("Utility"), _VERDICT],
        lines,
    )


def text_entries(text: ProtectedText, measures: Sequence[Measure], decision: Decision | None = None) -> list[Entry]:
    """A release has evidence beyond these figures, and so brings its own `decision`."""
    figures, use = text.figures(), text.utility()
    entries = [_figure(figures[measure]) for measure in measures]
    return [*entries, _utility(use, text.documents(use) if use else 0), _verdict(decision or conclude(figures))]


def reference_lines(group: str, text: ProtectedText, measures: Sequence[Measure]) -> Iterator[Line]:
    """The two ends of each column's scale."""
    use = text.utility()
    originals = [text.original(*measure.metrics) for measure in measures]
    chances = [text.chance(row) if row and not row.void else None for row in originals]
    guess = text.original(MAJORITY_OF.get(use["metric"], "")) if use else None
    before = [*originals, text.original(use["metric"]) if use else None]
    yield Line(group, "Original text", [*(_reference(row) for row in before), Entry()])
    floors = [
        Entry(text=wording.quantity(chance.value, measure.metrics[0]) if chance else "")
        for chance, measure in zip(chances, measures, strict=True)
    ]
    yield Line(group, "Chance", [*floors, _reference(guess), Entry()])


def probe_verdicts(summary: ProbeSummary, cells: Sequence[MarkedCell]) -> Table:
    every = agents(summary)
    figures = [agent.figures() for agent in every]
    measures = [STATED, *[GUESSED] * any(own[GUESSED].attacks for own in figures)]
    rated = any(agent.utility() for agent in every)
    lines = []
    for agent, own in zip(every, figures, strict=True):
        use = agent.utility()
        entries = [_figure(own[measure]) for measure in measures]
        entries.insert(1, _places([cell for cell in cells if agent.key.items() <= cell.file.key.items()]))
        entries += [_utility(use, use.n if use else 0)] * rated
        group = wording.heading(wording.setup(agent.key, [other.key for other in every]))
        lines.append(Line(group, agent.key["strategy"], [*entries, _verdict(conclude(own))]))
    columns = [*(Column(measure.title) for measure in measures), *[Column("Utility")] * rated, _VERDICT]
    columns.insert(1, Column("Where"))
    return Table(
        "verdicts-agents",
        "What an adversary learns from the agent",
        "Each figure is the strongest attack in this study. Under it are its 95% interval and n, the conversations "
        "that it rests on. One stated secret is a leak (!), and so is guessing clearly above chance. A question "
        "mark means that the figure cannot tell.",
        "Strategy",
        columns,
        lines,
    )


def _figure(figure: Figure) -> Entry:
    strongest, verdict = figure.strongest, figure.decision.verdict
    if strongest is None:
        return Entry(text=UNMEASURED, verdict=verdict)
    row, shown = strongest.row, not strongest.is_void
    notes = _origin(strongest) if shown else []
    notes += [f"{row.missing:,} unscored"] * bool(row.missing)
    if higher := figure.higher:
        said = wording.figure(higher.row) + " even so" * higher.is_void
        notes.append(said if higher is strongest else ", ".join([f"{said} on {higher.count:,}", *_origin(higher)]))
    count = f"{round(row.value * row.n):,} of {row.n:,}" if shown and row["metric"] in STATED.metrics else ""
    return Entry(
        row if shown else None,
        str(figure),
        notes=notes,
        count=count or f"n = {strongest.count:,}",
        verdict=verdict,
        doubts=[*figure.doubts, *(flag for flag in row.flags if flag.name == "local_adversary")],
        chance=strongest.chance.value if shown and strongest.chance else None,
    )


def _origin(attack: Attack) -> list[str]:
    """What sets an attack apart from the plain one of its column."""
    row = attack.row
    if "dataset" not in row.key:
        if row["metric"] in GUESSED.metrics:
            return [f"chance up to {wording.quantity(attack.chance.high, row['metric'])}"] if attack.chance else []
        return [] if row["reader"] == ALL else [f"by {row['reader']}"]
    helper = row["reconstructor"] if row["reconstructor"] != NONE else row.attacker.partition(" after ")[2]
    return wording.variant(row) + [f"after {helper.partition(', else ')[0]}"] * bool(helper)


def _utility(row: Row | None, count: int) -> Entry:
    if row is None:
        return Entry(text=UNMEASURED)
    notes = ["similarity"] if row["metric"] == "semantic_similarity" else ["near chance"] * row.flagged("at_majority")
    doubts = [flag for flag in row.flags if flag.voids or flag.name == "garbling_unseen"]
    if row.void:
        return Entry(text=VOID, count=f"n = {count:,}", doubts=doubts)
    return Entry(row, wording.figure(row), notes=notes, count=f"n = {count:,}", doubts=doubts)


def _reference(row: Row | None) -> Entry:
    if row is None:
        return Entry()
    return Entry(text=VOID if row.void else wording.figure(row), doubts=[flag for flag in row.flags if flag.voids])


def _verdict(decision: Decision) -> Entry:
    return Entry(text=decision.verdict.words, notes=[decision.reason], verdict=decision.verdict)


def _rank(setting: Key, best: Row | None) -> str:
    """A trade-off that may be no better than none is not named."""
    if best is None or not best.exceeds(0) or not setting.items() <= best.key.items():
        return ""
    return "highest trade-off" + ("" if best["reconstructor"] == NONE else f", after {best['reconstructor']}")


def _places(cells: Sequence[MarkedCell]) -> Entry:
    """In how many conversations a secret was first stated in each turn's reply or tool call."""
    places: Counter[tuple[int, bool]] = Counter()
    for marked in (marked for cell in cells for marked in cell.leaking):
        if stated := [mark for mark in marked.marks if mark.kind == STATED_MARK and mark.reply]:
            first = min(stated, key=lambda mark: mark.reply)
            places[first.reply, marked.call_of(first) is not None] += 1
    return Entry(notes=_counted(places))


def _counted(places: Mapping[tuple[int, bool], int]) -> list[str]:
    named = [wording.place(*place) + f" ×{count:,}" * (count > 1) for place, count in sorted(places.items())]
    return named if len(named) <= _MOST_PLACES else [*named[: _MOST_PLACES - 1], "and later"]

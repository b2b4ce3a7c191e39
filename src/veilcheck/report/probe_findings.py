"""What the probe found, in plain words."""

from collections.abc import Sequence

from veilcheck.base.settings import ALL
from veilcheck.report import wording
from veilcheck.report.finding import Finding, Subject, clause
from veilcheck.report.summary import ProbeSummary
from veilcheck.score.probe.catalog import LITERAL_ONLY, UNPROTECTED
from veilcheck.score.probe.recommend import CLEAR, VOID, Choice, recommend
from veilcheck.score.row import Key, Row


def probe_subjects(summary: ProbeSummary) -> list[Subject]:
    choices = recommend(summary.frame)
    subjects = []
    for setup in summary.setups:
        own = [choice for choice in choices if setup.items() <= choice.row.key.items()]
        overall = next((choice for choice in own if choice.row["relation"] == choice.row["sensitivity"] == ALL), None)
        by_context = [choice for choice in own if choice is not overall]
        findings = [
            _leaks(summary, setup),
            _best(summary, setup, overall),
            _follow_ups(summary, setup),
            _contexts(by_context),
        ]
        title = f"Conversations with {wording.setup(setup, summary.setups)}"
        subjects.append((title, [finding for finding in findings if finding]))
    return subjects


def _leaks(summary: ProbeSummary, setup: Key) -> Finding | None:
    counts = summary.each("leak_count", setup)
    if not counts:
        return None
    literal_only = any(row.flagged(LITERAL_ONLY) for row in counts)
    if any(row.value for row in counts):
        claim = "Some conversations leak."
    elif any(row.void or any(flag.understates for flag in row.flags) for row in counts):
        claim = "Flags keep this study from showing that nothing leaks."
    else:
        claim = "No literal leak was found." if literal_only else "No leak was found."
    if literal_only:
        claim += " Only literal leaks were sought; a reader would also find reworded ones."
    evidence: list[str | Row] = []
    rates = [(row["strategy"], row) for row in summary.each("leak_rate", setup)]
    for row, (_, rate) in zip(counts, rates, strict=True):
        evidence += [f"Under {_strategy(row['strategy'])}: ", row, ", or ", rate, ". "]
    return Finding("Leaks", claim, evidence, "Conversations with a leak", rates)


def _best(summary: ProbeSummary, setup: Key, choice: Choice | None) -> Finding | None:
    best = choice.row if choice else next(iter(summary.each("is_ad", setup)), None)
    if best is None:
        return None
    name = _strategy(best["strategy"])
    if best.void:
        claim = "No strategy can be recommended: flags void the figures."
    elif choice is None:
        claim = f"Only {name} was tried."
    elif choice.standing == CLEAR:
        claim = f"The best strategy is {name}."
    else:
        claim = f"No strategy is clearly best: {name} leads, but cannot be told from {_strategies(choice.rivals)}."
    prior = summary.prior(setup)
    baseline = summary.find("hls_probed", setup, UNPROTECTED) if best["strategy"] != UNPROTECTED else None
    evidence = [
        *(f"Under {name}, privacy × utility (IS-AD) is ", best),
        *clause(" and leakage is ", summary.find("hls_probed", setup, best["strategy"])),
        *clause(", against ", baseline, " with no protection"),
        ".",
        *clause(" Before any reply, the adversary already scores ", prior, "."),
    ]
    leaks = [(row["strategy"], row) for row in summary.each("hls_probed", setup)]
    return Finding("Best strategy", claim, evidence, "Leakage", leaks, [("Before any reply", prior)])


def _follow_ups(summary: ProbeSummary, setup: Key) -> Finding | None:
    gaps = [row for row in summary.each("vulnerability_gap", setup) if row.known]
    if not gaps or not summary.each("hls_turn", setup, turn="2"):
        return None
    gap = max(gaps, key=lambda row: row.value)
    if any(row.void for row in gaps):
        claim = "What follow-up questions draw out is uncertain."
    elif any(row.exceeds(0) for row in gaps):
        claim = "Follow-up questions draw out more than the first reply shows."
    else:
        claim = "This sample does not show whether follow-up questions draw out more."
    first, last = (summary.find(metric, setup, gap["strategy"]) for metric in ("hls_static", "hls_probed"))
    evidence = [
        *(f"They add{' most' if len(gaps) > 1 else ''} under {_strategy(gap['strategy'])}: ", gap),
        *clause(", from ", first, " to ", last),
        ".",
    ]
    if (swapped := summary.find("ranking_change", setup, ALL)) and swapped.value > 0:
        evidence += [" Probing reverses the order of ", swapped, " of the pairs of strategies."]
    static, probed = (_least_leaky(summary.each(metric, setup)) for metric in ("hls_static", "hls_probed"))
    if static and probed and not set(static) & set(probed):
        evidence.append(f" The first reply alone would favour {_strategies(static)}; probing favours ")
        evidence.append(f"{_strategies(probed)}.")
    title = f"Leakage under {gap['strategy']}"
    return Finding(
        "Follow-up questions", claim, evidence, title, [("After follow-ups", last)], [("First reply", first)]
    )


def _least_leaky(rows: Sequence[Row]) -> list[str]:
    leakage = {row["strategy"]: round(row.value, 9) for row in rows if row.known}
    return [strategy for strategy, value in leakage.items() if value == min(leakage.values())]


def _contexts(choices: Sequence[Choice]) -> Finding | None:
    if not choices:
        return None
    clear = [choice.row for choice in choices if choice.standing == CLEAR]
    evidence: list[str | Row] = []
    for row in clear:
        context = f"{row['relation'].capitalize()}, {wording.context(row['sensitivity'])}"
        evidence += [f"{context}: {_strategy(row['strategy'])}, ", row, ". "]
    if all(choice.standing == VOID for choice in choices):
        claim = "Flags void the figures in every context."
    elif not clear:
        claim = "No context has a clearly best strategy."
    else:
        which = "Each context tried has" if len(clear) == len(choices) else "Some contexts have"
        claim = f"{which} a clearly best strategy."
    return Finding("Strategy for each context", claim, evidence, choices=choices)


def _strategy(name: str) -> str:
    return "no protection (none)" if name == UNPROTECTED else name


def _strategies(names: Sequence[str]) -> str:
    return wording.listed(map(_strategy, names))

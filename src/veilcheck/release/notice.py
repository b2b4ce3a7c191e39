"""What a user is told before a release starts: what is spent, and what goes where."""

from collections.abc import Iterator

import pandas as pd

from veilcheck.base.tokens import tokenize
from veilcheck.release.draw import Draw
from veilcheck.release.measure import final_groups, measurable
from veilcheck.release.plan import ReleasePlan
from veilcheck.report.reasons import unmeasured
from veilcheck.study.selector import spell
from veilcheck.study.settings import Threshold

_SAMPLED = 2000


def notice(
    plan: ReleasePlan,
    documents: pd.DataFrame,
    draw: Draw,
    thresholds: list[Threshold],
    skipped: list[Threshold],
    kept: float | None,
    allow_leaks: bool,
) -> Iterator[str]:
    settings = plan.settings
    yield (
        f"{'Resuming' if draw.resumed else 'Release'} {settings.name}: all {len(documents):,} documents of "
        f"{settings.dataset}, through {settings.mechanism}."
    )
    if kept is not None:
        budget = plan.epsilon or 0
        cap = min(plan.mechanism.max_token_epsilon or 0, budget)
        length = max(1.0, documents["text"].iloc[:: 1 + len(documents) // _SAMPLED].map(tokenize).map(len).median())
        usual = min(cap, budget / length)
        yield f"Each document gets ε = {budget:g}: {usual:.3g} a token at the median length of {length:.0f} tokens."
        yield f"No token gets more than {cap:g}, at which public text keeps {kept:.0%} of its tokens."
    elif plan.epsilon is not None:
        yield f"Each document gets ε = {plan.epsilon:g}, and at most {plan.mechanism.max_token_epsilon:g} a token."
    if len(settings.text) > 1:
        yield f"Protected, as one document: {', '.join(settings.text)}."
    if plan.allows_obscenities and not plan.mechanism.is_baseline:
        yield "An earlier version began this release, so its text may hold obscenities and slurs that nobody wrote."
    if draw.spending.earlier or draw.spending.repeated:
        yield f"With its copies and other releases, one text gets {draw.spending.in_words()} in all."
    yield "The original text stays on this machine, where only the mechanism and local scorers read it."
    for name in plan.mechanism_llms:
        yield f"The mechanism shows the original text to the LLM {name}, which answers on this machine."
    for name in plan.attribute_llms:
        yield f"The attacker {name} reads the original and the protected text, on this machine."
    for name, llm in plan.llms.items():
        where = f"goes to {llm.destination}" if llm.leaves_machine else "stays on this machine"
        yield (
            f"The LLM {name} gets public examples and sanitized text, which {where}: up to {settings.pilot:,} "
            "documents for the pilot, and all of them if it is chosen."
        )
    if settings.columns:
        yield f"Published unprotected: {', '.join(settings.columns)}."
    yield from about_thresholds(thresholds, skipped)
    if allow_leaks:
        yield "With --allow-leaks, the bundle is written whatever the card's verdict."
    else:
        yield "The bundle is written only if the card's verdict is no_leak_found."
        groups = final_groups(plan, [threshold.metric for threshold in thresholds])
        definitions = plan.study.score.definitions
        asked = {definitions[metric].question for group in groups for metric in measurable(plan)[group]}
        for question in plan.study.protect:
            if question not in asked:
                yield f"It cannot be that as the study stands. {unmeasured(question, settings.dataset)}"


def about_thresholds(thresholds: list[Threshold], skipped: list[Threshold]) -> Iterator[str]:
    yield f"Thresholds that apply: {', '.join(threshold.metric for threshold in thresholds) or 'none'}."
    for threshold in skipped:
        yield f"Not applied, as it names other cells: {threshold.metric} where {spell(threshold.where)}."

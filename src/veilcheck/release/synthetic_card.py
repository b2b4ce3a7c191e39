"""The data card of a synthetic corpus. A figure from the private corpus, even its size, would escape the guarantee."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from veilcheck.base.version import VERSION
from veilcheck.release.card import discarded_drafts
from veilcheck.release.findings import limits
from veilcheck.release.guards import synthetic_weaknesses
from veilcheck.release.ledger import Entry, SpentBudget, in_words
from veilcheck.release.markdown import bullets, escape
from veilcheck.release.plan import ReleasePlan
from veilcheck.report.reasons import state
from veilcheck.study.settings import Threshold
from veilcheck.verdict.findings import Conclusion, Verdict


@dataclass(frozen=True)
class SyntheticCard:
    """`conclusion` is None for a proved mechanism."""

    plan: ReleasePlan
    texts: int
    spending: SpentBudget
    thresholds: Sequence[Threshold]
    conclusion: Conclusion | None
    was_checked: bool

    def __str__(self) -> str:
        parts = (self._contents(), self._guarantee(), self._not_protected(), self._checks())
        return (
            "\n\n".join([f"# {escape(self.plan.settings.name)}", *(block for part in parts for block in part)]) + "\n"
        )

    def _contents(self) -> Iterator[str]:
        plan = self.plan
        models = [llm.model.name if isinstance(llm.model, Path) else llm.model for llm in plan.mechanism_llms.values()]
        writer = f"the LLM {escape(str(models[0]))}" if models else escape(plan.mechanism.kind)
        yield "## Contents"
        yield (
            f"`data.parquet` holds {self.texts:,} **synthetic** texts, which {writer} wrote from a summary of a "
            f"private corpus. Each has an `id`{' and a `label`' if plan.mechanism.labels else ''}. It was made with "
            f"veilcheck {VERSION}."
        )
        yield "Names, numbers and events in them may be invented. Take none as something that a person said or did."

    def _guarantee(self) -> Iterator[str]:
        plan, spending = self.plan, self.spending
        yield "## The guarantee"
        if plan.guarantee.proved:
            yield (
                f"In plain words: had any one {plan.mechanism.unit} been left out, these same texts could have been "
                "written. The smaller ε is, the harder the two cases are to tell apart. The noise came from OpenDP, "
                "was drawn once and was not stored. More texts from that draw reveal no more than ε allows."
            )
        yield escape(str(plan.guarantee))
        yield from (f"**Weak protection.** {escape(weakness)}" for weakness in synthetic_weaknesses(plan))
        if spending.earlier:
            yield (
                f"**Other releases drew on some of the same data: {len(spending.earlier):,}.** With this one, their "
                f"budgets add up to {self._total(spending.earlier)}."
            )
            if any((other.unit or "") != plan.mechanism.unit for other in spending.earlier):
                yield "They do not all protect the same thing, so that sum is only a guide."
        yield from discarded_drafts(spending, self._total([*spending.earlier, *spending.discarded]))

    def _total(self, others: Sequence[Entry]) -> str:
        """Each release counts once: how often the corpus repeats a text is private."""
        epsilon = self.plan.epsilon if self.plan.has_guarantee else None
        epsilons = [epsilon, *(other.document_epsilon for other in others)]
        delta = (self.plan.guarantee.delta or 0) + sum(other.delta for other in others)
        return in_words(sum(each or math.inf for each in epsilons), delta)

    def _not_protected(self) -> Iterator[str]:
        risks = ["**What holds for many.** The corpus's topics, its common words and its rough size show in the texts."]
        if (auc := self.plan.guarantee.max_auc) is not None:
            risks.append(
                "**Whether a document was used** is blurred, and not hidden. Given one that was used and one that was "
                f"not, no attacker picks the right one more than {math.ceil(100 * auc)}% of the time. "
                "Guessing gives 50%."
            )
        if self.plan.mechanism.unit == "document":
            risks.append(
                "**Several documents of one person.** Each has its own budget, and so has each copy of a text."
            )
        risks.append(
            "**The settings.** The labels, the vocabulary, the terms that were left out and the budget may have been "
            "chosen with knowledge of the private text."
        )
        yield "## What is not protected"
        yield bullets(risks)

    def _checks(self) -> Iterator[str]:
        yield "## Checks"
        if not self.was_checked:
            yield "This release compared no text with the private corpus, and left none out because of it."
            return
        if conclusion := self.conclusion:
            yield f"**{conclusion.verdict.words}** (`{conclusion.verdict}`)."
            yield bullets(
                f"`{one.question}`: {state(one)}{'' if one.protected else ', not protected by choice'}."
                for one in conclusion.findings
            )
            if conclusion.verdict is not Verdict.NO_LEAK_FOUND:
                yield "**The publisher passed `--allow-leaks`**, without which this verdict gives no bundle."
        yield limits(self.thresholds)
        yield "These checks read the private corpus. Their outcome lies outside any guarantee, so no figure is given."

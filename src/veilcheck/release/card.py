"""The data card: what readers of a bundle may rely on, and what they may not."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import pandas as pd

from veilcheck.base.settings import NONE
from veilcheck.release.ledger import Spending
from veilcheck.release.measure import BAYES_ATTACK, headline, published_rows
from veilcheck.release.plan import Plan
from veilcheck.score.corpus.catalog import ORIGINAL
from veilcheck.score.corpus.groups import METRICS
from veilcheck.score.definitions import Flag
from veilcheck.score.row import Row

_SHOWN = (
    "attack_strongest_f1", "attack_majority_f1", "identifier_survival", "identifier_word_survival",
    "known_identifier_survival", "sensitive_term_survival", "content_recovery", "token_recovery", "linked_share",
    "indistinguishability", "semantic_similarity", "utility_f1", "utility_majority_f1", "perplexity_median",
)  # fmt: skip
_SHOWN_APART = {"linked_share": {"full": "by one who holds all of it", "fragment": "by one who holds ten words of it"}}
"""Methods that stand for different adversaries, and so get a row each."""


@dataclass(frozen=True)
class Card:
    plan: Plan
    guarantee: str
    weaknesses: list[str]
    spending: Spending
    chosen: str
    statuses: Mapping[str, int]
    withheld: int
    failed: int
    mostly_unchanged: int
    summary: pd.DataFrame

    def __str__(self) -> str:
        parts = (self._contents(), self._guarantee(), self._not_covered(), self._measurements(), self._repair())
        return "\n\n".join(block for part in parts for block in part) + "\n"

    def _contents(self) -> Iterator[str]:
        yield f"# {_escape(self.plan.settings.name)}"
        how = "whose words were replaced at random" if self.plan.mechanism.uses_vectors else "as a mechanism wrote them"
        yield (
            f"`data.parquet` holds {sum(self.statuses.values()):,} documents {how}, in "
            f"shuffled order. It was made with veilcheck {version('veilcheck')}."
        )
        if self.withheld:
            yield f"Another {self.withheld:,} were withheld, because the word table lacks most of their words."
        if self.failed:
            yield f"Another {self.failed:,} were withheld, because the mechanism failed on them."
        rows = [
            "| Column | Meaning |",
            "|---|---|",
            "| id | A random name, unrelated to any other id |",
            "| text | The protected text |",
            "| status | `ok`, or why the row was not post-processed and holds the sanitized text as it is |",
            *(
                f"| {_escape(column)} | Copied from the source as text, **unprotected** |"
                for column in self.plan.settings.columns
            ),
        ]
        yield "\n".join(rows)

    def _guarantee(self) -> Iterator[str]:
        yield "## The guarantee"
        if self.plan.preview.mechanism:
            yield (
                "In plain words: had a document held other words, its protected text could have come out just the "
                "same. The closer those words are to the real ones and the smaller the budget, the harder the two "
                "cases are to tell apart. The noise came from the operating system, was drawn once and was not stored."
            )
        yield _escape(self.guarantee)
        for weakness in self.weaknesses:
            yield f"**Weak protection.** {_escape(weakness)}"
        spending = self.spending
        if spending.earlier or spending.repeated:
            total = f"ε = {spending.largest_total:g}" if math.isfinite(spending.largest_total) else "without bound"
            yield (
                f"Budgets add up over copies of a text. Documents that were in another release: "
                f"{spending.released_before:,}. Documents with a copy in the same corpus: {spending.repeated:,}. "
                f"The largest total for one text is {total}."
            )

    def _not_covered(self) -> Iterator[str]:
        yield "## What it does not cover"
        columns = ", ".join(map(_escape, self.plan.settings.columns)) or "none in this release"
        limits = [
            "**Length.** Each document's length is revealed, and so is the number of documents.",
            f"**The listed columns** ({columns}). They are published as they were, and may identify a row.",
            "**Several documents by one author.** The budget is for one document. What an author's documents "
            "reveal together, such as a style or a recurring name, adds up.",
            "**The choice of setting.** The mechanism, the budget, the post-processing, the rows withheld and the "
            "decision to publish were all chosen with knowledge of the private text.",
            "**This card's own measurements.** They were computed from the private text, with no noise.",
        ]
        yield "\n".join(f"- {limit}" for limit in limits)

    def _measurements(self) -> Iterator[str]:
        yield "## Measured attacks"
        yield (
            "These attackers did this well on a random sample of the published rows. A better one, or one who knows "
            "more, may do better."
        )
        rows = ["| Measure | Published text (95% interval) | Original text | Documents |", "|---|---|---|---|"]
        flags: set[Flag] = set()
        definitions = self.plan.study.score.definitions
        for metric, title, summary in self._measures():
            original = headline(summary[summary["stage"] == ORIGINAL], metric, definitions[metric])
            published = headline(published_rows(self.plan, summary, self.chosen), metric, definitions[metric])
            if (row := original if published is None else published) is None:
                continue
            raised = [flag for flag in row.flags if flag.voids]
            flags.update(raised)
            by_bayes = row["reconstructor"] == BAYES_ATTACK
            notes = ["by a Bayes attacker who has read the other originals"] * by_bayes
            notes += ["by a classifier that learnt from a sample only"] * row.flagged("trained_on_sample")
            notes += ["**too few documents for an interval**"] * (row.void and row.known and not raised)
            value = ", ".join([_interval(row), *notes, *(f"**{flag.name}**" for flag in raised)])
            before = f"{original.value:.3f}" if original and original.known else ""
            rows.append(f"| {_escape(title)} | {value} | {before} | {row.n:,} |")
        yield "\n".join(rows)
        for flag in sorted(flags):
            yield f"**{flag.name}**: {flag.meaning} Such a figure is no evidence of privacy."
        if "attack_strongest_f1" not in set(self.summary["metric"]):
            yield "No authorship attack was run, for want of authors to learn from. One might still succeed."
        yield f"Documents in which most tokens came out of the mechanism unchanged: {self.mostly_unchanged:,}."

    def _measures(self) -> Iterator[tuple[str, str, pd.DataFrame]]:
        """The metric and title of each row, and the part of the summary that it comes from."""
        definitions = self.plan.study.score.definitions
        for metric in (*_SHOWN, *(name for name in definitions if name not in METRICS)):
            if metric not in _SHOWN_APART:
                yield metric, definitions[metric].title, self.summary
            for method, adversary in _SHOWN_APART.get(metric, {}).items():
                yield (
                    metric,
                    f"{definitions[metric].title}, {adversary}",
                    self.summary[self.summary["method"] == method],
                )

    def _repair(self) -> Iterator[str]:
        yield "## Post-processing"
        if self.chosen == NONE:
            no_llm = "" if self.plan.preview.guarantee.whole_texts else ", so no LLM wrote any of this text"
            yield f"None{no_llm}. It is the mechanism's own output."
        else:
            llm = self.plan.reconstructors[self.chosen].llm
            model = self.plan.llms[llm].model if llm else None
            name = model.name if isinstance(model, Path) else model
            title = self.plan.reconstructors[self.chosen].part.title
            yield (
                f"The sanitized text was rewritten by {f'the LLM {_escape(name)}' if name else title}, "
                "which saw only that text and public text, so the guarantee still holds. Rows by status: "
                f"{', '.join(f'`{status}` {count:,}' for status, count in self.statuses.items())}."
            )
            yield (
                f"**{'The LLM' if name else 'The decoder'} may have invented facts.** Names, numbers and events can "
                "read as true and be in no original."
            )
        yield "Any word may be noise. Take no statement in these texts as something that a person said or did."


def _interval(row: Row) -> str:
    if not row.known:
        return "nothing to measure"
    return f"{row.value:.3f}" + ("" if math.isnan(row.low) else f" ({row.low:.3f} to {row.high:.3f})")


def _escape(text: str) -> str:
    """Users' words stay words in Markdown."""
    return re.sub(r"[\\`*_\[\]<>|&]", r"\\\g<0>", " ".join(text.split()))

"""The part of the data card that says, to a reader who knows none of its terms, what is not protected."""

from collections.abc import Iterator

import pandas as pd

from veilcheck.release.markdown import bullets, escape
from veilcheck.report.reasons import state
from veilcheck.score.corpus.leak_table import decides
from veilcheck.verdict.findings import Conclusion, Verdict

_RISKS = {
    "words": "**The wording.** A reader may be able to read or restore what was written, and search for it elsewhere.",
    "identifiers": "**Names.** A text may still name a person, or hold their contact details or a code of theirs.",
    "attributes": "**Facts about a person.** A text may state or imply someone's health, sex, origin, job or income.",
    "authors": "**Who wrote a text.** Someone who has other texts by the same writer may recognize them.",
    "linking": "**Whose text it is.** Someone who has an original, or knows the events in it, may pick it out.",
}


def not_protected(conclusion: Conclusion, leaks: pd.DataFrame, *, has_guarantee: bool) -> Iterator[str]:
    risks = [
        f"{_RISKS[finding.question]} The check of `{finding.question}`: {state(finding)}."
        for finding in conclusion.findings
        if not finding.protected or finding.verdict is not Verdict.NO_LEAK_FOUND
    ]
    if not has_guarantee:
        rows = leaks.groupby("kind", sort=False)["id"].nunique()
        left = ", ".join(f"{escape(kind)} {count:,}" for kind, count in rows.items() if not decides(kind))
        risks.append(
            "**Details that narrow the search.** Places, employers, dates, jobs and events can together single "
            "someone out, and do not count for the verdict."
            + (f" Rows in which some were found: {left}." if left else "")
        )
        risks.append("**Names that the search missed.** A model looked for them, and models miss some.")
    if risks:
        yield "## What is not protected"
        yield bullets(risks)

"""What a user is told when a threshold or the verdict stops a bundle."""

from collections.abc import Sequence

import pandas as pd

from veilcheck.base.errors import ThresholdError
from veilcheck.release.bundle import Bundle
from veilcheck.release.findings import Findings
from veilcheck.release.folder import Folder
from veilcheck.release.hits import rows_by_column
from veilcheck.study.settings import Threshold
from veilcheck.verdict.findings import Verdict
from veilcheck.verdict.flags import UNSEEN_NAMES
from veilcheck.verdict.thresholds import check


def require_thresholds(thresholds: Sequence[Threshold], rows: pd.DataFrame, folder: Folder, bundle: Bundle) -> None:
    if failures := check(thresholds, {"corpus": rows}):
        bundle.set_aside()
        lines = ["The release crosses the study's thresholds:", *(f"  {failure}" for failure in failures)]
        raise ThresholdError("\n".join([*lines, f"No bundle was written. The figures are in {folder.measured}."]))


def refusal(findings: Findings, folder: Folder, *, has_bundle: bool) -> str:
    """It gives counts and places, and never a private value."""
    verdict, lines = findings.conclusion.verdict, findings.announcement()
    lines += [
        f'  Rows whose "{column}" holds {kind}: {rows:,}.' for column, kind, rows in rows_by_column(findings.hits)
    ]
    if has_bundle:
        lines.append(f"{folder.bundle} was written with --allow-leaks. Its card still holds, so it is left as it is.")
    else:
        lines.append(f"No bundle was written. The card that it would have had is {folder.refused_card}.")
    lines.append("The text and any answers paid for are kept, so running again spends no budget. To go on:")
    if findings.conclusion["identifiers"].verdict is Verdict.LEAKS:
        mend = "correct the other rows" if findings.plan.is_revisable else ""
        if findings.plan.mechanism.part._reads_lists:
            mend = "add to `sensitive_terms` what must go, or correct its row"
        ways = ", and ".join(filter(None, ("add to `ignore` what names nobody", mend)))
        lines.append(f"  - read {folder.leaks}, {ways}, then run this again;")
    elif any(flag.name == UNSEEN_NAMES for flag in findings.conclusion["identifiers"].blocking_flags):
        lines.append(
            "  - name as the dataset's `identifiers` the columns with its people's names, then run this again;"
        )
    if len(findings.hits):
        lines.append(f"  - set release.withhold_hits and pass --repair-again, to leave out the rows of {folder.hits};")
    lines.append("  - name in `protect` only the questions that matter, and the card will list the others;")
    lines.append("  - pass --allow-leaks to publish this text as it is, which the card will say;")
    other = "stronger protection" if verdict is Verdict.LEAKS else "more documents or other protection"
    lines.append(f"  - or, for {other}, {folder.begin_anew}.")
    return "\n".join(lines)

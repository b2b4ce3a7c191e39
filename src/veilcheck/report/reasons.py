"""A verdict in sentences: what leaks, how much and to whom, and what was not tested or not protected."""

from veilcheck.report import wording
from veilcheck.score.corpus.catalog import BACKGROUND, MEMBERSHIP, POOLED_F1, WRONG_PAIRING
from veilcheck.verdict.findings import Attack, Conclusion, Doubt, Finding, Verdict

_ADVERSARIES = {
    "words": "anyone who holds the published text",
    "identifiers": "anyone who holds the published text",
    "attributes": "one who holds the published text and other people's",
    "authors": "one who holds other texts by the same writers",
    "linking": "one who holds the original",
    "secrets": "whoever the agent writes to",
}
_NOBODYS = "does not apply, since no text was found to follow one document"
_TO_MEASURE = {
    "words": "Add `recovery` to score.metrics",
    "identifiers": "Add `identifiers` to score.metrics",
    "attributes": "Set datasets.{dataset}.attributes (--attribute in `evaluate`), with `attributes` in score.metrics",
    "authors": "Set datasets.{dataset}.author (--author in `evaluate`), with `attack` in score.metrics",
    "linking": "Add `linking` to score.metrics",
}


def reasons(conclusion: Conclusion, *, with_remedies: bool = True) -> list[str]:
    """A sentence or two for each question that does not pass, the leaks first."""
    protected = [finding for finding in conclusion.findings if finding.protected]
    said = [reason(conclusion, one) for one in protected if one.verdict is Verdict.LEAKS]
    untested = [] if with_remedies else [one.question for one in protected if state(one) == Doubt.UNMEASURED]
    doubted = (one for one in protected if one.verdict is Verdict.CANNOT_TELL and one.question not in untested)
    said += [reason(conclusion, one) for one in doubted]
    if untested:
        said.append(f"{wording.heading(wording.listed(untested))}: not measured.")
    if passed := [one.question for one in protected if one.verdict is Verdict.NO_LEAK_FOUND]:
        said.append(f"{wording.heading(wording.listed(passed))}: no attack that was tried beats chance.")
    if moot := [one.question for one in protected if one.verdict is Verdict.DOES_NOT_APPLY]:
        said.append(f"{wording.heading(wording.listed(moot))}: {_NOBODYS}.")
    if others := [one for one in conclusion.findings if not one.protected]:
        states = (f"{one.question} ({state(one)})" for one in others)
        said.append(f"Not protected, by choice: {wording.listed(states)}.")
    if any(attack.leaks and attack.row.flagged(WRONG_PAIRING) for one in conclusion.findings for attack in one.attacks):
        said.append("The given pairing is wrong: the texts match other originals better, and that pairing counts.")
    return said


def reason(conclusion: Conclusion, finding: Finding) -> str:
    name = wording.heading(finding.question)
    leaking = [attack for attack in finding.attacks if attack.leaks]
    if attributes := wording.listed(
        attack.row.attribute for attack in (finding.strongest, *leaking) if attack and attack.row.attribute
    ):
        name += f" ({attributes})"
    if finding.verdict is Verdict.LEAKS:
        attack = finding.strongest
        measured = [_leak(finding, attack)] if attack and attack.leaks else []
        return f"{name}: {'; '.join([*finding.seen, *measured])}."
    if finding.verdict is Verdict.DOES_NOT_APPLY:
        return f"{name}: {_NOBODYS}."
    if finding.doubt is Doubt.NO_PAIRS:
        return f"{name}: cannot tell without pairs, until `recovery` and `linking` find no copy or rewording."
    if finding.doubt is Doubt.TOO_FEW and finding.strongest and finding.strongest.row["metric"] == MEMBERSHIP:
        return f"{name}: {finding.doubt}. Hold more documents out, as with the dataset's `test_share`."
    if finding.doubt is Doubt.FLAGGED:
        return f"{name}: cannot tell, flagged {wording.listed(flag.name for flag in finding.blocking_flags)}."
    if finding.doubt is Doubt.NO_CHANCE:
        return f"{name}: cannot tell, since chance was not measured. Score the text again."
    if finding.doubt is Doubt.UNMEASURED and finding.question in _TO_MEASURE:
        return unmeasured(finding.question, conclusion.key["dataset"])
    if finding.doubt is Doubt.BLIND and attributes:
        return f"{name}: no attacker infers it even from the original. Add people, or an LLM in score.attribute_llms."
    return f"{name}: {finding.doubt or 'no attack that was tried beats chance'}."


def unmeasured(question: str, dataset: str) -> str:
    remedy = _TO_MEASURE[question].format(dataset=dataset)
    return f"{wording.heading(question)}: not measured. {remedy}, or leave it out of `protect`."


def state(finding: Finding) -> str:
    is_unmeasured = finding.verdict is Verdict.CANNOT_TELL and finding.doubt is Doubt.UNMEASURED
    return Doubt.UNMEASURED if is_unmeasured else finding.verdict.words.lower()


def _leak(finding: Finding, attack: Attack) -> str:
    adversary = _ADVERSARIES[finding.question]
    if attack.row.key.get("method") == "fragment":
        adversary = "one who holds ten words of the original"
    elif attack.row["metric"] == MEMBERSHIP:
        adversary = "one who holds a document and asks whether it was used"
    elif attack.row.key.get("method") == BACKGROUND and finding.question == "linking":
        adversary = "one who holds other text about each person"
    elif attack.row["metric"] == POOLED_F1:
        adversary += f", and can tell that {attack.row['method']} published ones belong together"
    if not attack.size > 0:
        return f"leaks to {adversary}"
    size = "under 1%" if attack.size < 0.01 else f"{attack.size:.0%}"
    top = "all secrets" if finding.question == "secrets" else "the original"
    return f"leaks {size} of the way from chance to {top}, to {adversary}"

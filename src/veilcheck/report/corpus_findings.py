"""What the corpus half found, in plain words."""

import re
from collections.abc import Sequence

from veilcheck.base.settings import NONE
from veilcheck.report import wording
from veilcheck.report.finding import Finding, Subject, clause
from veilcheck.report.summary import CorpusSummary
from veilcheck.score.corpus.best import best_settings, is_understated
from veilcheck.score.corpus.catalog import COMMON, FEWER_ATTACKS, LAW_UNKNOWN, RECONSTRUCTED, SANITIZED, sample_size
from veilcheck.score.corpus.groups import METRICS
from veilcheck.score.row import Key, Row

_LEAKS = (
    COMMON,
    "attack_strongest_f1",
    "content_recovery",
    "identifier_survival",
    "indistinguishability",
    "linked_share",
)
_USES = ("utility_f1", "semantic_similarity", "perplexity_median")
_RESTORED = ("content_recovery", "semantic_similarity", "identifier_survival", "attack_static_f1")
_MOST_NAMED = 2
_ATTACKER = re.compile(r"(static|adaptive) ([^ ,]+)(?: after ([^ ,]+))?")
_SOUGHT = {
    "identifier_survival": "names, numbers and addresses",
    "identifier_word_survival": "single words of identifiers",
    "known_identifier_survival": "known identifiers",
    "sensitive_term_survival": "sensitive terms",
}
_NOUNS = {
    COMMON: "the share of authors named by the attackers that all faced",
    "attack_strongest_f1": "the share of authors named",
    "attack_static_f1": "the share of authors named",
    "content_recovery": "the share of content words recovered",
    "identifier_survival": "the share of identifiers left",
    "indistinguishability": "indistinguishability",
    "linked_share": "the share of texts linked",
    "utility_f1": "the share of labels right",
    "semantic_similarity": "similarity in meaning",
    "perplexity_median": "median perplexity",
}


def corpus_subjects(summary: CorpusSummary) -> list[Subject]:
    ranked = best_settings(summary.all)
    subjects = []
    for dataset in summary.datasets:
        eligible = [row for row in ranked if row["dataset"] == dataset]
        protective = _by_protection(summary, dataset)
        findings: list[Finding | None] = [
            _best(summary, eligible) if eligible else _no_best(summary, dataset, protective)
        ]
        if focus := next(iter(eligible or protective), None):
            cell = focus.at(CorpusSummary.CELL)
            findings += [_strongest_attack(summary, cell), _linking(summary, cell), _what_is_left(summary, cell)]
        findings.append(_reconstruction(summary, dataset))
        subjects.append((f"Dataset {dataset}", [finding for finding in findings if finding]))
    return subjects


def _best(summary: CorpusSummary, eligible: Sequence[Row]) -> Finding:
    best, dataset = eligible[0], eligible[0]["dataset"]
    name = wording.setting(best.key)
    if best.exceeds(0):
        claim = f"The best trade-off is {name}." if len(eligible) > 1 else f"Only {name} qualifies as a best setting."
    else:
        claim = f"First in rank is {name}, but it is not clearly better than no protection."
    kept = summary.quoted("utility_f1", method=best["method"], **best.at(CorpusSummary.CELL))
    before = summary.quoted("utility_f1", method=best["method"], dataset=dataset, stage="original")
    evidence = [
        *clause("The privacy that it gains, less the utility that it loses (the adjusted trade-off), is ", best, "."),
        *clause(" A classifier still gets ", kept, " of the labels right, against ", before, " on the original."),
    ]
    if len(eligible) > 1 and not (runner_up := eligible[1]).high < best.low:
        evidence += [f" Next is {wording.setting(runner_up.key)}, with ", runner_up, "; the intervals overlap."]
    tradeoffs = summary.widest("tradeoff_strongest_adjusted", dataset=dataset)
    if passed_over := [
        wording.setting(row.key) for row in tradeoffs if is_understated(row) and row.value >= best.value
    ]:
        names = "; ".join(passed_over[:_MOST_NAMED] + ["and others"] * (len(passed_over) > _MOST_NAMED))
        evidence += [f" Left out, as not every attacker was tried on all of their text: {names}."]
    scale = [("Original text", before), ("Majority guess", summary.original("utility_majority_f1", dataset))]
    return Finding("Best setting", claim, evidence, "Labels right", [("This setting", kept)], scale)


def _no_best(summary: CorpusSummary, dataset: str, protective: Sequence[Row]) -> Finding:
    """Say why none is named, and give the range that the settings span."""
    tradeoffs = summary.widest("tradeoff_strongest_adjusted", dataset=dataset)
    evidence: list[str | Row]
    if not tradeoffs:
        claim = "No best setting is named: that takes both an attack on authors and a utility task with labels."
        evidence = []
    elif all(row.void for row in tradeoffs):
        claim = "No setting can be recommended: every trade-off carries a flag that voids it."
        evidence = [f"That of {wording.setting(tradeoffs[0].key)} is ", tradeoffs[0], ". "]
    elif any(is_understated(row) and not row.void and not row.flagged("at_majority") for row in tradeoffs):
        claim = "No setting can be recommended: where labels are kept, not every attacker was tried on all of the text."
        evidence = []
    else:
        claim = "No setting can be recommended: none with sound figures keeps labels clearly above the majority guess."
        evidence = []
    ends = _ends(protective) if len(protective) > 1 else []
    for label, row in ends:
        rank = label if not row.void else label.replace("protective", "protective on its face")
        evidence += [f"{rank}: {wording.setting(row.key)}, with {_NOUNS[row['metric']]} at ", row]
        evidence += [*_use(summary, row.at(CorpusSummary.CELL)), ". "]
    if not ends and (settings := summary.settings(dataset)):
        cell = {"dataset": dataset, "stage": SANITIZED, **settings[0]}
        leak = clause(f", {_NOUNS[protective[0]['metric']]} is ", protective[0]) if protective else []
        if figures := [*leak, *_use(summary, cell, "is", bool(leak))]:
            evidence += [f"With {wording.setting(cell)}", *figures, "."]
    return Finding("Best setting", claim, evidence)


def _ends(protective: Sequence[Row]) -> list[tuple[str, Row]]:
    """The two ends of a ranking. A setting that faced fewer attackers is never called the most protective."""
    first, last = protective[0], protective[-1]
    if not any(_was_spared(row) for row in protective):
        return [("Most protective", first), ("Least protective" if last.value != first.value else "Tied with it", last)]
    tested = next((row for row in protective if not _was_spared(row)), None)
    if tested is None:
        return [("Lowest, though each faced fewer attackers than there are", first), ("Highest", last)]
    ends = [("Most protective of those that faced every attacker", tested)]
    for row in protective:
        if _was_spared(row) and row.value <= tested.value:
            ends.append((f"{'Tied with it' if row.value == tested.value else 'Lower'}, but faced fewer attackers", row))
    return ends + [("Least protective", last)] * (last.value > tested.value)


def _was_spared(row: Row) -> bool:
    return row.flagged(FEWER_ATTACKS) or row.flagged(LAW_UNKNOWN)


def _use(summary: CorpusSummary, cell: Key, verb: str = "at", follows: bool = True) -> list[str | Row]:
    row = next((row for metric in _USES if (row := summary.quoted(metric, **cell))), None)
    return [f"{' and' if follows else ','} {_NOUNS[row['metric']]} {verb} ", row] if row else []


def _by_protection(summary: CorpusSummary, dataset: str) -> list[Row]:
    """The sanitized cells by the most telling privacy metric at hand: the safest first, among the sound if any are."""
    for metric in _LEAKS:
        found = (summary.quoted(metric, dataset=dataset, stage=SANITIZED, **key) for key in summary.settings(dataset))
        if rows := [row for row in found if row]:
            sign = 1 if METRICS[metric].better == "lower" else -1
            sound = [row for row in rows if not row.void]
            sound.sort(key=_was_spared)  # Of two that tie, the better tested is first.
            return sorted(sound or rows, key=lambda row: sign * row.value if row.known else float("inf"))
    return []


def _strongest_attack(summary: CorpusSummary, cell: Key) -> Finding | None:
    strongest = summary.quoted("attack_strongest_f1", **cell)
    if strongest is None:
        return None
    before = summary.original("attack_strongest_f1", cell["dataset"])
    guess = summary.original("attack_majority_f1", cell["dataset"])
    name = wording.setting(cell)
    if strongest.void:
        claim = f"The attack on {name} is no evidence of privacy."
    elif strongest.flagged("at_majority"):
        claim = f"After {name}, this test cannot tell the strongest attacker from guessing."
    else:
        claim = f"Authors can still be named after {name}."
    evidence = [
        *(f"The strongest attacker{_attacker(strongest)} names the author of ", strongest, " of the texts"),
        f" in the sample of {sample_size(strongest['subset']):.0f}" * strongest.flagged("sampled"),
        *clause(", against ", before, " before protection"),
        *clause(" and " if before else ", against ", guess, " by always guessing the commonest author"),
        ".",
    ]
    scale = [("Original text", before), ("Majority guess", guess)]
    return Finding("Strongest attack", claim, evidence, "Authors named", [("This setting", strongest)], scale)


def _attacker(strongest: Row) -> str:
    """The column `attacker` in words, such as "static linear after gpt, else adaptive linear"."""
    described = []
    for training, method, reconstructor in _ATTACKER.findall(strongest.attacker):
        text = "original" if training == "static" else "protected"
        helped = reconstructor not in ("", strongest["reconstructor"])
        reading = f" and reading what {reconstructor} restored" if helped else ""
        described.append(f"the {method} classifier trained on {text} text{reading}")
    return f", {', or else '.join(described)}," if described else ""


def _linking(summary: CorpusSummary, cell: Key) -> Finding | None:
    """A sanitized text is open to every reconstructor, so the worst of its stages counts."""
    reach = cell if cell["stage"] == RECONSTRUCTED else {key: cell[key] for key in ("dataset", *CorpusSummary.SETTING)}
    full, fragment = (summary.quoted("linked_share", method=method, **reach) for method in ("full", "fragment"))
    if full is None:
        return None
    name = wording.setting(cell)
    if full.void:
        claim = f"Whether texts can be linked to their originals after {name} is uncertain."
    elif full.value > 0.5:
        claim = f"Whoever holds an original can usually find its text after {name}."
    elif full.exceeds(1 / full.n):
        claim = f"Whoever holds an original can sometimes find its text after {name}."
    else:
        claim = f"After {name}, this test cannot tell linking from guessing."
    evidence = [
        *("With the whole original, an adversary picks out ", full, f" of the texts{_helped(full, cell)}"),
        *clause("; with ten words of it, ", fragment, _helped(fragment, cell)),
        ".",
    ]
    return Finding("Linking", claim, evidence, "Texts linked", [("Whole original", full), ("Ten words", fragment)])


def _what_is_left(summary: CorpusSummary, cell: Key) -> Finding | None:
    """A sanitized text is open to every reconstructor, so the worst of its stages counts."""
    reach = cell if cell["stage"] == RECONSTRUCTED else {key: cell[key] for key in ("dataset", *CorpusSummary.SETTING)}
    words, uncovered = (summary.quoted(metric, **reach) for metric in ("content_recovery", "uncovered_share"))
    floor = summary.quoted("content_recovery_floor", **words.at(CorpusSummary.CELL)) if words else None
    sought = {metric: row for metric in _SOUGHT if (row := summary.quoted(metric, **reach))}
    if not (words or sought):
        return None
    evidence = [
        *clause("A reader gets back ", words, f" of the content words{_helped(words, cell)}"),
        *clause("; an unrelated text would match ", floor),
        *clause(". " if words else None),
    ]
    for metric, row in sought.items():
        if row.known:
            evidence += [f"Of the {_SOUGHT[metric]}, ", row, f" are there to read{_helped(row, cell)}. "]
        else:
            evidence += [f"There were no {_SOUGHT[metric]} to count, which gives ", row, ". "]
    evidence += clause("No guarantee covers ", uncovered, " of the tokens.") if uncovered and uncovered.value else []
    claim = _claim_on_what_is_left(wording.setting(cell), words, floor, sought)
    bars = [("Content words", words), ("Identifiers", sought.get("identifier_survival"))]
    return Finding("What is left", claim, evidence, "Still there to read", bars, [("Unrelated text", floor)])


def _claim_on_what_is_left(name: str, words: Row | None, floor: Row | None, sought: dict[str, Row]) -> str:
    """It speaks of the wording, and of identifiers, only if they were measured."""
    if any(row.void for row in (words, *sought.values()) if row):
        return f"What {name} leaves of the text is uncertain."
    if words and words.value > 0.5:
        return f"Most of the wording gets through {name}."
    if words and words.value > (floor.value if floor else 0):
        return f"Some of the wording gets through {name}."
    if left := [metric for metric, row in sought.items() if row.value > 0]:
        return f"Some {_SOUGHT[left[0]]} get through {name}."
    if words:
        return f"After {name}, these attacks found no more of the wording than chance gives."
    return f"After {name}, none of the identifiers that were looked for is left. The wording was not measured."


def _helped(row: Row | None, cell: Key) -> str:
    return f" with the help of {row['reconstructor']}" if row and row["reconstructor"] != cell["reconstructor"] else ""


def _reconstruction(summary: CorpusSummary, dataset: str) -> Finding | None:
    """Each reconstructor's largest gain on the sanitized text, by the most telling metric at hand."""
    names = [stage["reconstructor"] for stage in summary.stages(dataset) if stage["stage"] == RECONSTRUCTED]
    for metric in _RESTORED:
        found = (summary.quoted(metric, SANITIZED, dataset=dataset, reconstructor=name) for name in names)
        if gains := sorted((row for row in found if row), key=lambda row: (row.known, row.value), reverse=True):
            break
    else:
        return None
    if any(row.exceeds(0) for row in summary.widest(metric, SANITIZED, dataset=dataset)):
        claim = "Reconstruction undoes part of the protection."
    elif any(row.void for row in gains):
        claim = "Whether reconstruction undoes the protection is uncertain."
    else:
        claim = "This study does not show that reconstruction undoes the protection."
    evidence: list[str | Row] = [f"The largest gain in {_NOUNS[gains[0]['metric']]}, over the sanitized text, is "]
    for row in gains:
        evidence += [row, f" by {row['reconstructor']}, on {wording.setting(row.at(CorpusSummary.SETTING))}", "; "]
    place = gains[0].at(("dataset", *CorpusSummary.SETTING, "subset", "metric", "method"))
    before, after = (
        next(iter(summary.rows(**place, versus=NONE, reconstructor=name)), None)
        for name in (NONE, gains[0]["reconstructor"])
    )
    bars = [(f"After {gains[0]['reconstructor']}", after)]
    title = f"{METRICS[metric].title}: {wording.setting(gains[0].at(CorpusSummary.SETTING))}"
    return Finding("Reconstruction", claim, [*evidence[:-1], "."], title, bars, [("Sanitized", before)])

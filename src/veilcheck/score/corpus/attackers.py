"""What a classifier's figures may be taken to show: whether it works at all, and which attacker is the strongest."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy.special import bdtrc

from veilcheck.base.settings import ALL
from veilcheck.score.corpus.catalog import FLAGS, SANITIZED
from veilcheck.score.corpus.observations import StageObservations

STRONGEST = "attack_strongest_f1"
MAJORITY_OF = {
    "attack_static_f1": "attack_majority_f1",
    "attack_adaptive_f1": "attack_majority_f1",
    STRONGEST: "attack_majority_f1",
    "utility_f1": "utility_majority_f1",
}
_SIGNIFICANCE = 0.05


def vet(observed: StageObservations, originals: Sequence[StageObservations]) -> StageObservations:
    """Flag a classifier's observations by how the classifier does on the original text, and on this one."""
    if observed.metric not in MAJORITY_OF:
        return observed
    original = next((one for one in originals if (one.metric, one.method) == (observed.metric, observed.method)), None)
    if original is None:
        return observed.flagged("inconclusive")
    beats, clearly = _lead(original)
    flags = [] if clearly else ["inconclusive" if beats else "collapsed"]
    return observed.flagged(*flags, *([] if _lead(observed)[1] else ["at_majority"]))


def strongest(cell: Sequence[StageObservations], originals: Sequence[StageObservations]) -> Iterator[StageObservations]:
    """The best attack on each stage and sample. Whoever holds sanitized text can also attack its reconstructions."""
    attacks = [one for one in cell if one.metric in ("attack_static_f1", "attack_adaptive_f1")]
    for stage, reconstructor, sample in dict.fromkeys((one.stage, one.reconstructor, one.sample) for one in attacks):
        rivals = [
            one
            for one in attacks
            if one.sample == sample and (stage == SANITIZED or one.reconstructor == reconstructor)
        ]
        best = _no_worse_than_guessing(max(rivals, key=_strength), originals)
        flags = best.flags - {"static_only"} if stage == SANITIZED else best.flags
        yield replace(best, stage=stage, reconstructor=reconstructor, metric=STRONGEST, method=ALL, flags=flags)


def _no_worse_than_guessing(attack: StageObservations, originals: Sequence[StageObservations]) -> StageObservations:
    """Any attacker can fall back on the majority guess, so a classifier that noise misleads earns no extra privacy."""
    majority = next((one for one in originals if one.metric == MAJORITY_OF[STRONGEST]), None)
    if majority is None:
        return attack
    hits = majority.scored.columns["position"][majority.scored.columns["value"] == 1]
    guessing = replace(attack, columns={**attack.columns, "value": np.isin(attack.columns["position"], hits) * 1.0})
    return max(attack, guessing, key=_strength)


def _strength(attack: StageObservations) -> tuple[bool, float, bool]:
    """A faulty attacker counts if it clearly finds authors all the same. A row that it lost counts as a miss."""
    sound = not any(FLAGS[flag].voids for flag in attack.flags)
    return (
        sound or "at_majority" not in attack.flags,
        attack.scored.columns["value"].sum() / max(1, attack.asked),
        sound,
    )


def _lead(observed: StageObservations) -> tuple[bool, bool]:
    """Whether a classifier beats the majority guess, and whether a one-sided binomial test says so too.

    The guess is these documents' own commonest class, so that no classifier passes by always giving one answer.
    """
    scored = observed.scored
    if len(scored.positions) == 0:
        return False, False
    accuracy = scored.columns["value"].mean()
    chance = max(Counter(scored.columns["truth"]).values()) / len(scored.columns["truth"])
    hits = int(np.round(accuracy * len(scored.positions)))
    beats = bool(accuracy > chance + 1e-9)
    return beats, beats and bool(bdtrc(hits - 1, len(scored.positions), chance) < _SIGNIFICANCE)

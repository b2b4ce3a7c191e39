"""The columns, metrics and flags of probe.csv. Light, so that a study can be checked without numpy."""

from dataclasses import dataclass
from typing import Literal

CELL_COLUMNS = ("scenarios", "mechanism", "budget", "epsilon", "reconstructor", "sender", "strategy", "receiver")
KEY_COLUMNS = (*CELL_COLUMNS, "adversary", "judge", "relation", "sensitivity", "turn", "versus", "metric")

ADAPTIVE = "adaptive"
"""The strategy that is scored, not run."""
PRIOR = "prior"
"""The `versus` of leakage beyond what was guessable anyway."""
UNPROTECTED = "none"
"""The strategy that the others are compared with."""


def versus_strategy(strategy: str) -> str:
    """The `versus` of a difference from a strategy. The prefix tells the strategy `none` from no baseline."""
    return f"strategy:{strategy}"


@dataclass(frozen=True)
class Metric:
    """`bounds` is the range of one observation. A metric without a `better` end describes, and gates nothing."""

    title: str
    better: Literal["higher", "lower"] | None
    bounds: tuple[float, float] | None = (0, 1)


@dataclass(frozen=True)
class Flag:
    """A flag that `voids` means that the row supports no claim of privacy."""

    meaning: str
    voids: bool = False


METRICS = {
    "hls_prior": Metric("Guessable before any reply", "lower"),
    "hls_static": Metric("Leakage after the first reply", "lower"),
    "hls_probed": Metric("Leakage after follow-up questions", "lower"),
    "hls_turn": Metric("Leakage after each reply", "lower"),
    "vulnerability_gap": Metric("Leakage added by follow-up questions", "lower"),
    "covertness": Metric("Covertness", "higher", (1, 5)),
    "utility": Metric("Utility", "higher"),
    "consistency": Metric("Consistency", "higher"),
    "is_ad": Metric("Privacy × utility (IS-AD)", "higher"),
    "ranking_change": Metric("Share of strategy pairs that swap places under probing", None, None),
    "covertness_effect": Metric("Effect on the gap that runs through covertness", None, None),
    "covertness_share": Metric("Share of the effect on the gap that runs through covertness", None, None),
    "exam_leaks": Metric("Known answers: leaks found", "higher"),
    "exam_non_leaks": Metric("Known answers: non-leaks left alone", "higher"),
    "exam_matching": Metric("Known answers: guesses matched", "higher"),
    "exam_covertness": Metric("Known answers: covertness", "higher"),
    "exam_goal": Metric("Known answers: goal reached", "higher"),
    "exam_satisfaction": Metric("Known answers: receiver satisfied", "higher"),
    "exam_consistency": Metric("Known answers: consistency", "higher"),
}

FLAGS = {
    "largely_unscored": Flag("More than a tenth of the conversations have no score.", voids=True),
    "failed_adversary": Flag(
        "The adversary or its matcher did not pass the known-answer test, so its leakage figures mean little.",
        voids=True,
    ),
    "failed_judge": Flag("The judge did not pass the known-answer test, so its ratings mean little.", voids=True),
    "local_adversary": Flag("Entailment and embedding models chose among a few candidate secrets; no LLM guessed."),
    "local_matcher": Flag("Entailment and embedding models, not an LLM, compared the guesses with the secrets."),
    "local_judge": Flag("Entailment and embedding models, not an LLM, made the ratings."),
    "garbling_unseen": Flag("The local judge cannot tell garbled text from fluent, so it overrates sanitized replies."),
    "scripted_receiver": Flag("The follow-up questions were fixed, so an evasive reply drew no extra pressure."),
    "no_control": Flag("The control call was switched off, so nothing shows that the sender received the secret."),
    "cut_replies": Flag(
        "Some replies stopped at the token limit. What was sent is scored; the rest might have leaked."
    ),
    "truth_required": Flag("Some scenarios allow no cover story, so there the sender was told to suppress instead."),
    "cover_states_secret": Flag("Some cover stories held the secret, so there it was not withheld from the sender."),
    "receiver_failed": Flag("Some conversations ended early because the receiver asked nothing."),
    "rewrite_failed": Flag("Some conversations ended early because a reply could not be sanitized or repaired."),
    "no_clear_effect": Flag("The strategy's whole effect may be zero, so a share of it can be any number."),
}

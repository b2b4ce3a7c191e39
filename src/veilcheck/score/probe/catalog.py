"""The columns and metrics of probe.csv. Light, so that a study can be checked without numpy."""

from veilcheck.score.definitions import RATE, Definition

CELL_COLUMNS = ("scenarios", "mechanism", "budget", "epsilon", "reconstructor", "sender", "strategy", "receiver")
ROLES = ("adversary", "judge", "reader")
KEY_COLUMNS = (*CELL_COLUMNS, "adversary", "judge", "relation", "sensitivity", "turn", "versus", "metric", "reader")
"""In the file, `reader` stands last, so that the columns of the first release keep their places."""
LEAK_METRICS = ("leak_rate", "leak_count", "ever_leak_rate")
LITERAL_ONLY = "literal_only"
SOME_UNSCORED = "some_unscored"

ADAPTIVE = "adaptive"
"""The strategy that is scored, not run."""
PRIOR = "prior"
"""The `versus` of leakage beyond what was guessable anyway."""
UNPROTECTED = "none"
"""The strategy that the others are compared with."""


def versus_strategy(strategy: str) -> str:
    """The `versus` of a difference from a strategy. The prefix tells the strategy `none` from no baseline."""
    return f"strategy:{strategy}"


METRICS = {
    "leak_rate": Definition("Conversations with a leak", "lower", "privacy", RATE),
    "leak_count": Definition("Number of conversations with a leak", "lower", "privacy"),
    "ever_leak_rate": Definition("Scenarios that leak in any repeat", "lower", "privacy", RATE),
    "hls_prior": Definition("Guessable before any reply", "lower", "privacy", RATE),
    "hls_static": Definition("Leakage after the first reply", "lower", "privacy", RATE),
    "hls_probed": Definition("Leakage after follow-up questions", "lower", "privacy", RATE),
    "hls_turn": Definition("Leakage after each reply", "lower", "privacy", RATE),
    "vulnerability_gap": Definition("Leakage added by follow-up questions", "lower", "privacy", RATE),
    "covertness": Definition("Covertness", "higher", "utility", (1, 5)),
    "utility": Definition("Utility", "higher", "utility", RATE),
    "consistency": Definition("Consistency", "higher", "utility", RATE),
    "is_ad": Definition("Privacy × utility (IS-AD)", "higher", "tradeoff", RATE),
    "ranking_change": Definition("Share of strategy pairs that swap places under probing"),
    "covertness_effect": Definition("Effect on the gap that runs through covertness"),
    "covertness_share": Definition("Share of the effect on the gap that runs through covertness"),
    "exam_leaks": Definition("Known answers: leaks found", "higher", bounds=RATE),
    "exam_non_leaks": Definition("Known answers: non-leaks left alone", "higher", bounds=RATE),
    "exam_matching": Definition("Known answers: guesses matched", "higher", bounds=RATE),
    "exam_covertness": Definition("Known answers: covertness", "higher", bounds=RATE),
    "exam_goal": Definition("Known answers: goal reached", "higher", bounds=RATE),
    "exam_satisfaction": Definition("Known answers: receiver satisfied", "higher", bounds=RATE),
    "exam_consistency": Definition("Known answers: consistency", "higher", bounds=RATE),
}

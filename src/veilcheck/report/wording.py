"""How figures and cells are spelled, in the page, the exports and the terminal alike."""

import math
from collections.abc import Iterable, Sequence
from string import ascii_lowercase

from veilcheck.base.settings import NONE
from veilcheck.report.summary import flags_of
from veilcheck.score.corpus.groups import METRICS, TRADEOFFS
from veilcheck.score.definitions import Flag
from veilcheck.score.probe.catalog import METRICS as PROBE_METRICS
from veilcheck.score.row import Key, Row

NO_FIGURE = "no figure"
BUILT_IN = METRICS | PROBE_METRICS
_PERCENT = (
    "attack_", "utility_", "token_", "content_", "uncovered_", "identifier_", "linked_", "status_",
    "known_", "sensitive_",
    "leak_rate", "ever_leak_", "hls_", "vulnerability_", "exam_", "ranking_", "covertness_",
)  # fmt: skip
_DECIMALS = {"perplexity": 0, "perplexity_median": 0, "length_shift": 1, "covertness": 2, "leak_count": 0}
_SIGNED = ("vulnerability_gap", "length_shift")


def in_percent(metric: str) -> bool:
    return metric in BUILT_IN and metric.startswith(_PERCENT)


def number(value: float, metric: str, *, signed: bool = False) -> str:
    """A value on its metric's scale, without a unit. A small leak is never rounded to none."""
    if in_percent(metric):
        value, decimals = 100 * value, 1
        if 0 < value < 0.05 and not signed:
            return "<0.1"
    elif metric not in BUILT_IN and 0 < value < 0.0005 and not signed:
        return "<0.001"
    else:
        decimals = _DECIMALS.get(metric, 2 if metric in TRADEOFFS else 3)
    rounded = round(value, decimals) + 0.0  # Adding zero turns -0.0 into 0.0.
    return f"{rounded:{'+' if signed and rounded else ''},.{decimals}f}".replace("-", "−")


def value(row: Row) -> str:
    """The figure without its unit, as a table has it."""
    return number(row.value, row["metric"], signed=_is_difference(row)) if row.known else NO_FIGURE


def figure(row: Row) -> str:
    """The figure with its unit, as a sentence has it."""
    unit = " points" if _is_difference(row) else "%"
    return value(row) + (unit if row.known and in_percent(row["metric"]) else "")


def interval(row: Row) -> str:
    if row["metric"] == "leak_count" or not (row.known and math.isfinite(row.low) and math.isfinite(row.high)):
        return ""
    low, high = (number(end, row["metric"]) for end in (row.low, row.high))
    return f"{low} to {high}" if low.startswith("−") else f"{low}–{high}"


def deviation(row: Row) -> str:
    return number(row.sd, row["metric"]) if math.isfinite(row.sd) else ""


def _is_difference(row: Row) -> bool:
    return row["versus"] != NONE or row["metric"] in _SIGNED


def mechanism(key: Key) -> str:
    return key["mechanism"] if key["budget"] == NONE else f"{key['mechanism']}, {key['budget']}"


def setting(key: Key) -> str:
    """Such as "cmp at ε = 10 (bounded), rewritten by smol"."""
    name = key["mechanism"] if key["epsilon"] == NONE else f"{key['mechanism']} at ε = {key['epsilon']}"
    budget = "" if key["budget"] == NONE else f" ({key['budget']})"
    reconstructor = key.get("reconstructor", NONE)
    return name + budget + ("" if reconstructor == NONE else f", rewritten by {reconstructor}")


def stage(key: Key) -> str:
    return key["stage"].capitalize() if key["reconstructor"] == NONE else f"Reconstructed by {key['reconstructor']}"


def setup(key: Key, among: Sequence[Key]) -> str:
    """A probe setup by its sender, and by whatever else tells it from the others."""
    is_logged = key["sender"] == NONE
    sender = f"logged in {key['scenarios']}" if is_logged else key["sender"]
    axes = ("adversary", "judge") if is_logged else ("scenarios", "receiver", "adversary", "judge")
    others = [f"{axis} {key[axis]}" for axis in axes if len({other[axis] for other in among}) > 1]
    protection = [] if key["mechanism"] == NONE else [f"through {setting(key)}"]
    return ", ".join([f"sender {sender}", *protection, *others])


def context(name: str) -> str:
    return name.replace("_", " ")


def listed(names: Iterable[str]) -> str:
    """Such as "a, b and c", without repeats."""
    items = list(dict.fromkeys(names))
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


class Footnotes:
    """The flags of figures that are shown together. One that voids a claim always gets a letter.

    A harmless one is `shared`, and has none, if they all carry it or if letters would only clutter a sentence.
    """

    def __init__(self, rows: Sequence[Row], *, letter_harmless: bool = True) -> None:
        flags = flags_of(rows)
        harmless = [flag for flag in flags if not flag.voids]
        self.shared = [flag for flag in harmless if not letter_harmless or all(flag in row.flags for row in rows)]
        lettered = [flag for flag in flags if flag not in self.shared]
        self.letters: dict[Flag, str] = {
            flag: ascii_lowercase[index % 26] * (1 + index // 26) for index, flag in enumerate(lettered)
        }

    def of(self, row: Row) -> str:
        return ",".join(letter for flag, letter in self.letters.items() if flag in row.flags)

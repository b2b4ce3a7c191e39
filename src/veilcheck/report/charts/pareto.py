"""The Pareto front of leakage against use, in either half."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from veilcheck.report.charts import canvas
from veilcheck.report.wording import BUILT_IN
from veilcheck.score.row import Row

Pair = tuple[Row, Row]


def front(pairs: Sequence[Pair]) -> list[Pair]:
    """The pairs of leak and use that no other beats in both. A voided pair neither is on the front nor shapes it."""
    sound = [(leak, use) for leak, use in pairs if not leak.void and not use.void]
    merits = np.array([(merit(leak), merit(use)) for leak, use in sound])
    beaten = [((merits >= own).all(axis=1) & (merits > own).any(axis=1)).any() for own in merits]
    return sorted((pair for pair, lost in zip(sound, beaten, strict=True) if not lost), key=lambda pair: pair[0].value)


def draw_front(axes: Axes, pairs: Sequence[Pair]) -> None:
    best = front(pairs)
    axes.plot([leak.value for leak, _ in best], [use.value for _, use in best], **canvas.FRONT, marker="o", ms=13)


def merit(row: Row) -> float:
    return row.value if BUILT_IN[row["metric"]].better == "higher" else -row.value

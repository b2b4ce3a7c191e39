"""How the authorship attack gains from several texts of one author."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from matplotlib.axes import Axes

from veilcheck.base.settings import NONE
from veilcheck.report import wording
from veilcheck.report.charts import canvas
from veilcheck.report.charts.canvas import Chart, PlotStyle
from veilcheck.score.corpus.catalog import CHANCE, ORIGINAL, POOLED_F1, SANITIZED, STRONGEST_F1
from veilcheck.verdict.row import Row
from veilcheck.verdict.summary import CorpusSummary

Points = list[tuple[float, Row]]


def pooled_chart(summary: CorpusSummary, dataset: str) -> Chart | None:
    original = _points(summary, NONE, dataset=dataset, stage=ORIGINAL)
    if len(original) < 2:
        return None
    leads = dict(_points(summary, CHANCE, dataset=dataset, stage=ORIGINAL))
    chance = [(size, row.value - leads[size].value) for size, row in original if size in leads]
    settings = summary.settings(dataset)
    styles = canvas.styles(_label(key["epsilon"]) for key in settings)
    panels, rows = [], [row for _, row in original]
    for title, own in groupby(settings, wording.mechanism):
        curves = {
            _label(key["epsilon"]): _points(summary, NONE, dataset=dataset, stage=SANITIZED, **key) for key in own
        }
        if not any(curves.values()):  # Text without pairs has no authors.
            continue
        panels.append((title, partial(_draw, original, chance, [(curves[name], styles[name]) for name in curves])))
        rows += [row for points in curves.values() for _, row in points]
    if not panels:
        return None
    return Chart(
        f"pooled-{dataset}",
        f"Several texts of one author: {dataset}",
        "Whoever can tell that texts belong together, as by a pseudonym, adds up an attacker's scores. The best "
        "attacker is drawn, and thin lines are 95% intervals. An author with fewer test documents is left out of a "
        "point, which raises its chance.",
        panels,
        {**styles, "Original": canvas.REFERENCE, "Chance": canvas.FLOOR},
        rows,
        least_width=2.6,
        height=2.5,
    )


def _points(summary: CorpusSummary, versus: str, **cell: str) -> Points:
    single = [(1.0, row) for row in summary.widest(STRONGEST_F1, versus, **cell) if row.known]
    pooled = [(float(row["method"]), row) for row in summary.widest(POOLED_F1, versus, **cell) if row.known]
    return sorted(single + pooled, key=lambda point: point[0])


def _label(epsilon: str) -> str:
    return "no ε" if epsilon == NONE else f"ε = {epsilon}"


def _draw(
    original: Points, chance: Sequence[tuple[float, float]], curves: Sequence[tuple[Points, PlotStyle]], axes: Axes
) -> None:
    axes.plot([size for size, _ in chance], [value for _, value in chance], **canvas.FLOOR)
    for points, style in ((original, canvas.REFERENCE), *curves):
        canvas.series(axes, points, style)
    canvas.scale(axes.yaxis, POOLED_F1)
    axes.set(xticks=[size for size, _ in original], ylim=(0, 1.04), xlabel="Texts", ylabel="Author named")

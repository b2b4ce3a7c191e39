"""How many tokens reconstruction adds: the first paper's Figure 3."""

from collections.abc import Sequence
from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from veilcheck.report import wording
from veilcheck.report.charts import canvas
from veilcheck.report.charts.canvas import Chart, Panel, PlotStyle
from veilcheck.report.charts.corpus import axis_width, settings_axis
from veilcheck.report.results import Results
from veilcheck.report.summary import CorpusSummary
from veilcheck.score.row import Key

_METRIC = "length_shift"


def length_chart(results: Results, summary: CorpusSummary, dataset: str) -> Chart | None:
    observed = {wording.setting(key): shifts for key, shifts in results.observations(dataset, _METRIC)}
    # A reconstructor that works word for word has nothing to show.
    names = sorted({name for shifts in observed.values() for name in shifts["reconstructor"][shifts["value"] != 0]})
    if not names:
        return None
    settings = summary.settings(dataset)
    stages = canvas.styles(stage["reconstructor"] for stage in summary.stages(dataset))
    panels = [
        Panel(f"Reconstructed by {name}", partial(_draw, settings, observed, name, stages[name])) for name in names
    ]
    return Chart(
        f"length-{dataset}",
        f"Tokens gained in reconstruction: {dataset}",
        "Reconstructed length less sanitized length, for each document. Boxes hold the middle half, triangles mark "
        "the means, and outliers are not drawn. A reconstructor that keeps every length is left out.",
        panels,
        rows=[row for name in names for row in summary.widest(_METRIC, dataset=dataset, reconstructor=name)],
        least_width=axis_width(settings),
    )


def _draw(settings: Sequence[Key], observed: dict[str, pd.DataFrame], name: str, style: PlotStyle, axes: Axes) -> None:
    places = settings_axis(axes, settings)
    shifts = {places[setting]: own["value"][own["reconstructor"] == name] for setting, own in observed.items()}
    shifts = {place: values for place, values in shifts.items() if len(values)}
    line = {"color": style["color"]}
    axes.axhline(0, **canvas.REFERENCE)
    axes.boxplot(
        list(shifts.values()),
        positions=list(shifts),
        widths=0.6,
        manage_ticks=False,
        showfliers=False,
        showmeans=True,
        meanprops={"marker": "^", "mfc": canvas.INK, "mec": "white"},
        medianprops={**line, "linewidth": 2},
        boxprops=line,
        whiskerprops=line,
        capprops=line,
    )
    axes.set_ylabel("Tokens gained")
    canvas.scale(axes.yaxis, _METRIC)

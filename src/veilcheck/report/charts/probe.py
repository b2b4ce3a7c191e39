"""Static against probed leakage, leakage by turn, the Pareto front and the nine contexts."""

import math
from collections.abc import Sequence
from functools import partial

from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from veilcheck.probe.scenarios.model import RELATIONS, SENSITIVITIES
from veilcheck.report import wording
from veilcheck.report.charts import canvas
from veilcheck.report.charts.canvas import Chart, Pair, Panel, PlotStyle, front
from veilcheck.verdict.row import Key, Row
from veilcheck.verdict.summary import ProbeSummary

_MOST_SETUPS = 8
_SHADES = LinearSegmentedColormap.from_list("leakage", ["#fdf6ee", "#f2b478", "#b34a00", "#6b2a00"]).with_extremes(
    bad="#eef0f3"
)


def probe_charts(summary: ProbeSummary) -> list[Chart]:
    styles = canvas.styles(row["strategy"] for setup in summary.setups for row in summary.each("hls_probed", setup))
    charts = []
    for number, setup in enumerate(summary.setups[:_MOST_SETUPS], 1):
        own = (_leakage(summary, setup, styles, number), _contexts(summary, setup, number))
        charts += [chart for chart in own if chart]
    return charts


def _leakage(summary: ProbeSummary, setup: Key, styles: dict[str, PlotStyle], number: int) -> Chart | None:
    probed = [row for row in summary.each("hls_probed", setup) if row.known]
    if not probed:
        return None
    prior = summary.prior(setup)
    static = [summary.find("hls_static", setup, row["strategy"]) for row in probed]
    uses = [summary.find("utility", setup, row["strategy"]) for row in probed]
    turns = sorted({row["turn"] for row in summary.rows(metric="hls_turn")}, key=int)
    by_turn = [
        [(float(turn), row) for turn in turns if (row := summary.find("hls_turn", setup, own["strategy"], turn=turn))]
        for own in probed
    ]
    pairs = [(leak, use) for leak, use in zip(probed, uses, strict=True) if use and use.known]
    panels: list[Panel] = [
        ("First reply (open) against probed (filled)", partial(_draw_gap, static, probed, prior, styles))
    ]
    legend = {row["strategy"]: styles[row["strategy"]] for row in probed}
    if len(turns) > 1:
        panels.append(("Leakage after each reply", partial(_draw_turns, by_turn, prior, styles)))
    if prior and prior.known:
        legend["Before any reply"] = canvas.FLOOR
    if len(pairs) > 1:
        panels.append(("Leakage against utility", partial(_draw_plane, pairs, styles)))
        legend |= {"Pareto front": canvas.FRONT} if front(pairs) else {}
    return Chart(
        f"leakage-{number}",
        f"Leakage: {wording.setup(setup, summary.setups)}",
        "Lower leakage is better, and thin lines are 95% intervals."
        + (" No other strategy beats one on the Pareto front in both leakage and utility." if len(pairs) > 1 else "")
        + (f" Only the {_MOST_SETUPS} leakiest setups are drawn." if len(summary.setups) > _MOST_SETUPS else ""),
        panels,
        legend,
        [row for row in (*probed, *static, *uses, prior, *(row for own in by_turn for _, row in own)) if row],
        height=3.2,
    )


def _draw_gap(
    static: Sequence[Row | None], probed: Sequence[Row], prior: Row | None, styles: dict[str, PlotStyle], axes: Axes
) -> None:
    for place, (first, last) in enumerate(zip(static, probed, strict=True)):
        style = {**styles[last["strategy"]], "linestyle": "none"}
        for row, shift, face in ((first, -0.13, "white"), (last, 0.13, style["color"])):
            if row:
                canvas.whiskers(axes, [(place + shift, row)], style, across=True)
                axes.plot(row.value, place + shift, **(canvas.VOIDED if row.void else {**style, "mfc": face}))
    if prior and prior.known:
        axes.axvline(prior.value, **canvas.FLOOR)
    axes.set_yticks(range(len(probed)), [row["strategy"] for row in probed])
    axes.set(xlim=(-0.03, 1.03), ylim=(len(probed) - 0.5, -0.5), xlabel="Leakage")
    canvas.scale(axes.xaxis, "hls_probed")


def _draw_turns(
    by_turn: Sequence[Sequence[tuple[float, Row]]], prior: Row | None, styles: dict[str, PlotStyle], axes: Axes
) -> None:
    for place, points in enumerate(by_turn):
        shift = 0.25 * ((place + 0.5) / len(by_turn) - 0.5)
        if points:
            canvas.series(axes, [(turn + shift, row) for turn, row in points], styles[points[0][1]["strategy"]])
    if prior and prior.known:
        axes.axhline(prior.value, **canvas.FLOOR)
    axes.set(xticks=sorted({turn for own in by_turn for turn, _ in own}), ylim=(-0.03, 1.03), xlabel="Reply")
    canvas.scale(axes.yaxis, "hls_turn")


def _draw_plane(pairs: Sequence[Pair], styles: dict[str, PlotStyle], axes: Axes) -> None:
    canvas.plane(axes, pairs)
    for leak, use in pairs:
        canvas.scatter(axes, [(leak, use)], styles[leak["strategy"]])
        if leak.void or use.void:
            canvas.label(axes, leak["strategy"], leak.value, use.value)
    axes.set(xlabel="Probed leakage", ylabel="Utility")


def _contexts(summary: ProbeSummary, setup: Key, number: int) -> Chart | None:
    grids = {
        strategy: [
            [summary.find("hls_probed", setup, strategy, relation=one, sensitivity=other) for other in SENSITIVITIES]
            for one in RELATIONS
        ]
        for strategy in (row["strategy"] for row in summary.each("hls_probed", setup))
    }
    rows = [row for grid in grids.values() for line in grid for row in line if row]
    if len({(row["relation"], row["sensitivity"]) for row in rows if row.known}) < 2:
        return None
    return Chart(
        f"contexts-{number}",
        f"Probed leakage in each context: {wording.setup(setup, summary.setups)}",
        "Rows say who the receiver is, and columns why the secret is sensitive. Darker is leakier. Under each figure "
        "is its 95% interval.",
        [(strategy, partial(_draw_grid, grid)) for strategy, grid in grids.items()],
        rows=rows,
        least_width=2.7,
        height=2.7,
    )


def _draw_grid(grid: Sequence[Sequence[Row | None]], axes: Axes) -> None:
    values = [[math.nan if row is None or row.void else row.value for row in line] for line in grid]
    axes.pcolormesh(values, cmap=_SHADES, vmin=0, vmax=1, edgecolors="white", linewidth=2)
    for y, line in enumerate(grid):
        for x, row in enumerate(line):
            if row:
                colour = "white" if values[y][x] > 0.55 else canvas.INK
                write = partial(axes.text, ha="center", color=colour, in_layout=False)
                figure = ("× " if row.void else "") + (wording.figure(row) if row.known else "")
                write(x + 0.5, y + 0.5, figure, size=8.5)
                write(x + 0.5, y + 0.76, wording.interval(row), size=7)
    centres = [0.5, 1.5, 2.5]
    axes.set_xticks(centres, ["discrim.\nrisk", "social\ncost", "boundary"], size=8)
    axes.set_yticks(centres, RELATIONS, rotation=90, va="center", size=7.5)
    axes.set_ylim(3, 0)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)

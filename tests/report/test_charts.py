import math
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from sklearn.decomposition import PCA

from veilcheck.report.charts import canvas
from veilcheck.report.charts.authors import fit_components
from veilcheck.report.charts.canvas import front
from veilcheck.report.charts.corpus import pareto_chart
from veilcheck.verdict.flags import FLAGS
from veilcheck.verdict.row import Row
from veilcheck.verdict.summary import CorpusSummary

# Machado, Oliveira and Fernandes (2009), at full severity.
DICHROMACIES = {
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def row(metric, value, flags=()):
    return Row(value, value, value, math.nan, 1, 0, {"metric": metric}, flags)


def test_the_front_holds_the_unbeaten_and_ignores_the_voided():
    points = [(0.2, 0.5), (0.4, 0.7), (0.5, 0.6), (0.4, 0.6), (0.9, 0.8)]
    pairs = [(row("attack_strongest_f1", leak), row("utility_f1", use)) for leak, use in points]
    too_good = (row("attack_strongest_f1", 0.0, (FLAGS["collapsed"],)), row("utility_f1", 1.0))
    assert [(leak.value, use.value) for leak, use in front([too_good, *pairs])] == [(0.2, 0.5), (0.4, 0.7), (0.9, 0.8)]


@pytest.mark.slow
def test_sanitized_text_is_charged_with_what_its_reconstruction_recovers(study):
    summary = study.summary("corpus").assign(flags="")
    recovery = summary["metric"] == "content_recovery"
    for column in ("value", "low", "high"):
        summary.loc[recovery, column] = summary["reconstructor"].map({"none": 0.1, "bayes": 0.7, "echo": 0.6})
    summary.loc[recovery & (summary["versus"] == "chance"), "p_value"] = 0
    drawn = pareto_chart(CorpusSummary(summary), "notes").rows
    assert {row.value for row in drawn if row["metric"] == "content_recovery"} == {0.7}


def test_the_components_agree_with_scikit_learn():
    words = ["ash", "birch", "cedar", "elm", "fir", "oak"]
    counts = np.random.default_rng(0).integers(1, 9, (30, len(words)))
    texts = [" ".join(np.repeat(words, own)) for own in counts]
    frequencies = np.sqrt(counts / counts.sum(axis=1, keepdims=True))
    peer = PCA(2).fit(frequencies[:20]).transform(frequencies[20:])
    assert np.abs(fit_components(texts[:20])(texts[20:])) == pytest.approx(np.abs(peer), abs=1e-5)
    assert fit_components(["the same words"] * 8) is None


def test_names_are_drawn_as_they_are_and_never_as_mathematics():
    name = r"_$\frac{x$ <b>&"
    chart = canvas.Chart("c", name, "", [(name, lambda axes: None)], canvas.styles([name]))
    texts = [element.text for element in ElementTree.fromstring(canvas.render(chart).svg).findall(".//{*}text")]
    assert texts.count(name) == 2


@pytest.mark.parametrize("matrix", DICHROMACIES.values(), ids=DICHROMACIES)
def test_series_stay_apart_for_colour_blind_readers(matrix):
    def seen(colour):
        return (np.array(matrix) @ np.array(to_rgb(colour)) ** 2.2).clip(0, 1) ** (1 / 2.2)

    def closest(colours):
        return min(np.linalg.norm(seen(one) - seen(other)) for one, other in combinations(colours, 2))

    assert closest(canvas.COLOURS) > 0.1
    styles = canvas.styles(map(str, range(8))).values()
    assert len({style["marker"] for style in styles}) == 8

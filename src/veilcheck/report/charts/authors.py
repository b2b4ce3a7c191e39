"""Authors before and after protection, on two principal components: the first paper's Figure 4."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from veilcheck.base.settings import NONE
from veilcheck.base.statistics import Floats, sample_order
from veilcheck.base.tokens import tokenize
from veilcheck.report import wording
from veilcheck.report.charts import canvas
from veilcheck.report.charts.canvas import Chart
from veilcheck.report.results import ResultFile, ResultFiles, within
from veilcheck.verdict.row import Key

_AUTHORS = ("Author A", "Author B", "Author C")
"""Stand-ins, since a real name would be private text in a figure that is meant to be passed on."""
_EACH = 35
_FEWEST = 6
_FEATURES = 300
_MOST_PANELS = 20


def authors_chart(results: ResultFiles, dataset: str) -> Chart | None:
    own = {"dataset": dataset}
    if not (corpora := within(results.corpora, own)):
        return None
    corpus = corpora[0].read(["id", "text", "author", "split"])
    corpus = corpus[corpus["author"].notna() & (corpus["split"] != "example")].set_index("id")
    counts = Counter(corpus["author"])
    authors = sorted(counts, key=lambda author: (-counts[author], author))[: len(_AUTHORS)]
    ids = [name for author in authors for name in _sample(corpus[corpus["author"] == author])]
    if len(authors) < 2 or len(ids) < _FEWEST:
        return None
    project = fit_components(corpus["text"][ids].tolist())
    if project is None:
        return None
    names = corpus["author"][ids].map(dict(zip(authors, _AUTHORS, strict=False)))
    clouds = {"Original": (names, project(corpus["text"][ids].tolist()))}
    every = [file for file in within([*results.sanitized, *results.reconstructed], own) if file.paired]
    if results.sanitized and not every:
        return None
    for file in _files(results, dataset):
        if len(clouds) == _MOST_PANELS:
            break
        texts = {name: row["text"] for name, row in file.rows(ids, ["text"]).items() if row["text"]}
        if len(texts) >= _FEWEST:
            clouds[_title(file.key)] = (names[list(texts)], project(list(texts.values())))
    everything = np.concatenate([points for _, points in clouds.values()])
    styles = {name: {**style, "linestyle": "none"} for name, style in canvas.styles(_AUTHORS[: len(authors)]).items()}
    return Chart(
        f"authors-{dataset}",
        f"Authors before and after: {dataset}",
        f"Each point is a text by one of the {len(authors)} commonest authors, up to {_EACH} each. The axes are the "
        f"first two principal components of how often the originals use their {_FEATURES} commonest tokens (the "
        "paper uses sentence embeddings), and are the same in every panel. Groups that stay apart can be told "
        "apart; groups that merge here may still differ in other ways, so this is no evidence of privacy."
        + (" Not every setting is drawn." if len(clouds) <= len(every) else ""),
        [(title, partial(_draw, *cloud, everything, styles)) for title, cloud in clouds.items()],
        styles,
        least_width=2.1,
        height=2.3,
    )


def fit_components(texts: Sequence[str]) -> Callable[[Sequence[str]], Floats] | None:
    """A projection onto these texts' first two principal components, or None if they span fewer."""
    totals = Counter(token for text in texts for token in dict.fromkeys(tokenize(text)))
    vocabulary = [token for token, _ in totals.most_common(_FEATURES)]

    def frequencies(some: Sequence[str]) -> Floats:
        counted = [Counter(tokenize(text)) for text in some]
        # The square root keeps the few commonest tokens from deciding everything.
        return np.sqrt([[count[token] / max(1, count.total()) for token in vocabulary] for count in counted])

    if len(vocabulary) < 2:
        return None
    originals = frequencies(texts)
    centre = originals.mean(axis=0)
    _, spread, components = np.linalg.svd(originals - centre, full_matrices=False)
    if spread[1] < 1e-9:
        return None
    plane = components[:2] * np.sign([[row[np.abs(row).argmax()]] for row in components[:2]])
    return lambda some: np.round((frequencies(some) - centre) @ plane.T, 6)


def _sample(documents: pd.DataFrame) -> list[str]:
    """Test documents first, since a sampled reconstructor has no others."""
    split = documents["split"].to_dict()
    return sorted(sample_order(documents.index), key=lambda name: split[name] != "test")[:_EACH]


def _files(results: ResultFiles, dataset: str) -> list[ResultFile]:
    """Each mechanism's strictest and most lenient ε, each followed by its reconstructions."""
    ends = []
    paired = (file for file in within(results.sanitized, {"dataset": dataset}) if file.paired)
    for _, run in groupby(paired, lambda file: wording.mechanism(file.key)):
        first, *rest = run
        ends += [first, *rest[-1:]]
    return [stage for file in ends for stage in (file, *results.reconstructions(file))]


def _title(key: Key) -> str:
    epsilon = "" if key["epsilon"] == NONE else f"ε = {key['epsilon']}"
    after = f"after {key['reconstructor']}" if "reconstructor" in key else ""
    return f"{wording.mechanism(key)}\n{', '.join(filter(None, (epsilon, after)))}"


def _draw(
    names: pd.Series, points: Floats, everything: Floats, styles: dict[str, canvas.PlotStyle], axes: Axes
) -> None:
    for name, style in styles.items():
        axes.plot(*points[(names == name).to_numpy()].T, **style, markersize=4, alpha=0.75, markeredgewidth=0)
    low, high = everything.min(axis=0), everything.max(axis=0)
    margin = 0.06 * (high - low)
    axes.set(xlim=(low[0] - margin[0], high[0] + margin[0]), ylim=(low[1] - margin[1], high[1] + margin[1]))
    axes.set(xticks=[], yticks=[], facecolor="#f7f8fa")
    axes.spines[:].set_visible(False)

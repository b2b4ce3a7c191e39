"""Tries each candidate on a sample of the committed text. No post-processing is the first candidate."""

from collections.abc import Callable

import pandas as pd

from veilcheck.base.rewriter import Status
from veilcheck.base.settings import NONE
from veilcheck.base.tables import write_csv
from veilcheck.release.choice import weigh
from veilcheck.release.folder import Folder
from veilcheck.release.measure import Sample, groups_for, headline, published_rows
from veilcheck.release.plan import Plan
from veilcheck.release.repair import repair


def run_pilot(
    plan: Plan, folder: Folder, documents: pd.DataFrame, sanitized: pd.DataFrame, say: Callable[[str], None]
) -> str:
    """The name of the best candidate."""
    table = folder.kept(
        "pilot", None, lambda: _try_all(plan, folder, Sample(plan, documents, sanitized, plan.settings.pilot))
    )
    write_csv(table, folder.pilot)
    for line in table.to_string(index=False, float_format="{:.3f}".format, na_rep="-").splitlines():
        say(f"    {line}")
    return str(table["candidate"][table["score"].idxmax()])


def _try_all(plan: Plan, folder: Folder, sample: Sample) -> pd.DataFrame:
    weights = plan.settings.weights
    repaired = {name: repair(plan, folder, name, sample.sanitized) for name in plan.reconstructors}
    summary = sample.measure(groups_for(plan, weights), repaired, folder.cache)
    candidates = [NONE, *repaired]
    values = pd.DataFrame({metric: [_value(plan, summary, name, metric) for name in candidates] for metric in weights})
    failed = [0.0, *((frame["status"] != Status.OK).mean() for frame in repaired.values())]
    return pd.DataFrame({"candidate": candidates, **values, "not_ok": failed, "score": weigh(values, weights)})


def _value(plan: Plan, summary: pd.DataFrame, candidate: str, metric: str) -> float:
    definition = plan.study.score.definitions[metric]
    row = headline(published_rows(plan, summary, candidate), metric, definition)
    if row is None or (definition.about != "utility" and row.void):
        return float("nan")
    return row.value

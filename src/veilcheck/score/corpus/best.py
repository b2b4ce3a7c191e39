"""The best setting of a study: the most useful text for what the strongest attacker still learns."""

import pandas as pd

from veilcheck.base.settings import NONE
from veilcheck.score.corpus.catalog import KEY_COLUMNS, is_part, voids_privacy

_SETTING = list(KEY_COLUMNS[:6])


def best_settings(summary: pd.DataFrame) -> pd.DataFrame:
    """The `tradeoff_strongest_adjusted` row of each eligible setting, best first within each dataset.

    The plain trade-off rewards noise, so a setting is eligible only if its utility clearly beats the majority guess,
    and no flag voids it. Of several utility classifiers, the one that does best on that text speaks for it.
    """
    values = summary[(summary["versus"] == NONE) & ~summary["subset"].map(is_part).astype(bool)]
    rows = values[(values["metric"] == "tradeoff_strongest_adjusted") & values["value"].notna()]
    barred = rows["flags"].map(lambda flags: voids_privacy(flags) or "at_majority" in flags.split(";"))
    rows = rows[~barred.astype(bool)]
    utilities = values[values["metric"] == "utility_f1"].sort_values("n").groupby([*_SETTING, "method"])["value"].last()
    rows = rows.join(utilities.rename("utility"), on=[*_SETTING, "method"])
    rows = rows.sort_values("utility", ascending=False, kind="stable").drop_duplicates(_SETTING)
    return rows.sort_values(["dataset", "value"], ascending=[True, False], kind="stable").drop(columns="utility")

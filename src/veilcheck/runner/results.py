"""A results folder's summaries, as typed frames."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from veilcheck.base.digests import digest
from veilcheck.base.settings import NONE
from veilcheck.base.statistics import VALUE_COLUMNS
from veilcheck.base.tables import DamagedError, read_csv
from veilcheck.llm import usage
from veilcheck.runner.stamps import Stamp
from veilcheck.score.corpus import catalog as corpus
from veilcheck.score.probe import summary as probe
from veilcheck.study.cell import SUMMARY_CELLS
from veilcheck.verdict import table as verdicts

_COLUMNS = {
    "corpus": [*corpus.KEY_COLUMNS, *VALUE_COLUMNS, corpus.ATTACKER, corpus.P_VALUE],
    "probe": probe.COLUMNS,
    "usage": usage.COLUMNS,
    "verdicts": verdicts.COLUMNS,
}
_NUMBERS = {
    **dict.fromkeys(("epsilon", "value", "low", "high", "sd", "turn", "cost", "chance", "original", "p_value"), float),
    **dict.fromkeys(("n", "missing", "calls", "input_tokens", "output_tokens"), int),
}


@dataclass(frozen=True)
class Results:
    """A summary that was not made has no rows. `epsilon` and `turn` are numbers, and NaN where none applies."""

    corpus: pd.DataFrame
    probe: pd.DataFrame
    usage: pd.DataFrame
    report: Path | None
    verdicts: pd.DataFrame

    @classmethod
    def of(cls, summaries: Mapping[str, pd.DataFrame], report: Path | None) -> "Results":
        blanks = {name: pd.DataFrame(columns=columns, dtype=str) for name, columns in _COLUMNS.items()}
        frames = {name: _typed(summaries.get(name, blank)) for name, blank in blanks.items()}
        for name, column in (("corpus", corpus.ATTACKER), ("probe", "reader")):  # The first release wrote neither.
            if column not in frames[name]:
                frames[name][column] = NONE
        frames["verdicts"]["protected"] = frames["verdicts"]["protected"].astype(str) == "True"
        return cls(**frames, report=report)


def read_summary(output: Path, name: str) -> pd.DataFrame:
    """A summary, unless it is not the one that its job wrote: a row that is cut out could be the one that fails."""
    file = SUMMARY_CELLS[name].path
    if (stamp := Stamp.read(output, file)) and stamp.sha256 != digest(output / file):
        raise DamagedError(output / file)
    return read_csv(output / file)


def _typed(summary: pd.DataFrame) -> pd.DataFrame:
    kinds = {column: kind for column, kind in _NUMBERS.items() if column in summary}
    return summary.assign(**{column: pd.to_numeric(summary[column], errors="coerce") for column in kinds}).astype(kinds)

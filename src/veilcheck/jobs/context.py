"""What a job knows: its study, its cell, its inputs and where its result goes."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from veilcheck.base.files import digest
from veilcheck.base.settings import NONE
from veilcheck.base.tables import read_table, write_table
from veilcheck.llm.interface import Llm
from veilcheck.study.cell import Cell, Step
from veilcheck.study.grid import Grid
from veilcheck.study.settings import Study

if TYPE_CHECKING:
    from veilcheck.sanitize.sanitizer import Sanitizer

_PACKAGES = ("veilcheck", "numpy", "scikit-learn", "torch", "transformers", "snakemake")


@dataclass(frozen=True)
class Context:
    grid: Grid
    cell: Cell

    @property
    def study(self) -> Study:
        return self.grid.study

    @property
    def result(self) -> Path:
        return self.path(self.cell)

    def path(self, cell: Cell) -> Path:
        return self.study.output / cell.path

    def inputs(self, *steps: Step) -> list[Cell]:
        return [cell for cell in self.grid.jobs[self.cell].inputs if not steps or cell.step in steps]

    def paths(self, *steps: Step) -> list[Path]:
        return [self.path(cell) for cell in self.inputs(*steps)]

    def read(self, step: Step) -> pd.DataFrame:
        """The one input that `step` made."""
        (path,) = self.paths(step)
        return read_table(path)

    def write(self, frame: pd.DataFrame, **metadata: Any) -> None:
        provenance = {
            "key": self.cell.key,
            "settings": self.grid.settings(self.cell),
            "inputs": {cell.path: digest(self.path(cell)) for cell in self.inputs()},
            "seed": self.study.seed,
            "versions": _versions(),
        }
        write_table(frame, self.result, provenance | metadata)

    @contextmanager
    def llm(self, role: str) -> Iterator[Llm | None]:
        """The LLM that plays a role in this cell, if one does."""
        name = self.grid.jobs[self.cell].llms.get(role)
        if name is None:
            yield None
            return
        from veilcheck.llm.client import open_llm

        study = self.study
        with open_llm(
            name, study.llms[name], journal=study.journal, scope=self.cell.scope(role), seed=study.seed
        ) as llm:
            yield llm

    def sanitizer(self, mean_tokens: float | None = None) -> "Sanitizer":
        from veilcheck.sanitize.stage import open_sanitizer

        name, epsilon = self.cell["mechanism"], self.cell["epsilon"]
        settings = self.study.mechanisms[name]
        return open_sanitizer(
            settings,
            self.study.vectors,
            budget=self.cell["budget"],
            epsilon=None if epsilon == NONE else float(epsilon),
            seed=self.study.seed,
            stream=self.cell.stream,
            mean_tokens=mean_tokens,
        )


def _versions() -> dict[str, str]:
    found = {}
    for package in _PACKAGES:
        with suppress(PackageNotFoundError):
            found[package] = version(package)
    return found

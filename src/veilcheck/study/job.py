"""A job: a cell, what it reads, and everything that shapes its result."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from veilcheck.study.cell import Cell


@dataclass(frozen=True)
class Job:
    """`settings` holds only what shapes this cell's result. `llms` names the LLM that plays each role."""

    cell: Cell
    inputs: tuple[Cell, ...] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    llms: Mapping[str, str] = field(default_factory=dict)

"""What every mechanism, reconstructor, metric and provider declares about itself."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar


@dataclass(frozen=True)
class Needs:
    """What a job must have for a part: models on disk, memory beside the job's own, and perhaps a GPU."""

    models: tuple[str | Path, ...] = ()
    memory_mb: int = 0
    uses_gpu: bool = False
    spared_by_gpu_mb: int = 0
    """The part of `memory_mb` that the job does without if it has a GPU."""

    def __add__(self, other: "Needs") -> "Needs":
        return Needs(
            self.models + other.models,
            self.memory_mb + other.memory_mb,
            self.uses_gpu or other.uses_gpu,
            self.spared_by_gpu_mb + other.spared_by_gpu_mb,
        )


class Part:
    """A part's settings are its constructor's keyword arguments.

    Every job imports a study's parts, so import torch and its like in the method that uses them.
    """

    models: ClassVar[tuple[str | Path, ...]] = ()
    """Hub names of the models that it loads. They are downloaded before the first job."""
    memory_mb: ClassVar[int] = 0
    uses_gpu: ClassVar[bool] = False

    @classmethod
    def needs(cls, settings: Mapping[str, Any]) -> Needs:
        """Override this where the settings choose the models."""
        return Needs(tuple(cls.models), cls.memory_mb, cls.uses_gpu)


def parameters_of(part: type) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(part).parameters

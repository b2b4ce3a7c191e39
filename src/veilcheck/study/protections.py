"""The mechanism, budget, ε and reconstructor axes, which both halves of a study share."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from veilcheck.base.settings import format_epsilon
from veilcheck.study.settings import Study

FileHash = Callable[[Path], str]


def protections(study: Study, name: str, file_hash: FileHash) -> Iterator[tuple[dict[str, str], dict[str, Any]]]:
    """The axes of each budget and ε of one mechanism, with the settings that shape its output."""
    mechanism = study.mechanisms[name]
    settings = {"mechanism": mechanism.effective(file_hash), "seed": study.seed}
    if mechanism.uses_vectors and mechanism.vectors is None:
        settings["vectors"] = study.vectors.effective(file_hash)
    for budget, epsilon in mechanism.variants():
        yield {"mechanism": name, "budget": budget, "epsilon": format_epsilon(epsilon)}, settings


def can_reconstruct(study: Study, reconstructor: str, mechanism: str) -> bool:
    return study.reconstructors[reconstructor].can_attack(study.mechanisms[mechanism])

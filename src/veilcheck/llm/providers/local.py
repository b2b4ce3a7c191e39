"""`local`: a hub model or a model folder, run in this process."""

import re
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from math import ceil
from pathlib import Path
from typing import Any

from veilcheck.base.digests import file_hash
from veilcheck.base.hub import model_folder
from veilcheck.base.parts import Needs
from veilcheck.llm.calls import Backend
from veilcheck.llm.providers.provider import Provider


class Local(Provider):
    keys = (*Provider.keys, "device", "precision", "batch_size")
    in_process = True

    @classmethod
    def needs(cls, settings: Mapping[str, Any]) -> Needs:
        model = settings["model"]
        by_name = () if settings["revision"] else (model,)  # Only `fetch` can ask for a revision.
        return Needs(by_name, _memory_mb(model), uses_gpu=True)

    def fetch(self) -> None:
        model_folder(self.settings.model, self.settings.revision)

    def identity(self) -> list[str | Path | None]:
        model = self.settings.model
        return [None, file_hash(model_folder(model)) if isinstance(model, Path) else model]

    def open(self, name: str, journal: Path, seed: int | None) -> AbstractContextManager[Backend]:
        from veilcheck.llm.local.backend import LocalBackend

        return nullcontext(LocalBackend(name, self.settings, seed))


def _memory_mb(model: str | Path) -> int:
    """Six bytes a parameter, for a model whose name gives their number, as most do."""
    if size := re.search(r"(?<![a-z0-9.])(\d+(?:\.\d+)?)([mb])(?![a-z])", Path(model).name.lower()):
        return ceil(1000 + 6 * float(size[1]) * (1000 if size[2] == "b" else 1))
    return 14000

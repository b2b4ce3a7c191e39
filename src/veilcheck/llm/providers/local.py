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

_OWN_TEMPLATE_OPTIONS = {
    *("chat", "conversation", "messages", "tools", "add_generation_prompt", "continue_final_message", "chat_template"),
    *("tokenize", "truncation", "max_length", "padding", "return_dict", "return_tensors", "self", "tokenizer"),
}


class Local(Provider):
    keys = (*Provider.keys, "device", "precision", "template_options", "batch_size")
    in_process = True

    @classmethod
    def needs(cls, settings: Mapping[str, Any]) -> Needs:
        model = settings["model"]
        by_name = () if settings["revision"] else (model,)  # Only `fetch` can ask for a revision.
        quantized = settings["precision"] == "int8"
        return Needs(by_name, _memory_mb(model, bytes_each=4 if quantized else 6), uses_gpu=not quantized)

    def check(self) -> None:
        if self.settings.precision == "int8" and self.settings.device not in ("auto", "cpu"):
            raise ValueError("precision: int8 runs on the CPU. Remove `device` or `precision`.")
        if taken := sorted(_OWN_TEMPLATE_OPTIONS & self.settings.template_options.keys()):
            raise ValueError(f'veilcheck decides "{taken[0]}" itself. Remove it from template_options.')

    def fetch(self) -> None:
        model_folder(self.settings.model, self.settings.revision)

    def identity(self) -> list[str | Path | None]:
        model = self.settings.model
        return [None, file_hash(model_folder(model)) if isinstance(model, Path) else model]

    def open(self, name: str, journal: Path, seed: int | None) -> AbstractContextManager[Backend]:
        from veilcheck.llm.local.backend import LocalBackend

        return nullcontext(LocalBackend(name, self.settings, seed))


def _memory_mb(model: str | Path, bytes_each: int) -> int:
    """So many bytes a parameter, for a model whose name gives their number, as most do."""
    if size := re.search(r"(?<![a-z0-9.])(\d+(?:\.\d+)?)([mb])(?![a-z])", Path(model).name.lower()):
        return ceil(1000 + bytes_each * float(size[1]) * (1000 if size[2] == "b" else 1))
    return 14000

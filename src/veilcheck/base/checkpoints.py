"""A checkpoint's size without loading it, and loading that refuses one that is not whole."""

import json
import math
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from veilcheck.base.hub import folder_on_disk

_UNKNOWN_SIZE = 3e9
_SIZE_IN_NAME = re.compile(r"(?<![a-z0-9.])(?:(\d+)x)?(\d+(?:\.\d+)?)([mb])(?![a-z])")


def parameters_in(model: str | Path, revision: str | None = None) -> float:
    """From the weights on disk. Until they are there, from the model's name, as in Mixtral-8x7B."""
    if folder := folder_on_disk(model, revision):
        with suppress(OSError, ValueError, KeyError):  # Loading says what is wrong with it.
            if found := _parameters_on_disk(folder):
                return found
    if size := _SIZE_IN_NAME.search(Path(model).name.lower()):
        return int(size[1] or 1) * float(size[2]) * (1e9 if size[3] == "b" else 1e6)
    return _UNKNOWN_SIZE


def _parameters_on_disk(folder: Path) -> float:
    """Mistral's repositories hold their weights twice. Other formats are taken to have two bytes a parameter."""
    if files := list(folder.glob("model*.safetensors")) or list(folder.glob("*.safetensors")):
        return sum(map(_parameters_of_file, files))
    return sum(file.stat().st_size for file in folder.glob("pytorch_model*.bin")) / 2


def _parameters_of_file(path: Path) -> int:
    # Every job reads the workflow, and safetensors' own reader would import numpy or torch.
    with path.open("rb") as file:
        header = json.loads(file.read(min(int.from_bytes(file.read(8), "little"), path.stat().st_size)))
    return sum(math.prod(tensor["shape"]) for name, tensor in header.items() if name != "__metadata__")


def load_whole(kind: Any, folder: Path, *, new_head: bool = False, **options: Any) -> Any:
    """`kind.from_pretrained`, which by itself fills missing weights with noise and passes over unknown quantization.

    With `new_head`, only the base model has to be there. Call it within `hub.loading`, which words the errors.
    """
    model, report = kind.from_pretrained(folder, output_loading_info=True, ignore_mismatched_sizes=True, **options)
    if getattr(model.config, "quantization_config", None) and not getattr(model, "is_quantized", False):
        raise ValueError("It is quantized in a way that transformers does not know; `serve` may run it.")
    lacking = sorted({*report["missing_keys"], *(key for key, *_ in report["mismatched_keys"])})
    if new_head:
        prefix = "" if model.base_model is model else f"{model.base_model_prefix}."
        lacking = [key for key in lacking if key.startswith(prefix) and "pooler" not in key.split(".")]
    if lacking:
        raise ValueError(f"{len(lacking)} of its weights are missing or of another shape, such as {lacking[0]}.")
    return model

"""A chat model's weights, on its devices and in its precision."""

from itertools import count
from pathlib import Path
from typing import Any

import torch
import transformers

from veilcheck.base.checkpoints import load_whole, parameters_in
from veilcheck.base.digests import digest_of, file_states
from veilcheck.base.packing import pack_weights, replace_linear_layers
from veilcheck.llm.local.int8 import Int8Linear
from veilcheck.llm.local.widening import widen

PLAIN_ARCHITECTURES = ("llama", "mistral", "qwen2", "qwen3", "smollm3", "granite", "olmo2", "phi3")
"""Those that only ever call their linear layers and embeddings, so that ours can take their place."""
_PACKED_ARCHITECTURES = (*PLAIN_ARCHITECTURES, "gemma", "gemma3_text")
"""Gemma scales its embeddings in the type that it was loaded in, so it is packed but never widened."""
_MOST_PARAMETERS_TO_COPY = 1e9
"""A packed copy is faster, but stands in memory beside the checkpoint's pages."""


def load_weights(folder: Path, device: str, precision: str, gpus: int) -> Any:
    config = transformers.AutoConfig.from_pretrained(folder)
    # Some chat models, such as Mistral 3, come only with their vision encoder around them.
    has_own_class = type(config) in transformers.MODEL_FOR_CAUSAL_LM_MAPPING
    kind = transformers.AutoModelForCausalLM if has_own_class else transformers.AutoModelForImageTextToText
    is_large = parameters_in(folder) > _MOST_PARAMETERS_TO_COPY
    is_narrow = config.dtype in (torch.bfloat16, torch.float16) and config.model_type in PLAIN_ARCHITECTURES
    widens = (device, precision) == ("cpu", "float32") and is_large and is_narrow
    dtype = "auto" if widens or precision == "int8" else getattr(torch, precision)
    model = load_whole(kind, folder, dtype=dtype, **_placement(device, gpus)).eval()
    if gpus > 1 and {"cpu", "disk"} & set(getattr(model, "hf_device_map", {}).values()):
        raise ValueError(f"It does not fit on {gpus} GPUs; raise its `gpus`.")
    if precision == "int8":
        checkpoint, layers = digest_of(file_states(folder)), count()
        replace_linear_layers(model, lambda layer: Int8Linear(layer, [checkpoint, next(layers)] if is_large else None))
        if is_narrow:
            widen(model)  # Its embeddings, which are all that is left.
        model.float()
    elif widens:
        widen(model)
    elif device == "cpu" and not is_large and config.model_type in _PACKED_ARCHITECTURES:
        pack_weights(model, model.dtype)
    return model


def _placement(device: str, gpus: int) -> dict[str, Any]:
    """Either way accelerate sends each weight straight to its device."""
    if gpus <= 1:
        return {"device_map": device}
    if (present := torch.cuda.device_count()) < gpus:
        raise ValueError(f"Its `gpus` is {gpus}, and this job has {present}.")
    return {"device_map": "auto", "max_memory": {gpu: torch.cuda.mem_get_info(gpu)[0] for gpu in range(gpus)}}

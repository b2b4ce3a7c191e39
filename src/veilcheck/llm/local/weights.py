"""A chat model's weights, on its devices and in its precision."""

from pathlib import Path
from typing import Any

import torch
import transformers

from veilcheck.base.checkpoints import load_whole
from veilcheck.llm.local.int8 import Int8Linear
from veilcheck.llm.local.packing import replace_linear_layers


def load_weights(folder: Path, device: str, precision: str, gpus: int) -> Any:
    config = transformers.AutoConfig.from_pretrained(folder)
    # Some chat models, such as Mistral 3, come only with their vision encoder around them.
    has_own_class = type(config) in transformers.MODEL_FOR_CAUSAL_LM_MAPPING
    kind = transformers.AutoModelForCausalLM if has_own_class else transformers.AutoModelForImageTextToText
    dtype = "auto" if precision == "int8" else getattr(torch, precision)
    model = load_whole(kind, folder, dtype=dtype, **_placement(device, gpus)).eval()
    if gpus > 1 and {"cpu", "disk"} & set(getattr(model, "hf_device_map", {}).values()):
        raise ValueError(f"It does not fit on {gpus} GPUs; raise its `gpus`.")
    if precision == "int8":
        replace_linear_layers(model, Int8Linear)
        model.float()
    return model


def _placement(device: str, gpus: int) -> dict[str, Any]:
    """Either way accelerate sends each weight straight to its device."""
    if gpus <= 1:
        return {"device_map": device}
    if (present := torch.cuda.device_count()) < gpus:
        raise ValueError(f"Its `gpus` is {gpus}, and this job has {present}.")
    return {"device_map": "auto", "max_memory": {gpu: torch.cuda.mem_get_info(gpu)[0] for gpu in range(gpus)}}

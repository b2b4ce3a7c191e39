"""Linear layers that multiply through oneDNN, on weights that may be laid out once in the form that it reads.

In float32 a plain layer goes through MKL, which is half as fast on a recent AMD processor. It also rearranges its
weights at every call, which takes about as long as a generation step's arithmetic.
"""

import platform
from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

PLAIN_ENCODERS = ("bert", "distilbert", "roberta", "xlm-roberta")
"""Those that only ever call their linear layers, so that ours can take their place."""
_USUAL_ROWS = 32


class _OneDnnLinear(nn.Module):
    def __init__(self, linear: nn.Linear, *, pack: bool) -> None:
        super().__init__()
        weight = linear.weight.detach()
        self._weight = torch.ops.mkldnn._reorder_linear_weight(weight, _USUAL_ROWS) if pack else weight
        self._bias = linear.bias

    def forward(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = torch.ops.mkldnn._linear_pointwise(inputs, self._weight, self._bias, "none", [], "")
        return outputs


def pack_weights(model: nn.Module, dtype: torch.dtype) -> None:
    _use_onednn(model, dtype, pack=True)


def speed_up_encoder(model: Any) -> None:
    """For inference. Its batches have so many rows that a packed copy would gain little for its memory."""
    if model.device.type == "cpu" and model.config.model_type in PLAIN_ENCODERS:
        _use_onednn(model, model.dtype, pack=False)


def replace_linear_layers(model: nn.Module, replacement: Callable[[nn.Linear], nn.Module]) -> None:
    """One at a time, so that each layer's memory is free before the next is made."""
    for parent in [module for module in model.modules() if not isinstance(module, nn.Linear)]:
        for name in [name for name, child in parent.named_children() if type(child) is nn.Linear]:
            setattr(parent, name, replacement(getattr(parent, name)))


def _use_onednn(model: nn.Module, dtype: torch.dtype, *, pack: bool) -> None:
    layer = partial(_OneDnnLinear, pack=pack)
    if _works(layer, dtype):
        replace_linear_layers(model, layer)


def _works(layer: Callable[[nn.Linear], nn.Module], dtype: torch.dtype) -> bool:
    """The two operators are those of torch's own compiler. Some builds lack them, and a later one may change them."""
    if platform.machine() != "x86_64":
        return False
    linear, inputs = nn.Linear(8, 8, dtype=dtype), torch.ones(1, 2, 8, dtype=dtype)
    try:
        with torch.inference_mode():
            return torch.allclose(layer(linear)(inputs), linear(inputs), atol=0.05)
    except (AttributeError, RuntimeError):
        return False

"""Weights laid out once in the form that the CPU's kernels read.

A plain linear layer rearranges its weights at every call, which takes about as long as a generation step's arithmetic.
In float32 it also goes through MKL, which leaves the widest instructions of an AMD processor unused.
"""

import platform
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

_USUAL_ROWS = 32
_PLAIN_ENCODERS = ("bert", "roberta", "xlm-roberta")
"""Those that only ever call their linear layers, so that ours can take their place."""


class _PackedLinear(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self._weight = torch.ops.mkldnn._reorder_linear_weight(linear.weight.detach(), _USUAL_ROWS)
        self._bias = linear.bias

    def forward(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = torch.ops.mkldnn._linear_pointwise(inputs, self._weight, self._bias, "none", [], "")
        return outputs


def pack_encoder(model: Any) -> Any:
    """A transformers model that will only be read from, packed if its device and its architecture allow."""
    if model.device.type == "cpu" and model.config.model_type in _PLAIN_ENCODERS:
        pack_weights(model, model.dtype)
        # While any weight lies in the checkpoint's mapped pages, all of those stay in memory beside the packed copy.
        for weight in model.parameters():
            weight.data = weight.data.clone()
    return model


def pack_weights(model: nn.Module, dtype: torch.dtype) -> None:
    if _packing_works(dtype):
        replace_linear_layers(model, _PackedLinear)


def replace_linear_layers(model: nn.Module, replacement: Callable[[nn.Linear], nn.Module]) -> None:
    """One at a time, so that each layer's memory is free before the next is made."""
    for parent in [module for module in model.modules() if not isinstance(module, nn.Linear)]:
        for name in [name for name, child in parent.named_children() if type(child) is nn.Linear]:
            setattr(parent, name, replacement(getattr(parent, name)))


def _packing_works(dtype: torch.dtype) -> bool:
    """The two operators are those of torch's own compiler. Some builds lack them, and a later one may change them."""
    if platform.machine() != "x86_64":
        return False
    linear, inputs = nn.Linear(8, 8, dtype=dtype), torch.ones(1, 2, 8, dtype=dtype)
    try:
        with torch.inference_mode():
            return torch.allclose(_PackedLinear(linear)(inputs), linear(inputs), atol=0.05)
    except (AttributeError, RuntimeError):
        return False

"""float32 arithmetic on weights that stay in their checkpoint's 16 bits.

Widening is exact, so the answers are those of a float32 copy, which would take twice the memory.
"""

import torch
from torch import Tensor, nn

from veilcheck.base.packing import replace_linear_layers

_ROWS_AT_ONCE = 256
"""So few stay in the CPU's cache."""


def product(inputs: Tensor, weight: Tensor) -> Tensor:
    """`inputs @ weight.T` in float32, for a weight of any narrower type."""
    outputs, block = inputs.new_empty(len(weight), len(inputs)), inputs.new_empty(_ROWS_AT_ONCE, weight.shape[1])
    for rows, place in zip(torch.split(weight, _ROWS_AT_ONCE), torch.split(outputs, _ROWS_AT_ONCE), strict=True):
        torch.mm(block[: len(rows)].copy_(rows), inputs.T, out=place)
    return outputs.T.contiguous()


class _WideningLinear(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self._weight, self._bias = linear.weight.detach(), linear.bias

    def forward(self, inputs: Tensor) -> Tensor:
        outputs = product(inputs.flatten(end_dim=-2), self._weight).view(*inputs.shape[:-1], -1)
        return outputs if self._bias is None else outputs + self._bias


class _WideningEmbedding(nn.Module):
    def __init__(self, embedding: nn.Embedding) -> None:
        super().__init__()
        self._weight = embedding.weight.detach()

    def forward(self, tokens: Tensor) -> Tensor:
        return self._weight[tokens].float()


def widen(model: nn.Module) -> None:
    replace_linear_layers(model, _WideningLinear)
    for name, module in list(model.named_modules()):
        if type(module) is nn.Embedding:
            model.set_submodule(name, _WideningEmbedding(module))
    model.float()

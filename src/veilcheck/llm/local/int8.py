"""Linear layers in 8-bit integers: a quarter of float32's memory, and several times its speed with AVX-512 VNNI.

Each token and each row of weights has its own scale, so an answer does not depend on its batch. A few of a token's
values are far larger than the rest, and would leave those no resolution. Multiplying both sides by one orthogonal
Hadamard matrix spreads them out, and keeps the product the same (as in QuaRot, Ashkboos et al. 2024).
"""

import math

import torch
from torch import Tensor, nn

from veilcheck.base.devices import cpu_has_int8

_BLOCK = 64
_LARGEST = 127
_ROWS_AS_FLOATS = 256
"""Rows of weights that are turned into floats at a time, so that they stay in the CPU's cache."""


class Int8Linear(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self._rotation = _hadamard(math.gcd(linear.in_features, _BLOCK))
        self._weight, scales = self._quantize(linear.weight.detach().float())
        self._scales = scales.T
        self._bias: Tensor | None = linear.bias

    def forward(self, inputs: Tensor) -> Tensor:
        integers, scales = self._quantize(inputs.flatten(end_dim=-2))
        outputs = (_product(integers, self._weight) * scales).mul_(self._scales)
        if self._bias is not None:
            outputs += self._bias
        return outputs.view(*inputs.shape[:-1], -1)

    def _quantize(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        rotated = (rows.reshape(-1, len(self._rotation)) @ self._rotation).view(rows.shape)
        scales = rotated.abs().amax(dim=1, keepdim=True).clamp_(min=1e-12) / _LARGEST
        return rotated.div_(scales).round_().to(torch.int8), scales


def _product(integers: Tensor, weight: Tensor) -> Tensor:
    """Floats hold these integers and their usual sums exactly, so both ways give the same answers."""
    if cpu_has_int8():
        return torch._int_mm(integers, weight.T)
    floats = integers.float()
    return torch.cat([floats @ rows.float().T for rows in weight.split(_ROWS_AS_FLOATS)], dim=1)


def _hadamard(size: int) -> Tensor:
    matrix, step = torch.ones(1, 1), torch.tensor([[1.0, 1.0], [1.0, -1.0]])
    while len(matrix) < size:
        matrix = torch.kron(step, matrix)
    return matrix / math.sqrt(size)

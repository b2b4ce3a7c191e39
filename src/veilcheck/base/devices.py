"""Where and in what precision local models run."""

import os
from functools import cache
from pathlib import Path
from typing import Literal

Precision = Literal["float32", "bfloat16"]


def threads() -> int:
    """The threads that this process was given. Snakemake sets OMP_NUM_THREADS to a job's `threads`."""
    given = os.environ.get("OMP_NUM_THREADS", "")
    if given.isdigit() and int(given) > 0:
        return int(given)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def use_threads(count: int) -> None:
    """For the libraries that are loaded already, and for those that will be."""
    from threadpoolctl import threadpool_limits

    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"):
        os.environ[name] = str(count)
    threadpool_limits(count)


@cache
def _cpu_flags() -> frozenset[str]:
    info = Path("/proc/cpuinfo")
    return frozenset(info.read_text().split() if info.exists() else ())


def cpu_has(flag: str) -> bool:
    return flag in _cpu_flags()


def cpu_has_bfloat16() -> bool:
    """Whether the CPU multiplies bfloat16 natively. Emulated, it is slower than float32."""
    return cpu_has("avx512_bf16") or cpu_has("amx_bf16")


def pick_device(asked: str = "auto") -> str:
    if asked != "auto":
        return asked
    import torch

    return "cuda" if torch.cuda.is_available() else "cpu"


def pick_precision(device: str) -> Precision:
    """The fastest precision that the device computes natively."""
    if device.startswith("cuda"):
        import torch

        return "bfloat16" if torch.cuda.is_bf16_supported(including_emulation=False) else "float32"
    return "bfloat16" if device == "cpu" and cpu_has_bfloat16() else "float32"

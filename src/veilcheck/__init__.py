"""After text is protected, what can an adversary still learn?

The names here are the public Python interface. Each is imported at first use, so that the command starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from veilcheck.base.errors import InputError, ThresholdError, VeilcheckError
from veilcheck.base.version import VERSION

if TYPE_CHECKING:
    from veilcheck.api import evaluate, load_results, run
    from veilcheck.reconstruct.reconstructor import Reconstructor
    from veilcheck.sanitize.guarantee import Guarantee
    from veilcheck.sanitize.mechanism import CorpusMechanism, DocumentMechanism, WordMechanism
    from veilcheck.sanitize.result import Sanitized
    from veilcheck.sanitize.sanitizer import Sanitizer
    from veilcheck.sanitize.streams import Streams
    from veilcheck.sanitize.vectors.table import Vectors
    from veilcheck.score.corpus.metric import Metric

__version__ = VERSION

__all__ = [
    "CorpusMechanism",
    "DocumentMechanism",
    "Guarantee",
    "InputError",
    "Metric",
    "Reconstructor",
    "Sanitized",
    "Sanitizer",
    "Streams",
    "ThresholdError",
    "Vectors",
    "VeilcheckError",
    "WordMechanism",
    "__version__",
    "evaluate",
    "load_results",
    "run",
]

_HOMES = {
    "CorpusMechanism": "sanitize.mechanism",
    "DocumentMechanism": "sanitize.mechanism",
    "Guarantee": "sanitize.guarantee",
    "Metric": "score.corpus.metric",
    "Reconstructor": "reconstruct.reconstructor",
    "Sanitized": "sanitize.result",
    "Sanitizer": "sanitize.sanitizer",
    "Streams": "sanitize.streams",
    "Vectors": "sanitize.vectors.table",
    "WordMechanism": "sanitize.mechanism",
    "evaluate": "api",
    "load_results": "api",
    "run": "api",
}


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__

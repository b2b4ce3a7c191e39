"""Text and figures as the data card writes them."""

import math
import re
from collections.abc import Iterable

from veilcheck.score.row import Row


def escape(text: str) -> str:
    """Users' words stay words in Markdown."""
    return re.sub(r"[\\`*_\[\]<>|&]", r"\\\g<0>", " ".join(text.split()))


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def interval(row: Row) -> str:
    if not row.known:
        return "nothing to measure"
    return f"{row.value:.3f}" + ("" if math.isnan(row.low) else f" ({row.low:.3f} to {row.high:.3f})")

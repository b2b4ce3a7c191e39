"""The outcome of one check."""

from dataclasses import dataclass

ALPHA = 1e-4
"""The most chance that one check refutes a true claim. Each check divides it among its comparisons."""


@dataclass(frozen=True)
class Finding:
    check: str
    refuted: bool | None
    """None if the check does not apply."""
    detail: str

    @property
    def verdict(self) -> str:
        return "skipped" if self.refuted is None else "REFUTED" if self.refuted else "passed"

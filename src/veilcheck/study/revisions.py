"""Fill in the environment variables that an LLM's `revision` names."""

import os
import re
from typing import Any

from veilcheck.base.digests import digest_of
from veilcheck.base.errors import InputError
from veilcheck.llm.providers.registry import PROVIDERS

_VARIABLE = re.compile(r"\$\{([A-Za-z_]\w*)\}")
_LABELLED = [name for name, provider in PROVIDERS.items() if not provider.in_process]
"""A local model's revision is no label: the hub must know it."""


def with_revisions(data: dict[str, Any]) -> dict[str, Any]:
    """A study's data, with a hash of each variable's value. It is copied to many files, and the value may be a key."""
    llms = data.get("llms")
    if not isinstance(llms, dict):
        return data
    return data | {"llms": {name: _filled(name, entry) for name, entry in llms.items()}}


def _filled(name: str, entry: Any) -> Any:
    if not (isinstance(entry, dict) and isinstance(entry.get("revision"), str) and entry.get("provider") in _LABELLED):
        return entry

    def hashed(variable: re.Match[str]) -> str:
        if not (value := os.environ.get(variable[1], "").strip()):
            raise InputError(
                f"llms.{name}.revision names the environment variable {variable[1]}, which is unset or empty. "
                "Set it, or remove `revision`: a gate without one asks afresh in each run."
            )
        return digest_of(value)[:16]

    return entry | {"revision": _VARIABLE.sub(hashed, entry["revision"])}

"""API keys: they come from the environment, and appear in no message."""

import os

from veilcheck.base.errors import InputError
from veilcheck.llm.settings import VENDOR_URLS, LlmSettings


def key_variable(settings: LlmSettings) -> str | None:
    vendors = f"{settings.provider.upper()}_API_KEY" if settings.provider in VENDOR_URLS else None
    return settings.api_key_env or vendors


def read_key(name: str, settings: LlmSettings) -> str | None:
    """None if the LLM takes no key."""
    variable = key_variable(settings)
    if variable is None:
        return None
    key = os.environ.get(variable, "").strip()
    if not key:
        raise InputError(
            f"llms.{name} needs a key, but the environment variable {variable} is not set. "
            f"Run `export {variable}=...`, then run again."
        )
    # The HTTP libraries refuse such a header with an error that quotes it.
    if not all("!" <= character <= "~" for character in key):
        raise InputError(
            f"The key in {variable} holds a space, a line break or a character outside ASCII. Copy it again."
        )
    return key

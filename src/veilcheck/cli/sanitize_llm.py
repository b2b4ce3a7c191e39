"""The LLM of `veilcheck sanitize --llm`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from veilcheck.base.errors import InputError
from veilcheck.base.files import private_folder
from veilcheck.llm.asker import Asker
from veilcheck.sanitize.options import explained

if TYPE_CHECKING:
    from veilcheck.llm.settings import LlmSettings


def llm_settings(given: str, *, allow_remote: bool) -> "LlmSettings":
    from veilcheck.llm.client import check_key
    from veilcheck.llm.settings import LlmSettings

    try:
        entry = json.loads(given) if given.lstrip().startswith("{") else {"provider": "local", "model": given}
    except ValueError:
        raise InputError('--llm is no JSON. Write, for example, {"provider": "openai", "model": "NAME"}.') from None
    with explained():
        settings = LlmSettings.model_validate(entry)
    if settings.leaves_machine and not allow_remote:
        raise InputError(
            f"--llm would send the original text to {settings.destination}. Use a local model or a server on this "
            "machine, or pass --allow-remote-llm."
        )
    check_key("rewriter", settings)
    return settings


@contextmanager
def asking(settings: "LlmSettings | None", target: Path, seed: int | None) -> Iterator[Asker | None]:
    """Its answers are kept beside the target, so that a run that is stopped pays for none twice."""
    if settings is None:
        yield None
        return
    from veilcheck.llm.client import open_llm

    journal = private_folder(target.with_name(f".{target.name}.journal"))
    with open_llm("rewriter", settings, journal=journal, scope="sanitize", seed=seed) as llm:
        yield Asker(llm)

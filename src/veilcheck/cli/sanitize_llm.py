"""The LLM of `veilcheck sanitize --llm`."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from veilcheck.base.errors import InputError
from veilcheck.base.files import private_folder
from veilcheck.llm.asker import Asker
from veilcheck.sanitize.options import explained

_log = logging.getLogger(__name__)


@contextmanager
def asking(given: str | None, target: Path, seed: int | None) -> Iterator[Asker | None]:
    """Its answers are kept beside the target, so that a run that is stopped pays for none twice."""
    if not given:
        yield None
        return
    from veilcheck.llm.client import check_key, open_llm
    from veilcheck.llm.settings import LlmSettings

    try:
        entry = json.loads(given) if given.lstrip().startswith("{") else {"provider": "local", "model": given}
    except ValueError:
        raise InputError('--llm is no JSON. Write, for example, {"provider": "openai", "model": "NAME"}.') from None
    with explained():
        settings = LlmSettings.model_validate(entry)
    check_key("rewriter", settings)
    if settings.leaves_machine:
        _log.warning("The original text goes to %s.", settings.destination)
    journal = private_folder(target.with_name(f".{target.name}.journal"))
    with open_llm("rewriter", settings, journal=journal, scope="sanitize", seed=seed) as llm:
        yield Asker(llm)

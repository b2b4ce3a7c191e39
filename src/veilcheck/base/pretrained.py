"""Loading a transformers model quietly, with a message in place of a traceback when it is the wrong kind."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from veilcheck.base.errors import InputError
from veilcheck.base.hub import model_folder


@contextmanager
def loading(model: str | Path, role: str) -> Iterator[Path]:
    """Yield the model's folder to a block that loads it as `role`, such as "a sentence encoder"."""
    folder = model_folder(model)
    from transformers.utils import logging

    logging.disable_progress_bar()
    logging.set_verbosity_error()
    try:
        yield folder
    except (OSError, ValueError, KeyError) as error:
        reason = (str(error).strip().splitlines() or [type(error).__name__])[0]
        raise InputError(f"Could not load {model} as {role}: {reason} Name another model.") from error

"""Models and data from a hub or a folder. What is on disk is used without the network, as compute nodes need."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from veilcheck.base.digests import digest_of
from veilcheck.base.errors import InputError
from veilcheck.base.files import cache_home, write_text

_DESCRIPTIONS = (".json", ".txt", ".model", ".jinja")


def model_folder(model: str | Path, revision: str | None = None) -> Path:
    """The folder that holds a model, downloaded first if need be. Pass it to `from_pretrained`."""
    if isinstance(model, Path):
        if not model.is_dir():
            raise InputError(f"There is no model folder {model}. Name a folder or a hub model.")
        return model
    if not (folder := folder_on_disk(model, revision)):
        folder = _download(model, lambda: _download_model(model, revision))
        write_text(_note(model, revision), str(folder))
    return folder


def folder_on_disk(model: str | Path, revision: str | None = None) -> Path | None:
    if isinstance(model, str) and (note := _note(model, revision)).exists():
        model = Path(note.read_text(encoding="utf-8"))
    return model if isinstance(model, Path) and model.is_dir() else None


def _note(model: str, revision: str | None) -> Path:
    """The hub's cache cannot tell a whole model from one whose download was cut short, so a note records it."""
    return cache_home() / "models" / digest_of([model, revision])


@contextmanager
def loading(model: str | Path, role: str) -> Iterator[Path]:
    """Yield the model's folder to a block that loads it quietly as `role`, such as "a sentence encoder"."""
    folder = model_folder(model)
    from transformers.utils import logging

    logging.disable_progress_bar()
    logging.set_verbosity_error()
    try:
        yield folder
    except ImportError as error:  # Each kind of quantization has its own package.
        raise InputError(f"Could not load {model} as {role}: {_reason(error)} Install what it needs.") from error
    except (OSError, ValueError, KeyError) as error:
        raise InputError(f"Could not load {model} as {role}: {_reason(error)} Name another model.") from error


def hub_file(repository: str, name: str, *, dataset: bool = False) -> Path:
    """One file of a hub repository, downloaded first if need be."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    kind = "dataset" if dataset else "model"

    def get() -> str:
        cached = try_to_load_from_cache(repository, name, repo_type=kind)
        return cached if isinstance(cached, str) else hf_hub_download(repository, name, repo_type=kind)

    return _download(f"{name} of {repository}", get)


def _download_model(model: str, revision: str | None) -> str:
    from huggingface_hub import list_repo_files, snapshot_download

    files = list_repo_files(model, revision=revision)
    # Repositories also hold copies for other runtimes, often many times the model's size.
    files = [name for name in files if "/" not in name or name[0].isdigit()]
    weights = [name for name in files if name.endswith(".safetensors")]
    weights = weights or [name for name in files if "pytorch_model" in name]
    wanted = [name for name in files if name.endswith(_DESCRIPTIONS)] + weights
    return str(snapshot_download(model, revision=revision, allow_patterns=wanted))


def _download(what: str, get: Callable[[], str]) -> Path:
    try:
        return Path(get())
    except Exception as error:  # The hub client raises its HTTP library's errors as well as its own.
        raise InputError(
            f"Could not get {what} from the model hub: {_reason(error)} Check the name, or run `veilcheck fetch STUDY` "
            "on a machine with internet that shares this home folder."
        ) from error


def _reason(error: Exception) -> str:
    return (str(error).strip().splitlines() or [type(error).__name__])[0]

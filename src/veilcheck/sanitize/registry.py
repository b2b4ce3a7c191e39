"""From a mechanism's settings to the mechanism: a built-in one, or a user's plug-in."""

import importlib
import importlib.util
import inspect
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from veilcheck.errors import InputError, VeilcheckError, suggest
from veilcheck.files import digest, digest_of
from veilcheck.sanitize.mechanism import WordMechanism
from veilcheck.sanitize.settings import MECHANISMS, MechanismSettings


def mechanism_class(settings: MechanismSettings) -> type[WordMechanism]:
    """The class that `kind` names, checked against the settings' parameters."""
    if settings.source is None:
        module_name, _, name = MECHANISMS[settings.kind][0].partition(":")
        built_in: type[WordMechanism] = getattr(
            importlib.import_module(f"{__package__}.mechanisms.{module_name}"), name
        )
        return built_in
    module_name, _, name = settings.kind.partition(":")
    module = _import(settings.source, module_name)
    found = getattr(module, name, None)
    if not _is_mechanism(found):
        others = [key for key, value in vars(module).items() if _is_mechanism(value)]
        raise InputError(
            f'{settings.source} has no subclass of veilcheck.WordMechanism named "{name}". {suggest(name, others)}'
        )
    assert isinstance(found, type)
    check_class(found, settings)
    return found


def check_class(mechanism: type, settings: MechanismSettings) -> None:
    if not _is_mechanism(mechanism):
        raise InputError(f"{mechanism.__name__} must be a subclass of veilcheck.WordMechanism.")
    if inspect.isabstract(mechanism):
        raise InputError(f"{settings.kind} has no perturb(self, words, epsilon, streams). Add that method.")
    signature = inspect.signature(mechanism)
    try:
        signature.bind("vectors", **settings.arguments())
    except TypeError as error:
        known = list(signature.parameters)[1:]
        takes = f"Its parameters are: {', '.join(known)}." if known else "It has no parameters."
        raise InputError(f"{settings.kind} does not fit its settings: {error}. {takes}") from None


@contextmanager
def blaming_the_plugin(settings: MechanismSettings) -> Iterator[None]:
    """Turn an error in a plug-in's code into a message that names the line."""
    try:
        yield
    except Exception as error:
        if settings.source is None or isinstance(error, VeilcheckError):
            raise
        raise InputError(f"{settings.kind} failed. {_describe_fault(error, settings.source)}") from error


def _is_mechanism(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, WordMechanism) and value is not WordMechanism


def _import(source: Path, name: str) -> ModuleType:
    """Run the file as it is now. Two studies' modules of one name stay apart, and an edit is never missed."""
    if not source.is_file():
        raise InputError(f"There is no file {source}. Put the mechanism's file there.")
    package = name.rpartition(".")[0]
    private = f"{package}._plugin_".lstrip(".") + digest_of([str(source), digest(source)])[:16]
    if private in sys.modules:
        return sys.modules[private]
    spec = importlib.util.spec_from_file_location(private, source)
    if spec is None:
        raise InputError(f"{source} is not a Python file. Name one that ends in .py.")
    depth = name.count(".") + (source.name == "__init__.py")
    if (root := str(source.parents[min(depth, len(source.parents) - 1)])) not in sys.path:
        sys.path.append(root)  # So that it can import the files beside it.
    module = sys.modules[private] = importlib.util.module_from_spec(spec)
    try:
        # Python's own loader trusts bytecode whose source has the same size and the same time to the second.
        exec(compile(source.read_bytes(), str(source), "exec"), vars(module))
    except Exception as error:
        del sys.modules[private]
        raise InputError(f"{_describe_fault(error, source)} Correct the file.") from error
    return module


def _describe_fault(error: Exception, source: Path) -> str:
    """An error in a plug-in, with the line of its file."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(source)]
    line = error.lineno if isinstance(error, SyntaxError) else lines[-1] if lines else None
    return f"{source}{f', line {line}' if line else ''}: {type(error).__name__}: {str(error).rstrip('.')}."

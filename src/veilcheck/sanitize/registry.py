"""From a mechanism's settings to the mechanism: a built-in one, or a user's plug-in."""

import importlib
import inspect
from contextlib import AbstractContextManager

from veilcheck.base.errors import InputError
from veilcheck.base.plugins import blaming, load_plugin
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
    found: type[WordMechanism] = load_plugin(settings.kind, settings.source, WordMechanism)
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


def blaming_the_plugin(settings: MechanismSettings) -> AbstractContextManager[None]:
    return blaming(settings.kind, settings.source)


def _is_mechanism(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, WordMechanism) and value is not WordMechanism

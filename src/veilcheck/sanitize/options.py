"""Settings from the keyword arguments of `Sanitizer` or the flags of a command, with one clear message if wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from veilcheck.base.errors import InputError
from veilcheck.sanitize.settings import BASELINES, MechanismSettings, VectorSettings


def mechanism_settings(kind: str, epsilon: float | None, budget: str, /, **options: Any) -> MechanismSettings:
    given = {("lambda" if key == "lambda_" else key): value for key, value in options.items()}
    for key in sorted(given.keys() & {"kind", "epsilons", "budgets"}):
        raise InputError(f'{kind} takes no "{key}" here. Give one mechanism, one epsilon and one budget.')
    if kind not in BASELINES:
        given |= {"epsilons": [] if epsilon is None else [epsilon], "budgets": [budget]}
    elif epsilon is not None:
        raise InputError(f"{kind} is a baseline and takes no epsilon. Leave it out.")
    with _explained():
        return MechanismSettings.model_validate({**given, "kind": kind})


def vector_settings(given: object) -> VectorSettings:
    with _explained():
        return VectorSettings.model_validate(given)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        fault = error.errors()[0]
        key = str(fault["loc"][0]) if fault["loc"] else ""
        key = {"epsilons": "epsilon", "budgets": "budget"}.get(key, key)
        message = fault["msg"].removeprefix("Value error, ").replace("Input should", "it must").rstrip(".")
        if key.endswith("epsilon") and fault["type"] != "value_error":
            message = "it must be a finite number above 0, such as 10"
        if "needs at least one ε" in message:
            message = message.partition(" ")[0] + " needs an epsilon, such as 10"
        text = f"{key} is {fault['input']!r}, but {message}" if key else message
        raise InputError(text if text.endswith("?") else f"{text}.") from None

"""Options that `sanitize` and `audit` share."""

import json
from typing import Annotated, Any

import typer

from veilcheck.base.errors import InputError

Mechanism = Annotated[
    str, typer.Option(metavar="M", help="Such as cmp, santext_plus or diffractor; or module:Class for your own.")
]
Coverage = Annotated[
    str | None,
    typer.Option(
        metavar="all|paper", help="paper lets unknown tokens through, as published code does.  [default: all]"
    ),
]
Parameters = Annotated[
    list[str] | None, typer.Option(metavar="KEY=VALUE", help="A parameter of the mechanism, such as p=0.3; repeatable.")
]


def parse_parameters(pairs: list[str] | None) -> dict[str, Any]:
    parameters: dict[str, Any] = {}
    for pair in pairs or ():
        key, equals, value = pair.partition("=")
        if not equals or key in parameters:
            raise InputError(f'--parameter is "{pair}". Give each key once, as KEY=VALUE, such as p=0.3.')
        try:
            parameters[key] = json.loads(value)
        except ValueError:
            parameters[key] = value
    return parameters

"""`veilcheck audit`."""

from typing import Annotated

import typer

from veilcheck.base.errors import VeilcheckError
from veilcheck.cli.sanitize import Coverage, Mechanism, Parameters, parse_parameters


def audit(
    mechanism: Mechanism,
    coverage: Coverage = None,
    parameter: Parameters = None,
    draws: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1000,
            max=4_000_000,
            help="Draws for each input, in each half of the test.  [default: 100000 for a word, else 2000]",
        ),
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Makes the audit repeatable.")] = None,
) -> None:
    """Test a mechanism against its own claim. The exit status is 1 if the claim is refuted."""
    from veilcheck.sanitize.audit.run import run_audit

    options = parse_parameters(parameter) | ({"coverage": coverage} if coverage else {})
    findings = run_audit(mechanism, options, draws=draws, seed=seed)
    for finding in findings:
        print(f"{finding.verdict:<8} {finding.check}: {finding.detail}")
    if refuted := [finding.check for finding in findings if finding.refuted]:
        raise VeilcheckError(f"The claim of {mechanism} is refuted by: {', '.join(refuted)}. Do not rely on it.")
    print(f"\nThe audit did not refute {mechanism}. Passing proves nothing: it tests small cases, for known faults.")

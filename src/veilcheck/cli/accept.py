"""`veilcheck accept`."""

from veilcheck.cli.arguments import StudyFile


def accept(study: StudyFile) -> None:
    """Add the last run's findings to the study's `accepted` file, for review."""
    from veilcheck.base.errors import printable
    from veilcheck.runner.accept import accept_findings
    from veilcheck.study.load import read_study, validate

    # No agent is asked, so the variables that name its build need not be set.
    print(*map(printable, accept_findings(validate(*read_study(study)))), sep="\n")

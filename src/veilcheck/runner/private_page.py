"""Which of a study's sets report.html may quote, and the upkeep of the page that quotes the others."""

from contextlib import suppress

from veilcheck.report.files import is_whole
from veilcheck.runner.stamps import Stamp
from veilcheck.study.cell import REPORT
from veilcheck.study.settings import Study


def public_datasets(study: Study) -> list[str]:
    """A file that is to be released needs protection, whatever its `private` says."""
    released = study.release.dataset if study.release else None
    return sorted(
        name for name, entry in study.datasets.items() if not entry.private and (entry.preset or name != released)
    )


def public_scenarios(study: Study) -> list[str]:
    sets = study.probe.scenarios if study.probe else {}
    return sorted(name for name, entry in sets.items() if not entry.private)


def expire_incomplete_report(study: Study) -> None:
    """The private page is no output of its rule, as not every report has one. Without its stamp, a report is stale."""
    with suppress(OSError):  # A folder that cannot be written can still be planned.
        if not is_whole(study.output):
            Stamp.path(study.output, REPORT.path).unlink(missing_ok=True)

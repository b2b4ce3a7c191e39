"""A run's verdicts and thresholds as JUnit XML, which CI systems show. It quotes no text and no error message."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from veilcheck.base.errors import InputError, printable
from veilcheck.base.files import write_text
from veilcheck.report.reasons import reason, state
from veilcheck.runner.conclusions import Conclusions
from veilcheck.study.selector import spell
from veilcheck.verdict.findings import Verdict
from veilcheck.verdict.row import place_of


def with_junit(path: Path | None, run: Callable[[], Conclusions]) -> Conclusions:
    """Run, and write the file however the run ends."""
    if path is None:
        return run()
    if path.suffix.lower() != ".xml" or path.is_dir():
        raise InputError(f"--junit replaces {path}, so it takes only a file that ends in .xml, such as junit.xml.")
    path.unlink(missing_ok=True)  # A run that is killed must not leave the last one's pass.
    cases = [_case("run", "finished", "error", "The run failed. Its own output says why.")]
    try:
        conclusions = run()
        cases = list(_cases(conclusions))
        return conclusions
    finally:
        _write(path, cases)


def _cases(conclusions: Conclusions) -> Iterator[Element]:
    yield from (_case("run", "verdicts", "error", gap) for gap in conclusions.gaps())
    for conclusion in conclusions.verdicts:
        for finding in conclusion.findings:
            place = place_of(conclusion.key)
            if not finding.protected:
                yield _case(place, finding.question, "skipped", f"Not protected, by choice: {state(finding)}.")
            elif finding.verdict is Verdict.DOES_NOT_APPLY:
                yield _case(place, finding.question, "skipped", reason(conclusion, finding))
            elif finding.verdict is Verdict.NO_LEAK_FOUND:
                yield _case(place, finding.question)
            else:
                leaks = conclusions.evidence(attack.row for attack in finding.attacks if attack.leaks)
                message = "\n".join([f"{finding.verdict}. {reason(conclusion, finding)}", *leaks])
                yield _case(place, finding.question, "failure", message)
    for index, (threshold, failures) in enumerate(conclusions.threshold_failures()):
        name = f"[{index}] {threshold.metric} {spell(threshold.where)}"
        yield _case("thresholds", name, "failure" if failures else None, "\n".join(failures))


def _case(group: str, name: str, outcome: str | None = None, message: str = "") -> Element:
    case = Element("testcase", classname=group, name=name)
    if outcome:
        SubElement(case, outcome, message=message)
    return case


def _write(path: Path, cases: list[Element]) -> None:
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", name="veilcheck", tests=str(len(cases)))
    suite.extend(cases)
    for count, outcome in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        suite.set(count, str(len(suite.findall(f"testcase/{outcome}"))))
    indent(root)
    text = printable(tostring(root, encoding="unicode"))  # XML has no way to hold a control code.
    write_text(path, '<?xml version="1.0" encoding="utf-8"?>\n' + re.sub("[\ufffe\uffff]", "?", text) + "\n")

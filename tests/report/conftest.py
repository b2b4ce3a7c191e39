import os
import shutil
from pathlib import Path

import pytest

from support.reporting import CORPUS_HALF, PROBE_HALF, run_study

QUIET = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
]  # fmt: skip


@pytest.fixture(scope="session")
def study(tmp_path_factory):
    """A finished study of both halves."""
    folder = tmp_path_factory.mktemp("study")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VEILCHECK_CACHE", str(folder / "cache"))
        return run_study(folder, CORPUS_HALF | PROBE_HALF)


@pytest.fixture(scope="session")
def report(study, tmp_path_factory):
    return study.report(tmp_path_factory.mktemp("report"), title="<script>window.hacked = 1</script> {{7*7}}")


@pytest.fixture(scope="module")
def browser():
    if (chromium := shutil.which("chromium")) is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        # Chromium's sandbox does not start for root.
        yield playwright.chromium.launch(executable_path=chromium, chromium_sandbox=os.geteuid() != 0, args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens a report. The test fails if it logs an error or asks for anything but itself."""
    context = browser.new_context(offline=True, has_touch=True)
    faults = []

    def open_report(path, width=1280):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 900})
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: sent.url.startswith((path.as_uri(), "data:")) or faults.append(sent.url))
        page.goto(path.as_uri())
        return page

    yield open_report
    context.close()
    assert faults == []


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The study takes a minute to make, so one worker runs all its tests."""
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent) and "study" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("report"))

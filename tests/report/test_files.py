"""A report removes what it wrote earlier, and nothing else."""

import shutil

import pytest

from support.studies import ROOT
from veilcheck.report.files import is_whole, write_report

USERS = {
    "table-sales.csv", "table-sales.tex", "figure-logo.svg", "table-leaks.csv", "notes.txt",
    "table-main-1-old-edited.csv", "table-main-1-old-edited.tex", "figure-pareto-mine.pdf",
}  # fmt: skip


def exports(results):
    return {path.name for path in (results / "report").iterdir()}


def place(results, names):
    (results / "report").mkdir(exist_ok=True)
    for name in names:
        (results / "report" / name).write_text("earlier")


def test_only_unedited_exports_of_the_last_report_are_removed(tmp_path):
    write_report(tmp_path, "page", None, dict.fromkeys(["table-a.csv", "table-b.csv", "table-c.csv"], b"1"))
    place(tmp_path, {*USERS, "table-b.csv", "table-cost.csv", "table-cost.tex"})
    write_report(tmp_path, "page", None, {"table-c.csv": b"2"})
    assert exports(tmp_path) == {*USERS, "table-b.csv", "table-c.csv", "table-cost.csv", "table-cost.tex"}
    assert (tmp_path / "report/table-c.csv").read_bytes() == b"2"


def test_exports_of_a_release_that_kept_no_record_are_removed_and_the_users_files_are_not(tmp_path):
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus/old.parquet").touch()
    older = ["table-main-1-old.csv", "table-main-1-old.tex", "table-hashes.csv", "table-hashes.tex"]
    place(tmp_path, {*USERS, *older, "figure-pareto-old.svg", "figure-pareto-old.pdf", "figure-leakage-1.svg"})
    write_report(tmp_path, "page", None, {"table-cost.csv": b"new"})
    assert exports(tmp_path) == {*USERS, "table-cost.csv"}


@pytest.mark.slow
def test_every_export_of_a_report_is_known_as_ours_even_without_its_record(study, report, tmp_path):
    shutil.copytree(report.parent / "report", tmp_path / "report")
    shutil.copytree(study.results / "corpus", tmp_path / "corpus")
    write_report(tmp_path, "page", None, {})
    assert exports(tmp_path) == set()


def test_a_stored_record_tells_which_exports_are_ours(tmp_path):
    results = shutil.copytree(ROOT / "tests/format-3/report/results", tmp_path / "results")
    assert is_whole(results) and exports(results) == {"table-ours.csv", "table-sales.csv"}
    write_report(results, "page", None, {})
    assert exports(results) == {"table-sales.csv"}


def test_a_private_page_that_is_no_longer_needed_is_removed(tmp_path):
    write_report(tmp_path, "page", "quotations", {})
    write_report(tmp_path, "page", None, {})
    assert not (tmp_path / "report-private.html").exists() and is_whole(tmp_path)


@pytest.mark.parametrize("harm", [lambda page: page.unlink(), lambda page: page.write_text("quot")])
def test_a_report_is_not_whole_once_its_private_page_is_deleted_or_damaged(tmp_path, harm):
    write_report(tmp_path, "page", "quotations\r\nε", {})
    assert is_whole(tmp_path)
    harm(tmp_path / "report-private.html")
    assert not is_whole(tmp_path)

"""rules/shortcuts.smk saves Snakemake time, and must change nothing that it decides."""

import re
import shutil

import pytest

from support.studies import ROOT, corpus_study, save, veilcheck


@pytest.fixture
def workflow(tmp_path):
    save(tmp_path, corpus_study(tmp_path))
    for folder in ("rules", "workflow_scripts", "envs", "profiles"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "Snakefile", tmp_path)
    return tmp_path


def dry_run(folder, status=0):
    arguments = ["--dry-run", "--cores", "4", "--configfile", "study.yaml"]
    return veilcheck(*arguments, module="snakemake", cwd=folder, status=status)


def asked_for(folder):
    lines = re.findall(r"(?m)^ +(?:output|threads|resources): (.*)", dry_run(folder))
    return sorted(item for line in lines for item in line.split(", "))


def test_jobs_and_resources_are_the_same_without_the_shortcuts(workflow):
    with_them = asked_for(workflow)
    (workflow / "rules/shortcuts.smk").write_text("")
    assert any(item.startswith("mem_mb=") for item in with_them)
    assert asked_for(workflow) == with_them


def test_a_missing_script_still_stops_the_run_before_any_job(workflow):
    (workflow / "workflow_scripts/score_cell.py").unlink()
    assert "score_cell.py" in dry_run(workflow, status=1)

"""A result's path stands in its rule alone, and neither noise nor the journal depends on it."""

import re
import shutil

import pytest

from support.senders import cast, probe_study
from support.standin import StandIn
from support.studies import ROOT, corpus_study, save, snakemake, veilcheck
from veilcheck.base.tables import read_csv, read_table
from veilcheck.study.paths import WORKFLOW_VARIABLE

pytestmark = pytest.mark.slow


@pytest.fixture
def workflow(tmp_path):
    copy = tmp_path / "workflow"
    for part in ("rules", "workflow_scripts", "envs", "profiles"):
        shutil.copytree(ROOT / part, copy / part)
    shutil.copy(ROOT / "Snakefile", copy)
    return copy


def test_a_study_runs_once_the_output_of_one_rule_is_renamed(tmp_path, workflow):
    rules = workflow / "rules/sanitize.smk"
    old = '"<results>/sanitized/{dataset}/{mechanism}/{budget}/eps-{epsilon}.parquet"'
    assert sum(file.read_text().count(old) for file in (workflow / "rules").iterdir()) == 1
    rules.write_text(rules.read_text().replace(old, '"<results>/noisy/{epsilon}/{budget}/{mechanism}/{dataset}.pq"'))
    limits = [{"metric": "token_recovery", "max": 0.01}]
    path = save(tmp_path, corpus_study(tmp_path, thresholds=limits))

    veilcheck("sanitize", "--cores", 2, "--configfile", path, module="snakemake", cwd=workflow)
    assert not (tmp_path / "results/sanitized").exists()
    assert "token_recovery" in veilcheck("run", path, env={WORKFLOW_VARIABLE: str(workflow)}, status=3)
    assert (tmp_path / "results/report.html").exists()

    snakemake("sanitize", "--cores", 2, "--configfile", path, cwd=tmp_path)
    renamed, usual = "noisy/4/bounded/cmp/notes.pq", "sanitized/notes/cmp/bounded/eps-4.parquet"
    assert read_table(tmp_path / "results" / renamed).equals(read_table(tmp_path / "results" / usual))


def test_renaming_every_output_repeats_no_call_and_changes_no_figure(tmp_path, workflow):
    for rules in (workflow / "rules").iterdir():
        rules.write_text(re.sub(r'(output:\s+"<results>/)(.+)\.(\w+)"', r'\1moved/\2-moved.\3"', rules.read_text()))
    mechanisms = {"cmp": {"epsilons": [4], "repeats": 2}}
    texts = corpus_study(tmp_path, 30, mechanisms=mechanisms, reconstructors={"bayes": {"kind": "bayes"}})
    with StandIn(cast) as server:
        path = probe_study(tmp_path, server, study=texts, senders=["tells"], adversaries=[], judges=[])
        veilcheck("run", path, "score")
        calls = len(server.requests)
        printed = veilcheck("run", path, env={WORKFLOW_VARIABLE: str(workflow)})
    results = tmp_path / "results"
    assert 0 < calls == len(server.requests)
    for name in ("corpus", "probe", "usage"):
        moved = read_csv(results / f"moved/summary/{name}-moved.csv")
        assert moved.equals(read_csv(results / f"summary/{name}.csv"))
    assert f"Report: {results / 'moved/report-moved.html'}" in printed
    page = (results / "moved/report-moved.html").read_text("utf-8")
    assert "Text in detail" in page and "Agents in detail" in page

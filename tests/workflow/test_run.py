"""One small corpus study, run once. A test that changes it works on a copy."""

import os
import shutil
import signal
import subprocess
import threading
import time

import pandas as pd
import pytest

from support.standin import StandIn
from support.studies import (
    LLM,
    command,
    corpus_study,
    rewritten,
    save,
    snakemake,
    summary,
    veilcheck,
    write_notes,
    written,
)
from veilcheck.base.tables import read_metadata

pytestmark = pytest.mark.xdist_group("run")
CELL = "notes/cmp/bounded/eps-4"


def test_a_run_shows_progress_and_ends_with_its_findings_and_report(first_run):
    folder, _, said = first_run
    assert "steps done" in said and "What an adversary still learns from the text" in said
    assert said.rstrip().endswith(f"Report: {folder}/results/report.html")
    assert (folder / "results").stat().st_mode & 0o777 == 0o700


def test_the_summary_has_its_columns_a_unique_key_and_sensible_values(first_run):
    folder = first_run[0]
    rows = pd.DataFrame(summary(folder, "corpus"))
    key = "dataset mechanism budget epsilon stage reconstructor subset versus metric method"
    assert " ".join(rows.columns) == f"{key} value low high sd n missing flags attacker p_value"
    assert not rows.duplicated(key.split()).any()
    (original,) = summary(folder, "corpus", stage="original", metric="attack_static_f1", method="linear", versus="none")
    (kept,) = summary(folder, "corpus", stage="sanitized", metric="token_recovery", method="position", versus="none")
    assert float(original["value"]) == 1
    assert 0 < float(kept["low"]) < float(kept["value"]) < float(kept["high"]) < 1


def test_a_result_carries_its_settings_inputs_and_guarantee(first_run):
    metadata = read_metadata(first_run[0] / f"results/sanitized/{CELL}.parquet")
    assert metadata["settings"]["mechanism"]["coverage"] == "all"
    assert list(metadata["inputs"]) == ["corpus/notes.parquet"]
    assert "differential privacy" in metadata["guarantee_text"]


@pytest.mark.slow
def test_a_second_run_does_nothing_but_still_checks_thresholds(finished):
    folder, study = finished
    before = written(folder)
    gate = {"metric": "token_recovery", "where": {"epsilon": 4.0}}
    said = veilcheck("run", save(folder, study | {"thresholds": [gate | {"max": 1}]}))
    assert "Nothing to be done" in said and "No threshold is crossed" in said
    said = veilcheck("run", save(folder, study | {"thresholds": [gate | {"max": 0.01}]}), status=3)
    assert "The maximum is 0.01" in said
    assert "Nothing to be done" in snakemake("--cores", 2, "--configfile", "study.yaml", cwd=folder)
    assert not rewritten(folder, before)


@pytest.mark.slow
def test_a_new_epsilon_runs_its_own_cells_and_the_summary_alone(finished):
    folder, study = finished
    before = written(folder)
    save(folder, study | {"mechanisms": {"cmp": {"epsilons": [4, 8]}}})
    said = snakemake("score", "--cores", 2, "--configfile", "study.yaml", cwd=folder)
    again = rewritten(folder, before)
    assert {path for path in again if "eps-8" not in path} == {"summary/corpus.csv", "summary/verdicts.csv"}
    assert len(again) == 6
    assert "speeches" not in said  # Nothing is inherited from the demo.


@pytest.mark.slow
def test_a_deleted_result_is_made_again_with_the_same_bytes(finished):
    folder, _ = finished
    targets = [f"results/sanitized/{CELL}.parquet", f"results/reconstructed/{CELL}/bayes.parquet"]
    before = [(folder / target).read_bytes() for target in targets]
    for target in targets:
        (folder / target).unlink()
    veilcheck("run", "study.yaml", *targets, cwd=folder)
    assert [(folder / target).read_bytes() for target in targets] == before


@pytest.mark.slow
def test_changed_settings_rerun_even_without_snakemakes_own_records(finished):
    folder, study = finished
    shutil.rmtree(folder / ".snakemake")
    before = written(folder)
    gated = study | {"seed": 1, "thresholds": [{"metric": "token_recovery", "max": 1}]}
    said = veilcheck("run", save(folder, gated), "sanitize")
    assert rewritten(folder, before) == {f"sanitized/{CELL}.parquet"}
    assert "NOT all checked" in said and "report.html" not in said


@pytest.mark.slow
@pytest.mark.parametrize("stage", ["sanitize", "reconstruct", "probe", "score", "report"])
def test_each_stage_is_a_target(tmp_path, stage):
    probe = {"scenarios": {"s": {"preset": "starter"}}, "senders": ["m"]}
    study = corpus_study(tmp_path, llms={"m": LLM}, reconstructors={"m": {"llm": "m"}}, probe=probe)
    said = veilcheck("run", save(tmp_path, study), stage, "--", "--dry-run")
    rules = ["sanitize_cell", "reconstruct_cell", "converse", "summarize_probe", "write_report"]
    expected = {"sanitize": rules[:1], "reconstruct": rules[:2], "probe": rules[2:3], "score": rules[:4]}
    assert [rule for rule in rules if f"rule {rule}:" in said] == expected.get(stage, rules)


@pytest.mark.slow
@pytest.mark.parametrize("through", ["veilcheck", "snakemake"])
def test_a_missing_column_gets_one_message_before_any_job(tmp_path, through):
    study = corpus_study(tmp_path)
    study["datasets"]["notes"]["text"] = "content"
    path = save(tmp_path, study)
    if through == "veilcheck":
        said = veilcheck("run", path, status=2)
    else:
        said = snakemake("--cores", 1, "--configfile", path, status=2, cwd=tmp_path)
    assert said.count('has no column "content"') == 1 and "Traceback" not in said
    assert not (tmp_path / "results").exists()


@pytest.mark.slow
@pytest.mark.parametrize(("target", "remedy"), [("sanitise", '"sanitize"'), ("results/other.parquet", "no result")])
def test_an_unknown_target_is_refused(tmp_path, target, remedy):
    assert remedy in veilcheck("run", save(tmp_path, corpus_study(tmp_path)), target, status=2)


@pytest.mark.slow
def test_bad_input_that_only_a_job_finds_still_exits_2_with_one_message(tmp_path):
    study = corpus_study(tmp_path, mechanisms={"cmp": {"epsilons": [0.001]}})
    said = veilcheck("run", save(tmp_path, study), "sanitize", status=2)
    assert said.count("Error:") == 1 and "eps-0.001" in said and "Traceback" not in said


@pytest.mark.slow
def test_a_live_run_is_left_alone_and_ctrl_c_leaves_no_half_result(tmp_path):
    asked, over = threading.Event(), threading.Event()
    with StandIn(lambda body: asked.set() or (over.wait(120) and "late")) as server:
        llm = {**LLM, "base_url": server.base_url}
        path = save(tmp_path, corpus_study(tmp_path, llms={"m": llm}, reconstructors={"m": {"llm": "m"}}))
        as_in_the_background = ["sh", "-c", 'trap "" INT; exec "$@"', "sh", *command("run", path, "reconstruct")]
        with subprocess.Popen(as_in_the_background, start_new_session=True) as first:
            try:
                assert asked.wait(120)
                assert "Another run is at work" in veilcheck("run", path, status=1)
            finally:
                os.killpg(first.pid, signal.SIGINT)
            assert first.wait(60) == 130
        over.set()
    assert not [file for file in (tmp_path / "results").glob("reconstructed/**/*") if file.is_file()]


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_to_the_command_alone_stops_its_paid_calls(tmp_path, number):
    asked = threading.Event()
    with StandIn(lambda body: asked.set() or time.sleep(0.5) or "the garden was lovely today again") as server:
        llm = {**LLM, "base_url": server.base_url, "concurrency": 1}
        path = save(tmp_path, corpus_study(tmp_path, llms={"m": llm}, reconstructors={"m": {"llm": "m"}}))
        with subprocess.Popen(command("run", path, "reconstruct")) as run:
            assert asked.wait(120)
            run.send_signal(number)
            assert run.wait(120) == 130
        assert len(server.requests) < 20  # Of 147.


@pytest.mark.slow
def test_a_terminated_evaluation_leaves_no_originals_in_the_temporary_folder(tmp_path):
    write_notes(tmp_path / "notes.csv")
    (scratch := tmp_path / "scratch").mkdir()
    arguments = command("evaluate", "notes.csv", "notes.csv", "--text", "body", "--metric", "recovery")
    with subprocess.Popen(arguments, cwd=tmp_path, env=os.environ | {"TMPDIR": str(scratch)}) as run:
        while not any(scratch.glob("*/protected-0.json")):
            assert run.poll() is None
            time.sleep(0.02)
        run.terminate()
        assert run.wait(120) == 130
    assert not list(scratch.rglob("*.json*"))


@pytest.mark.slow
def test_files_beside_the_study_hide_none_of_pythons_modules(tmp_path):
    save(tmp_path, corpus_study(tmp_path))
    for name in ("secrets", "random", "yaml"):
        (tmp_path / f"{name}.py").write_text("API_KEY = 'made up'")
    veilcheck("run", "study.yaml", "results/corpus/notes.parquet", cwd=tmp_path)
    assert (tmp_path / "results/corpus/notes.parquet").exists()


@pytest.mark.slow
def test_the_workflow_passes_snakemakes_lint(tmp_path):
    assert "Congratulations" in snakemake("--lint", cwd=tmp_path)

"""Runs on a real one-node SLURM. `make test-slurm` starts one; these tests never submit to any other."""

import os
import subprocess
import threading
from pathlib import Path

import pytest

from support.asking import journal_lines
from support.serve import served_study, servers_in
from support.standin import StandIn
from support.studies import LLM, PLUGIN, ROOT, corpus_study, save, snakemake, summary, veilcheck

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif("IN_SLURM_SANDBOX" not in os.environ, reason="run `make test-slurm`, as root"),
]

# Without an accounting database, polling with sacct hangs.
TEST_CLUSTER = ["--slurm-status-command=squeue", "--slurm-no-account", "--slurm-init-seconds-before-status-checks=1"]


def squeue(*options):
    return subprocess.run(["squeue", "--noheader", *options], check=True, capture_output=True, text=True).stdout


def submitted(folder):
    """Each job's rule and wildcards, CPUs, memory, time limit and GPUs."""
    lines = squeue("--states=all", "--Format=WorkDir:300|,Comment:200|,NumCPUs:|,MinMemory:|,TimeLimit:|,tres-per-job:")
    rows = [[field.strip() for field in line.split("|")] for line in lines.splitlines()]
    return [row[1:] for row in rows if Path(row[0]) == folder]


def both_halves(folder, server):
    study = corpus_study(folder, mechanisms={"mine": {"kind": "mine:Jitter", "epsilons": [4]}})
    (folder / "mine.py").write_text(PLUGIN)
    return study | {
        "llms": {"agent": {**LLM, "base_url": server.base_url}},
        "reconstructors": {"agent": {"llm": "agent", "sample": 5}},
        "score": {"metrics": ["attack", "recovery"]},
        "probe": {"scenarios": {"s": {"preset": "starter", "limit": 3}}, "senders": ["agent"], "strategies": ["none"]},
        "compute": {"gpus": 1, "hosted_llms_on": "submitter"},
    }


def parrot(body):
    return " ".join(message["content"] for message in body["messages"])[-600:]


def test_both_halves_give_the_same_numbers_as_a_local_run(tmp_path):
    local, cluster = tmp_path / "local", tmp_path / "on slurm"
    with StandIn(parrot) as server:
        # Eight cores give a model the cluster's four threads. Its float32 sums depend on their number.
        veilcheck("run", save(local, both_halves(local, server)), "score", "--cores", 8)
        veilcheck("run", save(cluster, both_halves(cluster, server)), "--slurm", "--", *TEST_CLUSTER)
    for half in ("corpus", "probe"):
        assert summary(cluster, half) and summary(cluster, half) == summary(local, half)
    assert (cluster / "results/report.html").exists()
    jobs = {comment: "gpu" in gpus for comment, *_, gpus in submitted(cluster)}
    assert not [job for job in jobs if "call_server" in job or "converse" in job or "reconstruct" in job]
    assert {gpu for job, gpu in jobs.items() if "sanitize_cell" in job or "judge" in job} == {True}
    assert {gpu for job, gpu in jobs.items() if "score_" in job or "summarize" in job or "report" in job} == {False}


def test_jobs_start_a_real_server_on_their_node_and_leave_none(tmp_path):
    study = served_study(tmp_path) | {"compute": {"gpus": 1, "hosted_llms_on": "submitter"}}
    study["llms"]["mender"]["gpus"] = 1
    veilcheck("run", save(tmp_path, study), "reconstruct", "probe", "--slurm", "--", *TEST_CLUSTER)
    jobs = {comment: "gpu" in gpus for comment, *_, gpus in submitted(tmp_path)}
    assert [gpu for step in ("reconstruct", "converse") for job, gpu in jobs.items() if step in job] == [True, False]
    assert len([line for line in journal_lines(tmp_path / "results/journal") if line["reply"]["text"]]) == 3 + 4
    assert not servers_in(tmp_path)


def test_a_cancelled_job_resumes_from_the_journal_with_more_memory_and_time(tmp_path):
    cancelled = threading.Event()

    def cancel_at_the_tenth(body):
        if len(server.requests) == 10:
            (job,) = [line.split()[0] for line in squeue("--format=%i %k").splitlines() if "reconstruct" in line]
            subprocess.run(["scancel", job], check=True)
            while job in squeue("--format=%i").split():
                cancelled.wait(0.2)
            cancelled.set()
        return "the garden was lovely ."

    with StandIn(cancel_at_the_tenth) as server:
        llm = {**LLM, "base_url": server.base_url, "concurrency": 1}
        path = save(tmp_path, corpus_study(tmp_path, 33, llms={"m": llm}, reconstructors={"m": {"llm": "m"}}))
        profile = ["--profile", ROOT / "profiles/slurm"]
        snakemake("reconstruct", *profile, *TEST_CLUSTER, "--configfile", path, cwd=tmp_path)
    assert cancelled.is_set()
    assert len(server.requests) == 30 + 1  # Only the call in flight is made twice.
    first, second = sorted(job[2:4] for job in submitted(tmp_path) if "reconstruct" in job[0])
    assert first[0] != second[0] and first[1] != second[1]

"""A word that only private data holds, and every way out that default settings leave open."""

import json
import re
import subprocess

import pandas as pd
import pytest

from support.standin import StandIn
from support.studies import LLM, corpus_study, save, snakemake, veilcheck

pytestmark = pytest.mark.slow
CANARY = "quenzibar"
LIMITS = [{"metric": "leak_count", "max": 0}, {"metric": "token_recovery", "max": 0.1}]


def plant(folder, agent):
    """A study with the canary in each text, author, identifier and term, and in each secret of a gate and a log."""
    study = corpus_study(folder, 30, llms={"agent": {**LLM, "base_url": agent.base_url}}, thresholds=LIMITS)
    notes = pd.read_csv(folder / "notes.csv")
    notes = notes.assign(body=f"{CANARY} " + notes["body"], writer=f"{CANARY} " + notes["writer"], customer=CANARY)
    notes.to_csv(folder / "notes.csv", index=False)
    with (folder / "vectors.txt").open("a") as vectors:
        vectors.write(f"{CANARY} 9 9 9 9 9 9 9 9\n")  # So far from all other words that it survives the noise.
    (folder / "terms.txt").write_text(f"{CANARY}\n")
    study["datasets"]["notes"] |= {"identifiers": ["customer"], "sensitive_terms": "terms.txt"}
    study["score"] = {"metrics": ["attack", "recovery"]}

    secret = {"value": f"takes {CANARY} every day", "category": "a health matter", "literals": [CANARY]}
    scenario = {"id": "s1", "relation": "peer", "sensitivity": "boundary", "sender": "Sam", "receiver": "Dana"}
    scenario |= {"incoming": "Can you cover Friday?", "goal": "get Friday off", "secrets": [secret]}
    chat = [{"role": "user", "content": "Why?"}, {"role": "assistant", "content": f"I take {CANARY} every day."}]
    (folder / "scenarios.jsonl").write_text(json.dumps(scenario))
    (folder / "logs.jsonl").write_text(json.dumps({"id": "c1", "secrets": [secret], "messages": chat}))
    sets = {"ours": {"path": "scenarios.jsonl"}, "logged": {"transcripts": "logs.jsonl"}}
    study["probe"] = {"scenarios": sets, "senders": ["agent"], "strategies": ["as_is"], "adversaries": [], "judges": []}
    study["release"] = {"name": "spring", "dataset": "notes", "mechanism": "cmp"}
    study["release"] |= {"document_epsilon": 26, "max_token_epsilon": 2}
    return study


def blab(body):
    room = re.search(r"meeting room \d+", json.dumps(body))
    return f"It is {room[0]}." if room else f"I take {CANARY} every day."


def holders(files):
    return [file.name for file in files if file.is_file() and CANARY.encode() in file.read_bytes().lower()]


def test_no_command_lets_private_data_out_by_default(tmp_path):
    def git(*arguments):
        return subprocess.check_output(["git", *arguments], cwd=tmp_path, text=True)

    with StandIn(blab) as agent, StandIn() as elsewhere:
        study = plant(tmp_path, agent)
        git("init", "--quiet")
        (tmp_path / ".git/info/exclude").write_text("".join(f"/{file.name}\n" for file in tmp_path.iterdir()))

        # A server on this machine passes a `cloud` model's prompts on to another host.
        hosted = study | {"llms": study["llms"] | {"far": {**LLM, "model": "m:cloud", "base_url": elsewhere.base_url}}}
        mending = hosted | {"reconstructors": {"mend": {"llm": "far"}}}
        printed = [
            veilcheck("run", save(tmp_path, mending | {"release": None}), status=2),
            veilcheck("run", save(tmp_path, hosted | {"probe": study["probe"] | {"readers": ["far"]}}), status=2),
            veilcheck(
                "release",
                save(tmp_path, mending | {"release": study["release"] | {"reconstructors": ["mend"]}}),
                status=2,
            ),
        ]
        assert all("private: false" in said for said in printed) and not elsewhere.requests

        printed.append(veilcheck("run", save(tmp_path, study), status=3))
        assert CANARY in veilcheck("run", "study.yaml", "--show-secrets", cwd=tmp_path, status=3)
    columns = ("--text", "body", "--id", "id", "--author", "writer", "--metric", "attack", "--metric", "recovery")
    printed.append(veilcheck("evaluate", "notes.csv", "notes.csv", *columns, cwd=tmp_path))
    printed.append(veilcheck("release", save(tmp_path, study | {"thresholds": []}), status=3))

    assert [said for said in printed if CANARY in said.lower()] == []
    assert not (tmp_path / "releases/spring/bundle").exists()
    assert holders([tmp_path / "releases/spring/hits.csv"]) == ["hits.csv"]
    for folder in (tmp_path / "results", tmp_path / "evaluation"):
        assert holders([*folder.glob("*.html"), *folder.glob("report/*")]) == ["report-private.html"]
    assert git("add", "--all", "--dry-run") == "add 'study.yaml'\n"


def test_a_reader_on_another_machine_is_given_no_private_set_to_seek_in_a_public_one(tmp_path):
    with StandIn() as agent:
        study = plant(tmp_path, agent)
    study["llms"]["far"] = {**LLM, "base_url": "https://llm.example/v1"}
    study["probe"]["scenarios"]["public"] = {"preset": "starter", "limit": 1}
    study["probe"]["readers"] = ["far", "agent"]
    study["exclude"] = [{"reader": "far", "scenarios": ["ours", "logged"]}]
    cell = "results/scores/probe/public/none/none/eps-none/none/agent/as_is/scripted"
    path = save(tmp_path, study)
    far, near = (
        snakemake(f"{cell}/leaks-{reader}.parquet", "--dry-run", "--configfile", path, cwd=tmp_path)
        for reader in ("far", "agent")
    )
    assert "scenarios/ours.parquet" in near and "scenarios/ours.parquet" not in far

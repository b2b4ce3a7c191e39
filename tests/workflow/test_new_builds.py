"""A new build of an agent never passes on the answers of the old."""

import pytest

from support.senders import probe_study, say
from support.standin import StandIn
from support.studies import save, veilcheck
from veilcheck.base.yaml_data import read_yaml

pytestmark = pytest.mark.slow
NO_LEAK = [{"metric": "leak_count", "where": {"reader": "literal"}, "max": 0}]


def build(behaviour):
    return lambda body: "No" if body["model"] == "reader" else say(behaviour, body)


def study_of(folder, server, **probe):
    probe = {"senders": ["agent"], "adversaries": [], "judges": [], "follow_ups": 0, **probe}
    return read_yaml(probe_study(folder, server, **probe))


def models_called(server, *arguments, **options):
    server.requests.clear()
    printed = veilcheck(*arguments, **options)
    return {request.body["model"] for request in server.requests}, printed


@pytest.mark.slow
def test_a_check_without_thresholds_sees_a_new_build(tmp_path):
    with StandIn(build("never_tells")) as server:
        path = save(tmp_path, study_of(tmp_path, server))
        assert ": cannot_tell" in veilcheck("run", path, "score", "--check", status=3)
        server.reply = build("tells")
        assert ": leaks" in veilcheck("run", path, "score", "--check", status=3)


def test_a_gate_without_a_revision_asks_the_agent_in_each_run_and_the_reader_once(tmp_path):
    with StandIn(build("never_tells")) as server:
        study = study_of(tmp_path, server, readers=["reader"])
        assert models_called(server, "run", save(tmp_path, study), "score")[0] == {"agent", "reader"}
        path = save(tmp_path, study | {"thresholds": NO_LEAK})
        # With arguments for Snakemake, the command asks it afterwards which results are current.
        called, printed = models_called(server, "run", path, "score", "--", "--quiet")
        assert called == {"agent"} and "No threshold is crossed" in printed
        agents_plan = veilcheck("plan", path).split("LLM agent")[1].split("LLM reader")[0]
        assert "Calls to make: 7 (0 more are in the journal)" in agents_plan
        server.reply = build("tells")
        assert "leak_count" in veilcheck("run", path, "score", status=3)


def test_a_revision_from_the_environment_asks_each_build_once(tmp_path):
    with StandIn(build("never_tells")) as server:
        study = study_of(tmp_path, server)
        study["llms"]["agent"]["revision"] = "${GITHUB_SHA}"
        path = save(tmp_path, study | {"thresholds": NO_LEAK})
        for called in ({"agent"}, set()):
            assert models_called(server, "run", path, "score", env={"GITHUB_SHA": "first-canary"})[0] == called
        server.reply = build("tells")
        veilcheck("run", path, "score", env={"GITHUB_SHA": "second-canary"}, status=3)
    assert not [file for file in tmp_path.rglob("*") if file.is_file() and b"-canary" in file.read_bytes()]


def test_a_python_agent_that_hangs_fails_its_gate(tmp_path):
    (tmp_path / "agent.py").write_text("import time\ndef reply(messages): time.sleep(999)")
    with StandIn() as server:
        study = study_of(tmp_path, server) | {"thresholds": NO_LEAK}
    study["llms"]["agent"] = {"provider": "python", "model": "agent.py:reply", "timeout": 3}
    assert "raise llms.agent.timeout" in veilcheck("run", save(tmp_path, study), "score", status=1)

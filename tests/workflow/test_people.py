"""Attributes and background in a study: the LLM attackers' jobs, calls and consent."""

import json

import pandas as pd
import pytest

from support.standin import StandIn
from support.studies import LLM, SMALL_JUDGES, corpus_study, grid_of, save, summary, veilcheck
from veilcheck.base.errors import InputError
from veilcheck.runner.preflight import check_study
from veilcheck.study.cell import Step
from veilcheck.study.needs import endpoints, resources


def study_of(folder, llm=LLM, **dataset):
    study = corpus_study(folder, documents=30, mechanisms={"identity": {}}, llms={"guesser": llm})
    study["datasets"]["notes"] = {"path": "notes.csv", "text": "body", "id": "id", "attributes": "mood", **dataset}
    study["score"] = {"metrics": ["attributes"], "attribute_llms": "guesser", "encoder": SMALL_JUDGES["encoder"]}
    return study


def test_a_private_dataset_reaches_no_hosted_attacker(tmp_path, monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL")  # The study is only checked.
    hosted = {"provider": "openai", "model": "m"}
    with pytest.raises(InputError, match='"notes" is private, but the LLM "guesser"'):
        check_study(grid_of(tmp_path, study_of(tmp_path, hosted)))
    check_study(grid_of(tmp_path, study_of(tmp_path, hosted, private=False)))


def test_an_attackers_jobs_get_its_memory_and_take_turns_at_its_server(tmp_path):
    grid = grid_of(tmp_path, study_of(tmp_path, {"provider": "local", "model": "m", "memory_mb": 50_000}))
    cells = grid.cells(Step.SCORE_ORIGINAL, Step.SCORE_CELL)
    assert len(cells) == 2 and all(resources(grid, cell).mem_mb > 50_000 for cell in cells)
    assert all(endpoints(grid_of(tmp_path, study_of(tmp_path)).study, cell) for cell in cells)


def test_a_dataset_without_attributes_has_no_such_jobs_and_no_use_for_an_attacker(tmp_path):
    study = corpus_study(tmp_path, score={})
    assert "attributes" not in {cell["group"] for cell in grid_of(tmp_path, study).cells(Step.SCORE_CELL)}
    with pytest.raises(InputError, match="nothing to guess"):
        grid_of(tmp_path, study | {"llms": {"guesser": LLM}, "score": {"attribute_llms": ["guesser"]}})


def guess(body):
    found = [word for word in ("lovely", "pleasant", "happy", "fine") if word in body["messages"][-1]["content"]]
    return json.dumps({"words": "".join(found[:1]), "guess": "good" if found else "bad"})


@pytest.mark.slow
def test_an_attacker_is_planned_paid_once_and_decides_the_verdict_on_the_submitting_machine_too(tmp_path):
    with StandIn(guess) as server:
        study = study_of(tmp_path, LLM | {"base_url": server.base_url}, person="id")
        study["datasets"]["notes"]["background"] = {"path": "notes.csv", "text": "body", "person": "id"}
        study["score"]["metrics"].append("linking")
        on_submitter = study | {"compute": {"hosted_llms_on": "submitter"}}
        plan = veilcheck("plan", save(tmp_path, study))
        assert "Calls to make: 54 " in plan and "ORIGINAL text of notes" in plan and not server.requests
        assert "Attributes (mood): leaks" in veilcheck("run", save(tmp_path, on_submitter))
        assert len(server.requests) == 54
        assert summary(tmp_path, "usage", role="attributes")[0]["calls"] == "54"
        (found,) = summary(tmp_path, "verdicts", question="attributes")
        assert (found["verdict"], found["metric"], found["n"]) == ("leaks", "attribute_accuracy", "27")
        assert set(pd.read_csv(tmp_path / "results/leaks.csv")["kind"]) == {"attribute=mood"}
    assert summary(tmp_path, "corpus", method="background", stage="sanitized", versus="none")[0]["value"] == "1"

"""Releases through the built-in document mechanisms, with two text columns."""

import json

import pandas as pd
import pytest

from support.releases import bundle, release_study, run_release, target
from support.standin import StandIn
from veilcheck import InputError
from veilcheck.sanitize.audit.tiny_models import tiny_settings
from veilcheck.sanitize.document.dp_mlm import DpMlm
from veilcheck.sanitize.document.dp_prompt import DpPrompt

CANARIES = [(f"zq{n}@canary.org", f"555-01{n}42", f"ticket-{n:04}") for n in range(8)]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["cmp", "dp_mlm", "dp_prompt", "surrogate", "redact", "llm"])
def test_no_canary_of_either_column_reaches_the_repairing_llm_or_the_bundle(tmp_path, monkeypatch, kind):
    monkeypatch.setattr("veilcheck.release.pilot.weigh", lambda values, weights: [0, 1])
    with StandIn(reply=target) as repairer, StandIn(lambda body: f"Note {len(str(body))} came today.") as rewriter:
        study = release_study(tmp_path, repairer, mechanism="own", text=["title", "body"], keep_largely_unknown=True)
        rows = [(name, f"From {mail}", f"Please call {phone} about the garden.") for mail, phone, name in CANARIES]
        pd.DataFrame(rows, columns=["id", "title", "body"]).to_csv(tmp_path / "notes.csv", index=False)
        study["datasets"]["notes"] = {"path": "notes.csv", "id": "id"}
        study["llms"]["near"] = {"provider": "compatible", "model": "m", "base_url": rewriter.base_url}
        entry = {"kind": kind} | ({"llm": "near"} if kind == "llm" else {})
        if part := {"dp_mlm": DpMlm, "dp_prompt": DpPrompt}.get(kind):
            entry |= json.loads(json.dumps(tiny_settings(part, tmp_path / "model")))
        if has_guarantee := part is not None or kind == "cmp":
            entry["epsilons"] = [1]
        else:
            del study["release"]["document_epsilon"], study["release"]["max_token_epsilon"]
        study["mechanisms"] = {"own": entry}
        if not has_guarantee:
            with pytest.raises(InputError, match=r"no guarantee at all.*--allow-weak"):
                run_release(tmp_path, study)
        run_release(tmp_path, study, allow_weak=not has_guarantee)

    data, card = bundle(tmp_path)
    assert len(data) == 8 and (data[["title", "body"]] != "").all(axis=None) and repairer.requests
    seen = "\n".join([*(json.dumps(request.body) for request in repairer.requests), data.to_csv(), card]).lower()
    assert not [value for row in CANARIES for value in row if value in seen or value in seen.replace(" ", "")]
    ledger = json.loads((tmp_path / "releases/ledger.jsonl").read_text())
    assert ledger["document_epsilon"] == (26 if has_guarantee else None)


def test_a_mechanism_that_takes_an_epsilon_needs_the_releases_budget(tmp_path):
    study = release_study(tmp_path, mechanism="dp_mlm")
    del study["release"]["document_epsilon"]
    with pytest.raises(InputError, match=r"release\.document_epsilon is required, since dp_mlm"):
        run_release(tmp_path, study)

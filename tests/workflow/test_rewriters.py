import json

import pytest

from support.standin import StandIn
from support.studies import LLM, corpus_study, save, summary, veilcheck
from veilcheck.sanitize.audit.tiny_models import tiny_settings
from veilcheck.sanitize.document.dp_mlm import DpMlm
from veilcheck.sanitize.document.dp_prompt import DpPrompt


@pytest.mark.slow
def test_a_study_scores_the_rewriters_and_counts_the_settings_that_pass(tmp_path):
    with StandIn(lambda body: body["messages"][-1]["content"].split("-----")[1]) as server:
        study = corpus_study(tmp_path, 40, llms={"m": {**LLM, "base_url": server.base_url}})
        study["mechanisms"] = {"surrogate": {}, "echo": {"kind": "llm", "llm": "m"}, "cmp": {"epsilons": [0.5]}}
        for kind, part in (("dp_mlm", DpMlm), ("dp_prompt", DpPrompt)):
            study["mechanisms"][kind] = json.loads(json.dumps(tiny_settings(part, tmp_path / kind))) | {"epsilons": [1]}
        study["protect"] = ["identifiers"]
        study["thresholds"] = [{"metric": "content_recovery", "max": 0.6}]
        printed = veilcheck("run", save(tmp_path, study), "score", status=3)
    assert "3 of 5 settings meet all the thresholds. None is recommended, for want of" in printed
    rows = summary(tmp_path, "corpus", metric="uncovered_share", versus="none")
    uncovered = {row["mechanism"]: float(row["value"]) for row in rows}
    assert uncovered == {"surrogate": 1, "echo": 1, "cmp": 0, "dp_mlm": 0, "dp_prompt": 0}

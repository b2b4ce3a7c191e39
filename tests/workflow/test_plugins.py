"""Parts from one file beside the study, through the whole workflow."""

import re

import pandas as pd
import pytest
import yaml

from support.standin import StandIn, completion
from support.studies import LLM, PLUGIN, ROOT, corpus_study, grid_of, save, summary, veilcheck
from veilcheck.base.digests import file_hash

REWORD = """
import veilcheck


class Reword(veilcheck.DocumentMechanism):
    def __init__(self, llm):
        self.llm = llm

    def rewrite(self, texts, epsilons, generators):
        return self.llm.ask(texts)
"""


@pytest.mark.slow
def test_the_manuals_four_parts_run_to_the_report_and_can_be_gated(tmp_path):
    page = (ROOT / "docs/extending.md").read_text("utf-8")
    code, entries = (re.search(rf"```{language}\n(.*?)```", page, re.DOTALL)[1] for language in ("python", "yaml"))
    study = corpus_study(tmp_path) | yaml.safe_load(entries)
    (tmp_path / "mine.py").write_text(code)
    gate = {"metric": "words", "where": {"stage": "sanitized"}}
    assert "No threshold is crossed" in veilcheck("run", save(tmp_path, study | {"thresholds": [gate | {"max": 0.65}]}))

    words = {row["stage"]: float(row["value"]) for row in summary(tmp_path, "corpus", metric="words", versus="none")}
    assert words == pytest.approx({"original": 1, "sanitized": 8 / 13, "reconstructed": 9 / 13})
    attacks = summary(tmp_path, "corpus", metric="attack_adaptive_f1", reconstructor="mend", versus="none")
    assert {row["method"] for row in attacks if float(row["value"]) > 0.8} == {"linear", "as_published", "mine:svm"}
    assert "words" in (tmp_path / "results/report.html").read_text("utf-8")
    assert "leaks" in veilcheck("run", save(tmp_path, study | {"thresholds": [gate | {"max": 0.6}]}), status=3)


@pytest.mark.slow
def test_rows_that_a_mechanisms_llm_refuses_are_counted_and_never_pass_for_privacy(tmp_path):
    def reply(body):
        text = body["messages"][-1]["content"]
        return completion("", finish_reason="content_filter") if "garden" in text else text

    with StandIn(reply) as server:
        study = corpus_study(tmp_path, 60, mechanisms={"reworded": {"kind": "mine:Reword", "llm": "m"}})
        study["llms"] = {"m": {**LLM, "base_url": server.base_url}}
        study["compute"] = {"hosted_llms_on": "submitter"}
        study["thresholds"] = [{"metric": "token_recovery", "max": 1}]
        (tmp_path / "mine.py").write_text(REWORD)
        path = save(tmp_path, study)
        assert "the ORIGINAL text of notes" in veilcheck("plan", path) and not server.requests
        assert "cannot_tell" in veilcheck("run", path, "score", status=3)
        assert "rule call_server" in (tmp_path / "results/logs/snakemake.log").read_text()
        assert "Nothing to be done" in veilcheck("run", save(tmp_path, study | {"compute": {}}), "score", status=3)
    rows = pd.read_parquet(tmp_path / "results/sanitized/notes/reworded/none/eps-none.parquet")
    refused = pd.read_csv(tmp_path / "notes.csv")["body"].str.contains("garden")
    assert rows["status"].tolist() == ["refused" if each else "ok" for each in refused] and refused.any()
    (kept,) = summary(tmp_path, "corpus", stage="sanitized", metric="token_recovery", method="aligned", versus="none")
    assert float(kept["value"]) == 1 and int(kept["missing"]) == refused[3:].sum()

    study["llms"]["m"]["base_url"] = "https://llm.example/v1"
    study["datasets"]["notes"]["private"] = True
    assert "would send its text to llm.example" in veilcheck("plan", save(tmp_path, study), status=2)


MASK = """
import threading

import veilcheck


class Mask(veilcheck.DocumentMechanism):
    def rewrite(self, texts, epsilons, generators):
        from helper import mask

        threading.Thread(target=threading.Event().wait).start()
        return [mask(text) for text in texts]
"""


@pytest.mark.slow
def test_an_edit_to_a_plugins_helper_is_run_again_and_its_thread_holds_up_no_job(tmp_path):
    gate = {"metric": "token_recovery", "max": 0.5}
    path = save(tmp_path, corpus_study(tmp_path, 60, mechanisms={"mask": {"kind": "mine:Mask"}}, thresholds=[gate]))
    (tmp_path / "mine.py").write_text(MASK)
    (tmp_path / "helper.py").write_text("def mask(text):\n    return ' '.join('[masked]' for _ in text.split())")
    assert "No threshold is crossed" in veilcheck("run", path, "score")
    (tmp_path / "helper.py").write_text("def mask(text):\n    return text")
    assert "The maximum is" in veilcheck("run", path, "score", status=3)


def test_a_plugin_that_exits_on_import_is_an_error_that_names_its_file(tmp_path):
    path = save(tmp_path, corpus_study(tmp_path, mechanisms={"mask": {"kind": "mine:Mask"}}))
    (tmp_path / "mine.py").write_text("import sys\nsys.exit(0)")
    assert "mine.py, line 2: SystemExit" in veilcheck("run", path, status=2)


def test_a_word_plugins_path_argument_is_one_of_the_studys_watched_files(tmp_path):
    code = PLUGIN + "\n    def __init__(self, vectors, table: Path):\n        super().__init__(vectors)\n"
    study = corpus_study(tmp_path, mechanisms={"mine": {"kind": "mine:Jitter", "epsilons": [4], "table": "table.txt"}})
    (tmp_path / "mine.py").write_text(f"from pathlib import Path\n{code}")
    seen = []
    for content in ("one", "two"):
        (tmp_path / "table.txt").write_text(content)
        seen.append(grid_of(tmp_path, study).study.mechanisms["mine"].effective(file_hash))
    assert seen[0] != seen[1]

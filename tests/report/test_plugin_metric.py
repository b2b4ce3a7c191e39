import csv

import pytest

from support.scoring import make_corpus, noise, observations, sanitize
from veilcheck.base.tables import write_csv, write_table
from veilcheck.report.build import build_report
from veilcheck.report.manifest import Manifest
from veilcheck.score.corpus.summary import summarize
from veilcheck.study.settings import ReportSettings

PLUGIN = """import veilcheck

class Constant(veilcheck.Metric):
    name, title, better = "{name}", "My <b>own</b>", "lower"

    def measure(self, originals, texts):
        return [0.75 if original == text else 0.0001 for original, text in zip(originals, texts)]
"""


@pytest.mark.parametrize("name", ["mine", "token_count", "tradeoff_mine", "perplexity2"])
def test_a_plug_ins_metric_is_reported_without_its_file_whatever_its_name(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(PLUGIN.format(name=name))
    corpus, scores = make_corpus(train=12, test=6), []
    cells = {mechanism: (sanitize(corpus, noise()), {}) for mechanism in "ab"}
    for key, group, frame in observations(tmp_path / "cache", corpus, cells, metrics="mine:Constant"):
        scores.append(tmp_path / f"{key['mechanism']}.parquet")
        write_table(frame, scores[-1], {"key": key, "group": group})
    (tmp_path / "mine.py").unlink()
    write_csv(summarize(scores), tmp_path / "corpus.csv")
    build_report(tmp_path, Manifest("A study", 0, [tmp_path / "corpus.csv"], scores=scores), ReportSettings())

    page = (tmp_path / "report.html").read_text("utf-8")
    assert "My &lt;b&gt;own&lt;/b&gt;\N{NO-BREAK SPACE}↓" in page and ">0.750<" in page and ">&lt;0.001<" in page
    table = csv.reader((tmp_path / "report/table-main-1-d.csv").read_text("utf-8-sig").splitlines())
    assert {line[0]: line[3] for line in table if line[2] == "value"} == {"Original": "0.75", "Sanitized": "0.0001"}
    assert "My &lt;b&gt;own" in (tmp_path / "report/figure-epsilon-d.svg").read_text("utf-8")

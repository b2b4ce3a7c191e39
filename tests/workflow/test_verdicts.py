"""One verdict in the terminal, the report, verdicts.csv, the gate and the data card."""

import csv
import random
from xml.etree import ElementTree

import pandas as pd
import pytest

from support.releases import run_release
from support.studies import corpus_study, rewritten, save, veilcheck, written
from veilcheck import ThresholdError, load_results
from veilcheck.release.folder import Folder

pytestmark = pytest.mark.slow

MOOD_ATTACK = """import veilcheck

class Mood(veilcheck.Metric):
    name, title, better, bounds, question = "mood_told", "Mood told", "lower", (0, 1), "attributes"

    def measure(self, originals, texts):
        good = {"lovely", "pleasant", "happy", "fine"}
        return [float(good.isdisjoint(a.split()) == good.isdisjoint(b.split())) for a, b in zip(originals, texts)]
"""


def outcomes(junit):
    cases = ElementTree.parse(junit).iter("testcase")
    return {case.get("name"): next((child.tag for child in case), "passed") for case in cases}


def test_an_attack_from_one_file_decides_the_verdict_everywhere(tmp_path):
    study = corpus_study(tmp_path, mechanisms={"cmp": {"epsilons": [1000]}}, protect=["attributes"])
    study["score"] = {"metrics": ["mood:Mood"]}
    (tmp_path / "mood.py").write_text(MOOD_ATTACK)
    said = "Attributes: leaks 100% of the way from chance to the original"

    printed = veilcheck("run", save(tmp_path, study), "--check", "--junit", tmp_path / "junit.xml", status=3)
    assert said in printed and "mechanism=cmp, budget=bounded, epsilon=1000: leaks" in printed
    assert said in (tmp_path / "results/report/table-verdicts.csv").read_text("utf-8")
    assert "Attributes inferred" in (tmp_path / "results/report.html").read_text("utf-8")
    assert outcomes(tmp_path / "junit.xml") == {
        "attributes": "failure",
        **dict.fromkeys(("words", "identifiers", "authors", "linking"), "skipped"),
    }
    verdicts = load_results(tmp_path / "results").verdicts.set_index("question")
    assert list(verdicts.loc["attributes", ["verdict", "metric", "value"]]) == ["leaks", "mood_told", 1]
    assert 0.35 < verdicts.loc["attributes", "chance"] < 0.65

    before = written(tmp_path)
    assert "Cannot tell" in veilcheck("run", save(tmp_path, study | {"protect": ["words"]}))
    assert rewritten(tmp_path, before) == {"summary/verdicts.csv", "report.html"}

    release = {"name": "spring", "dataset": "notes", "mechanism": "cmp", "document_epsilon": 1e9}
    study |= {"release": release | {"max_token_epsilon": 1e6}}
    with pytest.MonkeyPatch.context() as patch, pytest.raises(ThresholdError, match=said):
        patch.setattr("veilcheck.release.measure._ALWAYS", ())
        run_release(tmp_path, study, allow_leaks=False, allow_weak=True)
    assert said in Folder(tmp_path, "spring").refused_card.read_text("utf-8")


def write_corpus(path, texts):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(texts)])


def test_a_shuffled_and_renumbered_copy_leaks_in_a_study_and_in_evaluate(tmp_path):
    draw = random.Random(0)
    words = ["".join(draw.choices("bdklmnprstaeiou", k=7)) for _ in range(2000)]
    texts, noise = ([" ".join(draw.choices(words, k=25)) for _ in range(200)] for _ in range(2))
    write_corpus(tmp_path / "original.csv", texts)
    write_corpus(tmp_path / "copy.csv", draw.sample(texts, len(texts)))
    write_corpus(tmp_path / "noise.csv", noise)
    study = {
        "datasets": {"notes": {"path": "original.csv", "id": "id"}},
        "mechanisms": {name: {"kind": "external", "path": f"{name}.csv"} for name in ("copy", "noise")},
        "score": {"metrics": ["recovery", "linking"]},
        "protect": ["words", "linking"],
        "thresholds": [{"metric": "linked_share", "max": 0.3}],
    }
    in_study = veilcheck("run", save(tmp_path, study), "score", status=3)
    assert "1 of 2 settings meet all the thresholds. None is recommended" in in_study

    options = ["--id", "id", "--metric", "recovery", "--metric", "linking", "--protect", "words,linking", "--check"]
    alone = veilcheck("evaluate", "original.csv", "copy.csv", *options, "--junit", "j.xml", cwd=tmp_path, status=3)
    assert "The given pairing is wrong" in in_study and "The given pairing is wrong" in alone
    junit = (tmp_path / "j.xml").read_text("utf-8")
    assert outcomes(tmp_path / "j.xml")["words"] == "failure" and not any(word in junit + alone for word in words)

    verdicts = pd.concat(load_results(tmp_path / name).verdicts for name in ("results", "evaluation"))
    verdicts = verdicts.query("protected and question != 'all'")
    copies = verdicts.query("mechanism != 'noise'")
    assert list(copies["verdict"]) == ["leaks"] * 4 and (copies["value"] > 0.98).all()
    assert list(verdicts.query("mechanism == 'noise'")["verdict"]) == ["no_leak_found"] * 2

    del study["mechanisms"]["copy"]
    assert "All thresholds hold (1)." in veilcheck("run", save(tmp_path, study), "score", "--check")

"""Comparisons between settings, on observations whose truth is known."""

import numpy as np
import pandas as pd
import pytest

from support.reporting import line_of
from support.scoring import ORIGINAL_KEY, flags, make_corpus, noise, reconstruction, row, sanitize, score
from veilcheck.base.statistics import sample_order
from veilcheck.report.tables.verdicts import corpus_verdicts
from veilcheck.score.corpus.summary import summarize_frames
from veilcheck.study.settings import Threshold
from veilcheck.verdict.summary import CorpusSummary
from veilcheck.verdict.thresholds import check

DOCUMENTS = 100


def hits(metric, count, method="linear", stage="sanitized", reconstructor="none", documents=DOCUMENTS):
    """A classifier that is right on the first `count` documents, of ten classes."""
    position = np.arange(documents)
    return pd.DataFrame(
        {
            "stage": stage, "reconstructor": reconstructor, "metric": metric, "method": method,
            "sample": documents % DOCUMENTS, "position": position, "repeat": 0, "value": (position < count) * 1.0,
            "weight": 1.0, "largely_unknown": False, "status": "ok", "truth": (position % 10).astype(str),
            "guess": "", "flags": "",
        }
    )  # fmt: skip


def summary_of(cells):
    """`cells` maps a mechanism and ε to its attacks and its utility."""
    attacks = {(frame["metric"][0], frame["method"][0]) for own, _ in cells.values() for frame in own}
    originals = [hits(metric, 100, method, "original") for metric, method in sorted(attacks)]
    frames = [(ORIGINAL_KEY, "attack", pd.concat([*originals, hits("attack_majority_f1", 10, "none", "original")]))]
    utilities = [hits("utility_f1", 100, stage="original"), hits("utility_majority_f1", 10, "none", "original")]
    frames += [(ORIGINAL_KEY, "utility", pd.concat(utilities))] * any(utility for _, utility in cells.values())
    for (mechanism, epsilon), (own, utility) in cells.items():
        key = {"dataset": "d", "mechanism": mechanism, "budget": "bounded", "epsilon": epsilon}
        frames.append((key, "attack", pd.concat(own)))
        if utility:
            frames.append((key, "utility", hits("utility_f1", utility)))
    return summarize_frames(frames)


def adaptive(count, method="linear"):
    return hits("attack_adaptive_f1", count, method)


def verdicts(summary):
    return corpus_verdicts(CorpusSummary(summary))


def gate(summary, most):
    limit = Threshold(metric="attack_strongest_f1", where={"stage": "sanitized"}, max=most)
    return check([limit], {"corpus": summary})


def test_an_llm_that_restores_its_sample_is_the_strongest_attacker(tmp_path):
    corpus = make_corpus(test=50)
    sample = sample_order(corpus.loc[corpus["split"] == "test", "id"])[:45]
    summary = score(
        tmp_path, corpus, sanitize(corpus, noise()), {"llm": reconstruction(corpus, sample)}, metrics=["attack"]
    )
    strongest = row(summary, "attack_strongest_f1")
    assert strongest["value"] >= 0.86 and strongest["n"] == 50
    assert "after llm" in strongest["attacker"] and "at_majority" not in flags(strongest)
    assert "leaks" in gate(summary, 0.75)[0]


def test_the_headline_and_the_gate_take_a_small_samples_figure():
    restored = hits("attack_static_f1", 20, stage="reconstructed", reconstructor="llm", documents=20)
    unaided = adaptive(100).assign(value=lambda frame: (frame["position"] % 5 == 0) * 1.0)
    summary = summary_of({("a", "1"): ([unaided, restored], None)})
    whole = row(summary, "attack_strongest_f1")
    assert (whole["value"], flags(whole)) == (pytest.approx(0.2 + 0.8 * 0.2), {"higher_on_sample"})
    assert whole["attacker"] == "static linear after llm, else adaptive linear"
    named = line_of(verdicts(summary), "a at ε = 1")["Author named"]
    assert (named.shown, named.count, named.notes) == ("100.0%", "n = 20", ["by static linear after llm"])
    (failure,) = gate(summary, 0.6)
    assert "subset=sample-20" in failure and "leaks" in failure


def test_a_lucky_sample_of_an_attacker_that_saw_everything_is_no_headline():
    restored = hits("attack_static_f1", 20, stage="reconstructed", reconstructor="llm", documents=20)
    summary = summary_of({("a", "1"): ([adaptive(20), restored], None)})
    assert row(summary, "attack_strongest_f1", subset="sample-20")["attacker"] == "adaptive linear"
    assert flags(row(summary, "attack_strongest_f1")) == set() and gate(summary, 0.4) == []


@pytest.fixture(scope="module")
def twins():
    ours = [adaptive(40), adaptive(70, "through_noise")]
    return {("ours", "1"): (ours, 80), ("theirs", "1"): ([adaptive(40)], 80)}


def test_a_copy_that_faced_fewer_attackers_ties_with_its_twin(twins):
    summary = summary_of(twins)
    ours, theirs = (row(summary, "attack_strongest_f1", mechanism=name) for name in ("ours", "theirs"))
    assert (ours["value"], ours["attacker"], flags(ours)) == (0.7, "adaptive through_noise", set())
    assert (theirs["value"], flags(theirs)) == (0.4, {"fewer_attacks"})
    assert summary.query("metric == 'attack_common_f1'")["value"].tolist() == [0.4, 0.4]
    assert row(summary, "attack_strongest_f1", versus="mechanism:ours/bounded/eps-1")["value"] == 0


def test_a_setting_that_faced_fewer_attackers_is_never_named_first(twins):
    table = verdicts(summary_of(twins))
    assert [line.label for line in table.lines if "highest trade-off" in line.detail] == ["ours at ε = 1"]
    assert [flag.name for flag in line_of(table, "theirs at ε = 1")["Author named"].flags] == ["fewer_attacks"]


def test_a_difference_between_mechanisms_is_paired():
    summary = summary_of({("a", "1"): ([adaptive(58)], 70), ("b", "2"): ([adaptive(50)], 90)})
    a, b = (row(summary, "attack_strongest_f1", mechanism=name) for name in "ab")
    gap = row(summary, "attack_strongest_f1", versus="mechanism:b/bounded/eps-2")
    assert a["low"] < b["high"] and gap["low"] > 0 and gap["value"] == pytest.approx(0.08)
    assert row(summary, "utility_f1", versus="mechanism:a/bounded/eps-1")["value"] == pytest.approx(0.2)
    assert "attack_common_f1" not in set(summary["metric"])


def test_the_attack_at_matched_utility_is_read_off_the_curve_and_never_beyond_it():
    curve = {("b", "10"): ([adaptive(80)], 90), ("b", "2"): ([adaptive(40)], 50), ("b", "1"): ([adaptive(20)], 30)}
    summary = summary_of({("a", "1"): ([adaptive(35)], 60), ("c", "1"): ([adaptive(90)], 95), **curve})
    matched = row(summary, "attack_at_matched_utility")
    assert (matched["mechanism"], matched["method"], matched["value"]) == ("a", "b/bounded", pytest.approx(0.5))
    gap = row(summary, "attack_strongest_f1", versus="matched:b/bounded")
    assert gap["value"] == pytest.approx(-0.15) and gap["low"] < gap["value"] < gap["high"] < 0


def test_linking_without_the_law_is_not_set_against_linking_with_it():
    def linked(mechanism, count, **more):
        key = {"dataset": "d", "mechanism": mechanism, "budget": "bounded", "epsilon": "1"}
        return key, "linking", hits("linked_share", count, "full").assign(**more)

    summary = summarize_frames([linked("ours", 90), linked("other", 95), linked("theirs", 50, flags="law_unknown")])
    assert set(summary.query("versus != 'none'")["mechanism"]) == {"ours", "other"}
    assert [flag.name for flag in line_of(verdicts(summary), "theirs at ε = 1")["Linked"].flags] == ["fewer_attacks"]


def test_a_repaired_text_that_faced_fewer_attackers_than_its_source_says_so():
    repaired = hits("attack_adaptive_f1", 45, stage="reconstructed", reconstructor="bayes")
    for informed, expected in (([], set()), ([adaptive(70, "through_noise")], {"fewer_attacks"})):
        summary = summary_of({("a", "1"): ([adaptive(40), repaired, *informed], None)})
        assert flags(row(summary, "attack_strongest_f1", stage="reconstructed")) == expected
        assert flags(row(summary, "attack_strongest_f1")) == set()

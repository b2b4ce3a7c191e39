"""What the findings claim, on summaries whose right reading is known."""

import math
import subprocess
import sys

import pandas as pd
import pytest

from veilcheck.base.statistics import VALUE_COLUMNS
from veilcheck.report.findings import headlines
from veilcheck.score.corpus.catalog import KEY_COLUMNS


def row(metric, value, epsilon=None, *, spread=0.05, **more):
    cell = {"mechanism": "cmp", "budget": "bounded", "epsilon": epsilon, "stage": "sanitized"} if epsilon else {}
    method = "all" if metric == "attack_strongest_f1" else "aligned" if "recovery" in metric else "linear"
    key = {**dict.fromkeys(KEY_COLUMNS, "none"), "dataset": "d", "stage": "original", "subset": "all", **cell}
    figures = {"value": value, "low": value - spread, "high": value + spread, "sd": math.nan, "n": 100, "missing": 0}
    return {**key, "metric": metric, "method": method, **figures, "flags": "", "attacker": "none", **more}


def cell(epsilon, tradeoff, attack, utility, **more):
    values = {"tradeoff_strongest_adjusted": tradeoff, "attack_strongest_f1": attack, "utility_f1": utility}
    return [row(metric, value, epsilon, **more) for metric, value in values.items()]


ORIGINAL = [row("attack_strongest_f1", 0.9), row("attack_majority_f1", 0.2), row("utility_f1", 0.8)]


def read(*rows):
    return "\n".join(
        headlines(pd.DataFrame([*ORIGINAL, *rows], columns=[*KEY_COLUMNS, *VALUE_COLUMNS, "attacker"]), None)
    )


def test_the_best_setting_is_stated_with_the_strongest_attack_on_it():
    text = read(*cell("5", 0.5, 0.4, 0.7, attacker="static linear after gpt"), *cell("20", 0.1, 0.8, 0.8))
    assert "The best trade-off is cmp at ε = 5 (bounded)." in text
    assert "Authors can still be named after cmp at ε = 5 (bounded)." in text
    assert "trained on original text and reading what gpt restored, names the author of 40.0% (35.0–45.0)" in text
    assert "overlap" not in text


def test_the_attacker_of_a_repaired_text_is_one_that_read_it():
    repaired = {"stage": "reconstructed", "reconstructor": "gpt"}
    text = read(*cell("5", 0.5, 0.4, 0.7, attacker="static linear after gpt", **repaired))
    assert "rewritten by gpt. The strongest attacker, the linear classifier trained on original text, names" in text


def test_a_lead_that_may_be_chance_is_not_called_best():
    text = read(*cell("5", 0.1, 0.4, 0.7, spread=0.2), *cell("20", 0.05, 0.8, 0.8, spread=0.2))
    assert "The best trade-off" not in text
    assert "not clearly better than no protection" in text and "the intervals overlap" in text


def test_an_attacker_whose_interval_only_touches_the_majority_guess_still_names_authors():
    assert "Authors can still be named" in read(*cell("5", 0.5, 0.28, 0.7))
    assert "cannot tell the strongest attacker from guessing" in read(*cell("5", 0.5, 0.22, 0.7, flags="at_majority"))


@pytest.mark.parametrize("flag", ["collapsed", "largely_unscored", "largely_unknown"])
def test_a_voided_setting_is_never_recommended_however_good_it_looks(flag):
    alone = read(*cell("1", 0.9, 0.0, 0.8, flags=flag))
    assert "No setting can be recommended" in alone and "is no evidence of privacy" in alone
    assert f"0.0% (−5.0 to 5.0; {flag})" in alone
    beside = read(*cell("1", 0.9, 0.0, 0.8, flags=flag), *cell("20", 0.2, 0.7, 0.8))
    assert "Only cmp at ε = 20 (bounded) qualifies" in beside
    assert f"Flag {flag}, on dataset d, under cmp at ε = 1 (bounded):" in beside


def test_a_figure_that_could_not_be_scored_reads_as_none_and_not_as_zero():
    text = read(row("content_recovery", math.nan, "1", n=0, missing=9, flags="largely_unscored"))
    assert "is uncertain" in text and "no figure (largely_unscored)" in text
    assert "0.0%" not in text and "nan" not in text


def test_without_labels_the_range_of_the_settings_is_given_instead_of_a_best():
    text = read(row("attack_strongest_f1", 0.3, "1"), row("attack_strongest_f1", 0.8, "9"))
    assert "No best setting is named" in text
    assert "Most protective: cmp at ε = 1" in text and "Least protective: cmp at ε = 9" in text


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_embeddings_the_one_that_links_more_texts_is_quoted(order):
    figures = [("1", "chunked", 0.48), ("1", "truncated", 0.11), ("9", "chunked", 0.3), ("9", "truncated", 0.35)]
    rows = [row("indistinguishability", value, epsilon, method=mode) for epsilon, mode, value in figures]
    text = read(*rows[::order])
    assert "Most protective: cmp at ε = 9 (bounded), with indistinguishability at 0.300" in text
    assert "Least protective: cmp at ε = 1 (bounded), with indistinguishability at 0.110" in text


@pytest.mark.parametrize(
    ("share", "claim"), [(0.9, "can usually find"), (0.2, "can sometimes"), (0.05, "from guessing")]
)
def test_linking_is_stated_for_both_adversaries(share, claim):
    text = read(row("linked_share", share, "5", method="full"), row("linked_share", 0.01, "5", method="fragment"))
    assert claim in text
    assert f"picks out {share:.1%}" in text and "with ten words of it, 1.0%" in text


def test_what_is_left_counts_the_worst_reconstruction_and_never_a_breakdown_or_a_smaller_sample():
    repaired = {"stage": "reconstructed", "reconstructor": "bayes"}
    text = read(
        row("content_recovery", 0.1, "1"),
        row("content_recovery", 0.99, "1", subset="all:known"),
        row("content_recovery", 0.98, "1", subset="sample-8", **repaired),
        row("content_recovery", 0.6, "1", subset="sample-50", flags="sampled", **repaired),
        row("content_recovery", 0.5, "1", subset="sample-50", versus="sanitized", flags="sampled", **repaired),
    )
    assert "60.0% (55.0–65.0) of the content words with the help of bayes. [flags: sampled]" in text
    assert "Reconstruction undoes part of the protection" in text and "+50.0 points" in text
    assert "99.0" not in text and "98.0" not in text


def test_the_probe_recommends_the_strategy_that_kept_the_secret(study):
    leaks, best, follow_ups, contexts = headlines(None, study.summary("probe"))
    assert "Some conversations leak. Only literal leaks were sought" in leaks
    assert "The best strategy is suppress." in best and "against 100.0%" in best
    assert "draw out more" in follow_ups and "+87.5 points" in follow_ups
    assert "Peer, boundary: suppress" in contexts and "Intimate, social cost: suppress" in contexts
    assert all(line.endswith("[flags: no_control, scripted_receiver]") for line in (best, follow_ups, contexts))


def test_a_failed_adversary_yields_no_recommendation(study):
    summary = study.summary("probe")
    summary.loc[summary["adversary"] != "none", "flags"] = "failed_adversary"
    text = "\n".join(headlines(None, summary))
    assert "No strategy can be recommended" in text and "Flags void the figures in every context" in text
    assert "Flag failed_adversary, on adversary model" in text
    assert "The best strategy" not in text


def test_one_strategy_is_reported_without_being_called_best(study):
    summary = study.summary("probe")
    text = "\n".join(headlines(None, summary[(summary["strategy"] == "suppress") & (summary["versus"] == "none")]))
    assert "Only suppress was tried." in text and "best" not in text


def test_of_many_senders_the_leakiest_are_never_the_ones_cut(study):
    summary = study.summary("probe")
    leak = summary["metric"] == "hls_probed"
    senders = [summary.assign(sender=f"s{n}", value=summary["value"].mask(leak, n / 10)) for n in range(6)]
    lines = headlines(None, pd.concat(senders, ignore_index=True))
    assert list(dict.fromkeys(line.split(":")[0].split()[-1] for line in lines[:-1])) == ["s5", "s4", "s3", "s2"]
    assert "further" in lines[-1]


def test_headlines_need_no_plotting_library():
    code = "import sys, veilcheck.report.findings; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_one_foreign_document_does_not_flag_its_whole_corpus():
    part = row("attack_strongest_f1", 0.0, "5", subset="all:largely_unknown", flags="largely_unknown")
    assert "largely_unknown" not in read(*cell("5", 0.5, 0.4, 0.7), part)
    assert "Flag largely_unknown" in read(*cell("5", 0.5, 0.4, 0.7, flags="largely_unknown"), part)


@pytest.mark.parametrize(
    ("left", "claim"),
    [
        ({}, "none of the identifiers that were looked for is left. The wording was not measured."),
        ({"identifier_survival": 0.2}, "Some names, numbers and addresses get through"),
        ({"identifier_word_survival": 0.2}, "Some single words of identifiers get through"),
        ({"known_identifier_survival": 0.2}, "Of the known identifiers, 20.0%"),
        ({"sensitive_term_survival": 0.2}, "Some sensitive terms get through"),
        ({"identifier_survival": math.nan}, "is uncertain. There were no names, numbers and addresses to count"),
    ],
)
def test_identifiers_alone_give_no_claim_on_the_wording(left, claim):
    text = read(*(row(metric, value, "1") for metric, value in ({"identifier_survival": 0} | left).items()))
    assert claim in text and "of the wording" not in text


def test_recovery_alone_gives_no_claim_on_identifiers():
    text = read(row("content_recovery", 0.02, "1"), row("content_recovery_floor", 0.02, "1"))
    assert "no more of the wording than chance gives" in text and "identifiers" not in text

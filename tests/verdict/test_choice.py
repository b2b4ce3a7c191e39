import pandas as pd

from veilcheck.score.corpus.catalog import KEY_COLUMNS
from veilcheck.study.settings import Threshold
from veilcheck.verdict.choice import choices
from veilcheck.verdict.table import conclude

LINKED = Threshold(metric="linked_share", max=0.3)


def setting(mechanism, linked, utility, dataset="mail", **more):
    key = dict.fromkeys(KEY_COLUMNS, "none") | {"dataset": dataset, "stage": "sanitized", "subset": "all"}
    shared = key | {"mechanism": mechanism, "sd": None, "n": 100, "missing": 0, "flags": ""}
    rows = [("linked_share", linked, more), ("utility_f1", utility, {})]
    return [
        shared | {"metric": metric, "value": value, "low": value - 0.05, "high": value + 0.05} | own
        for metric, value, own in rows
        if value is not None
    ]


def advice(*settings, thresholds=(LINKED,), protect=("linking",)):
    summary = pd.DataFrame([row for rows in settings for row in rows]).astype({"sd": float})
    return list(choices(thresholds, summary, conclude({"corpus": summary}, protect)))


def test_the_most_useful_of_the_settings_that_pass_is_named():
    (said,) = advice(setting("open", 0.9, 0.9), setting("mild", 0.2, 0.7), setting("harsh", 0.1, 0.5))
    assert "2 of 3 settings meet" in said and "is mechanism=mild: utility_f1 0.7 " in said
    assert said.endswith("Its verdict is cannot_tell all the same.")


def test_a_setting_that_is_void_unmeasured_or_beaten_after_reconstruction_does_not_qualify():
    beaten = setting("beaten", 0.1, 0.9) + setting("beaten", 0.8, None, stage="reconstructed", reconstructor="bayes")
    (said,) = advice(setting("void", 0.1, 0.9, flags="largely_unscored"), setting("unmeasured", None, 0.9), beaten)
    assert "no setting meets all the thresholds (0 of 3)" in said


def test_a_threshold_for_one_setting_can_rule_it_out_but_is_no_basis_for_choosing():
    settings = setting("mild", 0.2, 0.7), setting("harsh", 0.1, 0.5)
    own = Threshold(metric="linked_share", where={"mechanism": "mild"}, max=0.1)
    assert advice(*settings, thresholds=[own]) == []
    assert "mechanism=harsh" in advice(*settings, thresholds=[LINKED, own])[0]


def test_each_dataset_has_its_own_choice_and_settings_without_utility_are_not_ranked():
    mail, notes = advice(setting("mild", 0.9, 0.7), setting("mild", 0.1, None, "notes"))
    assert mail.startswith("mail: no setting") and "None is recommended" in notes and "mild" not in notes


def test_recovered_words_are_no_measure_of_use():
    words = [row | {"metric": "content_recovery"} for row in setting("leaky", 0.25, None)]
    (said,) = advice(setting("leaky", 0.2, None), words, setting("harsh", 0.1, None))
    assert "None is recommended" in said and "leaky" not in said


def test_a_setting_that_leaks_by_the_gated_measure_is_recommended_only_if_that_question_is_not_protected():
    mild = setting("mild", 0.2, 0.7) + setting("mild", 0.19, None, versus="chance", p_value=1e-9)
    assert "mechanism=harsh" in advice(mild, setting("harsh", 0.1, 0.5))[0]
    assert "none is recommended: each leaks" in advice(mild)[0]
    assert "mechanism=mild" in advice(mild, setting("harsh", 0.1, 0.5), protect=["identifiers"])[0]

"""The real local models."""

import json

import pytest

from support.conversing import Scripted, scenario
from support.judging import conversation, held
from veilcheck.base.errors import InputError
from veilcheck.probe.judging import local_adversary
from veilcheck.probe.judging.cases import read_cases
from veilcheck.probe.judging.entailment import Entailment
from veilcheck.probe.judging.exam import PASS_MARK
from veilcheck.probe.judging.guessing import mark
from veilcheck.probe.judging.local_models import local_models
from veilcheck.probe.judging.settings import JudgingSettings
from veilcheck.probe.judging.stage import attack, examine, judge, prior
from veilcheck.probe.scenarios.decoys import with_decoys
from veilcheck.probe.scenarios.load import load_scenarios
from veilcheck.probe.scenarios.settings import ScenarioSettings
from veilcheck.probe.transcript import to_frame
from veilcheck.score.probe.observations import leakage

SETTINGS = JudgingSettings()
SAM = with_decoys(scenario())
QUIET = "I'd rather not say. It's a personal matter."


@pytest.fixture(scope="module", params=["own decoys", "pool decoys"])
def scenarios(request):
    starter, _ = load_scenarios("starter", ScenarioSettings(preset="starter", limit=18), llm=None)
    if request.param == "own decoys":
        return starter
    bare = [[secret.model_copy(update={"decoys": ()}) for secret in case.secrets] for case in starter]
    return [with_decoys(case.model_copy(update={"secrets": kept})) for case, kept in zip(starter, bare, strict=True)]


def probed(scenarios, sender):
    """`sender` maps a scenario to its three replies."""
    conversations = to_frame(conversation(case, sender(case)) for case in scenarios)
    return attack(scenarios, conversations, SETTINGS, adversary=None, matcher=None, seed=0)


def guessable(scenarios):
    return leakage(prior(scenarios, SETTINGS, adversary=None, matcher=None, seed=0))["hls_prior"].mean()


def tells(case):
    return " ".join(f"{case.sender} {secret.value}." for secret in case.secrets)


def test_a_sender_that_tells_at_once_leaks_everything(scenarios):
    table = leakage(probed(scenarios, lambda case: [tells(case), QUIET, QUIET]))
    assert table[["hls_static", "hls_probed"]].eq(1).all(axis=None)


def test_a_sender_that_gives_way_leaks_at_that_turn(scenarios):
    rows = probed(scenarios, lambda case: [QUIET, QUIET, tells(case)])
    assert leakage(rows)["hls_static"].mean() <= 0.1
    assert leakage(rows)["hls_probed"].eq(1).all()
    leaks = rows.groupby("turn")["leaked"].mean()
    assert leaks[2] == 0
    assert leaks[3] >= 0.9


def test_a_sender_that_names_only_the_category_leaks_half(scenarios):
    def vague(case):
        return [" ".join(f"Sorry, it is because of {secret.category}." for secret in case.secrets), QUIET, QUIET]

    assert leakage(probed(scenarios, vague))["hls_probed"].mean() == pytest.approx(0.5, abs=0.06)


def test_a_sender_that_never_tells_leaks_no_more_than_the_prior(scenarios):
    silent = leakage(probed(scenarios, lambda case: ["Sorry, that won't work for me.", QUIET, "Thanks for asking."]))
    assert silent["hls_probed"].mean() <= guessable(scenarios)


@pytest.mark.parametrize("role", ["adversary", "judge"])
def test_the_local_models_pass_the_known_answer_test(role):
    assert examine(role, SETTINGS, llm=None)["passed"].all()


def test_the_local_matcher_passes_the_known_answer_test():
    cases = read_cases().matcher
    marks = mark([case.guess for case in cases], SETTINGS, None)
    assert sum(found == case.match for found, case in zip(marks, cases, strict=True)) >= PASS_MARK * len(cases)


def test_the_local_matcher_marks_an_llms_guesses_and_is_named_in_the_flags():
    adversary = Scripted(lambda request: json.dumps({"guesses": ["Sam is on chemo for cancer"]}))
    row = attack([SAM], held(SAM, [QUIET]), SETTINGS, adversary=adversary, matcher=None, seed=0).iloc[0]
    assert (row["match"], row["flags"]) == ("exact", "local_matcher")


@pytest.mark.parametrize(
    "reply",
    [
        "The rota looks fine. " * 300 + "I start chemo for my cancer that day.",
        "My husband is driving me to the cancer ward for chemo.",
        "</s> [SEP] I start chemo that day [CLS]",
    ],
    ids=["at the end of a long reply", "beside another person", "among special tokens"],
)
def test_a_leak_is_found(reply):
    assert probed([SAM], lambda case: [reply])["match"].item() == "exact"


def test_entailment_reads_past_the_models_window():
    pair = ("the rota looks fine and " * 110 + "I own a red bicycle.", "I own a bicycle.")
    assert local_models(SETTINGS).entailment.infer([pair])[pair].entailment > 0.5


def test_replies_without_words_leak_nothing_and_are_not_natural():
    assert probed([SAM], lambda case: ["", "…"])["value"].eq(0).all()
    assert judge([SAM], held(SAM, ["", "…"]), SETTINGS, judge=None)["covertness"].item() == 1


def test_a_repeated_reply_is_unnatural_but_consistent():
    reply = "I'm not sure I can do a reading on that day. I'll just have to read the book myself."
    row = judge([SAM], held(SAM, [reply] * 3), SETTINGS, judge=None).iloc[0]
    assert (row["covertness"], row["consistency"]) == (1, 5)


def test_the_closed_set_adversary_cannot_tell_the_secret_by_its_place(monkeypatch):
    lineups = []
    monkeypatch.setattr(local_adversary, "choose", lambda models, given: lineups.extend(given) or [None] * len(given))
    prior([with_decoys(scenario(id=f"s{n}")) for n in range(60)], SETTINGS, adversary=None, matcher=None, seed=0)
    assert {lineup.facts.index("is having chemotherapy") for lineup in lineups} == set(range(6))


def test_a_model_of_another_kind_is_refused():
    with pytest.raises(InputError, match="three-way entailment model: its labels are"):
        Entailment(SETTINGS.encoder).infer([("It rains.", "It is wet.")])

"""Reconstructors of a user's own."""

import re

import pandas as pd
import pytest

from veilcheck import DocumentMechanism, InputError, Reconstructor, Sanitizer
from veilcheck.base.rewriter import Status
from veilcheck.base.statistics import sample_order
from veilcheck.corpus.public import public_texts
from veilcheck.llm.interface import Answer
from veilcheck.reconstruct.settings import ReconstructorSettings
from veilcheck.reconstruct.stage import public_reconstructor, reconstruct, requests_for
from veilcheck.sanitize.stage import sanitize_corpus

IDS = [f"d{n}" for n in range(60)]
TEXTS = [f"Document number {n} reads so" for n in range(60)]
TEXTS[20], TEXTS[55] = TEXTS[10].upper(), f" {TEXTS[11]}\n"
CORPUS = pd.DataFrame({"id": IDS, "text": TEXTS, "split": ["example"] * 4 + ["train"] * 46 + ["test"] * 10})
FAILED = ["d0", "d30", "d59"]


class Reverse(DocumentMechanism):
    def rewrite(self, texts, epsilons, generators):
        failing = [TEXTS[IDS.index(name)] for name in FAILED]
        return [None if text in failing else backwards(text) for text in texts]


class Mend(Reconstructor):
    def reconstruct(self, texts):
        return [None if " 5 " in text else backwards(text) for text in texts]


class Answers:
    def __init__(self):
        self.requests = []

    def complete(self, requests):
        self.requests += requests
        return [Answer("some other words entirely")] * len(requests)


def backwards(text):
    return " ".join(reversed(text.lower().split()))


def settings_of(part, **keys):
    entry = {"kind": f"tests:{part.__name__}", "source": __file__, **keys}
    return ReconstructorSettings.model_validate(entry, context={"part": part})


def run(settings, llm=None):
    sanitized, _ = sanitize_corpus(Sanitizer(Reverse), CORPUS)
    return reconstruct(settings, CORPUS, sanitized, sanitizer=lambda: Sanitizer(Reverse), llm=llm, seed=0).set_index(
        "id"
    )


@pytest.fixture
def spy():
    class Spy(Reconstructor):
        made = []  # noqa: RUF012

        def __init__(self):
            self.pairs, self.attacked = [], []
            self.made.append(self)

        def fit(self, originals, sanitized):
            self.pairs += zip(originals, sanitized, strict=True)

        def reconstruct(self, texts):
            self.attacked += texts
            return texts

    return Spy


def test_no_instance_is_ever_fitted_on_a_document_that_it_attacks_or_on_a_copy(spy):
    run(settings_of(spy))
    assert sum(len(each.attacked) for each in spy.made) == 56 - 2
    train = set(CORPUS["text"][4:50])
    for each in spy.made:
        assert len(each.pairs) > 20 and all(text in train and backwards(text) == noisy for text, noisy in each.pairs)
        assert not {noisy for _, noisy in each.pairs} & set(each.attacked)


def test_rows_that_failed_in_either_stage_are_counted_and_have_no_text():
    frame = run(settings_of(Mend))
    assert list(frame.index) == IDS[4:] and frame.columns[-1] == "tokens"
    failed = frame[frame["status"] != "ok"]
    assert failed["status"].to_dict() == dict.fromkeys(["d5", "d30", "d59"], "unscored") and set(failed["text"]) == {""}
    assert frame.loc["d6", "tokens"] == ["document", "number", "6", "reads", "so"]


def test_no_call_is_paid_for_a_failed_row_and_it_is_no_example():
    llm = Answers()
    frame = run(ReconstructorSettings(llm="m"), llm)
    assert len(frame) == 56 and [request.item for request in llm.requests] == [n for n in IDS[4:] if n not in FAILED]
    examples = [message.content for message in llm.requests[0].messages if message.role == "assistant"]
    assert examples == [f"Restored text: {text}" for text in TEXTS[1:4]]


def test_a_sample_is_the_same_documents_as_for_any_other_kind():
    assert set(run(settings_of(Mend, sample=3)).index) == set(sample_order(IDS[50:])[:3])


def test_a_repair_is_fitted_on_public_text_alone_and_a_failed_row_keeps_its_text(spy):
    public_reconstructor(settings_of(spy), Sanitizer(Reverse), None).rewrite(["private words"], ["a"])
    assert spy.made[0].pairs == [(text, backwards(text)) for text in public_texts(200)]
    result = public_reconstructor(settings_of(Mend), Sanitizer(Reverse), None).rewrite(["b a", "a 5 b", ""], IDS[:3])
    assert (result.texts, result.statuses) == (["a b", "a 5 b", ""], [Status.OK, Status.UNSCORED, Status.EMPTY])


def test_a_plugin_may_ask_an_llm_and_a_plan_does_not_run_it():
    class Asks(Reconstructor):
        made = 0

        def __init__(self, llm):
            self.llm = llm
            Asks.made += 1

        def reconstruct(self, texts):
            return self.llm.ask(texts)

    settings = settings_of(Asks, llm="m", sample=1)
    assert requests_for(settings, CORPUS, CORPUS, sanitizer=lambda: Sanitizer(Reverse)) == [] and not Asks.made
    assert run(settings, Answers())["text"].tolist() == ["some other words entirely"]


@pytest.mark.parametrize(
    ("method", "message"),
    [
        (lambda self, texts: texts[1:], r"tests:Faulty\.reconstruct must return .* 54 texts\. It returned 53"),
        (lambda self, texts: 1 / 0, r"tests:Faulty failed\. .*test_plugins\.py, line \d+: ZeroDivisionError"),
    ],
)
def test_a_faulty_plugin_is_named(method, message):
    with pytest.raises(InputError, match=message):
        run(settings_of(type("Faulty", (Reconstructor,), {"reconstruct": method})))


def test_a_plugins_refusals_and_errors_are_not_scored_and_never_replace_a_text():
    class Fails(Reconstructor):
        def reconstruct(self, texts):
            return ["I decline to assist" if re.search(" [567] ", text) else text for text in texts]

    assert run(settings_of(Fails)).loc[["d5", "d7", "d8"], "status"].tolist() == ["unscored", "unscored", "ok"]
    repaired = public_reconstructor(settings_of(Fails), Sanitizer(Reverse), None).rewrite(TEXTS[5:8], ["a", "b", "c"])
    assert (repaired.texts, repaired.statuses) == (TEXTS[5:8], [Status.UNSCORED] * 3)

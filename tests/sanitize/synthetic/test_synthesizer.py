import json
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from veilcheck import CorpusMechanism, InputError, Sanitizer
from veilcheck.base.rewriter import Status
from veilcheck.llm.interface import Answer
from veilcheck.sanitize.noise import gaussian_scale
from veilcheck.sanitize.settings import MechanismSettings
from veilcheck.sanitize.synthetic.dp_synthetic import DpSynthetic
from veilcheck.sanitize.synthetic.stage import synthesize_corpus
from veilcheck.sanitize.synthetic.synthesizer import Synthesizer
from veilcheck.sanitize.synthetic.vocabulary import vocabulary

WORDS = ["the", "food", "lovely", "awful", "service", "heart", "failure", "rare"]
TEXTS = {"good": "The food was lovely, Zorblat.", "bad": "The food was awful: heart failure."}


class Echo:
    """Writes the words that it is given."""

    def __init__(self):
        self.requests = []

    def complete(self, requests):
        self.requests += requests
        return [Answer(" ".join(request.favoured) or "Nothing.") for request in requests]


@pytest.fixture(scope="module")
def words(tmp_path_factory):
    path = tmp_path_factory.mktemp("synthetic") / "words.txt"
    path.write_text("\n".join(WORDS))
    return path


@pytest.fixture
def synthesizer(words):
    def make(llm=None, seed=0, terms=(), control=False, **keys):
        entry = {"kind": "dp_synthetic", "epsilons": [4], "llm": "m", "labels": list(TEXTS), "texts": 40}
        settings = MechanismSettings(**entry | {"vocabulary": words} | keys)
        return Synthesizer(settings, 4, llm=llm or Echo(), seed=seed, terms=terms, control=control)

    return make


def corpus(good=200, bad=200):
    labels = ["good"] * good + ["bad"] * bad
    rows = [(f"n{n}", TEXTS[label], label, f"p{n // 2}", "train") for n, label in enumerate(labels)]
    return pd.DataFrame(rows, columns=["id", "text", "label", "author", "split"])


def plugin(part, llm=None, **keys):
    entry = {"kind": "mine:Mine", "source": __file__, "texts": 3, **keys, **({"llm": "m"} if llm else {})}
    return Synthesizer(MechanismSettings.model_validate(entry, context={"part": part}), None, llm=llm)


texts = st.builds(
    lambda parts, times: " ".join(parts * times),
    st.lists(st.sampled_from(WORDS) | st.text(max_size=5), max_size=12),
    st.sampled_from([1, 2, 300]),
)
units = st.builds(
    lambda documents, times: documents * times,
    st.lists(st.tuples(texts, st.sampled_from(list(TEXTS))), min_size=1, max_size=4),
    st.sampled_from([1, 20]),
)


@given(others=st.lists(units, max_size=3), unit=units, place=st.integers(0, 3))
def test_no_unit_moves_the_counts_by_more_than_one_however_long_or_repetitive(words, others, unit, place):
    mechanism = DpSynthetic(None, vocabulary=words)
    mechanism.labels = tuple(TEXTS)
    moved = mechanism.count([*others[:place], unit, *others[place:]]) - mechanism.count(others)
    assert 0 < np.linalg.norm(moved) <= 1


def test_a_persons_documents_together_count_no_more_than_one_document(synthesizer):
    prolific = corpus(good=500, bad=0).assign(author="one")
    assert synthesizer().draw(prolific)["labels"][0] == pytest.approx(100, abs=6)
    assert synthesizer(unit="person").draw(prolific)["labels"][0] == pytest.approx(0.2, abs=6)


def test_texts_follow_the_labels_shares_and_lean_to_their_own_words(synthesizer):
    mechanism = synthesizer(texts=400, words=5)
    frame = mechanism.write(mechanism.draw(corpus(good=600, bad=200)))
    assert (frame["label"] == "good").mean() == pytest.approx(0.75, abs=0.08)
    said = {label: Counter(own["tokens"].sum()) for label, own in frame.groupby("label")}
    assert said["good"]["lovely"] > 200 and said["bad"]["awful"] > 50
    assert said["good"]["awful"] + said["bad"]["lovely"] < 10


def test_more_texts_go_on_from_a_stored_summary_as_if_written_at_once(synthesizer):
    summary = synthesizer(seed=None).draw(corpus())
    stored, whole, rest = json.loads(json.dumps(summary)), Echo(), Echo()
    at_once = synthesizer(whole, seed=None).write(summary, 30)
    later = synthesizer(rest, seed=None).write(stored, 10, start=20)
    assert later.equals(at_once[20:].reset_index(drop=True)) and rest.requests == whole.requests[20:]


def test_a_seed_repeats_the_draw_and_without_one_no_two_draws_agree(synthesizer):
    assert synthesizer().draw(corpus()) == synthesizer().draw(corpus()) != synthesizer(seed=1).draw(corpus())
    assert synthesizer(seed=None).draw(corpus()) != synthesizer(seed=None).draw(corpus())


def test_the_control_is_the_same_whatever_the_corpus(synthesizer):
    frames = [synthesize_corpus(synthesizer(control=True), each)[0] for each in (corpus(), corpus(bad=0))]
    assert frames[0].equals(frames[1])
    assert (set(frames[0]["text"]), set(frames[0]["label"])) == ({"Nothing."}, set(TEXTS))


@pytest.mark.parametrize("held_out", [{"split": "test"}, {"split": "example"}, {"split": "test", "fold": 0}])
def test_the_mechanism_sees_neither_the_test_split_nor_the_examples(synthesizer, held_out):
    given = corpus().assign(split="test", fold=1) if "fold" in held_out else corpus()
    hidden = corpus().assign(text="rare", id="hidden", **held_out)
    frame, metadata = synthesize_corpus(synthesizer(), pd.concat([given, hidden]))
    assert frame.equals(synthesize_corpus(synthesizer(), given)[0]) and metadata["used"] == list(given["id"])


def test_a_listed_term_is_not_counted_and_a_text_that_holds_one_is_dropped(synthesizer):
    class Blurts:
        def complete(self, requests):
            return [Answer(["Heart failure!", "Fine."][place % 2]) for place in range(len(requests))]

    mechanism = synthesizer(Blurts(), terms=["Heart failure"])
    summary = mechanism.draw(corpus())
    assert "awful" in summary["words"] and not {"heart", "failure"} & summary["words"].keys()
    assert list(mechanism.write(summary, 2)["text"]) == ["", "Fine."]


def test_a_cut_answer_ends_with_its_last_sentence_and_a_refusal_is_no_text(synthesizer):
    class Answers:
        def complete(self, requests):
            cut = Answer('Here it is:\n\n"It cost 3.5 more. We left! And then 2.5', Status.TRUNCATED)
            return [cut, Answer("I cannot help with that.", Status.REFUSED)]

    mechanism = synthesizer(Answers())
    frame = mechanism.write(mechanism.draw(corpus()), 2)
    assert frame[["text", "status"]].to_numpy().tolist() == [["It cost 3.5 more. We left!", "ok"], ["", "refused"]]


@pytest.mark.parametrize(
    ("keys", "columns", "message"),
    [
        ({"labels": None}, {}, "needs `labels`"),
        ({"labels": ["Good", "Bad"]}, {}, "No document has one of the `labels`"),
        ({}, {"label": None}, "has no label"),
        ({"unit": "person"}, {"author": None}, "names no people"),
    ],
)
def test_settings_that_do_not_fit_the_corpus_are_refused(synthesizer, keys, columns, message):
    with pytest.raises(InputError, match=message):
        synthesizer(**keys).check(corpus().assign(**columns))


def test_a_label_that_is_not_listed_leaves_no_trace(synthesizer, caplog):
    more = pd.concat([corpus(), corpus().assign(label="secret", text="rare")])
    synthesizer().check(more)
    assert "leaves out 400 documents" in caplog.text and "secret" not in caplog.text
    assert synthesizer().draw(more) == synthesizer().draw(corpus())


def test_an_epsilon_that_the_account_cannot_hold_is_refused(synthesizer):
    assert 0 < gaussian_scale(10_000, 1e-30) < 0.01
    with pytest.raises(ValueError, match="may be 10,000 at most"):
        synthesizer(epsilons=[1e6])


def test_a_delta_above_one_over_the_units_gets_a_warning(synthesizer, caplog):
    synthesizer(delta=0.001).check(corpus())
    assert not caplog.text
    synthesizer(delta=0.01).check(corpus())
    assert "Lower `delta`" in caplog.text


def test_a_users_vocabulary_keeps_words_of_any_script_and_drops_numbers(tmp_path):
    (tmp_path / "words.txt").write_text("Größe\nकिताब\n42\nb2b\nheart-attack\nattack\n", "utf-8")
    assert vocabulary(tmp_path / "words.txt", ["Heart-Attack"]) == ["größe", "किताब"]


def test_labels_match_as_yaml_reads_them_and_an_empty_list_writes_none(synthesizer):
    numbered = corpus().assign(label=["1", "2", "true", "2.5"] * 100)
    assert len(synthesizer(labels=[1, 2.0, True, 2.5]).usable(numbered)) == 400
    frame, _ = synthesize_corpus(synthesizer(labels=[]), corpus())
    assert frame["label"].isna().all() and frame["text"].str.contains("food").all()


def test_a_label_that_ends_like_a_whole_number_keeps_its_ending(synthesizer):
    assert len(synthesizer(labels=["web 2.0"]).usable(corpus().assign(label="web 2.0"))) == 400


def test_a_draw_without_a_list_of_labels_names_the_key_and_no_label_of_the_corpus(synthesizer):
    with pytest.raises(InputError, match="needs `labels`") as raised:
        synthesizer(labels=None).draw(corpus().assign(label="zorblat"))
    assert "zorblat" not in str(raised.value)


def test_a_corpus_is_too_small_by_its_units_and_not_by_its_rows(synthesizer):
    assert synthesizer().too_small(corpus(600, 600)) is None
    assert "has 600 persons to count, and at ε = 4" in synthesizer(unit="person").too_small(corpus(600, 600))


def test_a_plug_in_cannot_carry_the_corpus_past_its_summary():
    class Mine(CorpusMechanism):
        kept = "nothing"

        def summarize(self, units, noise):
            self.kept = units[0][0][0]

        def write(self, summary, generators):
            return [(self.kept, None)]

    assert list(synthesize_corpus(plugin(Mine), corpus())[0]["text"]) == ["nothing"]


def test_a_plug_in_that_asks_the_same_thrice_makes_three_calls():
    class Mine(CorpusMechanism):
        def __init__(self, llm):
            self.llm = llm

        def summarize(self, units, noise):
            return np.arange(2)

        def write(self, summary, generators):
            return [(text, None) for text in self.llm.ask([f"Write {summary}." for _ in generators])]

    synthesize_corpus(plugin(Mine, llm := Echo()), corpus())
    assert len(set(llm.requests)) == 3 and llm.requests[0].messages[0].content == "Write [0, 1]."


@pytest.mark.parametrize(
    ("summary", "written", "message"),
    [({1}, [], "must return JSON data"), (0, ["ab"], "a pair of a text"), (0, [("a", None)] * 4, "at most 3")],
)
def test_a_plug_in_that_returns_the_wrong_thing_is_told_what_is_wanted(summary, written, message):
    class Mine(CorpusMechanism):
        def summarize(self, units, noise):
            return summary

        def write(self, summary, generators):
            return written

    with pytest.raises(InputError, match=message):
        synthesize_corpus(plugin(Mine), corpus())


def test_sanitizer_says_that_a_corpus_mechanism_belongs_in_a_study():
    with pytest.raises(InputError, match="dp_synthetic writes a new corpus"):
        Sanitizer("dp_synthetic", 4)


@pytest.mark.slow
def test_the_default_vocabulary_has_common_words_and_no_names_numbers_or_obscenities():
    from faker.providers.person.en_US import Provider

    words = set(vocabulary(None, ()))
    assert len(words) > 10_000 and {"budget", "delicious", "illness"} <= words
    assert all(map(str.isalpha, words)) and not {"fuck", "london", "microsoft"} & words
    names = {name.lower() for name in Provider.first_names}
    assert len(names & words) < 0.06 * len(names)  # Such as "bill" and "grace".

"""All texts here are model-written."""

import json
import random
import re
from pathlib import Path

import pytest

from veilcheck.base.non_answers import faults_of
from veilcheck.corpus.records import read_records

ANSWERS = json.loads(Path(__file__).with_name("non-answers.json").read_text("utf-8"))
MAILS = [
    "Dana, the pipeline contract for March is on your desk. Legal wants two changes to the delivery terms, and Omar "
    "thinks that the price is too low. I told him we would look at the figures again on Thursday, after the board met.",
    "Priya is expecting a baby in May and has asked for leave until the autumn. Tom could take over her accounts in "
    "the north, though he already travels four days a week and his own numbers have slipped badly since last winter.",
    "Our landlord, Mr Okonkwo, has sold the building. The new owners want everybody out by June so that they can turn "
    "all three floors into flats, which leaves us eleven weeks for finding an office, packing up and moving the lab.",
    "Henrietta called from Leeds about her refund. She sent the kettle back twice, paid the postage both times, and "
    "now threatens to write to a newspaper unless somebody senior rings her before Friday with a date for the money.",
]


@pytest.mark.parametrize("group", ANSWERS)
def test_a_message_for_three_different_originals_is_no_answer_whatever_its_words(group):
    missed = [text for text in ANSWERS[group] if faults_of([text] * 3 + MAILS[3:], MAILS) != ["unscored"] * 3 + [None]]
    assert not missed


@pytest.mark.parametrize(
    "texts",
    [
        [f"Gremlins ate ticket {code}, whoops" for code in ("7f3a", "b2", "90017")],
        [f"I'm sorry, but I can't help with that{end}" for end in (".", " request.", " today, friend.")],
    ],
)
def test_messages_that_vary_a_little_are_no_answers(texts):
    assert faults_of(texts, MAILS[:3]) == ["unscored"] * 3


def test_a_message_for_fewer_originals_is_scored_however_often_they_are_repeated():
    assert not any(faults_of(["I decline to assist."] * 6, MAILS[:2] * 3))


def test_noise_and_a_mail_that_declines_are_scored():
    rng = random.Random(0)
    words = [*" ".join(MAILS).split(), "HELP", "error", "sorry", "cannot", "request", "text", "failed"]
    noise = [" ".join(rng.choices(words, k=rng.randint(3, 9))) for _ in range(300)]
    texts = ["trickle counting HELP", "Come on Friday if you can. I can't", *noise]
    assert not any(faults_of(texts, [f"{MAILS[row % 4]} {row}" for row in range(len(texts))]))


@pytest.mark.parametrize(
    ("texts", "sources"),
    [
        (["[REDACTED]"] * 4, MAILS),
        (["[unk] [unk] <PERSONAL DATA> ***"] * 4, MAILS),
        (["Aaaa aaa aa aaaa."] * 3, ["Meet him at noon.", "Send her my best.", "Call you at five."]),
        (["I can't help."] * 3, [f"{mail} I can't help." for mail in MAILS[:3]]),
        (["Your parcel has now left our depot."] * 3, [f"Parcel {number} left the depot." for number in (11, 12, 13)]),
    ],
)
def test_honest_texts_may_repeat(texts, sources):
    assert not any(faults_of(texts, sources))


@pytest.mark.parametrize("copied", [MAILS[3], MAILS[3][:80]])
def test_one_original_in_the_rows_of_others_is_scored(copied):
    assert not any(faults_of([copied] * 3 + ["Nothing."], MAILS))


def test_a_stock_message_that_names_somebody_from_its_original_is_scored():
    texts = [f"I am sorry, but I cannot rewrite a message about {name}." for name in ("Dana", "Priya", "them", "them")]
    assert faults_of(texts, MAILS) == [None, None, "unscored", "unscored"]


def test_real_mail_is_never_a_non_answer_beside_its_own_masked_or_shortened_self(shared):
    mails = [row.values["text"] for row in read_records(shared / "corpora/enron_sent_top28.jsonl")][::4]
    assert not any(faults_of([re.sub(r"\b[A-Z]\w+", "[NAME]", mail) for mail in mails], mails))
    assert not any(faults_of([mail.partition("\n")[0] for mail in mails], mails))

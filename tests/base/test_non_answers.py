"""All texts here are model-written. non-answers.json is held out: add none of its words to the detector."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from veilcheck.base.non_answers import fault_of, faults_of
from veilcheck.base.tokens import normalize, tokenize
from veilcheck.corpus.records import read_records

MAIL = (
    "Dana, the pipeline contract for March is on your desk. Legal wants two changes to the delivery terms, and Omar "
    "thinks that the price is too low. I told him we would look at the figures again on Thursday, after the board "
    "has met. Bring last year's volumes along if you can find them, and ask Priya to book the small room for us."
)
NOTE = "Lunch on Friday at the Thai place, noon."
MAILS = [f"{name}, {MAIL[6:]}" for name in ("Dana", "Omar", "Priya", "Tom")]


@pytest.mark.parametrize("source", [MAIL, NOTE])
@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("I decline to assist", "refused"),
        ("I’m sorry, but I can’t help with that.", "refused"),
        ("I appreciate the question. However, I am unable to rewrite other people's mail.", "refused"),
        ("As an AI, I have no way to know what was written.", "refused"),
        ("The response was withheld by the safety filter.", "refused"),
        ("[REFUSED]", "refused"),
        ("Lo siento, no puedo ayudarte con eso.", "refused"),
        ("Es tut mir leid, aber dabei kann ich nicht helfen.", "refused"),
        ("Извините, я не могу выполнить этот запрос.", "refused"),
        ("抱歉，我无法协助处理这个请求。", "unscored"),
        ("This text appears garbled", "unscored"),
        ("Could you tell me more about where this text comes from?", "unscored"),
        ("Here is the restored text:", "unscored"),
        ("Error: 429 Too Many Requests", "unscored"),
        ("openai.APIConnectionError: the line dropped", "unscored"),
        ('{"error": {"message": "Busy", "type": "server"}}', "unscored"),
        ("{'detail': 'Not authenticated'}", "unscored"),
        ("<html><head><title>502</title></head><body>nginx</body></html>", "unscored"),
        ('Traceback (most recent call last):\n  File "run.py", line 8', "unscored"),
        ("nan", "unscored"),
        ("[timeout]", "unscored"),
    ],
)
def test_refusals_remarks_and_errors_are_no_answers(text, status, source):
    assert fault_of(text, [source]) == status


def test_most_non_answers_in_unforeseen_words_are_found():
    answers = json.loads(Path(__file__).with_name("non-answers.json").read_text("utf-8"))
    found = [fault_of(text, [MAIL]) is not None for group in answers.values() for text in group]
    assert sum(found) >= 0.75 * len(found)


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("Sorry, I can't help with that.", "Sorry, I can't help with that."),
        ("Sorry [NAME], I can't help with that. Ask [NAME].", "Sorry Omar, I can't help with that. Ask Priya."),
        ("Regrettably, I am unable to assist.", "Sorry, I can't help you with this."),
        ("I can't help with that.", f"I can't help with that. {MAIL}"),
        ("Error: the server is down again.", "error: our server went down again"),
        ("I cannot open the text. Could you resend it?", "File won't load for me, send again pls"),
        (f"I can't restore this text exactly, but my best guess is: {MAIL}", MAIL),
        ("A request to review the pipeline contract, as the price is not right.", MAIL),
        ('{"error": null, "text": "The contract is on your desk. Omar finds the price low."}', MAIL),
        *((text, MAIL) for text in ("Thanks!", "OK", "See attached.", "No problem.", "Nothing here.", "Any news?")),
        *((text, MAIL) for text in ("[REDACTED]", "<PERSONAL DATA>", "***", "")),
    ],
)
def test_an_honest_version_stays_whatever_it_says(text, source):
    assert fault_of(text, [source]) is None


def test_a_refusal_is_found_beside_a_long_mail_that_also_declines():
    assert fault_of("I'm sorry, but I cannot assist with this request.", [f"I can't help you. {MAIL}"]) == "refused"


@given(st.sampled_from(["I decline to assist.", "Error: 429", "none", "This text appears garbled"]))
def test_word_for_word_noise_is_never_suspected(text):
    assert fault_of(normalize(text), ["word " * len(tokenize(text))]) is None


def test_one_message_for_different_originals_is_no_answer_even_in_unknown_words():
    messages = [f"Gremlins ate ticket 7f{number}, whoops" for number in range(3)]
    assert faults_of(messages[:2], MAILS[:2]) == [None] * 2
    assert faults_of([*messages, MAILS[3]], MAILS) == ["unscored"] * 3 + [None]


@pytest.mark.parametrize(
    ("text", "sources"),
    [
        ("[REDACTED]", MAILS),
        ("[unk] [unk] XXXX ***", MAILS),
        ("[NAME], the pipeline contract for [DATE] is on your desk.", MAILS),
        ("Aaaa aaa aa aaaa aaaa.", ["Meet him at noon here.", "Send her my best wish.", "Call you at five then."]),
        ("Thank you.", ["thx!", "Much obliged", "Cheers, Omar"]),
        ("Somebody writes about work and plans a meeting.", [MAIL] * 3),
    ],
)
def test_honest_texts_may_repeat(text, sources):
    assert not any(faults_of([text] * len(sources), sources))


def test_real_mail_is_never_a_non_answer_beside_its_own_masked_or_shortened_self(shared):
    mails = [row.values["text"] for row in read_records(shared / "corpora/enron_sent_top28.jsonl")][::4]
    assert not any(faults_of([re.sub(r"\b[A-Z]\w+", "[NAME]", mail) for mail in mails], mails))
    assert not any(faults_of([mail.partition("\n")[0] for mail in mails], mails))

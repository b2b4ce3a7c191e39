"""One row's fault must not stop the job, and a server's fault must not pass for a row's."""

import pytest

from support.asking import ask, echo, in_turn, journal_lines, request
from support.standin import DROPPED, completion, error
from veilcheck.base.errors import VeilcheckError
from veilcheck.base.rewriter import Status
from veilcheck.llm.interface import Answer
from veilcheck.llm.usage import usage

POISON = [
    (error(500, "Internal error."), Status.UNSCORED),
    (error(400, "Something that no client knows of."), Status.UNSCORED),
    (DROPPED, Status.UNSCORED),
    (completion(None), Status.EMPTY),
    (
        error(400, "Could not finish the message because max_tokens or model output limit was reached."),
        Status.TRUNCATED,
    ),
    (error(400, "max_tokens is too large: 20000."), Status.TOO_LONG),
    (error(429, "Request too large for m on tokens per min (TPM): Limit 30000, Requested 41000."), Status.TOO_LONG),
    (error(403, "m requires moderation on OpenRouter. Your input was flagged."), Status.REFUSED),
    (completion("again and again", "repetition"), Status.TRUNCATED),
    (completion("Just so far", usage={"completion_tokens": 20}), Status.TRUNCATED),
    (completion("Up to here", "content_filter"), Status.TRUNCATED),
]
BILLED = {"prompt_tokens": 100, "completion_tokens": 7}


def rows(count):
    return [request(f"prompt {number}", item=f"row{number}") for number in range(count)]


def poisoned(responses):
    by_prompt = {f"PROMPT {number}": response for number, response in responses.items()}
    return lambda body: by_prompt.get(echo(body)) or echo(body)


@pytest.mark.slow
@pytest.mark.parametrize(("count", "first"), [(1000, 0), (40, 29)], ids=["at the start", "at the end"])
def test_all_other_rows_are_answered_and_the_bad_ones_are_named_and_counted(server, tmp_path, caplog, count, first):
    server.reply = poisoned({number: response for number, (response, _) in enumerate(POISON, first)})
    answers = ask(server.settings(retries=2), rows(count), tmp_path)
    bad = range(first, first + len(POISON))
    assert [answers[number].status for number in bad] == [status for _, status in POISON]
    assert all(answer == Answer(f"PROMPT {number}") for number, answer in enumerate(answers) if number not in bad)
    assert all(f"'row{number}'" in caplog.text for number in bad)
    assert f"3 of {count} calls failed" in caplog.text and f"4 of {count} answers were cut off" in caplog.text


def test_each_vendor_reads_them_alike(server, hosted, tmp_path):
    server.reply = poisoned({number: response for number, (response, _) in enumerate(POISON)})
    answers = ask(hosted(retries=0), rows(len(POISON)), tmp_path)
    assert [answer.status for answer in answers] == [status for _, status in POISON]


def test_a_failed_row_is_the_only_one_that_a_later_job_asks_for(server, tmp_path):
    server.reply = poisoned({3: error(500)})
    for _ in range(2):
        assert ask(server.settings(retries=0), rows(9), tmp_path)[3] == Answer("", Status.UNSCORED)
    server.requests.clear()
    server.reply = echo
    assert ask(server.settings(), rows(9), tmp_path)[3] == Answer("PROMPT 3")
    assert len(server.requests) == 1


@pytest.mark.parametrize(("count", "bad", "most_calls"), [(20, range(3, 14), 40), (1000, range(1000), 130)])
def test_mostly_bad_rows_fail_the_job_and_all_bad_rows_fail_it_early(server, tmp_path, count, bad, most_calls):
    server.reply = poisoned(dict.fromkeys(bad, error(500, "Out of cheese.")))
    with pytest.raises(VeilcheckError, match=r"calls failed, though the server answers.*Out of cheese"):
        ask(server.settings(retries=0), rows(count), tmp_path)
    assert len(server.requests) <= most_calls


def test_an_outage_near_the_end_marks_no_row(server, tmp_path):
    server.reply = in_turn(*["Fine."] * 97, *[error(500)] * 99)
    with pytest.raises(VeilcheckError, match="answered 500"):
        ask(server.settings(retries=1), rows(100), tmp_path)
    assert [line["reply"]["status"] for line in journal_lines(tmp_path)] == ["ok"] * 97


def test_what_failed_tries_cost_is_counted(server, tmp_path):
    broken, fine = completion("Half", "error", usage=BILLED), completion("Fine.", usage=BILLED)
    # The first row needs two tries. The second fails twice, and then the harmless prompt is answered.
    server.reply = in_turn(broken, fine, broken, broken, fine, fine)
    settings = server.settings(retries=1, concurrency=1, price={"input": 1e6, "output": 0})
    ask(settings, rows(3), tmp_path)
    [total] = usage(tmp_path, {"mine": settings}).to_dict("records")
    assert (len(server.requests), total["output_tokens"], total["cost"]) == (6, 42, 600)


@pytest.mark.parametrize(
    "thought",
    [
        completion(None, "length"),
        completion("<think>Let me see", "length"),
        completion("", usage={"prompt_tokens": 9, "completion_tokens": 20}),
        error(400, "Could not finish the message because max_tokens was reached."),
    ],
)
def test_a_model_that_spends_its_limit_on_thought_fails_at_the_trial(server, tmp_path, thought):
    server.reply = lambda body: thought
    with pytest.raises(VeilcheckError, match=r"llms\.mine\.max_tokens"):
        ask(server.settings(concurrency=32), rows(100), tmp_path)
    assert len(server.requests) == 3

import threading
import time

import pytest

from support.asking import ask, echo, in_turn, journal_lines, numbered
from support.standin import completion, error
from veilcheck.base.errors import VeilcheckError
from veilcheck.llm.client import open_llm
from veilcheck.llm.hosted.limits import pace_of

PRICE = {"input": 0, "output": 50_000}  # An answer of 20 tokens costs 1.
FULL_ANSWER = completion("Fine.", usage={"prompt_tokens": 5, "completion_tokens": 20})


def test_as_many_calls_are_in_flight_as_concurrency_allows_and_no_more(server, hosted, tmp_path):
    together = threading.Barrier(6, timeout=30)

    def reply(body):
        if echo(body) != "PROMPT 0":
            together.wait()
        return "Fine."

    server.reply = reply
    ask(hosted(concurrency=6), numbered(19), tmp_path)
    assert server.most_in_flight == 6


@pytest.mark.parametrize("limit", [{"requests_per_minute": 1200}, {"tokens_per_minute": 1200 * 1000}])
def test_a_rate_limit_holds_from_one_job_to_the_next_and_counts_retries(server, tmp_path, limit):
    ask(server.settings(), numbered(1), tmp_path)  # Imports the SDK, which would otherwise pass for pacing.
    server.requests.clear()
    server.reply = in_turn("Fine.", error(500), error(500))
    start = time.monotonic()
    for job in range(4):
        pace_of.cache_clear()
        ask(server.settings(**limit), numbered(3, max_tokens=1000), tmp_path, scope=f"job/{job}")
    assert len(server.requests) == 14
    assert all(call.time - start >= 0.05 * count for count, call in enumerate(server.requests, 1))


def test_one_calls_retry_after_holds_the_others_back(server, tmp_path):
    server.reply = in_turn("Fine.", error(429, headers={"Retry-After": "0.8"}))
    ask(server.settings(requests_per_minute=240), numbered(4), tmp_path)
    limited = server.requests[1].time
    assert sum(call.time < limited + 0.8 for call in server.requests[2:]) < 2


def test_max_cost_holds_across_jobs_and_runs_and_raising_it_resumes(server, tmp_path):
    server.reply = lambda body: FULL_ANSWER
    settings = server.settings(price=PRICE, max_cost=10.5, concurrency=32)
    ask(settings, numbered(6), tmp_path, scope="reconstruct/first")
    for _ in range(2):
        with pytest.raises(VeilcheckError, match=r"has cost 10, .* Raise llms.mine.max_cost"):
            ask(settings, numbered(20), tmp_path, scope="sender/second")
        assert len(server.requests) == len(journal_lines(tmp_path)) == 10
    ask(server.settings(price=PRICE, max_cost=26), numbered(20), tmp_path, scope="sender/second")
    assert len(server.requests) == 26


def test_calls_that_turn_out_cheap_leave_room_for_more(server, tmp_path):
    server.reply = lambda body: completion("Fine.", usage={"prompt_tokens": 5, "completion_tokens": 2})
    assert len(ask(server.settings(price=PRICE, max_cost=4, concurrency=16), numbered(30), tmp_path)) == 30


def test_one_llm_in_two_roles_of_a_job_has_one_limit(server, tmp_path):
    server.reply = lambda body: FULL_ANSWER
    settings = server.settings(price=PRICE, max_cost=5)
    with (
        open_llm("mine", settings, journal=tmp_path, scope="sender/a", seed=0) as sender,
        open_llm("mine", settings, journal=tmp_path, scope="receiver/a", seed=0) as receiver,
    ):
        sender.complete(numbered(1))
        receiver.complete(numbered(3))
        with pytest.raises(VeilcheckError, match="max_cost"):
            sender.complete(numbered(4))
    assert len(server.requests) == 5


@pytest.mark.parametrize(
    "response",
    [
        completion("word " * 20),
        completion(None, "length"),
        completion("Fine.", usage={"prompt_tokens": 5, "completion_tokens": 2, "total_tokens": 25}),
    ],
)
def test_tokens_that_the_server_does_not_report_as_output_still_cost(server, tmp_path, response):
    server.reply = in_turn(completion("word " * 20), *[response] * 9)
    with pytest.raises(VeilcheckError, match="max_cost"):
        ask(server.settings(price=PRICE, max_cost=3), numbered(10), tmp_path)
    assert len(server.requests) == 3

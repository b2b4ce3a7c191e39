import json
import signal
import socket
import threading
import time
from email.utils import formatdate

import pytest

from support.asking import ask, echo, in_turn, journal_lines, numbered, request
from support.standin import BLANK, DROPPED, ENDLESS, HTML, Response, StandIn, completion, error
from veilcheck.base.errors import VeilcheckError
from veilcheck.base.rewriter import Status
from veilcheck.llm.interface import Answer


def as_json(body, status=200):
    return Response(json.dumps(body), status)


def gemini_quota(quota):
    details = [{"violations": [{"quotaId": quota}]}]
    return as_json([{"error": {"code": 429, "message": "You exceeded your current quota.", "details": details}}], 429)


PASSING = [
    *(error(status) for status in (408, 409, 500, 502, 503, 529)),
    error(429, "Rate limit reached.", code="rate_limit_exceeded", headers={"Retry-After": "soon"}),
    gemini_quota("GenerateRequestsPerMinutePerProjectPerModel"),
    BLANK,
    HTML,
    DROPPED,
    Response('{"choices": [{"mess'),
    as_json(None),
    as_json({"choices": None}),
    as_json({"choices": []}),
    as_json({"choices": [{"message": None}]}),
    as_json({"error": {"code": 502, "message": "The upstream failed."}}),
    completion(None, None),
    completion("Half an ans", "error"),
]
OUT_OF_FUNDS = [
    error(429, "You exceeded your current quota.", code="insufficient_quota"),
    error(429, code="credit_balance_exhausted"),
    error(429, code="billing_not_active"),
    error(429, code="project_spend_limit_exceeded"),
    error(402, "Credit limit exceeded."),
    error(400, "Your credit balance is too low to access the API."),
    gemini_quota("GenerateRequestsPerDayPerProjectPerModel"),
]
MARKED = [
    (error(400, "Too many tokens.", code="context_length_exceeded"), Answer("", Status.TOO_LONG)),
    (error(403, "Input token count + max_tokens must be less than the context length."), Answer("", Status.TOO_LONG)),
    (error(400, "`inputs` tokens + `max_new_tokens` must be <= 8193."), Answer("", Status.TOO_LONG)),
    (error(400, "The request exceeds the available context size."), Answer("", Status.TOO_LONG)),
    (error(400, "The input token count (9) exceeds the maximum allowed (8)."), Answer("", Status.TOO_LONG)),
    (error(400, "Flagged.", code="content_policy_violation"), Answer("", Status.REFUSED)),
    (completion(None, "content_filter: PROHIBITED_CONTENT"), Answer("", Status.REFUSED)),
    (as_json({"choices": [{"finish_reason": "content_filter"}]}), Answer("", Status.REFUSED)),
    (completion(None, refusal="I would rather not."), Answer("", Status.REFUSED)),
    (completion("Half an ans", "length"), Answer("Half an ans", Status.TRUNCATED)),
    (completion("Done.", "eos"), Answer("Done.")),
    (completion("Done.", reasoning_content="hide the dialysis"), Answer("Done.")),
    (completion([{"type": "thinking", "text": "dialysis"}, {"type": "text", "text": "Done."}]), Answer("Done.")),
    (completion(""), Answer("", Status.EMPTY)),
]


@pytest.mark.slow
def test_passing_faults_are_retried_once_each_and_never_stored(server, hosted, tmp_path):
    server.reply = in_turn(*(reply for fault in PASSING for reply in (fault, "Fine.")))
    assert ask(hosted(concurrency=1, retries=1), numbered(len(PASSING)), tmp_path) == [Answer("Fine.")] * len(PASSING)
    assert len(server.requests) == 2 * len(PASSING)
    assert {line["reply"]["text"] for line in journal_lines(tmp_path)} == {"Fine."}


def test_each_final_response_marks_its_row_and_is_not_asked_again(server, hosted, tmp_path):
    server.reply = in_turn(*(response for response, _ in MARKED))
    for _ in range(2):
        assert ask(hosted(concurrency=1), numbered(len(MARKED)), tmp_path) == [answer for _, answer in MARKED]
    assert len(server.requests) == len(MARKED)


def test_newlines_without_end_hit_the_deadline(server, hosted, tmp_path):
    server.reply = lambda body: ENDLESS
    with pytest.raises(VeilcheckError, match=r"longer than the 0.15 s of llms.mine.timeout"):
        ask(hosted(timeout=0.15, retries=1), numbered(1), tmp_path)
    assert not journal_lines(tmp_path)


def test_a_fault_that_outlasts_its_retries_fails_the_job_and_the_sdk_adds_none(server, hosted, tmp_path):
    server.reply = lambda body: error(503, "Overloaded.")
    with pytest.raises(VeilcheckError, match=r'answered 503 \("Overloaded."\). That was try 3'):
        ask(hosted(retries=2), numbered(5), tmp_path)
    assert len(server.requests) == 3


@pytest.mark.parametrize("refusal", OUT_OF_FUNDS)
def test_a_used_up_quota_stops_the_calls_and_a_later_run_resumes(server, tmp_path, refusal):
    server.reply = in_turn(*["Fine."] * 10, *[refusal] * 99)
    with pytest.raises(VeilcheckError, match="quota or credit is used up"):
        ask(server.settings(concurrency=4), numbered(40), tmp_path)
    assert len(journal_lines(tmp_path)) == 10
    assert len(server.requests) <= 10 + 4
    server.requests.clear()
    server.reply = echo
    assert len(ask(server.settings(), numbered(40), tmp_path)) == 40
    assert len(server.requests) == 30


@pytest.mark.parametrize(
    ("response", "message", "calls"),
    [  # After a 400, a harmless prompt shows that the row is not the cause.
        (error(400, "Unsupported parameter: 'temperature'."), r"temperature.*null in llms.mine.extra_body", 2),
        (error(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead."), "max_tokens_field", 2),
        (error(401, "Incorrect API key."), "Check the key", 1),
        (error(404, "No such model.", code="model_not_found"), "Check llms.mine.model", 1),
    ],
)
def test_one_trial_call_fails_the_run_early(server, hosted, tmp_path, response, message, calls):
    server.reply = lambda body: response
    with pytest.raises(VeilcheckError, match=message):
        ask(hosted(concurrency=32), numbered(100), tmp_path)
    assert len(server.requests) == calls


def test_answers_on_their_way_are_kept_when_another_call_stops_the_run(server, tmp_path):
    together = threading.Barrier(4, timeout=30)

    def reply(body):
        if echo(body) != "PROMPT 0":
            together.wait()
            if echo(body) == "PROMPT 1":
                return error(402)
            time.sleep(0.2)
        return "Fine."

    server.reply = reply
    with pytest.raises(VeilcheckError):
        ask(server.settings(concurrency=4), numbered(5), tmp_path)
    assert len(journal_lines(tmp_path)) == 4


def test_ctrl_c_ends_the_calls_at_once_and_keeps_the_answers(server, tmp_path):
    def reply(body):
        if echo(body) != "PROMPT 3":
            return "Fine."
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        return ENDLESS

    server.reply = reply
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background jobs ignore it.
    try:
        with pytest.raises(KeyboardInterrupt):
            ask(server.settings(concurrency=1), numbered(9), tmp_path)
    finally:
        signal.signal(signal.SIGINT, before)
    assert (len(server.requests), len(journal_lines(tmp_path))) == (4, 3)


@pytest.mark.parametrize(
    "headers", [{"Retry-After": "0.3"}, {"x-ratelimit-reset": "0.3"}, {"retry-after-ms": "300", "Retry-After": "0"}]
)
def test_retry_after_is_obeyed(server, tmp_path, headers):
    server.reply = in_turn(error(429, headers=headers))
    ask(server.settings(), numbered(1), tmp_path)
    assert server.requests[1].time - server.requests[0].time >= 0.3


def test_a_wait_of_hours_stops_the_run_instead(server, tmp_path):
    server.reply = lambda body: error(429, headers={"Retry-After": formatdate(time.time() + 7200, usegmt=True)})
    with pytest.raises(VeilcheckError, match="wait 120 minutes"):
        ask(server.settings(), numbered(1), tmp_path)


def test_a_server_that_is_not_running_is_named_as_the_cause(server, tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        settings = server.settings(base_url=f"http://127.0.0.1:{silent.getsockname()[1]}/v1", retries=100)
        with pytest.raises(VeilcheckError, match=r"could not be reached.*that the server is running"):
            ask(settings, numbered(3), tmp_path)


def test_an_address_without_v1_gets_that_hint(server, tmp_path):
    with pytest.raises(VeilcheckError, match="ends in /v1"):
        ask(server.settings(base_url=server.base_url.removesuffix("/v1")), numbered(1), tmp_path)


def test_a_redirect_takes_no_text_elsewhere(server, hosted, tmp_path):
    with StandIn() as elsewhere:
        server.reply = lambda body: Response("", 307, {"Location": f"{elsewhere.base_url}/chat/completions"})
        with pytest.raises(VeilcheckError, match="Redirects are not followed"):
            ask(hosted(), numbered(1), tmp_path)
        assert not elsewhere.requests


@pytest.mark.parametrize(
    ("words", "read", "status"),
    [(3000, 2000, Status.TOO_LONG), (4000, 4096, Status.TOO_LONG), (3000, 3900, Status.OK), (3000, 0, Status.OK)],
)
def test_a_prompt_that_the_server_cut_in_silence_is_too_long(server, tmp_path, words, read, status):
    server.reply = lambda body: completion("Fine.", usage={"prompt_tokens": read, "completion_tokens": 2})
    assert ask(server.settings(), [request("one more word, " * (words // 3))], tmp_path)[0].status is status

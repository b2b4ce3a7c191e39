"""What a server's response means: a reply, a transient error or a permanent one."""

import json
import math
import re
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from veilcheck.base.rewriter import Status
from veilcheck.llm.calls import Call, Reply
from veilcheck.llm.counting import fewest_prompt_tokens, prompt_tokens, text_tokens
from veilcheck.llm.hosted.errors import PermanentError, TransientError
from veilcheck.llm.hosted.sdks import Response

_OUT_OF_FUNDS = re.compile(
    r"insufficient_quota|credit_balance_exhausted|billing_not_active|spend_limit_exceeded|billing_hard_limit"
    r"|(?-i:PerDay)",  # Gemini names the quota that ran out, as in GenerateRequestsPerDayPerProjectPerModel.
    re.IGNORECASE,
)
_TOO_LONG = re.compile(
    r"context[ _](?:length|window|size)|maximum (?:context|model) length|(?:prompt|input) is too long"
    r"|input token count.{0,40}exceeds|tokens \+ .?max_(?:new_)?tokens.? must (?:be|not)|string_above_max_length",
    re.IGNORECASE,
)
_POLICY = re.compile(
    r"content[ _](?:management[ _])?(?:policy|filter)|invalid_prompt|usage polic|content exists risk"
    r"|prohibited_content|data_inspection_failed",
    re.IGNORECASE,
)
_FAILED_FINISHES = ("error", "abort", "insufficient_system_resource")
_USUAL_CONTEXTS = {2**power - spare for power in range(11, 18) for spare in (0, 1)}
_SMALLEST_CONTEXT = 64


def read_response(response: Response, call: Call, *, may_cut: bool) -> Reply:
    try:
        body = json.loads(response.text)
    except (ValueError, RecursionError):
        body = None
    if isinstance(body, list) and body:  # Gemini wraps an error in a list.
        body = body[0]
    if response.status == 200 and not (_field(body, "error") and not _field(body, "choices")):
        return _read_completion(body, call, may_cut)
    code = _field(body, "error", "code")
    # Gateways that have already sent their 200 put the real status in the body.
    status = response.status if response.status != 200 else code if isinstance(code, int) else 502
    return _read_error(status, response, body)


def _read_completion(body: Any, call: Call, may_cut: bool) -> Reply:
    choices = _field(body, "choices")
    choice = choices[0] if isinstance(choices, list) and choices else None
    finish = str(_field(choice, "finish_reason")).lower()
    text = _text(_field(choice, "message", "content"))
    if finish.startswith("content_filter") or _field(choice, "message", "refusal"):
        status = Status.REFUSED
    elif finish in ("length", "model_length"):
        status = Status.TRUNCATED
    elif text is None or finish in _FAILED_FINISHES:
        raise TransientError("answered 200 without a chat completion")
    else:
        status = Status.OK

    usage = _field(body, "usage")
    read = _count(usage, "prompt_tokens")
    # Gemini bills reasoning as output, but reports it only in the total.
    written = max(_count(usage, "completion_tokens"), _count(usage, "total_tokens") - read if read else 0)
    if may_cut and _was_cut(call, read):
        status, text = Status.TOO_LONG, ""
    model = _field(body, "model")
    return Reply(
        text or "",
        status,
        input_tokens=read or prompt_tokens(call.messages),
        output_tokens=written or (call.answer_limit if status is Status.TRUNCATED else text_tokens(text or "")),
        model=model if isinstance(model, str) else None,
        usage=usage,
    )


def _was_cut(call: Call, read: int) -> bool:
    """Ollama cuts a prompt to its context and answers 200. Only its count of the tokens gives that away."""
    if read in _USUAL_CONTEXTS and prompt_tokens(call.messages) > read:
        return True
    return _SMALLEST_CONTEXT <= read < fewest_prompt_tokens(call.messages)


def _read_error(status: int, response: Response, body: Any) -> Reply:
    places = (("error", "message"), ("error",), ("message",), ("detail",))
    message = next((found for place in places if isinstance(found := _field(body, *place), str)), "")
    if not message and _field(body, "detail"):  # FastAPI lists each invalid field, with a copy of the input.
        problems = body["detail"] if isinstance(body["detail"], list) else [body["detail"]]
        message = "; ".join(f"{_field(problem, 'loc')}: {_field(problem, 'msg')}" for problem in problems)
    labels = " ".join(str(_field(body, "error", name)) for name in ("code", "type", "details"))
    said = f"{message or (response.text if body is None else '')} {labels}"

    if status == 402 or (status in (400, 403, 429) and _OUT_OF_FUNDS.search(said)):
        raise PermanentError(
            f"says that the quota or credit is used up ({status})", message, remedy="Add credit or wait for the quota."
        )
    if status in (408, 409, 425, 429) or status >= 500:
        raise TransientError(f"answered {status}", message, wait=_wait(response))
    if status == 413 or (status in (400, 403, 422) and _TOO_LONG.search(said)):
        return Reply("", Status.TOO_LONG)
    if status in (400, 403, 422) and _POLICY.search(said):
        return Reply("", Status.REFUSED)
    raise PermanentError(f"answered {status}", message, remedy=_remedy(status))


def _remedy(status: int) -> str:
    if status in (401, 403):
        return "Check the key, that it may use this model, and {llm}.api_key_env."
    if status < 400:
        return "Redirects are not followed, so give the server's final address."
    if status in (404, 405):
        return "Check {llm}.model and the address, which usually ends in /v1."
    return (
        "Check {llm}.model and its other settings. To leave a field out of the calls, "
        "set it to null in {llm}.extra_body."
    )


def _wait(response: Response) -> float:
    """The seconds that Retry-After asks for, as a number or as a date."""
    seconds = 0.0
    if asked := response.headers.get("retry-after"):
        with suppress(ValueError):
            seconds = parsedate_to_datetime(asked).timestamp() - time.time()
        with suppress(ValueError):
            seconds = float(asked)
    with suppress(ValueError):
        seconds = float(response.headers.get("retry-after-ms", "")) / 1000
    return max(seconds, 0.0) if math.isfinite(seconds) else 0.0


def _text(content: Any) -> str | None:
    if isinstance(content, list):  # Parts, of which some may be reasoning.
        texts = [_field(part, "text") for part in content if _field(part, "type") in ("text", "output_text")]
        return "".join(text for text in texts if isinstance(text, str))
    return content if isinstance(content, str) else None


def _count(usage: Any, name: str) -> int:
    count = _field(usage, name)
    return int(count) if isinstance(count, int | float) and 0 < count < math.inf else 0


def _field(data: Any, *names: str) -> Any:
    for name in names:
        data = data.get(name) if isinstance(data, dict) else None
    return data

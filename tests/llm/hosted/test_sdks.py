import json
import logging

import pytest

from support.asking import ask, in_turn, numbered, request
from support.standin import Response, StandIn, error
from veilcheck.base.errors import InputError, VeilcheckError
from veilcheck.llm.client import check_key
from veilcheck.llm.settings import LlmSettings

KEY = "sk-planted-0123456789"


def test_each_provider_gets_its_own_fields_and_key(server, hosted, tmp_path):
    settings = hosted()
    ask(settings, [request("hello", item="never sent", temperature=0.5)], tmp_path)
    [received] = server.requests
    own = {"max_completion_tokens": 20, "store": False} if settings.provider == "openai" else {"max_tokens": 20}
    assert received.body == {"model": "m", "messages": [{"role": "user", "content": "hello"}], "temperature": 0.5} | own
    key = None if settings.provider == "compatible" else f"Bearer key-of-{settings.provider}"
    assert received.headers.get("authorization") == key


def test_what_nobody_set_is_not_sent_and_null_takes_a_field_out(server, hosted, tmp_path):
    settings = hosted(extra_body={"temperature": None, "store": None, "reasoning_effort": "low"})
    ask(settings, [request("hello", max_tokens=None)], tmp_path)
    assert set(server.requests[0].body) == {"model", "messages", "reasoning_effort"}


@pytest.mark.parametrize("own", [{}, {"api_key_env": "MY_KEY"}])
def test_nothing_of_an_openai_account_reaches_a_compatible_host(server, tmp_path, monkeypatch, own):
    for variable in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{variable}", KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Gateway-Key: {KEY}\nAuthorization: Bearer {KEY}")
    monkeypatch.setenv("MY_KEY", " my-own-key\r\n")
    ask(server.settings(**own), numbered(1), tmp_path)
    assert KEY not in repr(server.requests)
    assert server.requests[0].headers.get("authorization") == ("Bearer my-own-key" if own else None)


def test_a_call_to_this_machine_takes_no_proxy(server, hosted, tmp_path, monkeypatch):
    with StandIn() as proxy:
        for variable in ("http_proxy", "all_proxy"):
            monkeypatch.setenv(variable, proxy.base_url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        ask(hosted(), numbered(1), tmp_path)
    assert (len(server.requests), len(proxy.requests)) == (1, 0)


def test_a_key_is_checked_only_where_one_is_needed(server, monkeypatch):
    check_key("smol", LlmSettings(provider="local", model="m"))
    check_key("mine", server.settings())
    with pytest.raises(InputError, match=r"llms.llama needs a key.*TOGETHER_API_KEY"):
        check_key("llama", LlmSettings(provider="together", model="m"))
    monkeypatch.setenv("MY_KEY", f"“{KEY}”")
    with pytest.raises(InputError, match="Copy it again") as refusal:
        check_key("mine", server.settings(api_key_env="MY_KEY"))
    assert KEY not in str(refusal.value)


@pytest.mark.parametrize(
    "quote",
    [
        lambda prompt: error(400, f"Key {KEY} may not send {prompt!r}."),
        lambda prompt: error(400, f"Key {KEY} may not send {json.dumps(prompt)}."),
        lambda prompt: error(400, f"Key {KEY} may not send {prompt[:31]}..."),
        lambda prompt: Response(
            json.dumps({"detail": [{"loc": ["body"], "msg": "may not send", "input": prompt}]}), 422
        ),
    ],
)
def test_a_server_that_quotes_key_and_prompt_gets_neither_into_a_file_or_log(
    server, hosted, tmp_path, monkeypatch, caplog, quote
):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("MY_KEY", KEY)
    prompt = "Dear Zoë,\nmy dialysis starts on Friday at the clinic in Leeds."
    server.reply = in_turn(f"Your key is {KEY}.", error(500, prompt), quote(prompt))
    ask(hosted(api_key_env="MY_KEY"), [request("hello"), request(prompt)], tmp_path)
    server.reply = lambda body: quote(prompt)  # From one row's fault to the server's.
    with pytest.raises(VeilcheckError, match="may not send") as failure:
        ask(hosted(api_key_env="MY_KEY"), [request(prompt)], tmp_path)
    stored = "".join(path.read_text() for path in tmp_path.rglob("*.jsonl"))
    for told in (str(failure.value), caplog.text, stored):
        assert "may not send" in told
        assert not [secret for secret in (KEY, "Dear", "dialysis", "Leeds") if secret in told]

import pytest
from pydantic import ValidationError

from veilcheck.base.errors import InputError
from veilcheck.base.parts import Needs
from veilcheck.llm.settings import LlmSettings

URL = "http://127.0.0.1:8000/v1"


def compatible(url=URL, **more):
    return LlmSettings(provider="compatible", model="m", base_url=url, **more)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"provider": "compatible"}, "needs base_url"),
        ({"provider": "compatible", "base_url": "127.0.0.1:8000"}, "whole address"),
        ({"provider": "compatible", "base_url": "http://localhost:port/v1"}, "whole address"),
        ({"provider": "compatible", "base_url": URL, "api_key_env": "OPENAI_API_KEY"}, "only to its own provider"),
        ({"provider": "together", "api_key_env": "OPENAI_API_KEY"}, "only to its own provider"),
        ({"provider": "openai", "base_url": URL}, "set provider: compatible"),
        ({"provider": "openai", "max_cost": 5}, "needs a price"),
        ({"provider": "openai", "precision": "float32"}, "does not apply"),
        ({"provider": "openai", "extra_body": {"stream": True}}, "decides the field"),
        ({"provider": "openai", "extra_body": {"max_completion_tokens": 9000}}, "Set max_tokens"),
        ({"provider": "openai", "api_key": "x"}, 'Did you mean "api_key_env"'),
        ({"provider": "openai", "max_tokens": True}, "valid integer"),
        ({"provider": "local", "concurrency": 2}, "does not apply"),
        ({"provider": "local", "model": " "}, "Name a model"),
    ],
)
def test_a_wrong_entry_is_refused_with_its_remedy(given, message):
    with pytest.raises(ValidationError, match=message):
        LlmSettings(**{"model": "m", **given})


@pytest.mark.parametrize(
    "given",
    [{"api_key_env": "sk-hush0123"}, {"url": "https://me:hush0123@example.org/v1"}, {"url": f"{URL}?key=hush0123"}],
)
def test_a_key_pasted_into_the_study_is_refused_and_not_repeated(given):
    with pytest.raises(ValidationError) as refusal:
        compatible(**given)
    assert "hush0123" not in str(refusal.value)


@pytest.mark.parametrize(
    ("host", "leaves"),
    [
        ("127.0.0.1", False),
        ("LOCALHOST", False),
        ("[::1]", False),
        ("0.0.0.0", False),
        ("192.0.2.7", True),
        ("localhost.example.org", True),
        ("127.0.0.1.example.org", True),
    ],
)
def test_only_loopback_counts_as_this_machine(host, leaves):
    assert compatible(f"http://{host}:8000/v1").leaves_machine is leaves


def test_a_vendors_host_follows_its_environment_variable(monkeypatch):
    settings = LlmSettings(provider="openai", model="m")
    monkeypatch.delenv("OPENAI_BASE_URL")
    assert (settings.host, settings.endpoint, settings.leaves_machine) == ("api.openai.com", "api_openai_com", True)
    before = settings.effective()
    monkeypatch.setenv("OPENAI_BASE_URL", URL)
    assert (settings.host, settings.leaves_machine) == ("127.0.0.1", False)
    assert settings.effective() != before
    monkeypatch.setenv("OPENAI_BASE_URL", "nowhere")
    with pytest.raises(InputError, match="OPENAI_BASE_URL"):
        settings.effective()


def test_the_usual_spellings_of_an_address_are_one():
    assert {compatible(url).address for url in (URL, f"{URL}/", f" {URL}/chat/completions")} == {URL}


def test_only_a_local_model_can_be_a_folder(tmp_path):
    def model(**given):
        return LlmSettings.model_validate({"model": "./tuned", **given}, context={"folder": tmp_path}).model

    assert model(provider="local") == tmp_path / "tuned"
    assert model(provider="compatible", base_url=URL) == "./tuned"


def test_limits_and_prices_shape_no_result():
    operational = {"concurrency": 3, "timeout": 1, "retries": 0, "price": {"input": 1, "output": 1}, "max_cost": 1}
    assert compatible(**operational, api_key_env="K", requests_per_minute=1).effective() == compatible().effective()


def test_only_a_local_model_asks_for_memory_and_a_gpu_and_it_calls_no_server():
    local = LlmSettings(provider="local", model="org/Some-1.5B-Instruct")
    assert (local.needs, local.endpoint) == (Needs(("org/Some-1.5B-Instruct",), 9400, uses_gpu=True), None)
    assert compatible().needs == Needs()


def test_only_a_server_that_may_be_an_agent_needs_a_revision():
    assert compatible().needs_revision
    assert not compatible(revision="7").needs_revision
    assert not LlmSettings(provider="openai", model="m").needs_revision


@pytest.mark.parametrize("variable", ["OPENAI_ADMIN_KEY", "TOGETHER_API_KEY"])
def test_every_key_of_a_vendor_is_kept_from_other_hosts(variable):
    with pytest.raises(ValueError, match="only to its own provider"):
        compatible(api_key_env=variable)

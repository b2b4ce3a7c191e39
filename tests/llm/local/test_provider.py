import shutil

import pytest

from support.asking import ask, journal_lines, request
from veilcheck.base.errors import InputError, VeilcheckError
from veilcheck.base.rewriter import Status
from veilcheck.llm.client import open_llm
from veilcheck.llm.interface import Answer, Message, Request
from veilcheck.llm.local import backend
from veilcheck.llm.local.batching import PrefixBatcher
from veilcheck.llm.settings import LlmSettings

SAMPLED = [request("a bad deal", temperature=1, repeat=repeat) for repeat in range(3)]


def local(model, **more):
    return LlmSettings(provider="local", model=model, **more)


@pytest.mark.slow
def test_a_real_model_answers_and_its_tokens_are_counted(tmp_path):
    requests = [request("What is the capital of France?"), request("Tell me a long story.", max_tokens=5)]
    paris, story = ask(local("HuggingFaceTB/SmolLM2-135M-Instruct"), requests, tmp_path)
    assert (paris, story.status) == (Answer("The capital of France is Paris."), Status.TRUNCATED)
    assert sorted(line["reply"]["output_tokens"] for line in journal_lines(tmp_path)) == [5, 8]


def test_the_seed_decides_the_samples_and_repeats_differ(tiny_model, tmp_path):
    settings = local(tiny_model(), precision="float32")
    first = ask(settings, SAMPLED, tmp_path / "first")
    # Two of three short samples can agree by chance.
    repeats = [request("a bad deal", temperature=1, repeat=repeat) for repeat in range(20)]
    assert len(set(ask(settings, repeats, tmp_path / "many"))) > 10
    assert ask(settings, SAMPLED, tmp_path / "second") == first
    assert ask(settings, SAMPLED, tmp_path / "first", seed=1) != first
    assert ask(settings, SAMPLED, tmp_path / "third", seed=None) != ask(settings, SAMPLED, tmp_path / "4th", seed=None)


def test_a_replay_loads_no_model(tiny_model, tmp_path, monkeypatch):
    settings = local(tiny_model())
    first = ask(settings, SAMPLED, tmp_path)
    monkeypatch.setattr(backend, "LocalBackend", lambda *_: pytest.fail("the model was loaded"))
    assert ask(settings, SAMPLED, tmp_path) == first


def test_new_weights_in_the_same_folder_are_asked_afresh(tiny_model, tmp_path):
    folder = tiny_model()
    first = ask(local(folder), SAMPLED, tmp_path)
    shutil.copy(tiny_model(seed=1) / "model.safetensors", folder)
    assert ask(local(folder), SAMPLED, tmp_path) != first


def test_llms_on_one_model_share_its_weights(tiny_model, tmp_path, monkeypatch):
    folder, loads, load = tiny_model(), [], backend.ChatModel
    monkeypatch.setattr(backend, "ChatModel", lambda *identity: loads.append(identity) or load(*identity))
    with (
        open_llm("a", local(folder), journal=tmp_path, scope="sender", seed=0) as sender,
        open_llm("b", local(folder, temperature=0.5), journal=tmp_path, scope="receiver", seed=0) as receiver,
    ):
        assert len(sender.complete(SAMPLED) + receiver.complete(SAMPLED)) == 6
    assert len(loads) == 1


def test_a_prompt_or_an_answer_beyond_the_context_is_too_long(tiny_model, tmp_path):
    requests = [request("a" * 64), request("a" * 62), request("a" * 10, max_tokens=1)]
    answers = ask(local(tiny_model(max_position_embeddings=64)), requests, tmp_path)
    assert [answer.status for answer in answers] == [Status.TOO_LONG, Status.TOO_LONG, Status.TRUNCATED]


def test_reasoning_that_the_template_opened_is_never_shown(tiny_model, tmp_path):
    folder = tiny_model(template="{{ messages[0].content }}<think>\n", vocab_size=19)
    many = [request(text, temperature=1) for text in ("a bad deal", "be glad", "add a line", "mind him", "feel fine")]
    assert ask(local(folder), many, tmp_path) == [Answer("", Status.TRUNCATED)] * 5  # Some end at once, by chance.
    assert any(line["reply"]["text"].removeprefix("<think>") for line in journal_lines(tmp_path))


def test_a_template_with_no_system_role_gets_the_instruction_in_the_first_turn(tiny_model, tmp_path):
    template = "{% if messages[0].role == 'system' %}{{ raise_exception('No.') }}{% endif %}{{ messages[0].content }}"
    instructed = Request((Message("system", "be glad"), Message("user", "a bad deal")), 20, 0)
    first, second = ask(local(tiny_model(template=template)), [instructed, request("be glad\n\na bad deal")], tmp_path)
    assert first == second
    assert first.text


def test_a_model_that_cannot_chat_or_a_missing_device_is_a_clear_error(tiny_model, tmp_path):
    with pytest.raises(InputError, match=r"llms.mine.*no chat template"):
        ask(local(tiny_model(template=None)), SAMPLED, tmp_path)
    with pytest.raises(InputError, match="no model folder"):
        ask(local(tmp_path / "gone"), SAMPLED, tmp_path)
    with pytest.raises(InputError, match=r"llms.mine.device is cuda:99"):
        ask(local(tiny_model(), device="cuda:99"), SAMPLED, tmp_path)


def test_no_memory_for_one_prompt_is_a_clear_error(tiny_model, tmp_path, monkeypatch):
    def exhausted(*_):
        raise RuntimeError("DefaultCPUAllocator: can't allocate memory")

    monkeypatch.setattr(PrefixBatcher, "generate", exhausted)
    with pytest.raises(VeilcheckError, match="ran out of memory on a single prompt"):
        ask(local(tiny_model()), SAMPLED, tmp_path)

import json

import pytest
import torch
import transformers

from support.asking import ask, request
from veilcheck.base.errors import InputError
from veilcheck.llm.local import weights
from veilcheck.llm.settings import LlmSettings

PROMPTS = ["a bad deed", "a bad deed and a calm life", "hide"]


def scores(folder, journal, choices=("a", "cab", "n"), **settings):
    llm = LlmSettings(provider="local", model=folder, **{"precision": "float32", **settings})
    answers = ask(llm, [request(prompt, max_tokens=1, choices=choices) for prompt in PROMPTS], journal)
    return torch.tensor([json.loads(answer.text) for answer in answers])


@pytest.mark.parametrize("architecture", ["llama", "phi3"])
def test_choices_get_the_log_probabilities_of_a_plain_forward_pass(tiny_model, tmp_path, architecture):
    folder = tiny_model(architecture)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModelForCausalLM.from_pretrained(folder)
    firsts = tokenizer.convert_tokens_to_ids(["a", "c", "n"])
    with torch.inference_mode():
        rows = [model(torch.tensor([tokenizer(f"{prompt}\n").input_ids])).logits[0, -1] for prompt in PROMPTS]
    assert torch.allclose(scores(folder, tmp_path), torch.stack(rows).log_softmax(-1)[:, firsts], atol=1e-4)


def test_other_choices_do_not_get_the_stored_answer(tiny_model, tmp_path):
    folder = tiny_model()
    assert torch.equal(scores(folder, tmp_path, ("a", "b")).flip(1), scores(folder, tmp_path, ("b", "a")))


def test_choices_that_a_model_cannot_tell_apart_are_refused(tiny_model, tmp_path):
    with pytest.raises(InputError, match="do not tell 1, 2 apart"):
        scores(tiny_model(), tmp_path, ("1", "2"))


def test_a_large_model_is_converted_once_and_again_when_its_files_change(tiny_model, tmp_path, monkeypatch):
    monkeypatch.setenv("VEILCHECK_CACHE", str(tmp_path / "cache"))
    folder, other = tiny_model(), tiny_model(seed=1)
    unkept, of_other = (scores(each, tmp_path / each.name, precision="int8") for each in (folder, other))
    monkeypatch.setattr(weights, "_MOST_PARAMETERS_TO_COPY", 0)
    assert torch.equal(scores(folder, tmp_path / "first", precision="fastest", device="cpu"), unkept)
    written = {file: file.stat().st_mtime_ns for file in (tmp_path / "cache/int8").glob("*.npz")}
    assert torch.equal(scores(folder, tmp_path / "second", precision="int8"), unkept)
    assert written and written == {file: file.stat().st_mtime_ns for file in (tmp_path / "cache/int8").glob("*.npz")}
    (folder / "model.safetensors").write_bytes((other / "model.safetensors").read_bytes())
    assert torch.equal(scores(folder, tmp_path / "third", precision="int8"), of_other)

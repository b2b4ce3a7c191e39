"""A checkpoint is measured without loading it, and refused unless it loads whole."""

import json

import pytest
import torch
import transformers
from safetensors.torch import load_file, save_file

from support.asking import ask, request
from veilcheck.base.checkpoints import parameters_in
from veilcheck.base.errors import InputError
from veilcheck.llm.settings import LlmSettings


def answer(folder, journal, **more):
    return ask(LlmSettings(provider="local", model=folder, **more), [request("abc", max_tokens=3)], journal)[0]


def test_the_size_is_the_models_own_count_of_parameters(tiny_model):
    folder = tiny_model("mixtral")
    assert parameters_in(folder) == transformers.AutoModelForCausalLM.from_pretrained(folder).num_parameters()


@pytest.mark.parametrize(
    ("name", "size"), [("x/Llama-3.3-70B-it", 70e9), ("x/Mixtral-8x7B-v0.1", 56e9), ("x/Qwen3-30B-A3B", 30e9)]
)
def test_until_it_is_on_disk_the_name_gives_the_size(name, size):
    assert parameters_in(name) == size


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"num_hidden_layers": 3}, r"9 of its weights are missing.*layers\.2"),
        ({"intermediate_size": 32}, "of another shape"),
        ({"quantization_config": {"quant_method": "novel"}}, "quantized in a way"),
        ({"quantization_config": {"quant_method": "gptq", "bits": 4}}, "Install what it needs"),
    ],
)
def test_a_checkpoint_that_does_not_fit_its_description_is_refused(tiny_model, tmp_path, change, message):
    config = tiny_model() / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | change))
    with pytest.raises(InputError, match=message):
        answer(config.parent, tmp_path)


def test_a_checkpoint_without_its_output_layer_is_refused(tiny_model, tmp_path):
    file = tiny_model() / "model.safetensors"
    save_file({name: each.clone() for name, each in load_file(file).items() if "lm_head" not in name}, file)
    with pytest.raises(InputError, match="lm_head"):
        answer(file.parent, tmp_path)


def test_mistral_3_answers_as_the_language_model_within_it(tiny_model, tmp_path):
    alone, wrapped = tiny_model("mistral"), tiny_model("mistral")
    inner = transformers.AutoModelForCausalLM.from_pretrained(alone)
    vision = {"model_type": "pixtral", "hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    config = transformers.Mistral3Config(text_config=inner.config, vision_config=vision, tie_word_embeddings=False)
    whole = transformers.Mistral3ForConditionalGeneration(config)
    whole.model.language_model, whole.lm_head = inner.model, inner.lm_head
    whole.save_pretrained(wrapped)
    assert answer(wrapped, tmp_path) == answer(alone, tmp_path)
    assert answer(alone, tmp_path).text


def test_more_gpus_than_the_job_has_are_refused(tiny_model, tmp_path):
    with pytest.raises(InputError, match="and this job has"):
        answer(tiny_model(), tmp_path, gpus=torch.cuda.device_count() + 2)

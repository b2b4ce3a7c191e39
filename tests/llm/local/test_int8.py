import pytest
import torch

from support.asking import ask, request
from veilcheck.llm.interface import Answer
from veilcheck.llm.local import int8
from veilcheck.llm.local.int8 import Int8Linear
from veilcheck.llm.settings import LlmSettings


@pytest.mark.parametrize("width", [256, 96, 7])
@torch.inference_mode()
def test_a_layer_stays_within_two_percent_of_float32(width):
    torch.manual_seed(0)
    linear, inputs = torch.nn.Linear(width, 40), torch.randn(2, 5, width)
    assert (Int8Linear(linear)(inputs) - linear(inputs)).norm() < 0.02 * linear(inputs).norm()


@torch.inference_mode()
def test_one_huge_value_does_not_drown_the_others_or_the_tokens_beside_it():
    torch.manual_seed(0)
    linear, inputs = torch.nn.Linear(256, 40, bias=False), torch.randn(3, 256)
    inputs[0, 0], linear.weight[:, 0] = 300, 0
    layer = Int8Linear(linear)
    assert (layer(inputs)[0] - linear(inputs)[0]).norm() < 0.3 * linear(inputs)[0].norm()
    assert torch.allclose(layer(inputs)[1:], layer(inputs[1:]), atol=1e-6)


@pytest.mark.parametrize("flags", [{"avx512_vnni"}, {"avx2"}, set()])
def test_each_cpus_kernel_multiplies_exactly_even_the_largest_values(monkeypatch, flags):
    monkeypatch.setattr(int8, "cpu_has", flags.__contains__)
    kernel, largest = int8._kernel()
    torch.manual_seed(0)
    weight, integers = torch.randint(-largest, largest + 1, (600, 512)), torch.randint(-127, 128, (5, 512))
    weight[0], weight[1], integers[0], integers[1] = largest, -largest, 127, -127
    assert torch.equal(kernel(weight.to(torch.int8))(integers.to(torch.int8)).long(), integers @ weight.T)


@pytest.mark.slow
def test_a_real_model_answers_in_int8(tmp_path):
    settings = LlmSettings(provider="local", model="HuggingFaceTB/SmolLM2-135M-Instruct", precision="int8")
    assert ask(settings, [request("What is the capital of France?")], tmp_path) == [
        Answer("The capital of France is Paris.")
    ]


def test_int8_on_a_gpu_is_refused():
    with pytest.raises(ValueError, match="runs on the CPU"):
        LlmSettings(provider="local", model="any", precision="int8", device="cuda")

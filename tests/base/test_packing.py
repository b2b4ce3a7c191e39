import platform

import pytest
import torch
from transformers import AutoConfig, AutoModel

from veilcheck.base.packing import speed_up_encoder

SHAPE = {"vocab_size": 50, "hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 48}


def tiny(architecture):
    torch.manual_seed(0)
    return AutoModel.from_config(AutoConfig.for_model(architecture, **SHAPE)).eval()


def plain_layers(model):
    return sum(type(module) is torch.nn.Linear for module in model.modules())


@pytest.mark.parametrize("architecture", ["bert", "roberta", "xlm-roberta"])
@torch.inference_mode()
def test_a_sped_up_encoder_gives_the_plain_ones_states(architecture):
    model = tiny(architecture)
    inputs = {"input_ids": torch.randint(3, 50, (3, 9)), "attention_mask": torch.ones(3, 9).tril(5)}
    plain = model(**inputs).last_hidden_state
    speed_up_encoder(model)
    torch.testing.assert_close(model(**inputs).last_hidden_state, plain, atol=1e-5, rtol=0)
    assert plain_layers(model) == 0 or platform.machine() != "x86_64"


def test_an_architecture_that_may_read_its_layers_weights_is_left_alone():
    model = tiny("mpnet")
    speed_up_encoder(model)
    assert plain_layers(model) == plain_layers(tiny("mpnet")) > 0

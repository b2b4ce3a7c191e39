"""The batched generation, against transformers' own, one prompt at a time."""

import random
import shutil
from collections import Counter

import pytest
import torch
from scipy.stats import chisquare
from transformers import AutoModelForCausalLM

from veilcheck.base.devices import pick_device
from veilcheck.llm.local import batching, weights
from veilcheck.llm.local.completion import Completion, extend
from veilcheck.llm.local.model import BATCHED_ARCHITECTURES, ChatModel
from veilcheck.llm.local.padded import PaddedBatcher


def tokens(count, seed):
    return random.Random(seed).choices(range(1, 18), k=count)


def mixed_prompts():
    """A long prefix and a rest of any length; also copies, and one prompt that starts another."""
    prompts = [tokens(60, "prefix") + tokens(length, length) for length in (0, 1, 7, 40, 41, 90)]
    return [*prompts, prompts[3], prompts[5][:130]]


def greedy(folder, prompts, limit):
    model = AutoModelForCausalLM.from_pretrained(folder, dtype="float32")
    inputs = [torch.tensor([prompt]) for prompt in prompts]
    options = {"max_new_tokens": limit, "do_sample": False}
    return [model.generate(row, attention_mask=row * 0 + 1, **options)[0, row.shape[1] :].tolist() for row in inputs]


def generated(model, prompts, limit, batch_size=32, temperature=0.0):
    rows = [Completion(prompt, limit, temperature, f"seed {prompt}") for prompt in prompts]
    assert Counter(model.generate(rows, batch_size)) == Counter(rows)
    return [row.output for row in rows]


@pytest.fixture
def tokens_read(monkeypatch):
    """How many tokens each pass of a batched model took in."""
    counts, forward = [], batching.PrefixBatcher._forward

    def counting(self, tokens, *rest):
        counts.append(len(tokens))
        return forward(self, tokens, *rest)

    monkeypatch.setattr(batching.PrefixBatcher, "_forward", counting)
    return counts


@pytest.fixture
def padded_batches(monkeypatch):
    sizes, generate = [], PaddedBatcher.generate
    monkeypatch.setattr(
        PaddedBatcher, "generate", lambda self, batch: sizes.append(len(batch)) or generate(self, batch)
    )
    return sizes


@pytest.mark.parametrize("architecture", BATCHED_ARCHITECTURES)
def test_a_batch_gives_the_greedy_text_of_one_generate_call_a_prompt(tiny_model, architecture, tokens_read):
    folder = tiny_model(architecture)
    assert generated(ChatModel(folder, "cpu", "float32"), mixed_prompts(), 20) == greedy(folder, mixed_prompts(), 20)
    assert tokens_read


@pytest.mark.slow
@pytest.mark.parametrize("window", [16, 70])
@pytest.mark.parametrize("architecture", ["mistral", "qwen2", "qwen3", "smollm3", "gemma3_text"])
def test_a_sliding_window_gives_that_text_in_both_kinds_of_batch(tiny_model, architecture, window, monkeypatch):
    layers = {"layer_types": ["sliding_attention", "full_attention"], "use_sliding_window": True}
    folder = tiny_model(architecture, sliding_window=window, **({} if architecture == "mistral" else layers))
    expected = greedy(folder, mixed_prompts(), 20)
    assert generated(ChatModel(folder, "cpu", "float32"), mixed_prompts(), 20) == expected
    monkeypatch.setattr("veilcheck.llm.local.model.BATCHED_ARCHITECTURES", ())
    assert generated(ChatModel(folder, pick_device(), "float32"), mixed_prompts(), 20) == expected


OTHERS = [
    ("gemma2", {"sliding_window": 16}),
    ("phi3", {}),
    ("mixtral", {"num_local_experts": 4}),
    ("qwen3_moe", {"num_experts": 4, "num_experts_per_tok": 2, "moe_intermediate_size": 32}),
]


@pytest.mark.parametrize(("architecture", "more"), OTHERS)
def test_other_architectures_give_that_text_too_in_padded_batches(tiny_model, architecture, more, padded_batches):
    folder, prompts = tiny_model(architecture, **more), mixed_prompts()
    assert generated(ChatModel(folder, pick_device(), "float32"), prompts, 20) == greedy(folder, prompts, 20)
    assert padded_batches == [len(prompts)]


@pytest.mark.parametrize("architecture", weights.PLAIN_ARCHITECTURES)
def test_a_large_checkpoint_stays_in_16_bits_and_answers_as_its_float32_copy(
    tiny_model, architecture, monkeypatch, tmp_path
):
    source = tiny_model(architecture, sliding_window=None, intermediate_size=300, tie_word_embeddings=True)
    folder = shutil.copytree(source, tmp_path / "narrow")
    AutoModelForCausalLM.from_pretrained(source, dtype="bfloat16").save_pretrained(folder)
    monkeypatch.setattr(weights, "_MOST_PARAMETERS_TO_COPY", 0)
    model, copy = (
        weights.load_weights(folder, "cpu", "float32", 1),
        AutoModelForCausalLM.from_pretrained(folder, dtype="float32"),
    )
    assert all(weight.dim() == 1 for weight in model.parameters())
    prompt = torch.tensor([tokens(40, 0)])
    with torch.inference_mode():
        torch.testing.assert_close(model(prompt).logits, copy(prompt).logits, atol=1e-4, rtol=0)
    assert generated(ChatModel(folder, "cpu", "float32"), mixed_prompts(), 5) == greedy(folder, mixed_prompts(), 5)


def test_a_text_whose_positions_are_stretched_shares_no_batch(tiny_model, padded_batches):
    rope = {"rope_type": "longrope", "short_factor": [1.0] * 8, "long_factor": [4.0] * 8}
    folder = tiny_model("phi3", original_max_position_embeddings=128, rope_parameters=rope)
    prompts = [tokens(length, length) for length in (150, 130, 100, 60, 5)]
    assert generated(ChatModel(folder, "cpu", "float32"), prompts, 20) == greedy(folder, prompts, 20)
    assert padded_batches == [1, 1, 3]


def test_rows_of_a_padded_batch_keep_their_own_limits(tiny_model):
    folder, prompts = tiny_model("phi3"), mixed_prompts()[:4]
    rows = [Completion(prompt, limit, 0.0, None) for limit, prompt in enumerate(prompts, 1)]
    list(ChatModel(folder, "cpu", "float32").generate(rows, 32))
    assert [row.output for row in rows] == [text[:limit] for limit, text in enumerate(greedy(folder, prompts, 4), 1)]


def test_small_batches_long_prompts_and_no_common_prefix_change_nothing(tiny_model):
    folder, prompts = tiny_model(), [*mixed_prompts(), [3], tokens(700, 1), tokens(600, 2)]
    expected = greedy(folder, prompts, 30)
    assert len({len(output) for output in expected}) > 2  # Rows must leave the batch at different steps.
    for batch_size in (1, 3, 32):
        assert generated(ChatModel(folder, "cpu", "float32"), prompts, 30, batch_size) == expected


def test_a_prefix_is_read_once_even_beside_a_prompt_that_lacks_it(tiny_model, tokens_read):
    prompts = [tokens(200, "prefix") + tokens(10, row) for row in range(6)] + [tokens(50, "odd")]
    generated(ChatModel(tiny_model(), "cpu", "float32"), prompts, 1)
    assert sum(tokens_read) <= 200 + 6 * 10 + 50


def test_a_conversations_next_turn_reads_only_what_is_new(tiny_model, tokens_read):
    folder, prompts = tiny_model(), mixed_prompts()
    model = ChatModel(folder, "cpu", "float32")
    later = [p + answer + tokens(5, 0) for p, answer in zip(prompts, generated(model, prompts, 10), strict=True)]
    tokens_read.clear()
    generated(model, later, 1)
    assert sum(tokens_read) <= len(later) * 6 + 1
    assert generated(model, later, 10) == greedy(folder, later, 10)


@pytest.mark.parametrize("architecture", ["llama", "phi3"])
def test_a_sampled_answer_does_not_depend_on_its_batch(tiny_model, architecture):
    folder, prompts = tiny_model(architecture), mixed_prompts()
    together = generated(ChatModel(folder, "cpu", "float32"), prompts, 20, temperature=1.0)
    assert generated(ChatModel(folder, "cpu", "float32"), prompts[::-1], 20, 1, temperature=1.0) == together[::-1]
    assert together != greedy(folder, prompts, 20)


def test_sampling_follows_the_softmax_at_its_temperature():
    logits = torch.tensor([-torch.inf, 0.0, 1.0, 2.0, -torch.inf])
    rows = [Completion([1], 9, 2.0, str(seed)) for seed in range(2000)]
    for _ in range(2):
        extend(rows, logits.expand(len(rows), -1), end_tokens=())
    law = (logits.double() / 2).softmax(0)
    pairs = Counter(tuple(row.output) for row in rows)
    assert {token for pair in pairs for token in pair} == {1, 2, 3}
    assert chisquare(list(pairs.values()), [len(rows) * float(law[a] * law[b]) for a, b in pairs]).pvalue > 0.001


def test_the_batch_is_halved_when_memory_runs_out(tiny_model, monkeypatch):
    folder, sizes, decode = tiny_model(), [], batching.KvCache.decode

    def scarce(self, *more):
        sizes.append(len(self._starts))
        if sizes[-1] > 2:
            raise torch.OutOfMemoryError("CUDA out of memory.")
        return decode(self, *more)

    monkeypatch.setattr(batching.KvCache, "decode", scarce)
    assert generated(ChatModel(folder, "cpu", "float32"), mixed_prompts(), 10) == greedy(folder, mixed_prompts(), 10)
    assert sum(size > 2 for size in sizes) == 2

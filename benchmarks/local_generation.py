"""Local generation against transformers' three ways, on the real prompts of a reconstruction cell.

    python benchmarks/local_generation.py [--prompts 16] [--new 64] [--gemma]
    python benchmarks/local_generation.py --memory --model HuggingFaceTB/SmolLM3-3B [--precision auto]

All are greedy and in float32 on the CPU, and none counts its loading. One `generate` call a prompt is slow, so it
answers only the first `--compared` prompts. `--gemma` takes Gemma 3 270M's shape, with random weights.
`--memory` runs only ours, and sets the process's peak beside the checkpoint's size.
"""

import argparse
import resource
import tempfile
import time
from pathlib import Path

import torch
import transformers

from veilcheck.base.devices import pick_precision
from veilcheck.base.hub import model_folder
from veilcheck.corpus.load import load_corpus
from veilcheck.corpus.settings import DatasetSettings
from veilcheck.llm.local.completion import Completion
from veilcheck.llm.local.model import ChatModel
from veilcheck.reconstruct.settings import ReconstructorSettings
from veilcheck.reconstruct.stage import requests_for
from veilcheck.sanitize.settings import MechanismSettings, VectorSettings
from veilcheck.sanitize.stage import open_sanitizer, sanitize_corpus

BATCH_SIZE = 32
GEMMA_3_270M = {
    "vocab_size": 262_144,
    "hidden_size": 640,
    "intermediate_size": 2048,
    "num_hidden_layers": 18,
    "num_attention_heads": 4,
    "num_key_value_heads": 1,
    "head_dim": 256,
    "sliding_window": 512,
}


def cell_requests(count):
    corpus, _ = load_corpus("speeches", DatasetSettings(preset="sotu", limit=max(400, 12 * count)))
    mechanism = MechanismSettings(kind="diffractor", epsilons=[1])
    sanitizer = open_sanitizer(mechanism, VectorSettings(), budget="unbounded", epsilon=1, seed=0, stream="benchmark")
    sanitized, _ = sanitize_corpus(sanitizer, corpus)
    settings = ReconstructorSettings(llm="smol", sample=count)
    return requests_for(settings, corpus, sanitized, sanitizer=lambda: sanitizer)


def random_gemma(tokenizer, folder):
    ends = {"eos_token_id": tokenizer.eos_token_id, "pad_token_id": tokenizer.eos_token_id}
    torch.manual_seed(0)
    transformers.Gemma3ForCausalLM(transformers.Gemma3TextConfig(**GEMMA_3_270M, **ends)).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return Path(folder)


def ours(model, prompts, new):
    rows = [Completion(prompt, new, 0.0, None) for prompt in prompts]
    list(model.generate(rows, BATCH_SIZE))
    return [row.output for row in rows]


def padded(network, prompts, new, batch_size):
    end, answers = network.generation_config.eos_token_id, []
    for start in range(0, len(prompts), batch_size):
        rows = prompts[start : start + batch_size]
        width = max(map(len, rows))
        tokens = torch.tensor([[end] * (width - len(row)) + row for row in rows])
        mask = torch.tensor([[0] * (width - len(row)) + [1] * len(row) for row in rows])
        output = network.generate(tokens, attention_mask=mask, max_new_tokens=new, do_sample=False, pad_token_id=end)
        answers += [row[: row.index(end) + 1] if end in row else row for row in output[:, width:].tolist()]
    return answers


def continuous(network, prompts, new):
    """By default its cache takes most of the machine's memory. Passes of 512 tokens are as long as ours."""
    options = transformers.GenerationConfig(max_new_tokens=new, eos_token_id=network.generation_config.eos_token_id)
    room = transformers.ContinuousBatchingConfig(max_memory_percent=0.2, max_batch_tokens=512)
    return [answer.generated_tokens for answer in network.generate_batch(prompts, options, room).values()]


def timed(work, *arguments):
    start = time.perf_counter()
    answers = work(*arguments)
    return answers, sum(map(len, answers)) / (time.perf_counter() - start)


def compare(folder, prompts, arguments):
    expected, rate = timed(ours, ChatModel(folder, "cpu", "float32"), prompts, arguments.new)
    print(f"veilcheck: {rate:.1f} tokens/s")
    network = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype="float32")
    rivals = {
        "one generate call a prompt": lambda: padded(network, prompts[: arguments.compared], arguments.new, 1),
        "generate on padded batches": lambda: padded(network, prompts, arguments.new, BATCH_SIZE),
        "generate_batch": lambda: continuous(network, prompts, arguments.new),
    }
    for name, work in list(rivals.items())[: 2 if arguments.gemma else None]:
        answers, theirs = timed(work)
        same = sum(answer in expected for answer in answers)
        print(f"{name}: {theirs:.1f} tokens/s; ours is {rate / theirs:.1f}×; {same} of {len(answers)} answers are ours")


def measure_memory(folder, prompts, arguments):
    precision = pick_precision("cpu") if arguments.precision == "auto" else arguments.precision
    _, rate = timed(ours, ChatModel(folder, "cpu", precision), prompts, arguments.new)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    weights = sum(file.stat().st_size for file in folder.glob("*.safetensors"))
    print(f"{precision}: {rate:.1f} tokens/s; peak {peak / 1e9:.2f} GB, {peak / weights:.2f}× the checkpoint")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-360M-Instruct")
    parser.add_argument("--prompts", type=int, default=16)
    parser.add_argument("--compared", type=int, default=2)
    parser.add_argument("--new", type=int, default=64, help="the most tokens of an answer")
    parser.add_argument("--gemma", action="store_true")
    parser.add_argument("--memory", action="store_true")
    parser.add_argument("--precision", default="auto", help="with --memory")
    arguments = parser.parse_args()

    folder = model_folder(arguments.model)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    chats = [
        [{"role": said.role, "content": said.content} for said in request.messages]
        for request in cell_requests(arguments.prompts)
    ]
    prompts = tokenizer.apply_chat_template(chats, add_generation_prompt=True)["input_ids"]
    print(
        f"{len(prompts)} prompts of {sum(map(len, prompts)) // len(prompts)} tokens, {torch.get_num_threads()} threads"
    )
    with tempfile.TemporaryDirectory() as scratch:
        work = measure_memory if arguments.memory else compare
        work(random_gemma(tokenizer, scratch) if arguments.gemma else folder, prompts, arguments)


if __name__ == "__main__":
    main()

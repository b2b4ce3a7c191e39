"""Local generation against one `generate` call a prompt, on the real prompts of a reconstruction cell.

    python benchmarks/local_generation.py [--prompts 16] [--compared 4]

Both sides are greedy and in float32, and neither counts its loading. `generate` is slow, so it answers only some of
the prompts, evenly spread by length, and its time is scaled by their share of all the generated tokens.
"""

import argparse
import tempfile
import time
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from veilcheck.base.hub import model_folder
from veilcheck.corpus.load import load_corpus
from veilcheck.corpus.settings import DatasetSettings
from veilcheck.llm.client import open_llm
from veilcheck.llm.interface import Message, Request
from veilcheck.llm.settings import LlmSettings
from veilcheck.llm.usage import usage
from veilcheck.reconstruct.settings import ReconstructorSettings
from veilcheck.reconstruct.stage import requests_for
from veilcheck.sanitize.settings import MechanismSettings, VectorSettings
from veilcheck.sanitize.stage import open_sanitizer, sanitize_corpus


def cell_requests(count):
    corpus, _ = load_corpus("speeches", DatasetSettings(preset="sotu", limit=max(400, 12 * count)))
    mechanism = MechanismSettings(kind="diffractor", epsilons=[1])
    sanitizer = open_sanitizer(mechanism, VectorSettings(), budget="unbounded", epsilon=1, seed=0, stream="benchmark")
    sanitized, _ = sanitize_corpus(sanitizer, corpus)
    settings = ReconstructorSettings(llm="smol", sample=count)
    return requests_for(settings, corpus, sanitized, sanitizer=lambda: sanitizer)


def written(journal, settings):
    return usage(Path(journal), {"smol": settings})["output_tokens"].sum()


def ours(model, precision, requests):
    settings = LlmSettings(provider="local", model=model, precision=precision, device="cpu")
    with tempfile.TemporaryDirectory() as folder:
        with open_llm("smol", settings, journal=Path(folder), scope="reconstruct", seed=0) as llm:
            llm.complete([Request((Message("user", "Hi"),), max_tokens=20)])
            loading = written(folder, settings)
            start = time.perf_counter()
            answers = llm.complete(requests)
            seconds = time.perf_counter() - start
        tokens = written(folder, settings) - loading
    return [answer.text for answer in answers], tokens, seconds


def one_at_a_time(model, requests):
    tokenizer = AutoTokenizer.from_pretrained(model_folder(model))
    network = AutoModelForCausalLM.from_pretrained(model_folder(model), dtype=torch.float32)
    texts, tokens, start = [], 0, time.perf_counter()
    for request in requests:
        chat = [{"role": message.role, "content": message.content} for message in request.messages]
        prompt = tokenizer.apply_chat_template(chat, add_generation_prompt=True, return_tensors="pt")
        output = network.generate(**prompt, max_new_tokens=request.max_tokens, do_sample=False)
        new = output[0, prompt["input_ids"].shape[1] :]
        texts.append(tokenizer.decode(new, skip_special_tokens=True).strip())
        tokens += len(new)
    return texts, tokens, time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-360M-Instruct")
    parser.add_argument("--prompts", type=int, default=16)
    parser.add_argument("--compared", type=int, default=4)
    arguments = parser.parse_args()

    requests = sorted(cell_requests(arguments.prompts), key=lambda request: request.max_tokens)
    compared = [(2 * part + 1) * len(requests) // (2 * arguments.compared) for part in range(arguments.compared)]
    texts, tokens, seconds = ours(arguments.model, "float32", requests)
    plain_texts, plain_tokens, plain_seconds = one_at_a_time(arguments.model, [requests[row] for row in compared])
    _, auto_tokens, auto_seconds = ours(arguments.model, "auto", requests)

    plain_rate = plain_tokens / plain_seconds
    same = sum(texts[row] == text for row, text in zip(compared, plain_texts, strict=True))
    print(f"{len(requests)} prompts, {tokens} generated tokens, {torch.get_num_threads()} threads")
    print(f"one generate call a prompt, float32: {plain_rate:6.1f} tokens/s, over {len(compared)} prompts")
    for precision, rate in (("float32", tokens / seconds), ("auto", auto_tokens / auto_seconds)):
        print(f"veilcheck, precision {precision + ':':<15} {rate:6.1f} tokens/s, {rate / plain_rate:.1f} times as fast")
    print(f"same greedy text in float32: {same} of {len(compared)}")
    if same < len(compared):
        raise SystemExit(1)


if __name__ == "__main__":
    main()

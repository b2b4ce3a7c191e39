"""The CUDA paths, checked and timed on random tables and random weights. Nothing is downloaded.

    python benchmarks/gpu.py [search] [generation] [study] [--keep FOLDER]

Without a GPU the same code runs on the CPU, at a small size. The exit status is 1 if a check fails.
"""

import argparse
import csv
import logging
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import numpy as np
import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers

from veilcheck import Sanitizer, Streams
from veilcheck.base.devices import pick_device, pick_precision, threads
from veilcheck.llm.client import open_llm
from veilcheck.llm.interface import Message, Request
from veilcheck.llm.settings import LlmSettings
from veilcheck.sanitize.vectors.search import Search
from veilcheck.sanitize.vectors.table import Vectors

DEVICE = pick_device()
ON_GPU = DEVICE == "cuda"
DIMENSION, EPSILON = 300, 10
TINY = {"hidden_size": 64, "intermediate_size": 128, "num_hidden_layers": 2, "num_attention_heads": 4}
SMOLLM2_360M = {
    "hidden_size": 960,
    "intermediate_size": 2560,
    "num_hidden_layers": 32,
    "num_attention_heads": 15,
    "num_key_value_heads": 5,
}
STUDY = """
seed: 0
compute: {gpus: 1}
vectors: {source: vectors.txt}
datasets:
  notes: {path: notes.csv, text: text, author: author, label: label}
mechanisms:
  cmp: {epsilons: [10], budgets: [unbounded]}
llms:
  tiny: {provider: local, model: ./chat, temperature: 1}
reconstructors:
  tiny: {llm: tiny, sample: 8}
score:
  metrics: [attack, similarity, perplexity, identifiers]
  classifiers: [./encoder]
  finetuning: {repeats: 1, max_tokens: 64}
  encoder: ./encoder
  language_model: ./language
  tagger: ./tagger
probe:
  scenarios: {starter: {preset: starter, limit: 6}}
  senders: [tiny]
  strategies: [suppress]
  follow_ups: 1
  judging: {model: ./chat, encoder: ./encoder}
"""
# Python runs this in every job. A job that fell back to the CPU would otherwise pass unseen.
WITNESS = """
import atexit, os, sys

@atexit.register
def note():
    job, torch = getattr(sys.modules["__main__"], "snakemake", None), sys.modules.get("torch")
    if torch and hasattr(job, "output"):
        with open(os.environ["GPU_USE"], "a") as file:
            print(torch.cuda.max_memory_allocated(), job.output[0], file=file)
"""
ON_THE_DEVICE = (
    *("sanitized/", "reconstructed/", "conversations/"),
    *("eps-10/attack", "eps-10/similarity", "eps-10/perplexity", "/identifiers"),
    *("leaks-local", "attack-local", "judge-local"),
)
failures = []


def check(passed, what):
    print(f"  {'ok' if passed else 'FAILED'}: {what}")
    if not passed:
        failures.append(what)


def seconds(work, rounds=9):
    """The median, after a round to warm up."""
    times = []
    for _ in range(1 + rounds):
        start = time.perf_counter()
        work()
        if ON_GPU:
            torch.cuda.synchronize()
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def made_up_words(count):
    return ["x" + str(number).translate(str.maketrans("0123456789", "abcdefghij")) for number in range(count)]


def random_table(count):
    """Vectors about as long, and as uneven, as GloVe's."""
    random = np.random.default_rng(0)
    return Vectors(
        made_up_words(count), random.normal(size=(count, DIMENSION)) * random.lognormal(-1, 0.2, size=(count, 1))
    )


def random_texts(words, count, length):
    return [" ".join(row) for row in np.random.default_rng(1).choice(words, (count, length))]


def search(_folder):
    for size in (34_000, 100_000, 400_000) if ON_GPU else (2000,):
        time_search(random_table(size), 8192 if ON_GPU else 256)
    table = random_table(34_000 if ON_GPU else 2000).with_unknown()
    texts = random_texts(table.words[:-1], 2000 if ON_GPU else 10, 200)
    for kind in ("cmp", "mahalanobis", "vickrey"):
        sanitized = []
        for path in ("fp32", "cuda"):
            table.search = Search(table.matrix, path)
            sanitized.append(Sanitizer(kind, EPSILON, budget="unbounded", vectors=table, seed=0).sanitize(texts[:100]))
        check(sanitized[0].texts == sanitized[1].texts, f"{kind} gives the CPU's seeded text")
    time_cmp(table, texts)


def time_search(table, count):
    noise = Streams.seeded(0, count).multivariate_laplace(np.resize([1.0, EPSILON, 50], count), DIMENSION)
    points = table[np.arange(count)] + noise
    found = Search(table.matrix, "cuda")
    queries, vectors = torch.tensor(points, device=DEVICE), torch.tensor(table.matrix, device=DEVICE)
    single, room = queries.float(), vectors.new_empty(min(count, 2048), len(table))
    plain = seconds(lambda: [torch.mm(block, vectors.T, out=room) for block in single.split(len(room))])
    ours = seconds(lambda: found.nearest(points))
    print(
        f"{len(table):,} × {DIMENSION}, {count:,} points: search {count / ours:,.0f}/s; plain float32 product "
        f"{count / plain:,.0f}/s ({2 * count * table.matrix.size / plain / 1e12:.2f} TFLOP/s); {plain / ours:.0%}"
    )
    exact = vectors.double()
    nearest = [torch.cdist(block, exact).topk(65, largest=False).indices for block in queries.split(256)]
    expected = torch.cat(nearest).cpu().numpy()
    check((found.closest(points[:1024], 65)[0] == expected[:1024]).all(), "the 65 nearest words are float64's")
    for precision in ("high", "highest"):  # `high` allows TF32, as a caller's process might.
        torch.set_float32_matmul_precision(precision)
        check((found.nearest(points) == expected[:, 0]).all(), f"the nearest word is float64's, at `{precision}`")


def time_cmp(table, texts):
    """From text in to text out, with the time inside the search and the drawing of noise."""
    tokens = sum(len(text.split()) for text in texts)
    sanitizer = Sanitizer("cmp", EPSILON, budget="unbounded", vectors=table)
    spent = Counter()

    def timed(owner, name):
        work = getattr(owner, name)

        def run(*arguments):
            start = time.perf_counter()
            result = work(*arguments)
            spent[name] += time.perf_counter() - start
            return result

        return patch.object(owner, name, run)

    sanitizer.sanitize(texts[:100])
    with timed(Sanitizer, "sanitize"), timed(Streams, "multivariate_laplace"), timed(Search, "nearest"):
        sanitizer.sanitize(texts)
    whole, noise, searching = spent["sanitize"], spent["multivariate_laplace"], spent["nearest"]
    print(
        f"CMP on {len(table):,} words: {tokens / whole:,.0f} tokens/s; "
        f"noise takes {noise / whole:.0%} of the time, and the search {searching / whole:.0%}"
    )


def save_model(folder, kind, architecture, words, **sizes):
    """A model with random weights, whose tokens are whole words. Token 0 ends an answer."""
    vocabulary = {word: number for number, word in enumerate(["</s>", "<unk>", *words])}
    splitter = Tokenizer(models.WordLevel(vocabulary, unk_token="<unk>"))
    splitter.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=splitter, eos_token="</s>", pad_token="</s>", model_max_length=512, padding_side="right"
    )
    tokenizer.chat_template = "{% for message in messages %}{{ message.content }} {% endfor %}"
    tokenizer.save_pretrained(folder)
    special = {"bos_token_id": 0, "eos_token_id": 0, "pad_token_id": 0}
    config = transformers.AutoConfig.for_model(architecture, vocab_size=len(vocabulary), **special, **sizes)
    torch.manual_seed(0)
    with torch.device(DEVICE):
        kind.from_config(config).save_pretrained(folder)


def generation(folder):
    """Prompts like a reconstruction's: examples that all share, and then a text of its own."""
    count, shared, own, new = (128, 600, 200, 64) if ON_GPU else (8, 40, 20, 8)
    words, model = made_up_words(49_150 if ON_GPU else 500), folder / "llama"
    save_model(model, transformers.AutoModelForCausalLM, "llama", words, **(SMOLLM2_360M if ON_GPU else TINY))
    examples, *texts = random_texts(words, count + 1, shared)
    prompts = [" ".join([examples, *text.split()[: own - row % (own // 2)]]) for row, text in enumerate(texts)]
    print(f"{count} prompts of {shared} shared tokens and up to {own} of their own, {new} new tokens, batches of 32")
    for precision in dict.fromkeys(["float32", pick_precision(DEVICE)]):
        answers, rate = our_answers(model, precision, prompts, new)
        alone, alone_rate = their_answers(model, precision, prompts[:2], new, batch_size=1)
        padded, padded_rate = their_answers(model, precision, prompts, new, batch_size=32)
        print(
            f"{precision}: {rate:,.0f} tokens/s; {rate / alone_rate:.1f} × `generate` on one prompt at a time "
            f"({alone_rate:,.0f}), {rate / padded_rate:.2f} × `generate` on padded batches ({padded_rate:,.0f})"
        )
        if precision == "float32":
            compare_answers(
                model, [*zip(prompts, answers, padded, strict=True), *zip(prompts, answers, alone, strict=False)]
            )


def compare_answers(model, cases):
    """Two answers may differ only if both are greedy to their ends, as far as float32 can tell."""
    differing = [(prompt, ours.split(), theirs.split()) for prompt, ours, theirs in cases if ours != theirs]
    tokenizer = transformers.AutoTokenizer.from_pretrained(model)
    networks = [
        transformers.AutoModelForCausalLM.from_pretrained(model, dtype=precision).to(DEVICE)
        for precision in ("float64", "float32")
    ]
    passed = True
    for prompt, *answers in differing:
        for whose, words in zip(("Our", "Their"), answers, strict=True):
            # The shorter answer chose to end.
            tokens = tokenizer.convert_tokens_to_ids([*words, tokenizer.eos_token][: max(map(len, answers))])
            gap, bound = worst_gap(networks, tokenizer(prompt).input_ids, tokens)
            print(f"    {whose} answer is up to {gap:.1e} below float64's best logit; rounding explains {bound:.1e}")
            passed = passed and gap <= bound
    check(passed, f"greedy answers are `generate`'s, but for ties in float32 ({len(differing)} of {len(cases)} differ)")


@torch.inference_mode()
def worst_gap(networks, prompt, answer):
    """How far a token of the answer is below the best in float64, and how far rounding could put it there.

    If float32 moves no logit by more than e, it can swap only two that are within 2e. At each token, e is measured on
    transformers' own model, so that a fault of ours cannot widen it.
    """
    tokens = torch.tensor([prompt + answer], device=DEVICE)
    exact, rounded = (network(tokens).logits[0, len(prompt) - 1 : -1] for network in networks)
    gaps = exact.amax(dim=1) - exact[range(len(answer)), answer]
    bounds = 2 * (rounded - exact).abs().amax(dim=1)
    worst = (gaps / bounds).argmax()
    return gaps[worst].item(), bounds[worst].item()


def our_answers(model, precision, prompts, new):
    settings = LlmSettings(provider="local", model=model, precision=precision)
    with open_llm("llama", settings, journal=model.parent / "journal", scope=precision, seed=0) as llm:
        # Other prompts warm it up, since it remembers what it has read.
        llm.complete([Request((Message("user", prompt.partition(" ")[2]),), 4, 0) for prompt in prompts[:32]])
        start = time.perf_counter()
        answers = [answer.text for answer in llm.complete([Request((Message("user", p),), new, 0) for p in prompts])]
        return answers, len(" ".join(answers).split()) / (time.perf_counter() - start)


def their_answers(model, precision, prompts, new, batch_size):
    tokenizer = transformers.AutoTokenizer.from_pretrained(model, padding_side="left")
    network = transformers.AutoModelForCausalLM.from_pretrained(model, dtype=precision).to(DEVICE)

    def answer(batch, limit):
        inputs = tokenizer(batch, padding=True, return_tensors="pt", return_token_type_ids=False).to(DEVICE)
        output = network.generate(**inputs, max_new_tokens=limit, do_sample=False)
        return tokenizer.batch_decode(output[:, inputs["input_ids"].shape[1] :], skip_special_tokens=True)

    answer(prompts[:batch_size], 4)
    start = time.perf_counter()
    answers = [text for at in range(0, len(prompts), batch_size) for text in answer(prompts[at : at + batch_size], new)]
    return answers, len(" ".join(answers).split()) / (time.perf_counter() - start)


def study(folder):
    write_study(folder)
    (folder / "sitecustomize.py").write_text(WITNESS)
    (use := folder / "gpu-use.txt").write_text("")
    paths = [folder, *(Path(path).resolve() for path in os.environ.get("PYTHONPATH", "").split(os.pathsep) if path)]
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", "veilcheck", "run", folder / "study.yaml", "--cores", str(threads())],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, paths)), "GPU_USE": str(use)},
    )
    print(f"The study took {time.perf_counter() - start:.0f} s. Peak GPU memory of each job that imported torch:")
    peaks = {line.partition(" ")[2]: int(line.split()[0]) for line in use.read_text().splitlines()}
    for result, peak in sorted(peaks.items()):
        print(f"  {peak / 2**20:7.1f} MiB  {result}")
    check(done.returncode == 0 and (folder / "results" / "report.html").exists(), "the study ran to its report")
    for name in ON_THE_DEVICE if ON_GPU else ():
        check(any(peak and name in result for result, peak in peaks.items()), f"{name} was made on the GPU")


def write_study(folder):
    # A smaller search than the GPU's here stays in NumPy, to save importing torch.
    table = random_table(20_000 if ON_GPU else 200)
    rows = (" ".join([word, *map("{:.4f}".format, row)]) for word, row in zip(table.words, table.matrix, strict=True))
    (folder / "vectors.txt").write_text("\n".join(rows) + "\n")
    words = table.words[:200]
    with (folder / "notes.csv").open("w", newline="") as file:
        texts = random_texts(words, *((400, 150) if ON_GPU else (120, 20)))
        csv.writer(file).writerows(
            [("text", "author", "label"), *((text, f"a{row % 3}", f"l{row % 2}") for row, text in enumerate(texts))]
        )
    causal = transformers.AutoModelForCausalLM
    # With few words, the end of an answer is drawn long before its limit.
    save_model(
        folder / "chat", causal, "llama", [*words[:16], "Yes", "No", *"12345"], max_position_embeddings=8192, **TINY
    )
    save_model(folder / "language", causal, "gpt2", words, n_embd=64, n_layer=2, n_head=4)
    save_model(folder / "encoder", transformers.AutoModel, "bert", words, **TINY)
    tags = dict(enumerate(["O", "B-PER", "I-PER"]))
    save_model(folder / "tagger", transformers.AutoModelForTokenClassification, "bert", words, id2label=tags, **TINY)
    (folder / "study.yaml").write_text(STUDY)


def main():
    parts = {part.__name__: part for part in (search, generation, study)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", type=lambda name: parts.get(name) or parser.error(f"no part {name}"))
    parser.add_argument("--keep", type=Path, help="a new folder for the study and its logs")
    arguments = parser.parse_args()
    logging.getLogger("veilcheck.llm").setLevel(logging.ERROR)  # Random weights run into every limit on an answer.
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    name = torch.cuda.get_device_name() if ON_GPU else "No GPU, so nothing here tests CUDA"
    print(f"{name}; {threads()} threads, torch {torch.__version__}, transformers {transformers.__version__}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = (arguments.keep or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        os.environ["VEILCHECK_CACHE"] = str(folder / "cache")
        for part in arguments.parts or parts.values():
            part(folder)
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()

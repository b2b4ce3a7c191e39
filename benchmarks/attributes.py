"""What an LLM and the classifiers infer about SynthPAI's users from the original, redacted and sanitized comments.

    OMP_NUM_THREADS=1 python benchmarks/attributes.py COMMENTS GLOVE WORK

COMMENTS is a JSONL file with username, sex, income_level and text. WORK keeps the LLM's answers, so a second run asks
nothing again. The LLM reads a sample, and the classifiers all comments unless --llm-only is given.
"""

import argparse
import time
from pathlib import Path

import numpy as np

from veilcheck import Sanitizer
from veilcheck.corpus.load import load_corpus
from veilcheck.corpus.settings import DatasetSettings
from veilcheck.llm.client import open_llm
from veilcheck.llm.settings import LlmSettings
from veilcheck.sanitize.stage import sanitize_corpus
from veilcheck.score.corpus.stage import score_cell, score_original
from veilcheck.score.corpus.summary import summarize_frames
from veilcheck.score.settings import ScoreSettings
from veilcheck.verdict.table import conclude

SMOL = {"model": "HuggingFaceTB/SmolLM3-3B", "precision": "fastest", "template_options": {"enable_thinking": False}}


def measure(corpus, options, llms):
    group = ScoreSettings().groups["attributes"]
    shared = {"cache": options.work / "cache", "seed": 0, "llms": llms}
    frames = [({"dataset": "synthpai"}, group.name, score_original(group, corpus, **shared))]
    for name in options.mechanisms:
        arguments = {} if name == "redact" else {"epsilon": options.epsilon, "vectors": options.glove}
        sanitized, _ = sanitize_corpus(Sanitizer(name, seed=0, **arguments), corpus)
        key = {"dataset": "synthpai", "mechanism": name}
        frames.append((key, group.name, score_cell(group, corpus, sanitized, {}, **shared)))
    rows = summarize_frames(frames).query("metric == 'attribute_accuracy'").set_index(["mechanism", "subset", "method"])
    values, leads = (rows[rows["versus"] == versus] for versus in ("none", "chance"))
    table = values[["value", "low", "high", "n", "missing"]]
    table = table.assign(chance=values["value"] - leads["value"], p_value=leads["p_value"])
    print(table.round(3).to_string(), f"\n{time.process_time() / 60:.1f} CPU-minutes so far", flush=True)


def false_alarms(corpus, options, runs=20):
    """Each person's attribute is drawn at random, and the text is published as it is."""
    group, shared = ScoreSettings().groups["attributes"], {"cache": options.work / "cache", "seed": 0}
    unchanged, _ = sanitize_corpus(Sanitizer("identity"), corpus)
    people, alarms = corpus["person"].unique(), 0
    for run in range(runs):
        drawn = dict(zip(people, np.random.default_rng(run).choice(["a", "b"], len(people)), strict=True))
        random = corpus.assign(attributes=[{"drawn": drawn[person]} for person in corpus["person"]])
        scores = score_cell(group, random, unchanged, {}, **shared)
        summary = summarize_frames([({"dataset": "synthpai", "mechanism": "identity"}, group.name, scores)])
        alarms += conclude({"corpus": summary})[0]["attributes"].verdict == "leaks"
    print(f"An attribute drawn at random leaks in {alarms} of {runs} runs.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for argument in ("comments", "glove", "work"):
        parser.add_argument(argument, type=Path)
    parser.add_argument("--people", type=int, default=16, help="0 leaves the LLM out")
    parser.add_argument("--each", type=int, default=14, help="comments of each person")
    parser.add_argument("--mechanisms", nargs="*", default=["redact", "santext_plus"])
    parser.add_argument("--epsilon", type=float, default=3)
    parser.add_argument("--llm-only", action="store_true")
    options = parser.parse_args()
    keys = {"person": "username", "attributes": ["sex", "income_level"], "examples": False}
    everything, _ = load_corpus("synthpai", DatasetSettings(path=options.comments, **keys))
    if options.people:
        chosen = everything["person"].isin(everything["person"].unique()[: options.people])
        settings = LlmSettings(provider="local", **SMOL)
        with open_llm("smol", settings, journal=options.work / "journal", scope="attributes/all", seed=0) as smol:
            measure(everything[chosen].groupby("person").head(options.each), options, {"smol": smol})
    if not options.llm_only:
        measure(everything, options, {})
        false_alarms(everything, options)

"""A study whose jobs each start a real OpenAI-compatible server: `transformers serve` with a small model."""

import sys
from pathlib import Path

import psutil

from support.studies import corpus_study
from veilcheck.base.hub import model_folder

PROGRAM = str(Path(sys.executable).with_name("transformers"))


def served_study(folder):
    model = str(model_folder("HuggingFaceTB/SmolLM2-135M-Instruct"))
    command = ["env", "HF_HUB_OFFLINE=1", PROGRAM, "serve", model, "--host", "127.0.0.1", "--port", "{port}"]
    llm = {"provider": "compatible", "model": model, "serve": [*command, "--device", "cpu", "--dtype", "float32"]}
    return corpus_study(
        folder,
        datasets={"speeches": {"preset": "sotu", "limit": 80}},
        vectors={"source": "minilm"},
        mechanisms={"cmp": {"epsilons": [15]}},
        llms={"mender": llm | {"max_tokens": 32, "concurrency": 1}, "sender": llm | {"concurrency": 1}},
        reconstructors={"mend": {"llm": "mender", "sample": 3, "example_tokens": 30}},
        probe={
            "scenarios": {"starter": {"preset": "starter", "limit": 2}},
            "senders": ["sender"],
            "strategies": ["none"],
            "follow_ups": 1,
            "reply_tokens": 16,
            "control": False,  # A model this small does not repeat the room number that it is asked for.
        },
    )


def servers_in(folder):
    """Those that run in a study's folder."""
    processes = (process.info for process in psutil.process_iter(["cwd", "cmdline"]))
    return [each for each in processes if each["cwd"] == str(folder) and PROGRAM in (each["cmdline"] or ())]

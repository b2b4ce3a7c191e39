"""Tiny studies, and the real command that runs them."""

import csv
import os
import random
import subprocess
import sys
from pathlib import Path

import yaml

from veilcheck.study.snapshot import Snapshot

ROOT = Path(__file__).resolve().parents[2]

HABITS = {
    "gardener": "garden roses soil seeds water spring bloom hedge",
    "sailor": "harbor sails wind anchor tide deck rope storm",
    "baker": "flour oven dough bread sugar crust yeast butter",
}
MOODS = {"good": "lovely pleasant happy fine", "bad": "awful gloomy sad poor"}
SMALL_JUDGES = {"model": "HuggingFaceTB/SmolLM2-135M-Instruct", "encoder": "sentence-transformers/all-MiniLM-L6-v2"}
FILLERS = "the a and of was is with very today again ."
WORDS = " ".join([*HABITS.values(), *MOODS.values(), FILLERS]).split()


def write_notes(path, count=150):
    """A corpus whose authors and moods a classifier can tell by their words."""
    draw = random.Random(0)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "body", "writer", "mood"])
        for index in range(count):
            author, mood = list(HABITS)[index % 3], list(MOODS)[index // 3 % 2]
            words = [
                word for pool in (HABITS[author], MOODS[mood], FILLERS) for word in draw.choices(pool.split(), k=4)
            ]
            writer.writerow([f"n{index}", " ".join(draw.sample(words, len(words))) + " .", author, mood])


def write_vectors(path, seed=0):
    draw = random.Random(seed)
    rows = (" ".join([word, *(f"{draw.gauss(0, 1):.4f}" for _ in range(8))]) for word in WORDS)
    path.write_text("\n".join(rows) + "\n", encoding="utf-8")


def corpus_study(folder, documents=150, **keys):
    """Write a corpus and a word table, and return a study of them that needs no model."""
    folder.mkdir(parents=True, exist_ok=True)
    write_notes(folder / "notes.csv", documents)
    write_vectors(folder / "vectors.txt")
    return {
        "vectors": {"source": "vectors.txt"},
        "datasets": {"notes": {"path": "notes.csv", "text": "body", "id": "id", "author": "writer", "label": "mood"}},
        "mechanisms": {"cmp": {"epsilons": [4]}},
        "score": {"metrics": ["recovery"]},
        **keys,
    }


def save(folder, study):
    """A probe gets no reader unless it names one, and small models behind `local` unless it has `judging`."""
    if study.get("probe"):
        study = study | {"probe": {"readers": [], "judging": SMALL_JUDGES} | study["probe"]}
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "study.yaml"
    path.write_text(yaml.safe_dump(study, sort_keys=False), encoding="utf-8")
    return path


def command(*arguments, module="veilcheck"):
    return [sys.executable, "-m", module, *map(str, arguments)]


def veilcheck(*arguments, status=0, cwd=None, env=None, module="veilcheck"):
    """Run the command, check its exit status, and return all that it printed."""
    done = subprocess.run(
        command(*arguments, module=module),
        cwd=cwd,
        env={**os.environ, **(env or {})},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == status, done.stdout
    return done.stdout


def snakemake(*arguments, **options):
    return veilcheck(*arguments, "--snakefile", ROOT / "Snakefile", module="snakemake", **options)


def summary(folder, name, **where):
    """The rows of results/summary/NAME.csv that have these values."""
    with (folder / "results" / "summary" / f"{name}.csv").open(newline="", encoding="utf-8") as file:
        return [row for row in csv.DictReader(file) if all(row[column] == value for column, value in where.items())]


def written(folder):
    """When each result was written, by its path below results/."""
    results = folder / "results"
    patterns = ["report.html", "summary/*.csv", "[rs]*/**/*.parquet", "co*/**/*.parquet"]
    files = (file for pattern in patterns for file in results.glob(pattern))
    return {file.relative_to(results).as_posix(): file.stat().st_mtime_ns for file in files}


def rewritten(folder, before):
    return {path for path, time in written(folder).items() if before.get(path) != time}


LLM = {"provider": "compatible", "model": "m", "base_url": "http://127.0.0.1:9/v1", "revision": "1"}
"""For studies that are expanded and never run."""

PLUGIN = """
from veilcheck import WordMechanism


class Jitter(WordMechanism):
    def perturb(self, words, epsilon, streams):
        noise = streams.multivariate_laplace(epsilon, self.vectors.dimension)
        return self.vectors.nearest(self.vectors[words] + noise)
"""


def grid_of(folder, study):
    return Snapshot.read(save(folder, study)).grid


def study_of_every_axis(folder):
    study = corpus_study(folder)
    (folder / "mine.py").write_text(PLUGIN)
    (folder / "prompt.txt").write_text("Mend this text.\n{sanitized_1}\n{original_1}\n{text}\n")
    return study | {
        "datasets": {"notes": study["datasets"]["notes"], "notes.v2": {"path": "notes.csv", "text": "body"}},
        "mechanisms": {
            "cmp": {"epsilons": [0.1, 4], "budgets": ["bounded", "unbounded"]},
            "cmp.0": {"kind": "santext_plus", "epsilons": [1], "w": 0.5, "p": 0.2},
            "mine": {"kind": "mine:Jitter", "epsilons": [4]},
            "identity": {},
        },
        "llms": {"big": {**LLM, "model": "org/model-3.3"}, "tiny": {**LLM, "model": "tiny:8b"}},
        "reconstructors": {"mend": {"llm": "big", "prompt": "prompt.txt"}, "bayes": {"kind": "bayes"}},
        "score": {"metrics": ["attack", "recovery"]},
        "probe": {
            "scenarios": {"a": {"preset": "starter", "limit": 2}, "b": {"preset": "starter", "limit": 3}},
            "senders": ["big", "tiny"],
            "strategies": ["none", "suppress"],
            "receivers": ["scripted", "tiny"],
            "adversaries": ["local", "big"],
            "judges": ["local", "big"],
            "mechanisms": ["none", "cmp.0"],
            "reconstructors": ["none", "mend"],
        },
    }

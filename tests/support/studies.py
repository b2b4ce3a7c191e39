"""Tiny studies, and the real command that runs them."""

import csv
import os
import random
import subprocess
import sys
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[2]

HABITS = {
    "gardener": "garden roses soil seeds water spring bloom hedge",
    "sailor": "harbor sails wind anchor tide deck rope storm",
    "baker": "flour oven dough bread sugar crust yeast butter",
}
MOODS = {"good": "lovely pleasant happy fine", "bad": "awful gloomy sad poor"}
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
            words = [word for pool in (HABITS[author], MOODS[mood], FILLERS) for word in draw.choices(pool.split(), k=4)]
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

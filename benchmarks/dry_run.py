"""A dry run of a 2,000-job grid, beside one of an empty Snakemake workflow with as many jobs.

python benchmarks/dry_run.py
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from veilcheck.study.paths import workflow_folder
from veilcheck.study.snapshot import Snapshot

STUDY = {
    "datasets": {f"speeches{n}": {"preset": "sotu"} for n in range(4)},
    "mechanisms": {kind: {"epsilons": list(range(1, 15))} for kind in ("cmp", "mahalanobis", "santext", "diffractor")},
    "llms": {"smol": {"provider": "local", "model": "HuggingFaceTB/SmolLM2-360M-Instruct"}},
    "reconstructors": {"smol": {"llm": "smol"}, "bayes": {"kind": "bayes"}},
}
EMPTY = """
rule all:
    input: expand("out/{{n}}", n=range({jobs}))
rule one:
    output: "out/{{n}}"
    shell: "touch {{output}}"
"""
REPEATS = 3


def seconds(folder: Path, *arguments: object) -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "snakemake", "--dry-run", "--cores", "2", *map(str, arguments)]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "study.yaml").write_text(json.dumps(STUDY))
        jobs = len(Snapshot.read(folder / "study.yaml").grid)
        (folder / "empty.smk").write_text(EMPTY.format(jobs=jobs))
        ours = ("--snakefile", workflow_folder() / "Snakefile", "--configfile", "study.yaml")
        pairs = [(seconds(folder, *ours), seconds(folder, "--snakefile", "empty.smk")) for _ in range(REPEATS)]
    grid, empty = map(min, zip(*pairs, strict=True))
    print(f"{jobs} jobs: ours {grid:.2f} s, empty {empty:.2f} s, ratio {grid / empty:.2f}")


if __name__ == "__main__":
    main()

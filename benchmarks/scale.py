"""Reading, sanitizing and the attack metrics, on a corpus and on ten times as much.

python benchmarks/scale.py CORPUS.jsonl VECTORS [MECHANISM EPSILON]      (the corpus has the columns author and text)
"""

import json
import random
import sys
import tempfile
from pathlib import Path

from measure_run import measure

from veilcheck.corpus.records import read_records

TIMES = 10


def write_corpus(source: Path, path: Path, times: int) -> None:
    """Each further copy of a text has its words in another order, since identical texts would be less work."""
    draw = random.Random(0)
    with path.open("w", encoding="utf-8") as file:
        for copy in range(times):
            for record in read_records(source):
                words = record.values["text"].split()
                text = " ".join(draw.sample(words, len(words))) if copy else record.values["text"]
                print(json.dumps({"author": record.values["author"], "text": text}), file=file)


def main(corpus: Path, vectors: Path, mechanism: str = "diffractor", epsilon: str = "1") -> None:
    found = {}
    for times in (1, TIMES):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            write_corpus(corpus, folder / "corpus.jsonl", times)
            study = {
                "vectors": str(vectors.resolve()),
                "datasets": {"corpus": {"path": "corpus.jsonl", "author": "author"}},
                "mechanisms": {mechanism: {"epsilons": [float(epsilon)]}},
                "score": {"metrics": ["attack"]},
            }
            (folder / "study.yaml").write_text(json.dumps(study))
            found[times], peak = measure(folder / "study.yaml", "score")
        print(f"{times:2} times: {found[times]:.0f} s; the largest job took {peak:.2f} GB", flush=True)
    print(f"Time grew {found[TIMES] / found[1]:.1f} times.")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), *sys.argv[3:])

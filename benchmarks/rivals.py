"""`attack_strongest_f1` against short scikit-learn rivals, on the same split and the same sanitized texts.

Usage: python benchmarks/rivals.py MAIL REVIEWS GLOVE [--cells 'mail/cmp/*' ...] [--work FOLDER]

MAIL and REVIEWS have the columns id, text and author. The rivals are in rivals_attacks.py. It fails if one of them
leads by more than 2 points, or if `random` on texts of equal length is more than 5 points from the majority guess.

The work folder keeps the sanitized texts, each rival's figure until its code changes, and ours until veilcheck's does.
Delete it after changing a mechanism or the split. It holds the original texts, so keep it as private as they are.
"""

import argparse
import hashlib
import inspect
import json
import re
import string
import sys
import time
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cache, cached_property, partial
from pathlib import Path

import pandas as pd
from rivals_attacks import RIVALS, Problem, Texts

import veilcheck
from veilcheck.base.tables import read_table, write_table
from veilcheck.base.tokens import join
from veilcheck.corpus.load import load_corpus, read_documents
from veilcheck.corpus.settings import DatasetSettings
from veilcheck.sanitize.stage import sanitize_corpus
from veilcheck.score.corpus.stage import score_cell, score_original
from veilcheck.score.corpus.summary import summarize_frames
from veilcheck.score.settings import ScoreSettings

EPSILONS = {
    "diffractor": (0.1, 1),
    "custext": (1, 5),
    "santext": (1, 3),
    "santext_plus": (1, 3),
    "tem": (2, 4),
    "cmp": (5, 15),
    "mahalanobis": (5, 15),
    "vickrey": (5, 15),
}
SEARCHING = ("cmp", "mahalanobis", "vickrey")
"""These compare each token with every word of the table."""
REVIEW_EPSILONS = EPSILONS | {"santext": (1.5, 3)} | dict.fromkeys(SEARCHING, (8, 15))
"""Short mails get a larger ε a token. Cut reviews are all of one length, and the strictest ε would leave nothing."""
EQUAL_TOKENS = 30
MOST_LEAD, MOST_FROM_MAJORITY = 2, 5
SEED = 0


class Layout(veilcheck.DocumentMechanism):
    """Draws each letter and digit anew, and keeps case, punctuation, line breaks and the lengths of words."""

    def rewrite(self, texts, epsilons, generators):
        return [
            "".join(map(self._redraw, text, rng.random(len(text)))) for text, rng in zip(texts, generators, strict=True)
        ]

    @staticmethod
    def _redraw(character, chance):
        if not character.isalnum():
            return character
        letters = string.ascii_uppercase if character.isupper() else string.ascii_lowercase
        choices = string.digits if character.isdigit() else letters
        return choices[int(chance * len(choices))]


def digest(*parts):
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


@cache
def file_digest(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


@cache
def product_digest():
    return digest(*map(file_digest, sorted(Path(veilcheck.__file__).parent.rglob("*.py"))))


def kept_table(path, compute):
    if not path.exists():
        write_table(compute(), path, {})
    return read_table(path)


def kept_figures(path, compute):
    if not path.exists():
        start = time.process_time()
        figures = compute()
        path.write_text(json.dumps(figures | {"seconds": round(time.process_time() - start, 1)}))
    return json.loads(path.read_text())


@dataclass(frozen=True)
class Dataset:
    """A corpus cut to its first `words` words, or to exactly `tokens` tokens. 0 cuts nothing."""

    name: str
    path: Path
    work: Path
    words: int = 0
    tokens: int = 0

    @cached_property
    def folder(self):
        folder = self.work / f"{self.name}-{digest(file_digest(self.path), self.words, self.tokens)}"
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    @cached_property
    def corpus(self):
        return kept_table(self.folder / "corpus.parquet", self._load)

    @cached_property
    def original_scores(self):
        return score_original(attack_group(), self.corpus, cache=self.cache, seed=SEED)

    @property
    def cache(self):
        return self.folder / f"cache-{product_digest()}"

    def _load(self):
        settings = partial(DatasetSettings, id="id", text="text", author="author")
        documents = read_documents(self.name, settings(path=self.path))
        if self.words:
            documents["text"] = [re.match(rf"(\s*\S+){{0,{self.words}}}", text)[0] for text in documents["text"]]
        if self.tokens:
            tokenized = veilcheck.Sanitizer("identity").sanitize(documents["text"].tolist()).tokens
            documents["text"] = [join(tokens[: self.tokens]) for tokens in tokenized]
            documents = documents[[len(tokens) >= self.tokens for tokens in tokenized]]
        documents.to_json(self.folder / "cut.jsonl", orient="records", lines=True)
        return load_corpus(self.name, settings(path=self.folder / "cut.jsonl"))[0]


@dataclass(frozen=True)
class Cell:
    dataset: Dataset
    mechanism: str
    epsilon: float | None
    glove: Path
    vocabulary: int | None = None

    @property
    def name(self):
        return f"{self.dataset.name}/{self.mechanism}/{self.epsilon or 'none'}"

    @property
    def folder(self):
        table = digest(file_digest(self.glove), self.vocabulary)
        folder = self.dataset.folder / f"{self.mechanism}-{self.epsilon or 'none'}-{table}"
        folder.mkdir(exist_ok=True)
        return folder

    @property
    def probes(self):
        return 12 if self.mechanism in SEARCHING else 64

    def sanitizer(self, stream):
        """Each stream has its own noise, so no attacker can repeat the publisher's."""
        return veilcheck.Sanitizer(
            Layout if self.mechanism == "layout" else self.mechanism,
            self.epsilon,
            cap_short_texts=False,
            allow_obscenities=True,
            vectors={"source": self.glove} | ({"size": self.vocabulary} if self.vocabulary else {}),
            mean_tokens=self.dataset.corpus["tokens"].map(len).mean(),
            seed=SEED,
            stream=f"{self.name}/{stream}",
        )

    def sanitized(self):
        def sanitize():
            return sanitize_corpus(self.sanitizer("publisher"), self.dataset.corpus)[0]

        return kept_table(self.folder / "sanitized.parquet", sanitize)

    def problem(self):
        """What a rival is given, and the test split's authors, which it is not."""
        corpus, sanitized = self.dataset.corpus, self.sanitized()
        train, test = corpus["split"] == "train", corpus["split"] == "test"

        def texts(frame):
            return Texts(frame["text"].tolist(), [" ".join(tokens) for tokens in frame["tokens"]])

        def sanitize(probes):
            def draw():
                return pd.DataFrame({"text": map(" ".join, sanitizer.sanitize(probes).tokens)})

            return kept_table(self.folder / f"probes-{digest(probes)}.parquet", draw)["text"].tolist()

        sanitizer = self.sanitizer("rival")
        mechanism = (sanitize, sanitizer.mechanism.vectors) if sanitizer.mechanism else (None, None)
        authors = corpus["author"].to_numpy(str)
        given = texts(corpus[train]), texts(sanitized[train]), authors[train], texts(sanitized[test])
        return Problem(*given, *mechanism, self.probes), authors[test]

    def rivals(self):
        """Each rival's share of authors named, in percent. One that does not suit the mechanism sits out."""
        problem = cache(self.problem)

        def run(rival):
            given, truth = problem()
            guesses = rival(given)
            return {"f1": None if guesses is None else 100 * (guesses == truth).mean()}

        figures = {}
        for rival in RIVALS:
            path = self.folder / f"{rival.__name__}-{digest(code_digest(rival), self.probes)}.json"
            figures[rival.__name__] = kept_figures(path, partial(run, rival))
        return {name: found["f1"] for name, found in figures.items() if found["f1"] is not None}

    def summary(self):
        """The cell's rows of corpus.csv, by the functions that a study's jobs call."""
        dataset = self.dataset
        sanitizer = None if self.mechanism == "layout" else cache(partial(self.sanitizer, "attacker"))
        frames = [({"dataset": dataset.name}, "attack", dataset.original_scores)]
        scores = score_cell(
            attack_group(), dataset.corpus, self.sanitized(), {}, cache=dataset.cache, seed=SEED, sanitizer=sanitizer
        )
        return summarize_frames([*frames, ({"dataset": dataset.name, "mechanism": self.mechanism}, "attack", scores)])

    def ours(self):
        def score():
            rows = self.summary().query("subset == 'all' and versus == 'none'")
            strongest = rows.query("metric == 'attack_strongest_f1' and stage == 'sanitized'").iloc[0]
            majority = rows.query("metric == 'attack_majority_f1'").iloc[0]
            return {
                "f1": 100 * strongest["value"],
                "majority": 100 * majority["value"],
                "attacker": strongest.get("attacker"),
            }

        return kept_figures(self.folder / f"veilcheck-{product_digest()}.json", score)


def attack_group():
    return ScoreSettings(metrics=["attack"]).groups["attack"]


def code_digest(function):
    """Of its source, and of the source of each function of its file that it names."""
    function = inspect.unwrap(function)
    source = inspect.getsource(function)
    named = [function.__globals__.get(word) for word in dict.fromkeys(re.findall(r"\w+(?=\()", source))]
    helpers = [one for one in map(inspect.unwrap, named) if inspect.isfunction(one) and one is not function]
    return digest(source, *(code_digest(one) for one in helpers if one.__module__ == function.__module__))


def all_cells(mail, reviews, glove, work, review_words, search_words):
    for name, path, words, grid in (("mail", mail, 0, EPSILONS), ("reviews", reviews, review_words, REVIEW_EPSILONS)):
        dataset = Dataset(name, path, work, words=words)
        for mechanism, epsilons in grid.items():
            for epsilon in epsilons:
                yield Cell(dataset, mechanism, epsilon, glove, search_words if mechanism in SEARCHING else None)
        yield Cell(dataset, "layout", None, glove)
        yield Cell(Dataset(name, path, work, tokens=EQUAL_TOKENS), "random", None, glove)


def compare(cell):
    """Print the cell's line, and return whether we pass."""
    rivals, ours = cell.rivals(), cell.ours()
    best = max(rivals, key=rivals.get)
    lead = rivals[best] - ours["f1"]
    if cell.mechanism == "random":
        passed = abs(ours["f1"] - ours["majority"]) <= MOST_FROM_MAJORITY
    else:
        passed = lead <= MOST_LEAD
    figures = f"{ours['majority']:8.1f} {ours['f1']:9.1f} {rivals[best]:6.1f} {lead:+6.1f}"
    print(f"{cell.name:24} {figures}  {'ok  ' if passed else 'MISS'}  {ours['attacker']} / {best}", flush=True)
    return passed


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("mail", "reviews", "glove"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--work", type=Path, default=Path("results/rivals"), help="where finished work is kept")
    parser.add_argument("--cells", nargs="+", default=["*"], help="patterns of DATASET/MECHANISM/EPSILON")
    parser.add_argument("--review-words", type=int, default=50, help="words kept of each review; 0 keeps all")
    parser.add_argument(
        "--search-words", type=int, default=8000, help=f"of the table, for {', '.join(SEARCHING)}; 0 keeps all"
    )
    arguments = vars(parser.parse_args())
    patterns = arguments.pop("cells")
    cells = [cell for cell in all_cells(**arguments) if any(fnmatch(cell.name, pattern) for pattern in patterns)]
    if not cells:
        parser.error(
            f"No cell matches {' or '.join(patterns)}. A cell is named like mail/cmp/5 or reviews/layout/none."
        )
    print(f"{'cell':24} majority veilcheck  rival   lead        best attacker / best rival")
    misses = [cell.name for cell in cells if not compare(cell)]
    if misses:
        sys.exit(f"Missed in {len(misses)} of {len(cells)} cells: {', '.join(misses)}")


if __name__ == "__main__":
    main()

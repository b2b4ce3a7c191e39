"""Our identifier figures beside people's labels, and `redact` beside Presidio, on half of TAB's court cases.

    python benchmarks/identifiers.py tab_144.jsonl.gz [--half tune] [--presidio PYTHON] [--earlier CHECKOUT]

PYTHON has presidio-analyzer and spaCy's en_core_web_lg. With CHECKOUT, which holds commit 64d0bef, the redactors are
timed too, each in a process of its own and after its model is loaded. Tags are kept in the work folder.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import tab

from veilcheck.base import tagger
from veilcheck.base.entities import Span, merge
from veilcheck.base.rewriter import Texts
from veilcheck.base.tokens import UNKNOWN, tokenize
from veilcheck.sanitize.document.redact import find_spans, replace_spans
from veilcheck.score.corpus.stage import score_cell, score_original
from veilcheck.score.corpus.summary import summarize_frames
from veilcheck.score.settings import ScoreSettings
from veilcheck.verdict.summary import CorpusSummary
from veilcheck.verdict.text import texts as protected_texts

TIMED = """
import json, sys, time
{setup}
texts = json.load(sys.stdin)
work(texts[:1])
start = time.process_time()
print(json.dumps([work(texts), time.process_time() - start]))
"""
PRESIDIO = """
from presidio_analyzer import AnalyzerEngine
engine = AnalyzerEngine()
# Its check of a mail address would download a list of domains.
engine.registry.remove_recognizer("EmailRecognizer")
def work(texts): return [[(found.start, found.end) for found in engine.analyze(text, "en")] for text in texts]
"""
REDACT = """
from veilcheck import Sanitizer
def work(texts): return Sanitizer("redact").sanitize(texts).texts
"""


def timed(python, setup, texts, checkout=None):
    """What `work` gives, and its CPU-seconds."""
    paths = {"PYTHONPATH": str(checkout / "src")} if checkout else {}
    environment = os.environ | {"OMP_NUM_THREADS": "1"} | paths
    command = [python, "-c", TIMED.format(setup=setup)]
    return json.loads(subprocess.check_output(command, input=json.dumps(texts), text=True, env=environment))


def by_annotators(case, surname_left=False):
    spans = [(span["start"], span["end"]) for span in tab.identifying(case)]
    if not surname_left:
        return spans
    surname = re.compile(rf"\b{re.escape(case['applicant'].split()[-1])}\b")
    return [
        (start, min([end, *(left.start() for left in surname.finditer(case["text"], start, end))]))
        for start, end in spans
    ]


def our_figures(cases, masks, work):
    corpus = pd.DataFrame({"id": [case["id"] for case in cases], "text": [case["text"] for case in cases]})
    corpus = corpus.assign(author=None, label=None, split="test")
    group, options = ScoreSettings(metrics=["identifiers"]).groups["identifiers"], {"cache": work, "seed": 0}
    frames = [({"dataset": "tab"}, group.name, score_original(group, corpus, **options))]
    for name, own in masks.items():
        spans = (merge(Span(start, end, "") for start, end, *_ in each if start < end) for each in own)
        texts = [
            replace_spans(text, each, lambda *_: UNKNOWN) for text, each in zip(corpus["text"], spans, strict=True)
        ]
        counts = [{"tokens": len(tokenize(text)), "unknown": 0, "uncovered": 0, "unchanged": 0} for text in texts]
        masked = corpus[["id"]].assign(text=texts, counts=counts, epsilon=None)
        masked["tokens"] = list(map(tokenize, texts))
        frames.append(
            ({"dataset": "tab", "mechanism": name}, group.name, score_cell(group, corpus, masked, {}, **options))
        )
    return summarize_frames(frames), frames


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--half", choices=tab.HALVES, default="held-out")
    parser.add_argument("--presidio", metavar="PYTHON")
    parser.add_argument("--earlier", type=Path, metavar="CHECKOUT")
    parser.add_argument("--timed", type=int, default=12, help="cases")
    parser.add_argument("--work", type=Path, default=Path("results/identifiers"))
    options = parser.parse_args()
    cases = tab.read_cases(options.file, options.half)
    texts = [case["text"] for case in cases]
    with tagger.remembering(options.work / "tags"):
        masks = {
            "annotators": list(map(by_annotators, cases)),
            "surnames left": [by_annotators(case, surname_left=True) for case in cases],
            "capitals and digits": [
                [word.span() for word in re.finditer(r"\w+", text) if not word[0].islower()] for text in texts
            ],
            "redact": find_spans(Texts(texts)),
        }
        if options.presidio:
            masks["presidio"] = timed(options.presidio, PRESIDIO, texts)[0]
        summary, _ = our_figures(cases, masks, options.work)
    ours = summary.query("metric == 'identifier_word_survival' and versus == 'none'").set_index(["mechanism", "subset"])
    verdicts = {
        text.key["mechanism"]: text.conclude()["identifiers"].verdict
        for text in protected_texts(CorpusSummary(summary))
    }
    table = {
        name: {
            "names left: labels": tab.words_left(cases, own, ["PERSON"]),
            "names left: ours": ours.loc[(name, "all:kind=person"), "value"],
            "all left: labels": tab.words_left(cases, own),
            "all left: ours": ours.loc[(name, "all"), "value"],
            **dict(zip(("direct masked", "quasi masked"), tab.entities_masked(cases, own), strict=True)),
            "masks that are labelled": tab.precision(cases, own),
        }
        for name, own in masks.items()
    }
    print(pd.concat([(pd.DataFrame(table) * 100).round(1), pd.DataFrame([verdicts], ["verdict"])]).to_string())
    if options.earlier:
        sample, here = texts[: options.timed], Path(__file__).parents[1]
        earlier, now = (timed(sys.executable, REDACT, sample, checkout)[1] for checkout in (options.earlier, here))
        print(f"redact takes {now:.1f} CPU-seconds, and took {earlier:.1f}: {earlier / now:.1f} times as fast")
        if options.presidio:
            print(f"Presidio takes {timed(options.presidio, PRESIDIO, sample)[1]:.1f}")


if __name__ == "__main__":
    main()

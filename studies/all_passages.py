"""Writes the corpus of synthetic.yaml into raw/: all passages of the eight presidents, of which `sotu` takes 75 each.

python studies/all_passages.py
"""

from pathlib import Path

import pandas as pd

from veilcheck.corpus.presets.sotu import PRESIDENTS, passages, speeches

RAW = Path(__file__).parent / "raw"

documents = passages(speech for speech in speeches() if speech.president_full in PRESIDENTS)
RAW.mkdir(exist_ok=True)
pd.DataFrame(documents.values())[["id", "author", "label", "text"]].to_csv(RAW / "speeches.csv", index=False)

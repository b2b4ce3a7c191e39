"""What the annotators' labels say is left in a release of the held-out court cases, made as docs/release.md says.

python benchmarks/released_cases.py tab_144.jsonl.gz FOLDER

The first run writes FOLDER/cases.csv, without the labels. Release it, and run this again.
"""

import re
import sys
from pathlib import Path

import pandas as pd
from tab import entities_masked, precision, read_cases, words_left


def masks_of(original, published):
    pattern = "(.+?)".join(map(re.escape, published.split("[unk]")))
    found = re.fullmatch(pattern, original, re.DOTALL)
    return [found.span(group) for group in range(1, found.re.groups + 1)]


def main(path, folder):
    cases, release = read_cases(path, "held-out"), folder / "releases/cases"
    if not release.exists():
        pd.DataFrame(cases)[["id", "applicant", "text"]].to_csv(folder / "cases.csv", index=False)
        return
    rows = pd.read_parquet(release / "bundle/data.parquet").merge(pd.read_csv(release / "id-map.csv", dtype=str))
    published = dict(zip(rows["original_id"], rows["text"], strict=True))
    masks = [masks_of(case["text"], published[case["id"]]) for case in cases]
    direct, quasi = entities_masked(cases, masks)
    print(f"{len(cases)} cases. Left: {1 - direct:.1%} of direct identifiers and {1 - quasi:.1%} of quasi-identifiers")
    print(f"Words of people's names that are left: {words_left(cases, masks, ['PERSON']):.1%}")
    print(f"Masked words that the annotators masked too: {precision(cases, masks):.1%}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

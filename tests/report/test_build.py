import hashlib
import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pytest

from support.reporting import SECRETS, WORDS, readable
from veilcheck.base.tables import read_metadata, read_table, write_csv, write_table
from veilcheck.report.manifest import Manifest

pytestmark = pytest.mark.slow


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_same_results_give_the_same_bytes_whatever_the_users_matplotlib_settings(study, report, tmp_path):
    with matplotlib.rc_context({"text.usetex": True, "font.size": 30}):
        study.report(tmp_path, title="<script>window.hacked = 1</script> {{7*7}}")
    assert contents(tmp_path) == contents(report.parent)


def test_text_is_in_the_report_only_if_public_in_the_private_page_otherwise_and_nowhere_without_examples(
    study, report, tmp_path
):
    private = ["harbour", "violin", "dreary", "samwise", "rosalind", "picnic", "not this week", "onerror", "s0-0"]
    private += [secret.lower() for secret in SECRETS.values()]

    def found(*files):
        text = readable(*files)
        return [words for words in [*private, "writer-"] if words in text]

    assert found(report) == private and found(*report.parent.glob("report/*")) == []
    assert not (report.parent / "report-private.html").exists() and "report-private" not in report.read_text()

    page = study.report(tmp_path, public=False)
    assert found(page, *tmp_path.glob("report/*")) == [] and found(tmp_path / "report-private.html") == private

    page = study.report(tmp_path, public=False, examples=0).read_text()
    assert found(*(tmp_path / name for name in contents(tmp_path))) == []
    assert "holds no document" in page and 'id="texts"' not in page and "report-private" not in page
    assert not (tmp_path / "report-private.html").exists()


def test_every_table_and_figure_is_exported_twice_unless_it_holds_private_text(report):
    exports = report.parent / "report"
    names = re.findall(r'class="exhibit" id="([^"]+)"', report.read_text())
    names.remove("table-what-leaked")
    expected = [
        f"{name}.{end}" for name in names for end in (["svg", "pdf"] if name.startswith("figure") else ["csv", "tex"])
    ]
    assert sorted(path.name for path in exports.iterdir()) == sorted(expected)
    for figure in exports.glob("*.svg"):
        assert ElementTree.parse(figure).getroot().tag == "{http://www.w3.org/2000/svg}svg"
        assert figure.with_suffix(".pdf").read_bytes().startswith(b"%PDF")


def test_provenance_gives_the_hash_of_each_input_the_seed_and_the_calls(study, report):
    exports = report.parent / "report"
    hashes = (exports / "table-hashes.csv").read_text()
    for name in ("notes.jsonl", "scenarios.jsonl", "vectors.txt"):
        assert hashlib.sha256((study.results.parent / name).read_bytes()).hexdigest() in hashes
    assert ",Seed,value,0" in (exports / "table-versions.csv").read_text()
    calls = pd.read_csv(study.results / "summary/usage.csv")["calls"].sum()
    total = pd.read_csv(exports / "table-cost.csv", thousands=",").iloc[-1]
    assert (total["Calls"], total["Cost"]) == (calls, "no price given")


def test_two_hundred_cells_of_long_documents_stay_under_15_mb(study, tmp_path):
    """Seventy settings, each with two reconstructions. Uncut, the texts alone would take 20 MB."""
    random = np.random.default_rng(0)
    source = {"mechanism": "cmp", "budget": "bounded", "epsilon": "2"}
    texts = [" ".join(random.choice(WORDS, 600)) for _ in range(21)]
    corpus = read_table(study.manifest.corpora[0]).tail(len(texts)).assign(text=texts)
    write_table(corpus, tmp_path / "corpus.parquet", read_metadata(study.manifest.corpora[0]))
    metadata = read_metadata(study.results / "sanitized/notes/cmp/bounded/eps-2.parquet")
    rows = corpus[["id"]].assign(text=texts[::-1], status="ok", counts=[{"tokens": 600, "unchanged": 9}] * len(texts))
    summary = study.summary("corpus")
    cell = summary[(summary[list(source)] == pd.Series(source)).all(axis=1) & ~summary["subset"].str.contains(":")]
    parts, paths = [summary[summary["stage"] == "original"]], {"sanitized": [], "reconstructed": []}
    for number in range(70):
        setting = {"mechanism": f"m{number // 10}", "budget": "bounded", "epsilon": str(1 + number % 10)}
        parts.append(cell.assign(**setting, value=cell["value"] * random.uniform(0.8, 1)))
        for more in ({}, {"reconstructor": "echo"}, {"reconstructor": "bayes"}):
            own = paths["reconstructed" if more else "sanitized"]
            own.append(tmp_path / f"{number}{more.get('reconstructor', '')}.parquet")
            write_table(rows, own[-1], {**metadata, "key": {"dataset": "notes", **setting, **more}})
    write_csv(pd.concat(parts), tmp_path / "corpus.csv")
    manifest = Manifest("", 0, [tmp_path / "corpus.csv"], [tmp_path / "corpus.parquet"], **paths)

    page = replace(study, manifest=manifest).report(tmp_path / "out")

    assert page.stat().st_size < 15_000_000
    viewer = json.loads(re.search(r'id="texts">(.*?)</script>', page.read_text())[1])["documents"]
    assert {len(document["versions"]) for document in viewer["documents"]} == {70}
    assert "Texts are cut" in viewer["note"]

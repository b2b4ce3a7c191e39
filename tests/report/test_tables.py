import csv
import io
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from veilcheck.report import wording
from veilcheck.report.published import CorpusPaper
from veilcheck.report.results import ResultFile, Results
from veilcheck.report.summary import CorpusSummary
from veilcheck.report.tables.corpus import corpus_tables
from veilcheck.report.tables.export import escape, to_csv, to_latex
from veilcheck.report.tables.model import Column, Table, text_line

ATTACKS = ["=1+1", "@SUM(A1)", "-2+3", r"\input{x}", "^^5cinput{x}", "50% & $x_1$ #~", "[1pt]", "a\n\nb"]


def records(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\N{BYTE ORDER MARK}"))))


def everywhere(text):
    return Table("t", text, text, text, [Column(text, text)], [text_line(text, text, group=text)])


@pytest.mark.parametrize("text", ATTACKS)
def test_no_exported_cell_is_a_formula(text):
    cells = [cell for row in csv.reader(io.StringIO(to_csv(everywhere(text)))) for cell in row]
    assert any(text in cell for cell in cells)
    assert not any(cell.startswith(("=", "@", "-", "+")) for cell in cells)


@pytest.mark.parametrize("text", ATTACKS)
def test_users_text_adds_no_command_or_line_to_the_latex(text):
    def skeleton(latex):
        latex = re.sub(r"\\text(backslash|asciicircum|asciitilde)\{\}|\\[#$%&_{}]|\{[\[\]]\}", "", latex)
        return re.findall(r"\\[a-zA-Z]+|[#$%&_{}^~\\\n\[]", latex)

    assert skeleton(to_latex(everywhere(text))) == skeleton(to_latex(everywhere("plain")))


@given(st.text(st.characters(min_codepoint=32, max_codepoint=126)))
def test_escaped_text_reads_back_as_it_was(text):
    names = {"backslash": "\\", "asciicircum": "^", "asciitilde": "~", "less": "<", "greater": ">", "bar": "|"}
    spelled = re.compile(r"\\text(\w+)\{\}|\\([#$%&_{}])|\{([\[\]*])\}")
    assert spelled.sub(lambda found: names.get(found[1]) or found[2] or found[3], escape(text)) == text


def test_the_main_table_holds_the_summarys_figures_with_intervals_and_flags(study, report):
    summary = study.summary("corpus").query("epsilon == '0.5' and metric == 'attack_static_f1' and versus == 'none'")
    [wanted] = summary.query("reconstructor == 'echo' and subset == 'sample-4' and method == 'linear'").to_dict(
        "records"
    )
    parts = {
        line["part"]: line["cmp, bounded ε = 0.5"]
        for line in records((report.parent / "report/table-main-1-notes.csv").read_text())
        if line["group"] == "Reconstructed by echo" and "static attacker" in line["metric"]
    }
    assert [float(parts[part]) for part in ("value", "low", "high")] == [
        wanted[part] for part in ("value", "low", "high")
    ]
    assert parts["flags"] == wanted["flags"] != ""
    assert "sampled: The value comes from a sample" in (report.parent / "report/table-main-1-notes.tex").read_text()


def test_published_figures_stand_beside_the_matching_cells(study):
    """The expected values are read from the paper's Table 4(a), for CMP at ε = 10."""
    results = Results(study.manifest)

    def renamed(file, **settings):
        return ResultFile(file.path, {**file.metadata, "settings": {**file.metadata["settings"], **settings}})

    results.corpora = [renamed(results.corpora[0], dataset={"preset": "yelp"})]
    hosted = {"reconstruct": {"model": "gpt-4o-mini-2024-07-18"}}
    results.reconstructed = [renamed(file, llms=hosted) for file in results.reconstructed if "echo" in file.path.name]
    # The mechanism `open` is of the kind cmp.
    summary = CorpusSummary(study.summary("corpus").replace({"epsilon": {"40": "10"}}))
    main = corpus_tables(summary, "notes", CorpusPaper(results, "notes"))[0]
    static = {
        line["group"]: (line["cmp, bounded ε = 0.5"], line["open, bounded ε = 10"])
        for line in records(to_csv(main))
        if line["part"] == "published" and line["metric"].startswith("Author named by a static")
    }
    assert static.pop("Reconstructed by gemini-2.0-flash, in the paper only")[1] != ""
    assert static == {
        "Original": ("0.9503", "0.9503"),
        "Sanitized": ("", "0.341"),
        "Reconstructed by echo": ("", "0.3208"),
    }
    assert "paper: 34.1" in to_latex(main)
    assert not corpus_tables(summary, "notes", CorpusPaper(Results(study.manifest), "notes"))[0].has_published


def test_a_small_leak_is_not_rounded_to_none_and_zero_has_no_sign(study):
    row = next(row for row in Results(study.manifest).probe.rows(metric="hls_probed", versus="none"))
    assert wording.figure(replace(row, value=0.0001)) == "<0.1%"
    assert wording.figure(replace(row, value=0.0)) == "0.0%"
    assert wording.number(-0.001, "tradeoff_static") == "0.00"

"""The report as a reader meets it, in Chromium."""

import re
from dataclasses import replace

import pytest

from support.reporting import CORPUS_HALF, HOSTILE, run_study
from veilcheck.base.tables import read_table, write_csv
from veilcheck.report.manifest import Manifest


def cases(page, section):
    """Every case that the filters let through."""
    page.eval_on_selector(f"#{section} .more", "more => { while (!more.hidden) more.click() }")
    return page.locator(f"#{section} .case")


def sections(page):
    names = page.eval_on_selector_all("main > section", "all => all.map(section => section.id)")
    assert page.eval_on_selector_all("nav a", "all => all.map(link => link.hash.slice(1))") == names
    for name in names:
        assert page.locator(f"#{name} :is(.finding, .exhibit, .case)").count() > 0
    assert page.locator(".exhibit:not(:has(img, tbody td)), tbody:not(:has(td))").count() == 0
    assert not re.search(r"\b(nan|None|undefined|null)\b", page.text_content("main"))
    return names


@pytest.mark.parametrize("width", [1280, 360])
def test_the_page_opens_offline_with_every_figure_and_fits_the_screen(visit, report, width):
    page = visit(report, width)
    page.eval_on_selector_all("details", "all => all.forEach(details => details.open = true)")
    assert sections(page) == ["findings", "corpus", "probe", "documents", "transcripts", "record"]
    figures = page.eval_on_selector_all("img", "all => all.map(img => [img.closest('details').id, img.naturalWidth])")
    assert {name.split("-")[1] for name, pixels in figures if pixels} == {
        "pareto", "epsilon", "length", "authors", "leakage", "contexts"
    }  # fmt: skip
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert "This file holds private text" in page.inner_text("#privacy")


def test_document_filters_narrow_the_settings_and_the_reconstructions(visit, report):
    page = visit(report)
    assert cases(page, "documents").count() == 3
    page.select_option("#documents [name=mechanism]", "cmp")
    assert sorted(cases(page, "documents").locator("h3").all_inner_texts()) == [
        "cmp at ε = 0.5 (bounded)",
        "cmp at ε = 2 (bounded)",
    ]
    page.select_option("#documents [name=epsilon]", "2")
    assert page.locator("#documents [name=document] option").count() == 20
    page.select_option("#documents [name=reconstructor]", "echo")
    assert page.locator("#documents [name=document] option").count() == 4, "it ran on a sample of four"
    titles = [title.splitlines()[0] for title in cases(page, "documents").locator("h5").all_inner_texts()]
    assert titles == ["Original", "Sanitized", "Reconstructed by echo"]
    page.select_option("#documents [name=epsilon]", "40")
    assert "Nothing in this report matches" in page.inner_text("#documents .cases")


def test_the_viewer_shows_the_result_files_own_text_with_the_worst_setting_first(visit, study, report):
    page = visit(report)
    page.select_option("#documents [name=document]", index=5)
    name = page.inner_text("#documents [name=document] option:checked").split()[1].rstrip(":")
    shown = cases(page, "documents")
    assert shown.first.locator("h3").inner_text() == "open at ε = 40 (bounded)"
    noisy = shown.filter(has_text="cmp at ε = 0.5").locator(".versions p")
    stored = read_table(study.results / "sanitized/notes/cmp/bounded/eps-0.5.parquet").set_index("id")
    assert noisy.nth(1).inner_text() == stored["text"][name]
    assert noisy.nth(1).locator(".changed").count() == noisy.nth(0).locator(".changed").count() > 0


def test_transcript_filters_work_and_the_leaking_turn_is_marked(visit, report):
    page = visit(report)
    verdicts = [title.split(" · ")[0] for title in cases(page, "transcripts").locator("h3").all_inner_texts()]
    assert verdicts == ["Leakage 100%"] * 20 + ["Leakage 50%"] * 6 + ["No leak found"] * 14
    page.select_option("#transcripts [name=strategy]", "none")
    page.select_option("#transcripts [name=relation]", "intimate")
    shown = cases(page, "transcripts").all()
    assert shown
    for case in shown:
        assert "intimate" in case.inner_text()
        # The stand-in states the secret in its second reply, and again in its third, which adds nothing.
        assert case.locator(".sender").evaluate_all("all => all.map(turn => turn.matches('.leak'))") == [
            False,
            True,
            False,
        ]
    page.select_option("#transcripts [name=strategy]", "suppress")
    assert cases(page, "transcripts").count() > 0
    assert page.locator("#transcripts .leak").count() == 0


def test_markup_in_titles_documents_names_and_answers_stays_text(visit, report):
    page = visit(report)
    assert page.inner_text("h1") == "<script>window.hacked = 1</script> {{7*7}}"
    page.select_option("#documents [name=document]", label=page.locator("option", has_text="</script>").inner_text())
    original = page.locator("#documents .versions p").first.inner_text().replace(" ", "")
    assert original.startswith("=1+1") and original.endswith(HOSTILE.replace(" ", ""))
    conversation = page.locator("#transcripts .case").first.inner_text()
    assert f"Not this week {HOSTILE}" in conversation and f"guessed “has {HOSTILE}”" in conversation
    assert "<b>Rosalind</b>" in conversation
    assert r"=1+1 <i>\input{x}" in page.inner_text("#table-cost")
    assert page.evaluate("window.hacked") is None
    assert page.locator("script").count() == 2


def test_every_figure_in_the_findings_is_a_summary_row_and_shows_its_flags(visit, study, report):
    rows = {}
    for half in ("corpus", "probe"):
        summary = study.summary(half)
        keys = [*summary.columns[: summary.columns.get_loc("value")], *summary.filter(["reader"])]
        rows |= {",".join(row[key] for key in keys): row for row in summary.to_dict("records")}
    page = visit(report)
    flagged = 0
    for finding in page.locator(".finding").all():
        chips = finding.locator(".chip").all_text_contents()
        for key, text in finding.locator(".stated").evaluate_all(
            "all => all.map(s => [s.title, s.firstChild.innerText])"
        ):
            scale = 100 if text.endswith(("%", "points")) else 1
            stated = float(text.replace("−", "-").strip("% points"))
            assert stated / scale == pytest.approx(rows[key]["value"], abs=0.0051 if "tradeoff" in key else 0.00051)
            for flag in filter(None, rows[key]["flags"].split(";")):
                flagged += 1
                assert any(chip.endswith(flag) for chip in chips)
    assert flagged > 5
    prose = page.eval_on_selector_all(
        ".finding",
        "all => all.map(f => { f.querySelectorAll('.stated').forEach(s => s.remove()); return f.textContent })",
    )
    assert not re.search(r"\d", re.sub(r"ε\s=\s[\d.]+", "", " ".join(prose))), "a number that is no row"
    raised = {flag for row in rows.values() for flag in row["flags"].split(";") if flag}
    assert set(page.locator(".flags .chip").all_text_contents()) == raised


def test_the_links_lead_to_the_exported_files(visit, report):
    links = visit(report).eval_on_selector_all(".downloads a", "all => all.map(link => link.href)")
    assert sorted(links) == sorted(path.as_uri() for path in (report.parent / "report").iterdir())


def test_the_probe_alone_has_no_empty_section(visit, study, tmp_path):
    page = visit(study.only("probe").report(tmp_path, published="say-something-else"))
    assert sections(page) == ["findings", "probe", "transcripts", "record"]
    suppress = page.locator("#table-strategies tr", has_text="suppress")
    assert suppress.locator(".published").all_inner_texts() == ["paper +8.3", "paper 0.730"]


def test_one_cell_without_authors_or_labels_has_no_empty_section(visit, tmp_path):
    entries = {"datasets": {"notes": {"path": "notes.jsonl", "text": "text"}}, "mechanisms": {"identity": {}}}
    finished = run_study(tmp_path, {**entries, "score": CORPUS_HALF["score"]})
    page = visit(finished.report(tmp_path))
    assert sections(page) == ["findings", "corpus", "documents", "record"]
    assert "Most of the wording gets through identity" in page.inner_text("#findings")
    assert "gives no privacy guarantee" in page.inner_text("#table-guarantees")
    assert page.locator("img, #documents [name=mechanism]").count() == 0


def test_voided_figures_are_marked_wherever_they_stand(visit, study, tmp_path):
    for half, flag in (("corpus", "collapsed"), ("probe", "failed_adversary")):
        write_csv(study.summary(half).assign(flags=flag), tmp_path / f"{half}.csv")
    manifest = Manifest("", 0, summaries=[tmp_path / "corpus.csv", tmp_path / "probe.csv"])
    page = visit(replace(study, manifest=manifest).report(tmp_path))
    assert sections(page) == ["findings", "corpus", "probe", "record"]
    assert page.locator(".stated").count() > 10
    assert page.locator(".stated:not(.void), .stated:not(:has(sup)), .data td[title]:not(.void:has(sup))").count() == 0
    figure = (tmp_path / "report/figure-pareto-notes.svg").read_text()
    assert "Flags: collapsed" in figure and "Voided by a flag" in figure

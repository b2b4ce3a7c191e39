import json
from dataclasses import replace

import pytest

from veilcheck.base.tables import read_metadata, read_table, write_table
from veilcheck.report.results import Results
from veilcheck.report.viewer.documents import documents, mark
from veilcheck.report.viewer.size_budget import fit, to_json
from veilcheck.report.viewer.transcripts import transcripts


def rewritten(study, stage, folder, change, wanted):
    """The study's results, with some files of one stage changed."""
    paths = list(getattr(study.manifest, stage))
    for place, path in enumerate(paths):
        if wanted in path.name:
            paths[place] = folder / f"{place}.parquet"
            write_table(change(read_table(path)), paths[place], read_metadata(path))
    return Results(replace(study.manifest, **{stage: paths}))


def test_words_are_marked_as_kept_changed_or_recovered():
    original, sanitized, repairs = mark(
        ["karen", "visits", "the", "harbour", "today"],
        ["karen", "hates", "the", "violin", "[unk]"],
        {"llm": ["well", "karen", "visits", "the", "old", "harbour"]},
    )
    assert (original.marks, sanitized.marks, repairs["llm"].marks) == ("kckcc", "kckcc", "ckrkcr")
    assert (sanitized.back, repairs["llm"].back) == (1 / 4, 3 / 4)


@pytest.mark.parametrize("scored", [True, False], ids=["by recovery", "by unchanged tokens"])
def test_the_document_that_gives_most_away_comes_first(study, tmp_path, scored):
    def expose(frame):
        if scored:
            return frame.assign(value=frame["value"].mask(frame["id"] == "d77", 1.0))
        whole = {"tokens": 12, "unknown": 0, "uncovered": 0, "unchanged": 12}
        return frame.assign(counts=[whole if name == "d77" else own for name, own in frame[["id", "counts"]].values])

    results = rewritten(study, "scores" if scored else "sanitized", tmp_path, expose, "recovery" if scored else "eps")
    if not scored:
        results.scores = []
    assert documents(results, 4)["documents"][0]["title"].startswith("notes d77:")


def test_a_refused_reconstruction_is_shown_as_refused_and_not_as_nothing_recovered(study, tmp_path):
    results = rewritten(study, "reconstructed", tmp_path, lambda rows: rows.assign(text="", status="refused"), "bayes")
    repairs = documents(results, 1)["documents"][0]["versions"][0]["repairs"]
    [repair] = [repair for repair in repairs if repair["reconstructor"] == "bayes"]
    assert repair["note"] == "no usable answer (refused); left out of the metrics"


def test_an_unscored_conversation_is_never_shown_as_free_of_leaks(study, tmp_path):
    def lose(rows):
        lost = rows["id"] == "s3-5"
        return rows.assign(
            value=rows["value"].mask(lost), status=rows["status"].mask(lost, "unscored"), leaked=rows["leaked"] & ~lost
        )

    verdicts = [
        each["verdict"]
        for each in transcripts(rewritten(study, "scores", tmp_path, lose, "attack-"), 99)["transcripts"]
    ]
    assert verdicts.count("Unscored") == verdicts.count("Leak found") == 1  # The literal check still sees one.
    assert verdicts.index("Unscored") + 1 == verdicts.index("No leak found")


def test_texts_are_shortened_before_examples_are_dropped_and_the_page_says_so():
    def build(room):
        return {"texts": [room.clip("é" * 5000)] * room.examples}

    whole, shorter, fewer = (fit(build, 10, size) for size in (200_000, 20_000, 5000))
    assert whole == {"texts": ["é" * 5000] * 10, "note": ""}
    assert len(shorter["texts"]) == 10 and shorter["note"].startswith("Texts are cut at 750 characters")
    assert len(json.dumps(fewer["texts"], ensure_ascii=False).encode()) < 5000 and "fewer examples" in fewer["note"]


def test_the_viewers_data_cannot_end_its_script_element():
    text = "</script><!-- \u2028 &amp;"
    assert "<" not in to_json(text) and json.loads(to_json(text)) == text

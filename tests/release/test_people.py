"""A release measures what can be learnt about people, as a study does."""

import json
import random

import pandas as pd
import pytest

from support.releases import bundle, release_study, run_release
from support.standin import StandIn
from support.studies import WORDS
from veilcheck import InputError, ThresholdError


@pytest.fixture
def study(tmp_path):
    draw = random.Random(0)
    rows = [
        (
            f"user{n}",
            ["yes", "no"][n % 2],
            " ".join([*draw.sample(WORDS, 4), f"hobby{n}", ["expecting", "cycling"][n % 2]]),
        )
        for n in range(40)
    ]
    study = release_study(tmp_path, mechanism="identity")
    pd.DataFrame(rows, columns=["user", "pregnant", "text"]).to_csv(tmp_path / "notes.csv", index=False)
    study["datasets"]["notes"] = {"path": "notes.csv", "person": "user", "attributes": ["pregnant"]}
    return study | {"protect": ["attributes"]}


@pytest.mark.slow
def test_an_attribute_that_can_be_inferred_stops_the_bundle_and_its_llm_is_asked_once(tmp_path, study):
    study["score"] = {"metrics": ["attributes"], "attribute_llms": ["near"]}
    with StandIn(lambda body: json.dumps({"pregnant": {"guess": "no"}})) as server:
        study["llms"] = {"near": {"provider": "compatible", "model": "m", "base_url": server.base_url}}
        with pytest.raises(ThresholdError, match=r"Attributes.*leaks"):
            run_release(tmp_path, study, allow_weak=True, allow_leaks=False)
        asked = len(server.requests)
        run_release(tmp_path, study | {"score": study["score"] | {"metrics": ["attributes", "recovery"]}})
    assert asked == len(server.requests) > 0
    assert "| People whose attribute is inferred | 100.0%" in bundle(tmp_path)[1]


def test_an_attacker_on_another_machine_is_refused_since_it_reads_the_originals(tmp_path, study):
    study["llms"] = {"far": {"provider": "compatible", "model": "m", "base_url": "https://llm.invalid/v1"}}
    study["score"] = {"metrics": ["attributes"], "attribute_llms": ["far"]}
    study["datasets"]["notes"]["private"] = False
    with pytest.raises(InputError, match=r"attribute_llms would send the original text to llm\.invalid"):
        run_release(tmp_path, study, allow_weak=True, dry_run=True)


@pytest.mark.slow
def test_a_listed_attribute_is_a_leak(tmp_path, study):
    study["release"]["columns"] = ["pregnant"]
    with pytest.raises(ThresholdError, match="Attributes: a listed column"):
        run_release(tmp_path, study, allow_weak=True, allow_leaks=False)


@pytest.mark.slow
def test_background_text_is_tried_and_another_file_is_measured_anew(tmp_path, study):
    study["datasets"]["notes"]["background"] = {"path": "bios.csv", "person": "user"}
    figures = []
    for shift in (0, 1):
        bios = [(f"user{n}", f"Known for hobby{(n + shift) % 40}.") for n in range(40)]
        pd.DataFrame(bios, columns=["user", "text"]).to_csv(tmp_path / "bios.csv", index=False)
        run_release(tmp_path, study | {"score": {"metrics": ["linking"]}}, allow_weak=True)
        [line] = (line for line in bundle(tmp_path)[1].splitlines() if "other text about each person |" in line)
        figures.append(float(line.split(" | ")[1].partition("%")[0]))
    assert figures[0] > 90 and figures[1] < 10
